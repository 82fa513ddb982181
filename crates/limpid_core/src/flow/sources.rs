//! The water that is put in or taken out: fills, springs, drains and what a game pours.

use std::f32::consts::PI;

use glam::{DVec2, IVec2};

use super::site::VOID;
use super::{FlowSimulation, Watch};
use crate::shallows::{Cell, GRAVITY, WALL};
use crate::{Region, Spring};

/// Water wells up in a spring no faster than this, m/s.
const FASTEST_WELLING: f32 = 2.0;
/// What is poured at once is spread until it is no deeper than its radius.
const TALLEST_POUR: f32 = 1.0;

impl FlowSimulation {
    /// The first and last columns and rows that a region shares with the catchment's ground.
    fn nodes_in(&self, region: Region) -> [IVec2; 2] {
        let (area, ground) = (self.catchment.region(), self.surroundings.ground.region().unwrap_or(Region::of([])));
        [region.min.max(area.min).max(ground.min), region.max.min(area.max).min(ground.max)]
            .map(|corner| self.lattice.nearest(corner))
    }

    fn ground_cell(&mut self, node: IVec2) -> Option<Cell> {
        self.reach(node).filter(|&cell| ![VOID, WALL].contains(&self.solver.bed(cell)))
    }

    /// The cells of ground in a disc. The one at its middle always counts.
    fn disc(&mut self, middle: DVec2, radius: f32) -> Vec<Cell> {
        let [first, last] = self.nodes_in(Region::around(middle, DVec2::splat(radius.into())));
        let (lattice, mut cells) = (self.lattice, Vec::new());
        let is_in = |node: &IVec2| {
            *node == lattice.nearest(middle) || lattice.position(*node).distance(middle) <= radius.into()
        };
        for node in (first.y..=last.y)
            .flat_map(|row| (first.x..=last.x).map(move |column| IVec2::new(column, row)))
            .filter(is_in)
        {
            cells.extend(self.ground_cell(node));
            if self.is_full {
                break;
            }
        }
        cells
    }

    pub(super) fn find_springs(&mut self) {
        let springs = self.catchment.springs.clone();
        let disc = |spring: Spring| {
            self.disc(spring.position, spring.radius.max((spring.discharge / (PI * FASTEST_WELLING)).max(0.0).sqrt()))
        };
        self.springs = springs.into_iter().map(disc).collect();
    }

    /// Puts in the catchment's fills, row by row between the places where each outline crosses.
    pub(super) fn fill(&mut self) {
        for fill in self.catchment.fills.clone() {
            let [first, last] = self.nodes_in(Region::of(fill.outline.iter().copied()));
            for row in (first.y..=last.y).take_while(|_| first.x <= last.x) {
                // A row that lies along the outline's own side counts as inside.
                let Region { min, max } = Region::of(fill.outline.iter().copied());
                let z = self.lattice.position(IVec2::new(0, row)).y;
                let slack = 1e-3 * self.lattice.cell;
                let z =
                    if z < min.y - slack || z > max.y + slack { z } else { z.max(min.y + slack).min(max.y - slack) };
                let sides = fill.outline.iter().zip(fill.outline.iter().cycle().skip(1));
                let crossed = sides.filter(|(a, b)| (a.y < z) != (b.y < z));
                let mut crossings: Vec<f64> =
                    crossed.map(|(a, b)| a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y)).collect();
                crossings.sort_by(f64::total_cmp);
                for &[west, east] in crossings.as_chunks().0 {
                    let [west, east] =
                        [west - slack, east + slack].map(|x| (x - self.lattice.origin.x) / self.lattice.cell);
                    for column in (west.ceil() as i32).max(first.x)..=(east.floor() as i32).min(last.x) {
                        match self.ground_cell(IVec2::new(column, row)) {
                            Some(cell) => self.raise(cell, fill.level),
                            None if self.is_full => return,
                            None => {}
                        }
                    }
                }
            }
        }
    }

    /// Fills a free cell up to a level, m.
    pub(super) fn raise(&mut self, cell: Cell, level: f32) {
        if self.held_depth(cell).is_none() {
            self.solver.set_depth(cell, self.solver.depth(cell).max(level - self.solver.bed(cell)));
        }
    }

    /// Adds a volume, m³, evenly to some cells. A negative one takes no more than each holds.
    fn add(solver: &mut crate::shallows::Solver, cells: &[Cell], volume: f32) {
        let rise = volume / (cells.len() as f32 * solver.cell * solver.cell);
        for &cell in cells {
            let depth = solver.depth(cell);
            solver.set_depth(cell, (depth + rise).max(depth.min(0.0)));
            // New water has no momentum. If it took on the current's, a spring would pump up waves for ever.
            let kept = if rise > 0.0 { depth.max(0.0) / (depth.max(0.0) + rise) } else { 1.0 };
            solver.tile_mut(cell.tile).motion.velocity.iter_mut().for_each(|it| it.values_mut()[cell.place] *= kept);
        }
    }

    /// The longest step, s, in which a spring on dry ground adds no more water than the next step can move.
    pub(super) fn longest_welling(&self) -> f32 {
        (0.25 * self.solver.cell.powi(2) / (GRAVITY * FASTEST_WELLING)).cbrt()
    }

    pub(super) fn well_up(&mut self, seconds: f32) {
        for (spring, cells) in self.catchment.springs.iter().zip(&self.springs) {
            Self::add(&mut self.solver, cells, spring.discharge * seconds);
        }
    }

    /// Adds a volume of water, m³, within a radius, m, of (x, z). A negative volume takes away as much as is there.
    /// It does nothing with a value that is not finite, or past the limits of a [`Spring`].
    pub fn pour(&mut self, position: DVec2, radius: f32, volume: f32) {
        if (Spring { position, radius, discharge: volume / 1e3 }).validate().is_ok() {
            let cells = self.disc(position, radius.max((volume / (PI * TALLEST_POUR)).cbrt()));
            Self::add(&mut self.solver, &cells, volume);
            self.watch = Watch::default();
            self.spread();
        }
    }
}
