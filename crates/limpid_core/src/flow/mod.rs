//! Simulates water that runs over the ground by itself.

mod falls;
mod map;
mod playback;
mod settle;
mod site;
mod snapshot;
mod sources;
mod watch;

use glam::IVec2;

pub use self::map::FlowSurface;
pub use self::playback::Playback;
pub use self::site::Surroundings;
use self::site::{Held, Lattice};
pub use self::snapshot::FlowSnapshot;
use self::watch::Watch;
use crate::shallows::{Cell, DRY, Extent, GRAVITY, Solver, WAYS, key_of};
use crate::{Catchment, NoWater};

/// Tiles are laid this many cells ahead of the water, and that is checked after half as many cells' worth of steps.
const MARGIN: u32 = 4;
/// In a host, a flow slows at the first rate, 1/s, plus the second for each metre of depth. So it runs on as a plume. Set
/// by eye.
const SLOWING: [f32; 2] = [0.15, 0.4];
/// Slower water in a host is the host's own, m/s.
const SLOWEST_PLUME: f32 = 0.15;
/// A tick takes at most this many steps. Water that would need more runs in slow motion.
const MOST_STEPS: u32 = 64;

/// The water of a [`Catchment`], as it flows. It moves on in ticks, and gives the same water however many are asked
/// for at a time, on any number of threads.
///
/// ```
/// use std::sync::Arc;
/// use limpid_core::glam::{DVec2, UVec2, Vec2};
/// use limpid_core::{Catchment, FlowSimulation, Heightmap, Spring, Surroundings, Tile};
///
/// let valley = Heightmap::from_fn(UVec2::new(80, 40), Vec2::ONE, |at| 0.02 * (at.y * at.y - at.x))?;
/// let around = Surroundings::default().with_ground([Tile::from(Arc::new(valley))].into_iter().collect());
/// let spring = Spring { position: DVec2::new(-25.0, 0.0), radius: 2.0, discharge: 3.0 };
/// let mut stream = FlowSimulation::new(Catchment { springs: vec![spring], ..Default::default() }, around)?;
/// assert!(stream.is_steady() && stream.volume() > 50.0);
///
/// stream.pour(DVec2::ZERO, 3.0, 40.0);
/// stream.advance_to(FlowSimulation::tick_at(2.0));
/// assert!(!stream.is_steady());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlowSimulation {
    catchment: Catchment,
    surroundings: Surroundings,
    lattice: Lattice,
    solver: Solver,
    /// For each of the solver's tiles: its held cells, and the faces at which its bed drops away.
    held: Vec<Option<Box<Held>>>,
    cliffs: Vec<Vec<(Cell, IVec2)>>,
    /// The cells of each spring.
    springs: Vec<Vec<Cell>>,
    tick: u64,
    watch: Watch,
    is_full: bool,
    is_slowed: bool,
}

/// Something that a [`FlowSimulation`] has had to leave out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// What and why.
    pub cause: String,
    /// What to change.
    pub remedy: &'static str,
}

impl FlowSimulation {
    /// Ticks in a second.
    pub const RATE: f64 = 30.0;
    /// The most cells that its water can have reached. They take about 130 MB.
    pub const MOST_CELLS: usize = 1 << 22;
    /// Asked to run for longer than this at once, s, it runs for this long and skips the rest.
    pub const LONGEST_RUN: f64 = 1200.0;

    /// The water at time 0. Settling it can take seconds.
    pub fn new(catchment: Catchment, surroundings: Surroundings) -> Result<Self, NoWater> {
        catchment.validate()?;
        let lattice = Lattice::over(&catchment, &surroundings.ground)?;
        let mut flow = Self::dry(catchment, surroundings, lattice);
        flow.find_springs();
        flow.fill();
        if flow.catchment.settled {
            flow.settle();
        }
        flow.spread();
        Ok(flow)
    }

    fn dry(catchment: Catchment, surroundings: Surroundings, lattice: Lattice) -> Self {
        let solver = Solver::new(lattice.cell as f32, catchment.manning);
        let (held, cliffs) = (vec![None], vec![Vec::new()]);
        let (springs, tick, watch, is_full, is_slowed) = Default::default();
        Self { catchment, surroundings, lattice, solver, held, cliffs, springs, tick, watch, is_full, is_slowed }
    }

    /// The last tick at or before a time since its start, s.
    pub fn tick_at(seconds: f64) -> u64 {
        (seconds * Self::RATE + 1e-4) as u64
    }

    /// The ticks since its start.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Whether it has stopped changing. It then takes no steps until something disturbs it.
    pub fn is_steady(&self) -> bool {
        self.watch.is_steady
    }

    /// What it has had to leave out, if anything.
    pub fn shortfalls(&self) -> impl Iterator<Item = Shortfall> {
        let full = self.is_full.then(|| Shortfall {
            cause: format!("the water has reached {} cells, and stops there as at a wall", Self::MOST_CELLS),
            remedy: "give the flow a larger `cell` or a smaller `size`",
        });
        let slowed = self.is_slowed.then(|| Shortfall {
            cause: "the water is too deep or fast for its cells, and runs in slow motion".into(),
            remedy: "give the flow a larger `cell`",
        });
        let lost = self.springs.iter().zip(&self.catchment.springs).enumerate().filter(|(_, it)| it.0.is_empty());
        let lost = lost.map(|(index, (_, spring))| Shortfall {
            cause: format!(
                "spring {} at ({:.0}, {:.0}) is off the flow's ground",
                index + 1,
                spring.position.x,
                spring.position.y
            ),
            remedy: "move it inside",
        });
        full.into_iter().chain(slowed).chain(lost)
    }

    /// The water that it holds, m³, apart from that of the bodies that it runs into.
    pub fn volume(&self) -> f64 {
        self.solver.laid().map(|tile| self.volume_in(tile)).sum()
    }

    fn volume_in(&self, tile: usize) -> f64 {
        let depths = self.solver.tiles()[tile].store.depth.values().iter();
        let held = |place: usize| self.held[tile].as_ref().map_or(0.0, |it| it.depths.values()[place].max(0.0));
        depths.enumerate().map(|(place, depth)| f64::from(depth - held(place))).sum::<f64>() * self.lattice.cell.powi(2)
    }

    /// Runs it up to a tick. An earlier one does nothing.
    pub fn advance_to(&mut self, tick: u64) {
        let last = tick.min(self.tick.saturating_add(Self::tick_at(Self::LONGEST_RUN)));
        while self.tick < last && !self.watch.is_steady {
            self.run((1.0 / Self::RATE) as f32, MOST_STEPS);
            self.tick += 1;
            if self.tick.is_multiple_of(Self::tick_at(Watch::SECONDS)) {
                self.look();
            }
        }
        self.skip_to(tick);
    }

    /// Lets the time up to a tick pass with the water as it is.
    pub fn skip_to(&mut self, tick: u64) {
        self.tick = self.tick.max(tick);
    }

    /// Runs it for a time, s, in as few equal steps as are stable. Returns the number of tiles' steps.
    fn run(&mut self, seconds: f32, most_steps: u32) -> usize {
        let (mut left, mut work, mut falls) = (seconds, 0, Vec::new());
        for count in 0..most_steps {
            if count % MARGIN == 0 {
                self.spread();
                falls = self.find_falls();
            }
            let longest = self.solver.longest_step().min(self.longest_welling());
            let step = left / (left / longest).ceil().max(1.0);
            work += self.solver.step(step);
            self.carry_over(&falls, step);
            self.well_up(step);
            self.hold(step);
            left -= step;
            if left <= 0.0 {
                return work;
            }
        }
        self.is_slowed = true;
        work
    }

    /// The cell in a column and row. Its tile is laid if need be, unless there are too many.
    fn reach(&mut self, node: IVec2) -> Option<Cell> {
        self.solver.find(node).or_else(|| {
            self.is_full |= self.solver.laid().len() * crate::shallows::SIDE.pow(2) >= Self::MOST_CELLS;
            (!self.is_full).then(|| self.lay(key_of(node)))?;
            self.solver.find(node)
        })
    }

    fn lay(&mut self, key: IVec2) -> usize {
        let (bed, held) = self.surroundings.survey(&self.catchment, self.lattice, key);
        let tile = self.solver.lay(key, bed);
        if let Some(held) = &held {
            let depths = self.solver.tile_mut(tile).store.depth.values_mut().iter_mut();
            depths.zip(held.depths.values()).for_each(|(depth, held)| *depth = held.max(0.0));
        }
        self.held.push(held);
        self.cliffs.push(Vec::new());
        self.find_cliffs_round(tile);
        tile
    }

    /// The depth at which a cell is held, m.
    fn held_depth(&self, cell: Cell) -> Option<f32> {
        Some(self.held[cell.tile].as_ref()?.depths.values()[cell.place]).filter(|depth| *depth >= 0.0)
    }

    /// Lays the tiles that the water is about to enter. A host's own water does not count.
    fn spread(&mut self) {
        self.solver.longest_step();
        for index in self.solver.laid() {
            let tile = &self.solver.tiles()[index];
            if tile.wet.is_empty() || !tile.around.contains(&0) {
                continue;
            }
            let [u, v] = &tile.motion.velocity;
            let own = self.held[index].as_ref().map_or(tile.wet, |held| {
                Extent::of(|row, column| match held.depths.0[row][column] >= 0.0 {
                    true => u.0[row][column].abs() + v.0[row][column].abs() > SLOWEST_PLUME,
                    false => tile.store.depth.0[row][column] > DRY,
                })
            });
            let (key, around) = (tile.key, tile.around);
            for (way, _) in WAYS.into_iter().zip(around).filter(|&(way, other)| other == 0 && own.nears(way, MARGIN)) {
                self.reach((key + way) * crate::shallows::SIDE as i32);
            }
        }
    }

    /// Brings held cells back towards their depths: faster than a wave could stir them where the host is deep, and slowly
    /// in its shallows, which a stream runs through.
    fn hold(&mut self, seconds: f32) {
        let pace = seconds / self.solver.cell;
        for (index, held) in self.held.iter().enumerate().filter_map(|(index, held)| Some((index, held.as_ref()?))) {
            for &(place, way) in &held.valves {
                let cell = Cell { tile: index, place };
                let (outside, leaked) = (self.solver.beside(cell, way), self.solver.outflow(cell, way).1);
                if leaked > 0.0 {
                    self.solver.set_depth(outside, self.solver.depth(outside) - pace * leaked);
                    self.solver.stop(cell, way);
                }
            }
            let tile = self.solver.tile_mut(index);
            for (place, &held) in held.depths.values().iter().enumerate().filter(|(_, depth)| **depth >= 0.0) {
                let depth = &mut tile.store.depth.values_mut()[place];
                if held == 0.0 {
                    *depth = 0.0;
                    continue;
                }
                let hosts_share = held / depth.max(held);
                let levelled =
                    2.5 * pace * (GRAVITY * held).sqrt() * (hosts_share * hosts_share) * (hosts_share * hosts_share);
                *depth = held + (*depth - held).max(0.0) * (1.0 - levelled.min(1.0));
                let left = 1.0 / (1.0 + seconds * (SLOWING[0] + SLOWING[1] * held));
                tile.motion.velocity.iter_mut().for_each(|it| it.values_mut()[place] *= left);
            }
        }
    }

    /// Goes on with other springs, roughness or edges, or in other surroundings, as when a gate has moved. The rest of
    /// `catchment` is ignored: see [`Catchment::has_start_of`].
    pub fn change(&mut self, catchment: &Catchment, surroundings: Surroundings) -> Result<(), NoWater> {
        catchment.validate()?;
        let Catchment { manning, edges, ref springs, .. } = *catchment;
        let changes = surroundings.changes_from(&self.surroundings);
        let has_new_edges = edges != self.catchment.edges;
        let mut is_felt = manning != self.catchment.manning || *springs != self.catchment.springs;
        (self.catchment.manning, self.solver.manning, self.catchment.edges) = (manning, manning, edges);
        self.catchment.springs.clone_from(springs);
        // Otherwise a slow tide would never add up to a change.
        if !changes.is_empty() {
            self.surroundings = surroundings;
        }
        for tile in self.solver.laid() {
            let region = self.lattice.region(self.solver.tiles()[tile].key);
            if has_new_edges || changes.iter().any(|change| change.meets(region)) {
                is_felt |= self.survey_again(tile);
            }
        }
        self.find_springs();
        if is_felt {
            self.watch = Watch::default();
        }
        Ok(())
    }

    /// Returns whether the tile has changed. Water that rising ground pushes aside goes to the rest of the tile's water,
    /// and water over sinking ground sinks with it.
    fn survey_again(&mut self, index: usize) -> bool {
        let (bed, held) = self.surroundings.survey(&self.catchment, self.lattice, self.solver.tiles()[index].key);
        if bed == self.solver.tiles()[index].bed && held == self.held[index] {
            return false;
        }
        let tile = self.solver.tile_mut(index);
        let (before, depths) = (tile.store.depth, tile.store.depth.values_mut());
        let cells = depths.iter_mut().zip(bed.values().iter().zip(tile.bed.values()));
        cells.for_each(|(depth, (new, old))| *depth -= (new - old).clamp(0.0, depth.max(0.0)));
        let (displaced, left) =
            (before.values().iter().sum::<f32>() - depths.iter().sum::<f32>(), depths.iter().sum::<f32>());
        match left > 0.25 * displaced {
            true => depths.iter_mut().for_each(|depth| *depth *= 1.0 + displaced / left),
            false => tile.store.depth = before,
        }
        (tile.bed, self.held[index]) = (bed, held);
        self.hold(0.0);
        self.find_cliffs_round(index);
        true
    }
}
