//! Bakes one block of the ocean's floor.

use glam::UVec2;

use super::Flooded;
use super::blocks::Window;
use super::scan::Scan;
use crate::water_map::{flood, nodes_between, pack};

/// No swash runs higher than this above the still level, m.
const HIGHEST_SHORE: f32 = 4.0;

pub(super) struct Floor {
    /// Nodes along each row.
    columns: u32,
    /// Empty if the sea is nowhere near.
    words: Vec<u32>,
}

impl Floor {
    pub fn new(flooded: &Flooded, block: Window, scan: &Scan) -> Self {
        let (blocks, doublings) = (flooded.blocks, flooded.blocks.most_doublings);
        let is_all_under = scan.highest < 0.0 && !scan.has_gaps;
        let window = if is_all_under { block } else { blocks.with_margin(block) };
        let columns = blocks.nodes(block, doublings).nodes.x;
        if !flooded.reach.meets(window) {
            return Self { columns, words: Vec::new() };
        }
        let grid = blocks.nodes(window, doublings);
        let mut beds = super::beds(grid, flooded.level, &flooded.ground.within(blocks.region(window)));
        flooded.gaps.fill(window, doublings, &mut beds);
        let edges = flood::edges(grid, &beds, &flooded.reach.nodes(window, doublings), HIGHEST_SHORE);
        let [first, last] = [block.first, block.last].map(|corner| (corner - window.first) >> doublings);
        let indices = nodes_between(first, last).map(|node| grid.index(node));
        Self { columns, words: indices.map(|index| pack([edges[index], beds[index]])).collect() }
    }

    /// The word of one of its nodes. `None` if the sea is nowhere near.
    pub fn word(&self, node: UVec2) -> Option<u32> {
        self.words.get((node.y * self.columns + node.x) as usize).copied()
    }
}
