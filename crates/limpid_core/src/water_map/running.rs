//! The water map of a river or of a flow, from its nodes.

use glam::{UVec2, Vec2};
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::tile_grid::{TILE_CELLS, Tiling};
use super::{Grid, TileGrid, WaterMap};
use crate::shared::{FIELD_BLEND_WORD, FIELD_FLOW_WORD, FIELD_RISE_WORD, FIELD_SLOPE_WORD, FIELD_WORDS, FLOOR_WORDS};
use crate::{RiverFault, Waterfall};

/// What only the map of running water has.
#[derive(Clone, Debug)]
pub struct Running {
    /// The fetch of its wind waves, m. Its field holds the slope of its surface instead.
    pub fetch: f32,
    /// Its waterfalls, where they were when it was baked.
    pub waterfalls: Vec<Waterfall>,
    /// What is wrong with a river's course.
    pub faults: Vec<RiverFault>,
}

/// Running water at one node. Lengths are metres.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunningNode {
    /// The distance inside the body's edge.
    pub edge: f32,
    pub level: f32,
    pub depth: f32,
    /// The surface's slope. Between nodes it is smoother than that of their levels.
    pub slope: Vec2,
    pub flow: Vec2,
    pub foam: f32,
    pub blend: f32,
}

/// The packed nodes of one tile.
pub(crate) struct RunningTile {
    floor: Vec<u32>,
    field: Vec<u32>,
    /// The lowest and highest level of its water, above the map's.
    rises: Vec2,
}

impl RunningTile {
    /// `nodes` go row by row, with the tile's far edges. `level` is the map's.
    pub fn new(level: f32, nodes: impl Iterator<Item = RunningNode>) -> Self {
        let count = (TILE_CELLS as usize + 1).pow(2);
        let (mut rises, mut pairs) = (Vec::<f32>::with_capacity(count), Vec::<[f32; 8]>::with_capacity(count));
        let [mut all, mut wet] = [Vec2::new(f32::MAX, f32::MIN); 2];
        for RunningNode { edge, level: own, depth, slope, flow, foam, blend } in nodes {
            // Thin foam soon bursts in running water, which is white only where it breaks. Set by eye.
            let foam = foam * crate::math::ease(-0.15, 0.75, foam);
            rises.push(own - level);
            pairs.push([edge, -depth, flow.x, flow.y, slope.x, slope.y, foam, blend].map(|it| it.clamp(-6e4, 6e4)));
            let span = if edge > 0.0 { &mut wet } else { &mut all };
            *span = Vec2::new(span.x.min(own - level), span.y.max(own - level));
        }
        let mut halves = vec![f16::ZERO; 8 * pairs.len()];
        halves.convert_from_f32_slice(pairs.as_flattened());
        let (mut floor, mut field) = (Vec::with_capacity(count), Vec::with_capacity(count * FIELD_WORDS));
        for (rise, halves) in rises.iter().zip(halves.as_chunks::<8>().0) {
            let pair = |first: usize| u32::from(halves[first].to_bits()) | u32::from(halves[first + 1].to_bits()) << 16;
            let mut words = [0; FIELD_WORDS];
            (words[FIELD_RISE_WORD], words[FIELD_FLOW_WORD]) = (rise.to_bits(), pair(2));
            (words[FIELD_SLOPE_WORD], words[FIELD_BLEND_WORD]) = (pair(4), pair(6));
            floor.push(pair(0));
            field.extend(words);
        }
        Self { floor, field, rises: if wet.x <= wet.y { wet } else { all } }
    }
}

impl WaterMap {
    /// `tiles` go by their column and row.
    pub(crate) fn running(
        level: f32,
        grid: Grid,
        tiles: std::collections::HashMap<UVec2, RunningTile>,
        fetch: f32,
        waterfalls: Vec<Waterfall>,
        faults: Vec<RiverFault>,
    ) -> Self {
        let tiling = Tiling { grid, cells: TILE_CELLS };
        let mut keys: Vec<UVec2> = tiles.keys().copied().collect();
        keys.sort_unstable_by_key(|key| (key.y, key.x));
        let stored = || keys.iter().map(|&key| (key, 0)).collect();
        Self {
            level,
            floor: TileGrid::of_tiles(tiling, FLOOR_WORDS, stored(), |key, _, words| words.extend(&tiles[&key].floor)),
            field: TileGrid::of_tiles(tiling, FIELD_WORDS, stored(), |key, _, words| words.extend(&tiles[&key].field)),
            // Even with no water it has a place, from which a view can measure.
            pieces: match keys.is_empty() {
                true => vec![(grid.region(), Vec2::ZERO)],
                false => keys.iter().map(|key| (tiling.region(*key), tiles[key].rises)).collect(),
            },
            widest_cell: 2.0 * grid.cell as f32,
            slosh: 0.0,
            running: Some(Running { fetch, waterfalls, faults }),
        }
    }

    /// A flow's, until it is simulated.
    pub(crate) fn dry() -> Self {
        let grid = Grid { origin: glam::DVec2::ZERO, cell: 1.0, nodes: UVec2::splat(2) };
        Self::running(0.0, grid, Default::default(), 1.0, Vec::new(), Vec::new())
    }
}
