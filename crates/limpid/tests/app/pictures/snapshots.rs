//! Each built-in scene against its stored picture. To change those on purpose, run this with `LIMPID_BLESS=1`.

use std::path::{Path, PathBuf};

use limpid::bench::adapter_name;
use limpid::render::save_png;

use super::*;
use crate::flip::flip;

/// FLIP's mean and 99th percentile, on lavapipe. That of Mesa 26.2 drew the stored pictures.
const MOST: [f32; 2] = [0.02, 0.1];
/// GPUs and Mesa 25 filter textures in other ways, which moves the glints. Mesa 25.0 is off by up to 0.07 and 0.43.
const MOST_ELSEWHERE: [f32; 2] = [0.08, 0.55];

/// The stored picture of a built-in scene.
pub fn path_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name).with_extension("png")
}

/// The time of a built-in scene's stored picture, s. The flood has to arrive.
pub fn time_of(name: &str) -> f64 {
    if name == "flood" { 20.0 } else { 0.0 }
}

#[test]
fn every_built_in_scene_looks_as_it_did() {
    let mut changed = Vec::new();
    for (name, _) in Scene::BUILT_IN {
        let mut renderer = Renderer::new(&Scene::load(name).unwrap(), size(192, 108)).unwrap();
        renderer.set_time(time_of(name));
        let adapter = adapter_name(&renderer);
        let most = if adapter.contains("llvmpipe") && !adapter.contains("Mesa 25.") { MOST } else { MOST_ELSEWHERE };
        let picture = renderer.picture().unwrap();
        let path = path_of(name);
        if std::env::var_os("LIMPID_BLESS").is_some() {
            save_png(&picture, &path).unwrap();
        }
        let errors = flip(&image::open(&path).unwrap().into_rgb8(), &picture);
        println!("measured {errors:?} under {most:?}: FLIP of {name}");
        if errors[0] > most[0] || errors[1] > most[1] {
            let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
            save_png(&picture, &drawn).unwrap();
            changed.push((drawn, errors));
        }
    }
    assert!(changed.is_empty(), "{changed:#?}");
}
