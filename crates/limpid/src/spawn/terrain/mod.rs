//! Draws the scene's terrain.
//!
//! The [`ground`] is the heightmap and an [`apron`] round it. A [`quadtree`] divides that by how much detail shows,
//! [`mesh`] makes triangles of it, and the [`material`] covers them with the help of a few tiling [`patterns`].
//! [`refinement`] makes the mesh again as the camera moves.

mod apron;
mod floor;
mod ground;
mod hills;
mod material;
mod mesh;
mod patterns;
mod quadtree;
mod refinement;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::floor::Floor;
pub(super) use self::material::plugin;
pub(crate) use self::refinement::refine_terrain;
use self::refinement::{Chunk, Drawn, Source};
use super::despawn::despawn_all;
use crate::scene::{Scene, Shore};

/// Tuned by eye: shadows reach this many times the height of the hills, and of the camera.
const SHADOW_REACH: f32 = 10.0;
/// Beyond this, m, the shadow maps resolve nothing.
const FARTHEST_SHADOW: f32 = 8000.0;

/// Spawns the scene's terrain, if it has one, in place of any other.
pub(super) fn spawn(world: &mut World, scene: &Scene) {
    despawn_all::<With<Chunk>>(world);
    world.remove_resource::<Drawn>();
    let Some(terrain) = &scene.terrain else { return };
    let shore = terrain.shore.unwrap_or(if scene.ocean.is_some() { Shore::Sand } else { Shore::Shingle });
    let material = material::add(world, shore, terrain.snow_line);
    let source = Source { heightmap: terrain.heightmap.clone(), level_near: Arc::new(scene.level_near()) };
    let chunks = source.chunks(&scene.camera);
    let drawn = Drawn::new(source, material, scene.camera);
    drawn.show(world, chunks);
    world.insert_resource(drawn);
}

/// How far from the camera the terrain's shadows matter, m.
pub(super) fn shadow_distance(scene: &Scene) -> f32 {
    let Some(terrain) = &scene.terrain else { return 0.0 };
    let (lowest, highest) = ground::height_range(&terrain.heightmap);
    let height_span = highest.max(scene.camera.position.y as f32) - lowest;
    (SHADOW_REACH * height_span).max(terrain.heightmap.size().max_element() as f32).min(FARTHEST_SHADOW)
}
