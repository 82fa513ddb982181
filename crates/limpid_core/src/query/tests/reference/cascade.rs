//! A cascade, by whole complex transforms.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, FloatExt};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;

use crate::Sea;
use crate::shared::{CASCADE_SIZE, WAVELET_CASCADE};
use crate::waves::cascade::{AREA, CASCADES, REPEAT_SECONDS, RINGS, WARP, grid_index};

/// The spline coefficients of a cascade's displacement, or of the rate of that.
pub fn coefficients(sea: &Sea, seconds: f64, cascade: usize, is_rate: bool) -> Vec<DVec3> {
    let ([from, to], statistics) = (sea.amplitudes(), sea.statistics(seconds));
    let sinc = |cycles: i32| {
        let angle = PI * f64::from(cycles) / CASCADE_SIZE as f64;
        if cycles == 0 { 1.0 } else { angle.sin() / angle }
    };
    let mut terms = [(); 3].map(|()| vec![Complex64::ZERO; AREA]);
    let is_wavelets = cascade == WAVELET_CASCADE;
    let chop = if is_wavelets { 0.0 } else { f64::from(statistics.chop) };
    terms[1][0].re = if is_rate || is_wavelets { 0.0 } else { statistics.lift(cascade).into() };
    for ring in RINGS.iter().filter(|ring| ring.cascade == cascade) {
        let frequency = TAU * f64::from(ring.frequency) / REPEAT_SECONDS;
        for mode in &ring.modes {
            let amplitude = f64::from(from[mode.index].lerp(to[mode.index], sea.progress(seconds)));
            let amplitude =
                amplitude * if is_wavelets { ring.wavenumber * f64::from(statistics.wavelet_scale()) } else { 1.0 };
            let phase = TAU * f64::from(mode.phase(sea.seed())) / 2_f64.powi(32) - frequency * seconds;
            let wave = Complex64::from_polar(amplitude / (sinc(mode.cycles.x) * sinc(mode.cycles.y)).powi(4), phase);
            let wave = if is_rate { wave * -Complex64::I * frequency } else { wave };
            let (ahead, index) = (Complex64::I * wave * chop, grid_index(mode.cycles));
            [terms[0][index], terms[1][index], terms[2][index]] =
                [ahead * mode.direction.x, wave, ahead * mode.direction.y];
        }
    }
    let fft = FftPlanner::new().plan_fft_inverse(CASCADE_SIZE);
    let transform_and_transpose = |mut rows: Vec<Complex64>| -> Vec<Complex64> {
        fft.process(&mut rows);
        (0..AREA).map(|index| rows[index % CASCADE_SIZE * CASCADE_SIZE + index / CASCADE_SIZE]).collect()
    };
    let [x, y, z] = terms.map(transform_and_transpose).map(transform_and_transpose);
    (0..AREA).map(|index| DVec3::new(x[index].re, y[index].re, z[index].re)).collect()
}

/// The field for the water that rests at `position`.
pub fn at(coefficients: &[DVec3], cascade: usize, position: DVec2) -> DVec3 {
    let tile = CASCADES[cascade].tile_from_world() * position;
    let triangle = (WARP.phases(tile).fract_gl() * 2.0 - 1.0).abs();
    let wave = triangle * triangle * (6.0 - 4.0 * triangle) - 1.0;
    let texel = (tile + DVec2::new(WARP.shift_u.dot(wave), WARP.shift_v.dot(wave)) * CASCADES[cascade].warp)
        * CASCADE_SIZE as f64;
    let spline = |x: f64| ((2.0 - x.abs()).powi(3) - 4.0 * (1.0 - x.abs()).max(0.0).powi(3)) / 6.0;
    let nodes = (0..16).map(|tap| texel.floor() + DVec2::new(f64::from(tap % 4), f64::from(tap / 4)) - 1.0);
    nodes
        .map(|node| coefficients[grid_index(node.as_ivec2())] * spline(texel.x - node.x) * spline(texel.y - node.y))
        .sum()
}
