//! Joins the blocks' floors into one, with no cracks.

use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::blocks::Blocks;
use super::floor::{Floor, FloorTile};
use crate::shared::FLOOR_WORDS;
use crate::water_map::relief::{Relief, Span};
use crate::water_map::tile_grid::{TileGrid, Tiling, pack};

/// The floor that holds a tile of some tiling, and the tile's index within it.
fn holder(blocks: Blocks, floors: &[Arc<Floor>], tiling: Tiling, tile: UVec2) -> (&Floor, usize) {
    let across = blocks.side() / tiling.cells;
    let (block, within) = (tile >> across.ilog2(), tile & (across - 1));
    (&floors[(block.y * blocks.counts().x + block.x) as usize], (within.y * across + within.x) as usize)
}

pub(super) fn relief(blocks: Blocks, floors: &[Arc<Floor>]) -> Relief {
    let squares = blocks.squares();
    let span = |square: UVec2| {
        let (floor, index) = holder(blocks, floors, squares, square);
        floor.spans.get(index).copied().unwrap_or(Span::EMPTY)
    };
    Relief { squares, spans: squares.all().map(span).collect() }
}

/// A side that two tiles share has only the nodes of the coarser, and takes their values from the later.
pub(super) fn floor(blocks: Blocks, floors: &[Arc<Floor>]) -> TileGrid {
    let tiling = blocks.tiling();
    let stored = |tile: UVec2| -> Option<&FloorTile> {
        let (floor, index) = tile.cmplt(tiling.counts()).all().then(|| holder(blocks, floors, tiling, tile))?;
        floor.tiles.get(index)?.as_ref()
    };
    let write = |tile: UVec2, doublings: u32, words: &mut Vec<u32>| {
        let (start, side, Some(own)) = (words.len(), tiling.side(doublings), stored(tile)) else { return };
        words.extend_from_slice(&own.words);
        let later = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| stored(tile + step));
        let value = |offset: UVec2| {
            let step = offset / tiling.cells;
            let later = later[(step.x + 2 * step.y) as usize];
            later.map_or_else(|| own.at(tiling, offset), |later| later.at(tiling, offset % tiling.cells))
        };
        for outward in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y] {
            let Some(other) = stored(tile.wrapping_add_signed(outward)) else { continue };
            let (first, along) = (outward.max(IVec2::ZERO).as_uvec2(), outward.perp().abs().as_uvec2());
            let stride = 1 << doublings.max(other.doublings);
            for step in 0..side {
                let cells = step << doublings;
                let [before, after] = [cells / stride, cells.div_ceil(stride)]
                    .map(|it| value(first * tiling.cells + along * it * stride));
                let node = first * (side - 1) + along * step;
                words[start + (node.y * side + node.x) as usize] =
                    pack(before.lerp(after, (cells % stride) as f32 / stride as f32));
            }
        }
    };
    TileGrid::graded(tiling, FLOOR_WORDS, |tile| Some(stored(tile)?.doublings), write)
}
