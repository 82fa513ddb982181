//! The profile of waves in shallow water, and of their swash. The plugin's WGSL does the same.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::lanes::{Lanes, Pair};
use crate::shared::{
    BREAKER_INDEX, BREAKER_LEAN, BREAKING_RANGE, BREAKING_SHARPNESS, BROAD_LUMP_BEND, BROAD_LUMP_WAVE, FINE_LUMP_BEND,
    FINE_LUMP_WAVE, HIGHEST_RUN_UP, LANDING_PROGRESS, LEAN_RANGE, LUMP_BENDS, LUMP_WEIGHTS, MOST_RELATIVE_HEIGHT,
    PLUNGE_GROWTH, PLUNGE_ONSET, PLUNGE_SLOPES, PLUNGING_FACE, PLUNGING_INDEX, PLUNGING_SIMILARITY, ROLLER_EDGES,
    ROLLER_FACE, ROLLER_LUMPS, RUN_UP_GAIN, SHOALED_HEIGHT, SHOALED_SHARPNESS, SINKING_PROGRESS, STEEP_SHARPNESS,
    SURGING_SIMILARITY, SWASH_DEPTH, SWASH_FLOW_DEPTH, SWASH_THICKNESS, SWASH_WEDGE,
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
    /// The bed's rise over run, as breaking feels it.
    pub slope: Lanes<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Breaker<S: Simd> {
    /// Above the still level, m.
    pub height: Lanes<S>,
    /// That of the swash's front, which is 0 beyond the swash's reach.
    pub front: Lanes<S>,
    /// From 0 to 1: how much of the water is the roller, which travels with the wave.
    pub roller: Lanes<S>,
}

/// Shapes a linear wave into a breaker. A plunging one has its face, and no lip.
#[simd]
pub(super) fn breaker<S: Simd>(simd: S, incoming: &IncomingWave<S>, depth: Lanes<S>, place: Pair<S>) -> Breaker<S> {
    let (zero, amplitude) = (Lanes::splat(simd, 0.0), incoming.height.length().max(1e-9));
    let ratio = (2.0 * amplitude / depth.max(1e-4)).min(MOST_RELATIVE_HEIGHT);
    let unbroken = (ratio * incoming.excess).max(1e-6);
    let breaking = unbroken.ease(BREAKING_RANGE.x, BREAKING_RANGE.y);
    let (mut broken, mut rearing, mut share) = (breaking, zero, ratio / BREAKER_INDEX);
    let mut reared = ratio;
    if unbroken.above(BREAKING_RANGE.x).any_true() {
        let (plunging, progress) = plunge(incoming, unbroken, depth);
        broken = breaking.lerp(progress.ease(LANDING_PROGRESS.x, LANDING_PROGRESS.y), plunging);
        rearing = plunging
            * unbroken.ease(BREAKING_RANGE.x, PLUNGE_ONSET)
            * progress.ease(SINKING_PROGRESS.y, SINKING_PROGRESS.x);
        reared = ratio.lerp(unbroken, rearing);
        share = reared / (BREAKER_INDEX + (PLUNGING_INDEX - BREAKER_INDEX) * rearing);
    }
    // `held` is the amplitude, softly limited by the depth. The floor keeps the eighth power clear of slow subnormal
    // numbers.
    let overshoot = share.max(0.01).squared().squared().squared();
    let held = 0.5 * reared * depth.max(0.0) / (1.0 + overshoot).sqrt().sqrt().sqrt();
    let steepness = incoming.wavenumber * held;
    let mut sharpness = (0.5 * incoming.wavenumber * amplitude)
        .min(STEEP_SHARPNESS)
        .max(SHOALED_SHARPNESS * (ratio * (1.0 / SHOALED_HEIGHT)).min(1.0))
        .max(sharpness_of(ROLLER_FACE * steepness).min(BREAKING_SHARPNESS) * breaking);
    if rearing.above(0.0).any_true() {
        sharpness = sharpness.lerp(sharpness_of(PLUNGING_FACE * steepness), rearing);
    }
    let lean = (BREAKER_LEAN / TAU * unbroken.ease(LEAN_RANGE.x, LEAN_RANGE.y)).cos_sin();

    // A Möbius map of the circle peaks the crest and steepens the face, and keeps the mean and the range (Abreu et al.
    // 2010).
    let from_face = (incoming.height * (1.0 / amplitude)).rotate(lean.conjugate());
    let below = Pair { x: 1.0 - sharpness * from_face.x, y: sharpness * from_face.y };
    let round = Pair { x: from_face.x - sharpness, ..from_face }.rotate(below) * (1.0 / below.length_squared());
    let mut wave = sharpness * lean.x + round.rotate(lean).x;
    let roller = broken * round.x.ease(ROLLER_EDGES.x, ROLLER_EDGES.y);
    if roller.above(0.0).any_true() {
        wave += ROLLER_LUMPS * roller * lumps(place);
    }

    let (mut surface, is_swash) = (Pair::zero(simd), depth.below(SWASH_DEPTH.max(SWASH_FLOW_DEPTH)));
    if is_swash.any_true() {
        surface = swash(from_face, amplitude * incoming.excess, depth).if_else(is_swash, surface);
    }
    Breaker { height: surface.x + held * wave, front: surface.y, roller }
}

/// The sharpness that gives a face this half width, in units of 2/k.
#[inline(always)]
fn sharpness_of<S: Simd>(width: Lanes<S>) -> Lanes<S> {
    ((1.0 - width) / (1.0 + width)).max(0.0)
}

/// How far a wave is the kind that plunges, from 0 to 1, and the progress of that plunge. `unbroken` is the relative
/// height that it would have if it did not break.
#[inline(always)]
fn plunge<S: Simd>(incoming: &IncomingWave<S>, unbroken: Lanes<S>, depth: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
    // In shallow water, the wavelength in deep water is 2π / k²h.
    let similarity = incoming.slope * (TAU / unbroken).sqrt() / (incoming.wavenumber * depth).max(1e-4);
    let plunging = similarity.ease(PLUNGING_SIMILARITY.x, PLUNGING_SIMILARITY.y)
        * similarity.ease(SURGING_SIMILARITY.y, SURGING_SIMILARITY.x);
    let growth = PLUNGE_GROWTH * incoming.slope.clamp(PLUNGE_SLOPES.x, PLUNGE_SLOPES.y);
    (plunging, (1.0 - PLUNGE_ONSET / unbroken) / growth)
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
