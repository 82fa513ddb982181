//! Draws the scene's terrain.
//!
//! The [`ground`] is the heightmap and an [`apron`] round it. A [`quadtree`] divides that by how much detail shows,
//! [`mesh`] makes triangles of it, and the [`material`] covers them with the help of a few tiling [`patterns`].

mod apron;
mod floor;
mod ground;
mod hills;
mod material;
mod mesh;
mod patterns;
mod quadtree;
#[cfg(test)]
mod tests;

use bevy::math::DVec2;
use bevy::prelude::*;

pub use self::floor::Floor;
use self::ground::Ground;
pub(super) use self::material::plugin;
use crate::scene::{Scene, Shore};

/// Tuned by eye: shadows reach this many times the height of the hills, and of the camera.
const SHADOW_REACH: f32 = 10.0;
/// Beyond this, m, the shadow maps resolve nothing.
const FARTHEST_SHADOW: f32 = 8000.0;

/// A piece of the terrain's mesh.
#[derive(Component)]
pub(super) struct Chunk;

/// Spawns the scene's terrain, if it has one.
///
/// `level_near` is the level of the water nearest to a point (x, z) of the heightmap.
/// It is asked up to a million times.
pub(super) fn spawn(world: &mut World, scene: &Scene, level_near: impl Fn(DVec2) -> f32) {
    let Some(terrain) = &scene.terrain else { return };
    let shore = terrain.shore.unwrap_or(if scene.ocean.is_some() { Shore::Sand } else { Shore::Shingle });
    let material = material::add(world, shore, terrain.snow_line);
    let ground = Ground::new(&terrain.heightmap, &level_near);
    for chunk in mesh::chunks(&ground, &scene.camera) {
        let chunk = world.add_asset(chunk);
        world.spawn((Chunk, Mesh3d(chunk), MeshMaterial3d(material.clone())));
    }
}

/// How far from the camera the terrain's shadows matter, m.
pub(super) fn shadow_distance(scene: &Scene) -> f32 {
    let Some(terrain) = &scene.terrain else { return 0.0 };
    let (lowest, highest) = ground::height_range(&terrain.heightmap);
    let height_span = highest.max(scene.camera.position.y as f32) - lowest;
    (SHADOW_REACH * height_span).max(terrain.heightmap.size().max_element() as f32).min(FARTHEST_SHADOW)
}
