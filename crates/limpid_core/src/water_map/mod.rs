//! Water maps: where each body of water lies, how deep it is, and how it flows. They are baked from the ground, and
//! both the CPU and the GPU read them.

mod fetch;
mod field;
mod flood;
mod grid;
mod joins;
mod joint;
mod lake;
mod nest;
mod ocean;
mod relief;
mod river;
mod slosh;
mod tile_grid;

use glam::{DVec2, Vec2};

use self::field::FieldNode;
pub use self::grid::Grid;
pub(crate) use self::grid::nodes_between;
pub(crate) use self::joins::Host;
pub(crate) use self::nest::{Levels, Nest, Solver, Window};
pub(crate) use self::ocean::Coast;
pub(crate) use self::relief::Span;
pub(crate) use self::river::CELLS_ACROSS_RIVER;
pub use self::tile_grid::TileGrid;
pub(crate) use self::tile_grid::{HALF_FIELDS, HALF_REBIAS, pack, unpack};
use crate::shared::{FIELD_RISE_WORD, FIELD_WORDS, FLOOR_WORDS};
use crate::{OutOfRange, Region};

/// One body of water, baked. [`crate::shared`] gives the layout of its words.
#[derive(Clone, Debug)]
pub struct WaterMap {
    /// The still level that it was baked for, m. A river's is that of its source.
    pub level: f32,
    /// The distance inside the body's edge, and the height of the bed.
    pub floor: TileGrid,
    /// The still water's height, the current, the fetch, standing foam, and a river's blend into its host.
    pub field: TileGrid,
    /// Rectangles that together hold all its water, each with the least and the most of its height above `level`.
    pub pieces: Vec<(Region, Vec2)>,
    /// The widest cell of a mesh that can follow it, m.
    pub widest_cell: f32,
    /// How well its walls keep its waves, from 0 for a lake with banks to 1 for a swimming pool.
    pub slosh: f32,
}

/// Why a lake or a river has no water.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWater {
    /// Its description is not valid.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// Its outline is a line, or very nearly.
    #[error("its `outline` encloses no area")]
    NoArea,
    /// It is to fill a basin, and there is no ground at its point.
    #[error("there is no ground at its `center`, so no basin to fill")]
    NoGround,
    /// It is to fill until it spills, and nothing holds water in.
    #[error("the ground there is no hollow, so water would run off")]
    NoHollow,
    /// The ground is higher than its level.
    #[error("the ground there is at {0} m, which is not below its `level`")]
    UnderGround(f32),
}

impl WaterMap {
    /// Level water, from each node's `edges` and `beds`.
    fn still(level: f32, grid: Grid, edges: &[f32], beds: &[f32]) -> Self {
        let is_used =
            |first, last| nodes_between(first, last).any(|node| edges[grid.index(node)] > -2.0 * grid.cell as f32);
        let floor = TileGrid::new(grid, FLOOR_WORDS, is_used, |node, words| {
            words.push(pack([edges[grid.index(node)], beds[grid.index(node)]]))
        });

        let step = field::step_over(grid);
        let coarse = grid.every(step);
        let is_water = |node| edges[grid.index(node)] > 0.0 && beds[grid.index(node)] < 0.0;
        // A wall thinner than a coarse cell still gives shelter.
        let is_open: Vec<bool> =
            coarse.all().map(|node| nodes_between(node * step, node * step + step - 1).all(is_water)).collect();
        let fetches = fetch::from_each_side(coarse, &is_open, |_, _| 0.0);
        let node_at = |node| FieldNode { fetches: fetches[coarse.index(node)], ..FieldNode::default() };
        let field = TileGrid::new(coarse, FIELD_WORDS, |_, _| true, |node, words| words.extend(node_at(node).words()));
        Self { slosh: slosh::of(grid, edges, beds), ..Self::level(level, floor, field) }
    }

    fn level(level: f32, floor: TileGrid, field: TileGrid) -> Self {
        Self {
            level,
            pieces: vec![(floor.grid().region(), Vec2::ZERO)],
            floor,
            field,
            widest_cell: f32::INFINITY,
            slosh: 0.0,
        }
    }

    /// What [`Self::floor`] holds at a point that it covers.
    fn floor_at(&self, position: DVec2) -> Option<Vec2> {
        Some(self.floor.corners(position).filter(|_| self.floor.grid().region().holds(position))?.mix(0, unpack))
    }

    /// The height of its still water at a point, and the depth there, m, where it has any.
    pub(crate) fn still_water_at(&self, position: DVec2) -> Option<(f32, f32)> {
        let floor = self.floor_at(position)?;
        let rise = self.field.corners(position)?.mix(FIELD_RISE_WORD, f32::from_bits);
        (floor.x > 0.0 && floor.y < 0.0).then_some((self.level + rise, -floor.y))
    }
}
