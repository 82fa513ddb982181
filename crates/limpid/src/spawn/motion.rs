//! Moves the scene's objects by the water's clock, and gives them the wakes that they would have made on the way.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_limpid::prelude::{Disturber, WaterClock, WaterQuery, WaterStats};
use bevy_limpid::replay_disturbers;
use limpid_core::{Inland, Playback, Waters};

use super::fleet::Fleet;
use super::{SpawnedObject, objects};
use crate::engine::models::is_loading;
use crate::failure::Failure;
use crate::scene::Object;

#[derive(Resource)]
pub(super) struct Moving {
    fleet: Fleet,
    /// Those of the fleet's objects that move, with their places in it.
    roots: Vec<(usize, Entity)>,
    /// The time up to which wakes have been replayed, s.
    replayed: Option<f64>,
}

/// The time at which a sequence begins, s. Floaters move as if it ran from there, whichever part of it is drawn.
#[derive(Resource)]
pub(crate) struct SequenceStart(pub f64);

/// The scene's flows for its floaters, which are simulated from time 0 and so need the water as it was.
#[derive(Resource)]
pub(super) struct ChangingFlows {
    /// The scene's inland bodies, or none if its flows are all steady.
    inland: Vec<Arc<Inland>>,
    playback: Option<Playback>,
}

impl ChangingFlows {
    pub fn of(inland: Vec<Arc<Inland>>) -> Self {
        let changes = inland.iter().any(|body| matches!(&**body, Inland::Flow(catchment) if !catchment.settled));
        Self { inland: if changes { inland } else { Vec::new() }, playback: None }
    }
}

impl Moving {
    /// Spawns `objects`.
    pub fn spawn(world: &mut World, objects: &[Object]) -> Result<Self, Failure> {
        let fleet = Fleet::new(objects)?;
        let roots = objects.iter().map(|object| objects::spawn(world, object)).enumerate();
        Ok(Self { fleet, roots: roots.filter(|(index, _)| objects[*index].moves()).collect(), replayed: None })
    }

    /// Continues from `seconds` with the existing wakes, or with `None` floats the objects afresh. It keeps later jumps
    /// in time cheap, as an editor needs.
    pub fn go_on_from(&mut self, seconds: Option<f64>) {
        self.replayed = seconds;
        self.fleet.keep_cuts_short();
    }

    fn place(&mut self, world: &mut World, seconds: f64) {
        let waters = world.contains_resource::<WaterStats>().then(|| {
            let waters = |water: WaterQuery| water.now().moment().map(|moment| moment.waters().clone());
            world.run_system_cached(waters).ok().flatten()
        });
        let waters: Option<Arc<Waters>> = waters.flatten();
        let mut steady = waters.clone().map(Playback::from);
        let mut flows = world.get_resource_mut::<ChangingFlows>().filter(|it| !it.inland.is_empty());
        let changing = flows.as_deref_mut().zip(waters).map(|(ChangingFlows { inland, playback }, waters)| {
            playback.get_or_insert_with(|| Playback::new(Waters::clone(&waters), inland))
        });
        let poses = self.fleet.poses(seconds, changing.or(steady.as_mut()));
        for &(index, root) in &self.roots {
            if let Some(mut transform) = world.get_mut::<Transform>(root) {
                (transform.translation, transform.rotation) = (poses[index].0.as_vec3(), poses[index].1);
            }
        }
    }
}

pub(super) fn move_objects(world: &mut World) {
    /// After a step shorter than this, s, the plugin makes the wakes itself, and no replay is needed.
    const LONGEST_FRAME: f64 = 0.051;
    let now = world.resource::<WaterClock>().seconds;
    let has_water = world.contains_resource::<WaterStats>();
    let is_baking = has_water && world.run_system_cached(|water: WaterQuery| water.is_surveying()).unwrap_or(true);
    let has_disturbers = has_water && world.query::<(&Disturber, &SpawnedObject)>().iter(world).next().is_some();
    world.try_resource_scope(|world, mut moving: Mut<Moving>| {
        if moving.replayed.is_none() && (is_baking || is_loading(world)) {
            return;
        }
        let since = moving.replayed.replace(now).filter(|since| *since <= now);
        if since.is_none() {
            moving.fleet.restart();
            moving.fleet.cut_to(world.get_resource::<SequenceStart>().map_or(now, |start| start.0));
        }
        if has_disturbers && since.is_none_or(|since| now - since > LONGEST_FRAME) {
            replay_disturbers(world, since, |world, seconds| moving.place(world, seconds));
        }
        if !moving.roots.is_empty() {
            moving.place(world, now);
        }
    });
}
