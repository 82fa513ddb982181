//! `check` finds each kind of fault at its place, and none in good files.

use std::fs::File;

use serde_json::Value;

use crate::Folder;

/// The exit status, and each finding as `file:line rule`.
fn findings(folder: &Folder, arguments: &str) -> (i32, Vec<String>) {
    let output = folder.limpid(&format!("check --json {arguments}")).output().unwrap();
    let all: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert!(all.iter().all(|it| it["remedy"].as_str().unwrap().len() > 5));
    let each = all.iter().map(|it| format!("{}:{} {}", it["file"], it["line"], it["rule"]).replace(['"', '\\'], ""));
    (output.status.code().unwrap(), each.map(|it| it.trim_start_matches(['.', '/']).to_owned()).collect())
}

fn save_png(folder: &Folder, name: &str, width: u32, gamma: Option<f32>) {
    let mut encoder = png::Encoder::new(File::create(folder.0.path().join(name)).unwrap(), width, 1);
    gamma.into_iter().for_each(|gamma| encoder.set_source_gamma(png::ScaledFloat::new(gamma)));
    encoder.write_header().unwrap().write_image_data(&vec![128; width as usize]).unwrap();
}

#[test]
fn the_built_in_scenes_and_presets_are_clean() {
    let mut command = Folder::with(&[]).limpid("check --strict scenes presets");
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn errors_fail_and_every_missing_file_is_listed() {
    let folder = Folder::with(&[
        ("a.toml", "[[object]]\nmodel = 'gone.glb'\n[[influence]]\nmap = 'gone.png'"),
        ("b.water.toml", "\nwaves.choppiness = 9"),
        ("broken.png", "no picture"),
        ("Cargo.toml", "[package]\nname = 'game'"),
    ]);
    let (status, found) = findings(&folder, ".");
    let expected =
        ["a.toml:2 missing-file", "a.toml:4 missing-file", "b.water.toml:2 invalid", "broken.png:null invalid"];
    assert_eq!((status, found), (2, expected.map(String::from).into()));
}

#[test]
fn each_rule_warns_of_its_fault_and_not_of_a_near_miss() {
    let waves = |bearing| {
        format!("[[water]]\nwaves.gerstner = [{{ steepness = 0.7 }}, {{ steepness = 0.7, from_deg = {bearing} }}]")
    };
    let lakes = |keys| format!("[[water]]\nshape = 'lake'\nradius = 9\n[[water]]\nshape = 'lake'\nradius = 9\n{keys}");
    let hill = |radius| format!("terrain.procedural = 'lake'\n[[water]]\nshape = 'lake'\nlevel = 0\nradius = {radius}");
    let lamps = |count| format!("quality.tier = 'mobile'\n{}[[water]]", "[[light]]\n".repeat(count));
    let river = |path| format!("[[water]]\nshape = 'river'\npath = [[-60, 6, 0], [20, 5, 0], [40, 4, 20], {path}]");
    let ditch = |keys| {
        let path = "path = [[-300, -9, 200], [-250, -9.5, 200]]";
        format!("terrain.procedural = 'lake'\n[[water]]\nshape = 'river'\n{path}\n{keys}")
    };
    let basin = |edges| {
        let keys = "center = [-130, -8]\nsize = 12\ncell = 1\nspring = [{ position = [-130, -8], discharge = 0.2 }]";
        format!("terrain.procedural = 'gully'\n[[water]]\nshape = 'flow'\nedges = '{edges}'\n{keys}")
    };
    let cases = [
        ("3 crossing", river("[20, 3, 40], [0, 2, 20], [0, 0, -60]"), river("[20, 3, 40], [0, 2, 40]")),
        ("4 buried", ditch(""), ditch("carve = true")),
        ("2 unsettled", basin("closed"), basin("open")),
        ("2 range", "[[water]]\noverrides.foam = 9".to_owned(), "[[water]]\noverrides.foam = 1.5".to_owned()),
        ("2 folding", waves(90), waves(0)),
        ("4 overlap", lakes("center = [15, 0]\nlevel = 0.5"), lakes("center = [15, 15]\nlevel = 0.5")),
        ("4 overlap", lakes("level = 5"), lakes("level = 5\ndepth = 2")),
        ("2 hanging", hill(40), hill(590)),
        ("2 budget", lamps(9), lamps(8)),
        ("1 budget", "quality = { tier = 'mobile', wet_band = true }".into(), "quality.wet_band = true".into()),
        ("1 comfort", "quality.tier = 'vr'".into(), "quality.tier = 'vr'\n[comfort]".into()),
        ("2 comfort", "quality.tier = 'vr'\ncomfort.max_amplitude = 0.3".into(), "comfort.max_amplitude = 0.3".into()),
    ];
    for (expected, bad, good) in cases {
        let folder = Folder::with(&[("bad.toml", &bad), ("good.toml", &good)]);
        assert_eq!(findings(&folder, "bad.toml good.toml"), (0, vec![format!("bad.toml:{expected}")]), "{bad}");
    }
    assert_eq!(findings(&Folder::with(&[("bad.toml", &waves(90))]), "--strict .").0, 2);
}

#[test]
fn textures_are_judged_by_their_use_or_their_name() {
    let folder = Folder::with(&[
        ("sea.toml", "[[influence]]\nflow_map = 'eddy.png'\n[[water]]"),
        ("b_nor.png.meta", "(is_srgb: true)"),
    ]);
    let (srgb, linear) = (Some(0.45455), Some(1.0));
    for (name, width, gamma) in [
        ("a_BaseColor.png", 4, linear),
        ("b_nor.png", 4, None),
        ("big.png", 4100, None),
        ("eddy.png", 4, srgb),
        ("good_albedo.png", 4096, srgb),
        ("good_normal.png", 4, linear),
    ] {
        save_png(&folder, name, width, gamma);
    }
    let expected = ["a_BaseColor.png", "b_nor.png.meta", "big.png", "eddy.png"];
    let expected =
        expected.map(|it| format!("{it}:null {}", if it == "big.png" { "texture-size" } else { "color-space" }));
    assert_eq!(findings(&folder, "."), (0, expected.into()));
}

#[test]
fn a_heightmap_with_its_bytes_swapped_gets_a_warning() {
    let folder = Folder::with(&[("sea.toml", "[terrain]\nfile = 'bed.r16'\nsamples = [40, 30]\nheights = [-5, 5]")]);
    let heights = (0..1200_u16).map(|index| 9000 + 173 * (index % 40) + 91 * (index / 40));
    std::fs::write(folder.0.path().join("bed.r16"), heights.flat_map(u16::to_be_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(findings(&folder, "sea.toml"), (0, vec!["sea.toml:1 byte-order".to_owned()]));
}

#[test]
fn a_sky_a_model_or_a_map_that_cannot_be_drawn_is_an_error() {
    let header = |size: &str| format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n{size}\n");
    let scene = "sky = { kind = 'hdr', file = 'sky.hdr' }";
    for (sky, status) in [
        ("no picture".to_owned(), 2),
        (header("-Y 2 +X 2") + &"abcd".repeat(4), 2),
        (header("-Y 2 +X 4") + &"abcd".repeat(7), 2),
        (header("-Y 2 +X 4") + &"abcd".repeat(8), 0),
    ] {
        let folder = Folder::with(&[("sea.toml", scene), ("sky.hdr", &sky)]);
        let expected = (status, (status > 0).then(|| "sky.hdr:null invalid".to_owned()).into_iter().collect());
        assert!(findings(&folder, "sea.toml") == expected && findings(&folder, "sky.hdr") == expected, "{sky}");
    }

    let flat = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[0,0,0]}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"flat.bin","byteLength":36}]}"#;
    let folder = Folder::with(&[
        ("boat.toml", "[[object]]\nmodel = 'flat.gltf'\ndensity = 500"),
        ("flat.gltf", flat),
        ("flat.bin", &"\0".repeat(36)),
        ("a.water.toml", "stylized.normal_map = 'cut.png'"),
    ]);
    save_png(&folder, "cut.png", 64, None);
    let cut = File::options().write(true).open(folder.0.path().join("cut.png")).unwrap();
    cut.set_len(cut.metadata().unwrap().len() - 24).unwrap();
    let expected = ["a.water.toml:1 invalid", "boat.toml:1 invalid"].map(String::from);
    assert_eq!(findings(&folder, "a.water.toml boat.toml"), (2, expected.into()));
}
