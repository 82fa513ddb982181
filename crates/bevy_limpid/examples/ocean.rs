//! An ocean under Bevy's sky, with a buoy that rides it: `cargo run --example ocean`.

use bevy::camera::Exposure;
use bevy::light::atmosphere::ScatteringMedium;
use bevy::light::{Atmosphere, AtmosphereEnvironmentMapLight, light_consts::lux};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

#[derive(Component)]
struct Buoy;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LimpidPlugins))
        .insert_resource(Weather { wind: Wind::beaufort(5.0), ..default() })
        .add_systems(Startup, set_up)
        .add_systems(Update, ride)
        .run()
}

fn set_up(world: &mut World) {
    world.spawn(Ocean::default());

    let air = world.add_asset(ScatteringMedium::default());
    world.spawn(Atmosphere::earth(air));
    world.spawn((
        DirectionalLight { illuminance: lux::RAW_SUNLIGHT, ..default() },
        Transform::from_xyz(-0.8, 0.5, -0.5).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    world.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 4.0, 14.0).looking_at(Vec3::Y, Vec3::Y),
        Exposure { ev100: 12.5 },
        AtmosphereSettings::default(),
        AtmosphereEnvironmentMapLight::default(),
    ));

    let mesh = world.add_asset::<Mesh>(Capsule3d::new(0.4, 1.2));
    let material = world.add_asset::<StandardMaterial>(Color::srgb(0.9, 0.25, 0.05));
    world.spawn((Buoy, Mesh3d(mesh), MeshMaterial3d(material)));
}

fn ride(water: WaterQuery, mut buoy: Single<&mut Transform, With<Buoy>>) {
    if let Some(here) = water.surface_at(buoy.translation.xz()) {
        buoy.translation.y = here.height;
        buoy.rotation = Quat::from_rotation_arc(Vec3::Y, here.normal);
    }
}
