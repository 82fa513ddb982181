//! Which way a train's energy flows at each node, and how its rays spread, meet and cross.

use glam::{IVec2, Vec2};

use super::dispersion::Dispersion;
use super::fronts::Fronts;
use super::seabed::Seabed;
use crate::math::ease;
use crate::water_map::Grid;

/// Where two fronts meet, their *kink* is the distance between their unit headings. Above about this kink they are too
/// far apart for one envelope, and pass through each other as two trains. Set by eye.
const WIDEST_KINK: f32 = 1.2;
/// So do fronts whose fringes would turn by more than this from one node to the next, rad.
const FINEST_FRINGE: f32 = 1.2;
/// However coarse the cells are, a kink under this is only a focus. Set by eye.
const NARROWEST_KINK: f32 = 0.3;
/// A kink is measured between nodes this far to each side, because marching smears it over about three.
const KINK_CELLS: usize = 2;
/// Waves run along a shore up to the first sine of their angle to it, and wholly meet it from the second. Set by eye.
pub(super) const GRAZING: [f32; 2] = [0.1, 0.35];

#[derive(Clone, Copy, Default)]
pub(super) struct Ray {
    /// A unit (x, z), less any part that would come from land. It is zero where the waves do not come by water.
    pub heading: Vec2,
    /// The factor by which the rays' convergence multiplies the height in one step.
    pub growth: f32,
    /// From 0 to 1: how far this node is on a line along which two fronts cross. Their energy does not gather there.
    pub crossing: f32,
}

impl Ray {
    pub fn is_afloat(self) -> bool {
        self.growth > 0.0
    }
}

pub(super) fn of(fronts: &Fronts, bed: &Seabed, waves: &[Dispersion]) -> Vec<Ray> {
    let (grid, row) = (bed.grid, bed.grid.nodes.x as usize);
    let mut rays = vec![Ray::default(); grid.count()];
    fronts.afloat().iter().for_each(|step| rays[step.node as usize].growth = 1.0);
    // For each node, a bit for each of west, east, north and south that is afloat too.
    let links: Vec<u8> = (grid.all().enumerate())
        .map(|(index, at)| {
            let is_inside = [at.x > 0, at.x + 1 < grid.nodes.x, at.y > 0, at.y + 1 < grid.nodes.y];
            let is_linked = |side: &usize| is_inside[*side] && rays[beside(index, *side, row)].is_afloat();
            (0..4).filter(is_linked).map(|side| 1 << side).sum()
        })
        .collect();
    let next = |index: usize, side: usize| (links[index] & 1 << side > 0).then(|| beside(index, side, row));

    for (index, ray) in rays.iter_mut().enumerate().filter(|(_, ray)| ray.is_afloat()) {
        let [west, east, north, south] = [0, 1, 2, 3]
            .map(|side| next(index, side).map_or(0.0, |next| (fronts.phases[index] - fronts.phases[next]).max(0.0)));
        let rate = |before: f32, after: f32| if before >= after { before } else { -after };
        ray.heading = Vec2::new(rate(west, east), rate(north, south)) / (waves[index].wavenumber * grid.cell as f32);
        ray.heading = ray.heading.clamp_length_max(1.0);
    }
    for entry in &fronts.entries {
        rays[entry.node].heading = fronts.heading(bed, entry.node, f32::INFINITY).unwrap_or_default();
    }
    for index in 0..rays.len() {
        let heading = rays[index].heading;
        if heading == Vec2::ZERO {
            continue;
        }
        // What flows out to a neighbour is what flows into it from here. Land takes what heads for it and is left.
        let onward = |heading: Vec2, side: usize| (heading[side / 2] * [-1.0, 1.0][side % 2]).max(0.0);
        let (inflow, mut ashore) = (heading.abs().element_sum(), 0.0);
        let mut convergence = inflow;
        for side in 0..4 {
            match next(index, side) {
                Some(next) => convergence -= onward(rays[next].heading, side),
                None => ashore += onward(heading, side),
            }
        }
        if ashore > 0.0 && convergence > 0.0 {
            // A ray that runs along a slanting shore heads for every other node of it, but does not go ashore.
            let mean = (0..4).filter_map(|side| next(index, side)).fold(heading, |sum, next| sum + rays[next].heading);
            let incidence = shore(&rays, grid, index).map_or(1.0, |shore| shore.0.dot(mean.normalize_or_zero()));
            convergence -= ashore.min(convergence) * ease(GRAZING[0], GRAZING[1], incidence);
        }
        if convergence > 0.02 {
            let far = |side: usize| (0..KINK_CELLS).fold(index, |at, _| next(at, side).unwrap_or(at));
            let closing = |axis: usize| (rays[far(2 * axis)].heading - rays[far(2 * axis + 1)].heading)[axis].max(0.0);
            let kink = Vec2::new(closing(0), closing(1)).length();
            let widest =
                (FINEST_FRINGE / (waves[index].wavenumber * grid.cell as f32)).clamp(NARROWEST_KINK, WIDEST_KINK);
            let crossing = ease(0.7 * widest, 1.3 * widest, kink);
            rays[index].crossing = crossing * ease(0.1 * kink, 0.25 * kink, convergence);
            convergence *= 1.0 - crossing;
        }
        rays[index].growth = (inflow / (inflow - convergence).max(0.25 * inflow)).sqrt();
    }
    rays
}

/// At a node beside land: the direction to the shore, and its distance in cells. The land nearby gives them more finely
/// than the staircase of its nodes does.
pub(super) fn shore(rays: &[Ray], grid: Grid, node: usize) -> Option<(Vec2, f32)> {
    let (at, mut landward, mut land) = (grid.node(node), Vec2::ZERO, 0.0);
    for offset in (-2..=2).flat_map(|x| (-2..=2).map(move |y| IVec2::new(x, y))) {
        if !rays[grid.index(at.saturating_add_signed(offset))].is_afloat() {
            // A tent, whose weights add up to 1. It is a third land for each cell that a straight shore comes nearer.
            let weight = (3 - offset.abs()).element_product() as f32 / 81.0;
            (landward, land) = (landward + offset.as_vec2() * weight, land + weight);
        }
    }
    Some((landward.try_normalize()?, 3.0 * (0.5 - land).max(0.0)))
}

/// The heights that ray theory gives, leaving out shoaling. None exceeds its cap.
pub(super) fn heights(fronts: &Fronts, rays: &[Ray], caps: &[f32]) -> Vec<f32> {
    let mut heights = vec![0.0; rays.len()];
    fronts.entries.iter().for_each(|entry| heights[entry.node] = entry.height);
    for step in fronts.afloat() {
        let index = step.node as usize;
        let growth = if step.is_first() { 1.0 } else { rays[index].growth };
        // The floor keeps deep shadows clear of slow subnormal numbers.
        heights[index] = (step.upwave(&heights) * growth).max(1e-6).min(caps[index]);
    }
    heights
}

/// The node to the west, east, north or south.
fn beside(index: usize, side: usize, row: usize) -> usize {
    index.wrapping_add([usize::MAX, 1, row.wrapping_neg(), row][side])
}
