//! Runs the queries' own vector code on single values, so that tests can compare it with the WGSL.

use fearless_simd::dispatch;
use glam::{Vec2, Vec3};

use super::breakers::{self, IncomingWave};
use super::{grid, layout, surface};
use crate::lanes::{Lanes, Pair, widest};
use crate::waves::cascade::WARP;

/// The height of a breaker above the still level, m. `height` is the complex height of the summed trains.
pub fn breaker(height: Vec2, excess: f32, wavenumber: f32, slope: f32, depth: f32, place: Vec2) -> f32 {
    dispatch!(widest(), simd => {
        let (excess, wavenumber) = (Lanes::splat(simd, excess), Lanes::splat(simd, wavenumber));
        let incoming = IncomingWave { height: Pair::splat(simd, height), excess, wavenumber, slope: Lanes::splat(simd, slope) };
        breakers::breaker(simd, &incoming, Lanes::splat(simd, depth), Pair::splat(simd, place)).height.0[0]
    })
}

/// How high a wave of this amplitude runs up a beach, m.
pub fn highest_swash(amplitude: f32) -> f32 {
    dispatch!(widest(), simd => breakers::highest_swash(Lanes::splat(simd, amplitude)).0[0])
}

/// The height of the swash's front, m, at a fraction of a period since the wave's face passed.
pub fn swash_front(age: f32, amplitude: f32) -> f32 {
    dispatch!(widest(), simd => breakers::swash_front(Lanes::splat(simd, age), Lanes::splat(simd, amplitude)).0[0])
}

/// The unevenness of a roller at a place, from −1 to 1.
pub fn lumps(place: Vec2) -> f32 {
    dispatch!(widest(), simd => breakers::lumps(Pair::splat(simd, place)).0[0])
}

/// The cosine and the sine of an angle given in cycles.
pub fn turned(cycles: f32) -> Vec2 {
    dispatch!(widest(), simd => {
        let Pair { x, y } = Lanes::splat(simd, cycles).cos_sin();
        Vec2::new(x.0[0], y.0[0])
    })
}

/// The weights of a cubic B-spline's four coefficients, `t` of the way from the second to the third.
pub fn spline_weights(t: f32) -> [f32; 4] {
    dispatch!(widest(), simd => grid::spline(Lanes::splat(simd, t)).map(|weight| weight.0[0]))
}

/// How far the warp moves a point, in tiles, given the phase of each shear in cycles.
pub fn warp_shift(phases: Vec3) -> Vec2 {
    let wave = |phase: f32| dispatch!(widest(), simd => layout::shear_wave(Lanes::splat(simd, phase - phase.floor() - 0.5)).0.0[0]);
    let waves = phases.map(wave).as_dvec3();
    Vec2::new(WARP.shift_u.dot(waves) as f32, WARP.shift_v.dot(waves) as f32)
}

/// The weights of the two copies of a cascade that a current carries. `cycles` is how far each is through its time,
/// from −½ to ½, and `flow` is in m/s.
pub fn carried_shares(cycles: Vec2, flow: Vec2, shortest_wavelength: f32) -> Vec2 {
    dispatch!(widest(), simd => {
        let Pair { x, y } = surface::carried_shares(cycles, Pair::splat(simd, flow), shortest_wavelength);
        Vec2::new(x.0[0], y.0[0])
    })
}
