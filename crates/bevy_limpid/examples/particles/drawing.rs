//! The mesh and the material that draw the sparks.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::NoAutoAabb;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::storage::ShaderBuffer;
use bevy::shader::ShaderRef;
use bevy_limpid::prelude::*;

use super::simulation::{Fountain, SPARKS};

const SHADER: Handle<Shader> = uuid_handle!("f2c40b68-9d17-4a53-8e06-7b3a5c1d94e8");

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct SparkMaterial {
    #[storage(0, read_only)]
    sparks: Handle<ShaderBuffer>,
}

impl Material for SparkMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Add
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "drawing.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<SparkMaterial>::default()).add_systems(Startup, spawn);
}

fn spawn(world: &mut World) {
    let corners = [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    let vertices = (0..SPARKS).flat_map(|spark| corners.map(|corner| corner.extend(spark as f32)));
    let indices = (0..SPARKS).flat_map(|spark| [0, 1, 2, 0, 2, 3].map(|corner| 4 * spark + corner));
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vertices.collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(indices.collect()));
    let material = SparkMaterial { sparks: world.resource::<Fountain>().sparks.clone() };
    let look = (Mesh3d(world.add_asset(mesh)), MeshMaterial3d::<SparkMaterial>(world.add_asset(material)));
    // The mesh's own bounds mean nothing. Bevy culls by these, and Limpid finds from them what water is in the way.
    let bounds = Aabb::from_min_max(vec3(-7.0, -1.0, -7.0), vec3(7.0, 6.0, 7.0));
    world.spawn((look, bounds, NoAutoAabb, AlreadyLit));
}
