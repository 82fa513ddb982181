//! Whether the game is loading, being played or paused.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

/// Rendering lags behind the main world, so loading ends only after this many complete frames in a row.
const READY_FRAMES: u32 = 4;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Loading,
    Playing,
    Paused,
}

/// A UI node that is shown only in this mode.
#[derive(Component)]
pub struct ShownWhile(pub Mode);

pub fn plugin(app: &mut App) {
    app.init_resource::<Mode>()
        .add_systems(Update, (finish_loading.run_if(resource_equals(Mode::Loading)), toggle_pause))
        .add_systems(PostUpdate, (set_clocks, show.before(VisibilitySystems::VisibilityPropagate)));
}

fn finish_loading(mut commands: Commands, stats: Res<WaterStats>, water: WaterQuery, mut ready_frames: Local<u32>) {
    *ready_frames = if stats.latest().drawn && !water.is_surveying() { *ready_frames + 1 } else { 0 };
    if *ready_frames >= READY_FRAMES {
        commands.remove_resource::<WarmUp>();
        commands.insert_resource(Mode::Playing);
    }
}

fn toggle_pause(mut mode: ResMut<Mode>, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::Escape) {
        *mode = match *mode {
            Mode::Loading => Mode::Loading,
            Mode::Playing => Mode::Paused,
            Mode::Paused => Mode::Playing,
        };
    }
}

/// Stops the physics and the water together. Bevy's own time keeps running, for the camera and the UI.
fn set_clocks(mode: Res<Mode>, mut physics: ResMut<Time<Physics>>, mut water: ResMut<WaterClock>) {
    if *mode == Mode::Playing {
        physics.unpause();
        water.speed = 1.0;
    } else {
        physics.pause();
        // Avian would otherwise take one more step, with its previous delta time.
        physics.advance_by(Duration::ZERO);
        water.speed = 0.0;
    }
}

fn show(mode: Res<Mode>, mut nodes: Query<(&ShownWhile, &mut Visibility)>) {
    for (shown, mut visibility) in &mut nodes {
        visibility.set_if_neq(if shown.0 == *mode { Visibility::Inherited } else { Visibility::Hidden });
    }
}
