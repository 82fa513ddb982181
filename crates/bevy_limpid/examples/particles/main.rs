//! A fountain of GPU particles that die where they meet the waves: `cargo run --example particles`.

#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "nothing is steered here")]
mod common;
mod drawing;
mod scene;
mod simulation;

use bevy::camera::Exposure;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use crate::common::Followed;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LimpidPlugins, common::plugin))
        .add_plugins((simulation::plugin, drawing::plugin, scene::plugin))
        .add_systems(PostStartup, watch_at_dusk)
        .run()
}

fn watch_at_dusk(
    mut commands: Commands,
    camera: Single<Entity, With<Camera3d>>,
    mut sun: Single<&mut Transform, With<DirectionalLight>>,
) {
    sun.look_to(vec3(1.0, -0.02, 0.0), Vec3::Y);
    // Only planar reflections show transparent things, such as the sparks.
    let reflections = Reflections::PLANAR;
    commands.entity(*camera).insert((
        Exposure { ev100: 10.0 },
        Bloom::NATURAL,
        WaterQuality { reflections, ..default() },
    ));
    commands.spawn((Transform::default(), Followed(vec3(0.0, 3.0, 13.0))));
}
