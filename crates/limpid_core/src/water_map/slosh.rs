//! How much a body sloshes. A bank absorbs the waves that reach it, but walls send them to and fro, so a pool has longer
//! waves than the wind could raise in one crossing.

use super::Grid;
use crate::math::ease;

/// A shore this steep is a wall. Set by eye, as are the others.
const WALL_SLOPE: f32 = 1.5;
/// So is an outline in water this deep, m.
const WALL_DEPTH: f32 = 0.25;
/// Over these widths, m, a body gets room for such waves.
const ROOMY: [f32; 2] = [0.5, 4.0];
/// Over these, they come to die away before they have crossed it.
const WIDE: [f32; 2] = [35.0, 55.0];

/// From 0 to 1, given each node's `edges` and `beds`.
pub(super) fn of(grid: Grid, edges: &[f32], beds: &[f32]) -> f32 {
    let is_water = |index: &usize| edges[*index] > 0.0 && beds[*index] < 0.0;
    let (mut nodes, mut shores, mut walls) = (0_u32, 0_u32, 0_u32);
    for wet in (0..grid.count()).filter(is_water) {
        nodes += 1;
        for dry in grid.around(wet).into_iter().flatten().filter(|next| !is_water(next)) {
            shores += 1;
            walls += u32::from(beds[dry] < -WALL_DEPTH || beds[dry] - beds[wet] > WALL_SLOPE * grid.cell as f32);
        }
    }
    let width = (nodes as f32).sqrt() * grid.cell as f32;
    ease(0.5, 1.0, walls as f32 / shores.max(1) as f32)
        * ease(ROOMY[0], ROOMY[1], width)
        * ease(WIDE[1], WIDE[0], width)
}
