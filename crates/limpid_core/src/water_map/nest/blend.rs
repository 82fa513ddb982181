//! Reads a nest's levels as one field. Patches are cross-faded where they overlap, and a level fades into the coarser
//! one towards the tiles that it lacks.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::levels::{FADE_CELLS, Level, TILE_CELLS};
use super::patch::{self, Patch, SolvedTile};
use super::solver::Solver;
use crate::math::ease;
use crate::random::fingerprint;
use crate::water_map::grid::nodes_between;
use crate::water_map::tile_grid::Corners;

/// The patches of one level, by column and row.
pub(super) type Patches = HashMap<UVec2, Arc<Patch>>;

/// The levels from the root to some finer one.
#[derive(Clone, Copy)]
pub(super) struct Blend<'a> {
    pub levels: &'a [Level],
    pub patches: &'a [Patches],
    pub solver: &'a dyn Solver,
}

/// What one tile of the finest level is made from.
struct Sources<'a> {
    /// Each with the side of the tile that its patch is on: −1 or 1 along an axis, or 0 if it is the only one.
    parts: Vec<(&'a SolvedTile, IVec2)>,
    gaps: Vec<IVec2>,
}

impl<'a> Blend<'a> {
    fn level(self) -> &'a Level {
        &self.levels[self.patches.len() - 1]
    }

    /// Without the finest level, and how many times its cells are doubled in the next.
    fn coarser(self) -> (Self, u32) {
        let coarser = Self { patches: &self.patches[..self.patches.len() - 1], ..self };
        (coarser, coarser.level().doublings - self.level().doublings)
    }

    /// The finest level that has solved any part of one of this level's tiles, and its tile there.
    pub fn solving(self, tile: UVec2) -> (Self, UVec2) {
        if self.level().has(tile) {
            return (self, tile);
        }
        let (coarser, apart) = self.coarser();
        coarser.solving(tile >> apart)
    }

    pub fn doublings(self) -> u32 {
        self.level().doublings
    }

    fn sources(self, tile: UVec2) -> Sources<'a> {
        let [first, last] = if self.patches.len() == 1 { [UVec2::ZERO; 2] } else { patch::covering(tile) };
        let part = |patch: UVec2| {
            let side = (2 * patch).as_ivec2() - (first + last).as_ivec2();
            Some((self.patches.last()?.get(&patch)?.tile(tile)?, side))
        };
        Sources {
            parts: nodes_between(first, last).filter_map(part).collect(),
            gaps: self.level().gaps_round(tile).collect(),
        }
    }

    /// It differs whenever the words of a solved tile do.
    pub fn fingerprint(self, tile: UVec2) -> u64 {
        let Sources { parts, gaps } = self.sources(tile);
        let below = (!gaps.is_empty()).then(|| {
            let (coarser, apart) = self.coarser();
            coarser.fingerprint(tile >> apart)
        });
        fingerprint(&(parts.iter().map(|(part, _)| part.fingerprint).collect::<Vec<_>>(), gaps, below))
    }

    /// Appends the words of any node.
    pub fn write_node(self, node: UVec2, words: &mut Vec<u32>) {
        let tile = self.level().tiling.tile_of(node);
        if self.level().has(tile) {
            return self.write(tile, [node - tile * TILE_CELLS; 2], words);
        }
        let (coarser, apart) = self.coarser();
        let (first, mut corners) = ((node >> apart).min(coarser.level().tiling.grid.nodes - 2), Vec::new());
        nodes_between(first, first + 1).for_each(|corner| coarser.write_node(corner, &mut corners));
        interpolate(self.solver, &corners, 2, node - (first << apart), apart, words);
    }

    /// Appends the words of a rectangle of a solved tile's nodes, given by its corners within the tile.
    pub fn write(self, tile: UVec2, [first, last]: [UVec2; 2], words: &mut Vec<u32>) {
        let (Sources { parts, gaps }, per_node) = (self.sources(tile), self.solver.words_per_node());
        let (cell, side) = (self.level().tiling.grid.cell as f32, TILE_CELLS + 1);
        let start = |node: UVec2| (node.y * side + node.x) as usize * per_node;
        if let ([(only, _)], []) = (&parts[..], &gaps[..]) {
            let row = |row: u32| &only.words[start(first.with_y(row))..start(last.with_y(row)) + per_node];
            return (first.y..=last.y).for_each(|it| words.extend_from_slice(row(it)));
        }
        // The coarser level's nodes round the rectangle, if it fades into them.
        let (coarser, apart) = self.coarser();
        let (mut below, origin) = (Vec::new(), (first >> apart).min(UVec2::splat((TILE_CELLS >> apart) - 1)));
        let end = last.map(|it| it.div_ceil(1 << apart)).max(origin + 1);
        if !gaps.is_empty() {
            let corner = (tile % (1 << apart) * TILE_CELLS) >> apart;
            coarser.write(tile >> apart, [corner + origin, corner + end], &mut below);
        }
        let (mut coarse, mut rivals) = (Vec::new(), Vec::new());
        for node in nodes_between(first, last) {
            let onward = node.as_vec2().map(|it| ease(0.0, TILE_CELLS as f32, it)) - 0.5;
            let mixed = parts.iter().map(|&(part, side)| {
                let weights = Vec2::select(side.cmpeq(IVec2::ZERO), Vec2::ONE, 0.5 + side.as_vec2() * onward);
                (&part.words[start(node)..][..per_node], weights.element_product())
            });
            rivals.clear();
            rivals.extend(mixed);
            let own = words.len();
            match rivals[..] {
                [(only, _)] => words.extend_from_slice(only),
                _ => self.solver.mix(&rivals, Some(TILE_CELLS as f32 * cell), words),
            }
            let kept = ease(0.0, FADE_CELLS as f32, distance_to(&gaps, node));
            if kept < 1.0 {
                coarse.clear();
                interpolate(self.solver, &below, end.x - origin.x + 1, node - (origin << apart), apart, &mut coarse);
                coarse.extend(words.drain(own..));
                let (coarse, fine) = coarse.split_at(per_node);
                self.solver.mix(&[(coarse, 1.0 - kept), (fine, kept)], Some(FADE_CELLS as f32 * cell), words);
            }
        }
    }
}

/// From a node of a tile to the nearest of the tiles that are these steps away, in cells.
fn distance_to(gaps: &[IVec2], node: UVec2) -> f32 {
    let (node, side) = (node.as_vec2(), TILE_CELLS as f32);
    let distance = |gap: &IVec2| node.distance(node.clamp(gap.as_vec2() * side, (gap.as_vec2() + 1.0) * side));
    gaps.iter().map(distance).fold(f32::INFINITY, f32::min)
}

/// Appends the words of a finer node, `offset` of its own cells from the first of some `coarse` ones.
fn interpolate(solver: &dyn Solver, coarse: &[u32], columns: u32, offset: UVec2, apart: u32, words: &mut Vec<u32>) {
    let per_node = solver.words_per_node();
    let nodes = UVec2::new(columns, (coarse.len() / per_node) as u32 / columns);
    let node = (offset >> apart).min(nodes - 2);
    let within = (offset - (node << apart)).as_vec2() / (1 << apart) as f32;
    let Corners { nodes, weights } = Corners::new(coarse, per_node, columns, node, within);
    solver.mix(&std::array::from_fn::<_, 4, _>(|corner| (nodes[corner], weights[corner])), None, words);
}
