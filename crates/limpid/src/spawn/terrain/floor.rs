//! The height of all that is drawn as ground, for a camera to keep above.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::Heightmap;

use super::apron::Apron;
use super::ground::Ground;
use crate::scene::{Object, Scene, Shape};

/// A fixed box that is this wide both ways, m, stands for the bed, as the sand does in `lagoon`.
const NARROWEST_SLAB: f32 = 50.0;

/// A scene's terrain, the invented ground round it, and the boxes that stand for ground.
pub struct Floor {
    terrain: Option<(Arc<Heightmap>, Apron)>,
    slabs: Vec<Object>,
}

impl Floor {
    /// That of `scene`.
    pub fn of(scene: &Scene) -> Self {
        let terrain = scene.terrain.as_ref().map(|terrain| {
            let apron = Ground::new(&terrain.heightmap, &scene.level_near()).apron;
            (terrain.heightmap.clone(), apron)
        });
        let is_slab = |object: &&Object| {
            let is_wide = object.size.is_some_and(|size| size.xz().min_element() >= NARROWEST_SLAB);
            object.shape == Shape::Box && !object.moves() && (object.is_ground || is_wide)
        };
        Self { terrain, slabs: scene.objects.iter().filter(is_slab).cloned().collect() }
    }

    /// The height at (x, z), m, or `None` where there is no ground.
    pub fn height_at(&self, at: DVec2) -> Option<f32> {
        let terrain = self.terrain.as_ref();
        let terrain = terrain.map(|(map, apron)| map.height_at(at).unwrap_or_else(|| apron.height(at.as_vec2())));
        self.slabs.iter().filter_map(|slab| top_of(slab, at)).chain(terrain).reduce(f32::max)
    }
}

/// The height of a box's upper face over (x, z).
fn top_of(slab: &Object, at: DVec2) -> Option<f32> {
    let (half, normal) = (slab.size.unwrap_or(Vec3::ONE) / 2.0, slab.rotation * Vec3::Y);
    let across = (at - slab.position.xz()).as_vec2();
    let rise = (half.y - normal.xz().dot(across)) / normal.y;
    let on_face = slab.rotation.inverse() * vec3(across.x, rise, across.y);
    on_face.xz().abs().cmple(half.xz()).all().then_some(slab.position.y as f32 + rise)
}
