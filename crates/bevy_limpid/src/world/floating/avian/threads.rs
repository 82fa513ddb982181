//! Keeps Avian's step from waiting for shaders.
//!
//! Avian optimises its collider tree on Bevy's async compute pool, and waits for that in every step. Bevy compiles
//! pipelines on the same pool, and the water's can fill it for seconds. So Avian is told to do that work on its own
//! thread, with the same result. The game's setting is changed only while Avian reads it.

use avian3d::prelude::ColliderTreeOptimization;
use bevy::prelude::*;

/// What the game has for `use_async_tasks`.
#[derive(Resource, Default)]
pub(super) struct GamesSetting(bool);

pub(super) fn leave_pool(mut settings: If<ResMut<ColliderTreeOptimization>>, mut games: ResMut<GamesSetting>) {
    games.0 = std::mem::take(&mut settings.bypass_change_detection().use_async_tasks);
}

pub(super) fn restore(mut settings: If<ResMut<ColliderTreeOptimization>>, games: Res<GamesSetting>) {
    settings.bypass_change_detection().use_async_tasks = games.0;
}
