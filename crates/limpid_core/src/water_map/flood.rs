//! Where water can get to.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Grid;
use crate::math::ordered;

/// Water that climbs a shore crosses dips no deeper than this, m. Set by eye.
const SHALLOW_DIP: f32 = 0.04;

/// Floods from `sources`. Returns a rough signed distance from the water's edge for each node, m, positive inside.
///
/// `beds` are heights above the still level. The edge includes the shore for as long as it keeps rising, up to
/// `highest_shore`, so that swash and tides have room. It never includes another hollow.
pub(super) fn edges(grid: Grid, beds: &[f32], sources: impl Iterator<Item = usize>, highest_shore: f32) -> Vec<f32> {
    // The highest ground on the way to each node that has been reached.
    let mut crest = vec![f32::NAN; grid.count()];
    let mut open: VecDeque<usize> = sources.filter(|&index| beds[index] < 0.0).collect();
    open.iter().for_each(|&index| crest[index] = -1.0);
    while let Some(index) = open.pop_front() {
        for next in grid.around(index).into_iter().flatten() {
            let (here, bed) = (crest[index], beds[next]);
            if !crest[next].is_nan() {
            } else if here < 0.0 && bed < 0.0 {
                crest[next] = here;
                open.push_front(next);
            } else if here < highest_shore && bed >= (here - SHALLOW_DIP).max(0.0) {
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
