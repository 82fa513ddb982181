//! Boats for the built-in scenes, lofted in code.
//!
//! Each is drawn in metres at a typical size, so that its spars are round, and then shrunk until its hull fills the
//! unit cube. The bow is towards +X and starboard towards +Z. Every dimension and colour is chosen by eye.

mod cabin;
mod hull;
mod launch;
mod meshes;
mod sloop;
mod yard;

use bevy::math::Vec3;

pub(super) use self::meshes::{drawn, hull_mesh, hull_triangles};
use crate::scene::Rig;

/// All of a boat that is of one material, as counter-clockwise triangles.
#[derive(Default)]
struct Part {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
    /// Linear albedo.
    pub color: Vec3,
    /// Perceptual roughness.
    pub roughness: f32,
}

/// A boat with topsides in `paint`, a linear albedo.
///
/// Its hull fills the unit cube round the origin and floats at y = −0.15. Its fittings reach beyond the cube.
fn parts(rig: Rig, paint: Vec3) -> Vec<Part> {
    match rig {
        Rig::Launch => launch::build().into_parts(launch::HULL.size, paint),
        Rig::Sloop => sloop::build().into_parts(sloop::HULL.size, paint),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_hull_fills_the_unit_cube_and_faces_outwards() {
        for hull in [launch::HULL, sloop::HULL] {
            let mut yard = yard::Yard::default();
            hull.plank(&mut yard);
            let parts = yard.into_parts(hull.size, Vec3::ONE);
            let vertices = || parts.iter().flat_map(|part| part.positions.iter().zip(&part.normals));
            let (min, max) = vertices().fold((Vec3::MAX, Vec3::MIN), |(min, max), (&at, _)| (min.min(at), max.max(at)));
            assert!(min.abs_diff_eq(Vec3::splat(-0.5), 0.005) && max.abs_diff_eq(Vec3::splat(0.5), 0.005));
            assert!(vertices().all(|(&at, normal)| normal.dot(at - 0.5 * Vec3::Y) >= 0.0));
        }
    }

    #[test]
    fn every_part_is_a_sound_mesh() {
        for part in [Rig::Launch, Rig::Sloop].into_iter().flat_map(|rig| parts(rig, Vec3::ONE)) {
            assert!(part.normals.len() == part.positions.len() && part.normals.iter().all(|n| n.is_normalized()));
            assert!(!part.indices.is_empty() && part.indices.iter().all(|&i| part.positions[i as usize].is_finite()));
        }
    }
}
