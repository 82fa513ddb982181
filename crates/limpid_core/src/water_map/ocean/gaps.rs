//! Makes up a bed where there is no ground. It falls away from the nearest, at [`UNMAPPED_BED_SLOPE`].

use std::collections::BTreeMap;

use glam::UVec2;

use super::blocks::{Blocks, Window};
use crate::shared::UNMAPPED_BED_SLOPE;
use crate::water_map::{Grid, nodes_between};

/// The depth far from any ground, m.
const ABYSS: f32 = 2000.0;

/// The made-up bed over the whole map, on a coarse grid. It tells each block of the ground beyond its margin.
pub(super) struct Gaps {
    blocks: Blocks,
    grid: Grid,
    /// Empty if no ground has a rim.
    beds: Vec<f32>,
}

/// The coarse grid, and the map's cells in one of its own.
fn coarse(blocks: Blocks) -> (Grid, u32) {
    let step = blocks.margin / 2;
    (blocks.grid.every(step), step)
}

/// The bed that the rims of a block's ground give the coarse nodes round them, by their indices.
pub(super) fn rims(blocks: Blocks, block: Window, beds: &[f32]) -> Vec<(usize, f32)> {
    let ((coarse, step), grid, mut rims) = (coarse(blocks), blocks.nodes(block, 0), BTreeMap::new());
    for index in (0..grid.count()).filter(|&index| !beds[index].is_nan()) {
        if grid.around(index).into_iter().flatten().any(|next| beds[next].is_nan()) {
            let node = block.first + grid.node(index);
            for corner in nodes_between(node / step, (node + step - 1) / step) {
                let fall = UNMAPPED_BED_SLOPE * grid.cell as f32 * node.manhattan_distance(corner * step) as f32;
                let bed = rims.entry(coarse.index(corner)).or_insert(-ABYSS);
                *bed = bed.max(beds[index].min(0.0) - fall);
            }
        }
    }
    rims.into_iter().collect()
}

/// Raises each of `gaps`, which are in order, to what falls away from the nodes round it.
fn spread(grid: Grid, beds: &mut [f32], gaps: impl DoubleEndedIterator<Item = usize> + Clone) {
    for index in gaps.clone().chain(gaps.rev()) {
        let beside = grid.around(index).into_iter().flatten().map(|next| beds[next].min(0.0));
        beds[index] = beside.fold(beds[index], |bed, beside| bed.max(beside - UNMAPPED_BED_SLOPE * grid.cell as f32));
    }
}

impl Gaps {
    pub fn new<'a>(blocks: Blocks, rims: impl Iterator<Item = &'a (usize, f32)>) -> Self {
        let ((grid, _), mut beds) = (coarse(blocks), Vec::new());
        for &(index, bed) in rims {
            beds.resize(grid.count(), -ABYSS);
            beds[index] = beds[index].max(bed);
        }
        let all = 0..beds.len();
        spread(grid, &mut beds, all);
        Self { blocks, grid, beds }
    }

    fn at(&self, coarse_node: UVec2) -> f32 {
        self.beds.get(self.grid.index(coarse_node)).copied().unwrap_or(-ABYSS)
    }

    /// Whether it is the same as another, over the same blocks, within a window.
    pub fn agrees_with(&self, other: &Self, window: Window) -> bool {
        let (_, step) = coarse(self.blocks);
        nodes_between(window.first / step, window.last / step + 1).all(|node| self.at(node) == other.at(node))
    }

    /// Replaces each NaN in the `beds` of a window, whose cells are doubled so many times.
    pub fn fill(&self, window: Window, doublings: u32, beds: &mut [f32]) {
        let ((_, step), grid) = (coarse(self.blocks), self.blocks.nodes(window, doublings));
        let gaps: Vec<usize> = (0..grid.count()).filter(|&index| beds[index].is_nan()).collect();
        for &index in &gaps {
            let node = window.first + (grid.node(index) << doublings);
            let is_inner = node.cmpgt(UVec2::ZERO) & node.cmplt(self.blocks.grid.nodes - 1);
            beds[index] = if ((node.cmpeq(window.first) | node.cmpeq(window.last)) & is_inner).any() {
                let (corner, within) = (node / step, (node % step).as_vec2() / step as f32);
                let along = |first: UVec2| self.at(first) + (self.at(first + UVec2::X) - self.at(first)) * within.x;
                along(corner) + (along(corner + UVec2::Y) - along(corner)) * within.y
            } else {
                -ABYSS
            };
        }
        spread(grid, beds, gaps.iter().copied());
    }
}
