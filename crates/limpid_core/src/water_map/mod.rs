//! Water maps: where each body of water lies, how deep it is, and how it flows. They are baked from the ground, and
//! both the CPU and the GPU read them.

mod fetch;
mod flood;
mod grid;
mod joins;
mod joint;
mod lake;
mod ocean;
mod river;
mod tile_grid;

use glam::{DVec2, Vec2};

pub use self::grid::Grid;
pub(crate) use self::grid::nodes_between;
pub(crate) use self::joins::Host;
pub(crate) use self::ocean::Coast;
pub(crate) use self::river::CELLS_ACROSS_RIVER;
pub(crate) use self::tile_grid::Corners;
pub use self::tile_grid::TileGrid;
pub(crate) use self::tile_grid::{pack, unpack};
use crate::shared::{
    FETCH_STEPS_PER_OCTAVE, FIELD_BLEND_WORD, FIELD_FETCH_WORD, FIELD_FLOW_WORD, FIELD_RISE_WORD, FIELD_WORDS,
    FLOOR_WORDS, TILE_CELLS,
};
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

/// What one node of [`WaterMap::field`] holds.
#[derive(Clone, Copy, Default)]
struct FieldNode {
    rise: f32,
    flow: Vec2,
    /// Metres.
    fetches: [f32; 4],
    foam: f32,
    blend: f32,
}

impl FieldNode {
    fn words(self) -> [u32; FIELD_WORDS] {
        let fetches = self.fetches.map(|fetch| (FETCH_STEPS_PER_OCTAVE * fetch.max(1.0).log2()).round() as u8);
        let mut words = [0; FIELD_WORDS];
        words[FIELD_RISE_WORD] = self.rise.to_bits();
        words[FIELD_FLOW_WORD] = pack(self.flow);
        words[FIELD_FETCH_WORD] = u32::from_le_bytes(fetches);
        words[FIELD_BLEND_WORD] = pack([self.foam, self.blend]);
        words
    }
}

impl WaterMap {
    /// Level water, from each node's `edges` and `beds`. The wind has blown over `fetch_beyond` metres at its border.
    fn still(level: f32, grid: Grid, edges: &[f32], beds: &[f32], fetch_beyond: f32) -> Self {
        let is_used =
            |first, last| nodes_between(first, last).any(|node| edges[grid.index(node)] > -2.0 * grid.cell as f32);
        let floor = TileGrid::new(grid, FLOOR_WORDS, is_used, |node, words| {
            words.push(pack([edges[grid.index(node)], beds[grid.index(node)]]))
        });

        let (coarse, step) = Self::fetch_grid(grid);
        let is_water = |node| edges[grid.index(node)] > 0.0 && beds[grid.index(node)] < 0.0;
        // A wall thinner than a coarse cell still gives shelter.
        let is_open: Vec<bool> =
            coarse.all().map(|node| nodes_between(node * step, node * step + step - 1).all(is_water)).collect();
        Self::level(level, floor, Self::still_field(coarse, &is_open, fetch_beyond))
    }

    fn level(level: f32, floor: TileGrid, field: TileGrid) -> Self {
        Self { level, pieces: vec![(floor.grid().region(), Vec2::ZERO)], floor, field, widest_cell: f32::INFINITY }
    }

    /// The grid of the field over a floor's grid, and the floor's cells in one of its own.
    fn fetch_grid(floor: Grid) -> (Grid, u32) {
        // Fetch is counted from a metre up, so no finer cell is of use.
        let metres = (floor.region().size().max_element() as u32).next_multiple_of(TILE_CELLS);
        let most = if floor.nodes.max_element() > 200 { 256 } else { 32 };
        floor.thinned(metres.clamp(TILE_CELLS, most))
    }

    fn still_field(grid: Grid, is_open: &[bool], fetch_beyond: f32) -> TileGrid {
        let fetches = fetch::from_each_side(grid, is_open, fetch_beyond);
        let node_at = |node| FieldNode { fetches: fetches[grid.index(node)], ..FieldNode::default() };
        TileGrid::new(grid, FIELD_WORDS, |_, _| true, |node, words| words.extend(node_at(node).words()))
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
