//! The tiling textures that give the ground its detail. Their numbers are tuned by eye.
//!
//! A texel holds a height, its slope along u and v, and a tone, each with a mean of one half. So as a pattern
//! recedes, its mips fade it to nothing.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::landform::{Noise, ramp};

/// Texels along each side of a pattern.
const SIZE: usize = 512;
/// A channel's standard deviation, which leaves three of them either side of the mean. `patterns.wgsl` has the same.
const DEVIATION: f32 = 1.0 / 6.0;
/// Each gives a height and a tone at a place from 0 to 1. `patterns.wgsl` has the same order.
const LAYERS: [fn(Noise, Vec2) -> Vec2; 4] = [mottle, pebbles, fractures, ripples];
/// The most that the sampler stretches its footprint.
const ANISOTROPY: u16 = 8;

/// Every mip of every layer. They are the same for all terrains.
static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mips = LAYERS.iter().flat_map(|&pattern| std::iter::successors(Some(texels(pattern)), |mip| halved(mip)));
    mips.flatten().flat_map(|texel| (255.0 * texel + 0.5).to_array().map(|channel| channel as u8)).collect()
});

pub(super) fn image() -> Image {
    let size = Extent3d { width: SIZE as u32, height: SIZE as u32, depth_or_array_layers: LAYERS.len() as u32 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(BYTES.clone());
    image.texture_descriptor.mip_level_count = SIZE.ilog2() + 1;
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat).set_anisotropic_filter(ANISOTROPY);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

fn texels(pattern: fn(Noise, Vec2) -> Vec2) -> Vec<Vec4> {
    let places = || (0..SIZE * SIZE).map(|index| (index % SIZE, index / SIZE));
    let values: Vec<Vec2> =
        places().map(|(u, v)| pattern(Noise::new(7), vec2(u as f32, v as f32) / SIZE as f32)).collect();
    let value = |u: usize, v: usize| values[v % SIZE * SIZE + u % SIZE];
    let with_slopes = places().map(|(u, v)| {
        let slope = vec2(value(u + 1, v).x - value(u + SIZE - 1, v).x, value(u, v + 1).x - value(u, v + SIZE - 1).x);
        // A sheer step would otherwise take up the whole range.
        let slope = slope.clamp_length_max(0.12);
        vec4(value(u, v).x, slope.x, slope.y, value(u, v).y)
    });
    let raw: Vec<Vec4> = with_slopes.collect();
    let mean = raw.iter().sum::<Vec4>() / raw.len() as f32;
    let variance = raw.iter().map(|texel| (texel - mean) * (texel - mean)).sum::<Vec4>() / raw.len() as f32;
    let slope_variance = variance.y.midpoint(variance.z);
    let scale = DEVIATION / variance.with_y(slope_variance).with_z(slope_variance).map(f32::sqrt);
    raw.iter().map(|texel| (0.5 + (texel - mean) * scale).clamp(Vec4::ZERO, Vec4::ONE)).collect()
}

fn halved(mip: &[Vec4]) -> Option<Vec<Vec4>> {
    let (side, half) = (mip.len().isqrt(), mip.len().isqrt() / 2);
    let mean = |first: usize| (mip[first] + mip[first + 1] + mip[first + side] + mip[first + side + 1]) / 4.0;
    (half > 0).then(|| (0..half * half).map(|index| mean(2 * (index / half * side + index % half))).collect())
}

/// Tiling noise whose octaves have from `coarsest` to `finest` features across, each `gain` times the last.
fn octaves(noise: Noise, at: Vec2, coarsest: u32, finest: u32, gain: f32) -> f32 {
    let octave = |level: u32| {
        let period = 1 << level;
        noise.fork(level).repeating(period).smooth(at * period as f32 + 0.37 * level as f32)
    };
    (coarsest.ilog2()..=finest.ilog2()).rev().fold(0.0, |finer, level| octave(level) + gain * finer)
}

/// Two unrelated fields of blotches.
fn mottle(noise: Noise, at: Vec2) -> Vec2 {
    vec2(octaves(noise, at, 8, 128, 0.58), octaves(noise.fork(20), at, 8, 256, 0.78))
}

/// Rounded stones, 32 across, with smaller ones between them. The tone is each stone's own.
fn pebbles(noise: Noise, at: Vec2) -> Vec2 {
    let stone = |count: u32| {
        let nearest = noise.fork(count).repeating(count).cellular(at * count as f32);
        let radius = 0.5 + 0.2 * nearest.traits.y;
        let dome =
            (1.0 - nearest.offset.length_squared() / (radius * radius)).max(0.0) * ramp(0.0, 0.35, nearest.margin);
        vec2(dome.sqrt() * radius * 16.0 / count as f32, nearest.traits.x)
    };
    let (large, small) = (stone(32), stone(64));
    if large.x > small.x { large } else { small }
}

/// Rock broken into tilted facets of three sizes. The tone is dark in the cracks.
fn fractures(noise: Noise, at: Vec2) -> Vec2 {
    let bent = at + 0.014 * vec2(octaves(noise, at, 8, 32, 0.5), octaves(noise.fork(21), at, 8, 32, 0.5));
    let openness = ramp(-0.1, 0.6, octaves(noise.fork(22), at, 8, 16, 0.7));
    let facets = [8, 16, 64].map(|count: u32| {
        let nearest = noise.fork(count).repeating(count).cellular(bent * count as f32);
        let crack = openness * ramp(0.004 * count as f32 + 0.03, 0.0, nearest.margin);
        let height = (nearest.offset.dot(nearest.traits) + 0.2 * nearest.traits.y - 0.15 * crack) * 8.0 / count as f32;
        vec2(height, (0.35 * nearest.traits.x - crack) * (8.0 / count as f32).sqrt())
    });
    facets.iter().sum::<Vec2>() + vec2(0.06, 0.25) * octaves(noise.fork(23), at, 32, 256, 0.65)
}

/// Ripples in sand, 32 across, that wander and fork. The tone is the grain.
fn ripples(noise: Noise, at: Vec2) -> Vec2 {
    let train = |noise: Noise| (TAU * (32.0 * at.x + 1.1 * octaves(noise, at, 4, 16, 0.4))).sin();
    let share = ramp(-0.25, 0.25, octaves(noise, at, 8, 8, 0.0));
    let grain = noise.random((at * SIZE as f32).as_ivec2()).x;
    vec2(0.1 * train(noise.fork(24)).lerp(train(noise.fork(25)), share), grain)
}
