//! Bakes the ocean's water map, over all the ground there is.

use super::{Grid, WaterMap, fetch, flood};
use crate::Ground;
use crate::shared::UNMAPPED_BED_SLOPE;

/// The most cells along a side. Finer ground is sampled more thinly.
const MOST_CELLS: f64 = 2048.0;
/// No swash runs higher than this above the still level, m.
const HIGHEST_SHORE: f32 = 4.0;
/// The depth far from any ground, m.
const ABYSS: f32 = 2000.0;

impl WaterMap {
    /// The sea reaches whatever is below `level` and joined to the edge of the ground. `None` with no ground.
    pub(crate) fn of_ocean(level: f32, ground: &Ground) -> Option<Self> {
        let grid = Grid::over(ground.region()?, 32.0..=MOST_CELLS, ground);
        let mut beds = grid.heights(ground);
        beds.iter_mut().for_each(|height| *height -= level);
        let gaps: Vec<usize> = (0..grid.count()).filter(|&index| beds[index].is_nan()).collect();
        gaps.iter().for_each(|&index| beds[index] = -ABYSS);
        for &index in gaps.iter().chain(gaps.iter().rev()) {
            let beside = grid.around(index).into_iter().flatten().map(|next| beds[next].min(0.0));
            beds[index] =
                beside.fold(beds[index], |bed, beside| bed.max(beside - UNMAPPED_BED_SLOPE * grid.cell as f32));
        }
        let edges = flood::edges(grid, &beds, grid.border(), HIGHEST_SHORE);
        Some(Self::still(level, grid, &edges, &beds, fetch::OPEN_SEA))
    }
}
