//! Chooses the grids of a nest, and the tiles of each that are solved.

use glam::{IVec2, UVec2};

use crate::water_map::grid::{Grid, nodes_between};
use crate::water_map::relief::{Relief, Span};
use crate::water_map::tile_grid::Tiling;

/// Cells along each side of a tile, at every level.
pub(super) const TILE_CELLS: u32 = 32;
/// A level fades into the coarser one over this many of its cells.
pub(super) const FADE_CELLS: u32 = 8;
/// The most times that cells are doubled from one level to the next. A margin is then whole cells of the coarser.
const MOST_DOUBLINGS_APART: u32 = 3;
/// The root has at most this many cells along a side, unless its cells would be larger than the finest tiles.
const ROOT_CELLS: u32 = 256;
/// One grid serves if its cells are within this factor of the fine ones.
const SLACK: f64 = 1.5;
/// The most words in the tiles of the finer levels. With more, the finest cells are doubled.
const MOST_WORDS: usize = 40 << 20;

/// From the root to the finest.
#[derive(Clone, PartialEq)]
pub(crate) struct Levels {
    pub(super) all: Vec<Level>,
    /// Whether the shore is too long for the cells that were asked for.
    pub is_thinned: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Level {
    pub tiling: Tiling,
    /// How many times the finest cells are doubled.
    pub doublings: u32,
    /// For each tile.
    is_solved: Vec<bool>,
}

impl Levels {
    /// One grid of every `step`th node of `floor`, if that has cells of about `cell` metres. Otherwise, such cells
    /// wherever the bed `needs` them, inside coarser ones.
    pub fn new(
        floor: Grid,
        step: u32,
        cell: f64,
        words_per_node: usize,
        relief: &Relief,
        needs: impl Fn(Span) -> bool,
    ) -> Self {
        let fine_step = ((cell / floor.cell).round() as u32).max(1);
        if step <= fine_step || f64::from(step) * floor.cell <= SLACK * cell {
            return Self { all: vec![Level::whole(floor.every(step), 0)], is_thinned: false };
        }
        let fine_step = fine_step.max(floor.step_for(2 * ROOT_CELLS * TILE_CELLS));
        let fine = floor.every(fine_step);
        let most = fine.step_for(ROOT_CELLS).next_power_of_two().min(TILE_CELLS).ilog2();
        let (root, count) = (fine.every(1 << most), most.div_ceil(MOST_DOUBLINGS_APART));
        let mut all = vec![Level::whole(root, most)];
        for doublings in (0..count).rev().map(|level| level * most / count) {
            let tiling = Tiling { grid: root.halved(most - doublings), cells: TILE_CELLS };
            let (coarser, margin) = (&all[all.len() - 1], f64::from(FADE_CELLS) * tiling.grid.cell);
            let is_solved = |tile: UVec2| {
                coarser.has(tile >> (coarser.doublings - doublings))
                    && Some(relief.within(tiling.region(tile).grown(margin)))
                        .is_some_and(|it| !it.is_empty() && needs(it))
            };
            all.push(Level { tiling, doublings, is_solved: tiling.all().map(is_solved).collect() });
        }
        let tiles = all[1..].iter().flat_map(|level| &level.is_solved).filter(|is_solved| **is_solved).count();
        if tiles * (TILE_CELLS as usize + 1).pow(2) * words_per_node > MOST_WORDS {
            let cell = 2.0 * fine.cell;
            return Self { is_thinned: true, ..Self::new(floor, step, cell, words_per_node, relief, needs) };
        }
        Self { all, is_thinned: false }
    }

    /// The coarsest grid, which covers the whole map.
    pub fn root(&self) -> Grid {
        self.all[0].tiling.grid
    }

    pub fn is_nested(&self) -> bool {
        self.all.len() > 1
    }

    /// The root alone.
    pub fn rough(&self) -> Self {
        Self { all: vec![Level::whole(self.root(), 0)], is_thinned: false }
    }

    /// Whether the two have the same grids, whichever of their tiles are solved.
    pub(super) fn has_grids_of(&self, other: &Self) -> bool {
        self.all.iter().map(|level| level.tiling).eq(other.all.iter().map(|level| level.tiling))
    }
}

impl Level {
    fn whole(grid: Grid, doublings: u32) -> Self {
        let tiling = Tiling { grid, cells: TILE_CELLS };
        Self { tiling, doublings, is_solved: vec![true; tiling.counts().element_product() as usize] }
    }

    pub fn has(&self, tile: UVec2) -> bool {
        tile.cmplt(self.tiling.counts()).all() && self.is_solved[self.tiling.index(tile)]
    }

    /// The steps to those of the eight tiles round one that are on the map, and are left to the coarser level.
    pub fn gaps_round(&self, tile: UVec2) -> impl Iterator<Item = IVec2> {
        let round = nodes_between(tile.max(UVec2::ONE) - 1, (tile + 1).min(self.tiling.counts() - 1));
        round.filter(|&other| !self.has(other)).map(move |other| other.as_ivec2() - tile.as_ivec2())
    }
}
