//! Ten thousand leaves that ride the waves in a vertex shader: `cargo run --example leaves`.

#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "nothing is steered here")]
mod common;
mod material;
mod scene;
mod shapes;

use bevy::prelude::*;
use bevy_limpid::prelude::*;

use crate::common::Followed;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LimpidPlugins, common::plugin, material::plugin, scene::plugin))
        .add_systems(Startup, aim_camera)
        .run()
}

fn aim_camera(mut commands: Commands) {
    commands.spawn((Transform::default(), Followed(vec3(0.0, 2.2, 3.5))));
}
