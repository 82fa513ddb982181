//! Where a tile has water, and how fast anything travels in it.

use fearless_simd::prelude::*;
use glam::IVec2;

use super::plane::SIDE;
use super::{DRY, GRAVITY, Tile};
use crate::lanes::Lanes;

/// A bit for each column and for each row of a tile that has water.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    columns: u16,
    rows: u16,
}

/// What is known of a tile's water without a look at its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub wet: Extent,
    /// The greatest speed of a wave over the ground, m/s.
    pub fastest: f32,
}

/// Makes a [`Reading`] from a tile's cells, a vector at a time.
pub(super) struct Gauge<S: Simd> {
    wet: Extent,
    fastest: Lanes<S>,
}

impl Extent {
    /// Of the cells for which `is_in` holds, given a row and a column.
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

impl<S: Simd> Gauge<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { wet: Extent::default(), fastest: Lanes::splat(simd, 0.0) }
    }

    #[inline(always)]
    pub fn add(&mut self, [row, column]: [usize; 2], depth: Lanes<S>, [u, v]: [Lanes<S>; 2]) {
        let speed = u.abs().max(v.abs());
        self.fastest = self.fastest.max(speed + (GRAVITY * depth.max(0.0)).sqrt());
        let bits = (depth.above(DRY) | speed.above(0.0)).to_bitmask() as u16;
        self.wet.columns |= bits << column;
        self.wet.rows |= u16::from(bits != 0) << row;
    }

    #[inline(always)]
    pub fn reading(self) -> Reading {
        Reading { wet: self.wet, fastest: self.fastest.0.reduce_max() }
    }
}

impl Tile {
    /// A bit for each row that has water or lies beside some. A step changes no other row.
    pub(super) fn rows_reached(&self, tiles: &[Tile]) -> u16 {
        let [north, west, own, east, south] = [1, 3, 4, 5, 7].map(|place| tiles[self.around[place] as usize].wet);
        let beside = (west.rows * (west.columns >> (SIDE - 1))) | (east.rows * (east.columns & 1));
        own.rows | own.rows << 1 | own.rows >> 1 | north.rows >> (SIDE - 1) | south.rows << (SIDE - 1) | beside
    }

    #[inline(always)]
    pub(super) fn measure<S: Simd>(&mut self, simd: S) {
        let (mut gauge, [u, v]) = (Gauge::new(simd), &self.motion.velocity);
        for part in 0..SIDE * SIDE / Lanes::<S>::COUNT {
            let first = part * Lanes::<S>::COUNT;
            let velocity = [Lanes::load(simd, &u.values()[first..]), Lanes::load(simd, &v.values()[first..])];
            gauge.add([first / SIDE, first % SIDE], Lanes::load(simd, &self.store.depth.values()[first..]), velocity);
        }
        self.note(gauge.reading());
    }

    pub(super) fn note(&mut self, Reading { wet, fastest }: Reading) {
        (self.wet, self.fastest, self.is_measured) = (wet, fastest, true);
    }
}
