//! `render`, as a command.

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;

use crate::flip::flip;
use crate::tolerance::assert_within;
use crate::{Folder, stderr};

#[test]
fn a_bare_ocean_draws_as_a_sequence_and_as_positions() {
    let folder = Folder::with(&[("bare.toml", "format = 1\n[[water]]")]);
    let written = folder.succeed("render bare.toml -o sea.exr --size 32x18 --frames 2 --layer position");
    assert_eq!(written.lines().collect::<Vec<_>>(), ["sea_0000.exr", "sea_0001.exr"]);
}

#[test]
fn everything_fits_within_webgpus_default_limits() {
    let scene = "sky.kind = 'uniform'\nsun.illuminance = 9000\ncamera.position = [0, 0, 6]\nquality.reflections = 'planar'\n\
                 weather = { beaufort = 0, mist = {} }\n[[water]]\n[[water]]\nshape = 'lake'\nradius = 1\nlevel = 1\n\
                 [[object]]\nopacity = 0.5\ndry = true\n[[object]]\nposition = [2, 2, 0]\n[[light]]";
    let folder = Folder::with(&[("busy.toml", scene)]);
    let output =
        folder.limpid("render busy.toml -o sea.png --size 64x36").env("WGPU_SETTINGS_PRIO", "webgpu").output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
}

/// The tolerance that `docs/command-line.md` states.
#[test]
fn a_range_of_frames_matches_the_same_frames_of_the_whole_run() {
    let scene = "sky.kind = 'uniform'\ncamera = { position = [6, 4, 9], antialiasing = 'taa' }\nweather.beaufort = 7\n[[water]]\n\
                 [[object]]\nposition = [-12, 0, 0]\nvelocity = [4, 0, 0]\ndensity = 500";
    let folder = Folder::with(&[("sea.toml", scene)]);
    let command = "render sea.toml --size 160x90 --time 2 --frames 40";
    folder.succeed(&format!("{command} -o whole.png"));
    let written = folder.succeed(&format!("{command} -o part.png --range 37-39"));
    assert_eq!(written.lines().collect::<Vec<_>>(), ["part_0037.png", "part_0038.png", "part_0039.png"]);
    let open = |name: String| image::open(folder.0.path().join(name)).unwrap().into_rgb8();
    let errors =
        |whole: u32, part: u32| flip(&open(format!("whole_00{whole}.png")), &open(format!("part_00{part}.png")));
    for frame in 37..40 {
        assert_within("FLIP from the same frame", errors(frame, frame)[0], 0.0..=0.03);
        assert_within("FLIP from three frames earlier", errors(frame - 3, frame)[0], 0.03..=1.0);
    }
}

#[test]
fn a_video_has_two_scenes_side_by_side() {
    let sky = |color: &str| format!("sky = {{ kind = 'uniform', color = '{color}' }}\n[[water]]");
    let folder = Folder::with(&[("red.toml", &sky("#ff0000")), ("blue.toml", &sky("#0000ff"))]);
    folder.succeed("render red.toml --beside blue.toml --size 65x18 --frames 3 --fps 25 -o both.apng");
    let file = std::io::BufReader::new(std::fs::File::open(folder.0.path().join("both.apng")).unwrap());
    let frames = PngDecoder::new(file).unwrap().apng().unwrap().into_frames().collect_frames().unwrap();
    assert_eq!((frames.len(), std::time::Duration::from(frames[0].delay()).as_millis()), (3, 40));
    let [left, right] = [31, 32].map(|column| frames[2].buffer()[(column, 0)].0);
    assert!(left[0] > left[2] && right[2] > right[0] && frames[0].buffer() != frames[2].buffer());
}

#[test]
fn with_no_gpu_no_encoder_or_nowhere_to_write_the_old_file_stays() {
    let folder = Folder::with(&[("sea.png", "old"), ("sea.mp4", "old")]);
    for (arguments, variable, status, phrase) in [
        ("-o sea.png", ("WGPU_BACKEND", "none"), 1, "no graphics adapter"),
        ("-o sea.mp4 --frames 2", ("PATH", ""), 1, "cannot run `ffmpeg`"),
        ("-o sea.png/sea.png", ("NO_COLOR", "1"), 2, "no folder"),
        ("-o sea.mp4", ("NO_COLOR", "1"), 2, "--frames"),
        ("-o sea.png --frames 2 --range 1-2", ("NO_COLOR", "1"), 2, "no frame 2"),
    ] {
        let output = folder.limpid(&format!("render calm {arguments}")).envs([variable]).output().unwrap();
        let message = stderr(&output);
        assert!(
            output.status.code() == Some(status) && message.contains(phrase) && message.contains("remedy"),
            "{message}"
        );
    }
    let files = folder.0.path().read_dir().unwrap().map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    assert_eq!(files.collect::<Vec<_>>(), ["old", "old"]);
}

#[test]
#[cfg(unix)]
fn an_interrupted_video_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;

    for signal in [2, 15] {
        let folder = Folder::with(&[("dry.toml", "sky.kind = 'uniform'"), ("sea.apng", "old")]);
        let mut child = folder.limpid("render dry.toml --size 32x18 --frames 1000000 -o sea.apng").spawn().unwrap();
        let files = || folder.0.path().read_dir().unwrap().flatten();
        let is_half_written = |file: std::fs::DirEntry| file.metadata().is_ok_and(|it| it.len() > 1000);
        while !files().any(is_half_written) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        std::process::Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        assert_eq!((child.wait().unwrap().signal(), files().count()), (Some(signal), 2));
        assert_eq!(std::fs::read_to_string(folder.0.path().join("sea.apng")).unwrap(), "old");
    }
}
