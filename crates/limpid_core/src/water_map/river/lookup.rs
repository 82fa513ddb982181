//! Finds the part of a river that a place belongs to.

use std::collections::HashMap;

use glam::{DVec2, UVec2};

use crate::water_map::{Grid, TileGrid, nodes_between};
use crate::{Region, Station};

/// How far from the centreline the map reaches, in widths.
pub(super) const REACH: f64 = 1.4;
/// Water passes over other water that is this much lower, m.
const OVERPASS: f64 = 0.35;
/// In cells: the upper water's level goes on this far past its edge, and the lower water starts as far again beyond.
/// So no cell of the map that shows water spans the step between them.
const OVERHANG: f64 = 1.42;

/// The nearest place to a node on one pass of the centreline.
#[derive(Clone, Copy)]
pub(super) struct Abreast {
    pub reach: usize,
    /// In steps from the reach's start.
    pub along: f64,
    /// To the right of the centreline, m.
    pub across: f64,
    /// From the centreline, m.
    pub distance: f64,
    /// How far it lies past a square end of the reach, m. It is negative short of that.
    pub past_end: f64,
    pub station: Station,
}

pub(super) struct Lookup<'a> {
    lines: &'a [Vec<Station>],
    grid: Grid,
    /// Whether the source and the mouth are square, as the ends at waterfalls are. Otherwise they are round.
    square_ends: [bool; 2],
    /// For each tile of the map, the reach and the first station of each step that comes near it, in order.
    pub steps: HashMap<UVec2, Vec<(usize, usize)>>,
}

impl Abreast {
    /// How far the node is outside the river, m.
    pub fn outside(&self) -> f64 {
        (self.distance - 0.5 * f64::from(self.station.width)).max(self.past_end)
    }
}

impl<'a> Lookup<'a> {
    pub fn new(lines: &'a [Vec<Station>], grid: Grid, square_ends: [bool; 2]) -> Self {
        let mut steps: HashMap<UVec2, Vec<(usize, usize)>> = HashMap::new();
        for (reach, line) in lines.iter().enumerate() {
            for (index, pair) in line.windows(2).enumerate() {
                let near = Region::of(pair.iter().map(Station::place)).grown(REACH * f64::from(pair[0].width));
                let tile = |corner: DVec2| {
                    TileGrid::tile_of(((corner - grid.origin) / grid.cell).as_uvec2().min(grid.nodes - 2))
                };
                nodes_between(tile(near.min), tile(near.max))
                    .for_each(|it| steps.entry(it).or_default().push((reach, index)));
            }
        }
        Self { lines, grid, square_ends, steps }
    }

    /// The pass that a place in a tile belongs to, and how far the place is from the gap beside any higher water, m.
    /// Also gives any two passes that both cover it.
    pub fn find(&self, tile: UVec2, position: DVec2) -> Option<(Abreast, f64, Option<[usize; 2]>)> {
        let steps = self.steps.get(&tile)?;
        let (mut passes, mut last, mut was_nearing) = (Vec::<Abreast>::with_capacity(4), (f64::MAX, 0.0), false);
        for (place, &(reach, index)) in steps.iter().enumerate() {
            let [from, to] = [index, index + 1].map(|index| self.lines[reach][index].place());
            let along = (position - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            let distance = position.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)));
            let goes_on = place > 0 && steps[place - 1] == (reach, index.wrapping_sub(1));
            let is_nearing = !goes_on || distance < last.0;
            if was_nearing && !(goes_on && is_nearing) {
                passes.push(self.abreast(steps[place - 1], last.1, position));
            }
            (last, was_nearing) = ((distance, along), is_nearing);
        }
        passes.extend(steps.last().filter(|_| was_nearing).map(|&step| self.abreast(step, last.1, position)));

        let overhang = OVERHANG * self.grid.cell;
        let nearest = *passes.iter().min_by(|a, b| a.outside().total_cmp(&b.outside()))?;
        let above = |own: Abreast| passes.iter().filter(move |it| it.station.point.y > own.station.point.y + OVERPASS);
        let covering = above(nearest).filter(|it| it.outside() < overhang);
        let own = covering.max_by(|a, b| a.station.point.y.total_cmp(&b.station.point.y)).copied().unwrap_or(nearest);
        let gap = above(own).map(|it| it.outside() - 2.0 * overhang).fold(f64::MAX, f64::min);
        let is_far_along = |it: &&Abreast| {
            it.reach.abs_diff(own.reach) > 1 || (it.reach == own.reach && (it.along - own.along).abs() > 8.0)
        };
        let other = passes.iter().filter(is_far_along).find(|it| it.outside() < 0.0 && own.outside() < 0.0);
        Some((own, gap, other.map(|it| [it.station.index, own.station.index])))
    }

    fn abreast(&self, (reach, index): (usize, usize), along: f64, position: DVec2) -> Abreast {
        let (line, within) = (&self.lines[reach], along.clamp(0.0, 1.0));
        let (station, way) =
            (line[index].lerp(&line[index + 1], within), line[index + 1].place() - line[index].place());
        let (offset, heading) = (position - station.place(), way.normalize_or_zero());
        let is_square = [reach > 0 || self.square_ends[0], reach + 1 < self.lines.len() || self.square_ends[1]];
        let past_start = if index == 0 && is_square[0] { -along * way.length() } else { f64::MIN };
        let past_end = if index + 2 == line.len() && is_square[1] { (along - 1.0) * way.length() } else { f64::MIN };
        let (past_end, sideways) = (past_start.max(past_end), offset.dot(heading.perp()));
        let distance = if past_end > 0.0 { sideways.abs() } else { offset.length() };
        let is_in_cap = (index == 0 && along < 0.0) || (index + 2 == line.len() && along > 1.0);
        let across = if is_in_cap { sideways } else { distance.copysign(sideways) };
        Abreast { reach, along: index as f64 + within, across, distance, past_end, station }
    }
}
