//! The ground everywhere: the heightmap, and the apron beyond its edge.

use bevy::math::DVec2;
use limpid_core::Heightmap;

use super::apron::Apron;

pub(super) struct Ground<'a> {
    pub heightmap: &'a Heightmap,
    level_near: &'a dyn Fn(DVec2) -> f32,
    /// The heightmap's south-eastern corner.
    corner: DVec2,
    /// Stands in where the heightmap has no ground.
    lowest: f32,
    pub apron: Apron,
}

impl<'a> Ground<'a> {
    pub fn new(heightmap: &'a Heightmap, level_near: &'a dyn Fn(DVec2) -> f32) -> Self {
        let (lowest, highest) = height_range(heightmap);
        let apron = Apron::new(heightmap, highest, |at| (heightmap.height_at(at).unwrap_or(lowest), level_near(at)));
        Self { heightmap, level_near, corner: heightmap.size() / 2.0, lowest, apron }
    }

    /// The height at (x, z), m.
    pub fn height(&self, at: DVec2) -> f32 {
        if self.beyond_edge(at) > 0.0 {
            self.apron.height(at.as_vec2())
        } else {
            self.heightmap.height_at(at).unwrap_or(self.lowest)
        }
    }

    /// The level of the water nearest to (x, z), m.
    pub fn level(&self, at: DVec2) -> f32 {
        (self.level_near)(at.clamp(-self.corner, self.corner))
    }

    /// How far (x, z) lies outside the heightmap along an axis, m. It is negative inside.
    pub fn beyond_edge(&self, at: DVec2) -> f64 {
        (at.abs() - self.corner).max_element()
    }

    /// How far past the heightmap the ground goes, m.
    pub fn reach(&self) -> f64 {
        self.apron.reach.into()
    }
}

/// The lowest and the highest sample, or zeros if there is no ground at all.
pub(super) fn height_range(heightmap: &Heightmap) -> (f32, f32) {
    let widen = |(lowest, highest): (f32, f32), &height: &f32| (lowest.min(height), highest.max(height));
    let (lowest, highest) = heightmap.heights().iter().fold((f32::MAX, f32::MIN), widen);
    if lowest <= highest { (lowest, highest) } else { (0.0, 0.0) }
}
