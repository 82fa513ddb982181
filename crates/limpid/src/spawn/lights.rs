//! The sun, the moon and the lamps.

use std::f32::consts::FRAC_PI_4;

use bevy::camera::Exposure;
use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder, SunDisk};
use bevy::math::DVec3;
use bevy::pbr::MAX_DIRECTIONAL_LIGHTS;
use bevy::prelude::*;
use bevy_limpid::Conditions;

use super::camera::{SceneCamera, aimed};
use super::{daylight, terrain};
use crate::scene::{Scene, SkyKind};

/// Far enough that Bevy's fade to nothing does not show in the inverse-square law, m.
const LAMP_RANGE: f32 = 1000.0;
/// Each shadow-casting lamp draws the scene six more times, so only the first few do.
const LAMPS_WITH_SHADOWS: usize = 4;
/// The reach of the last shadow cascade over that of the first, so that each is at most five times the one before.
const LONGEST_CASCADE_RATIO: f32 = 125.0;
/// Just under the largest half float.
const BRIGHTEST_PIXEL: f32 = 60_000.0;

pub(super) fn spawn(world: &mut World, scene: &Scene) {
    // Bevy's atmosphere colours the sunlight itself.
    let is_dimmed = scene.sky.kind == SkyKind::Atmosphere && daylight::is_needed(world);
    // Where no beam gets through, the light serves only the cloud, which allows for the air by itself.
    let dimming = f32::from(is_dimmed) * Conditions::of(&scene.weather).sunlight();
    // WebGL2 has one directional light.
    for sun in scene.suns().take(MAX_DIRECTIONAL_LIGHTS) {
        let color = LinearRgba::from_vec3(sun.color * Vec3::ONE.lerp(daylight::transmitted(sun), dimming)).into();
        world.spawn((
            DirectionalLight { color, illuminance: sun.illuminance, shadow_maps_enabled: true, ..default() },
            SunDisk::EARTH,
            cascades(scene),
            aimed(DVec3::ZERO, -sun.direction().as_dvec3()),
        ));
    }
    for (index, lamp) in scene.lights.iter().enumerate() {
        let (color, intensity) = (LinearRgba::from_vec3(lamp.color).into(), lamp.lumens);
        let (range, shadow_maps_enabled) = (LAMP_RANGE, index < LAMPS_WITH_SHADOWS);
        match lamp.look_at {
            None => world.spawn((
                PointLight { color, intensity, range, shadow_maps_enabled, ..default() },
                Transform::from_translation(lamp.position.as_vec3()),
            )),
            // As in Bevy, a spot is a shaded lamp: its cone is no brighter for being narrow.
            Some(target) => world.spawn((
                SpotLight { color, intensity, range, shadow_maps_enabled, ..default() },
                aimed(lamp.position, target),
            )),
        };
    }
}

fn cascades(scene: &Scene) -> CascadeShadowConfig {
    let (default, for_terrain) = (CascadeShadowConfigBuilder::default(), terrain::shadow_distance(scene));
    CascadeShadowConfigBuilder {
        maximum_distance: shadow_distance(scene).max(for_terrain),
        first_cascade_far_bound: default.first_cascade_far_bound.max(for_terrain / LONGEST_CASCADE_RATIO),
        ..default
    }
    .build()
}

/// Bevy's default 150 m, stretched to take in distant objects while the maps still resolve them.
fn shadow_distance(scene: &Scene) -> f32 {
    let distances = scene.objects.iter().map(|object| object.position.distance(scene.camera.position) as f32);
    (1.5 * distances.fold(0.0, f32::max)).clamp(150.0, 3000.0)
}

/// Dims the drawn disc, and not the sun's light, where it would overflow to infinity and poison bloom and TAA.
pub(super) fn keep_sun_disc_finite(
    exposure: Single<&Exposure, With<SceneCamera>>,
    mut suns: Query<(&DirectionalLight, &mut SunDisk)>,
) {
    for (sun, mut disc) in &mut suns {
        let solid_angle = FRAC_PI_4 * disc.angular_size.powi(2);
        let intensity = (BRIGHTEST_PIXEL * solid_angle / (sun.illuminance * exposure.exposure())).min(1.0);
        if disc.intensity != intensity {
            disc.intensity = intensity;
        }
    }
}
