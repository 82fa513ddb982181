//! Noise that repeats over the unit square.

use bevy::prelude::*;

/// Texels along each side of a pattern.
pub(crate) const SIZE: usize = 512;

/// A pattern's value at each texel, row by row.
pub(crate) fn sampled(pattern: fn(Vec2) -> f32) -> Vec<f32> {
    (0..SIZE * SIZE).map(|i| pattern(Vec2::new((i % SIZE) as f32, (i / SIZE) as f32) / SIZE as f32)).collect()
}

/// Each texel's rank, from 0 to 1.
pub(crate) fn equalised(pattern: fn(Vec2) -> f32) -> Vec<f32> {
    ranked(sampled(pattern))
}

/// Replaces each texel's value by its rank.
pub(crate) fn ranked(mut values: Vec<f32>) -> Vec<f32> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    for (rank, &index) in order.iter().enumerate() {
        values[index] = rank as f32 / (SIZE * SIZE) as f32;
    }
    values
}

/// Two numbers from 0 to 1 for a cell of a grid that repeats every `period` cells.
fn random(cell: IVec2, period: IVec2, seed: u32) -> Vec2 {
    let cell = cell.rem_euclid(period).as_uvec2();
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1);
    let bits = mix(mix(mix(cell.x + (cell.y << 9) + (seed << 18) + 1)));
    Vec2::new((bits >> 16) as f32, ((bits >> 4) & 0xffff) as f32) / 65_536.0
}

/// Octaves of gradient noise (Perlin 2002), starting from the given cells across the tile.
pub(crate) fn fractal(at: Vec2, cells: IVec2, octaves: u32, persistence: f32, seed: u32) -> f32 {
    let octave = |octave: u32| {
        let period = cells << octave;
        let point = at * period.as_vec2();
        let (corner, within) = (point.floor().as_ivec2(), point.fract_gl());
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|step| (random(corner + step, period, seed * 8 + octave) * 2.0 - 1.0).dot(within - step.as_vec2()));
        let ease = within * within * (3.0 - 2.0 * within);
        a.lerp(b, ease.x).lerp(c.lerp(d, ease.x), ease.y) * persistence.powi(octave as i32)
    };
    (0..octaves).map(octave).sum()
}

/// From 0 in the middle of a hole to 1 on the wall between two.
pub(crate) fn distance_to_hole(at: Vec2, cells: i32) -> f32 {
    let [nearest, second] = two_nearest(at, cells);
    0.6 * (nearest / second).powi(2) + 0.6 * nearest
}

/// To the nearest of some scattered points, in cells.
#[cfg(feature = "render")]
pub(crate) fn distance_to_point(at: Vec2, cells: i32) -> f32 {
    two_nearest(at, cells)[0]
}

/// From 0 on the wall between two holes to about 0.7 in the middle of one.
pub(crate) fn distance_to_wall(at: Vec2, cells: i32) -> f32 {
    let [nearest, second] = two_nearest(at, cells);
    // Taking off some of the distance from the middle rounds the corners.
    (second - nearest - 0.25 * nearest * nearest + 0.06).max(0.0)
}

/// The distances, in cells, to the two nearest of some scattered points (Worley 1996).
fn two_nearest(at: Vec2, cells: i32) -> [f32; 2] {
    let point = at * cells as f32;
    let (mut nearest, mut second) = (f32::MAX, f32::MAX);
    for neighbour in 0..9 {
        let cell = point.floor().as_ivec2() + IVec2::new(neighbour % 3 - 1, neighbour / 3 - 1);
        let distance = point.distance(cell.as_vec2() + random(cell, IVec2::splat(cells), cells as u32));
        (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
    }
    [nearest, second]
}
