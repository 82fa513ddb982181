//! Bad input gives status 2, nothing on standard output, and a message that says where and what to change.

use crate::{Folder, stderr};

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, phrases: &[&str]) {
    let output = folder.limpid(arguments).output().unwrap();
    let message = stderr(&output);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{arguments}: {message}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{arguments}: {message}");
}

#[test]
fn every_command_refuses_a_misspelt_key() {
    let folder = Folder::with(&[("sea.toml", "[weather]\n\nbeufort = 5")]);
    for arguments in ["probe sea.toml", "render sea.toml -o sea.png", "bench sea.toml"] {
        assert_refused(&folder, arguments, &["sea.toml, line 3", "`beufort`", "remedy", "`beaufort`"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_window_to_show_it_in_the_editor_prints_what_is_wrong_with_a_file() {
    let folder = Folder::with(&[("sea.toml", "[weather]\n\nbeufort = 5")]);
    let output = folder.limpid("view sea.toml").env_remove("DISPLAY").output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("sea.toml, line 3"), "{}", stderr(&output));
}

#[test]
fn an_unknown_scene_lists_the_built_in_ones() {
    assert_refused(&Folder::with(&[]), "probe clam", &["clam", "calm, moderate, storm, lagoon"]);
}

#[test]
fn a_file_is_looked_for_beside_the_scene_that_names_it() {
    let folder = Folder::with(&[("scenes/sea.toml", "[[water]]\npreset = 'a.water.toml'"), ("a.water.toml", "")]);
    assert_refused(&folder, "probe scenes/sea.toml", &["sea.toml, line 2", "a.water.toml", "relative to this file"]);
}

#[test]
fn a_raw_file_of_the_wrong_size_gets_the_sizes_that_would_fit() {
    let scene = "[terrain]\nfile = 'bed.r16'\nsamples = [20, 30]\nheights = [-5, 5]";
    let folder = Folder::with(&[("sea.toml", scene), ("bed.r16", &"ab".repeat(20 * 29))]);
    assert_refused(&folder, "probe sea.toml", &["sea.toml, line 2", "bed.r16", "[20, 29]"]);
}

#[test]
fn bad_points_are_refused() {
    let folder = Folder::with(&[("points.csv", "x,z,t\n0,0,0\n1,nan,0\n")]);
    assert_refused(&folder, "probe calm points.csv", &["points.csv, line 3", "`z` is `nan`", "remedy"]);
    assert_refused(&folder, "probe calm none.csv", &["none.csv", "cannot be read"]);
}

#[test]
fn bad_arguments_are_refused() {
    assert_refused(&Folder::with(&[]), "prob calm", &["probe"]);
    assert_refused(&Folder::with(&[]), "probe", &["SCENE"]);
}

/// The files are sparse, so they take no time to make.
#[test]
#[cfg(target_os = "linux")]
fn a_file_that_does_not_fit_in_memory_is_refused_by_name() {
    let terrain = |side: u32| format!("terrain = {{ file = '{side}.r16', heights = [-9, 9] }}\n[[water]]");
    let folder = Folder::with(&[
        ("largest.toml", &terrain(16_385)),
        ("large.toml", &terrain(4200)),
        ("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8192 +X 16384\n"),
    ]);
    for side in [16_385, 4200] {
        std::fs::File::create(folder.0.path().join(format!("{side}.r16"))).unwrap().set_len(2 * side * side).unwrap();
    }
    for (arguments, file) in [
        ("probe largest.toml", "16385.r16"),
        ("render large.toml -o sea.png", "4200.r16"),
        ("check sky.hdr", "sky.hdr"),
    ] {
        let mut shell = std::process::Command::new("sh");
        let script = format!("ulimit -v 1000000 && exec \"$0\" {arguments} 2>&1");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_limpid")]).current_dir(folder.0.path()).output();
        let (status, message) = output.map(|it| (it.status.code(), String::from_utf8(it.stdout).unwrap())).unwrap();
        assert!(status == Some(2) && message.contains(file) && message.contains("free"), "{arguments}: {message}");
    }
}
