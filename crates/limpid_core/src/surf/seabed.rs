//! The bed, on the coarser grid on which the surf is solved.

use glam::{DVec2, UVec2};

use crate::water_map::{Grid, WaterMap, nodes_between, unpack};

/// The most cells along a side. Phases are kept unwrapped, so cells can be longer than the waves.
const MOST_CELLS: u32 = 512;
/// Ground this high above the sea, m, stops waves even if it is thinner than a cell. Set by eye.
const WALL_HEIGHT: f32 = 0.5;
/// Any deeper water, m, counts as this deep when the bed's overall slope is found. Set by eye.
const DEEP: f32 = 100.0;
/// The bed has an overall slope if the square root of its depth falls by this much across the map, √m. Set by eye.
const LEAST_LEAN: f64 = 0.3;

pub(super) struct Seabed {
    pub grid: Grid,
    /// Metres; negative on the shore, and NaN where the sea cannot reach.
    pub depths: Vec<f32>,
}

impl Seabed {
    pub fn new(water_map: &WaterMap) -> Self {
        let fine = water_map.floor.grid();
        let (grid, step) = fine.thinned(MOST_CELLS);
        let floor = |node: UVec2| water_map.floor.corners(fine.position(node)).map(|corners| corners.mix(0, unpack));
        let depth = |node: UVec2| {
            let here = floor(node * step)?;
            let last = node * step + step - 1;
            let lines = nodes_between(node * step, last.with_y(node.y * step))
                .chain(nodes_between(node * step, last.with_x(node.x * step)));
            let is_wall = here.x < 0.0 || lines.filter_map(floor).any(|there| there.y > WALL_HEIGHT);
            Some(if is_wall { (-here.y).min(-1e-3) } else { -here.y })
        };
        Self { grid, depths: grid.all().map(|node| depth(node).unwrap_or(f32::NAN)).collect() }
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
        let (row, count) = (self.grid.nodes.x as usize, self.grid.count());
        let mut carry = |from: usize, to: usize| {
            if self.depths[from] > 0.0 && self.depths[to] > 0.0 {
                values[to] += (values[from] - values[to]) * kept;
            }
        };
        (1..count).filter(|index| index % row > 0).for_each(|index| carry(index - 1, index));
        (1..count).rev().filter(|index| index % row > 0).for_each(|index| carry(index, index - 1));
        (row..count).for_each(|index| carry(index - row, index));
        (row..count).rev().for_each(|index| carry(index, index - row));
    }
}
