//! Generates the patterns. Their scales and weights are set by eye.
//!
//! Foam's channels hold how white it is, not a value to threshold, so their mips are right at any distance.

use std::sync::LazyLock;

use bevy::prelude::*;

use crate::world::noise::{
    SIZE, distance_to_hole, distance_to_point, distance_to_wall, equalised, fractal, ranked, sampled,
};

/// The bytes of each mip of the foam.
pub(super) static LACE_LEVELS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let [webs, streaks] = [webs, streaks].map(equalised);
    // The top `share` of a pattern has foam, thicker towards its peaks.
    let white = |rank: f32, share: f32| 1.0 - (-3.0 * (rank - 1.0 + share).max(0.0) / share.sqrt()).exp();
    let texel =
        |(&web, streak): (&f32, &f32)| vec4(white(web, 0.16), white(web, 0.45), white(web, 1.0), streak.powi(6));
    with_mips(webs.iter().zip(&streaks).map(texel).collect())
});

/// The bytes of each mip of the froth.
pub(super) static FROTH_LEVELS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    /// Turns a difference in height across two texels into a stored slope.
    const SLOPE_GAIN: f32 = 5.0;
    let heights = sampled(froth);
    let (ranks, grains) = (ranked(heights.clone()), equalised(grain));
    let texel = |index: usize| {
        let at = |x: usize, y: usize| heights[(index / SIZE + y) % SIZE * SIZE + (index + x) % SIZE];
        let slope = SLOPE_GAIN * vec2(at(1, 0) - at(SIZE - 1, 0), at(0, 1) - at(0, SIZE - 1));
        (0.5 + 0.5 * slope.map(f32::tanh)).extend(ranks[index]).extend(grains[index])
    };
    with_mips((0..SIZE * SIZE).map(texel).collect())
});

/// The cloud's broad shapes, and its billows.
pub(super) static CLOUD: LazyLock<[Vec<f32>; 2]> =
    LazyLock::new(|| [equalised(|at| fractal(at, IVec2::splat(9), 5, 0.52, 11)), equalised(billows)]);

pub(super) fn with_mips(mut level: Vec<Vec4>) -> Vec<Vec<u8>> {
    let each = (0..=SIZE.ilog2()).map(|mip| SIZE >> mip).map(|size| {
        let bytes =
            level.iter().flat_map(|texel| texel.to_array().map(|value| (value * 255.0).round() as u8)).collect();
        let corners = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
        level = corners.map(|i| (level[i] + level[i + 1] + level[i + size] + level[i + size + 1]) / 4.0).collect();
        bytes
    });
    each.collect()
}

/// Cellular noise at several scales, like the nets that burst bubbles leave. It is sheared, and thinned in patches.
fn webs(at: Vec2) -> f32 {
    let bent = at + 0.07 * Vec2::from_array([1, 2].map(|seed| fractal(at, IVec2::splat(5), 4, 0.5, seed)));
    let nets = [(7, 0.75, 7.0, 20), (17, 0.75, 5.5, 21), (41, 0.6, 4.0, 22)].map(|(cells, weight, thinness, seed)| {
        let left = (0.75 + 1.2 * fractal(at, IVec2::splat(cells / 2 + 2), 1, 1.0, seed)).clamp(0.1, 1.2);
        weight * left * (-thinness * distance_to_wall(bent, cells)).exp()
    });
    nets.iter().sum::<f32>() + 0.3 * distance_to_hole(bent, 97) + 0.2 * fractal(at, IVec2::splat(5), 2, 0.7, 3)
}

/// Domes upon domes, with creases between them.
fn froth(at: Vec2) -> f32 {
    let bent = at + 0.03 * Vec2::from_array([13, 14].map(|seed| fractal(at, IVec2::splat(8), 4, 0.6, seed)));
    let domes = [(6, 0.8), (13, 0.5), (29, 0.26), (67, 0.11)];
    -domes.map(|(cells, weight)| weight * distance_to_point(bent, cells).powi(2)).iter().sum::<f32>()
}

/// Flecks, which gather in clumps.
fn grain(at: Vec2) -> f32 {
    fractal(at, IVec2::splat(24), 4, 0.9, 15)
}

/// The lines along which two stretched noises are zero, broken here and there.
fn streaks(at: Vec2) -> f32 {
    let bent = at + Vec2::Y * 0.014 * fractal(at, IVec2::new(6, 8), 4, 0.6, 4);
    let lines = |cells: IVec2, seed: u32| {
        let left = (0.6 + 1.6 * fractal(at, IVec2::new(cells.x + 2, cells.y / 2), 2, 0.6, seed + 10)).clamp(0.0, 1.2);
        left * (-9.0 * fractal(bent, cells, 2, 0.5, seed).abs()).exp()
    };
    lines(IVec2::new(2, 17), 6)
        + 0.75 * lines(IVec2::new(4, 53), 7)
        + 0.25 * fractal(bent, IVec2::new(9, 60), 2, 0.7, 5)
}

/// Rounded lumps at several scales, for cloud.
fn billows(at: Vec2) -> f32 {
    let heaps = [(9, 1.0), (21, 0.5), (47, 0.25)].map(|(cells, weight)| weight * distance_to_hole(at, cells));
    2.2 * fractal(at, IVec2::splat(6), 5, 0.55, 12) - heaps.iter().sum::<f32>()
}
