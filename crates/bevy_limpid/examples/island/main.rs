//! A small game on Limpid and Avian: `cargo run --example island`.
//!
//! The arrow keys or W, A, S and D drive the boat. Space starts or ends a storm, Escape pauses, F5 saves and F9
//! loads.

pub(crate) mod boat;
pub(crate) mod camera;
pub(crate) mod cargo;
pub(crate) mod hud;
pub(crate) mod landscape;
pub(crate) mod menu;
pub(crate) mod mode;
pub(crate) mod save;
pub(crate) mod scenery;
pub(crate) mod sea;
pub(crate) mod sheet;
pub(crate) mod shipyard;
pub(crate) mod stream;
pub(crate) mod terrain;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, plugin))
        // Compiles all of the water's shaders behind the loading screen.
        .init_resource::<WarmUp>()
        .run()
}

/// The whole game. Add it after Bevy's `DefaultPlugins`.
pub fn plugin(app: &mut App) {
    app.add_plugins((LimpidPlugins, PhysicsPlugins::default()))
        .add_plugins((terrain::plugin, scenery::plugin, sea::plugin, stream::plugin, boat::plugin, cargo::plugin))
        .add_plugins((camera::plugin, mode::plugin, hud::plugin, menu::plugin, save::plugin));
}
