//! Sums a cascade's modes on its grid by FFT (Tessendorf 2001). The plugin's WGSL does the same.
//!
//! The fields are real, and no mode makes more than 36 cycles. So only the columns from 0 to 36 are transformed along
//! the second axis.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::fft;
use super::grid::Grid;
use super::tile::{ROW, Rows, Tile};
use crate::Sea;
use crate::lanes::{Lanes, Pair, load, transposed, widest};
use crate::shared::CASCADE_SIZE;
use crate::waves::cascade::{CASCADES, REPEAT_SECONDS, fixed_point_time};
use crate::waves::{COLUMNS, MOST_CYCLES, ModePairs, Statistics};

/// What a grid holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    /// How far the water has moved from rest, m.
    Displacement,
    /// The rate of change of the displacement, m/s.
    Velocity,
    /// The slope along x, the compression Σ k·h (one minus the Jacobian, to first order), and the slope along z. They
    /// are prefiltered for a cubic spline, or else for a bilinear filter.
    Slope { is_splined: bool },
    /// The height of the wavelets, m, or its rate of change, m/s.
    Wavelets { is_rate: bool },
}

/// The gain that undoes a cubic B-spline's smoothing, by cycles across the tile: 1 / sinc⁴.
static SPLINE_GAIN: LazyLock<[f32; COLUMNS]> = LazyLock::new(|| {
    std::array::from_fn(|cycles| {
        let angle = PI * cycles as f32 / CASCADE_SIZE as f32;
        if cycles == 0 { 1.0 } else { (angle / angle.sin()).powi(4) }
    })
});

/// The cycles along the first axis of each column of modes.
pub(super) static CYCLES: LazyLock<[f32; COLUMNS]> = LazyLock::new(|| std::array::from_fn(|cycles| cycles as f32));

/// One cascade's spline coefficients at one time.
pub(super) fn synthesise(sea: &Sea, seconds: f64, statistics: &Statistics, cascade: usize, quantity: Quantity) -> Grid {
    Grid::new(cascade, tile_of(sea, seconds, statistics, cascade, quantity))
}

pub(super) fn tile_of(sea: &Sea, seconds: f64, statistics: &Statistics, cascade: usize, quantity: Quantity) -> Tile {
    let terms = Terms::new(sea, seconds, statistics, cascade, quantity);
    Tile::new(|rows| {
        dispatch!(widest(), simd => {
            along_second_axis(simd, &terms, rows);
            along_first_axis(simd, rows);
        });
    })
}

/// The Fourier terms of one field.
pub(super) struct Terms<'a> {
    pub modes: &'a [ModePairs],
    time: u32,
    progress: f32,
    pub chop: f32,
    /// Rad/m.
    pub mode_spacing: f32,
    /// The mean of its vertical part.
    lift: f32,
    /// If each mode is weighted by its wavenumber, the factor on that.
    per_wavenumber: Option<f32>,
    quantity: Quantity,
}

impl<'a> Terms<'a> {
    pub fn new(sea: &'a Sea, seconds: f64, statistics: &Statistics, cascade: usize, quantity: Quantity) -> Self {
        let (chop, lift, per_wavenumber) = match quantity {
            Quantity::Slope { .. } => (1.0, 0.0, Some(1.0)),
            Quantity::Wavelets { .. } => (0.0, 0.0, Some(statistics.wavelet_scale())),
            Quantity::Displacement => (statistics.chop, statistics.lift(cascade), None),
            Quantity::Velocity => (statistics.chop, 0.0, None),
        };
        let (time, progress) = (fixed_point_time(seconds), sea.progress(seconds));
        let mode_spacing = CASCADES[cascade].mode_spacing() as f32;
        Self { modes: sea.mode_pairs(cascade), time, progress, chop, mode_spacing, lift, per_wavenumber, quantity }
    }

    /// The Fourier terms of the vertical part, for the pairs from `column` on.
    #[inline(always)]
    pub fn upward<S: Simd>(&self, simd: S, pairs: &ModePairs, column: usize) -> Pair<S> {
        let frequency: S::u32s = load(simd, &pairs.frequencies[column..]);
        let mut waves = [Pair::zero(simd); 2];
        for (side, wave) in waves.iter_mut().enumerate() {
            let phase = load::<S, S::u32s>(simd, &pairs.phases[side][column..]) - frequency * self.time;
            let cycles = Lanes::<S>(phase.cast_signed().to_float()) * (1.0 / (1_u64 << 32) as f32);
            let [from, to] = &pairs.amplitudes[side];
            let (from, to) = (Lanes::load(simd, &from[column..]), Lanes::load(simd, &to[column..]));
            *wave = cycles.cos_sin() * (from + (to - from) * self.progress);
        }
        match self.quantity {
            Quantity::Displacement | Quantity::Slope { .. } | Quantity::Wavelets { is_rate: false } => {
                (waves[0] + waves[1].conjugate()) * 0.5
            }
            Quantity::Velocity | Quantity::Wavelets { is_rate: true } => {
                let angular_frequency = Lanes::<S>(frequency.cast_signed().to_float()) * (TAU / REPEAT_SECONDS as f32);
                (waves[1].conjugate() - waves[0]).perp() * (0.5 * angular_frequency)
            }
        }
    }
}

/// Leaves the real part for each number of cycles along the first axis in that row, and the imaginary part
/// [`COLUMNS`] rows on.
#[simd]
fn along_second_axis<S: Simd>(simd: S, terms: &Terms, rows: &mut Rows) {
    let (width, gains) = (Lanes::<S>::COUNT, &*SPLINE_GAIN);
    for column in (0..=MOST_CYCLES).step_by(width) {
        let mut axes = [[Pair::zero(simd); CASCADE_SIZE]; 3];
        for (pairs, cycles) in terms.modes.iter().zip(-(MOST_CYCLES as isize)..) {
            let mut gain = Lanes::load(simd, &gains[column..]) * gains[cycles.unsigned_abs()];
            if let Some(per_wavenumber) = terms.per_wavenumber {
                let across = Lanes::load(simd, &CYCLES[column..]);
                let wavenumber = (across * across + (cycles * cycles) as f32).sqrt() * terms.mode_spacing;
                let is_bilinear = terms.quantity == Quantity::Slope { is_splined: false };
                gain = wavenumber * per_wavenumber * if is_bilinear { gain.sqrt() } else { gain };
            }
            let (upward, slot) = (terms.upward(simd, pairs, column) * gain, fft::slot(cycles));
            // Water moves a quarter cycle ahead of the height, along the wave.
            let ahead = upward.perp() * terms.chop;
            axes[0][slot] = ahead * Lanes::load(simd, &pairs.directions[0][column..]);
            axes[1][slot] = upward;
            axes[2][slot] = ahead * Lanes::load(simd, &pairs.directions[1][column..]);
        }
        if column == 0 {
            axes[1][0].x.0[0] = terms.lift;
        }
        for axis in &mut axes {
            fft::inverse(simd, axis);
        }
        for start in (0..ROW).step_by(16) {
            let mut parts = [[Lanes::splat(simd, 0.0); 16]; 2];
            for (offset, number) in (start..start + 16).enumerate() {
                let value = axes[number % 3][number / 3];
                (parts[0][offset], parts[1][offset]) = (value.x, value.y);
            }
            for (part, first_row) in parts.into_iter().zip([column, COLUMNS + column]) {
                for (index, values) in transposed(part, width).into_iter().enumerate() {
                    values.store(&mut rows[first_row + index * width / 16][start + index * width % 16..]);
                }
            }
        }
    }
}

/// Two real sequences share each complex transform, as a + ib: one from each half of the rows' length.
#[simd]
fn along_first_axis<S: Simd>(simd: S, rows: &mut Rows) {
    for first in (0..ROW / 2).step_by(Lanes::<S>::COUNT) {
        let (second, mut values) = (first + ROW / 2, [Pair::zero(simd); CASCADE_SIZE]);
        for cycles in 0..=MOST_CYCLES {
            let (real, imaginary) = (&rows[cycles], &rows[COLUMNS + cycles]);
            let a = Pair { x: Lanes::load(simd, &real[first..]), y: Lanes::load(simd, &imaginary[first..]) };
            let b = Pair { x: Lanes::load(simd, &real[second..]), y: Lanes::load(simd, &imaginary[second..]) };
            values[fft::slot(-(cycles as isize))] = a.conjugate() + b.conjugate().perp();
            values[fft::slot(cycles as isize)] = a + b.perp();
        }
        fft::inverse(simd, &mut values);
        for (row, value) in rows.iter_mut().zip(&values) {
            value.x.store(&mut row[first..]);
            value.y.store(&mut row[second..]);
        }
    }
}
