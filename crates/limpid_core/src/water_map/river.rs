//! Bakes the water map of a river.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt, UVec2, Vec2, Vec3Swizzles};

use super::joins::{Host, Station, join};
use super::{FieldNode, Grid, TileGrid, WaterMap, nodes_between, pack};
use crate::math::ease;
use crate::shared::{FIELD_RISE_WORD, FIELD_WORDS, FLOOR_WORDS};
use crate::{Course, Ground, Region};

/// In river widths: the step along the centreline, the map's cell, and how far from the centreline the map reaches.
const STEP: f64 = 0.25;
const CELL: f64 = 1.0 / 16.0;
const REACH: f64 = 1.4;
/// A mesh needs this many cells across a river to follow it.
pub(crate) const CELLS_ACROSS_RIVER: f32 = 8.0;
/// The most cells along a side. Only those near the river are kept.
const MOST_CELLS: f64 = 16_384.0;
/// Rapids have a step every so many widths (Chin 1999).
const STEP_WIDTHS: f64 = 0.8;
/// Water starts to turn white at the first slope and is all white at the second, which is where riffles give way to
/// cascades (Montgomery and Buffington 1997).
const RAPIDS_SLOPES: [f32; 2] = [0.02, 0.12];
/// The current at the banks is slower than in midstream by this fraction. Set by eye.
const BANK_DRAG: f32 = 0.6;
/// The most foam that rapids make, and that the wake of a rock makes. Set by eye.
const RAPIDS_FOAM: f32 = 0.8;
const WAKE_FOAM: f32 = 0.7;
/// How much of a rapid's fall is gathered into steps. Under 1, the water never climbs. Set by eye.
const STEPPED_SHARE: f64 = 0.7;
/// Foam lasts about this long, s, so it trails behind what makes it. Set by eye.
const FOAM_SECONDS: f64 = 2.5;
/// A river counts as raised, as on an aqueduct, where the ground is more than this many natural depths below it.
const RAISED_DEPTHS: f32 = 3.0;

impl Course {
    /// All that it could cover.
    pub(crate) fn region(&self) -> Region {
        Region::of(self.centreline(f64::from(self.width)).iter().map(|point| point.xz()))
            .grown(5.0 * f64::from(self.width))
    }
}

/// The place on the centreline that is nearest to a node.
struct Abreast {
    distance: f64,
    level: f64,
    downstream: DVec2,
    strength: f32,
    /// White water from the steepness of the bed, from 0 to 1.
    rapids: f32,
    is_nearer_mouth: bool,
    is_raised: bool,
}

struct RiverBake<'a> {
    course: &'a Course,
    ground: &'a Ground,
    width: f64,
    grid: Grid,
    line: Vec<Station>,
    rapids: Vec<f32>,
    /// For each stretch of the line, whether it is carried above the ground.
    raised: Vec<bool>,
    /// For each tile of the map, the stretches of the line that come near it.
    stretches: HashMap<UVec2, Vec<usize>>,
    /// At the source and at the mouth.
    hosts: [Option<Host<'a>>; 2],
}

impl WaterMap {
    /// Also gives which of `hosts` it leaves and which it enters.
    pub(crate) fn of_river(course: &Course, ground: &Ground, hosts: &[Host]) -> (Self, [Option<usize>; 2]) {
        let width = f64::from(course.width);
        let mut line: Vec<Station> =
            course.centreline(STEP * width).into_iter().map(|point| Station { point, strength: 1.0 }).collect();
        let joined = [(); 2].map(|()| {
            line.reverse();
            join(&mut line, hosts, width, STEP * width)
        });

        let region = Region::of(line.iter().map(|station| station.point.xz())).grown(REACH * width);
        let cell = (CELL * width).max(region.size().max_element() / MOST_CELLS);
        let grid = Grid { origin: region.min, cell, nodes: (region.size() / cell).as_uvec2() + 2 };
        let mut stretches: HashMap<UVec2, Vec<usize>> = HashMap::new();
        for (index, pair) in line.windows(2).enumerate() {
            let near = Region::of(pair.iter().map(|station| station.point.xz())).grown(REACH * width);
            let [first, last] =
                [near.min, near.max].map(|corner| TileGrid::tile_of(((corner - grid.origin) / cell).as_uvec2()));
            nodes_between(first, last).for_each(|tile| stretches.entry(tile).or_default().push(index));
        }
        let (rapids, hosts) = (rapids_along(&line, course), joined.map(|index| Some(hosts[index?])));
        let raised = line.windows(2).map(|pair| is_raised(pair[0].point, pair[1].point, course, ground)).collect();
        let bake = RiverBake { course, ground, width, grid, line, rapids, raised, stretches, hosts };

        let level = bake.line[0].point.y as f32;
        let is_used = |first, _| bake.stretches.contains_key(&TileGrid::tile_of(first));
        let floor = TileGrid::new(grid, FLOOR_WORDS, is_used, |node, words| words.push(pack(bake.floor(node))));
        let field =
            TileGrid::new(grid, FIELD_WORDS, is_used, |node, words| words.extend(bake.field(node, level).words()));
        let widen = |span: Vec2, node: &[u32]| {
            Vec2::new(
                span.x.min(f32::from_bits(node[FIELD_RISE_WORD])),
                span.y.max(f32::from_bits(node[FIELD_RISE_WORD])),
            )
        };
        let pieces = field
            .tiles()
            .map(|(region, words)| (region, words.chunks(FIELD_WORDS).fold(Vec2::new(f32::MAX, f32::MIN), widen)))
            .collect();
        (Self { level, floor, field, pieces, widest_cell: course.width / CELLS_ACROSS_RIVER, slosh: 0.0 }, joined)
    }
}

/// How white the water is at each station, from the slope there and the foam carried from upstream.
fn rapids_along(line: &[Station], course: &Course) -> Vec<f32> {
    let trail = FOAM_SECONDS * f64::from(course.speed) + 0.1;
    let stretches = line.windows(2).scan(0.0, |foam: &mut f32, pair| {
        let drop = pair[0].point - pair[1].point;
        let length = drop.xz().length().max(1e-6);
        *foam = ease(RAPIDS_SLOPES[0], RAPIDS_SLOPES[1], (drop.y / length) as f32)
            .max(*foam * (-length / trail).exp() as f32);
        Some(*foam)
    });
    std::iter::once(0.0).chain(stretches).collect()
}

/// Whether a stretch of a river is in the air: the ground is far below it, and does not rise on both sides to hold it.
fn is_raised(from: DVec3, to: DVec3, course: &Course, ground: &Ground) -> bool {
    let across = (to - from).xz().normalize_or_zero().perp() * f64::from(course.width);
    let far_below = from.y as f32 - RAISED_DEPTHS * course.natural_depth();
    let is_low = |widths: f64| ground.height_at(from.xz() + across * widths).is_some_and(|height| height < far_below);
    is_low(0.0) && [-1.0, 1.0].into_iter().any(|side| [0.5, 1.0, REACH].into_iter().all(|out| is_low(side * out)))
}

impl RiverBake<'_> {
    fn abreast(&self, node: UVec2) -> Abreast {
        // A node on the border of two tiles gets the same answer in both.
        let tiles = nodes_between(TileGrid::tile_of(node.max(UVec2::ONE) - 1), TileGrid::tile_of(node));
        let position = self.grid.position(node);
        let place = |&index: &usize| {
            let [from, to] = [index, index + 1].map(|index| self.line[index].point.xz());
            let along = ((position - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
            (position.distance(from.lerp(to, along)), index, along)
        };
        let near = tiles.filter_map(|tile| self.stretches.get(&tile)).flatten();
        let (distance, index, along) = near.map(place).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::MAX, 0, 0.0));
        let heading = |index: usize| {
            (self.line[(index + 1).min(self.line.len() - 1)].point - self.line[index.max(1) - 1].point).xz()
        };
        let (from, to) = (self.line[index], self.line[index + 1]);
        let rapids = self.rapids[index].lerp(self.rapids[index + 1], along as f32);
        // Steep water falls in steps with pools between, and is whitest below each step. The wander of the steps and
        // the pattern of their foam are set by eye.
        let wander = |x: f64, z: f64| (position.dot(DVec2::new(x, z)) / self.width).sin();
        let phase =
            TAU / STEP_WIDTHS * STEP * (index as f64 + along) + 1.1 * wander(2.3, 1.1) + 0.7 * wander(-2.9, 4.7);
        let drop = |index: usize| {
            0.5 * (self.line[index.max(1) - 1].point.y - self.line[(index + 1).min(self.line.len() - 1)].point.y)
        };
        let fall = drop(index).lerp(drop(index + 1), along) / STEP * STEP_WIDTHS / TAU;
        Abreast {
            distance,
            level: from.point.y.lerp(to.point.y, along) - STEPPED_SHARE * f64::from(rapids) * fall * phase.sin(),
            downstream: heading(index).lerp(heading(index + 1), along).normalize_or_zero(),
            strength: from.strength.lerp(to.strength, along as f32),
            rapids: rapids * (0.62 + 0.38 * (phase - 1.0).cos() + 0.12 * wander(13.0, -9.0)) as f32,
            is_nearer_mouth: match self.hosts {
                [Some(_), Some(_)] => 2 * index > self.line.len(),
                [source, _] => source.is_none(),
            },
            is_raised: self.raised[index],
        }
    }

    fn in_host(&self, position: DVec2, here: &Abreast) -> f32 {
        let point = DVec3::new(position.x, here.level, position.y);
        self.hosts[usize::from(here.is_nearer_mouth)].map_or(0.0, |host| host.nearness(point, self.width))
    }

    /// The ground's height above `level`, m. With none, the river is at least as deep as it is wide.
    fn bed(&self, position: DVec2, level: f64) -> f32 {
        let unknown = -self.course.width.max(self.course.depth.unwrap_or(0.0));
        self.ground.height_at(position).map_or(unknown, |height| height - level as f32)
    }

    fn floor(&self, node: UVec2) -> [f32; 2] {
        let (position, here) = (self.grid.position(node), self.abreast(node));
        let (in_host, bed) = (self.in_host(position, &here), self.bed(position, here.level));
        // Inside its host the river widens past its plume, so that the two overlap where their surfaces match. Set by
        // eye.
        let half_width = self.course.width * (0.5 + 0.45 * in_host);
        let depth = self.course.depth.or(here.is_raised.then(|| self.course.natural_depth()));
        [half_width - here.distance as f32, depth.map_or(bed, |depth| bed.max(-depth).lerp(bed, in_host))]
    }

    fn field(&self, node: UVec2, map_level: f32) -> FieldNode {
        let (position, here, speed) = (self.grid.position(node), self.abreast(node), self.course.speed);
        let (widths, bed) = ((here.distance / self.width) as f32, |at| self.bed(at, here.level));
        let blend = self.in_host(position, &here) * (1.0 - here.strength * ease(0.65, 0.25, widths));

        // The current slackens at the banks, and parts where the bed rises to the surface. Set by eye.
        let mut flow = here.downstream.as_vec2() * speed * (1.0 - BANK_DRAG * (2.0 * widths).min(1.0).powi(4));
        let rise = |axis: DVec2| bed(position + axis * self.grid.cell) - bed(position - axis * self.grid.cell);
        let uphill = Vec2::new(rise(DVec2::X), rise(DVec2::Y)) / (2.0 * self.grid.cell as f32);
        flow -= ease(-0.5, 0.0, bed(position)) * uphill * uphill.dot(flow) / (uphill.length_squared() + 0.05);

        // Foam trails behind whatever nearly breaks the surface upstream. The thresholds are set by eye.
        let wake = (-1..12).filter(|_| widths < 0.5).map(|step| {
            let behind = f64::from(step) / 12.0;
            let at = position - here.downstream * behind * FOAM_SECONDS * f64::from(speed);
            ease(-0.25, 0.0, bed(at)) * (1.0 - behind.abs() as f32).powi(2)
        });
        let wake = wake.fold(0.0, f32::max) * ease(0.45, 0.3, widths) * ease(0.3, 2.5, speed);
        FieldNode {
            rise: here.level as f32 - map_level,
            flow,
            fetches: [self.course.width; 4],
            foam: 1.0 - (1.0 - RAPIDS_FOAM * here.rapids) * (1.0 - WAKE_FOAM * wake),
            blend: if here.is_nearer_mouth { blend } else { -blend },
        }
    }
}
