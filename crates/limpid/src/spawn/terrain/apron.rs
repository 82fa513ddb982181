//! Invented ground beyond the heightmap's edge, so that no rectangle shows. Its numbers are tuned by eye.

use bevy::math::{DVec2, FloatExt, Vec2};
use limpid_core::Heightmap;

use super::hills::Hills;
use crate::landform::{Noise, ramp};

/// How far it goes past a heightmap smaller than this, m.
const REACH: f32 = 15_000.0;
/// The slope at which the bed sinks, and the most that it sinks, m.
const SINKING_SLOPE: f32 = 0.1;
const DEEPEST: f32 = 400.0;
/// Ground less than this above the water counts as under it, so that an island may end at sea level, m.
const AWASH: f32 = 0.05;
/// The least and the greatest height of the invented hills, m.
const HILL_HEIGHTS: (f32, f32) = (100.0, 1200.0);

pub(super) struct Apron {
    /// How far it goes, m.
    pub reach: f32,
    corner: Vec2,
    cell: Vec2,
    /// For the western, eastern, northern and southern edge.
    edges: [Edge; 4],
    /// The greatest depth along the edges, and their mean height above water where they are dry, m.
    deepest: f32,
    typical_height: f32,
    /// 1 where nearly all of the edge is dry, and 0 on a coast.
    landlocked: f32,
    /// The height of its hills, m.
    hill_height: f32,
    /// The hills' horizontal scale, m. It grows more slowly than their height, so mountains are steeper than hills.
    breadth: f32,
    hills: Hills,
    noise: Noise,
}

impl Apron {
    /// `sample` gives the ground's height and the water's level at a point on the edge.
    pub fn new(heightmap: &Heightmap, highest: f32, sample: impl Fn(DVec2) -> (f32, f32)) -> Self {
        let (corner, cell) = (heightmap.size() / 2.0, heightmap.cell());
        let edges = [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)].map(|(across, side)| {
            let along = 1 - across;
            Edge::new((0..heightmap.samples()[along]).map(|index| {
                let mut at = side * corner;
                at[along] = f64::from(index) * f64::from(cell[along]) - corner[along];
                let (height, level) = sample(at);
                Vec2::new(height, height - level - AWASH)
            }))
        });
        let above_water = || edges.iter().flat_map(|edge| &edge.blurs[0]).map(|sample| sample.y);
        let dry = || above_water().filter(|&height| height > 0.0);
        let dry_share = dry().count() as f32 / above_water().count() as f32;
        let hill_height = (2.4 * (highest - sample(DVec2::ZERO).1)).clamp(HILL_HEIGHTS.0, HILL_HEIGHTS.1);
        let noise = Noise::new(0);
        Self {
            reach: REACH.max(2.0 * corner.max_element() as f32),
            corner: corner.as_vec2(),
            cell,
            deepest: -above_water().fold(-AWASH, f32::min),
            typical_height: (dry().sum::<f32>() / dry().count() as f32).max(4.0),
            landlocked: ramp(0.7, 0.9, dry_share),
            hill_height,
            breadth: 1.5 * HILL_HEIGHTS.0 * (hill_height / HILL_HEIGHTS.0).powf(0.7),
            edges,
            hills: Hills::new(noise),
            noise,
        }
    }

    /// The height at a point outside the heightmap, m.
    pub fn height(&self, at: Vec2) -> f32 {
        let distance = (at.abs() - self.corner).max(Vec2::ZERO).length();
        // The edge's profile wanders as it is carried outward, which turns a straight coast into bays and capes.
        let size = self.corner.max_element();
        let wander = 0.45 * distance / (1.0 + distance / (4.0 * size));
        let [height, above_water] = self.edge(at + wander * self.noise.drift(at / (2.5 * size), 2), distance).into();

        // Round a plain, hills that started at the edge would trace it.
        let plain = ramp(7.0, 4.0, self.typical_height);
        let setback = plain * size * (0.6 + self.noise.fractal(at / (1.2 * size), 2)).max(0.0);
        let onward = (distance - setback).max(0.0);
        // A coast goes on and on, but an inland valley closes.
        let lift = (self.typical_height - above_water).max(0.0) * self.landlocked * ramp(0.0, 3.0 * size, onward);
        let (height, above_water) = (height + lift, above_water + lift);

        let sunk = DEEPEST * (SINKING_SLOPE * distance / DEEPEST).tanh();
        if above_water <= 0.0 {
            return height - sunk * ramp(0.0, 0.7 * self.deepest, -above_water);
        }
        let grandeur = 1.0 + 0.5 * self.noise.smooth(at / (17.0 * self.breadth));
        let hills = self.hill_height * grandeur * self.hills.height(at / self.breadth);
        let inland = ramp(0.0, self.typical_height, above_water) * (1.0 - (-onward / (2.0 * self.breadth)).exp());
        let risen = above_water.lerp(0.35 * above_water + hills, inland);
        height - above_water + risen.lerp(-self.hill_height * inland, ramp(0.75 * self.reach, self.reach, distance))
    }

    /// The height, and the height above water, of the edge nearest to `at`, blurred more at a greater `distance`.
    fn edge(&self, at: Vec2, distance: f32) -> Vec2 {
        let place = (at.clamp(-self.corner, self.corner) + self.corner) / self.cell;
        let blur = (0.3 * distance).min(0.15 * self.corner.min_element()) / self.cell;
        let west_or_east = self.edges[usize::from(at.x > 0.0)].sample(place.y, blur.y);
        let north_or_south = self.edges[2 + usize::from(at.y > 0.0)].sample(place.x, blur.x);
        let beyond = (at.abs() - self.corner).max(Vec2::splat(1e-9));
        west_or_east.lerp(north_or_south, beyond.y / beyond.element_sum())
    }
}

/// The samples along one edge, and copies of them that are each blurred twice as widely as the last.
struct Edge {
    blurs: Vec<Vec<Vec2>>,
}

impl Edge {
    fn new(samples: impl Iterator<Item = Vec2>) -> Self {
        let mut blurs: Vec<Vec<Vec2>> = vec![samples.collect()];
        let last = blurs[0].len() - 1;
        for step in (0..=last.ilog2()).map(|level| 1 << level) {
            let finer = &blurs[blurs.len() - 1];
            let sides = |index: usize| finer[index.saturating_sub(step)].midpoint(finer[(index + step).min(last)]);
            blurs.push((0..=last).map(|index| finer[index].midpoint(sides(index))).collect());
        }
        Self { blurs }
    }

    /// `place` and `blur` are in samples.
    fn sample(&self, place: f32, blur: f32) -> Vec2 {
        let level = (1.0 + blur).log2();
        interpolate(self.blurs.len(), level, |level| {
            interpolate(self.blurs[level].len(), place, |index| self.blurs[level][index])
        })
    }
}

fn interpolate(count: usize, place: f32, item: impl Fn(usize) -> Vec2) -> Vec2 {
    let first = (place as usize).min(count - 2);
    item(first).lerp(item(first + 1), (place - first as f32).min(1.0))
}
