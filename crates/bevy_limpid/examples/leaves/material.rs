//! Bevy's standard material, with a vertex shader that puts each mesh on the water.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_limpid::prelude::*;

const SHADER: Handle<Shader> = uuid_handle!("0b9c6a52-7f1e-4d38-a6c4-52e1d7f0b3a9");

pub type LeafMaterial = ExtendedMaterial<StandardMaterial, Afloat>;

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Afloat {
    #[texture(100, dimension = "2d_array", sample_type = "u_int")]
    pub water: Handle<Image>,
}

// Every pass must move the vertices in the same way. Shadows use the prepass's shader.
impl MaterialExtension for Afloat {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn deferred_vertex_shader() -> ShaderRef {
        SHADER.into()
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "afloat.wgsl", Shader::from_wgsl);
    app.init_resource::<WaterTexture>().add_plugins(MaterialPlugin::<LeafMaterial>::default());
}
