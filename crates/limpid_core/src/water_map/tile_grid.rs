//! A sparse grid of packed values, which stores only the tiles in use, each as finely as it needs. The CPU and the GPU
//! read the same words.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2, Vec4};
use half::f16;

use super::grid::{Grid, nodes_between};
use crate::Region;
use crate::shared::TILE_START_BITS;

/// Cells along each side of a tile, where all are equally fine.
pub(super) const TILE_CELLS: u32 = 16;

/// A sparse grid with a fixed number of 32-bit words at each node.
#[derive(Clone)]
pub struct TileGrid {
    tiling: Tiling,
    words_per_node: usize,
    words: Arc<Vec<u32>>,
}

/// A grid cut into square tiles. Each repeats its far edges, so that a cell's four corners are in one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tiling {
    pub grid: Grid,
    /// Along each side of a tile. It is a power of two.
    pub cells: u32,
}

/// The four nodes round a point: north-west, north-east, south-west and south-east.
pub(crate) struct Corners<'a> {
    pub nodes: [&'a [u32]; 4],
    pub weights: Vec4,
}

impl Tiling {
    /// Columns and rows of tiles.
    pub fn counts(self) -> UVec2 {
        (self.grid.nodes - 1).map(|cells| cells.div_ceil(self.cells))
    }

    /// Each tile, row by row.
    pub fn all(self) -> impl Iterator<Item = UVec2> {
        nodes_between(UVec2::ZERO, self.counts() - 1)
    }

    pub fn index(self, tile: UVec2) -> usize {
        (tile.y * self.counts().x + tile.x) as usize
    }

    /// The last tile that holds a node.
    pub fn tile_of(self, node: UVec2) -> UVec2 {
        (node / self.cells).min(self.counts() - 1)
    }

    /// Along each side of a tile whose cells are doubled so many times.
    pub fn side(self, doublings: u32) -> u32 {
        (self.cells >> doublings) + 1
    }

    /// The nodes that such a tile stores, row by row. Those beyond the grid are clamped to it.
    pub fn nodes(self, tile: UVec2, doublings: u32) -> impl Iterator<Item = UVec2> {
        let steps = nodes_between(UVec2::ZERO, UVec2::splat(self.cells >> doublings));
        steps.map(move |step| (tile * self.cells + (step << doublings)).min(self.grid.nodes - 1))
    }

    pub fn region(self, tile: UVec2) -> Region {
        Region::of([tile, tile + 1].map(|corner| self.grid.position(corner * self.cells)))
    }
}

impl TileGrid {
    /// Stores each tile for which `is_used` holds, given its first and last nodes. `write` appends one node's words.
    pub(crate) fn new(
        grid: Grid,
        words_per_node: usize,
        is_used: impl Fn(UVec2, UVec2) -> bool,
        mut write: impl FnMut(UVec2, &mut Vec<u32>),
    ) -> Self {
        let tiling = Tiling { grid, cells: TILE_CELLS };
        let doublings =
            |tile: UVec2| is_used(tile * TILE_CELLS, ((tile + 1) * TILE_CELLS).min(grid.nodes - 1)).then_some(0);
        Self::graded(tiling, words_per_node, doublings, |tile, _, words| {
            tiling.nodes(tile, 0).for_each(|node| write(node, words))
        })
    }

    /// Stores each tile for which `doublings` says how many times its cells are doubled. `write` is given the same, and
    /// appends the words of its [nodes](Tiling::nodes). Tiles of a single value, as over a pool's flat floor, share
    /// their words.
    pub(crate) fn graded(
        tiling: Tiling,
        words_per_node: usize,
        doublings: impl Fn(UVec2) -> Option<u32>,
        write: impl FnMut(UVec2, u32, &mut Vec<u32>),
    ) -> Self {
        let stored = tiling.all().filter_map(|tile| Some((tile, doublings(tile)?))).collect();
        Self::of_tiles(tiling, words_per_node, stored, write)
    }

    /// The same, from a list of the tiles to store, each with its doublings.
    pub(crate) fn of_tiles(
        tiling: Tiling,
        words_per_node: usize,
        stored: Vec<(UVec2, u32)>,
        mut write: impl FnMut(UVec2, u32, &mut Vec<u32>),
    ) -> Self {
        let nodes: usize = stored.iter().map(|&(_, doublings)| tiling.side(doublings).pow(2) as usize).sum();
        // Nodes start on a multiple of four words, so that the GPU can read four at once.
        let entries = (tiling.counts().element_product() as usize).next_multiple_of(4);
        let mut words = Vec::with_capacity(entries + nodes * words_per_node);
        words.resize(entries, 0);
        let mut plain_entries: HashMap<Vec<u32>, u32> = HashMap::new();
        for (tile, doublings) in stored {
            let (start, index) = (words.len(), tiling.index(tile));
            let entry = start as u32 | doublings << TILE_START_BITS;
            words[index] = entry;
            write(tile, doublings, &mut words);
            if words[start..words.len() - words_per_node] == words[start + words_per_node..] {
                words[index] = *plain_entries.entry(words[start..][..words_per_node].into()).or_insert(entry);
                words.truncate(if words[index] == entry { words.len() } else { start });
            }
        }
        words.shrink_to_fit();
        Self { tiling, words_per_node, words: Arc::new(words) }
    }

    /// The tile of [`Self::new`] that holds the cell after a node.
    pub(crate) fn tile_of(node: UVec2) -> UVec2 {
        node / TILE_CELLS
    }

    /// Where the nodes of its finest tiles lie.
    pub fn grid(&self) -> Grid {
        self.tiling.grid
    }

    /// The cells of [`Self::grid`] along each side of a tile. It is a power of two.
    pub fn tile_cells(&self) -> u32 {
        self.tiling.cells
    }

    /// First an entry for each tile, row by row, with 0 for one that is not stored. Then the tiles. See
    /// [`TILE_START_BITS`].
    pub fn words(&self) -> &Arc<Vec<u32>> {
        &self.words
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub(crate) fn words_per_node(&self) -> usize {
        self.words_per_node
    }

    /// How many times a tile's cells are doubled, and its words. `None` if it is not stored.
    pub(crate) fn tile(&self, tile: UVec2) -> Option<(u32, &[u32])> {
        let entry = self.words[self.tiling.index(tile)];
        let (start, doublings) = (entry as usize % (1 << TILE_START_BITS), entry >> TILE_START_BITS);
        let length = self.tiling.side(doublings).pow(2) as usize * self.words_per_node;
        (start > 0).then(|| (doublings, &self.words[start..][..length]))
    }

    /// The corners round the nearest point of the grid. `None` in a tile that is not stored.
    pub(crate) fn corners(&self, position: DVec2) -> Option<Corners<'_>> {
        let Tiling { grid: Grid { origin, cell, nodes }, cells } = self.tiling;
        let at = ((position - origin) / cell).clamp(DVec2::ZERO, (nodes - 1).as_dvec2());
        let corner = at.as_uvec2().min(nodes - 2);
        let (doublings, words) = self.tile(corner >> cells.ilog2())?;
        let within = (at - (corner >> doublings << doublings).as_dvec2()).as_vec2() / (1 << doublings) as f32;
        let node = (corner & (cells - 1)) >> doublings;
        Some(Corners::new(words, self.words_per_node, self.tiling.side(doublings), node, within))
    }
}

impl std::fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TileGrid of {} words over {:?}", self.words.len(), self.tiling.grid)
    }
}

impl<'a> Corners<'a> {
    /// Of the cell after `node`, among `words` that have `columns` nodes in each row.
    pub fn new(words: &'a [u32], words_per_node: usize, columns: u32, node: UVec2, within: Vec2) -> Self {
        let first = node.y * columns + node.x;
        Self {
            nodes: [0, 1, columns, columns + 1]
                .map(|step| &words[(first + step) as usize * words_per_node..][..words_per_node]),
            weights: Vec4::new(1.0 - within.x, within.x, 1.0 - within.x, within.x)
                * Vec4::new(1.0 - within.y, 1.0 - within.y, within.y, within.y),
        }
    }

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

/// The inverse of [`pack`], without a branch or a call.
pub fn unpack(word: u32) -> Vec2 {
    let half = |at_top: u32| f32::from_bits((at_top as i32 >> 3 & HALF_FIELDS) as u32) * HALF_REBIAS;
    Vec2::new(half(word << 16), half(word))
}

/// Of a half float at the top of a word, once that is shifted down by 3: its sign, exponent and fraction.
pub(crate) const HALF_FIELDS: i32 = 0x8fff_e000_u32 as i32;
/// 2¹¹² makes up the difference between the biases of a half float's exponent and an `f32`'s.
pub(crate) const HALF_REBIAS: f32 = f32::from_bits((127 + 112) << 23);
