//! The bed, on the coarser grid on which the surf is solved.

use glam::{DVec2, IVec2, UVec2, Vec2};

use crate::shared::DRY_FLOOR;
use crate::water_map::{Coast, Grid, nodes_between, unpack};
use crate::{Region, parallel};

/// The cell along the shore of a large map, m. Phases are kept unwrapped, so cells can be longer than the waves.
pub(super) const FINE_CELL: f64 = 4.0;
/// In a cell that is at least this many of the floor's, land much smaller than the cell does not stop waves.
const COARSE_STEP: u32 = 6;
/// Ground this high above the sea, m, stops waves even if it is thinner than a cell. Set by eye.
const WALL_HEIGHT: f32 = 0.5;
/// Any deeper water, m, counts as this deep when the bed's overall slope is found. Set by eye.
const DEEP: f32 = 100.0;
/// The bed has an overall slope if the square root of its depth falls by this much across the map, √m. Set by eye.
const LEAST_LEAN: f64 = 0.3;

pub(super) struct Seabed<'a> {
    pub coast: &'a Coast,
    pub grid: Grid,
    /// Metres; negative on the shore, and NaN where the sea cannot reach.
    pub depths: Vec<f32>,
}

impl<'a> Seabed<'a> {
    /// The nodes of `grid` must be among those of the floor.
    pub fn new(coast: &'a Coast, grid: Grid) -> Self {
        let mut bed = Self { coast, grid, depths: Vec::new() };
        let rows = parallel::map(0..grid.nodes.y, |row| {
            (0..grid.nodes.x).map(|column| bed.depth(grid.position(UVec2::new(column, row)))).collect::<Vec<_>>()
        });
        bed.depths = rows.concat();
        bed
    }

    /// The floor's cells in one of its own.
    fn step(&self) -> u32 {
        (self.grid.cell / self.coast.water_map.floor.grid().cell).round() as u32
    }

    /// The distance inside the sea's edge, and the bed's height, m.
    fn floor(&self, position: DVec2) -> Vec2 {
        self.coast.water_map.floor.corners(position).map_or(DRY_FLOOR, |corners| corners.mix(0, unpack))
    }

    fn depth(&self, position: DVec2) -> f32 {
        let near = self.coast.relief.within(Region::around(position, DVec2::splat(self.grid.cell)));
        if near.is_empty() {
            return f32::NAN;
        }
        let (here, step) = (self.floor(position), self.step());
        let along =
            |axis: DVec2| (0..step).map(move |it| position + axis * self.grid.cell * f64::from(it) / f64::from(step));
        let mut lines = DVec2::AXES.into_iter().flat_map(along);
        let wall = (near.highest > WALL_HEIGHT).then(|| lines.find(|&it| self.floor(it).y > WALL_HEIGHT)).flatten();
        match wall.or((here.x < 0.0 || here.y >= 0.0).then_some(position)) {
            Some(land) => self.depth_round_rock(land).unwrap_or((-here.y).min(-1e-3)),
            None => -here.y,
        }
    }

    /// The mean depth round a piece of land, m, if it is so much smaller than a cell that waves would not feel it.
    fn depth_round_rock(&self, land: DVec2) -> Option<f32> {
        let reach = (self.step() >= COARSE_STEP).then_some(self.step() as i32 / 3)?;
        let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        let ring =
            sides.into_iter().flat_map(|side| (-reach..reach).map(move |along| side * reach + side.perp() * along));
        let cell = self.coast.water_map.floor.grid().cell;
        let depths = ring
            .map(|offset| self.floor(land + offset.as_dvec2() * cell))
            .map(|it| (it.x > 0.0 && it.y < 0.0).then_some(-it.y));
        Some(depths.sum::<Option<f32>>()? / (8 * reach) as f32)
    }

    /// The shore that a node has within two cells in a direction, as the floor has it: its distance, m, and its
    /// steepest mean slope out to `reach` metres from it. `None` unless its own cells are much coarser.
    pub fn shore_from(&self, node: usize, landward: Vec2, reach: f32) -> Option<(f32, f32)> {
        let (cell, start) = (self.coast.water_map.floor.grid().cell as f32, self.grid.position(self.grid.node(node)));
        let depth = |along: f32| -self.floor(start + (landward * along).as_dvec2()).y;
        let steps = (self.grid.cell > 2.0 * FINE_CELL).then_some(1..=2 * self.step())?;
        let distance = steps.map(|step| step as f32 * cell).find(|&along| depth(along) <= 0.0)?;
        let stride = cell.max(FINE_CELL as f32);
        let seaward = (1..=(reach / stride).ceil() as u32).map(|step| step as f32 * stride);
        Some((distance - 0.5 * cell, seaward.map(|out| depth(distance - out) / out).fold(0.0, f32::max)))
    }

    /// The direction in which the bed rises overall, judged from the border. `None` if it has no overall slope.
    pub fn shoreward(&self) -> Option<DVec2> {
        let last = self.grid.nodes - 1;
        let speed = |node: UVec2| match self.depths[self.grid.index(node)] {
            depth if depth > 0.0 => f64::from(depth.min(DEEP)).sqrt(),
            _ => 0.0,
        };
        // The mean fall, per metre, of the waves' speed across the map.
        let fall = |first: UVec2, step: UVec2| {
            let falls = nodes_between(UVec2::ZERO, first).map(|node| speed(node) - speed(node + step));
            falls.sum::<f64>() / f64::from((first.max_element() + 1) * step.max_element())
        };
        let lean = DVec2::new(fall(last.with_x(0), last.with_y(0)), fall(last.with_y(0), last.with_x(0)));
        (lean.length() * f64::from(last.max_element()) > LEAST_LEAN).then(|| lean.normalize())
    }

    /// Blurs values along the water, never across land, by an exponential of about `radius` metres.
    pub fn blur(&self, values: &mut [f32], radius: f32) {
        let kept = (-self.grid.cell as f32 / radius).exp();
        let row = self.grid.nodes.x as usize;
        let carried = |(from, from_depth): (f32, f32), to: f32, depth: f32| {
            if (from_depth > 0.0) & (depth > 0.0) { to + (from - to) * kept } else { to }
        };
        // Each step waits for the last, so several rows go at once.
        for (values, depths) in values.chunks_mut(4 * row).zip(self.depths.chunks(4 * row)) {
            let steps = (1..row).map(|to| (to - 1, to)).chain((1..row).rev().map(|from| (from, from - 1)));
            steps.for_each(|(from, to)| {
                for start in (0..values.len()).step_by(row) {
                    let (from, to) = (start + from, start + to);
                    values[to] = carried((values[from], depths[from]), values[to], depths[to]);
                }
            });
        }
        let rows = self.grid.nodes.y as usize;
        for (from, to) in (1..rows).map(|to| (to - 1, to)).chain((1..rows).rev().map(|from| (from, from - 1))) {
            let [from, to] = [from, to].map(|index| index * row..(index + 1) * row);
            let (from_depths, depths) = (&self.depths[from.clone()], &self.depths[to.clone()]);
            let Ok([from, to]) = values.get_disjoint_mut([from, to]) else { continue };
            for ((to, &depth), (&from, &from_depth)) in to.iter_mut().zip(depths).zip(from.iter().zip(from_depths)) {
                *to = carried((from, from_depth), *to, depth);
            }
        }
    }
}
