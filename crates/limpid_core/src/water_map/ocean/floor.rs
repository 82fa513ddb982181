//! Bakes one block of the ocean's floor, as tiles that are each no finer than their bed needs.

use glam::{UVec2, Vec2};

use super::Flooded;
use super::blocks::Window;
use super::scan::Scan;
use crate::random::fingerprint;
use crate::water_map::relief::Span;
use crate::water_map::tile_grid::{Corners, Tiling, pack, unpack};
use crate::water_map::{Grid, flood, nodes_between};

/// No swash runs higher than this above the still level, m.
const HIGHEST_SHORE: f32 = 4.0;
/// A coarser tile will do if its bed is within this distance of the ground, m, plus this share of the depth.
const TOLERANCE: [f32; 2] = [0.03, 0.04];
/// It need not follow ground that is higher than this above the still level, m.
const HIGHEST_FOLLOWED: f32 = 2.0;
/// Ground that is all deeper than the first, m, gets at most two halvings; and than the second, none.
const DEEP: [f32; 2] = [2.0, 20.0];
/// The most nodes in the blocks along the shore. With more, their cells are doubled.
const MOST_SHORE_NODES: usize = 32 << 20;

/// Tiles and squares go row by row, over a whole block. Both are empty if the sea is nowhere near.
#[derive(Default)]
pub(super) struct Floor {
    pub tiles: Vec<Option<FloorTile>>,
    /// For each square of the relief.
    pub spans: Vec<Span>,
    /// It differs between any two floors that do.
    pub fingerprint: u64,
}

#[derive(Hash)]
pub(super) struct FloorTile {
    pub doublings: u32,
    pub words: Vec<u32>,
}

/// How many times the cells along the shore must be doubled, for its blocks of this side to fit in memory.
pub(super) fn least_doublings<'a>(side: u32, scans: impl Iterator<Item = &'a Scan>) -> u32 {
    let nodes = scans.filter(|scan| !scan.runs.is_empty() && scan.highest > -DEEP[0]).count() * side.pow(2) as usize;
    (0..).take_while(|doublings| nodes >> (2 * doublings) > MOST_SHORE_NODES).count() as u32
}

/// The edge and the bed at the nodes of a window.
struct Nodes {
    window: Window,
    doublings: u32,
    grid: Grid,
    edges: Vec<f32>,
    beds: Vec<f32>,
}

impl Floor {
    pub fn new(flooded: &Flooded, block: Window, scan: &Scan) -> Self {
        let blocks = flooded.blocks;
        let is_all_under = scan.highest < 0.0 && !scan.has_gaps;
        let window = if is_all_under { block } else { blocks.with_margin(block) };
        if !flooded.reach.meets(window) {
            return Self::default();
        }
        let nodes = Nodes::new(flooded, window, scan);
        let within = |tiling: Tiling| {
            let first = block.first / tiling.cells;
            nodes_between(first, first + (blocks.side() / tiling.cells - 1))
                .map(move |tile| tile.cmplt(tiling.counts()).all().then_some(tile))
        };
        let (tiling, squares) = (blocks.tiling(), blocks.squares());
        let tiles: Vec<_> = within(tiling).map(|tile| nodes.tile(tiling, tile?, blocks.most_doublings)).collect();
        let span = |square| Span::of(squares.nodes(square, nodes.doublings).map(|node| nodes.at(node)));
        let spans = within(squares).map(|square| square.map_or(Span::EMPTY, span)).collect();
        Self { fingerprint: fingerprint(&tiles), tiles, spans }
    }
}

impl Nodes {
    fn new(flooded: &Flooded, window: Window, scan: &Scan) -> Self {
        let (blocks, most) = (flooded.blocks, flooded.blocks.most_doublings);
        let ground = flooded.ground.within(blocks.region(window));
        let allowed = match -scan.highest {
            depth if depth > DEEP[1] => most,
            depth if depth > DEEP[0] => most.saturating_sub(2),
            _ => 0,
        };
        let doublings = blocks.doublings_for(&ground).max(allowed).max(flooded.least_doublings);
        let grid = blocks.nodes(window, doublings);
        let mut beds = super::beds(grid, flooded.level, &ground);
        flooded.gaps.fill(window, doublings, &mut beds);
        // Edges are in the finest cells everywhere, so that they match from tile to tile.
        let finest = Grid { cell: blocks.grid.cell, ..grid };
        let edges = flood::edges(finest, &beds, &flooded.reach.nodes(window, doublings), HIGHEST_SHORE);
        Self { window, doublings, grid, edges, beds }
    }

    /// At a node of the whole map.
    fn at(&self, node: UVec2) -> Vec2 {
        let index = self.grid.index((node - self.window.first) >> self.doublings);
        Vec2::new(self.edges[index], self.beds[index])
    }

    /// `None` if the sea is nowhere near it.
    fn tile(&self, tiling: Tiling, tile: UVec2, most_doublings: u32) -> Option<FloorTile> {
        tiling.nodes(tile, self.doublings).find(|&node| self.at(node).x > -2.0 * tiling.grid.cell as f32)?;
        let stored = |doublings: u32| FloorTile {
            doublings,
            words: tiling.nodes(tile, doublings).map(|node| pack(self.at(node))).collect(),
        };
        let will_do = |coarse: &FloorTile| {
            tiling.nodes(tile, self.doublings).all(|node| {
                let (own, found) = (self.at(node), coarse.at(tiling, node - tile * tiling.cells));
                let is_near = (found.y - own.y).abs() <= TOLERANCE[0] + TOLERANCE[1] * own.y.abs();
                let is_right = (own.x > 0.0) == (found.x > 0.0) && (own.x <= 0.0 || is_near);
                is_right || own.y.min(found.y) > HIGHEST_FOLLOWED
            })
        };
        let coarser = (self.doublings + 1..=most_doublings).rev().map(stored).find(will_do);
        Some(coarser.unwrap_or_else(|| stored(self.doublings)))
    }
}

impl FloorTile {
    /// The edge and the bed, so many of the finest cells from its first node.
    pub fn at(&self, tiling: Tiling, offset: UVec2) -> Vec2 {
        let side = tiling.side(self.doublings);
        let node = (offset >> self.doublings).min(UVec2::splat(side - 2));
        let within = (offset - (node << self.doublings)).as_vec2() / (1 << self.doublings) as f32;
        Corners::new(&self.words, 1, side, node, within).mix(0, unpack)
    }
}
