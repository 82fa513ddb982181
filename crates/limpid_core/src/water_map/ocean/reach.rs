//! Finds what the sea reaches at the ground's full resolution. It floods runs of low ground rather than nodes, so its
//! time and memory follow the length of the shore.

use std::ops::Range;

use glam::UVec2;

use super::blocks::Window;

/// Nodes in one row that are all under the sea's level, or all on a flat just above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Run {
    pub start: u16,
    /// One past the last.
    pub end: u16,
    pub is_flat: bool,
}

/// The runs of each row that the sea reaches, from west to east.
pub(super) struct Reach(Vec<Vec<Run>>);

/// The runs of a row that have a node from `first` to `last`.
fn meeting(runs: &[Run], first: u32, last: u32) -> Range<usize> {
    runs.partition_point(|run| u32::from(run.end) <= first)..runs.partition_point(|run| u32::from(run.start) <= last)
}

impl Reach {
    /// Floods from the border of a grid. The runs of each row must come from west to east.
    pub fn new<'a>(nodes: UVec2, runs: impl Iterator<Item = &'a (u16, Run)>) -> Self {
        let mut rows: Vec<Vec<Run>> = vec![Vec::new(); nodes.y as usize];
        for &(row, run) in runs {
            let row = &mut rows[usize::from(row)];
            match row.last_mut() {
                Some(last) if last.end == run.start && last.is_flat == run.is_flat => last.end = run.end,
                _ => row.push(run),
            }
        }
        let mut is_reached: Vec<Vec<bool>> = rows.iter().map(|runs| vec![false; runs.len()]).collect();
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (row, runs) in rows.iter().enumerate() {
            let is_outer = |run: &Run| row == 0 || row + 1 == rows.len() || run.start == 0 || nodes.x == run.end.into();
            open.extend((0..runs.len()).filter(|&it| !runs[it].is_flat && is_outer(&runs[it])).map(|it| (row, it)));
        }
        while let Some((row, index)) = open.pop() {
            if std::mem::replace(&mut is_reached[row][index], true) {
                continue;
            }
            let Run { start, end, is_flat } = rows[row][index];
            let (first, last) = (u32::from(start), u32::from(end) - 1);
            let beside =
                [(row.wrapping_sub(1), first, last), (row + 1, first, last), (row, first.max(1) - 1, last + 1)];
            for (row, first, last) in beside.into_iter().filter(|(row, ..)| *row < rows.len()) {
                // A flat holds the sea back from any hollow behind it.
                let is_open = |&next: &usize| !is_reached[row][next] && (rows[row][next].is_flat || !is_flat);
                open.extend(meeting(&rows[row], first, last).filter(is_open).map(|next| (row, next)));
            }
        }
        let reached = |(runs, is_reached): (Vec<Run>, Vec<bool>)| {
            runs.into_iter().zip(is_reached).filter_map(|(run, is_reached)| is_reached.then_some(run)).collect()
        };
        Self(rows.into_iter().zip(is_reached).map(reached).collect())
    }

    /// The parts of a row's runs that are in a window, in cells from its first column, and whether each is a flat.
    fn within(&self, row: u32, Window { first, last }: Window) -> impl Iterator<Item = (Range<u32>, bool)> {
        let runs = &self.0[row as usize];
        runs[meeting(runs, first.x, last.x)].iter().map(move |run| {
            (first.x.max(run.start.into()) - first.x..(last.x + 1).min(run.end.into()) - first.x, run.is_flat)
        })
    }

    /// Whether it is the same as another, on the same grid, within a window.
    pub fn agrees_with(&self, other: &Self, window: Window) -> bool {
        (window.first.y..=window.last.y).all(|row| {
            self.0[row as usize] == other.0[row as usize] || self.within(row, window).eq(other.within(row, window))
        })
    }

    pub fn meets(&self, window: Window) -> bool {
        (window.first.y..=window.last.y).any(|row| self.within(row, window).next().is_some())
    }

    /// Whether it reaches each node of a window whose cells are doubled so many times.
    pub fn nodes(&self, window: Window, doublings: u32) -> Vec<bool> {
        let (step, nodes) = (1 << doublings, ((window.last - window.first) >> doublings) + 1);
        let mut is_reached = vec![false; nodes.element_product() as usize];
        for (row, is_reached) in (0..).zip(is_reached.chunks_mut(nodes.x as usize)) {
            for (run, _) in self.within(window.first.y + row * step, window) {
                is_reached[run.start.div_ceil(step) as usize..run.end.div_ceil(step) as usize].fill(true);
            }
        }
        is_reached
    }

    /// Whether there is only sea in each of `counts` squares of `step` by `step` nodes, from the node `first`. `limit`
    /// is the grid's last node, whose value goes on beyond it.
    pub fn open_squares(&self, first: UVec2, step: u32, counts: UVec2, limit: UVec2) -> Vec<bool> {
        let (mut is_open, width) = (vec![true; counts.element_product() as usize], counts.x * step);
        for row in 0..counts.y * step {
            let is_open = &mut is_open[(row / step * counts.x) as usize..][..counts.x as usize];
            let runs = &self.0[(first.y + row).min(limit.y) as usize];
            let offset = |column: u32| column.saturating_sub(first.x).min(width);
            let mut land_from = 0;
            for run in runs[meeting(runs, first.x.min(limit.x), first.x + width)].iter().filter(|run| !run.is_flat) {
                let (from, to) = (offset(land_from), offset(run.start.into()));
                if from < to {
                    is_open[(from / step) as usize..to.div_ceil(step) as usize].fill(false);
                }
                land_from = if u32::from(run.end) > limit.x { u32::MAX } else { run.end.into() };
            }
            is_open[(offset(land_from) / step) as usize..].fill(false);
        }
        is_open
    }
}
