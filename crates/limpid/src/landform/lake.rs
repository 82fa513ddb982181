//! A basin among hills, to be filled to level 0. It spills a little above that, to the south.

use bevy::math::{Vec2, vec2};
use limpid_core::Heightmap;

use super::erosion::{blocks, eroded};
use super::{Noise, bell, ramp, smooth_max, square_map};

/// Samples along each side, and the distance between them. All lengths here are metres.
const SAMPLES: u32 = 601;
const CELL: f32 = 2.0;
/// The lake's half-axes, before its shore is bent.
const RADII: Vec2 = vec2(215.0, 290.0);
/// The basin's depth, and the rise over run of its shore.
const DEPTH: f32 = 24.0;
const SHORE_SLOPE: f32 = 0.09;
/// The height of the outlet's floor.
const SILL: f32 = 1.2;
/// The x and z of its middle.
const ISLAND: Vec2 = vec2(62.0, -70.0);

/// 1.2 km square, with deep water at the origin.
pub(crate) fn lake(seed: u64) -> Heightmap {
    let noise = Noise::new(seed);
    square_map(SAMPLES, CELL, |at| {
        let ashore = past_rim(at) + 95.0 * noise.fractal(at / 230.0 + 0.5, 5) * ramp(0.0, 190.0, at.length());
        // 0 in a shallow bay, and 1 where the hills drop straight in.
        let boldness = ramp(-0.35, 0.35, noise.fork(1).smooth(at / 260.0) - at.y / 900.0);
        if ashore < 0.0 {
            smooth_max(bed(noise, at, -ashore, boldness), island(noise.fork(2), at), 1.0)
        } else {
            land(noise.fork(3), at, ashore, boldness)
        }
    })
}

/// Roughly how far `at` is outside the lake's ellipse.
fn past_rim(at: Vec2) -> f32 {
    ((at / RADII).length() - 1.0) * RADII.x
}

fn bed(noise: Noise, at: Vec2, offshore: f32, boldness: f32) -> f32 {
    let shelf = 2.0 * (offshore * SHORE_SLOPE / 2.0).tanh();
    let brink = 55.0 * (1.0 - boldness);
    let trough = (DEPTH - 2.0) * ramp(brink, brink + 120.0, offshore);
    -(shelf + trough) * (1.0 + 0.25 * noise.fractal(at / 35.0, 3))
}

fn island(noise: Noise, at: Vec2) -> f32 {
    if at.distance(ISLAND) > 150.0 {
        return f32::MIN;
    }
    let out = ((at - ISLAND) * vec2(0.8, 1.15)).length() + 11.0 * noise.fractal(at / 32.0, 3);
    let knoll = ramp(26.0, 4.0, out) * (4.5 + 1.8 * blocks(noise, at / 11.0));
    knoll + 0.12 * (24.0 - out) - 0.3 * (out - 34.0).max(0.0)
}

fn land(noise: Noise, at: Vec2, ashore: f32, boldness: f32) -> f32 {
    let strand = 2.5 * (ashore * SHORE_SLOPE / 2.5).tanh();
    let massif = |at: Vec2| {
        let peaks = 25.0 + 215.0 * noise.ridged(at / 480.0 + 0.4, 3) * ramp(900.0, -300.0, at.y);
        ramp(-130.0, 480.0, past_rim(at)) * peaks
    };
    let hills = eroded(noise, at + 22.0 * noise.drift(at / 170.0, 1), 115.0, 4, massif).max(0.0);
    let outcrops = ramp(0.0, 0.45, noise.fork(1).fractal(at / 130.0, 2) + hills / 260.0 - 0.35);
    let crags = outcrops * (3.5 + 5.0 * blocks(noise, at / 42.0) + 1.6 * blocks(noise, at / 15.0));
    let knolls = 3.0 + 2.5 * noise.fork(2).fractal(at / 45.0, 3);
    let height = strand + (hills + crags + knolls).max(0.0) * ramp(0.0, 150.0 - 85.0 * boldness, ashore);

    let from_outlet = at.x + 40.0 - 45.0 * noise.smooth(vec2(3.5, at.y / 190.0));
    let outlet = ramp(0.0, 100.0, at.y) * bell((from_outlet.abs() - 5.0).max(0.0), 110.0);
    height - outlet * (height - SILL).max(0.0)
}
