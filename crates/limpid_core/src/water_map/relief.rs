//! The lowest and the highest of the ocean's bed in any rectangle, found without reading its floor.

use glam::{DVec2, Vec2};

use super::grid::nodes_between;
use super::tile_grid::Tiling;
use crate::Region;

/// The least and the greatest of some heights above the still level, m.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub lowest: f32,
    pub highest: f32,
}

/// The span of the bed in each square of a tiling. Only the sea and its shore count.
pub(crate) struct Relief {
    pub squares: Tiling,
    pub spans: Vec<Span>,
}

impl Span {
    pub const EMPTY: Self = Self { lowest: f32::INFINITY, highest: f32::NEG_INFINITY };

    /// Of the nodes of a floor that are inside its edge.
    pub fn of(nodes: impl Iterator<Item = Vec2>) -> Self {
        let beds = nodes.filter(|node| node.x > 0.0).map(|node| Self { lowest: node.y, highest: node.y });
        beds.fold(Self::EMPTY, Self::union)
    }

    pub fn is_empty(self) -> bool {
        self.lowest > self.highest
    }

    fn union(self, other: Self) -> Self {
        Self { lowest: self.lowest.min(other.lowest), highest: self.highest.max(other.highest) }
    }
}

impl Relief {
    /// Of every square that a region overlaps. The nearest squares stand for what is beyond them all.
    pub fn within(&self, region: Region) -> Span {
        let side = self.squares.grid.cell * f64::from(self.squares.cells);
        let square = |corner: DVec2, inward: f64| {
            ((corner - self.squares.grid.origin) / side + inward).as_uvec2().min(self.squares.counts() - 1)
        };
        let (first, columns) = (square(region.min, 1e-6), self.squares.counts().x);
        let squares = nodes_between(first, square(region.max, -1e-6).max(first));
        squares.map(|it| self.spans[(it.y * columns + it.x) as usize]).fold(Span::EMPTY, Span::union)
    }
}
