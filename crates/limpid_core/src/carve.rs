//! Cuts the beds and banks of rivers and lakes into a heightmap.

use glam::{DVec2, UVec2, Vec2};

use crate::math::ease;
use crate::water_map::distances_inside;
use crate::{Course, Heightmap, Inland, Outline, Region, Station};

/// The rise over run of a bank: about the steepest at which soil rests.
const BANK_SLOPE: f32 = 0.7;
/// The ground beside the water is raised to this far above it, m.
const FREEBOARD: f32 = 0.3;
/// Banks reach no farther than this from the water, m.
const WIDEST_BANK: f32 = 80.0;
/// The waterline lies at this share of a river's width, so that the ground hides the edge of its surface.
const WETTED_SHARE: f32 = 0.94;
/// A plunge pool is deeper than its river by this share of the fall. Set by eye.
const POOL_SHARE: f32 = 0.12;
/// A lake with no `depth` is this share of its width deep, within these bounds, m. Set by eye.
const LAKE_DEPTH: (f32, [f32; 2]) = (0.08, [0.5, 12.0]);

struct Carving<'a> {
    map: &'a Heightmap,
    heights: Vec<f32>,
    /// Whether this pass raises banks, or cuts.
    is_raising: bool,
}

impl Heightmap {
    /// The same ground, with a bed and banks for each river, and for each lake that has an outline. Places count from the
    /// heightmap's middle. The ground is cut down where it is above the water, and banked up where it is below. A body
    /// that is not valid, a lake that fills a basin, and a flow change nothing.
    #[must_use]
    pub fn carved<'a>(&self, bodies: impl IntoIterator<Item = &'a Inland>) -> Self {
        let bodies: Vec<&Inland> = bodies.into_iter().filter(|body| body.validate().is_ok()).collect();
        let mut carving = Carving { map: self, heights: self.heights().to_vec(), is_raising: true };
        // All banks come first, so that none dams another's bed.
        for is_raising in [true, false] {
            carving.is_raising = is_raising;
            for body in &bodies {
                match body {
                    Inland::River(course) => carving.river(course),
                    Inland::Lake { outline, level, .. } => carving.lake(outline, *level, body.stated_depth()),
                    Inland::Flow(_) => {}
                }
            }
        }
        self.with_heights(carving.heights)
    }
}

impl Carving<'_> {
    fn position(&self, sample: UVec2) -> DVec2 {
        sample.as_dvec2() * self.map.cell().as_dvec2() - self.map.size() / 2.0
    }

    fn samples_in(&self, region: Region) -> impl Iterator<Item = (usize, DVec2)> + use<> {
        let (cell, half, samples) = (self.map.cell().as_dvec2(), self.map.size() / 2.0, self.map.samples());
        let (first, end) = (
            ((region.min + half) / cell).ceil().as_uvec2(),
            ((region.max + half) / cell + 1.0).as_uvec2().min(samples),
        );
        let all = (first.y..end.y).flat_map(move |row| (first.x..end.x).map(move |column| UVec2::new(column, row)));
        all.map(move |it| (it.y as usize * samples.x as usize + it.x as usize, it.as_dvec2() * cell - half))
    }

    /// How far banks must reach from water at `level` in a region, to meet the ground.
    fn bank_width(&self, water: Region, level: f32) -> f64 {
        let mut width: f32 = 2.0 * self.map.cell().max_element() + 1.0;
        loop {
            let gaps = self.samples_in(water.grown(width.into())).map(|(index, at)| {
                let ashore = at.distance(at.clamp(water.min, water.max)) as f32;
                (ashore > 0.5 * width).then(|| (self.map.heights()[index] - level).abs() - BANK_SLOPE * ashore)
            });
            if width >= WIDEST_BANK || !gaps.flatten().any(|gap| gap > 0.0) {
                return f64::from(width + 2.0 * self.map.cell().max_element() + 2.0);
            }
            width *= 1.6;
        }
    }

    /// `ashore` is the distance outside the water, m, and `bed` the height of its bed under `level`, for inside.
    fn shape(&mut self, index: usize, level: f32, ashore: f32, bed: f32) {
        let (height, crown) = (&mut self.heights[index], FREEBOARD / BANK_SLOPE + self.map.cell().max_element());
        if height.is_nan() {
        } else if self.is_raising {
            *height = height.max(level + FREEBOARD - BANK_SLOPE * (ashore - crown).max(0.0));
        } else {
            *height = height.min(level + if ashore < 0.0 { -bed } else { BANK_SLOPE * ashore });
        }
    }

    fn river(&mut self, course: &Course) {
        let least = f64::from(self.map.cell().min_element());
        let reaches = course.reaches(|width| (0.5 * f64::from(width)).max(least));
        let Some(&mouth) = reaches.last().and_then(|line| line.last()) else { return };
        for (reach, line) in reaches.iter().enumerate() {
            let fall = reach
                .checked_sub(1)
                .map_or(0.0, |above| (reaches[above][reaches[above].len() - 1].point.y - line[0].point.y) as f32);
            let ends = [
                (line[0], line[1], reach > 0),
                (line[line.len() - 1], line[line.len() - 2], reach + 1 < reaches.len()),
            ];
            for pair in line.windows(2) {
                // No bank is raised where the river has come down to its mouth, which may be in a lake or the sea.
                let is_at_mouth =
                    |it: &Station| it.point.y < mouth.point.y + f64::from(FREEBOARD) && self.is_under(mouth, course);
                if self.is_raising && is_at_mouth(&pair[1]) {
                    continue;
                }
                let water = Region::of(pair.iter().map(Station::place))
                    .grown(0.5 * f64::from(pair[0].width.max(pair[1].width)));
                let reach = self.bank_width(water, pair[0].point.y as f32);
                let (from, way) = (pair[0].place(), pair[1].place() - pair[0].place());
                for (index, at) in self.samples_in(water.grown(reach)) {
                    // The ground stays sheer at a fall.
                    let is_past = |&(end, inner, is_fall): &(Station, Station, bool)| {
                        is_fall
                            && end.place().distance(from) < 2.0 * reach + 2.0 * f64::from(end.width)
                            && (at - end.place()).dot(end.place() - inner.place()) > 0.0
                    };
                    if ends.iter().any(is_past) {
                        continue;
                    }
                    let here = pair[0]
                        .lerp(&pair[1], ((at - from).dot(way) / way.length_squared().max(1e-12)).clamp(0.0, 1.0));
                    let (distance, half) = (at.distance(here.place()) as f32, 0.5 * WETTED_SHARE * here.width);
                    let pool =
                        POOL_SHARE * fall * ease(fall + here.width, 0.0, here.place().distance(line[0].place()) as f32);
                    let depth = here.depth.unwrap_or_else(|| course.natural_depth() * course.deepening(&here)) + pool;
                    self.shape(index, here.point.y as f32, distance - half, depth * (1.0 - (distance / half).powi(4)));
                }
            }
        }
    }

    /// Whether the ground at a river's mouth is lower than its surface all round.
    fn is_under(&self, mouth: Station, course: &Course) -> bool {
        let is_low = |way: DVec2| {
            self.map
                .height_at(mouth.place() + way * f64::from(course.width_range()[1]))
                .is_none_or(|it| f64::from(it) < mouth.point.y)
        };
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().filter(|way| is_low(*way)).count()
            >= 3
    }

    fn lake(&mut self, outline: &Outline, level: Option<f32>, depth: Option<f32>) {
        let rim: Vec<DVec2> = match outline {
            Outline::Basin(_) => return,
            Outline::Circle { center, radius } => {
                (0..64).map(|it| center + DVec2::from_angle(f64::from(it) * 0.098) * f64::from(*radius)).collect()
            }
            Outline::Edges(edges) => {
                edges.iter().flat_map(|[from, to]| (0..8).map(move |it| from.lerp(*to, f64::from(it) / 8.0))).collect()
            }
        };
        let lowest = rim.iter().filter_map(|at| self.map.height_at(*at)).reduce(f32::min);
        let Some(level) = level.or(lowest.map(|height| height - FREEBOARD)) else { return };
        let (water, whole) =
            (outline.region(), Region::of([UVec2::ZERO, self.map.samples() - 1].map(|it| self.position(it))));
        let depth = depth.unwrap_or_else(|| {
            (LAKE_DEPTH.0 * water.size().min_element() as f32).clamp(LAKE_DEPTH.1[0], LAKE_DEPTH.1[1])
        });
        let reach = self.bank_width(water, level).max((2.0 * depth / BANK_SLOPE).min(WIDEST_BANK).into());
        let region = water.grown(reach);
        if !region.meets(whole) {
            return;
        }
        let cell = f64::from(self.map.cell().min_element()).max(region.size().max_element() / 1024.0);
        let grid =
            crate::water_map::Grid { origin: region.min - cell, cell, nodes: (region.size() / cell).as_uvec2() + 4 };
        let distances = match outline {
            Outline::Edges(edges) => distances_inside(grid, edges, reach),
            _ => grid
                .all()
                .map(|it| (0.5 * water.size().x - grid.position(it).distance(water.min.midpoint(water.max))) as f32)
                .collect(),
        };
        let Ok(distances) = Heightmap::new(grid.nodes, Vec2::splat(cell as f32), distances) else { return };
        let (middle, margin) = (
            grid.region().min.midpoint(grid.region().max),
            self.map.cell().max_element().min(0.05 * water.size().min_element() as f32),
        );
        for (index, at) in self.samples_in(region) {
            if let Some(inside) = distances.height_at(at - middle).filter(|it| f64::from(*it) > -0.99 * reach) {
                self.shape(index, level, margin - inside, depth * (BANK_SLOPE * (inside - margin) / depth).tanh());
            }
        }
    }
}
