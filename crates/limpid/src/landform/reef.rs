//! An island with a reef to its west, and a lagoon between the two. Sea level is 0.

use bevy::math::Vec2;
use limpid_core::Heightmap;

use super::erosion::eroded;
use super::{Noise, ramp, smooth_max, square_map};

/// Samples along each side, and the distance between them. All lengths here are metres.
const SAMPLES: u32 = 1001;
const CELL: f32 = 1.25;
/// From the middle to the island's shore, and to the reef's outer edge.
const RADII: [f32; 2] = [75.0, 190.0];
/// The depths of the reef's top, of the lagoon, and of the sea.
const DEPTHS: [f32; 3] = [0.9, 3.5, 19.0];

/// 1,250 m square, with the island at the origin.
pub(crate) fn reef(seed: u64) -> Heightmap {
    let noise = Noise::new(seed);
    square_map(SAMPLES, CELL, |at| {
        let radius = at.length() + 22.0 * noise.fractal(at / 170.0, 3);
        let (inland, outside) = (RADII[0] - radius, radius - RADII[1]);
        let mut island = inland / 14.0;
        if inland > 12.0 {
            let hill = |at: Vec2| 17.0 + 9.0 * noise.fork(1).fractal(at / 70.0, 2);
            island += ramp(12.0, 70.0, inland) * eroded(noise, at, 35.0, 3, hill);
        }
        // The reef thins out towards the north and the south, and is gone in the east.
        let grown = ramp(0.1, -0.45, at.normalize_or_zero().x);
        let coral = if outside < 20.0 { 0.5 * noise.fork(2).fractal(at / 14.0, 3) } else { 0.0 };
        let top = coral * ramp(20.0, 0.0, outside) - DEPTHS[0] - (DEPTHS[1] - DEPTHS[0]) * ramp(-25.0, -55.0, outside);
        let reef = top - 0.16 * outside.max(0.0) - 9.0 * (1.0 - grown);
        smooth_max(smooth_max(island, reef, 1.0), -DEPTHS[2], 4.0)
    })
}
