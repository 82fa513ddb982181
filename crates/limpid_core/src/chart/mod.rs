//! Charts: where each body of water lies, how deep it is, and how it flows. They are worked out once from the ground,
//! and both the CPU and the GPU read them.

mod fetch;
mod flood;
mod grid;
mod joins;
mod joint;
mod lake;
mod ocean;
mod river;
mod sheet;

use glam::{DVec2, Vec2};

pub use self::grid::Grid;
pub(crate) use self::grid::nodes_between;
pub(crate) use self::joins::Host;
pub use self::sheet::Sheet;
pub(crate) use self::sheet::{pack, unpack};
use crate::{OutOfRange, Region};

/// Where there is no ground, the sea bed sinks by this much for each metre from the nearest.
pub(crate) const SINKING: f32 = 0.1;

/// One body of water, surveyed.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The still level that it was drawn for, m. A river's is that of its source.
    pub level: f32,
    /// One word a node, of two half floats: the distance inside the body's edge, and the bed's height above the still
    /// water there, m.
    pub floor: Sheet,
    /// Four words a node: the still water's height above `level`, m; the current, m/s, as two half floats; the fetch
    /// from the west, east, north and south, as bytes that count seventeenths of an octave from 1 m; and as two half
    /// floats, standing foam and the share of a river that its host has taken over, negative at the source.
    pub field: Sheet,
    /// Rectangles that together hold all its water, each with the least and the most of its height above `level`.
    pub pieces: Vec<(Region, Vec2)>,
    /// The widest cell of a mesh that can follow it, m.
    pub widest_cell: f32,
}

/// Why a lake or a river has no water.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoWater {
    /// Its description is not valid.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// Its outline is a line, or all but.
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

/// What one node of [`Chart::field`] holds.
#[derive(Clone, Copy, Default)]
struct FieldNode {
    rise: f32,
    flow: Vec2,
    /// Metres.
    fetches: [f32; 4],
    foam: f32,
    given: f32,
}

impl FieldNode {
    fn words(self) -> [u32; 4] {
        let fetches = self.fetches.map(|fetch| (17.0 * fetch.max(1.0).log2()).round() as u8);
        [self.rise.to_bits(), pack(self.flow), u32::from_le_bytes(fetches), pack([self.foam, self.given])]
    }
}

impl Chart {
    /// Level water, from each node's `edges` and `beds`. The wind has blown over `fetch_beyond` metres at its border.
    fn still(level: f32, grid: Grid, edges: &[f32], beds: &[f32], fetch_beyond: f32) -> Self {
        let is_used =
            |first, last| nodes_between(first, last).any(|node| edges[grid.index(node)] > -2.0 * grid.cell as f32);
        let floor = Sheet::new(grid, 1, is_used, |node, words| {
            words.push(pack([edges[grid.index(node)], beds[grid.index(node)]]))
        });

        // Fetch is counted from a metre up, so no finer cell is of use.
        let metres = (grid.region().size().max_element() as u32).next_multiple_of(Sheet::BLOCK_CELLS);
        let most = if grid.nodes.max_element() > 200 { 256 } else { 32 };
        let (coarse, step) = grid.thinned(metres.clamp(Sheet::BLOCK_CELLS, most));
        let is_water = |node| edges[grid.index(node)] > 0.0 && beds[grid.index(node)] < 0.0;
        // A wall thinner than a coarse cell still gives shelter.
        let is_open: Vec<bool> =
            coarse.all().map(|node| nodes_between(node * step, node * step + step - 1).all(is_water)).collect();
        let fetches = fetch::from_each_side(coarse, &is_open, fetch_beyond);
        let node_at = |node| FieldNode { fetches: fetches[coarse.index(node)], ..FieldNode::default() };
        let field = Sheet::new(coarse, 4, |_, _| true, |node, words| words.extend(node_at(node).words()));
        Self { level, floor, field, pieces: vec![(grid.region(), Vec2::ZERO)], widest_cell: f32::INFINITY }
    }

    /// What [`Self::floor`] holds at a point that it covers.
    fn floor_at(&self, position: DVec2) -> Option<Vec2> {
        Some(self.floor.corners(position).filter(|_| self.floor.grid().region().holds(position))?.mix(0, unpack))
    }

    /// The height of its still water at a point, and the depth there, m, where it has any.
    pub(crate) fn still_water_at(&self, position: DVec2) -> Option<(f32, f32)> {
        let floor = self.floor_at(position)?;
        let rise = self.field.corners(position)?.mix(0, f32::from_bits);
        (floor.x > 0.0 && floor.y < 0.0).then_some((self.level + rise, -floor.y))
    }
}
