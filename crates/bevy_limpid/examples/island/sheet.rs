//! Procedural meshes, so that the game needs no asset files.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

/// A smooth grid mesh. `point(u, v)` gives the position of each vertex, with u and v from 0 to 1.
pub fn sheet([columns, rows]: [u32; 2], point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    let grid = |columns: u32, rows: u32| (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)));
    let points = grid(columns + 1, rows + 1).map(|(u, v)| point(u as f32 / columns as f32, v as f32 / rows as f32));
    let corners = grid(columns, rows).flat_map(|(column, row)| {
        let (near, far) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
        [near, far, near + 1, near + 1, far, far + 1]
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points.collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(corners.collect()))
        .with_computed_area_weighted_normals()
}

/// A mesh and its material, ready to be spawned.
pub type Part = (Mesh3d, MeshMaterial3d<StandardMaterial>);

/// Merges meshes that have the same vertex attributes, and gives the result a double-sided material.
pub fn part(world: &mut World, meshes: impl IntoIterator<Item = Mesh>, color: Color, roughness: f32) -> Part {
    let whole = meshes.into_iter().reduce(|mut whole, mesh| {
        whole.merge(&mesh).expect("the meshes have the same attributes");
        whole
    });
    let paint =
        StandardMaterial { perceptual_roughness: roughness, double_sided: true, cull_mode: None, ..color.into() };
    (Mesh3d(world.add_asset(whole.expect("there is a mesh"))), MeshMaterial3d(world.add_asset(paint)))
}

/// A box of the given size, centred on `middle`.
pub fn block(size: Vec3, middle: Vec3) -> Mesh {
    Mesh::from(Cuboid::from_size(size)).translated_by(middle)
}
