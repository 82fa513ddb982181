//! One of the nested windows: its size, its pace, and where it lies for a camera.

use bevy::math::{DVec2, DVec3, I64Vec2};
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;
use bevy::render::view::ExtractedView;

use super::LEVELS;
use crate::WaterSpace;
use crate::world::{Stamp, TICK_RATE};

/// Cells along each side.
pub(super) const SIZE: usize = 256;
/// The side of the first level's cells, m. Each level's are four times the last's.
const FINEST_CELL: f64 = 0.0625;
/// The ticks in each level's step.
const STRIDES: [i64; LEVELS] = [1, 1, 2, 4];
/// How long each remembers, s. Its waves have by then faded to 4%.
const MEMORIES: [f64; LEVELS] = [8.0, 28.0, 48.0, 48.0];

/// A camera, as far as the windows depend on it.
pub(crate) struct Sight {
    /// With its y measured from the still level.
    eye: DVec3,
    /// Level, and of unit length or none.
    heading: DVec2,
    /// How far along that the water is: in the middle of the picture, and at its foot.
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

    /// The least corner, in cells, of a window over the nearest water in view and a little of what is behind the camera.
    /// `None` if its longest waves are too small to see there.
    pub fn window(&self, cell: f64) -> Option<I64Vec2> {
        let middle = self.eye.xz() + self.heading * self.middle.min(self.nearest + 0.25 * SIZE as f64 * cell);
        let pixel = self.pixel.x + self.pixel.y * self.nearest.hypot(self.eye.y);
        (pixel < 6.0 * cell).then(|| (middle / cell).round().as_i64vec2() - SIZE as i64 / 2)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    pub index: usize,
    /// Its least corner, in cells.
    pub corner: I64Vec2,
    /// The tick that it has been stepped to, and its corner at that step.
    pub stepped: Option<(i64, I64Vec2)>,
    /// The last tick with a stamp in it, while that still shows.
    pub stirred: Option<i64>,
    /// Whether there is a stamp in it since its last step.
    pub is_being_stirred: bool,
    /// Where that stamp was. The current there carries the whole level exactly, and the rest is interpolated.
    pub lead: DVec2,
}

/// See `records.wgsl`.
#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct GpuRippleLevel {
    corner: Vec2,
    first_texel: UVec2,
    #[shader(size(16))]
    cell: f32,
}

impl GpuRippleLevel {
    /// For maps that do not wrap round.
    pub fn new(corner: Vec2, cell: f32) -> Self {
        Self { corner, first_texel: UVec2::ZERO, cell }
    }
}

impl Level {
    pub fn new(index: usize) -> Self {
        Self { index, corner: default(), stepped: None, stirred: None, is_being_stirred: false, lead: default() }
    }

    pub fn cell(&self) -> f64 {
        FINEST_CELL * f64::from(1 << (2 * self.index))
    }

    pub fn stride(&self) -> i64 {
        STRIDES[self.index]
    }

    /// In ticks.
    pub fn memory(&self) -> i64 {
        (MEMORIES[self.index] * TICK_RATE) as i64
    }

    pub fn is_active(&self) -> bool {
        self.stirred.is_some() || self.is_being_stirred
    }

    /// False if it is too fine to see.
    pub fn follow(&mut self, sight: &Sight) -> bool {
        sight.window(self.cell()).map(|corner| self.corner = corner).is_some()
    }

    /// A place, from its least corner, m.
    pub fn within(&self, position: DVec2) -> Vec2 {
        (position - self.corner.as_dvec2() * self.cell()).as_vec2()
    }

    pub fn holds(&self, stamp: &Stamp) -> bool {
        let half = (0.5 * SIZE as f64 * self.cell()) as f32;
        (self.within(stamp.after.centre) - half).abs().max_element() < half + stamp.radius()
    }

    pub fn for_shaders(&self, anchor: DVec2) -> GpuRippleLevel {
        GpuRippleLevel {
            corner: -self.within(anchor),
            first_texel: self.corner.rem_euclid(I64Vec2::splat(SIZE as i64)).as_uvec2(),
            cell: if self.is_active() { self.cell() as f32 } else { 0.0 },
        }
    }
}
