//! A patch: the tiles of one level that are solved together.

use glam::UVec2;

use super::levels::{Level, TILE_CELLS};
use crate::random::fingerprint;
use crate::water_map::grid::{Grid, nodes_between};

/// A patch starts every this many tiles. It also covers the first tile of the next, across which the two are blended.
const PITCH: u32 = 4;
/// It is solved this many cells beyond its tiles, so that the faults of its border do not reach them.
const MARGIN_CELLS: u32 = 24;

/// Where a patch lies.
#[derive(Hash)]
pub(super) struct Extent {
    pub tiles: Vec<UVec2>,
    /// The first and the last node that are solved.
    pub first: UVec2,
    pub last: UVec2,
}

pub(super) struct Patch {
    /// The fingerprint of all that it was solved from.
    pub key: u64,
    tiles: Vec<SolvedTile>,
}

pub(super) struct SolvedTile {
    tile: UVec2,
    pub words: Vec<u32>,
    pub fingerprint: u64,
}

/// The patches that cover a tile. With two along an axis, they go from west to east or from north to south.
pub(super) fn covering(tile: UVec2) -> [UVec2; 2] {
    [(tile.max(UVec2::ONE) - 1) / PITCH, tile / PITCH]
}

impl Extent {
    /// Each patch of a level that has any tiles, with its column and row.
    pub fn all(level: &Level) -> impl Iterator<Item = (UVec2, Self)> {
        nodes_between(UVec2::ZERO, (level.tiling.counts() - 1) / PITCH).filter_map(|patch| {
            let tiles: Vec<UVec2> =
                nodes_between(patch * PITCH, (patch + 1) * PITCH).filter(|&tile| level.has(tile)).collect();
            let (least, most) = (tiles.iter().copied().reduce(UVec2::min)?, tiles.iter().copied().reduce(UVec2::max)?);
            let first = (least * TILE_CELLS).saturating_sub(UVec2::splat(MARGIN_CELLS));
            let last = ((most + 1) * TILE_CELLS + MARGIN_CELLS).min(level.tiling.grid.nodes - 1);
            Some((patch, Self { tiles, first, last }))
        })
    }

    /// All of a level.
    pub fn whole(level: &Level) -> Self {
        Self { tiles: level.tiling.all().collect(), first: UVec2::ZERO, last: level.tiling.grid.nodes - 1 }
    }

    pub fn grid(&self, level: &Level) -> Grid {
        level.tiling.grid.part(self.first, self.last, 0)
    }
}

impl Patch {
    /// Keeps its tiles, out of the `words` of all its nodes.
    pub fn new(key: u64, level: &Level, extent: &Extent, words: &[u32]) -> Self {
        let grid = extent.grid(level);
        let per_node = words.len() / grid.count();
        let solved = |&tile: &UVec2| {
            let mut own = Vec::with_capacity(level.tiling.side(0).pow(2) as usize * per_node);
            for node in level.tiling.nodes(tile, 0) {
                own.extend_from_slice(&words[grid.index(node - extent.first) * per_node..][..per_node]);
            }
            SolvedTile { tile, fingerprint: fingerprint(&own), words: own }
        };
        Self { key, tiles: extent.tiles.iter().map(solved).collect() }
    }

    pub fn tile(&self, tile: UVec2) -> Option<&SolvedTile> {
        let found = self.tiles.binary_search_by_key(&(tile.y, tile.x), |it| (it.tile.y, it.tile.x));
        found.ok().map(|index| &self.tiles[index])
    }
}
