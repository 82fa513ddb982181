//! A boat's parts as Bevy's meshes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::{Rig, parts};

/// The topsides of a boat that names no colour.
const WHITE_PAINT: Vec3 = Vec3::splat(0.75);

fn mesh(positions: Vec<Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

/// Each mesh of a boat whose hull is of this size, with its material.
pub fn drawn(rig: Rig, size: Vec3, paint: Option<Vec3>) -> Vec<(Mesh, StandardMaterial)> {
    let each = parts(rig, paint.unwrap_or(WHITE_PAINT)).into_iter().map(|part| {
        let mesh = mesh(part.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, part.normals)
            .with_inserted_indices(Indices::U32(part.indices));
        let base_color = LinearRgba::from_vec3(part.color).into();
        (mesh.scaled_by(size), StandardMaterial { base_color, perceptual_roughness: part.roughness, ..default() })
    });
    each.collect()
}

/// The triangles of the hull alone, with no cabin, rig or fenders.
pub fn hull_triangles(rig: Rig, size: Vec3) -> Vec<[Vec3; 3]> {
    let all = drawn(rig, size, None).into_iter().flat_map(|(mesh, _)| bevy_limpid::triangles_of(&mesh));
    all.filter(|corners| corners.iter().all(|corner| corner.abs().cmple(0.501 * size).all())).collect()
}

pub fn hull_mesh(rig: Rig, size: Vec3) -> Mesh {
    mesh(hull_triangles(rig, size).into_flattened())
}
