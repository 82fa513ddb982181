//! Solves a field over a map of any size, on nested grids: a coarse *root* over all of it, and finer levels only along
//! the shore. Each level is solved in small patches, whose borders come from the level before.
//!
//! Time and memory follow the length of the shore. A patch is kept from the former nest if all that it was solved from
//! is the same, so an edit costs only what it affects, and the order of edits leaves no trace.

mod blend;
mod levels;
mod patch;
mod solver;

use std::sync::Arc;

use glam::UVec2;

use self::blend::{Blend, Patches};
pub(crate) use self::levels::Levels;
use self::levels::TILE_CELLS;
use self::patch::{Extent, Patch};
pub(crate) use self::solver::{Solver, Window};
use super::relief::Relief;
use super::tile_grid::TileGrid;
use crate::parallel;
use crate::random::fingerprint;

pub(crate) struct Nest {
    pub tile_grid: TileGrid,
    levels: Levels,
    /// For each level.
    patches: Vec<Patches>,
}

impl Nest {
    /// `root` is the words of each node of the root. `former` must have had the same solver, apart from what its
    /// fingerprints tell.
    pub fn new(levels: Levels, root: &[u32], solver: &dyn Solver, relief: &Relief, former: Option<&Self>) -> Self {
        let former = former.filter(|former| levels.is_nested() && former.levels.has_grids_of(&levels));
        let root = Patch::new(0, &levels.all[0], &Extent::whole(&levels.all[0]), root);
        let mut patches = vec![Patches::from([(UVec2::ZERO, Arc::new(root))])];
        while patches.len() < levels.all.len() {
            let coarser = Blend { levels: &levels.all, patches: &patches, solver };
            patches.push(next_level(coarser, former.map(|former| &former.patches[patches.len()])));
        }
        let blend = Blend { levels: &levels.all, patches: &patches, solver };
        let tile_grid = joined(blend, relief, former);
        if !levels.is_nested() {
            patches.clear();
        }
        Self { tile_grid, levels, patches }
    }

    /// The [`Patch`]es that it does not share with another, and all of them.
    #[cfg(test)]
    pub fn solved_since(&self, former: &Self) -> [usize; 2] {
        let all = || {
            self.patches
                .iter()
                .zip(&former.patches)
                .skip(1)
                .flat_map(|(own, former)| own.iter().map(move |it| (it, former)))
        };
        let is_new = |((at, own), former): &((&UVec2, &Arc<Patch>), &Patches)| {
            !former.get(*at).is_some_and(|it| Arc::ptr_eq(it, own))
        };
        [all().filter(is_new).count(), all().count()]
    }
}

/// Solves the level after those of `coarser`.
fn next_level(coarser: Blend, former: Option<&Patches>) -> Patches {
    let (level, solver) = (&coarser.levels[coarser.patches.len()], coarser.solver);
    let (apart, per_node) = (coarser.doublings() - level.doublings, solver.words_per_node());
    let patches = parallel::map(Extent::all(level).collect::<Vec<_>>(), |(place, extent)| {
        let (grid, mut coarse) = (extent.grid(level), Vec::new());
        let coarse_grid = level.tiling.grid.part(extent.first, extent.last, apart);
        let first = extent.first >> apart;
        coarse_grid.border().for_each(|index| coarser.write_node(first + coarse_grid.node(index), &mut coarse));
        let key = fingerprint(&(&extent, &coarse, solver.fingerprint(grid)));
        if let Some(patch) = former.and_then(|former| former.get(&place)).filter(|patch| patch.key == key) {
            return (place, patch.clone());
        }
        let (mut border, mut coarse) = (Vec::new(), coarse.chunks(per_node));
        for nodes in coarse_grid.side_lengths() {
            let side: Vec<&[u32]> = coarse.by_ref().take(nodes as usize).collect();
            for step in 0..=(nodes as usize - 1) << apart {
                let [before, after] = [step >> apart, step.div_ceil(1 << apart)].map(|index| side[index]);
                let share = (step as f32 / (1 << apart) as f32).fract();
                solver.mix(&[(before, 1.0 - share), (after, share)], None, &mut border);
            }
        }
        (place, Arc::new(Patch::new(key, level, &extent, &solver.solve(Window { grid, border: &border }))))
    });
    patches.into_iter().collect()
}

/// Each tile of the finest level that the sea is near, from the finest level that has solved it.
fn joined(blend: Blend, relief: &Relief, former: Option<&Nest>) -> TileGrid {
    let tiling = blend.levels[blend.levels.len() - 1].tiling;
    let doublings = |tile: UVec2| {
        let is_near_sea = !relief.within(tiling.region(tile).grown(tiling.grid.cell)).is_empty();
        is_near_sea.then(|| blend.solving(tile).0.doublings())
    };
    let write = |tile: UVec2, doublings: u32, words: &mut Vec<u32>| {
        let (level, solved) = blend.solving(tile);
        // The root's tiles are quicker to copy than to compare.
        let kept = former.filter(|_| level.patches.len() > 1).and_then(|former| {
            let (then, _) = Blend { levels: &former.levels.all, patches: &former.patches, ..blend }.solving(tile);
            let (had, words) = former.tile_grid.tile(tile)?;
            let is_same = had == doublings && then.doublings() == doublings;
            (is_same && then.fingerprint(solved) == level.fingerprint(solved)).then_some(words)
        });
        let first = ((tile * TILE_CELLS) >> doublings) - solved * TILE_CELLS;
        match kept {
            Some(kept) => words.extend_from_slice(kept),
            None => level.write(solved, [first, first + (TILE_CELLS >> doublings)], words),
        }
    };
    TileGrid::graded(tiling, blend.solver.words_per_node(), doublings, write)
}

impl std::fmt::Debug for Nest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Nest of {} levels, as a {:?}", self.levels.all.len(), self.tile_grid)
    }
}
