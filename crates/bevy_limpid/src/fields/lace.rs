//! The repeating patterns that give foam its detail.
//!
//! Every channel is spread evenly from 0 to 1, so a threshold at 1 − c covers exactly the share c of the surface.

use std::sync::LazyLock;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

const SIZE: usize = 256;

/// Red: webs round holes, as bubbles leave when they burst. Green: clots. Blue: streaks along u. Alpha: broad patches.
static TEXELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let channels = [webs, clots, streaks, patches].map(equalised);
    let mut level: Vec<Vec4> =
        (0..SIZE * SIZE).map(|i| Vec4::from_array(channels.each_ref().map(|it| it[i]))).collect();
    let mut bytes = Vec::new();
    for size in (0..=SIZE.ilog2()).map(|mip| SIZE >> mip) {
        bytes.extend(level.iter().flat_map(|texel| texel.to_array().map(|value| (value * 255.0).round() as u8)));
        let corners = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
        level = corners.map(|i| (level[i] + level[i + 1] + level[i + size] + level[i + size + 1]) / 4.0).collect();
    }
    bytes
});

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

// The scales and weights of the four patterns are tuned by eye.

fn webs(at: Vec2) -> f32 {
    let bent = at + 0.035 * Vec2::new(fractal(at, IVec2::splat(7), 3, 1), fractal(at, IVec2::splat(7), 3, 2));
    0.9 * distance_to_hole(bent, 9, 3) + 0.55 * distance_to_hole(bent, 23, 4) + 0.3 * fractal(at, IVec2::splat(6), 5, 5)
}

fn clots(at: Vec2) -> f32 {
    fractal(at, IVec2::splat(6), 6, 6)
}

fn streaks(at: Vec2) -> f32 {
    fractal(at + Vec2::Y * 0.012 * fractal(at, IVec2::splat(5), 3, 7), IVec2::new(3, 28), 3, 8)
}

fn patches(at: Vec2) -> f32 {
    fractal(at, IVec2::splat(7), 5, 9)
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
fn fractal(at: Vec2, cells: IVec2, octaves: u32, seed: u32) -> f32 {
    let octave = |octave: u32| {
        let period = cells << octave;
        let point = at * period.as_vec2();
        let (corner, within) = (point.floor().as_ivec2(), point.fract_gl());
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|step| (random(corner + step, period, seed * 8 + octave) * 2.0 - 1.0).dot(within - step.as_vec2()));
        let ease = within * within * (3.0 - 2.0 * within);
        a.lerp(b, ease.x).lerp(c.lerp(d, ease.x), ease.y) * 0.7_f32.powi(octave as i32)
    };
    (0..octaves).map(octave).sum()
}

/// From 0 in the middle of a hole to 1 on the wall between two (after Worley 1996).
fn distance_to_hole(at: Vec2, cells: i32, seed: u32) -> f32 {
    let point = at * cells as f32;
    let (mut nearest, mut second) = (f32::MAX, f32::MAX);
    for neighbour in 0..9 {
        let cell = point.floor().as_ivec2() + IVec2::new(neighbour % 3 - 1, neighbour / 3 - 1);
        let distance = point.distance(cell.as_vec2() + random(cell, IVec2::splat(cells), seed));
        (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
    }
    0.6 * (nearest / second).powi(2) + 0.6 * nearest
}
