//! Interpolates a tile grid between its nodes. The plugin's WGSL does the same.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::places::Places;
use crate::lanes::{Lanes, MOST_LANES, Mask, Pair, copy_vector, gathered, load};
use crate::shared::TILE_START_BITS;
use crate::water_map::{HALF_FIELDS, HALF_REBIAS, TileGrid};

/// The cell of a tile grid that is nearest to each point.
pub(super) struct Cells<'a, S: Simd> {
    tile_grid: &'a TileGrid,
    /// The first word of each cell's first node.
    starts: S::u32s,
    /// The words from there to the next row.
    strides: S::u32s,
    within: Pair<S>,
    /// The side of the finest cells, over that of each.
    fineness: Lanes<S>,
    is_single: bool,
    /// Whether the grid stores the cell. Where it does not, the values read are finite but meaningless.
    pub is_kept: Mask<S>,
}

/// A value at the four nodes round each point: north-west, north-east, south-west and south-east.
#[derive(Clone, Copy)]
pub(super) struct Corners<S: Simd>([Lanes<S>; 4]);

impl<'a, S: Simd> Cells<'a, S> {
    /// `None` if the grid stores none of them.
    #[inline(always)]
    pub fn new(places: &Places<S>, tile_grid: &'a TileGrid) -> Option<Self> {
        let (node, within) = places.cell_in(tile_grid.grid());
        let (simd, tiling, east) = (places.token(), tile_grid.tiling(), tile_grid.words_per_node() as f32);
        let (column, row): (S::i32s, S::i32s) = (node.x.0.to_int(), node.y.0.to_int());
        let (column, row, shift) = (column.cast_unsigned(), row.cast_unsigned(), tiling.cells.ilog2());
        let entries =
            looked_up::<S>(tile_grid.words(), (row >> shift) * tiling.counts().x + (column >> shift), places.is_single);
        let is_kept = entries.simd_gt(0);
        if is_kept.all_false() {
            return None;
        }
        // Lanes whose tile is not stored read some other tile, to stay within bounds.
        let entries = is_kept.select(entries, S::u32s::splat(simd, entries.reduce_max()));
        // Each doubling takes one from the exponent.
        let fineness =
            Lanes::<S>((S::u32s::splat(simd, 1_f32.to_bits()) - (entries >> TILE_START_BITS << 23)).bitcast());
        let [column, row] = [column, row].map(
            #[inline(always)]
            |it| Lanes::<S>((it & (tiling.cells - 1)).cast_signed().to_float()) * fineness,
        );
        let node = Pair { x: column.floor(), y: row.floor() };
        let within = Pair { x: column, y: row } - node + within * fineness;
        let south = fineness.mul_add(tiling.cells as f32 * east, east);
        let (first, strides): (S::i32s, S::i32s) = (node.y.mul_add(south, node.x * east).0.to_int(), south.0.to_int());
        let (starts, strides) =
            ((entries & ((1 << TILE_START_BITS) - 1)) + first.cast_unsigned(), strides.cast_unsigned());
        Some(Self { tile_grid, starts, strides, within, fineness, is_single: places.is_single, is_kept })
    }

    /// One word of each node, as an `f32`.
    #[inline(always)]
    pub fn word(&self, word: usize) -> Corners<S> {
        let (mut corners, east) = ([self.within.x; 4], self.tile_grid.words_per_node());
        let rows = [self.starts, self.starts + self.strides];
        for corner in 0..4 {
            let words = &self.tile_grid.words()[word + corner % 2 * east..];
            corners[corner] = Lanes(looked_up::<S>(words, rows[corner / 2], self.is_single).bitcast());
        }
        Corners(corners)
    }

    /// Four words in a row, for little more than the cost of one.
    #[inline(always)]
    pub fn four_words(&self, first: usize) -> [Corners<S>; 4] {
        four_words(self.within.x.simd(), self, first)
    }

    #[inline(always)]
    pub fn mix(&self, Corners([a, b, c, d]): Corners<S>) -> Lanes<S> {
        a.lerp(b, self.within.x).lerp(c.lerp(d, self.within.x), self.within.y)
    }

    /// [`Self::mix`] for words that hold two half floats.
    #[inline(always)]
    pub fn mix_halves(&self, words: Corners<S>) -> Pair<S> {
        Pair { x: self.mix(words.half_float(0)), y: self.mix(words.half_float(1)) }
    }

    /// The gradient of [`Self::mix`] along x and z, per metre.
    #[inline(always)]
    pub fn slope(&self, Corners([a, b, c, d]): Corners<S>) -> Pair<S> {
        let twist = a - b - c + d;
        Pair { x: b - a + twist * self.within.y, y: c - a + twist * self.within.x }
            * (self.fineness * self.tile_grid.grid().cell.recip() as f32)
    }
}

#[inline(always)]
fn looked_up<S: Simd>(words: &[u32], indices: S::u32s, is_single: bool) -> S::u32s {
    if is_single {
        return S::u32s::splat(indices.token(), words[indices[0] as usize]);
    }
    let mut found = [0; MOST_LANES];
    for (found, &index) in found.iter_mut().zip(black_box(&indices).as_slice()) {
        *found = words[index as usize];
    }
    load(indices.token(), &found)
}

#[simd]
fn four_words<S: Simd>(simd: S, cells: &Cells<S>, first: usize) -> [Corners<S>; 4] {
    let (words, east) = (&cells.tile_grid.words()[first..], cells.tile_grid.words_per_node());
    let [columns] = gathered(
        simd,
        cells.is_single,
        #[inline(always)]
        |lane, column| {
            let mut row = S::u32s::splat(simd, 0);
            let south = cells.strides[lane] as usize;
            let (start, steps) = (cells.starts[lane] as usize, [0, east, south, south + east]);
            // Slicing the whole cell first overflows the stack of Rust 1.95's optimiser at `opt-level = 1`.
            for quad in 0..Lanes::<S>::COUNT / 4 {
                copy_vector(4, &words[start + steps[column / 4 + quad]..], &mut row.as_mut_slice()[4 * quad..]);
            }
            [Lanes(row.bitcast())]
        },
    );
    let mut words = [Corners([columns[0]; 4]); 4];
    for word in 0..4 {
        words[word] = Corners([columns[word], columns[4 + word], columns[8 + word], columns[12 + word]]);
    }
    words
}

impl<S: Simd> Corners<S> {
    /// The low (0) or the high (1) of two half floats, which must be finite.
    #[inline(always)]
    pub fn half_float(mut self, which: u32) -> Self {
        for corner in &mut self.0 {
            let at_top = corner.0.bitcast::<S::i32s>() << (16 - 16 * which);
            *corner = Lanes::<S>(((at_top >> 3) & HALF_FIELDS).bitcast()) * HALF_REBIAS;
        }
        self
    }

    /// The low (0) or the high (1) of two signed 16-bit integers.
    #[inline(always)]
    pub fn short(mut self, which: u32) -> Self {
        for corner in &mut self.0 {
            *corner = Lanes(((corner.0.bitcast::<S::i32s>() << (16 - 16 * which)) >> 16).to_float());
        }
        self
    }

    /// One of four unsigned bytes, from the lowest.
    #[inline(always)]
    pub fn byte(mut self, which: u32) -> Self {
        for corner in &mut self.0 {
            *corner = Lanes(((corner.0.bitcast::<S::i32s>() >> (8 * which)) & 0xff).to_float());
        }
        self
    }
}
