//! Square grids over world (x, z).

use std::ops::RangeInclusive;

use glam::{DVec2, UVec2};

use crate::{Ground, Region};

/// Where the nodes of a grid lie. They are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The world (x, z) of the first.
    pub origin: DVec2,
    /// The step between them, m.
    pub cell: f64,
    /// Columns and rows: at least two of each.
    pub nodes: UVec2,
}

impl Grid {
    /// Covers `region` with a number of cells along its longer side that is within `cells`, or half as many. It takes
    /// the ground's own samples as nodes where it can.
    pub(crate) fn over(region: Region, cells: RangeInclusive<f64>, ground: &Ground) -> Self {
        let side = region.size().max_element().max(1e-3);
        let (sample, own_cell) = ground.lattice().unwrap_or((region.min, side / cells.start()));
        let wanted = own_cell.clamp(side / cells.end(), side / cells.start());
        let cell = own_cell * ((wanted / own_cell).log2() - 1e-3).ceil().exp2();
        let origin = sample + ((region.min - sample) / cell - 1e-3).ceil() * cell;
        Self { origin, cell, nodes: ((region.max - origin) / cell + 1e-3).as_uvec2().max(UVec2::ONE) + 1 }
    }

    /// The least step for [`Self::every`] that leaves at most `cells` along a side.
    pub(crate) fn step_for(self, cells: u32) -> u32 {
        (self.nodes.max_element() - 1).div_ceil(cells)
    }

    /// A grid of every `step`th node, which reaches at least as far.
    pub(crate) fn every(self, step: u32) -> Self {
        Self {
            cell: self.cell * f64::from(step),
            nodes: (self.nodes - 1).map(|cells| cells.div_ceil(step)) + 1,
            ..self
        }
    }

    /// Over the same region, with its cells halved so many times.
    pub(crate) fn halved(self, halvings: u32) -> Self {
        Self { cell: self.cell / f64::from(1 << halvings), nodes: ((self.nodes - 1) << halvings) + 1, ..self }
    }

    /// The nodes from `first` to `last`, with the cells doubled so many times.
    pub(crate) fn part(self, first: UVec2, last: UVec2, doublings: u32) -> Self {
        let nodes = ((last - first) >> doublings) + 1;
        Self { origin: self.position(first), cell: self.cell * f64::from(1 << doublings), nodes }
    }

    /// From the first node to the last.
    pub fn region(self) -> Region {
        Region { min: self.origin, max: self.position(self.nodes - 1) }
    }

    pub(crate) fn count(self) -> usize {
        self.nodes.x as usize * self.nodes.y as usize
    }

    /// A node beyond the grid is clamped to it.
    pub(crate) fn index(self, node: UVec2) -> usize {
        let node = node.min(self.nodes - 1);
        node.y as usize * self.nodes.x as usize + node.x as usize
    }

    pub(crate) fn node(self, index: usize) -> UVec2 {
        UVec2::new(index as u32 % self.nodes.x, index as u32 / self.nodes.x)
    }

    pub(crate) fn position(self, node: UVec2) -> DVec2 {
        self.origin + node.as_dvec2() * self.cell
    }

    pub(crate) fn nearest(self, position: DVec2) -> usize {
        self.index(self.steps_to(position))
    }

    /// The column and row nearest to a position, which may be beyond the last.
    pub(crate) fn steps_to(self, position: DVec2) -> UVec2 {
        ((position - self.origin) / self.cell).round().as_uvec2()
    }

    pub(crate) fn all(self) -> impl Iterator<Item = UVec2> {
        nodes_between(UVec2::ZERO, self.nodes - 1)
    }

    /// The nodes in a region, and perhaps the next ones round it.
    pub(crate) fn within(self, region: Region) -> impl Iterator<Item = UVec2> {
        let [min, max] = [region.min, region.max].map(|corner| (corner - self.origin) / self.cell);
        nodes_between(min.as_uvec2(), max.ceil().as_uvec2().min(self.nodes - 1))
    }

    /// West, east, north and south.
    pub(crate) fn around(self, index: usize) -> [Option<usize>; 4] {
        let (node, row) = (self.node(index), self.nodes.x as usize);
        [
            (node.x > 0).then(|| index - 1),
            (node.x + 1 < self.nodes.x).then(|| index + 1),
            (node.y > 0).then(|| index - row),
            (node.y + 1 < self.nodes.y).then(|| index + row),
        ]
    }

    /// The nodes along each side of the [`Self::border`].
    pub(crate) fn side_lengths(self) -> [u32; 4] {
        [self.nodes.x, self.nodes.x, self.nodes.y, self.nodes.y]
    }

    /// The north, south, west and east sides, in turn. Each has both its corners.
    pub(crate) fn border(self) -> impl Iterator<Item = usize> {
        let last = self.nodes - 1;
        let sides = [
            (UVec2::ZERO, last.with_y(0)),
            (last.with_x(0), last),
            (UVec2::ZERO, last.with_x(0)),
            (last.with_y(0), last),
        ];
        sides.into_iter().flat_map(|(first, last)| nodes_between(first, last)).map(move |node| self.index(node))
    }

    /// The ground's height at each node, or NaN.
    pub(crate) fn heights(self, ground: &Ground) -> Vec<f32> {
        let mut heights = vec![f32::NAN; self.count()];
        ground.tiles().iter().for_each(|tile| tile.raise(self.origin, self.cell, self.nodes, &mut heights));
        heights
    }
}

/// Row by row, both corners included.
pub(crate) fn nodes_between(first: UVec2, last: UVec2) -> impl Iterator<Item = UVec2> {
    (first.y..last.y + 1).flat_map(move |row| (first.x..last.x + 1).map(move |column| UVec2::new(column, row)))
}
