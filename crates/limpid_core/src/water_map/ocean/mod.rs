//! Bakes the ocean's water map, over all the ground there is.
//!
//! Each block of ground is scanned, the sea is flooded through them all, and then each block's floor is baked. A block
//! is kept from the former bake only if all that it was made from is the same, so the order of edits leaves no trace.

mod blocks;
mod floor;
mod gaps;
mod joining;
mod reach;
mod scan;
mod shelter;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::blocks::{Blocks, Window};
use self::floor::Floor;
use self::gaps::Gaps;
use self::reach::Reach;
use self::scan::Scan;
use super::nest::Nest;
use super::relief::Relief;
use super::{Grid, WaterMap, nodes_between};
use crate::random::fingerprint;
use crate::{Ground, parallel};

/// The ocean's water map, and what is kept to bake it again where its ground changes.
pub(crate) struct Coast {
    pub water_map: Arc<WaterMap>,
    pub relief: Relief,
    flooded: Flooded,
    shelter: Nest,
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
    /// How many times the cells are doubled in the floor's finest tiles.
    least_doublings: u32,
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
        let least_doublings =
            floor::least_doublings(blocks.side(), scans.iter().map(Arc::as_ref)).min(blocks.most_doublings);
        let flooded = Flooded { level, ground: ground.clone(), blocks, reach, gaps, least_doublings };

        let floors = parallel::map(&all, |&(index, block)| {
            let (window, scan) = (blocks.with_margin(block), &scans[index]);
            let is_same = |former: &&Self| {
                least_doublings == former.flooded.least_doublings
                    && flooded.reach.agrees_with(&former.flooded.reach, window)
                    && (!scan.has_gaps || flooded.gaps.agrees_with(&former.flooded.gaps, window))
            };
            match former_in(window).filter(is_same) {
                Some(former) => former.floors[index].clone(),
                None => Arc::new(Floor::new(&flooded, block, scan)),
            }
        });
        let (relief, fingerprint) = (joining::relief(blocks, &floors), |grid| fingerprint_of(blocks, &floors, grid));
        let shelter = shelter::nest(&flooded, &relief, &fingerprint, former.map(|former| &former.shelter));
        let water_map = WaterMap::level(level, joining::floor(blocks, &floors), shelter.tile_grid.clone());
        Some(Self { water_map: Arc::new(water_map), relief, flooded, shelter, scans, floors })
    }

    pub fn ground(&self) -> &Ground {
        &self.flooded.ground
    }

    /// It differs between any two coasts whose floors do, in a grid or near it.
    pub fn fingerprint(&self, grid: Grid) -> u64 {
        fingerprint_of(self.flooded.blocks, &self.floors, grid)
    }
}

fn fingerprint_of(blocks: Blocks, floors: &[Arc<Floor>], grid: Grid) -> u64 {
    let (near, counts) = (grid.region().grown(2.0 * grid.cell), blocks.counts());
    let [first, last] = [near.min, near.max].map(|it| (blocks.grid.steps_to(it) / blocks.side()).min(counts - 1));
    let each = nodes_between(first, last).map(|block| floors[(block.y * counts.x + block.x) as usize].fingerprint);
    fingerprint(&each.collect::<Vec<_>>())
}

impl std::fmt::Debug for Coast {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Coast of {} blocks, with {:?}", self.floors.len(), self.water_map)
    }
}
