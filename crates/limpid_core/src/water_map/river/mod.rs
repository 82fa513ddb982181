//! Bakes the water map of a river.

mod channel;
mod current;
mod falls;
mod joins;
mod lookup;
mod network;
mod reach;

use std::collections::HashMap;

use glam::{DVec2, DVec3, FloatExt, UVec2, Vec2};

use self::channel::{STEP, Section};
pub(crate) use self::joins::Host;
use self::joins::join;
use self::lookup::{Lookup, REACH};
pub(crate) use self::network::{Inflows, network};
use self::reach::Reaches;
use super::tile_grid::TILE_CELLS;
use super::{Grid, RiverFault, RunningNode, RunningTile, WaterMap, nodes_between, unpack};
use crate::math::ease;
use crate::shallows::SIDE;
use crate::shared::{BED_SLACK, FIELD_BLEND_WORD, FIELD_FLOW_WORD};
use crate::{Course, Ground, Region, Station, parallel};

/// The most cells along a side of the map, and across the river where it is widest. Only those near it are kept.
const MOST_CELLS: f64 = 16_384.0;
const MOST_ACROSS: f64 = 96.0;

struct RiverBake<'a> {
    course: &'a Course,
    ground: &'a Ground,
    grid: Grid,
    lookup: Lookup<'a>,
    reaches: Reaches,
    /// At the source and at the mouth.
    hosts: [Option<Host<'a>>; 2],
}

impl WaterMap {
    /// Also gives which of `hosts` it leaves and which it enters.
    pub(crate) fn of_river(
        course: &Course,
        ground: &Ground,
        hosts: &[Host],
        inflows: &Inflows,
    ) -> (Self, [Option<usize>; 2]) {
        let mut lines = course.reaches(|width| STEP * f64::from(width));
        let Some(last) = lines.len().checked_sub(1) else { return (Self::dry(), [None; 2]) };
        lines[0].reverse();
        let source = join(&mut lines[0], hosts, false);
        lines[0].reverse();
        let joined = [source, join(&mut lines[last], hosts, true)];

        let sections = lines.iter().map(|line| Section::all(line, course, ground)).collect();
        let end = lines[last][lines[last].len() - 1];
        let below = hosts.iter().filter_map(|host| host.level_below(&lines[last])).reduce(f64::max);
        let reaches = Reaches::new(sections, course, ground, inflows, below.filter(|_| joined[1].is_none()));

        let [narrowest, widest] = course.width_range().map(f64::from);
        let region = Region::of(lines.iter().flatten().map(Station::place)).grown(REACH * widest);
        let cell = (narrowest / SIDE as f64).max(widest / MOST_ACROSS).max(region.size().max_element() / MOST_CELLS);
        let grid = Grid { origin: region.min, cell, nodes: (region.size() / cell).as_uvec2() + 2 };
        let hosts = joined.map(|index| Some(hosts[index?]));
        let falls_at_end = reaches
            .waterfalls
            .last()
            .is_some_and(|it| it.jets[0].lip.y - f64::from(it.jets[0].drop) < end.point.y - 1.0);
        let square_ends = [hosts[0].is_some_and(Host::is_river), hosts[1].is_some_and(Host::is_river) || falls_at_end];
        let mut bake =
            RiverBake { course, ground, grid, lookup: Lookup::new(&lines, grid, square_ends), reaches, hosts };
        // The map's cells cut sheer banks and rocks otherwise than the sections' do.
        let map = bake.map(lines[0][0].point.y as f32);
        let is_off = bake.reaches.correct(|section| map.discharge_at(section, ground));
        (if is_off { bake.map(map.level) } else { map }, joined)
    }

    /// What a query finds to cross a section, m³/s. `None` where the section is cut, or in a host.
    fn discharge_at(&self, section: &Section, ground: &Ground) -> Option<f32> {
        const SAMPLES: usize = 8 * SIDE;
        let (width, mut sum) = (section.station.width, 0.0);
        for sample in 0..SAMPLES {
            let across = ((sample as f64 + 0.5) / SAMPLES as f64 - 0.5) * f64::from(width);
            let position = section.station.place() + section.heading.perp() * across;
            let ((level, baked), field) = (self.level_and_depth(position)?, self.field.corners(position)?);
            (field.mix(FIELD_BLEND_WORD, unpack).y == 0.0).then_some(())?;
            let to_ground =
                ground.height_at(position).map(|height| level - height).filter(|it| *it < baked + BED_SLACK);
            let depth = to_ground.unwrap_or(baked).min(section.floor.unwrap_or(f32::MAX)).max(0.0);
            sum += f32::from(baked > 0.0) * depth * field.mix(FIELD_FLOW_WORD, unpack).dot(section.heading.as_vec2());
        }
        Some(sum * width / SAMPLES as f32)
    }
}

impl RiverBake<'_> {
    fn map(&self, level: f32) -> WaterMap {
        let mut keys: Vec<UVec2> = self.lookup.steps.keys().copied().collect();
        keys.sort_unstable_by_key(|key| (key.y, key.x));
        let baked = parallel::map(&keys, |&key| self.tile(key, level));
        let faults = self.reaches.faults.iter().copied().chain(baked.iter().find_map(|(_, fault)| *fault)).collect();
        let tiles: HashMap<UVec2, RunningTile> =
            keys.into_iter().zip(baked).filter_map(|(key, it)| Some((key, it.0?))).collect();
        WaterMap::running(
            level,
            self.grid,
            tiles,
            self.course.width_range()[1],
            self.reaches.waterfalls.clone(),
            faults,
        )
    }

    /// `None` if it is too far from the water for a mesh to need it.
    fn tile(&self, key: UVec2, level: f32) -> (Option<RunningTile>, Option<RiverFault>) {
        let mut fault = None;
        let node = |node: UVec2| {
            let position = self.grid.position(node);
            let (node, crossing) = self.node(key, position).unwrap_or_default();
            fault =
                fault.or(crossing.map(|[a, b]| RiverFault::Crosses { place: position, points: [a.min(b), a.max(b)] }));
            node
        };
        let nodes: Vec<RunningNode> = nodes_between(key * TILE_CELLS, (key + 1) * TILE_CELLS).map(node).collect();
        let is_near = nodes.iter().any(|node| f64::from(node.edge) > -6.0 * self.grid.cell);
        (is_near.then(|| RunningTile::new(level, nodes.into_iter())), fault)
    }

    fn node(&self, tile: UVec2, position: DVec2) -> Option<(RunningNode, Option<[usize; 2]>)> {
        let (here, gap, crossing) = self.lookup.find(tile, position)?;
        let (station, width) = (here.station, f64::from(here.station.width));
        let (section, water, slope) = self.reaches.water_at(here.reach, here.along, here.across / width);
        let is_nearer_mouth = match self.hosts {
            [Some(_), Some(_)] => self.reaches.is_in_second_half(here.reach, here.along),
            [source, _] => source.is_none(),
        };
        let point = DVec3::new(position.x, station.point.y, position.y);
        let in_host = self.hosts[usize::from(is_nearer_mouth)].map_or(0.0, |host| host.nearness(point, width));
        let level = station.point.y as f32 + water.rise * (1.0 - in_host);
        let ground = self.ground.height_at(position);
        let depth = section.depth_over(ground, level, self.course);
        let blend = in_host * (1.0 - station.strength * ease(0.65, 0.25, (here.distance / width) as f32));
        // Inside its host the river widens past its plume, so that the two overlap where their surfaces match. Set by eye.
        let inside = (width * (0.5 + 0.45 * f64::from(in_host)) - here.distance).min(-here.past_end);
        let turned = |own: Vec2| section.heading.as_vec2().rotate(own);
        let node = RunningNode {
            edge: inside.min(gap) as f32,
            level,
            depth: depth.lerp(ground.map_or(depth, |height| level - height), in_host),
            slope: turned(slope) * (1.0 - in_host),
            flow: turned(water.velocity),
            foam: water.foam,
            blend: if is_nearer_mouth { blend } else { -blend },
        };
        Some((node, crossing))
    }
}
