//! A sparse grid of packed values, which stores only the tiles in use. The CPU and the GPU read the same words.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2, Vec4};
use half::f16;

use super::Grid;
use super::grid::nodes_between;
use crate::Region;
use crate::shared::{TILE_CELLS, TILE_NODES};

/// A sparse grid with a fixed number of 32-bit words at each node.
#[derive(Clone)]
pub struct TileGrid {
    grid: Grid,
    words_per_node: usize,
    words: Arc<[u32]>,
}

/// The four nodes round a point: north-west, north-east, south-west and south-east.
pub(crate) struct Corners<'a> {
    nodes: [&'a [u32]; 4],
    weights: Vec4,
}

impl TileGrid {
    /// Stores each tile for which `is_used` holds, given its first and last nodes. `write` appends one node's words.
    /// Tiles of a single value, as over a pool's flat floor, share their words.
    pub(crate) fn new(
        grid: Grid,
        words_per_node: usize,
        is_used: impl Fn(UVec2, UVec2) -> bool,
        mut write: impl FnMut(UVec2, &mut Vec<u32>),
    ) -> Self {
        let (tiles, last) = (Self::tiles_of(grid), grid.nodes - 1);
        // Nodes start on a multiple of four words, so that the GPU can read four at once.
        let mut words = vec![0; (tiles.element_product() as usize).next_multiple_of(4)];
        let mut plain_starts: HashMap<Vec<u32>, u32> = HashMap::new();
        for (index, tile) in nodes_between(UVec2::ZERO, tiles - 1).enumerate() {
            let first = tile * TILE_CELLS;
            if is_used(first, (first + TILE_CELLS).min(last)) {
                let start = words.len();
                words[index] = start as u32;
                nodes_between(first, first + TILE_CELLS).for_each(|node| write(node.min(last), &mut words));
                if words[start..words.len() - words_per_node] == words[start + words_per_node..] {
                    words[index] = *plain_starts.entry(words[start..][..words_per_node].into()).or_insert(start as u32);
                    words.truncate(if words[index] == start as u32 { words.len() } else { start });
                }
            }
        }
        Self { grid, words_per_node, words: words.into() }
    }

    fn tiles_of(grid: Grid) -> UVec2 {
        (grid.nodes - 1).map(|cells| cells.div_ceil(TILE_CELLS))
    }

    /// The tile that holds the cell after a node.
    pub(crate) fn tile_of(node: UVec2) -> UVec2 {
        node / TILE_CELLS
    }

    /// Where its nodes lie.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// First the index of each tile's first word, row by row, with 0 for one that is not stored. Then the tiles.
    pub fn words(&self) -> &Arc<[u32]> {
        &self.words
    }

    /// Each stored tile, with its words.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Region, &[u32])> {
        let tiles = nodes_between(UVec2::ZERO, Self::tiles_of(self.grid) - 1).zip(self.words.iter());
        tiles.filter(|(_, start)| **start > 0).map(|(tile, &start)| {
            let region = Region::of([tile, tile + 1].map(|corner| self.grid.position(corner * TILE_CELLS)));
            (region, &self.words[start as usize..][..TILE_NODES.pow(2) as usize * self.words_per_node])
        })
    }

    pub(crate) fn tiles_per_row(&self) -> u32 {
        (self.grid.nodes.x - 1).div_ceil(TILE_CELLS)
    }

    /// The words from a cell's first node to each of its [`Corners`].
    pub(crate) fn corner_steps(&self) -> [usize; 4] {
        let (east, south) = (self.words_per_node, self.words_per_node * TILE_NODES as usize);
        [0, east, south, south + east]
    }

    /// The corners round the nearest point of the grid. `None` in a tile that is not stored.
    pub(crate) fn corners(&self, position: DVec2) -> Option<Corners<'_>> {
        let Grid { origin, cell, nodes } = self.grid;
        let at = ((position - origin) / cell).clamp(DVec2::ZERO, (nodes - 1).as_dvec2());
        let corner = at.as_uvec2().min(nodes - 2);
        let (tile, node) = (corner / TILE_CELLS, corner % TILE_CELLS);
        let start = self.words[(tile.y * self.tiles_per_row() + tile.x) as usize] as usize;
        let (first, within) = (node.y * TILE_NODES + node.x, (at - corner.as_dvec2()).as_vec2());
        (start > 0).then(|| Corners {
            nodes: self.corner_steps().map(|step| &self.words[start + first as usize * self.words_per_node + step..]),
            weights: Vec4::new(1.0 - within.x, within.x, 1.0 - within.x, within.x)
                * Vec4::new(1.0 - within.y, 1.0 - within.y, within.y, within.y),
        })
    }
}

impl std::fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TileGrid of {} words over {:?}", self.words.len(), self.grid)
    }
}

impl Corners<'_> {
    /// One word of the nearest node.
    pub fn nearest(&self, word: usize) -> u32 {
        self.nodes[self.weights.max_position()][word]
    }

    /// One word of each node, unpacked and interpolated.
    pub fn mix<T>(&self, word: usize, unpack: impl Fn(u32) -> T) -> T
    where
        T: std::ops::Mul<f32, Output = T> + std::iter::Sum,
    {
        (0..4).map(|corner| unpack(self.nodes[corner][word]) * self.weights[corner]).sum()
    }
}

/// Two half floats, as WGSL's `pack2x16float` gives them.
pub fn pack(pair: impl Into<Vec2>) -> u32 {
    let [low, high] = pair.into().to_array().map(|value| u32::from(f16::from_f32(value.clamp(-6e4, 6e4)).to_bits()));
    low | high << 16
}

/// The inverse of [`pack`].
pub fn unpack(word: u32) -> Vec2 {
    Vec2::new(f16::from_bits(word as u16).to_f32(), f16::from_bits((word >> 16) as u16).to_f32())
}
