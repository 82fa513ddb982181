//! The sky and the camera that the examples share.

use bevy::camera::Exposure;
use bevy::light::atmosphere::ScatteringMedium;
use bevy::light::{Atmosphere, AtmosphereEnvironmentMapLight, light_consts::lux};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

/// The camera follows the entity with this component, at the given offset.
#[derive(Component)]
pub struct Followed(pub Vec3);

pub fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight::NONE).add_systems(Startup, set_up).add_systems(Update, follow);
}

fn set_up(world: &mut World) {
    let air = world.add_asset(ScatteringMedium::default());
    world.spawn(Atmosphere::earth(air));
    world.spawn((
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        CloudLayer { clear_illuminance: lux::RAW_SUNLIGHT },
        Transform::from_xyz(-0.5, 0.7, 0.6).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    world.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 4.0, 12.0),
        Exposure { ev100: 13.0 },
        AtmosphereSettings::default(),
        AtmosphereEnvironmentMapLight::default(),
        #[cfg(feature = "audio")]
        SpatialListener::new(0.2),
    ));
}

fn follow(
    mut camera: Single<&mut Transform, (With<Camera3d>, Without<Followed>)>,
    followed: Single<(&Transform, &Followed)>,
    time: Res<Time>,
) {
    let (target, Followed(offset)) = *followed;
    camera.translation.smooth_nudge(&(target.translation.with_y(0.0) + *offset), 1.5, time.delta_secs());
    camera.look_at(target.translation.with_y(0.3), Vec3::Y);
}

/// Input from the arrow keys or W, A, S and D. Each axis runs from −1 to 1: x is right and y is forward.
pub fn steering(keys: &ButtonInput<KeyCode>) -> Vec2 {
    let held = |codes: [KeyCode; 2]| f32::from(keys.any_pressed(codes));
    vec2(
        held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]),
        held([KeyCode::KeyW, KeyCode::ArrowUp]) - held([KeyCode::KeyS, KeyCode::ArrowDown]),
    )
}
