//! Bakes the ocean's water map, over all the ground there is.
//!
//! Each block of ground is scanned, the sea is flooded through them all, and then each block's floor is baked. A block
//! is kept from the former bake only if all that it was made from is the same, so the order of edits leaves no trace.

mod blocks;
mod floor;
mod gaps;
mod reach;
mod scan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::UVec2;

use self::blocks::{Blocks, Window};
use self::floor::Floor;
use self::gaps::Gaps;
use self::reach::Reach;
use self::scan::Scan;
use super::{Grid, TileGrid, WaterMap, fetch, nodes_between, pack, unpack};
use crate::shared::{DRY_FLOOR, FLOOR_WORDS};
use crate::{Ground, parallel};

/// The ocean's water map, and what is kept to bake it again where its ground changes.
pub(crate) struct Coast {
    pub water_map: Arc<WaterMap>,
    flooded: Flooded,
    scans: Vec<Arc<Scan>>,
    floors: Vec<Arc<Floor>>,
}

/// What every block's floor is baked from.
struct Flooded {
    level: f32,
    ground: Ground,
    blocks: Blocks,
    reach: Reach,
    gaps: Gaps,
}

/// The ground's height above `level` at each node, or NaN.
fn beds(grid: Grid, level: f32, ground: &Ground) -> Vec<f32> {
    let mut beds = grid.heights(ground);
    beds.iter_mut().for_each(|height| *height -= level);
    beds
}

impl Coast {
    /// The sea reaches whatever is below `level` and joined to the edge of the ground. `None` with no ground.
    pub fn new(level: f32, ground: &Ground, former: Option<&Self>) -> Option<Self> {
        let blocks = Blocks::over(ground)?;
        let former = former.filter(|former| (former.flooded.level, former.flooded.blocks) == (level, blocks));
        let changes = former.map_or_else(Vec::new, |former| ground.changes_from(&former.flooded.ground));
        let former_in = |window: Window| {
            let region = blocks.region(window);
            former.filter(|_| !changes.iter().any(|change| change.meets(region)))
        };
        let all: Vec<(usize, Window)> = blocks.all().enumerate().collect();

        let scans = parallel::map(&all, |&(index, block)| match former_in(block) {
            Some(former) => former.scans[index].clone(),
            None => Arc::new(Scan::new(blocks, block, level, ground)),
        });
        let reach = Reach::new(blocks.grid.nodes, scans.iter().flat_map(|scan| &scan.runs));
        let gaps = Gaps::new(blocks, scans.iter().flat_map(|scan| &scan.rims));
        let flooded = Flooded { level, ground: ground.clone(), blocks, reach, gaps };

        let floors = parallel::map(&all, |&(index, block)| {
            let (window, scan) = (blocks.with_margin(block), &scans[index]);
            let is_same = |former: &&Self| {
                flooded.reach.agrees_with(&former.flooded.reach, window)
                    && (!scan.has_gaps || flooded.gaps.agrees_with(&former.flooded.gaps, window))
            };
            match former_in(window).filter(is_same) {
                Some(former) => former.floors[index].clone(),
                None => Arc::new(Floor::new(&flooded, block, scan)),
            }
        });
        let water_map = WaterMap::level(level, joined(blocks, &floors), flooded.field());
        Some(Self { water_map: Arc::new(water_map), flooded, scans, floors })
    }
}

impl Flooded {
    fn field(&self) -> TileGrid {
        let (grid, step) = WaterMap::fetch_grid(self.blocks.grid);
        let is_open = self.reach.open_squares(step, grid.nodes, self.blocks.grid.nodes - 1);
        WaterMap::still_field(grid, &is_open, fetch::OPEN_SEA)
    }
}

/// The whole floor. A node between blocks takes its word from the last of them, so that there is no crack.
fn joined(blocks: Blocks, floors: &[Arc<Floor>]) -> TileGrid {
    let (grid, counts) = (blocks.grid.every(1 << blocks.most_doublings), blocks.counts());
    let (doublings, dry) =
        ((blocks.side() >> blocks.most_doublings).ilog2(), pack([-3.0 * grid.cell as f32, DRY_FLOOR.y]));
    let word = |node: UVec2| {
        let block = (node >> doublings).min(counts - 1);
        floors[(block.y * counts.x + block.x) as usize].word(node - (block << doublings)).unwrap_or(dry)
    };
    let is_used = |first, last| nodes_between(first, last).any(|node| unpack(word(node)).x > -2.0 * grid.cell as f32);
    TileGrid::new(grid, FLOOR_WORDS, is_used, |node, words| words.push(word(node)))
}

impl std::fmt::Debug for Coast {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Coast of {} blocks, with {:?}", self.floors.len(), self.water_map)
    }
}
