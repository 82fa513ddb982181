//! Where the bed drops away, water leaves the grid, falls, and is given back where it lands.

use std::collections::HashMap;

use glam::{DVec2, DVec3, IVec2, Vec2};

use super::FlowSimulation;
use super::site::VOID;
use crate::shallows::{Cell, SIDES, WALL, WAYS};
use crate::{Jet, Waterfall};

/// A bed drops away where it falls by this slope from one cell to the next, and by at least this many metres.
const CLIFF: [f32; 2] = [0.9, 0.4];
/// Water needs a drop of this share of its depth more, or it pours over the step as one body.
pub(super) const THICKNESS_SHARE: f32 = 0.7;
/// A jet slides on down any bed that is steeper than this.
const STEEPEST_LANDING: f32 = 0.6;
/// It is followed for this many cells at most.
const FARTHEST_FLIGHT: i32 = 200;
/// A fall with less discharge than this, m²/s, is a trickle, which is not drawn.
const LEAST_SHOWN: f32 = 5e-4;
/// The headings in one waterfall are within this cosine of its first.
const WIDEST_TURN: f32 = 0.4;

/// The least step down, m, from one cell of this size to the next, that water falls free from.
pub(super) fn least_drop(cell: f32) -> f32 {
    (CLIFF[0] * cell).max(CLIFF[1])
}

/// A face over which water falls.
pub(super) struct Brink {
    cell: Cell,
    way: IVec2,
    jet: Jet,
    /// The cells that get its water.
    landing: Vec<Cell>,
}

impl FlowSimulation {
    pub(super) fn find_cliffs_round(&mut self, tile: usize) {
        let (solver, drop) = (&self.solver, least_drop(self.solver.cell));
        let around = solver.tiles()[tile].around;
        for index in [1, 3, 4, 5, 7].map(|place| around[place] as usize).into_iter().filter(|&index| index != 0) {
            let faces = Cell::all_in(index).flat_map(|cell| SIDES.map(|way| (cell, way)));
            let is_cliff = |&(cell, way): &(Cell, IVec2)| {
                let (top, foot) = (solver.bed(cell), solver.bed(solver.beside(cell, way)));
                top - foot > drop && top != WALL && foot != VOID
            };
            self.cliffs[index] = faces.filter(is_cliff).collect();
        }
    }

    pub(super) fn find_falls(&mut self) -> Vec<Brink> {
        let wet = self.solver.laid().filter(|&tile| !self.solver.tiles()[tile].wet.is_empty());
        let is_falling = |&(cell, way): &(Cell, IVec2)| {
            self.solver.depth(cell) > 0.0
                && self.solver.outflow(cell, way).1 > 0.0
                && self.solver.bed(cell) - self.solver.level(self.solver.beside(cell, way))
                    > least_drop(self.solver.cell) + THICKNESS_SHARE * self.solver.depth(cell)
        };
        let faces: Vec<(Cell, IVec2)> =
            wet.flat_map(|tile| self.cliffs[tile].iter().copied()).filter(is_falling).collect();
        faces.into_iter().filter_map(|(cell, way)| self.follow(cell, way)).collect()
    }

    /// Finds where the water that crosses a face lands.
    fn follow(&mut self, cell: Cell, way: IVec2) -> Option<Brink> {
        let (solver, side) = (&self.solver, self.solver.cell);
        // The lip's direction comes from the cells round it, since a face only runs along an axis.
        let below =
            |way: &IVec2| (solver.bed(cell) - solver.bed(solver.beside(cell, *way))).clamp(0.0, least_drop(side));
        let outward: Vec2 = WAYS.iter().map(|way| way.as_vec2().normalize_or_zero() * below(way)).sum();
        let heading = (outward.normalize_or_zero() + 0.1 * way.as_vec2()).normalize_or(way.as_vec2());
        let discharge =
            Vec2::from(IVec2::AXES.map(|it| solver.outflow(cell, it).1.abs().max(solver.outflow(cell, -it).1.abs())));
        let approach = solver.velocity(solver.beside(cell, -way)).dot(heading);
        let (start, thickness) = (self.lattice.position(solver.node(cell)), solver.depth(cell));
        let lip = start + (0.5 * side * heading).as_dvec2();
        let lip = DVec3::new(lip.x, solver.level(cell).into(), lip.y);
        let mut jet = Jet { lip, velocity: heading, thickness, discharge: discharge.length(), drop: 1.0, run: 0.0 };

        let at =
            |lattice: super::Lattice, cells: i32| lattice.nearest(start + (heading * side * cells as f32).as_dvec2());
        for cells in 1..FARTHEST_FLIGHT {
            let [here, next] = [cells, cells + 1].map(|cells| self.reach(at(self.lattice, cells)));
            let (here, next) = (here?, next?);
            let (level, way_out) = (self.solver.level(here), (cells as f32 - 0.5) * side);
            if level == VOID {
                return Some(Brink { cell, way, jet, landing: Vec::new() });
            }
            if lip.y as f32 - level < least_drop(side) {
                continue;
            }
            jet = Jet { drop: lip.y as f32 - level, run: 0.0, ..jet }.thrown(heading, jet.discharge, approach);
            let flown = (jet.landing() - lip).with_y(0.0).length() as f32;
            // The heap that the jet itself raises is neither a slope nor a wall.
            let bed_ahead = self.solver.bed(next);
            let fall_ahead = (level - self.solver.level(next)).min(self.solver.bed(here) - bed_ahead);
            let has_landed = flown < way_out + 0.5 * side && fall_ahead < STEEPEST_LANDING * side;
            if has_landed || bed_ahead - level > least_drop(side) {
                jet.run = way_out - 0.5 * side;
                jet.velocity *= ((way_out + 0.5 * side) / flown).min(1.0);
                let around = WAYS.map(|way| self.solver.beside(here, way)).into_iter();
                let is_as_low =
                    |it: &Cell| self.solver.bed(*it) != VOID && self.solver.bed(*it) < level + 0.5 * least_drop(side);
                return Some(Brink { cell, way, jet, landing: around.filter(is_as_low).collect() });
            }
        }
        None
    }

    /// Moves the water that has crossed each brink in the last step to where it lands. Its flight takes no time.
    pub(super) fn carry_over(&mut self, brinks: &[Brink], seconds: f32) {
        let solver = &mut self.solver;
        for brink in brinks {
            let (foot, crossed) =
                (solver.beside(brink.cell, brink.way), solver.outflow(brink.cell, brink.way).1.max(0.0));
            let moved = (crossed * seconds / solver.cell).min(solver.depth(foot).max(0.0));
            solver.set_depth(foot, solver.depth(foot) - moved);
            for &cell in &brink.landing {
                solver.set_depth(cell, solver.depth(cell) + moved / brink.landing.len() as f32);
                let foam = &mut solver.tile_mut(cell.tile).store.foam.values_mut()[cell.place];
                *foam = foam.max((2.0 * crossed * brink.jet.drop).sqrt().min(1.0));
            }
        }
    }

    /// The brinks that touch and face one way make one waterfall.
    pub(super) fn waterfalls(&mut self) -> Vec<Waterfall> {
        let mut brinks = self.find_falls();
        brinks.retain(|brink| brink.jet.discharge > LEAST_SHOWN && !brink.landing.is_empty());
        let discharge = |brink: &Brink| self.solver.outflow(brink.cell, brink.way).1 * self.solver.cell;
        let mut left: HashMap<IVec2, Vec<&Brink>> = HashMap::new();
        brinks.iter().for_each(|brink| left.entry(self.solver.node(brink.cell)).or_default().push(brink));
        let mut falls = Vec::new();
        for seed in &brinks {
            let Some(mut group) = left.remove(&self.solver.node(seed.cell)) else { continue };
            let (heading, mut next) = (seed.jet.velocity.normalize_or_zero(), 0);
            while let Some(&brink) = group.get(next) {
                for node in WAYS.map(|way| self.solver.node(brink.cell) + way) {
                    let fits = |other: &Vec<&Brink>| {
                        other[0].jet.velocity.normalize_or_zero().dot(heading) > WIDEST_TURN
                            && ((other[0].jet.lip.y - brink.jet.lip.y).abs() as f32) < least_drop(self.solver.cell)
                    };
                    if left.get(&node).is_some_and(fits) {
                        group.extend(left.remove(&node).into_iter().flatten());
                    }
                }
                next += 1;
            }
            let jets = sheet_of(group.iter().map(|brink| brink.jet).collect(), self.lattice.cell);
            falls.push(Waterfall { jets, discharge: group.iter().map(|brink| discharge(brink)).sum() });
        }
        falls
    }
}

/// Jets a cell apart along a lip, each a mean of those near it, which smooths the grid's stairs.
fn sheet_of(jets: Vec<Jet>, cell: f64) -> Vec<Jet> {
    let heading: Vec2 = jets.iter().map(|jet| jet.velocity * jet.discharge).sum();
    let across = heading.normalize_or(Vec2::X).perp().as_dvec2();
    let along = |jet: &Jet| DVec2::new(jet.lip.x, jet.lip.z).dot(across) / cell;
    let (first, last) = jets.iter().map(along).fold((f64::MAX, f64::MIN), |(min, max), it| (min.min(it), max.max(it)));
    let spans = (last - first + 1.0).round();
    let mean_at = |step: u32| {
        let place = first - 0.5 + f64::from(step) * (last - first + 1.0) / spans;
        let near: Vec<(&Jet, f64)> =
            jets.iter().map(|jet| (jet, 1.5 - (along(jet) - place).abs())).filter(|it| it.1 > 0.0).collect();
        let total: f64 = near.iter().map(|it| it.1).sum();
        let mean = |value: fn(&Jet) -> f32| near.iter().map(|(jet, weight)| value(jet) * (weight / total) as f32).sum();
        let mut jet = Jet {
            lip: near.iter().map(|(jet, weight)| jet.lip * (weight / total)).sum(),
            velocity: Vec2::new(mean(|it| it.velocity.x), mean(|it| it.velocity.y)),
            thickness: mean(|it| it.thickness),
            discharge: mean(|it| it.discharge),
            drop: mean(|it| it.drop),
            run: mean(|it| it.run),
        };
        let shift = across * (place - along(&jet)) * cell;
        jet.lip += DVec3::new(shift.x, 0.0, shift.y);
        (total > 0.0).then_some(jet)
    };
    (0..=spans as u32).filter_map(mean_at).collect()
}
