//! Reads every sample of one block of ground, and keeps only what other blocks need to know.

use super::blocks::{Blocks, Window};
use super::gaps;
use super::reach::Run;
use crate::Ground;

/// Ground lower than this above the sea, m, is a flat that a tide may cover before the next bake.
const HIGHEST_FLAT: f32 = 0.25;

pub(super) struct Scan {
    /// The low ground, with its row in the map, in order.
    pub runs: Vec<(u16, Run)>,
    /// The highest ground above the level, m.
    pub highest: f32,
    /// Whether any node has no ground.
    pub has_gaps: bool,
    /// See [`gaps::rims`].
    pub rims: Vec<(usize, f32)>,
}

impl Scan {
    pub fn new(blocks: Blocks, block: Window, level: f32, ground: &Ground) -> Self {
        let ground = ground.within(blocks.region(block));
        let doublings = blocks.doublings_for(&ground);
        let mut beds = super::beds(blocks.nodes(block, doublings), level, &ground);
        let (mut lowest, mut highest, mut gap_count) = (f32::INFINITY, f32::NEG_INFINITY, 0);
        for &bed in &beds {
            lowest = if bed < lowest { bed } else { lowest };
            highest = if bed > highest { bed } else { highest };
            gap_count += usize::from(bed.is_nan());
        }
        let mut scan = Self { runs: Vec::new(), highest, has_gaps: gap_count > 0, rims: Vec::new() };

        // The last row and column belong to the next block, if there is one.
        let end = block.last + glam::UVec2::from((block.last + 1).cmpeq(blocks.grid.nodes));
        let (start, rows) = (block.first.x as u16, block.first.y as u16..end.y as u16);
        if gap_count == beds.len() || (gap_count == 0 && highest < 0.0) {
            scan.runs = rows.map(|row| (row, Run { start, end: end.x as u16, is_flat: false })).collect();
        } else if gap_count > 0 || lowest < HIGHEST_FLAT {
            let grid = blocks.nodes(block, 0);
            if doublings > 0 {
                beds = super::beds(grid, level, &ground);
            }
            let kind = |bed: &f32| (*bed >= 0.0, *bed >= HIGHEST_FLAT);
            for (row, beds) in rows.zip(beds.chunks(grid.nodes.x as usize)) {
                let mut next = start;
                for alike in beds[..(end.x - block.first.x) as usize].chunk_by(|a, b| kind(a) == kind(b)) {
                    let (start, (is_flat, is_high)) = (next, kind(&alike[0]));
                    next += alike.len() as u16;
                    scan.runs.extend((!is_high).then_some((row, Run { start, end: next, is_flat })));
                }
            }
            if scan.has_gaps {
                scan.rims = gaps::rims(blocks, block, &beds);
            }
        }
        scan
    }
}
