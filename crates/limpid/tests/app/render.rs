//! `render` and `bench`, as commands.

use crate::{Folder, stderr};

#[test]
fn every_built_in_scene_draws() {
    let folder = Folder::with(&[]);
    for (name, _) in limpid::scene::Scene::BUILT_IN {
        assert_eq!(folder.succeed(&format!("render {name} -o sea.png --size 64x36")).trim(), "sea.png");
        let picture = image::open(folder.0.path().join("sea.png")).unwrap().into_luma8();
        assert!(picture.iter().max().unwrap() - picture.iter().min().unwrap() > 40, "{name} is blank");
    }
}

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

#[test]
fn bench_reports_its_fields() {
    let report: serde_json::Value =
        serde_json::from_str(&Folder::with(&[]).succeed("bench bench-open --size 64x36 --frames 1 --json")).unwrap();
    for field in ["frame_ms", "water_ms", "water_cpu_ms", "gpu_bytes", "draw_calls"] {
        assert!(report[field].is_number(), "{field}");
    }
    assert!(report["adapter"].is_string() && report["passes"].as_array().unwrap().len() > 3);
}
