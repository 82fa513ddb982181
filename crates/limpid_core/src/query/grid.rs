//! Reads a cascade between its samples, with a cubic B-spline.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::layout::Layout;
use super::places::Places;
use super::tile::{Numbers, ROW, STRIDE, Tile};
use crate::lanes::{Lanes, Mask, Pair, Triple, gathered};
use crate::shared::CASCADE_SIZE;

/// A vector at each point, and its derivatives along the world's x and z.
#[derive(Clone, Copy)]
pub(super) struct Linearised<S: Simd> {
    pub value: Triple<S>,
    pub along_x: Triple<S>,
    pub along_z: Triple<S>,
}

impl<S: Simd> Linearised<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { value: Triple::zero(simd), along_x: Triple::zero(simd), along_z: Triple::zero(simd) }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, weight: Lanes<S>) {
        self.value = other.value.mul_add(weight, self.value);
        self.along_x = other.along_x.mul_add(weight, self.along_x);
        self.along_z = other.along_z.mul_add(weight, self.along_z);
    }

    /// The value extrapolated by `step`.
    #[inline(always)]
    pub fn ahead(&self, step: Pair<S>) -> Triple<S> {
        self.along_x.mul_add(step.x, self.along_z.mul_add(step.y, self.value))
    }

    /// Takes `other` where `mask` holds.
    #[inline(always)]
    pub fn replace(&mut self, mask: Mask<S>, other: &Self) {
        self.value = other.value.if_else(mask, self.value);
        self.along_x = other.along_x.if_else(mask, self.along_x);
        self.along_z = other.along_z.if_else(mask, self.along_z);
    }
}

/// One cascade's vector field, as spline coefficients.
#[derive(Debug)]
pub(super) struct Grid {
    pub cascade: usize,
    layout: &'static Layout,
    tile: Tile,
}

impl Grid {
    pub fn new(cascade: usize, tile: Tile) -> Self {
        Self { cascade, layout: Layout::of(cascade), tile }
    }

    /// A bound on the field's vertical part: a spline stays within its coefficients.
    pub fn vertical_reach(&self) -> f32 {
        let row_reach = |row: &[f32]| row[1..ROW].iter().step_by(3).fold(0.0, |reach: f32, y| y.abs().max(reach));
        self.tile.numbers().chunks(STRIDE).map(row_reach).fold(0.0, f32::max)
    }

    /// Adds `weight` of the field for the water that rests at `places` to `sum`.
    #[simd]
    pub fn add_linearised<S: Simd>(&self, places: &Places<S>, weight: Lanes<S>, sum: &mut Linearised<S>) {
        // With a separate copy for each case, neither spills registers.
        match places.is_single {
            true => sum.add(&self.linearised(places, true), weight),
            false => sum.add(&self.linearised(places, false), weight),
        }
    }

    #[inline(always)]
    fn linearised<S: Simd>(&self, places: &Places<S>, is_single: bool) -> Linearised<S> {
        let (texel, per_x, per_z) = self.layout.texel(places);
        let (window, within) = Window::round(self, texel, is_single);
        let [line, line_rate] = window.weighted(&[spline(within.x), spline_rate(within.x)]);
        let (along, along_rate) = (spline(within.y), spline_rate(within.y));
        let (along_u, along_v) = (weighted(&line_rate, &along), weighted(&line, &along_rate));
        Linearised {
            value: weighted(&line, &along),
            along_x: along_u.mul_add(per_x.x, along_v * per_x.y),
            along_z: along_u.mul_add(per_z.x, along_v * per_z.y),
        }
    }

    /// The field, without its derivatives.
    #[simd]
    pub fn value<S: Simd>(&self, places: &Places<S>) -> Triple<S> {
        match places.is_single {
            true => self.value_at(self.layout.texel(places).0, true),
            false => self.value_at(self.layout.texel(places).0, false),
        }
    }

    #[inline(always)]
    fn value_at<S: Simd>(&self, texel: Pair<S>, is_single: bool) -> Triple<S> {
        let (window, within) = Window::round(self, texel, is_single);
        weighted(&window.weighted(&[spline(within.x)])[0], &spline(within.y))
    }
}

/// The four by four coefficients round each point.
struct Window<'a, S: Simd> {
    numbers: &'a Numbers,
    /// Where each window's first row starts.
    starts: S::u32s,
    is_single: bool,
}

impl<'a, S: Simd> Window<'a, S> {
    /// Also returns how far each point is from the second coefficient to the third.
    #[inline(always)]
    fn round(grid: &'a Grid, texel: Pair<S>, is_single: bool) -> (Self, Pair<S>) {
        let corner = Pair { x: texel.x.floor(), y: texel.y.floor() };
        let (row, column): (S::i32s, S::i32s) = (corner.x.0.to_int(), corner.y.0.to_int());
        let last = CASCADE_SIZE as i32 - 1;
        let starts = (((row - 1) & last) * STRIDE as i32 + ((column - 1) & last) * 3).cast_unsigned();
        (Self { numbers: grid.tile.numbers(), starts, is_single }, texel - corner)
    }

    /// The weighted sum of its rows: x, y and z for each of its columns. One point's row fills a vector, so this is
    /// done point by point.
    #[inline(always)]
    fn weighted<const SUMS: usize>(&self, weights: &[[Lanes<S>; 4]; SUMS]) -> [[Lanes<S>; 16]; SUMS] {
        let simd = self.starts.token();
        // `black_box` makes the compiler broadcast each number from memory, which is faster than a shuffle.
        let starts = self.starts;
        let (starts, weights) = if self.is_single { (&starts, weights) } else { black_box((&starts, weights)) };
        gathered(
            simd,
            self.is_single,
            #[inline(always)]
            |lane, offset| {
                // The limit is never passed. It shows the compiler that no bounds need checking.
                let numbers = &self.numbers[(starts[lane] as usize).min((CASCADE_SIZE - 1) * STRIDE + ROW) + offset..];
                let [a, b] = [Lanes::load(simd, numbers), Lanes::load(simd, &numbers[STRIDE..])];
                let [c, d] = [Lanes::load(simd, &numbers[2 * STRIDE..]), Lanes::load(simd, &numbers[3 * STRIDE..])];
                let mut sums = [a; SUMS];
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    let [p, q, r, s] = weights;
                    *sum = d.mul_add(s.0[lane], c.mul_add(r.0[lane], b.mul_add(q.0[lane], a * p.0[lane])));
                }
                sums
            },
        )
    }
}

/// The weighted sum of the four vectors that a line starts with.
#[inline(always)]
fn weighted<S: Simd>(line: &[Lanes<S>; 16], weights: &[Lanes<S>; 4]) -> Triple<S> {
    let mut sum = Triple { x: line[0], y: line[1], z: line[2] } * weights[0];
    for step in 1..4 {
        sum = Triple { x: line[3 * step], y: line[3 * step + 1], z: line[3 * step + 2] }.mul_add(weights[step], sum);
    }
    sum
}

/// The weights of the four coefficients round a point `t` of the way from the second to the third.
#[inline(always)]
pub(super) fn spline<S: Simd>(t: Lanes<S>) -> [Lanes<S>; 4] {
    let (s, sixth) = (1.0 - t, 1.0 / 6.0);
    let (t2, s2) = (t * t, s * s);
    [
        s2 * (s * sixth),
        t2.mul_add(t.mul_add(0.5, -1.0), 2.0 / 3.0),
        s2.mul_add(s.mul_add(0.5, -1.0), 2.0 / 3.0),
        t2 * (t * sixth),
    ]
}

/// The derivatives of those weights.
#[inline(always)]
fn spline_rate<S: Simd>(t: Lanes<S>) -> [Lanes<S>; 4] {
    let s = 1.0 - t;
    [s * s * -0.5, t * t.mul_add(1.5, -2.0), s * s.mul_add(-1.5, 2.0), t * t * 0.5]
}
