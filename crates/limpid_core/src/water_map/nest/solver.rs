//! What a nest asks of the field that it holds.

use crate::water_map::grid::Grid;

/// The nodes of one patch, and what the coarser level has round them.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub grid: Grid,
    /// The words of each node of [`Grid::border`]. It is empty for the root.
    pub border: &'a [u32],
}

pub(crate) trait Solver: Sync {
    fn words_per_node(&self) -> usize;

    /// It must differ whenever the solution over a grid could, given the same border.
    fn fingerprint(&self, grid: Grid) -> u64;

    /// The words of each node, row by row.
    fn solve(&self, window: Window) -> Vec<u32>;

    /// Appends the mean of some nodes, whose weights add up to 1. They are the corners of one cell; or else rival
    /// solutions at one place, which give way to each other over `overlap` metres.
    fn mix(&self, parts: &[(&[u32], f32)], overlap: Option<f32>, words: &mut Vec<u32>);
}
