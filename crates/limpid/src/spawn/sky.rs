//! The three kinds of sky, each as a background and as light on the objects.

use bevy::light::atmosphere::ScatteringMedium;
use bevy::light::{Atmosphere, AtmosphereEnvironmentMapLight, Skybox};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy_limpid::Conditions;
use limpid_core::InputError;

use super::camera::SceneCamera;
use super::daylight;
use super::exposure::SkyLight;
use super::hdr::HdrSky;
use crate::scene::{Scene, Sky, SkyKind};

/// Texels along a face of the atmosphere's environment map, which Bevy filters again every frame.
const ENVIRONMENT_MAP_SIZE: u32 = 128;

/// Reads the scene's photographed sky, if it has one.
pub(super) fn photograph(scene: &Scene) -> Result<Option<HdrSky>, InputError> {
    (scene.sky.kind == SkyKind::Hdr).then(|| HdrSky::load(&scene.sky.file, scene.sky.rotation_deg)).transpose()
}

/// `photograph` is what [`photograph`] gave for this scene.
pub(super) fn spawn(world: &mut World, scene: &Scene, photograph: Option<HdrSky>, camera: Entity) -> SkyLight {
    let Sky { kind, luminance, color, .. } = scene.sky;
    match kind {
        SkyKind::Atmosphere if daylight::is_needed(world) => {
            let sky = HdrSky::from_fn(|direction| scene.suns().map(|sun| daylight::radiance(sun, direction)).sum());
            // Bevy's atmosphere dims with the sun that lights it.
            surround(world, camera, sky, sunlight(scene));
            SkyLight::Atmosphere
        }
        SkyKind::Atmosphere => {
            let medium = world.add_asset(ScatteringMedium::default());
            let atmosphere = Atmosphere::earth(medium);
            let level = scene.ocean.as_ref().map_or(0.0, |ocean| ocean.level);
            world.spawn((Transform::from_xyz(0.0, level - atmosphere.inner_radius, 0.0), atmosphere));
            world.entity_mut(camera).insert((
                AtmosphereSettings::default(),
                AtmosphereEnvironmentMapLight { size: UVec2::splat(ENVIRONMENT_MAP_SIZE), ..default() },
            ));
            SkyLight::Atmosphere
        }
        SkyKind::Uniform => {
            // The map holds only the hue, so that white is exact in half floats whatever the luminance.
            let peak = color.max_element().max(f32::MIN_POSITIVE);
            let map = EnvironmentMapLight::solid_color(&mut world.resource_mut(), LinearRgba::from_vec3(color / peak));
            let intensity = luminance * peak;
            world.entity_mut(camera).insert((
                Skybox { image: Some(map.specular_map.clone()), brightness: intensity, ..default() },
                EnvironmentMapLight { intensity, ..map },
            ));
            SkyLight::Fixed { luminance: intensity, direct: 0.0 }
        }
        SkyKind::Hdr => {
            let sky = photograph.unwrap_or_else(|| HdrSky::from_fn(|_| Vec3::ZERO));
            let light = SkyLight::Fixed { luminance: luminance * sky.mean_luminance, direct: luminance * sky.direct };
            surround(world, camera, sky, luminance);
            light
        }
    }
}

/// The share of the sun's light that the scene's cloud lets through.
pub(super) fn sunlight(scene: &Scene) -> f32 {
    Conditions::of(&scene.weather).sunlight()
}

fn surround(world: &mut World, camera: Entity, sky: HdrSky, luminance: f32) {
    let intensity = luminance * sky.scale;
    let components = (
        Skybox { image: Some(world.add_asset(sky.background)), brightness: intensity, ..default() },
        EnvironmentMapLight {
            diffuse_map: world.add_asset(sky.diffuse),
            specular_map: world.add_asset(sky.specular),
            intensity,
            ..default()
        },
    );
    world.entity_mut(camera).insert(components);
}

/// The sea is flat and the planet is not: left under the origin, the sky would tilt 0.9° at 100 km.
pub(super) fn keep_planet_under_camera(
    camera: Single<&Transform, With<SceneCamera>>,
    mut planet: Single<&mut Transform, (With<Atmosphere>, Without<SceneCamera>)>,
) {
    planet.translation = camera.translation.with_y(planet.translation.y);
}
