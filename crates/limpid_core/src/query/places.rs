//! A position for each point, in `f64`. It is reduced before it becomes `f32`, so precision holds far from the origin.

use fearless_simd::prelude::*;
use glam::{DAffine2, DVec2};

use crate::Region;
use crate::lanes::{Lanes, MOST_LANES, Pair, load};
use crate::water_map::Grid;

/// Positions are clamped to this distance from the origin, m, so that an `f32` holds the square of any distance.
const FARTHEST: f64 = 1e12;

/// World (x, z), m.
#[derive(Clone, Copy)]
pub(super) struct Places<S: Simd> {
    /// Each half of the lanes.
    x: [S::f64s; 2],
    z: [S::f64s; 2],
    /// Whether every lane holds the same point, so that tables need to be read only once.
    pub is_single: bool,
}

impl<S: Simd> ExtractToken for Places<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.x[0].token()
    }
}

/// Works out an `f64` expression for each half of the lanes.
macro_rules! halves {
    (|$half:ident| $value:expr) => {
        [
            {
                let $half = 0;
                $value
            },
            {
                let $half = 1;
                $value
            },
        ]
    };
}

#[inline(always)]
fn narrow<S: Simd>([low, high]: [S::f64s; 2]) -> Lanes<S> {
    Lanes(low.narrow(high))
}

impl<S: Simd> Places<S> {
    /// There must be at least one position. The last fills any lanes that are left over.
    #[inline(always)]
    pub fn new(simd: S, positions: &[DVec2]) -> Self {
        let mut whole = [DVec2::ZERO; MOST_LANES];
        let whole = positions.get(..Lanes::<S>::COUNT).unwrap_or_else(|| {
            whole.fill(positions[positions.len() - 1]);
            whole[..positions.len()].copy_from_slice(positions);
            &whole[..Lanes::<S>::COUNT]
        });
        let (mut x, mut z) = ([0.0; MOST_LANES], [0.0; MOST_LANES]);
        for lane in 0..Lanes::<S>::COUNT {
            (x[lane], z[lane]) = whole[lane].into();
        }
        Self {
            x: halves!(|half| load::<S, S::f64s>(simd, &x[half * S::f64s::LEN..]).max(-FARTHEST).min(FARTHEST)),
            z: halves!(|half| load::<S, S::f64s>(simd, &z[half * S::f64s::LEN..]).max(-FARTHEST).min(FARTHEST)),
            is_single: positions.len() == 1,
        }
    }

    /// How many lanes can differ.
    #[inline(always)]
    pub fn count(&self) -> usize {
        if self.is_single { 1 } else { Lanes::<S>::COUNT }
    }

    /// The first [`Self::count`] of `values`, as lanes.
    #[inline(always)]
    pub fn lanes_of(&self, values: &[f32; MOST_LANES]) -> Lanes<S> {
        if self.is_single { Lanes::splat(self.token(), values[0]) } else { Lanes::load(self.token(), values) }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec2 {
        let (half, lane) = (lane / S::f64s::LEN, lane % S::f64s::LEN);
        DVec2::new(self.x[half][lane], self.z[half][lane])
    }

    #[inline(always)]
    pub fn moved(&self, by: Pair<S>) -> Self {
        let (x, z): ([S::f64s; 2], [S::f64s; 2]) = (by.x.0.widen().into(), by.y.0.widen().into());
        Self { x: halves!(|half| self.x[half] + x[half]), z: halves!(|half| self.z[half] + z[half]), ..*self }
    }

    #[inline(always)]
    pub fn transformed(&self, transform: &DAffine2) -> Self {
        let DAffine2 { matrix2, translation } = transform;
        Self { x: self.linear(matrix2.row(0), translation.x), z: self.linear(matrix2.row(1), translation.y), ..*self }
    }

    /// The phase of a plane wave, in cycles from −½ to ½.
    #[inline(always)]
    pub fn phase(&self, cycles_per_metre: DVec2, at_origin: f64) -> Lanes<S> {
        let cycles = self.linear(cycles_per_metre, at_origin);
        narrow(halves!(|half| cycles[half] - cycles[half].round_ties_even()))
    }

    /// The offset from `origin`, m.
    #[inline(always)]
    pub fn offset_from(&self, origin: DVec2) -> Pair<S> {
        Pair { x: narrow(halves!(|half| self.x[half] - origin.x)), y: narrow(halves!(|half| self.z[half] - origin.y)) }
    }

    /// The offset from the nearest point of a region, m.
    #[inline(always)]
    pub fn beyond(&self, Region { min, max }: Region) -> Pair<S> {
        Pair {
            x: narrow(halves!(|half| self.x[half] - self.x[half].max(min.x).min(max.x))),
            y: narrow(halves!(|half| self.z[half] - self.z[half].max(min.y).min(max.y))),
        }
    }

    /// The first node of the grid's nearest cell, and the share of the way across that cell.
    #[inline(always)]
    pub fn cell_in(&self, grid: Grid) -> (Pair<S>, Pair<S>) {
        let (per_metre, last) = (grid.cell.recip(), (grid.nodes - 1).as_dvec2());
        let x = halves!(|half| ((self.x[half] - grid.origin.x) * per_metre).max(0.0).min(last.x));
        let z = halves!(|half| ((self.z[half] - grid.origin.y) * per_metre).max(0.0).min(last.y));
        let column = halves!(|half| x[half].floor().min(last.x - 1.0));
        let row = halves!(|half| z[half].floor().min(last.y - 1.0));
        (
            Pair { x: narrow(column), y: narrow(row) },
            Pair { x: narrow(halves!(|half| x[half] - column[half])), y: narrow(halves!(|half| z[half] - row[half])) },
        )
    }

    #[inline(always)]
    fn linear(&self, per_metre: DVec2, at_origin: f64) -> [S::f64s; 2] {
        halves!(|half| self.x[half].mul_add(per_metre.x, self.z[half].mul_add(per_metre.y, at_origin)))
    }
}
