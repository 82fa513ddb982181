//! The WGSL, built into the library. `light/sky.wgsl` is imported as `limpid::light::sky`, and so on.
//!
//! With `LIMPID_SHADER_DIR` set to this crate's `src` folder, the files are read from there and reload when saved.

use std::path::PathBuf;

use bevy::asset::uuid::Uuid;
use bevy::prelude::*;
use bevy::shader::Source;

use crate::StylizedShading;

macro_rules! sources {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../", $path, ".wgsl")))),*] };
}

const SOURCES: &[(&str, &str)] = sources![
    "bodies/churn",
    "bodies/current",
    "bodies/extent",
    "bodies/influence",
    "bodies/local",
    "bodies/records",
    "bodies/sheet",
    "bodies/site",
    "bodies/still",
    "edge/contact",
    "edge/wet_band",
    "fields/fft",
    "fields/heights",
    "fields/mips",
    "fields/nearby",
    "fields/photons",
    "fields/relief",
    "fields/sampling",
    "fields/synthesis",
    "forward/bed",
    "forward/copy",
    "forward/depth_search",
    "forward/drops",
    "forward/rings",
    "forward/scene",
    "forward/sky",
    "forward/surface",
    "forward/top",
    "forward/underside",
    "forward/veil",
    "frame/bindings",
    "frame/bins",
    "frame/fullscreen",
    "frame/random",
    "frame/screen",
    "light/atmosphere",
    "light/caustics",
    "light/crests",
    "light/debug",
    "light/duckweed",
    "light/facets",
    "light/foam",
    "light/fresnel",
    "light/glitter",
    "light/haze",
    "light/haze_layout",
    "light/haze_map",
    "light/hidden_bed",
    "light/inner_values",
    "light/lamps",
    "light/medium",
    "light/mirror",
    "light/open_water",
    "light/overhang",
    "light/overrides",
    "light/pixel",
    "light/reflection",
    "light/refraction",
    "light/shading",
    "light/shadow",
    "light/sky",
    "light/sky_map",
    "light/sky_reflection",
    "light/sky_source",
    "light/skyline",
    "light/submerged",
    "light/top",
    "light/underside",
    "ripples/forcing",
    "ripples/maps",
    "ripples/records",
    "ripples/sampling",
    "ripples/state",
    "ripples/step",
    "spray/breakers",
    "spray/bursts",
    "spray/records",
    "spray/shapes",
    "spray/spindrift",
    "spray/sprite",
    "stylized/beneath",
    "stylized/foam",
    "stylized/hook",
    "stylized/layers",
    "stylized/maps",
    "stylized/palette",
    "stylized/records",
    "stylized/shading",
    "stylized/top",
    "stylized/underside",
    "surf/breakers",
    "surf/surge",
    "surf/trains",
    "surf/white_water",
    "surface/displacement",
    "surface/faces",
    "surface/mesh",
    "surface/pixels",
    "surface/samples",
    "surface/slopes",
    "surface/stirring",
    "surface/surface",
    "survey/ceilings",
    "survey/classify",
    "survey/normals",
    "survey/reduce",
    "survey/relight",
    "survey/scene",
    "survey/things",
    "survey/trace",
    "transparents/beyond",
    "transparents/composite",
    "volume/beams",
    "volume/dry",
    "volume/fog",
    "volume/meniscus",
    "volume/mist",
    "volume/mist_layer",
    "volume/mist_light",
    "volume/motes",
    "volume/path",
    "volume/veil",
    "weather/cloud_layer",
    "weather/clouds",
    "weather/rainfall",
    "weather/records",
    "weather/rings",
    "weather/ruffling",
];

/// The shader at a path under `src`, less its extension.
pub(crate) fn shader(path: &str) -> Handle<Shader> {
    Uuid::from_u64_pair(0x6c69_6d70_6964_5f77, bevy::platform::hash::fixed_hash_one(path)).into()
}

pub(crate) fn load(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (path, source) in SOURCES {
        insert(&mut shaders, path, source);
    }
    app.add_systems(Last, follow_hook);
    let Some(folder) = std::env::var_os("LIMPID_SHADER_DIR").map(PathBuf::from) else { return };
    let mut loaded: Vec<String> = SOURCES.iter().map(|(_, source)| (*source).to_owned()).collect();
    app.add_systems(First, move |mut shaders: ResMut<Assets<Shader>>| {
        for ((path, _), loaded) in SOURCES.iter().zip(&mut loaded) {
            match std::fs::read_to_string(folder.join(path).with_extension("wgsl")) {
                Ok(source) if source == *loaded => {}
                Ok(source) => {
                    insert(&mut shaders, path, &source);
                    *loaded = source;
                }
                Err(error) => warn_once!("LIMPID_SHADER_DIR holds no readable {path}.wgsl: {error}"),
            }
        }
    });
}

/// Puts a game's shading in the place of the built-in hook, and again whenever its source changes.
fn follow_hook(
    hook: Option<Res<StylizedShading>>,
    mut shaders: ResMut<Assets<Shader>>,
    mut held: Local<Option<String>>,
) {
    const PATH: &str = "stylized/hook";
    let own = hook.and_then(|hook| match &shaders.get(&hook.0)?.source {
        Source::Wgsl(source) => Some(source.as_ref()),
        _ => None,
    });
    if own != held.as_deref() {
        *held = own.map(str::to_owned);
        let built_in = SOURCES.iter().find(|(path, _)| *path == PATH).map_or("", |(_, source)| source);
        insert(&mut shaders, PATH, held.as_deref().unwrap_or(built_in));
    }
}

fn insert(shaders: &mut Assets<Shader>, path: &str, source: &str) {
    // The name is added here, so that files of plain maths stay plain WGSL; at the end, so that line numbers hold.
    let named = format!("{source}\n#define_import_path limpid::{}\n", path.replace('/', "::"));
    // Only an index can be stale, and this is a UUID.
    let _ = shaders.insert(&shader(path), Shader::from_wgsl(named, format!("bevy_limpid/src/{path}.wgsl")));
}
