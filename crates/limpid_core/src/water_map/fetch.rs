//! How far the wind has blown over water.

use glam::UVec2;

use super::Grid;

/// Beyond this fetch, m, the waves are those of the open ocean.
pub(super) const OPEN_SEA: f32 = 32_768.0;

/// The fetch at each node, m, for a wind from the west, east, north and south.
///
/// Each node averages the three upwind of it, so that shelter spreads and fades behind land. `beyond` gives the
/// fetch upwind of a node on the border, for one of those winds.
pub(super) fn from_each_side(grid: Grid, is_open: &[bool], beyond: impl Fn(usize, usize) -> f32) -> Vec<[f32; 4]> {
    let mut fetches = vec![[0.0; 4]; grid.count()];
    for (side, (axis, is_backward)) in [(0, false), (0, true), (1, false), (1, true)].into_iter().enumerate() {
        let (lines, width) = (grid.nodes[axis], grid.nodes[1 - axis] as usize);
        let index = |line: u32, place: usize| {
            let line = if is_backward { lines - 1 - line } else { line };
            grid.index(if axis == 0 { UVec2::new(line, place as u32) } else { UVec2::new(place as u32, line) })
        };
        // Square roots are averaged, since wave height goes as the root of the fetch.
        let mut upwind: Vec<f32> = (0..width).map(|place| beyond(index(0, place), side).sqrt()).collect();
        for line in 0..lines {
            let next = (0..width).map(|place| {
                let beside = upwind[place.max(1) - 1] + upwind[(place + 1).min(width - 1)];
                let fetch = ((0.5 * upwind[place] + 0.25 * beside).powi(2) + grid.cell as f32).min(OPEN_SEA);
                let index = index(line, place);
                fetches[index][side] = fetch;
                if is_open[index] { fetch.sqrt() } else { 0.0 }
            });
            upwind = next.collect();
        }
    }
    fetches
}
