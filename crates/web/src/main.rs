//! Limpid's built-in scenes in a browser. The page has the controls, and calls the functions of [`controls`].

mod controls;
mod orbit;
mod staging;

use bevy::app::PanicHandlerPlugin;
use bevy::prelude::*;
use bevy_limpid::prelude::*;
use limpid::stage::{self, StagePlugin};

fn main() -> AppExit {
    std::panic::set_hook(Box::new(|panic| controls::show_failure(&format!("the program {panic}"))));
    let window = Window {
        canvas: Some("#sea".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let engine = stage::engine().set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new()
        .add_plugins((engine.disable::<PanicHandlerPlugin>(), StagePlugin, LimpidPlugins))
        .add_systems(
            Update,
            (controls::count_frames, staging::follow_wishes, orbit::steer, orbit::splash, controls::report_faults)
                .chain(),
        )
        .run()
}
