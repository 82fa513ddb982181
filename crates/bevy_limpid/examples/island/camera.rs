//! The sky, the sun, and the camera that follows the boat.

use bevy::camera::Exposure;
use bevy::light::atmosphere::ScatteringMedium;
use bevy::light::{Atmosphere, AtmosphereEnvironmentMapLight, CascadeShadowConfigBuilder, light_consts::lux};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::boat::Boat;
use super::landscape::height;
use super::save::LoadSystems;

/// The camera's offset from the boat, m: behind it, above it and to its left.
const OFFSET: Vec3 = vec3(-7.5, 5.8, 14.0);
/// Offset from the boat to the point that the camera looks at, m.
const AIM: Vec3 = vec3(-0.5, 3.1, -4.0);
/// The camera stays at least this far above the waves and the ground, m.
const CLEARANCE: f32 = 1.5;
/// EV100 in sunshine, and under a storm's cloud. Tuned by eye.
const EXPOSURES: [f32; 2] = [13.6, 11.9];

pub fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight::NONE)
        .add_systems(Startup, spawn)
        .add_systems(Update, (follow_boat.after(LoadSystems), expose));
}

fn spawn(world: &mut World) {
    let air = world.add_asset(ScatteringMedium::default());
    world.spawn(Atmosphere::earth(air));
    world.spawn((
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 25.0,
            maximum_distance: 220.0,
            ..default()
        }
        .build(),
        CloudLayer { clear_illuminance: lux::RAW_SUNLIGHT },
        Transform::from_xyz(-0.8, 0.65, 0.25).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    world.spawn((
        Camera3d::default(),
        Exposure::default(),
        AtmosphereSettings::default(),
        // Bevy filters this map again in every frame, so it is kept small.
        AtmosphereEnvironmentMapLight { size: UVec2::splat(128), ..default() },
    ));
}

fn follow_boat(
    mut camera: Single<&mut Transform, (With<AtmosphereSettings>, Without<Boat>)>,
    boat: Single<(&Transform, Ref<Boat>)>,
    water: WaterQuery,
    time: Res<Time>,
) {
    let (place, boat) = &*boat;
    let heading = Quat::from_rotation_y(place.rotation.to_euler(EulerRot::YXZ).0);
    let wanted = place.translation + heading * OFFSET;
    if boat.is_added() {
        camera.translation = wanted;
    }
    camera.translation.smooth_nudge(&wanted, 2.0, time.delta_secs());
    let over = camera.translation.xz();
    let floor = height(over).max(water.height_at(over).unwrap_or(f32::MIN));
    camera.translation.y = camera.translation.y.max(floor + CLEARANCE);
    camera.look_at(place.translation + heading * AIM, Vec3::Y);
}

fn expose(mut exposure: Single<&mut Exposure, With<AtmosphereSettings>>, conditions: Res<Conditions>) {
    exposure.ev100 = EXPOSURES[1].lerp(EXPOSURES[0], conditions.sunlight());
}
