//! Finds where a point of the world lies in a cascade's warped tile. The plugin's WGSL does the same.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use glam::{DVec2, Vec2};

use super::places::Places;
use crate::lanes::{Lanes, Pair};
use crate::shared::{CASCADE_SIZE, WAVELET_CASCADE};
use crate::waves::cascade::{CASCADES, Cascade, WARP};

#[derive(Debug)]
pub(super) struct Layout {
    /// For each of the tile's axes.
    tiles_per_metre: [DVec2; 2],
    /// Samples per metre along the world's x and z, before the warp.
    rates: [Vec2; 2],
    /// None if the cascade is not warped.
    shears: Option<[Shear; 3]>,
}

/// One part of the [`WARP`].
#[derive(Debug)]
struct Shear {
    cycles_per_metre: DVec2,
    /// Its amplitude along the tile's axes, in samples.
    shift: Vec2,
    /// The amplitude times 24 times the cycles per metre along x and z. It scales the derivative from [`shear_wave`].
    rates: [Vec2; 2],
}

impl Layout {
    pub fn of(cascade: usize) -> &'static Self {
        static ALL: LazyLock<[Layout; WAVELET_CASCADE + 1]> =
            LazyLock::new(|| std::array::from_fn(|index| Layout::new(&CASCADES[index])));
        &ALL[cascade]
    }

    fn new(cascade: &Cascade) -> Self {
        let tile_from_world = cascade.tile_from_world();
        let [u, v] = [0, 1].map(|axis| tile_from_world.row(axis));
        let shear = |index: usize| {
            let cycles_per_metre = WARP.cycles_u[index] * u + WARP.cycles_v[index] * v;
            let shift = DVec2::new(WARP.shift_u[index], WARP.shift_v[index]) * cascade.warp * CASCADE_SIZE as f64;
            let rates = cycles_per_metre.to_array().map(|cycles| (24.0 * cycles * shift).as_vec2());
            Shear { cycles_per_metre, shift: shift.as_vec2(), rates }
        };
        Self {
            tiles_per_metre: [u, v],
            rates: [0, 1].map(|axis| tile_from_world.col(axis).as_vec2() * CASCADE_SIZE as f32),
            shears: (cascade.warp > 0.0).then(|| [0, 1, 2].map(shear)),
        }
    }

    /// The places' coordinates in samples, and the derivatives of those along x and z.
    #[inline(always)]
    pub fn texel<S: Simd>(&self, places: &Places<S>) -> (Pair<S>, Pair<S>, Pair<S>) {
        let (simd, [u, v]) = (places.token(), self.tiles_per_metre);
        let mut texel = Pair { x: places.phase(u, 0.0), y: places.phase(v, 0.0) } * CASCADE_SIZE as f32;
        let (mut per_x, mut per_z) = (Pair::splat(simd, self.rates[0]), Pair::splat(simd, self.rates[1]));
        if let Some(shears) = &self.shears {
            for shear in shears {
                let (wave, rate) = shear_wave(places.phase(shear.cycles_per_metre, -0.5));
                texel = Pair::splat(simd, shear.shift).mul_add(wave, texel);
                per_x = Pair::splat(simd, shear.rates[0]).mul_add(rate, per_x);
                per_z = Pair::splat(simd, shear.rates[1]).mul_add(rate, per_z);
            }
        }
        (texel, per_x, per_z)
    }
}

/// A smoothed triangle wave, and its derivative over 24, at a phase from −½ to ½. It stands in for a cosine, because it
/// is cheaper and the same on every machine.
#[inline(always)]
pub(super) fn shear_wave<S: Simd>(cycles: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
    let saw = 2.0 * cycles;
    let triangle = saw.abs();
    (saw.squared().mul_add(triangle.mul_add(-4.0, 6.0), -1.0), saw * (1.0 - triangle))
}
