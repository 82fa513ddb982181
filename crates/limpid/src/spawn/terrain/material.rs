//! The ground's material: Bevy's lighting of a cover that the WGSL in `shaders` chooses.
//!
//! With `LIMPID_TERRAIN_SHADER_DIR` set to that folder, the files are read from there and reload when saved.

use std::path::PathBuf;

use bevy::asset::uuid::Uuid;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::patterns;
use crate::scene::Shore;

const SOURCES: [(&str, &str); 6] = [
    ("fragment", include_str!("shaders/fragment.wgsl")),
    ("patterns", include_str!("shaders/patterns.wgsl")),
    ("rock", include_str!("shaders/rock.wgsl")),
    ("sediment", include_str!("shaders/sediment.wgsl")),
    ("ground", include_str!("shaders/ground.wgsl")),
    ("vegetation", include_str!("shaders/vegetation.wgsl")),
];

type TerrainMaterial = ExtendedMaterial<StandardMaterial, Cover>;

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub(super) struct Cover {
    /// 1 for a sandy shore, and 0 for shingle.
    #[uniform(100)]
    is_coast: u32,
    /// Above the nearest water, m.
    #[uniform(100)]
    snow_line: f32,
    /// WebGL2 needs a uniform's size to be a multiple of 16 bytes.
    #[uniform(100)]
    padding: Vec2,
    #[texture(101, dimension = "2d_array")]
    #[sampler(102)]
    patterns: Handle<Image>,
}

impl MaterialExtension for Cover {
    fn fragment_shader() -> ShaderRef {
        shader("fragment").into()
    }
}

pub(super) fn add(world: &mut World, shore: Shore, snow_line: f32) -> Handle<TerrainMaterial> {
    let patterns = world.add_asset(patterns::image());
    let cover = Cover { is_coast: (shore == Shore::Sand).into(), snow_line, padding: Vec2::ZERO, patterns };
    world.add_asset(TerrainMaterial { base: default(), extension: cover })
}

/// Adds the material and its shaders.
pub(in crate::spawn) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<TerrainMaterial>::default());
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (name, source) in SOURCES {
        insert(&mut shaders, name, source.to_owned());
    }
    let Some(folder) = std::env::var_os("LIMPID_TERRAIN_SHADER_DIR").map(PathBuf::from) else { return };
    app.add_systems(First, move |mut shaders: ResMut<Assets<Shader>>| {
        for (name, _) in SOURCES {
            match std::fs::read_to_string(folder.join(name).with_extension("wgsl")) {
                Ok(source) if shaders.get(&shader(name)).is_some_and(|old| old.source.as_str() == source) => {}
                Ok(source) => insert(&mut shaders, name, source),
                Err(error) => warn_once!("LIMPID_TERRAIN_SHADER_DIR holds no readable {name}.wgsl: {error}"),
            }
        }
    });
}

fn shader(name: &str) -> Handle<Shader> {
    Uuid::from_u64_pair(u64::from_be_bytes(*b"limpid_t"), bevy::platform::hash::fixed_hash_one(name)).into()
}

fn insert(shaders: &mut Assets<Shader>, name: &str, source: String) {
    // Only an index can be stale, and this is a UUID.
    let _ = shaders.insert(&shader(name), Shader::from_wgsl(source, format!("terrain/shaders/{name}.wgsl")));
}
