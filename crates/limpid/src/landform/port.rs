//! A port behind two sheer moles, with its mouth to the west and a beach at its back. Sea level is 0.

use bevy::math::{Vec2, vec2};
use limpid_core::Heightmap;

use super::erosion::eroded;
use super::{Noise, ramp, smooth_max, square_map};

/// Samples along each side, and the distance between them. All lengths here are metres.
const SAMPLES: u32 = 1001;
const CELL: f32 = 1.0;
/// The southern mole's crest, from its root to its head. The northern one mirrors it.
const MOLE: [Vec2; 4] = [vec2(230.0, 200.0), vec2(10.0, 190.0), vec2(-90.0, 130.0), vec2(-110.0, 42.0)];
/// Half a mole's width, and the height of its top.
const MOLE_SECTION: Vec2 = vec2(5.0, 3.5);

/// 1 km square, with the middle of the basin at the origin.
pub(crate) fn port(seed: u64) -> Heightmap {
    let noise = Noise::new(seed);
    square_map(SAMPLES, CELL, |at| {
        let mirrored = at.with_y(at.y.abs());
        let from_crest = MOLE.windows(2).map(|ends| {
            let along = (mirrored - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_squared(ends[1]);
            mirrored.distance(ends[0].lerp(ends[1], along.clamp(0.0, 1.0)))
        });
        let mole = MOLE_SECTION.y - 5.0 * (from_crest.fold(f32::MAX, f32::min) - MOLE_SECTION.x).max(0.0);
        let inland = at.x - 190.0 + 45.0 * ramp(0.0, 330.0, at.y.abs()) + 12.0 * noise.fractal(at / 150.0, 2);
        let mut height = smooth_max(inland / 22.0, -6.0 + 0.012 * inland.min(0.0), 3.0);
        if inland > 30.0 {
            let hill = |at: Vec2| 24.0 + 16.0 * noise.fork(1).fractal(at / 160.0, 2);
            height += ramp(30.0, 220.0, inland) * eroded(noise, at, 60.0, 3, hill);
        }
        height.max(mole)
    })
}
