//! Brings flowing water to a steady state before it is first seen.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{FlowSimulation, Watch};
use crate::Edges;
use crate::math::ordered;
use crate::shallows::{Cell, Plane, SIDE, SIDES};

/// Settling gives up after this many steps of a tile, which take about 10 s. The water then goes on changing in view.
const MOST_WORK: usize = 20_000_000;
/// Each step costs as much as this many tiles, apart from its own.
const STEP_WORK: usize = 4;
/// Water that is deeper than the first, m, and slower than the second, m/s, is a pool.
const POOL: [f32; 2] = [0.05, 0.3];
/// A pool rises by no less than about this, m, before it passes on all that it gets. That sets how far it can be hurried
/// without overshooting.
const LEAST_HEAD: f64 = 0.1;

impl FlowSimulation {
    /// Fills the hollows on each spring's way out, and then runs until the water is steady.
    pub(super) fn settle(&mut self) {
        let springs = self.catchment.springs.iter().zip(&self.springs);
        let (sources, drains): (Vec<_>, Vec<_>) = springs.partition(|(spring, _)| spring.discharge > 0.0);
        let drains: HashSet<Cell> =
            drains.iter().filter(|it| it.0.discharge < 0.0).flat_map(|it| it.1).copied().collect();
        let lowest = |cells: &[Cell]| cells.iter().copied().min_by_key(|&cell| ordered(self.solver.bed(cell)));
        let sources: Vec<Cell> = sources.iter().filter_map(|(_, cells)| lowest(cells)).collect();
        let net: f32 = self.catchment.springs.iter().map(|spring| spring.discharge).sum();
        // Water that has no way out rises for ever.
        if self.catchment.edges == Edges::Closed && self.surroundings.hosts.is_empty() && net > 1e-6 {
            return;
        }
        for source in sources {
            self.fill_hollows_from(source, &drains);
        }
        let mut work = 0;
        while work < MOST_WORK && !self.watch.is_steady {
            let before: Vec<Plane> = self.solver.tiles().iter().map(|tile| tile.store.depth).collect();
            for _ in 0..Watch::SECONDS as u32 {
                let steps = (1.0 / self.solver.longest_step()).min(1e4) as usize;
                work += self.run(1.0, 10_000) + STEP_WORK * steps;
                if work >= MOST_WORK {
                    return;
                }
            }
            self.look();
            if !self.watch.was_quiet && self.hurry_pools(&before) {
                self.watch.volumes = self.solver.laid().map(|tile| self.volume_in(tile)).collect();
            }
        }
    }

    /// Follows water from a cell to a way out, always by the lowest cell that it has met (Barnes, Lehman and Mulla 2014).
    /// Each cell then lies under water as high as the highest that came after it.
    fn fill_hollows_from(&mut self, source: Cell, drains: &HashSet<Cell>) {
        let (mut open, mut seen) = (BinaryHeap::from([Reverse((0, source))]), HashSet::from([source]));
        let mut way: Vec<Cell> = Vec::new();
        while let Some(Reverse((_, cell))) = open.pop().filter(|_| !self.is_full) {
            if self.solver.bed(cell) == crate::shallows::WALL {
                return;
            }
            way.push(cell);
            if self.held_depth(cell).is_some() || drains.contains(&cell) {
                let mut level = f32::MIN;
                for cell in way.into_iter().rev() {
                    level = level.max(self.solver.bed(cell) + self.held_depth(cell).unwrap_or(0.0));
                    self.raise(cell, level);
                }
                return;
            }
            for side in SIDES {
                if let Some(next) = self.reach(self.solver.node(cell) + side).filter(|&next| seen.insert(next)) {
                    open.push(Reverse((ordered(self.solver.bed(next)), next)));
                }
            }
        }
    }

    /// A large pool takes hours to find its level. So each is moved on by some times as much as it has moved since its
    /// tiles had the depths `before`. Returns whether any was.
    fn hurry_pools(&mut self, before: &[Plane]) -> bool {
        let (passed, mut has_moved) = (self.throughput() * Watch::SECONDS, false);
        let mut is_seen = vec![[false; SIDE * SIDE]; before.len()];
        for first in (1..before.len()).flat_map(Cell::all_in).take_while(|_| passed > 0.0) {
            let mut joins = |cell: Cell| {
                cell.tile < before.len()
                    && self.solver.depth(cell) > POOL[0]
                    && !std::mem::replace(&mut is_seen[cell.tile][cell.place], true)
                    && self.held_depth(cell).is_none()
                    && self.solver.velocity(cell).length() < POOL[1]
            };
            let (mut pool, mut next): (Vec<Cell>, usize) = (joins(first).then_some(first).into_iter().collect(), 0);
            while let Some(&cell) = pool.get(next) {
                let is_level = |other: &Cell| (self.solver.level(*other) - self.solver.level(cell)).abs() < POOL[0];
                pool.extend(
                    SIDES
                        .map(|side| self.solver.beside(cell, side))
                        .into_iter()
                        .filter(is_level)
                        .filter(|it| joins(*it)),
                );
                next += 1;
            }
            let times = LEAST_HEAD * pool.len() as f64 * self.lattice.cell.powi(2) / passed.max(1e-9) - 1.0;
            let rises = pool.iter().map(|&it| f64::from(self.solver.depth(it) - before[it.tile].values()[it.place]));
            if times > 0.0 {
                let rise = (times * rises.sum::<f64>() / pool.len() as f64).clamp(-0.5 * LEAST_HEAD, LEAST_HEAD) as f32;
                pool.iter().for_each(|&cell| self.solver.set_depth(cell, self.solver.depth(cell) + rise));
                has_moved = true;
            }
        }
        has_moved
    }
}
