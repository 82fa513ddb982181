//! The ground's material: Bevy's lighting of a cover that the WGSL in `shaders` chooses.
//!
//! With `LIMPID_TERRAIN_SHADER_DIR` set to that folder, the files are read from there and reload when saved.

use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_limpid::{load_shaders, shader_handle};
use rust_embed::Embed;

use super::patterns;
use crate::scene::Shore;

#[derive(Embed)]
#[folder = "src/spawn/terrain/shaders"]
#[include = "*.wgsl"]
struct Sources;

pub(super) type TerrainMaterial = ExtendedMaterial<StandardMaterial, Cover>;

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
        shader_handle("terrain/fragment").into()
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
    load_shaders::<Sources>(app, "terrain", "LIMPID_TERRAIN_SHADER_DIR");
}
