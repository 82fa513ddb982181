//! One of the simulation's nested windows: its size and its pace.

use bevy::math::{DVec2, I64Vec2};
use bevy::prelude::*;

use super::shared::{LEVEL_RATIO, RIPPLE_CELLS, RIPPLE_LEVELS, RippleLevel};
use super::sight::Sight;
use crate::world::{Stamp, TICK_RATE};

/// The side of the first level's cells, m. Each level's are four times the last's.
const FINEST_CELL: f64 = 0.0625;
/// The ticks in each level's step.
const STRIDES: [i64; RIPPLE_LEVELS] = [1, 1, 2, 4];
/// How long each level's waves last, s. They have by then faded to 4%.
const MEMORIES: [f64; RIPPLE_LEVELS] = [8.0, 28.0, 48.0, 48.0];

#[derive(Clone, Copy)]
pub(super) struct Level {
    pub index: usize,
    /// Its minimum corner, in cells.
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

impl Level {
    pub fn new(index: usize) -> Self {
        Self { index, corner: default(), stepped: None, stirred: None, is_being_stirred: false, lead: default() }
    }

    pub fn cell(&self) -> f64 {
        FINEST_CELL * f64::from(LEVEL_RATIO.pow(self.index as u32))
    }

    pub fn stride(&self) -> i64 {
        STRIDES[self.index]
    }

    /// How long its waves last, in ticks.
    pub fn memory(&self) -> i64 {
        (MEMORIES[self.index] * TICK_RATE) as i64
    }

    pub fn is_active(&self) -> bool {
        self.stirred.is_some() || self.is_being_stirred
    }

    /// Moves it over the water in view. Returns false if its waves are too small to see.
    pub fn move_to(&mut self, sight: &Sight) -> bool {
        sight.window(self.cell()).map(|corner| self.corner = corner).is_some()
    }

    /// A place, from its minimum corner, m.
    pub fn within(&self, position: DVec2) -> Vec2 {
        (position - self.corner.as_dvec2() * self.cell()).as_vec2()
    }

    pub fn holds(&self, stamp: &Stamp) -> bool {
        let half = (0.5 * RIPPLE_CELLS as f64 * self.cell()) as f32;
        (self.within(stamp.after.centre) - half).abs().max_element() < half + stamp.radius()
    }

    pub fn for_shaders(&self, anchor: DVec2) -> RippleLevel {
        RippleLevel {
            corner: -self.within(anchor),
            first_texel: self.corner.rem_euclid(I64Vec2::splat(RIPPLE_CELLS as i64)).as_uvec2(),
            cell: if self.is_active() { self.cell() as f32 } else { 0.0 },
        }
    }
}
