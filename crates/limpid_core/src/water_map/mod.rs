//! Water maps: where each body of water lies, how deep it is, and how it flows. They are baked from the ground, and
//! both the CPU and the GPU read them.

mod fetch;
mod field;
mod flood;
mod grid;
mod joint;
mod lake;
mod nest;
mod ocean;
mod relief;
mod river;
mod river_fault;
mod running;
mod slosh;
mod tile_grid;

use glam::{DVec2, Vec2};

pub use self::grid::Grid;
pub(crate) use self::grid::nodes_between;
pub(crate) use self::lake::distances_inside;
pub(crate) use self::nest::{Levels, Nest, Solver, Window};
pub(crate) use self::ocean::Coast;
pub(crate) use self::relief::Span;
pub(crate) use self::river::{Host, Inflows, network};
pub use self::river_fault::RiverFault;
pub use self::running::Running;
pub(crate) use self::running::{RunningNode, RunningTile};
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
    /// Only a river or a flow has this.
    pub running: Option<Running>,
}

/// Why a lake, a river or a flow has no water.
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
    /// It is a flow, and no ground lies in its area.
    #[error("there is no ground in its area to flow over")]
    NoGroundToFlowOver,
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
        let words_at = |node| field::words_of(fetches[coarse.index(node)]);
        let field = TileGrid::new(coarse, FIELD_WORDS, |_, _| true, |node, words| words.extend(words_at(node)));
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
            running: None,
        }
    }

    /// What [`Self::floor`] holds at a point that it covers.
    fn floor_at(&self, position: DVec2) -> Option<Vec2> {
        Some(self.floor.corners(position).filter(|_| self.floor.grid().region().holds(position))?.mix(0, unpack))
    }

    /// The height of its still water at a point inside its edge, and the depth there, m, which is negative on the shore.
    pub(crate) fn level_and_depth(&self, position: DVec2) -> Option<(f32, f32)> {
        let floor = self.floor_at(position).filter(|floor| floor.x > 0.0)?;
        Some((self.level + self.field.corners(position)?.mix(FIELD_RISE_WORD, f32::from_bits), -floor.y))
    }

    /// The same, where it has water.
    pub(crate) fn still_water_at(&self, position: DVec2) -> Option<(f32, f32)> {
        self.level_and_depth(position).filter(|(_, depth)| *depth > 0.0)
    }
}
