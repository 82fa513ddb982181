//! A cove behind a breakwater of tumbled rock, open to the west, with a quay on its eastern side. Sea level is 0.

use bevy::math::{Vec2, vec2};
use limpid_core::Heightmap;

use super::erosion::{blocks, eroded};
use super::{Noise, ramp, smooth_max, square_map};

/// Samples along each side, and the distance between them. All lengths here are metres.
const SAMPLES: u32 = 641;
const CELL: f32 = 0.625;
/// The breakwater's crest, from its root to its head.
const BREAKWATER: [Vec2; 3] = [vec2(-20.0, -95.0), vec2(-34.0, -20.0), vec2(-26.0, 26.0)];
/// Above the sea.
const CREST_HEIGHT: f32 = 1.9;
/// The x of the quay's face, and the height of its top.
const QUAY: Vec2 = vec2(24.0, 1.5);

/// 400 m square, with the middle of the basin at the origin.
pub(crate) fn harbour(seed: u64) -> Heightmap {
    let noise = Noise::new(seed);
    square_map(SAMPLES, CELL, |at| {
        let bed = 0.3 * noise.fractal(at / 30.0, 3) - 2.6 - 8.0 * ramp(20.0, -150.0, at.x);
        let quay = QUAY.y - 8.0 * (QUAY.x - at.x).max(at.y.abs() - 45.0).max(0.0);
        smooth_max(bed, land(noise.fork(1), at), 1.0).max(breakwater(noise.fork(2), at)).max(quay)
    })
}

fn breakwater(noise: Noise, at: Vec2) -> f32 {
    let from_crest = BREAKWATER.windows(2).map(|ends| {
        let along = ((at - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_squared(ends[1])).clamp(0.0, 1.0);
        at.distance(ends[0].lerp(ends[1], along))
    });
    let distance = from_crest.fold(f32::MAX, f32::min);
    if distance > 25.0 {
        return f32::MIN;
    }
    CREST_HEIGHT - 0.7 * (distance - 1.2).max(0.0) + 0.8 * blocks(noise, at / 2.6)
}

/// A headland to the north, and hills behind the quay.
fn land(noise: Noise, at: Vec2) -> f32 {
    let coast = 14.0 * noise.fractal(at / 70.0, 3);
    let inland = smooth_max(at.x - 44.0, -at.y - 78.0 - 0.012 * (at.x + 30.0).min(0.0).powi(2), 30.0) + coast;
    if inland < -40.0 {
        return f32::MIN;
    }
    let hill = |at: Vec2| 22.0 + 14.0 * noise.fork(3).fractal(at / 120.0, 2);
    let cliff = 7.0 * ramp(-2.0, 12.0, inland) + ramp(16.0, 4.0, inland.abs()) * 1.3 * blocks(noise, at / 6.0);
    cliff + ramp(0.0, 90.0, inland) * eroded(noise, at, 45.0, 3, hill) + 0.4 * inland.min(0.0)
}
