//! Cuts the ocean's map into square blocks, which are baked apart and only when their ground has changed.

use glam::UVec2;

use crate::water_map::tile_grid::{TILE_CELLS, Tiling};
use crate::water_map::{Grid, nodes_between};
use crate::{Ground, Region};

/// The most cells along a side of the floor, where it is coarsest.
const MOST_COARSE_CELLS: f64 = 2048.0;
/// Those cells are halved at most this many times to find what the sea reaches, and along the shore.
const MOST_HALVINGS: u32 = 4;
/// They are not halved to less than this, m.
const FINEST_CELL: f64 = 0.5;
/// Swash is followed at least this far inland, m. See [`Blocks::margin`].
const LEAST_MARGIN: f64 = 64.0;
/// The least margin, in cells. A block is then a whole number of the floor's tiles.
const LEAST_MARGIN_CELLS: u32 = 64;
/// The side of a block, in margins.
const MARGINS_ACROSS: u32 = 4;

/// The relief's squares are at least this wide, m, or as wide as a tile.
const LEAST_SQUARE: f64 = 16.0;

/// The nodes from one corner of a rectangle to the other, both included.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: UVec2,
    pub last: UVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Blocks {
    /// The nodes on which the sea is flooded.
    pub grid: Grid,
    /// How many times their cells are doubled in the floor's coarsest tiles.
    pub most_doublings: u32,
    /// A block's shore is found from the water within this many cells of it.
    pub margin: u32,
}

impl Blocks {
    /// `None` with no ground.
    pub fn over(ground: &Ground) -> Option<Self> {
        let coarse = Grid::over(ground.region()?, 32.0..=MOST_COARSE_CELLS, ground);
        let halvings = doublings_within(ground.lattice()?.1.max(FINEST_CELL), coarse.cell).min(MOST_HALVINGS);
        let grid = coarse.halved(halvings);
        let margin = (LEAST_MARGIN / grid.cell).clamp(LEAST_MARGIN_CELLS.into(), MOST_COARSE_CELLS) as u32;
        Some(Self { grid, most_doublings: halvings, margin: margin.next_power_of_two() })
    }

    /// In cells.
    pub fn side(self) -> u32 {
        MARGINS_ACROSS * self.margin
    }

    /// The floor's tiles.
    pub fn tiling(self) -> Tiling {
        Tiling { grid: self.grid, cells: TILE_CELLS << self.most_doublings }
    }

    /// The relief's squares.
    pub fn squares(self) -> Tiling {
        let cells = ((LEAST_SQUARE / self.grid.cell) as u32).clamp(2 << self.most_doublings, self.tiling().cells);
        Tiling { grid: self.grid, cells: cells.next_power_of_two() }
    }

    /// Columns and rows of blocks.
    pub fn counts(self) -> UVec2 {
        (self.grid.nodes - 1).map(|cells| cells.div_ceil(self.side()))
    }

    /// Each block, row by row. It shares the nodes along its sides with its neighbours.
    pub fn all(self) -> impl Iterator<Item = Window> {
        nodes_between(UVec2::ZERO, self.counts() - 1).map(move |block| Window {
            first: block * self.side(),
            last: ((block + 1) * self.side()).min(self.grid.nodes - 1),
        })
    }

    pub fn with_margin(self, Window { first, last }: Window) -> Window {
        Window {
            first: first.map(|it| it.saturating_sub(self.margin)),
            last: (last + self.margin).min(self.grid.nodes - 1),
        }
    }

    /// Wide enough to meet any ground that has a say in the window.
    pub fn region(self, window: Window) -> Region {
        self.nodes(window, 0).region().grown(self.grid.cell)
    }

    pub fn nodes(self, window: Window, doublings: u32) -> Grid {
        self.grid.part(window.first, window.last, doublings)
    }

    /// How many times the cells can be doubled and still be as fine as `ground`.
    pub fn doublings_for(self, ground: &Ground) -> u32 {
        let doublings = ground.lattice().map_or(u32::MAX, |(_, cell)| doublings_within(self.grid.cell, cell));
        doublings.min(self.most_doublings)
    }
}

/// How many times `length` can be doubled without passing `most`.
fn doublings_within(length: f64, most: f64) -> u32 {
    ((most / length).log2() + 1e-3) as u32
}
