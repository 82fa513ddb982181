//! Where a tile has water, and how fast anything travels in it.

use glam::IVec2;

use super::plane::SIDE;
use super::step::max;
use super::{DRY, GRAVITY, Tile};

/// A bit for each column and for each row of a tile that has water.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    columns: u16,
    rows: u16,
}

impl Extent {
    /// Of the cells for which `is_in` holds, given a row and a column.
    #[inline(always)]
    pub fn of(is_in: impl Fn(usize, usize) -> bool) -> Self {
        let mut extent = Self::default();
        for row in 0..SIDE {
            let bits = (0..SIDE).fold(0_u32, |bits, column| bits | u32::from(is_in(row, column)) << column) as u16;
            extent.columns |= bits;
            extent.rows |= u16::from(bits != 0) << row;
        }
        extent
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0
    }

    /// Whether the water may come within so many cells of the tile that lies this `way`.
    pub fn nears(self, way: IVec2, cells: u32) -> bool {
        let side = |way: i32| [u16::MAX >> (16 - cells), u16::MAX, u16::MAX << (16 - cells)][(way + 1) as usize];
        self.columns & side(way.x) != 0 && self.rows & side(way.y) != 0
    }
}

impl Tile {
    /// Brings `wet` and `fastest` up to date.
    #[inline(always)]
    pub(super) fn measure(&mut self) {
        let (depth, [u, v]) = (&self.store.depth.0, &self.motion.velocity);
        let (mut fastest, mut is_wet) = ([0.0_f32; SIDE], [[false; SIDE]; SIDE]);
        for row in 0..SIDE {
            for column in 0..SIDE {
                let speed = max(u.0[row][column].abs(), v.0[row][column].abs());
                fastest[column] = max(fastest[column], speed + (GRAVITY * max(depth[row][column], 0.0)).sqrt());
                is_wet[row][column] = (depth[row][column] > DRY) | (speed > 0.0);
            }
        }
        self.wet = Extent::of(|row, column| is_wet[row][column]);
        (self.fastest, self.is_measured) = (fastest.into_iter().fold(0.0, max), true);
    }
}
