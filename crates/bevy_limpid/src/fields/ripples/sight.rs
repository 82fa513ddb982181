//! Where a camera's windows of ripples lie.

use bevy::math::{DVec2, DVec3, I64Vec2};
use bevy::prelude::*;
use bevy::render::view::ExtractedView;

use super::shared::RIPPLE_CELLS;
use crate::WaterSpace;

/// A camera, as far as the windows depend on it.
pub(super) struct Sight {
    /// The eye's position, with y measured from the still level.
    eye: DVec3,
    /// The level direction of view: a unit vector, or zero.
    heading: DVec2,
    /// How far along that the water is: in the middle of the screen, and at its bottom edge.
    middle: f64,
    nearest: f64,
    /// The size of a pixel at the eye, m, and its growth for each metre.
    pixel: DVec2,
}

impl Sight {
    pub fn new(view: &ExtractedView, space: WaterSpace, level: f32) -> Option<Self> {
        let eye = space.to_water(view.world_from_view.translation()) - DVec3::Y * f64::from(level);
        let forward = view.world_from_view.forward().as_dvec3();
        let half_height = f64::from(view.clip_from_view.y_axis.y.abs().recip());
        let is_orthographic = view.clip_from_view.w_axis.w == 1.0;
        let dip = (-forward.y * eye.y.signum()).asin();
        let ahead = |dip: f64| if dip > 1e-3 { (eye.y.abs() / dip.tan()).max(0.0) } else { f64::INFINITY };
        let pixel = 2.0 * half_height / f64::from(view.viewport.w.max(1));
        // From below, the water overhead counts wherever the camera looks, since it lights the bed.
        let foot = if is_orthographic { dip } else { dip + half_height.atan() };
        let sight = Self {
            eye,
            heading: forward.xz().normalize_or_zero(),
            middle: ahead(dip),
            nearest: if eye.y < 0.0 { 0.0 } else { ahead(foot).min(1e4) },
            pixel: if is_orthographic { DVec2::X * pixel * space.metres_per_unit } else { DVec2::Y * pixel },
        };
        (eye.abs().max_element() < 1e12 && pixel.is_finite() && dip.is_finite()).then_some(sight)
    }

    /// The minimum corner, in cells, of a window over the nearest water in view and a little behind the camera.
    /// `None` if its longest waves are too small to see there.
    pub fn window(&self, cell: f64) -> Option<I64Vec2> {
        let middle = self.eye.xz() + self.heading * self.middle.min(self.nearest + 0.25 * RIPPLE_CELLS as f64 * cell);
        let pixel = self.pixel.x + self.pixel.y * self.nearest.hypot(self.eye.y);
        (pixel < 6.0 * cell).then(|| (middle / cell).round().as_i64vec2() - RIPPLE_CELLS as i64 / 2)
    }
}
