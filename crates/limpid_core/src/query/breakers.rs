//! The profile of waves in shallow water, and of their swash. The plugin's WGSL does the same.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::lanes::{Lanes, Pair};
use crate::shared::{
    BREAKER_INDEX, BREAKER_LEAN, BREAKING_RANGE, BREAKING_SHARPNESS, BROAD_LUMP_BEND, BROAD_LUMP_WAVE, FINE_LUMP_BEND,
    FINE_LUMP_WAVE, HIGHEST_RUN_UP, LEAN_RANGE, LUMP_BENDS, LUMP_WEIGHTS, MOST_RELATIVE_HEIGHT, ROLLER_EDGE,
    ROLLER_LUMPS, ROLLER_PHASE, RUN_UP_GAIN, SHOALED_HEIGHT, SHOALED_SHARPNESS, STEEP_SHARPNESS, SWASH_DEPTH,
    SWASH_THICKNESS, SWASH_WEDGE,
};

/// The trains at each point, summed.
#[derive(Clone, Copy)]
pub(super) struct IncomingWave<S: Simd> {
    /// Complex height, m. Its angle is 0 on a crest and grows towards the shore.
    pub height: Pair<S>,
    /// The height a little way offshore over the height here. Above 1, the waves are breaking.
    pub excess: Lanes<S>,
    /// Rad/m.
    pub wavenumber: Lanes<S>,
}

/// The surface's height above the still level, m, and that of the swash's front, which is 0 beyond the swash's reach.
#[simd]
pub(super) fn breaker<S: Simd>(simd: S, incoming: &IncomingWave<S>, depth: Lanes<S>, place: Pair<S>) -> Pair<S> {
    let amplitude = incoming.height.length().max(1e-9);
    let ratio = (2.0 * amplitude / depth.max(1e-4)).min(MOST_RELATIVE_HEIGHT);
    let breaking = (ratio * incoming.excess).ease(BREAKING_RANGE.x, BREAKING_RANGE.y);
    // `held` is the amplitude, softly limited by the depth. The floor keeps the eighth power clear of slow subnormal
    // numbers.
    let overshoot = (ratio * (1.0 / BREAKER_INDEX)).max(0.01).squared().squared().squared();
    let held = 0.5 * ratio * depth.max(0.0) / (1.0 + overshoot).sqrt().sqrt().sqrt();
    let sharpness = (0.5 * incoming.wavenumber * amplitude)
        .min(STEEP_SHARPNESS)
        .max(SHOALED_SHARPNESS * (ratio * (1.0 / SHOALED_HEIGHT)).min(1.0))
        .max(BREAKING_SHARPNESS * breaking);
    let lean = (BREAKER_LEAN / TAU * (ratio * incoming.excess).ease(LEAN_RANGE.x, LEAN_RANGE.y)).cos_sin();

    // A Möbius map of the circle peaks the crest and steepens the face, and keeps the mean and the range (Abreu et al.
    // 2010).
    let phase = incoming.height * (1.0 / amplitude);
    let from_face = phase.rotate(lean.conjugate());
    let below = Pair::splat(simd, Vec2::X) - from_face * sharpness;
    let mut wave = (1.0 - sharpness * sharpness) * phase.dot(below) / below.length_squared();
    let roller = breaking * from_face.along(Vec2::from_angle(ROLLER_PHASE)).ease(ROLLER_EDGE, 1.0);
    if roller.above(0.0).any_true() {
        wave += ROLLER_LUMPS * roller * lumps(place);
    }

    let (mut surface, is_swash) = (Pair::zero(simd), depth.below(SWASH_DEPTH));
    if is_swash.any_true() {
        surface = swash(from_face, amplitude * incoming.excess, depth).if_else(is_swash, surface);
    }
    surface.x += held * wave;
    surface
}

/// The heights of the swash and of its front, m.
#[inline(always)]
fn swash<S: Simd>(from_face: Pair<S>, amplitude: Lanes<S>, depth: Lanes<S>) -> Pair<S> {
    let front = swash_front(from_face.conjugate().cycles(), amplitude);
    let sheet = SWASH_THICKNESS * (1.0 - (-SWASH_WEDGE / SWASH_THICKNESS * (front + depth.min(0.0)).max(0.0)).exp());
    Pair { x: front.min(sheet - depth).if_else(depth.below(0.0), sheet * depth.ease(SWASH_DEPTH, 0.0)), y: front }
}

/// The height of the swash's front above the still level, m. `age` is the fraction of a period since the wave's face
/// passed. The front follows a parabola in age^¾, so it runs up faster than it drains. The power is set by eye.
#[inline(always)]
pub(super) fn swash_front<S: Simd>(age: Lanes<S>, amplitude: Lanes<S>) -> Lanes<S> {
    let climbed = age.sqrt() * age.sqrt().sqrt();
    4.0 * climbed * (1.0 - climbed) * highest_swash(amplitude)
}

/// How high a wave of this amplitude runs up, m.
#[inline(always)]
pub(super) fn highest_swash<S: Simd>(amplitude: Lanes<S>) -> Lanes<S> {
    HIGHEST_RUN_UP * (1.0 - (-RUN_UP_GAIN * amplitude).exp())
}

/// The unevenness of a roller, from −1 to 1. It varies over a metre or two.
#[inline(always)]
pub(super) fn lumps<S: Simd>(place: Pair<S>) -> Lanes<S> {
    LUMP_WEIGHTS.x * (place.along(BROAD_LUMP_WAVE) + LUMP_BENDS.x * place.along(BROAD_LUMP_BEND).sin()).sin()
        + LUMP_WEIGHTS.y * (place.along(FINE_LUMP_WAVE) + LUMP_BENDS.y * place.along(FINE_LUMP_BEND).sin()).sin()
}
