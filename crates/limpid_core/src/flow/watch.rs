//! Finds when flowing water has become steady.

use super::FlowSimulation;
use crate::shallows::Cell;

/// With springs, it is steady when its volume changes by under the first share of their discharge, and the changes in
/// its tiles add up to under the second, which leaves room for eddies and sloshing.
const STEADY_SHARES: [f64; 2] = [0.01, 0.25];
/// With none, its mean level must move by under this between two looks, m...
const STEADY_LEVEL: f64 = 5e-4;
/// ...and no water deeper than the first, m, may run faster than the second, m/s.
const STEADY_SPEED: [f32; 2] = [0.002, 0.02];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Watch {
    /// The water in each tile at the last look, m³.
    pub volumes: Vec<f64>,
    /// Whether the last look found no change.
    pub was_quiet: bool,
    pub is_steady: bool,
}

impl Watch {
    /// The time between looks, s.
    pub const SECONDS: f64 = 10.0;
}

impl FlowSimulation {
    /// The sum of the sizes of its springs' and drains' discharges, m³/s.
    pub(super) fn throughput(&self) -> f64 {
        let springs = self.catchment.springs.iter().zip(&self.springs).filter(|(_, cells)| !cells.is_empty());
        springs.map(|(spring, _)| f64::from(spring.discharge.abs())).sum()
    }

    /// It is steady when two looks in a row find no change.
    pub(super) fn look(&mut self) {
        let volumes: Vec<f64> = self.solver.laid().map(|tile| self.volume_in(tile)).collect();
        let changes =
            || volumes.iter().zip(self.watch.volumes.iter().chain(std::iter::repeat(&0.0))).map(|(a, b)| a - b);
        let (net, gross) = (changes().sum::<f64>().abs(), changes().map(f64::abs).sum::<f64>());
        let passed = self.throughput() * Watch::SECONDS;
        let is_quiet = if passed > 0.0 {
            net <= STEADY_SHARES[0] * passed && gross <= STEADY_SHARES[1] * passed
        } else {
            let wet =
                || self.solver.laid().flat_map(Cell::all_in).filter(|&it| self.solver.depth(it) > STEADY_SPEED[0]);
            wet().all(|cell| self.solver.velocity(cell).length() < STEADY_SPEED[1])
                && gross <= STEADY_LEVEL * (wet().count() + 1) as f64 * self.lattice.cell.powi(2)
        };
        self.watch = Watch { volumes, was_quiet: is_quiet, is_steady: is_quiet && self.watch.was_quiet };
    }
}
