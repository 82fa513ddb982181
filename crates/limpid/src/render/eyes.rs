//! The right eye of a stereo pair, which copies the left eye's settings.

use bevy::camera::{CameraUpdateSystems, Exposure, Hdr};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::Skybox;
use bevy::pbr::AtmosphereSettings;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy_limpid::{WaterQuality, WaterSystems};

/// Between an adult's pupils, m.
const EYE_SPACING: f32 = 0.064;

/// It is the child of the left eye.
#[derive(Component)]
struct RightEye;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, copy_settings_to_right_eye.before(WaterSystems).before(CameraUpdateSystems));
}

/// Moves `camera` to the left eye's position, spawns the right eye, and returns it.
pub(super) fn pair_with(world: &mut World, camera: Entity) -> Entity {
    if let Some(mut place) = world.get_mut::<Transform>(camera) {
        place.translation = place.transform_point(Vec3::NEG_X * EYE_SPACING / 2.0);
    }
    let eye = (Camera3d::default(), Camera { order: 1, ..default() }, Hdr);
    world.spawn((RightEye, eye, Transform::from_xyz(EYE_SPACING, 0.0, 0.0), ChildOf(camera))).id()
}

fn copy_settings_to_right_eye(world: &mut World, mut frames: Local<u32>) {
    let eyes =
        world.query_filtered::<(Entity, &ChildOf), With<RightEye>>().single(world).map(|(it, of)| [of.parent(), it]);
    let Ok(eyes) = eyes else { return };
    for copy in
        [copy::<Camera3d>, copy::<Projection>, copy::<Msaa>, copy::<Exposure>, copy::<Tonemapping>, copy::<Bloom>]
    {
        copy(world, eyes);
    }
    for copy in [copy::<Skybox>, copy::<EnvironmentMapLight>, copy::<WaterQuality>] {
        copy(world, eyes);
    }
    // Bevy fills its atmosphere's buffer only while one camera alone has it.
    *frames += u32::from(world.get::<Camera>(eyes[0]).is_some_and(|camera| camera.is_active));
    if *frames > 2 {
        copy::<AtmosphereSettings>(world, eyes);
    }
}

fn copy<C: Component + Clone>(world: &mut World, [from, to]: [Entity; 2]) {
    match world.get::<C>(from).cloned() {
        Some(component) => world.entity_mut(to).insert(component),
        None => world.entity_mut(to).remove::<C>(),
    };
}
