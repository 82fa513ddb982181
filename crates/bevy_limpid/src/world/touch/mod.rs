//! Things that touch the water: the log from which ripples and spray are drawn, and the events for the game.

mod events;
mod falls;
mod footprint;
mod holds;
mod limbs;
mod log;
mod moves;
mod shape;
mod shore;
mod splashes;
mod surroundings;
#[cfg(test)]
mod tests;
mod track;

use bevy::prelude::*;

pub use events::{ShoreListener, WaterEvent, WaterEventKind};
pub(crate) use footprint::Footprint;
pub(crate) use holds::{Hold, Holds};
pub(crate) use log::{Burst, Disturbances, Stamp, TICK_RATE, tick_at};
pub use shape::WaterShape;
pub(crate) use shape::{BuiltShape, build as build_shapes};

use crate::world::water::dry::{self, DryHull};
use crate::{DisturberSystems, WaterClock, WaterSystems};

/// M/s².
const GRAVITY: f32 = limpid_core::shared::GRAVITY as f32;
/// A thing whose velocity changes by more than this from one frame to the next, m/s, has been teleported.
pub(crate) const GREATEST_KICK: f32 = 25.0;

/// Makes an entity disturb the water, with ripples, a wake, foam, spray and [`WaterEvent`]s.
///
/// It follows the entity's [`Transform`] and [`WaterShape`], and the bones of any skinned mesh under it. Its ripples
/// are only drawn: queries and floating things do not feel them. Inside another entity's
/// [`DryVolume`](crate::DryVolume) it disturbs nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::touch"]
#[require(Transform, WaterShape, track::Track)]
pub struct Disturber {
    /// Multiplies the height of its ripples and wake.
    pub waves: f32,
    /// Multiplies its foam.
    pub foam: f32,
    /// Multiplies the amount of its spray and bubbles.
    pub spray: f32,
}

impl Default for Disturber {
    fn default() -> Self {
        Self { waves: 1.0, foam: 1.0, spray: 1.0 }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Disturbances>()
        .init_resource::<shape::ShapeCache>()
        .init_resource::<events::Allowance>()
        .add_message::<WaterEvent>()
        .configure_sets(PostUpdate, DisturberSystems.after(WaterSystems).after(TransformSystems::Propagate))
        .add_systems(
            PostUpdate,
            (dry::build_hulls, shape::build, track::track_disturbers, shore::watch, falls::watch)
                .chain()
                .in_set(DisturberSystems),
        );
}

/// Makes the wakes and splashes that would be there if the game had been running, as for a cut or a still.
///
/// It steps the [`WaterClock`] up to its present time. At each step, `place` must put the [`Disturber`]s where they
/// were then. It continues from `since`, s. With `None`, it clears the log and replays the 48 s that the water
/// remembers. No events are written.
pub fn replay_disturbers(world: &mut World, since: Option<f64>, mut place: impl FnMut(&mut World, f64)) {
    let clock = *world.resource::<WaterClock>();
    let earliest = clock.now() - Disturbances::MEMORY_SECONDS;
    if since.is_none() {
        world.resource_mut::<Disturbances>().forget();
        world.resource_mut::<crate::world::weather::Breeze>().forget_gusts();
    }
    world.resource_mut::<events::Allowance>().is_silenced = true;
    finish_building(world);
    for tick in tick_at(since.unwrap_or(earliest).max(earliest)) + 1..=tick_at(clock.now()) {
        let seconds = (tick as f64 / TICK_RATE).min(clock.now());
        world.resource_mut::<WaterClock>().seconds = seconds;
        place(world, seconds);
        _ = world.run_system_cached(track::track_disturbers);
    }
    world.resource_mut::<events::Allowance>().is_silenced = false;
    world.insert_resource(clock);
}

/// Waits for every shape and hull whose meshes have loaded. The systems cannot fail in a world that has this plugin.
fn finish_building(world: &mut World) {
    // The first round ends earlier jobs and starts those that are due, and the second ends those.
    for _ in 0..2 {
        world.query::<&DryHull>().iter(world).for_each(DryHull::finish);
        world.query::<&BuiltShape>().iter(world).for_each(BuiltShape::finish);
        _ = world.run_system_cached(dry::build_hulls);
        _ = world.run_system_cached(shape::build);
    }
}
