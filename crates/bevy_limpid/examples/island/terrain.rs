//! The ground. One heightmap gives its mesh, its collider and the water's shores.

use std::sync::Arc;

use avian3d::prelude::*;
use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_limpid::prelude::*;

use super::landscape::height;
use super::sheet::sheet;

/// The number of cells along each side of the terrain.
const CELLS: u32 = 200;
/// The length of each side of the terrain, m.
const SIDE: f32 = 400.0;
const SHADER: Handle<Shader> = uuid_handle!("6d1f0c0e-3b57-4c8e-9a41-7e2f5b8d9c13");

/// The game's own material. It has no water-specific code: Limpid adds wetness and underwater lighting.
type TerrainMaterial = ExtendedMaterial<StandardMaterial, Cover>;

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Cover {
    #[uniform(100)]
    sand: LinearRgba,
    #[uniform(100)]
    grass: LinearRgba,
    #[uniform(100)]
    rock: LinearRgba,
}

impl MaterialExtension for Cover {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "terrain.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<TerrainMaterial>::default()).add_systems(Startup, spawn);
}

fn spawn(world: &mut World) -> Result {
    let heights = Heightmap::from_fn(UVec2::splat(CELLS + 1), Vec2::splat(SIDE / CELLS as f32), height)?;
    let heights = heights.carved([&Inland::River(super::stream::river().course)]);
    let mesh = sheet([CELLS; 2], |u, v| {
        let place = (vec2(u, v) - 0.5) * SIDE;
        vec3(place.x, heights.height_at(place.as_dvec2()).unwrap_or_default(), place.y)
    });
    // `Heightmap` is row-major, but Avian expects a list of columns.
    let column = |x: usize| heights.heights().iter().copied().skip(x).step_by(CELLS as usize + 1).collect();
    let columns = (0..=CELLS as usize).map(column).collect();
    let cover = Cover {
        sand: Color::srgb(0.76, 0.69, 0.54).into(),
        grass: Color::srgb(0.25, 0.36, 0.12).into(),
        rock: Color::srgb(0.42, 0.38, 0.34).into(),
    };
    let base = StandardMaterial { perceptual_roughness: 0.95, reflectance: 0.2, ..default() };
    let material: Handle<TerrainMaterial> = world.add_asset(TerrainMaterial { base, extension: cover });
    let look = (Mesh3d(world.add_asset(mesh)), MeshMaterial3d(material));
    world.spawn((
        look,
        (RigidBody::Static, Collider::heightfield(columns, vec3(SIDE, 1.0, SIDE))),
        Ground::Heights(Arc::new(heights)),
    ));
    Ok(())
}
