//! A sandy bay open to the west, with a bar, dunes, a headland and stacks. Sea level is 0.

use bevy::math::{Vec2, vec2};
use limpid_core::Heightmap;

use super::erosion::{blocks, eroded};
use super::{Noise, bell, ramp, smooth_max, square_map};

/// Samples along each side, and the distance between them. All lengths here are metres.
const SAMPLES: u32 = 601;
const CELL: f32 = 1.0;
/// The x of the map's seaward edge, and the depth there.
const WESTERN_EDGE: f32 = -300.0;
const EDGE_DEPTH: f32 = 12.0;
/// Rise over run.
const FORESHORE_SLOPE: f32 = 1.0 / 17.0;
/// The height at which the foreshore levels off.
const BERM: f32 = 3.2;
/// How far out the bar lies, and the z of the gap in it.
const BAR_DISTANCE: f32 = 72.0;
const GAP_Z: f32 = 45.0;
/// The headland's spine, from its root to its tip.
const HEADLAND: [Vec2; 2] = [vec2(150.0, -235.0), vec2(-125.0, -195.0)];
/// Each rock's place, radius, and height above the sea.
const ROCKS: [(Vec2, f32, f32); 8] = [
    (vec2(-192.0, -168.0), 15.0, 17.0),
    (vec2(-222.0, -190.0), 9.0, 7.0),
    (vec2(-112.0, -112.0), 11.0, 11.0),
    (vec2(-92.0, -98.0), 6.0, 2.5),
    (vec2(-42.0, -62.0), 6.5, 2.6),
    (vec2(-31.0, -72.0), 4.0, 1.2),
    (vec2(-72.0, 140.0), 8.0, 4.0),
    (vec2(-56.0, 152.0), 5.0, 1.5),
];

/// 600 m square, with the middle of the waterline at the origin.
pub(crate) fn beach(seed: u64) -> Heightmap {
    let noise = Noise::new(seed);
    square_map(SAMPLES, CELL, |at| {
        let sand = sand(noise, at);
        smooth_max(sand, headland(noise.fork(1), at).max(rocks(noise.fork(2), at)), 0.5)
    })
}

fn sand(noise: Noise, at: Vec2) -> f32 {
    let shore_x = -75.0 * (1.0 - bell(at.y, 230.0)) + 5.0 * noise.smooth(vec2(0.0, at.y / 110.0));
    let inland = at.x - shore_x;
    if inland < 0.0 {
        return sea_bed(noise, at, -inland, shore_x - WESTERN_EDGE);
    }
    let foreshore = BERM * (inland * FORESHORE_SLOPE / BERM).tanh();
    if inland < 40.0 { foreshore } else { foreshore + backshore(noise, at, inland) }
}

/// `offshore` is the distance from the waterline, and `span` the same at the western edge.
fn sea_bed(noise: Noise, at: Vec2, offshore: f32, span: f32) -> f32 {
    /// The part of the depth that is gained close in, which steepens the bed to meet the foreshore.
    const INNER_DEPTH: f32 = 1.2;
    let depth = INNER_DEPTH * (1.0 - (-offshore / 52.0).exp()) + (EDGE_DEPTH - INNER_DEPTH) * offshore / span;
    let from_bar = offshore - BAR_DISTANCE - 12.0 * noise.smooth(vec2(7.5, at.y / 90.0));
    let gap = bell(at.y - GAP_Z, 17.0);
    let bar = 2.0 * bell(from_bar, 17.0) * (1.0 - gap) - 0.4 * gap * bell(from_bar, 35.0);
    let unevenness = 0.3 * noise.fractal(at / 55.0, 3) * ramp(15.0, 90.0, offshore) * ramp(span, 0.7 * span, offshore);
    bar + unevenness - depth
}

/// Dunes, and hills behind them.
fn backshore(noise: Noise, at: Vec2, inland: f32) -> f32 {
    let bent = at + 16.0 * noise.drift(at / 60.0, 2);
    let belt = ramp(52.0, 88.0, inland + 10.0 * noise.smooth(at / 25.0)) * ramp(260.0, 120.0, inland);
    let dunes = 2.0 + 5.0 * noise.fork(3).ridged(bent / vec2(55.0, 85.0), 2) + 1.1 * noise.fractal(bent / 14.0, 3);
    let hill = |at: Vec2| ramp(70.0, 340.0, at.x) * (34.0 + 24.0 * noise.fork(4).fractal(at / 210.0, 2));
    belt * dunes + ramp(60.0, 120.0, inland) * eroded(noise, bent, 60.0, 3, hill)
}

fn headland(noise: Noise, at: Vec2) -> f32 {
    let [root, tip] = HEADLAND;
    let along = ((at - root).dot(tip - root) / root.distance_squared(tip)).clamp(0.0, 1.0);
    let within = 62.0 - 26.0 * along - at.distance(root.lerp(tip, along));
    if within < -70.0 {
        return f32::MIN;
    }
    // A cliff towards the sea, and a hillside where it meets the dunes.
    let exposure = ramp(0.3, 0.65, along);
    let inside = within + 24.0 * noise.fractal(at / 60.0, 3) + 4.0 * exposure * blocks(noise, at / 17.0);
    let rise = ramp(-2.0, 70.0 - 51.0 * exposure, inside);
    let top = 27.0 - 13.0 * along + 9.0 * noise.fractal(at / 70.0, 3) + 0.2 * inside;
    let broken = exposure * ramp(24.0, 12.0, inside) * (1.3 * blocks(noise, at / 8.0) + 0.5 * blocks(noise, at / 3.5));
    rise * top + broken + 0.5 + 0.45 * inside.min(0.0)
}

fn rocks(noise: Noise, at: Vec2) -> f32 {
    let near = ROCKS.iter().filter(|(centre, radius, _)| at.distance(*centre) < 3.0 * radius + 10.0);
    let heights = near.map(|&(centre, radius, height)| {
        let out = at.distance(centre) / radius + 0.3 * noise.fractal(at / radius, 2);
        let broken = (0.5 + 0.12 * height) * blocks(noise, at / (2.0 + 0.4 * radius));
        height * ramp(1.0, 0.3, out) + broken - radius * (out - 0.8).max(0.0)
    });
    heights.fold(f32::MIN, f32::max)
}
