//! The repeating patterns that give foam its detail.
//!
//! Each channel holds how white the foam is, not a value to threshold, so its mips are right at any distance.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

const SIZE: usize = 512;

/// Red, green and blue: one web of foam as threads, as lace and whole. Alpha: streaks along u.
static TEXELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let [webs, streaks] = [webs, streaks].map(equalised);
    // The top `share` of a pattern has foam, thicker towards its peaks.
    let white = |rank: f32, share: f32| 1.0 - (-3.0 * (rank - 1.0 + share).max(0.0) / share.sqrt()).exp();
    let texel = |(&web, &streak)| vec4(white(web, 0.16), white(web, 0.45), white(web, 1.0), white(streak, 0.25));
    let mut level: Vec<Vec4> = webs.iter().zip(&streaks).map(texel).collect();
    let mut bytes = Vec::new();
    for size in (0..=SIZE.ilog2()).map(|mip| SIZE >> mip) {
        bytes.extend(level.iter().flat_map(|texel| texel.to_array().map(|value| (value * 255.0).round() as u8)));
        let corners = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
        level = corners.map(|i| (level[i] + level[i + 1] + level[i + size] + level[i + size + 1]) / 4.0).collect();
    }
    bytes
});

/// Starts on the patterns, so that the first frame with water does not wait for them.
pub(crate) fn prepare_in_background() {
    bevy::tasks::AsyncComputeTaskPool::get().spawn(async { _ = LazyLock::force(&TEXELS) }).detach();
}

pub(super) fn texture(device: &RenderDevice, queue: &RenderQueue) -> Texture {
    let descriptor = TextureDescriptor {
        label: Some("limpid lace"),
        size: Extent3d { width: SIZE as u32, height: SIZE as u32, depth_or_array_layers: 1 },
        mip_level_count: SIZE.ilog2() + 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba8Unorm,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device.create_texture_with_data(queue, &descriptor, TextureDataOrder::MipMajor, &TEXELS)
}

// The scales and weights of the patterns are tuned by eye.

/// Holes of every size, as bubbles leave when they burst, sheared by eddies.
fn webs(at: Vec2) -> f32 {
    let bent = at + 0.06 * Vec2::from_array([1, 2].map(|seed| fractal(at, IVec2::splat(5), 4, 0.5, seed)));
    let holes =
        [(7, 0.7), (17, 0.65), (41, 0.6), (97, 0.4)].map(|(cells, weight)| weight * distance_to_hole(bent, cells));
    holes.iter().sum::<f32>() + 0.4 * fractal(at, IVec2::splat(5), 2, 0.7, 3)
}

/// The lines along which a stretched noise is zero, broken here and there.
fn streaks(at: Vec2) -> f32 {
    let bent = at + Vec2::Y * 0.016 * fractal(at, IVec2::new(6, 8), 4, 0.6, 4);
    0.16 * fractal(at, IVec2::new(4, 9), 2, 0.7, 5) - fractal(bent, IVec2::new(2, 14), 3, 0.6, 6).abs()
}

/// Replaces each texel's value by its rank.
fn equalised(pattern: fn(Vec2) -> f32) -> Vec<f32> {
    let mut values: Vec<f32> =
        (0..SIZE * SIZE).map(|i| pattern(Vec2::new((i % SIZE) as f32, (i / SIZE) as f32) / SIZE as f32)).collect();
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
fn fractal(at: Vec2, cells: IVec2, octaves: u32, persistence: f32, seed: u32) -> f32 {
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

/// From 0 in the middle of a hole to 1 on the wall between two (after Worley 1996).
fn distance_to_hole(at: Vec2, cells: i32) -> f32 {
    let point = at * cells as f32;
    let (mut nearest, mut second) = (f32::MAX, f32::MAX);
    for neighbour in 0..9 {
        let cell = point.floor().as_ivec2() + IVec2::new(neighbour % 3 - 1, neighbour / 3 - 1);
        let distance = point.distance(cell.as_vec2() + random(cell, IVec2::splat(cells), cells as u32));
        (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
    }
    0.6 * (nearest / second).powi(2) + 0.6 * nearest
}
