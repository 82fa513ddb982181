//! Removes one kind of entity from the spawned scene.

use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;

pub(super) fn despawn_all<F: QueryFilter>(world: &mut World) {
    let all: Vec<Entity> = world.query_filtered::<Entity, F>().iter(world).collect();
    all.into_iter().for_each(|entity| _ = world.try_despawn(entity));
}
