//! Carries the water, and what each camera sees of the sky, over to the render world.

use bevy::camera::visibility::RenderLayers;
use bevy::light::{AtmosphereEnvironmentMapLight, GeneratedEnvironmentMapLight, Skybox};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use limpid_core::waves::{Statistics, Trochoid};
use limpid_core::{Optics, Sea};

use crate::water::{OceanState, still_level};
use crate::{WaterClock, WaterStats};

/// The visible ocean at this frame's moment. Without this resource, nothing runs.
#[derive(Resource)]
pub(crate) struct ExtractedWater {
    pub sea: Sea,
    pub seconds: f64,
    pub level: f32,
    pub optics: Optics,
    pub statistics: Statistics,
    pub trochoids: Vec<Trochoid>,
    pub layers: RenderLayers,
}

pub(super) fn extract_water(
    mut commands: Commands,
    oceans: Extract<
        Query<(&OceanState, (&Transform, &GlobalTransform, Has<ChildOf>), &InheritedVisibility, Option<&RenderLayers>)>,
    >,
    clock: Extract<Res<WaterClock>>,
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    let seconds = clock.now();
    let water = oceans.iter().find(|(_, _, visible, _)| visible.get()).and_then(|(state, place, _, layers)| {
        Some(ExtractedWater {
            sea: state.sea.clone(),
            seconds,
            level: still_level(place)?,
            optics: state.optics,
            statistics: state.sea.statistics(seconds),
            trochoids: state.sea.trochoids(seconds),
            layers: layers.cloned().unwrap_or_default(),
        })
    });
    match water {
        Some(water) => commands.insert_resource(water),
        None => commands.remove_resource::<ExtractedWater>(),
    }
}

/// A cube map of the sky.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SkyCube {
    pub image: AssetId<Image>,
    /// Cd/m² for a texel of 1.
    pub luminance: f32,
    pub rotation: Quat,
}

/// What the water needs to know of a camera, beyond what Bevy extracts.
#[derive(Component)]
pub(crate) struct ExtractedCameraSetting {
    pub cube: Option<SkyCube>,
    /// What the camera shows where there is nothing, as it appears after exposure.
    pub backdrop: Vec3,
    pub layers: RenderLayers,
}

pub(super) fn extract_views(
    mut commands: Commands,
    cameras: Extract<
        Query<
            (
                RenderEntity,
                &Camera,
                Option<&RenderLayers>,
                Option<&Skybox>,
                (
                    Option<&GeneratedEnvironmentMapLight>,
                    Option<&EnvironmentMapLight>,
                    Has<AtmosphereEnvironmentMapLight>,
                ),
            ),
            With<Camera3d>,
        >,
    >,
    clear_color: Extract<Res<ClearColor>>,
) {
    for (entity, camera, layers, skybox, (generated, filtered, is_of_atmosphere)) in &cameras {
        let cube = |image: &Handle<Image>, luminance, rotation| SkyCube { image: image.id(), luminance, rotation };
        // The water mirrors the sky that the player sees, and failing that the one that lights the scene.
        let seen = skybox.and_then(|sky| Some(cube(sky.image.as_ref()?, sky.brightness, sky.rotation)));
        let lighting = generated
            .map(|map| cube(&map.environment_map, map.intensity, map.rotation))
            .or(filtered.map(|map| cube(&map.specular_map, map.intensity, map.rotation)))
            .filter(|_| !is_of_atmosphere);
        let backdrop = match camera.clear_color {
            ClearColorConfig::Custom(color) => color,
            ClearColorConfig::Default | ClearColorConfig::None => clear_color.0,
        };
        commands.entity(entity).insert(ExtractedCameraSetting {
            cube: seen.or(lighting),
            backdrop: backdrop.to_linear().to_vec3(),
            layers: layers.cloned().unwrap_or_default(),
        });
    }
}
