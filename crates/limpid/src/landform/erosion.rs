//! The marks that weather leaves: gullies down slopes, and jointed rock.

use std::f32::consts::{PI, TAU};

use bevy::math::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, ivec2};

use super::noise::{Noise, lattice_cell};
use super::ramp;

/// The depth of gullies on a steep slope, over their spacing.
const GULLY_DEPTH: f32 = 0.075;

/// Eroded ranges from 0 to about 1 high, whose main ridges are about `spacing` apart in the same unit.
pub(crate) fn mountains(noise: Noise, at: Vec2, spacing: f32) -> f32 {
    let bent = at + 0.22 * spacing * noise.drift(at / spacing, 1);
    eroded(noise, bent, 0.25 * spacing, 4, |at| noise.ridged(at / spacing, 4))
}

/// `land`, cut by gullies that start `spacing` apart. Each octave runs down the sides of the last, so they branch.
pub(super) fn eroded(noise: Noise, at: Vec2, mut spacing: f32, octaves: u32, land: impl Fn(Vec2) -> f32) -> f32 {
    let step = 0.1 * spacing;
    let mut height = land(at);
    let mut slope = (Vec2::new(land(at + step * Vec2::X), land(at + step * Vec2::Y)) - height) / step;
    for octave in 0..octaves {
        let depth = GULLY_DEPTH * ramp(0.0, 0.6, slope.length());
        let furrow = furrows(noise.fork(octave), at / spacing, slope.normalize_or_zero().perp());
        height += depth * spacing * furrow.z;
        slope += depth * furrow.xy();
        spacing *= 0.47;
    }
    height
}

/// Waves one unit long in the direction `across`, in patches of unrelated phase: their slope, then their height.
fn furrows(noise: Noise, at: Vec2, across: Vec2) -> Vec3 {
    let (cell, t) = lattice_cell(at);
    let mut sum = Vec3::ZERO;
    for index in 0..4 {
        let corner = ivec2(index % 2, index / 2);
        let offset = t - corner.as_vec2();
        let weight = ramp(1.0, 0.0, offset.x.abs()) * ramp(1.0, 0.0, offset.y.abs());
        let (sin, cos) = (TAU * offset.dot(across) + PI * noise.random(cell + corner).x).sin_cos();
        sum += weight * (-TAU * sin * across).extend(cos);
    }
    sum
}

/// Tilted blocks about one unit wide and ±1 high, with clefts between them.
pub(super) fn blocks(noise: Noise, at: Vec2) -> f32 {
    let nearest = noise.cellular(at + 0.25 * noise.drift(at, 1));
    (0.9 + 0.6 * nearest.traits.x + nearest.offset.dot(nearest.traits.yx())) * ramp(0.0, 0.45, nearest.margin) - 0.5
}
