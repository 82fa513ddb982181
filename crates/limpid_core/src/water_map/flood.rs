//! Where water can get to.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Grid;
use crate::math::ordered;

/// Water that climbs a shore crosses dips no deeper than this, m. Set by eye.
const SHALLOW_DIP: f32 = 0.04;

/// Floods from `source`, and returns the [`edges`] of that water.
pub(super) fn edges_from(grid: Grid, beds: &[f32], source: usize, highest_shore: f32) -> Vec<f32> {
    let (mut is_reached, mut open) = (vec![false; grid.count()], vec![source]);
    while let Some(index) = open.pop() {
        if beds[index] < 0.0 && !std::mem::replace(&mut is_reached[index], true) {
            open.extend(grid.around(index).into_iter().flatten().filter(|&next| !is_reached[next]));
        }
    }
    edges(grid, beds, &is_reached, highest_shore)
}

/// A rough signed distance from the edge of the water that has reached some nodes, m, positive inside.
///
/// `beds` are heights above the still level. The edge includes the shore for as long as it keeps rising, up to
/// `highest_shore`, so that swash and tides have room. It never includes another hollow.
pub(super) fn edges(grid: Grid, beds: &[f32], is_reached: &[bool], highest_shore: f32) -> Vec<f32> {
    // The highest ground on the way to each node that has been reached.
    let mut crest: Vec<f32> = beds.iter().zip(is_reached).map(|(&bed, &is)| if is { bed } else { f32::NAN }).collect();
    let (row, mut open) = (grid.nodes.x as usize, VecDeque::new());
    for index in (0..grid.count()).filter(|&index| is_reached[index]) {
        // Steps that wrap round the grid only add a node that leads nowhere.
        let beside = [index.wrapping_sub(1), index + 1, index.wrapping_sub(row), index + row];
        if beside.iter().any(|&next| is_reached.get(next) == Some(&false)) {
            open.push_back(index);
        }
    }
    while let Some(index) = open.pop_front() {
        for next in grid.around(index).into_iter().flatten() {
            let (here, bed) = (crest[index], beds[next]);
            if crest[next].is_nan() && here < highest_shore && bed >= (here - SHALLOW_DIP).max(0.0) {
                crest[next] = here.max(bed);
                open.push_back(next);
            }
        }
    }
    let cell = grid.cell as f32;
    let edge = |index: usize| match (crest[index].is_nan(), beds[index] < 0.0) {
        (false, _) => cell,
        // A large value puts the edge close to the top of a ridge that is one node thick.
        (true, true) => -50.0 * cell,
        (true, false) if grid.around(index).into_iter().flatten().any(|next| !crest[next].is_nan()) => -cell,
        (true, false) => -3.0 * cell,
    };
    (0..grid.count()).map(edge).collect()
}

/// The lowest level at which water at `source` finds a way off the ground (Barnes, Lehman and Mulla 2014).
pub(super) fn spill_level(grid: Grid, heights: &[f32], source: usize) -> f32 {
    let mut is_seen = vec![false; grid.count()];
    let mut open = BinaryHeap::from([Reverse((ordered(heights[source]), source))]);
    let mut level = heights[source];
    let mut drowned: Vec<usize> = Vec::new();
    while let Some(index) = drowned.pop().or_else(|| open.pop().map(|Reverse((_, index))| index)) {
        level = level.max(heights[index]);
        for next in grid.around(index) {
            let Some(next) = next.filter(|&next| !heights[next].is_nan()) else { return level };
            if std::mem::replace(&mut is_seen[next], true) {
            } else if heights[next] <= level {
                drowned.push(next);
            } else {
                open.push(Reverse((ordered(heights[next]), next)));
            }
        }
    }
    level
}
