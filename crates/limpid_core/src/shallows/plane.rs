//! One value for each cell of a tile, and the same with a margin from the tiles round it.

use fearless_simd::prelude::*;

use crate::lanes::{Lanes, copy_vector};

/// Cells along each side of a tile. A row fills the widest vector.
pub(crate) const SIDE: usize = 16;

/// Row by row from the north.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Plane(pub [[f32; SIDE]; SIDE]);

/// A [`Plane`] in the middle of `N` rows of `N` cells.
pub(crate) struct Window<const N: usize>(pub [[f32; N]; N]);

/// The planes of a tile and of the eight round it, row by row.
pub(super) struct Block<'a>(pub [&'a Plane; 9]);

impl Plane {
    pub fn splat(value: f32) -> Self {
        Self([[value; SIDE]; SIDE])
    }

    pub fn values(&self) -> &[f32] {
        self.0.as_flattened()
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }
}

impl<const N: usize> Window<N> {
    pub const MARGIN: usize = (N - SIDE) / 2;

    /// `plane` gives each of the nine tiles, row by row.
    #[inline(always)]
    pub fn gather<'a>(plane: impl Fn(usize) -> &'a Plane) -> Self {
        let (mut window, margin) = (Self([[0.0; N]; N]), Self::MARGIN);
        for band in 0..3 {
            let (west, middle, east) = (plane(3 * band), plane(3 * band + 1), plane(3 * band + 2));
            let (from, to, rows) = [(SIDE - margin, 0, margin), (0, margin, SIDE), (0, margin + SIDE, margin)][band];
            for row in 0..rows {
                let (row, to) = (from + row, &mut window.0[to + row]);
                copy_vector(SIDE, &middle.0[row], &mut to[margin..]);
                for column in 0..margin {
                    to[column] = west.0[row][SIDE - margin + column];
                    to[margin + SIDE + column] = east.0[row][column];
                }
            }
        }
        window
    }
}

impl Block<'_> {
    /// The cells from a row and a column of the middle tile, moved up to two cells `east` and `south`. The column is a
    /// multiple of the lanes' count. Shifting whole vectors costs less than copying the tile with a margin.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, [row, column]: [usize; 2], east: isize, south: isize) -> Lanes<S> {
        let (count, row, column) = (Lanes::<S>::COUNT, (SIDE + row).wrapping_add_signed(south), SIDE + column);
        let (first, second, shift) = match east {
            0 => return self.vector(simd, row, column),
            ..0 => (column - count, column, count - east.unsigned_abs()),
            1.. => (column, column + count, east.unsigned_abs()),
        };
        let (first, second) = (self.vector(simd, row, first).0, self.vector(simd, row, second).0);
        macro_rules! slid {
            ($($shift:literal)*) => {
                match shift {
                    $($shift => first.slide::<$shift>(second),)*
                    _ => unreachable!("a vector has 4, 8 or 16 lanes"),
                }
            };
        }
        Lanes(slid!(1 2 3 6 7 14 15))
    }

    /// The row and the column count from the block's corner.
    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, row: usize, column: usize) -> Lanes<S> {
        Lanes::load(simd, &self.0[3 * (row / SIDE) + column / SIDE].0[row % SIDE][column % SIDE..])
    }
}
