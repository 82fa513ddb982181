//! The shape of waves in shallow water, and of their swash. The twin of the plugin's `surf/breakers.wgsl`.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::ease;

/// No wave is higher than this share of the depth, which leaves room for the chop that rides on it.
const HIGHEST: f32 = 0.68;
/// The swash's sheet thickens by this much for each metre that its front has climbed past a place, up to a limit, m.
const WEDGE: f32 = 0.35;
const THICKEST_SHEET: f32 = 0.14;
/// The sheet merges with the sea by this depth, m.
const SWASH_DEPTH: f32 = 0.4;

/// The trains at one point, summed.
#[derive(Clone, Copy)]
pub(super) struct Swell {
    /// Complex height, m. Its angle is 0 on a crest and grows towards the shore.
    pub height: Vec2,
    /// How far the waves are overdue to break.
    pub excess: f32,
    /// Rad/m.
    pub wavenumber: f32,
}

/// The surface's height above the still level, m, and that of the swash's front.
pub(super) fn breaker(swell: Swell, depth: f32, place: Vec2) -> Vec2 {
    let amplitude = swell.height.length().max(1e-9);
    let ratio = (2.0 * amplitude / depth.max(1e-4)).min(50.0);
    let breaking = ease(0.48, 0.68, ratio * swell.excess);
    let held = 0.5 * ratio * depth.max(0.0) / (1.0 + (ratio / HIGHEST).powi(8)).sqrt().sqrt().sqrt();
    let sharpness =
        (0.5 * swell.wavenumber * amplitude).min(0.3).max(0.62 * (ratio / 0.7).min(1.0)).max(0.86 * breaking);
    let lean = Vec2::from_angle(1.15 * ease(0.25, 0.8, ratio * swell.excess));

    // A Möbius map of the circle peaks the crest and steepens the face, and keeps the mean and the range (Abreu et al.
    // 2010).
    let phase = swell.height / amplitude;
    let from_face = phase.rotate(lean * Vec2::new(1.0, -1.0));
    let below = Vec2::X - sharpness * from_face;
    let wave = (1.0 - sharpness * sharpness) * phase.dot(below) / below.length_squared();
    let roller = breaking * ease(0.6, 1.0, from_face.dot(Vec2::from_angle(-0.25)));

    let age = (-from_face.to_angle() / TAU).rem_euclid(1.0);
    let climbed = age.powf(0.75);
    let front = 4.0 * climbed * (1.0 - climbed) * highest_swash(amplitude * swell.excess);
    let sheet = THICKEST_SHEET * (1.0 - (-WEDGE / THICKEST_SHEET * (front + depth.min(0.0)).max(0.0)).exp());
    let swash = if depth < 0.0 { front.min(sheet - depth) } else { sheet * ease(SWASH_DEPTH, 0.0, depth) };
    Vec2::new(held * (wave + 0.22 * roller * lumps(place)) + swash, front)
}

/// How high a wave runs up, m. The gain gives about the mean run-up of Stockdon et al. 2006.
fn highest_swash(amplitude: f32) -> f32 {
    3.0 * (1.0 - (-0.8 * amplitude).exp())
}

/// From −1 to 1, over a metre or two.
fn lumps(place: Vec2) -> f32 {
    let wave = |x: f32, z: f32| place.dot(Vec2::new(x, z)).sin();
    0.55 * (place.dot(Vec2::new(1.3, 2.1)) + 1.7 * wave(0.9, -0.7)).sin()
        + 0.45 * (place.dot(Vec2::new(-3.9, 2.6)) + 1.9 * wave(0.6, 1.5)).sin()
}
