//! The sea, and the post that the fountain stands on.

use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::simulation::NOZZLE;

pub fn plugin(app: &mut App) {
    app.insert_resource(Weather { wind: Wind::beaufort(3.0), ..default() }).add_systems(Startup, spawn);
}

fn spawn(world: &mut World) {
    let gerstner = vec![Gerstner { wavelength: 11.0, steepness: 0.2, ..default() }];
    world.spawn(Ocean { waves: Waves { gerstner, ..default() }, ..default() });

    let post = Mesh3d(world.add_asset(Cylinder::new(0.1, 6.0)));
    let paint = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::srgb(0.2, 0.17, 0.15)));
    world.spawn((post, paint, Transform::from_translation(NOZZLE - 3.0 * Vec3::Y)));
}
