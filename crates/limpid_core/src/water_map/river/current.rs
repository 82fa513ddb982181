//! The current in one reach of a river, from the shallow-water equations.
//!
//! The reach is straightened, levelled and scaled to a standard channel, so any river costs the same for each width of
//! its length. A gentle force holds each section to its discharge, and its mean level to the path's. So the river keeps
//! its course, and only what happens within a few widths has to settle: narrows, rocks, eddies and jumps.

use glam::{IVec2, Vec2};

use super::channel::{Section, bank_share, median, offset_of};
use crate::Course;
use crate::math::ease;
use crate::shallows::{Cell, GRAVITY, Plane, SIDE, Solver};

/// The standard channel's cell, m. It is 1 m deep.
const CELL: f32 = 0.5;
const MANNING: f32 = 0.03;
/// Its Froude number is kept within these. Slower water has the same pattern, and would take longer to settle.
const FROUDE: [f32; 2] = [0.35, 0.7];
/// No section of it is driven past this Froude number.
const MOST_FROUDE: f32 = 1.25;
/// It runs until its water has gone this many widths, and the mean is taken over this last share of that time.
const SETTLING_WIDTHS: f32 = 4.5;
const AVERAGED: f32 = 0.3;
/// The rates, 1/s, at which a section is brought to its discharge, and to its level.
const HOLDING: [f32; 2] = [1.2, 0.25];
/// Water comes in over this many sections of a tile's worth that is added before the reach, and leaves likewise.
const RAMP: f32 = 8.0;
/// A narrows makes water up to this many times as fast as is typical, plus this many m/s. Past that it is blocked.
const FASTEST: [f32; 2] = [6.0, 0.5];
/// A standing wave's height for each metre of bump that raises it, the share that is left after a wavelength, and its
/// greatest slope. Set by eye.
const STANDING: [f32; 3] = [0.9, 0.55, 0.22];
/// The fewest cells in a standing wave. Shorter ones are left to the shaders.
const SHORTEST_STANDING: f32 = 4.5;

/// The water in one cell of a [`Section`].
#[derive(Clone, Copy, Default)]
pub(super) struct Water {
    /// Above the section's station, m.
    pub rise: f32,
    /// Downstream and to the right, m/s.
    pub velocity: Vec2,
    pub foam: f32,
}

impl std::ops::Mul<f32> for Water {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { rise: self.rise * factor, velocity: self.velocity * factor, foam: self.foam * factor }
    }
}

impl std::ops::Add for Water {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { rise: self.rise + other.rise, velocity: self.velocity + other.velocity, foam: self.foam + other.foam }
    }
}

/// What passes one section.
#[derive(Clone, Copy, Default)]
pub(super) struct Passage {
    /// M³/s.
    pub discharge: f32,
    /// The side from which any gain in that comes: −1 for the left bank, 1 for the right and 0 for all across.
    pub side: f32,
    /// Foam that is made in it, and how far from the centreline, m.
    pub foam: f32,
    pub foam_reach: f32,
}

pub(super) struct Current {
    pub water: Vec<[Water; SIDE]>,
    /// The typical speed in midstream, m/s.
    pub speed: f32,
}

/// How much of a push water at a `velocity` gets, where the `mean` is another. An eddy gets little, or it would be washed
/// away.
fn driven(velocity: f32, mean: f32) -> f32 {
    (velocity / mean.max(0.1)).clamp(0.03, 1.3)
}

/// The standard channel.
struct Standard<'a> {
    solver: Solver,
    sections: &'a [Section],
    passages: &'a [Passage],
    /// The discharge that each column is to carry through its west face, over the side of a cell, m²/s.
    targets: Vec<f32>,
}

impl Current {
    pub fn new(sections: &[Section], passages: &[Passage]) -> Self {
        let wet = || {
            sections.iter().zip(passages).filter(|(it, passage)| it.greatest_depth() > 0.0 && passage.discharge > 0.0)
        };
        let own = || wet().filter(|(it, _)| it.station.strength == 1.0);
        let speed = median(own().map(|(section, passage)| passage.discharge / section.capacity()));
        let (depth, width) =
            (median(own().map(|it| it.0.greatest_depth())), median(own().map(|it| it.0.station.width)));
        let mut current = Self { water: vec![Default::default(); sections.len()], speed };
        if speed > 1e-3 {
            let standard_speed = (speed / (GRAVITY * depth).sqrt()).clamp(FROUDE[0], FROUDE[1]) * GRAVITY.sqrt();
            let quickening = standard_speed / speed;
            let mut standard = Standard::new(sections, passages, depth * width, quickening);
            standard.solver.fading = (quickening * width / (CELL * SIDE as f32)).clamp(0.3, 4.0);
            let height = quickening.powi(-2).min(depth);
            let scaled = |it: Water| Water { rise: height * it.rise, velocity: it.velocity / quickening, ..it };
            current.water = standard.settled(standard_speed).into_iter().map(|row| row.map(scaled)).collect();
            current.add_standing_waves(sections);
        }
        let vigour = ease(0.2, 1.5, speed);
        for (water, section) in current.water.iter_mut().zip(sections) {
            for (cell, water) in water.iter_mut().enumerate() {
                (water.rise, water.foam) =
                    (water.rise * section.station.strength + section.rises[cell], water.foam * vigour);
            }
        }
        current
    }

    /// Water that passes over a bump goes on swinging, as waves that stand still because they travel at the current's
    /// speed. They are 2πu²/g long (Lamb 1932, §245).
    fn add_standing_waves(&mut self, sections: &[Section]) {
        let (mut waves, mut before) = ([Vec2::ZERO; SIDE], self.water[0]);
        for (water, section) in self.water.iter_mut().zip(sections) {
            let (last, own) = (waves, *water);
            let speed = own.iter().map(|it| it.velocity.x).fold(0.1, f32::max);
            let turn = GRAVITY / (speed * speed) * section.cell();
            let (shortest, cycles) = (std::f32::consts::TAU / SHORTEST_STANDING, turn / std::f32::consts::TAU);
            let onward = Vec2::from_angle(turn.min(shortest)) * STANDING[1].powf(cycles);
            for cell in 0..SIDE {
                let spread = 0.8 * last[cell] + 0.1 * (last[cell.max(1) - 1] + last[(cell + 1).min(SIDE - 1)]);
                let raised =
                    STANDING[0] * (own[cell].rise - before[cell].rise + section.rapids[cell] * 0.04 * section.cell());
                let highest =
                    (STANDING[2] * section.cell() / turn.min(shortest)).min(0.3 * section.depths[cell].max(0.0));
                waves[cell] = (spread.rotate(onward) + raised * Vec2::X).clamp_length_max(highest);
                water[cell].rise += waves[cell].y * ease(0.4 * speed, 0.8 * speed, own[cell].velocity.x);
            }
            before = own;
        }
    }

    /// Evens out each section's speeds so that it carries just its discharge. Returns those that cannot.
    pub fn balance(&mut self, sections: &[Section], passages: &[Passage], course: &Course) -> Vec<usize> {
        let (mut blocked, most) = (Vec::new(), (FASTEST[0] * self.speed + FASTEST[1]).min(crate::shallows::FASTEST));
        for (index, ((water, section), passage)) in self.water.iter_mut().zip(sections).zip(passages).enumerate() {
            let (mut carried, mut capacity, profile) = (0.0, 1e-9, section.profile());
            let shares: [f32; SIDE] =
                std::array::from_fn(|it| profile[it] * bank_share(it) * driven(water[it].velocity.x, self.speed));
            for (cell, water) in water.iter_mut().enumerate() {
                let level = section.station.point.y as f32 + water.rise;
                let area = section.cell() * section.depth_over(section.grounds[cell], level, course).max(0.0);
                water.velocity.x *= bank_share(cell);
                (carried, capacity) = (carried + area * water.velocity.x, capacity + area * shares[cell]);
            }
            let lacking = (passage.discharge - carried) / capacity;
            for (cell, water) in water.iter_mut().enumerate() {
                water.velocity.x = (water.velocity.x + lacking * shares[cell]).clamp(-most, most);
            }
            blocked.extend((passage.discharge > most * section.capacity()).then_some(index));
        }
        blocked
    }
}

impl<'a> Standard<'a> {
    /// `area` is the reach's typical width times its typical depth.
    fn new(sections: &'a [Section], passages: &'a [Passage], area: f32, quickening: f32) -> Self {
        let tiles = sections.len().div_ceil(SIDE) + 2;
        let mut standard = Self { solver: Solver::new(CELL, MANNING), sections, passages, targets: Vec::new() };
        for key in 0..tiles {
            let index = standard.solver.lay(IVec2::new(key as i32, 0), Plane::default());
            for column in 0..SIDE {
                let count = key * SIDE + column;
                let (section, passage) = (&sections[standard.section_of(count)], passages[standard.section_of(count)]);
                let (depths, profile) =
                    (section.depths.map(|it| (it * section.station.width / area).clamp(-3.0, 3.0)), section.profile());
                let most: f32 =
                    depths.iter().map(|it| MOST_FROUDE * it.max(0.0) * (GRAVITY * it.max(0.0)).sqrt()).sum();
                let ramp = (count.min(tiles * SIDE - count) as f32 / RAMP).min(1.0);
                let target = ramp * (passage.discharge * quickening * SIDE as f32 / area).min(most);
                let capacity: f32 = depths.iter().zip(profile).map(|(depth, share)| depth * share).sum();
                let tile = standard.solver.tile_mut(index);
                for cell in 0..SIDE {
                    (tile.bed.0[cell][column], tile.store.depth.0[cell][column]) =
                        (-depths[cell], depths[cell].max(0.0));
                    tile.motion.velocity[0].0[cell][column] = profile[cell] * target / capacity.max(1e-6);
                }
                standard.targets.push(target);
            }
        }
        standard.targets.push(0.0);
        standard
    }

    fn section_of(&self, column: usize) -> usize {
        column.saturating_sub(SIDE).min(self.sections.len() - 1)
    }

    /// For each tile: the share of its column's gain that each cell gets, and the foam that is made there.
    fn sources(&self, tile: usize) -> (Plane, Plane) {
        let (mut shares, mut foam) = (Plane::default(), Plane::default());
        for column in 0..SIDE {
            let index = self.section_of((tile - 1) * SIDE + column);
            let (section, passage) = (&self.sections[index], self.passages[index]);
            let weight =
                |cell: usize| section.depths[cell].max(0.0) * (8.0 * passage.side * offset_of(cell) as f32).exp();
            let total: f32 = (0..SIDE).map(weight).sum();
            for cell in 0..SIDE {
                shares.0[cell][column] = weight(cell) / total.max(1e-9);
                foam.0[cell][column] = section.rapids[cell].max(
                    passage.foam
                        * ease(
                            1.2,
                            0.7,
                            offset_of(cell).abs() as f32 * section.station.width / (passage.foam_reach + 1e-3),
                        ),
                );
            }
        }
        (shares, foam)
    }

    /// The mean water once it has settled.
    fn settled(mut self, speed: f32) -> Vec<[Water; SIDE]> {
        let sources: Vec<(Plane, Plane)> = self.solver.laid().map(|tile| self.sources(tile)).collect();
        let (whole, mut seconds) = (SETTLING_WIDTHS * CELL * SIDE as f32 / speed, 0.0);
        let (mut sums, mut count) = (vec![[Water::default(); SIDE]; self.sections.len()], 0.0);
        let mut next_look = (1.0 - AVERAGED) * whole;
        while seconds < whole {
            let step = self.solver.longest_step().min(0.1);
            self.solver.step(step);
            self.solver.laid().zip(&sources).for_each(|(tile, sources)| self.hold(tile, sources, step));
            seconds += step;
            if seconds > next_look {
                (next_look, count) = (next_look + AVERAGED * whole / 6.0, count + 1.0);
                for (index, sums) in sums.iter_mut().enumerate() {
                    for (row, sum) in sums.iter_mut().enumerate() {
                        *sum = *sum + self.water_in(Cell { tile: 2 + index / SIDE, place: row * SIDE + index % SIDE });
                    }
                }
            }
        }
        sums.into_iter().map(|row| row.map(|sum| sum * (1.0 / count))).collect()
    }

    /// A dry cell has the level of the water beside it.
    fn water_in(&self, cell: Cell) -> Water {
        let is_wet = |cell: &Cell| self.solver.depth(*cell) > 0.02;
        let foam = |cell: Cell| self.solver.tiles()[cell.tile].store.foam.values()[cell.place];
        let own = |cell: Cell| Water {
            rise: self.solver.level(cell),
            velocity: self.solver.velocity(cell),
            foam: foam(cell),
        };
        if is_wet(&cell) {
            return own(cell);
        }
        let wet = crate::shallows::WAYS.into_iter().map(|way| self.solver.beside(cell, way)).filter(is_wet);
        let (sum, count) = wet.fold((Water::default(), 0.0), |(sum, count), it| (sum + own(it), count + 1.0));
        sum * (1.0 / f32::max(count, 1.0))
    }

    /// Brings each column of a tile towards its discharge and its level, and gives it its gain and its foam.
    fn hold(&mut self, index: usize, (shares, foam): &(Plane, Plane), seconds: f32) {
        let (targets, tile) = (&self.targets[(index - 1) * SIDE..][..=SIDE], self.solver.tile_mut(index));
        let (depths, motion) = (&mut tile.store.depth.0, &mut *tile.motion);
        let [mut carried, mut area, mut volume] = [[0.0_f32; SIDE]; 3];
        for (row, depths) in depths.iter().enumerate() {
            for column in 0..SIDE {
                carried[column] += motion.discharge[0].0[row][column];
                area[column] += depths[column];
                volume[column] += depths[column] + tile.bed.0[row][column].min(0.0);
            }
        }
        let push: [f32; SIDE] =
            std::array::from_fn(|it| seconds * HOLDING[0] * (targets[it] - carried[it]) / area[it].max(0.5));
        let gain: [f32; SIDE] =
            std::array::from_fn(|it| seconds * ((targets[it + 1] - targets[it]) / CELL - HOLDING[1] * volume[it]));
        for (row, depths) in depths.iter_mut().enumerate() {
            for column in 0..SIDE {
                let velocity = &mut motion.velocity[0].0[row][column];
                *velocity += push[column] * driven(*velocity, targets[column] / area[column].max(0.5));
                depths[column] = (depths[column] + gain[column] * shares.0[row][column]).max(0.0);
                tile.store.foam.0[row][column] = tile.store.foam.0[row][column].max(foam.0[row][column]);
            }
        }
    }
}
