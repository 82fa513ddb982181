//! Keeps each flow's simulation up with the clock, beside the frame.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use limpid_core::{Catchment, FlowSimulation, FlowSnapshot, FlowSurface, Inland, NoWater, Surroundings};

use super::baker::Baker;
use super::flow::{FlowState, Pour};
use super::ground::{Grounds, LazyTile};
use super::inland::InlandWaters;
use super::state::WaterState;
use crate::world::background;
use crate::world::clock::Pace;
use crate::world::warning::warn_about;
use crate::{WaterSpace, WaterStats};

/// A flow that is this many ticks later than the last frame explains cannot keep up.
const LATE_TICKS: u64 = 15;
/// It then takes this many at a time, and skips the rest.
const SLOW_TICKS: u64 = 2;
/// A flow may be this many ticks ahead of a running clock, as a server's is. Any more, and the clock has gone back.
const EARLY_TICKS: u64 = 30;

#[derive(Resource, Default)]
pub(super) struct Flows {
    running: EntityHashMap<Running>,
    /// The clock in the last frame, s.
    last_seconds: f64,
}

#[derive(Default)]
struct Running {
    /// While it is at work, the task has the simulation.
    idle: Option<FlowSimulation>,
    task: Option<Task<Result<Done, NoWater>>>,
    surface: Option<FlowSurface>,
    /// What the last task was given.
    given: Option<Given>,
    /// What was last written to the `FlowState`.
    written: Option<Arc<FlowSnapshot>>,
    /// Whether it is starting, or making up for a jump of the clock.
    is_awaited: bool,
    is_late: bool,
}

/// All that a flow depends on.
#[derive(Clone)]
struct Given {
    catchment: Catchment,
    tiles: Vec<LazyTile>,
    /// With no ground.
    hosts: Surroundings,
}

struct Work {
    given: Given,
    /// With neither, it starts afresh.
    simulation: Option<FlowSimulation>,
    snapshot: Option<Arc<FlowSnapshot>>,
    pours: Vec<Pour>,
    /// It skips to the first, and runs to the second.
    ticks: [u64; 2],
}

struct Done {
    simulation: FlowSimulation,
    /// `None` if nothing has changed.
    water: Option<(FlowSurface, Arc<FlowSnapshot>)>,
}

impl Given {
    fn is(&self, other: &Self) -> bool {
        self.catchment == other.catchment
            && self.tiles.iter().map(Arc::as_ptr).eq(other.tiles.iter().map(Arc::as_ptr))
            && self.hosts.changes_from(&other.hosts).is_empty()
    }
}

impl Work {
    fn run(self) -> Result<Done, NoWater> {
        let Given { catchment, tiles, hosts } = self.given;
        let around = hosts.with_ground(tiles.iter().filter_map(|tile| Option::clone(tile)).collect());
        let was_steady = self.simulation.as_ref().is_some_and(FlowSimulation::is_steady);
        let mut simulation = match (self.simulation, self.snapshot) {
            (Some(mut simulation), _) => simulation.change(&catchment, around).map(|()| simulation),
            (None, Some(snapshot)) => FlowSimulation::restored(catchment, around, &snapshot),
            (None, None) => FlowSimulation::new(catchment, around),
        }?;
        self.pours.into_iter().for_each(|(position, radius, volume)| simulation.pour(position, radius, volume));
        let has_changed = !(was_steady && simulation.is_steady());
        simulation.skip_to(self.ticks[0]);
        if !simulation.is_steady() {
            simulation.advance_to(self.ticks[1]);
        }
        let water = has_changed.then(|| (simulation.surface(), Arc::new(simulation.snapshot())));
        Ok(Done { simulation, water })
    }
}

impl Running {
    /// Returns whether the water has changed.
    fn adopt(&mut self, done: Result<Done, NoWater>, entity: Entity, state: &mut Mut<FlowState>) -> bool {
        (self.task, self.is_awaited) = (None, false);
        let Done { simulation, water } = match done {
            Ok(done) => done,
            Err(error) => {
                warn_about(entity, "ground", format_args!("this flow has no water, since {error}"));
                return self.surface.take().is_some();
            }
        };
        for shortfall in simulation.shortfalls() {
            warn_about(entity, shortfall.remedy, format_args!("{}: {}", shortfall.cause, shortfall.remedy));
        }
        let is_steady = self.idle.insert(simulation).is_steady();
        let Some((surface, snapshot)) = water else { return false };
        (self.surface, self.written) = (Some(surface), Some(snapshot.clone()));
        (state.snapshot, state.is_steady) = (Some(snapshot), is_steady);
        true
    }

    /// Forgets its simulation, but shows its water until there is another.
    fn restart(&mut self, snapshot: Option<Arc<FlowSnapshot>>) {
        *self = Self { surface: self.surface.take(), written: snapshot, ..default() };
    }

    /// The tick to skip to, on the way to `due`. `explained` is how many ticks the last frame took.
    fn first_tick(&mut self, due: u64, explained: u64, entity: Entity) -> u64 {
        let Some(simulation) = &self.idle else { return 0 };
        let behind = due.saturating_sub(simulation.tick());
        if simulation.is_steady() {
            return due;
        }
        self.is_late = behind > explained + if self.is_late { SLOW_TICKS } else { LATE_TICKS };
        if self.is_late {
            let message =
                "this flow has too much water for real time, so it runs in slow motion: give it a larger `cell`";
            warn_about(entity, "cell", message);
        }
        if self.is_late { due - SLOW_TICKS } else { 0 }
    }
}

impl Flows {
    pub fn surface(&self, entity: Entity) -> Option<&FlowSurface> {
        self.running.get(&entity)?.surface.as_ref()
    }
}

/// It runs once in a frame, so that the frame's queries and its picture have the same water.
pub(super) fn run_flows(
    mut states: Query<(Entity, &mut FlowState)>,
    (mut flows, mut baker, water): (ResMut<Flows>, ResMut<Baker>, Res<WaterState>),
    (inland, grounds, space, stats): (Res<InlandWaters>, Res<Grounds>, Res<WaterSpace>, Res<WaterStats>),
    pace: Pace,
) {
    let (_timer, now, flows) = (stats.time(), pace.now(), &mut *flows);
    let explained = FlowSimulation::tick_at(now - std::mem::replace(&mut flows.last_seconds, now)) + 1;
    flows.running.retain(|entity, _| states.contains(*entity));
    for (entity, mut state) in &mut states {
        let Some(Inland::Flow(catchment)) = inland.known.get(&entity).map(|it| &*it.body) else { continue };
        let running = flows.running.entry(entity).or_default();
        if !state.is_known || state.snapshot.as_ref().map(Arc::as_ptr) != running.written.as_ref().map(Arc::as_ptr) {
            running.restart(state.snapshot.clone());
            state.bypass_change_detection().is_known = true;
        }
        if let Some(done) = running.task.as_mut().and_then(check_ready) {
            baker.has_changed |= running.adopt(done, entity, &mut state);
        }
        // A flow waits for the first bake of what it runs into.
        let is_ready = running.given.is_some() || !baker.is_busy;
        let Some(waters) = water.waters.as_ref().filter(|_| is_ready && running.task.is_none()) else {
            running.is_awaited |= running.given.is_none();
            continue;
        };
        if state.start.is_none_or(|start| !start.is_finite()) && running.idle.is_some() {
            state.start = Some(now);
        }
        let due = FlowSimulation::tick_at(now - state.start.unwrap_or(now));
        let hosts = Surroundings::new(waters, catchment).with_ground(default());
        let given = Given { catchment: catchment.clone(), tiles: grounds.tiles(), hosts };
        let early = if pace.is_held() { 0 } else { EARLY_TICKS };
        let has_gone_back = pace.has_gone_back() && running.idle.as_ref().is_some_and(|it| it.tick() > due + early);
        if has_gone_back || running.given.as_ref().is_some_and(|it| !it.catchment.has_start_of(catchment)) {
            running.restart(None);
            (state.snapshot, state.start) = (None, state.start.filter(|_| has_gone_back));
        }
        let due = FlowSimulation::tick_at(now - state.start.unwrap_or(now));
        let is_behind = running.idle.as_ref().is_some_and(|it| !it.is_steady() && it.tick() < due);
        if !is_behind && state.pours.is_empty() && running.given.as_ref().is_some_and(|it| it.is(&given)) {
            continue;
        }

        let is_cut = running.idle.is_none() || pace.has_jumped() || pace.is_held();
        let is_steady = running.idle.as_ref().is_some_and(FlowSimulation::is_steady);
        let first = if is_cut && !is_steady { 0 } else { running.first_tick(due, explained, entity) };
        let is_short = running.idle.as_ref().is_some_and(|it| is_steady || due <= it.tick() + LATE_TICKS);
        let pours = std::mem::take(&mut state.bypass_change_detection().pours).into_iter();
        let work = Work {
            given: running.given.insert(given).clone(),
            simulation: running.idle.take(),
            snapshot: running.written.clone(),
            pours: pours.map(|(place, radius, volume)| (space.checked().to_water_xz(place), radius, volume)).collect(),
            ticks: [first, due],
        };
        // A game that steps the clock by hand, as for a film, gets each frame's own water.
        if pace.is_held() && is_short {
            baker.has_changed |= running.adopt(work.run(), entity, &mut state);
        } else {
            let stats = stats.clone();
            running.is_awaited = is_cut;
            running.task = Some(background::spawn_flow(move || {
                let _timer = (!is_cut).then(|| stats.time_aside());
                work.run()
            }));
        }
    }
}

/// A game waits for a flow that is starting or catching up, as it does for a bake.
pub(super) fn await_flows(
    states: Query<(Entity, &FlowState)>,
    (flows, inland, mut water): (Res<Flows>, Res<InlandWaters>, ResMut<WaterState>),
    pace: Pace,
) {
    let is_awaited = |(entity, state): (Entity, &FlowState)| {
        let is_behind = |it: &FlowSimulation| {
            !it.is_steady() && it.tick() < FlowSimulation::tick_at(pace.now() - state.start.unwrap_or(pace.now()))
        };
        flows.running.get(&entity).filter(|_| state.is_known).is_none_or(|it| {
            it.is_awaited || (pace.is_held() && (it.task.is_some() || it.idle.as_ref().is_some_and(is_behind)))
        })
    };
    let is_flow = |(entity, _): &(Entity, &FlowState)| {
        inland.known.get(entity).is_some_and(|it| matches!(*it.body, Inland::Flow(_)))
    };
    water.is_baking |= states.iter().filter(is_flow).any(is_awaited);
    // A jump of the clock means that a save was loaded or a server joined, so the next bake counts as the first.
    water.has_baked = water.waters.is_some() && ((water.has_baked && !pace.has_jumped()) || !water.is_baking);
}

#[cfg(test)]
mod tests {
    use limpid_core::{Heightmap, Spring, Tile};

    use super::*;

    #[test]
    fn a_flow_that_falls_behind_skips_ticks_until_it_keeps_up() {
        let slope = Heightmap::from_fn(UVec2::splat(16), Vec2::ONE, |at| 0.1 * at.x).unwrap();
        let around = Surroundings::default().with_ground([Tile::from(Arc::new(slope))].into_iter().collect());
        let catchment = Catchment { settled: false, springs: vec![Spring::default()], ..default() };
        let mut running = Running { idle: FlowSimulation::new(catchment, around).ok(), ..default() };
        let skips = [(10, 1), (40, 39), (40, 1), (10, 1), (3, 1), (10, 1)]
            .map(|(due, explained)| running.first_tick(due, explained, Entity::PLACEHOLDER));
        assert_eq!(skips, [0, 0, 40 - SLOW_TICKS, 10 - SLOW_TICKS, 0, 0]);
    }
}
