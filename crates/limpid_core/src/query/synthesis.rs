//! Sums a cascade's modes on its grid by FFT (Tessendorf 2001). The twin of the plugin's `fields/synthesis.wgsl`.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::{FloatExt, Vec3A};
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use super::grid::Grid;
use crate::Sea;
use crate::waves::Statistics;
use crate::waves::cascade::{AREA, REPEAT_SECONDS, RINGS, SIZE, fixed_point_time, grid_index};

/// What a grid holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    /// How far the water has moved from rest, m.
    Displacement,
    /// The rate of that, m/s.
    Velocity,
}

static INVERSE_FFT: LazyLock<Arc<dyn Fft<f32>>> = LazyLock::new(|| FftPlanner::new().plan_fft_inverse(SIZE));

/// What undoes a cubic B-spline's smoothing, by cycles across the tile: 1 / sinc⁴.
static SPLINE_GAIN: LazyLock<[f32; SIZE / 2]> = LazyLock::new(|| {
    std::array::from_fn(|cycles| {
        let angle = PI * cycles as f32 / SIZE as f32;
        if cycles == 0 { 1.0 } else { (angle / angle.sin()).powi(4) }
    })
});

/// One cascade's spline coefficients at one moment.
pub(super) fn synthesise(sea: &Sea, seconds: f64, statistics: &Statistics, cascade: usize, quantity: Quantity) -> Grid {
    let ([from, to], progress) = (sea.amplitudes(), sea.progress(seconds));
    let (time, seed, gain) = (fixed_point_time(seconds), sea.seed(), &*SPLINE_GAIN);
    // Two real fields share one complex transform: x + iz. The height is the real part of another.
    let mut sideways = vec![Complex32::ZERO; AREA];
    let mut upward = vec![Complex32::ZERO; AREA];
    for ring in RINGS.iter().filter(|ring| ring.cascade == cascade) {
        let elapsed = ring.frequency.wrapping_mul(time);
        let rate = match quantity {
            Quantity::Displacement => Complex32::ONE,
            Quantity::Velocity => Complex32::new(0.0, -TAU * ring.frequency as f32 / REPEAT_SECONDS as f32),
        };
        for mode in &ring.modes {
            let cycles = mode.cycles.abs();
            let amplitude = from[mode.index].lerp(to[mode.index], progress);
            let phase = mode.phase(seed).wrapping_sub(elapsed) as i32 as f32 * (TAU / 2_f32.powi(32));
            let wave =
                rate * Complex32::from_polar(amplitude * gain[cycles.x as usize] * gain[cycles.y as usize], phase);
            // Water moves a quarter cycle ahead of the height, along the wave.
            let along = Complex32::new(mode.direction.x as f32, mode.direction.y as f32) * (0.5 * statistics.chop);
            let ahead = Complex32::I * wave;
            upward[mode.index % AREA] = wave;
            sideways[mode.index % AREA] += along * ahead;
            sideways[grid_index(-mode.cycles)] += along * ahead.conj();
        }
    }
    if quantity == Quantity::Displacement {
        upward[0].re = statistics.lift(cascade);
    }
    let (sideways, upward) = (transform(sideways), transform(upward));
    Grid::new(cascade, sideways.iter().zip(&upward).map(|(side, up)| Vec3A::new(side.re, up.re, side.im)).collect())
}

/// The two-dimensional inverse transform. It comes out transposed: a row for each step along the tile's first axis.
fn transform(mut rows: Vec<Complex32>) -> Vec<Complex32> {
    INVERSE_FFT.process(&mut rows);
    let mut columns: Vec<Complex32> = (0..AREA).map(|index| rows[index % SIZE * SIZE + index / SIZE]).collect();
    INVERSE_FFT.process(&mut columns);
    columns
}
