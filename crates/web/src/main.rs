//! Limpid's built-in scenes in a browser. The page has the controls, and calls the functions of [`controls`].

mod controls;
mod orbit;
mod spawning;

use bevy::app::PanicHandlerPlugin;
use bevy::prelude::*;
use bevy_limpid::prelude::*;
use limpid::engine;
use limpid::spawn::SpawnPlugin;

fn main() -> AppExit {
    std::panic::set_hook(Box::new(|panic| controls::show_failure(&format!("the program {panic}"))));
    let window = Window {
        canvas: Some("#sea".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let engine = engine::plugins().set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new()
        .add_plugins((engine.disable::<PanicHandlerPlugin>(), SpawnPlugin, LimpidPlugins))
        .add_systems(
            Update,
            (controls::count_frames, spawning::follow_wishes, orbit::steer, orbit::splash, controls::report_faults)
                .chain(),
        )
        .run()
}
