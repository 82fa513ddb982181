//! The island's shape.

use bevy::prelude::*;

/// The middle of the bay, on the south side.
const BAY: Vec2 = vec2(5.0, 62.0);
/// The end of the bay's eastern arm.
pub const HEADLAND: Vec2 = vec2(62.0, 42.0);

/// The height of the ground over mean sea level at (x, z), m.
pub fn height(place: Vec2) -> f32 {
    let bump = |centre: Vec2, radius: f32| (-place.distance_squared(centre) / (radius * radius)).exp();
    // Distance inland from the coast, m. The island is a noisy disc with a bay cut out of it.
    let inland =
        78.0 - place.length() - 42.0 * bump(BAY, 36.0) + 22.0 * bump(HEADLAND, 24.0) + 9.0 * noise(place / 45.0);
    // A beach with a 1:14 slope, which steepens offshore.
    let shore = if inland > 0.0 { 3.0 * (inland / 42.0).tanh() } else { inland / 14.0 - (inland / 30.0).powi(2) };
    let hills = 34.0 * bump(vec2(-18.0, -22.0), 30.0) + 19.0 * bump(vec2(28.0, -14.0), 24.0);
    let ridges = 1.15 - 0.6 * noise(place / 26.0 + 7.0).abs();
    let crag = 9.0 * SmoothStepCurve.sample_clamped(1.7 * bump(HEADLAND, 15.0) - 0.2 + 0.3 * noise(place / 8.0));
    (shore + hills * ridges * SmoothStepCurve.sample_clamped(inland / 40.0) + crag * bump(HEADLAND, 40.0)).max(-30.0)
}

/// Four octaves of value noise, from about −1 to 1.
fn noise(place: Vec2) -> f32 {
    let octave = |scale: f32| {
        let (cell, within) = ((place * scale).floor(), (place * scale).fract_gl());
        let weight = within * within * (3.0 - 2.0 * within);
        let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| random((cell + corner).as_ivec2()));
        (2.0 * a.lerp(b, weight.x).lerp(c.lerp(d, weight.x), weight.y) - 1.0) / scale
    };
    [1.0, 2.1, 4.3, 8.7].map(octave).iter().sum()
}

/// A hash of the cell, from 0 to 1.
pub fn random(cell: IVec2) -> f32 {
    let mixed = (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) as f32 / u32::MAX as f32
}
