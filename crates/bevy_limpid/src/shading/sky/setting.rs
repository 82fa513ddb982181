//! Finds what each camera's sky is made of.

use bevy::light::{AtmosphereEnvironmentMapLight, GeneratedEnvironmentMapLight, Skybox};
use bevy::math::DVec3;
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::texture::GpuImage;

use super::probes::{ProbeSearch, ReflectionProbe};
use super::shared::SkySource;
use crate::Tier;
use crate::view::{CameraSetting, ExtractedWater, ViewContext};
use crate::world::ReferenceBody;

#[derive(Component)]
pub(super) struct SkySetting {
    pub cube: Option<SkyCube>,
    /// What the camera shows where there is nothing, as it appears after exposure.
    pub backdrop: Vec3,
    pub probes: Vec<ReflectionProbe>,
}

/// A cube map of the sky.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SkyCube {
    pub image: AssetId<Image>,
    /// The luminance of a texel of 1, cd/m².
    pub luminance: f32,
    pub rotation: Quat,
}

impl SkyCube {
    /// Its image, once that is loaded and set up as a cube.
    pub fn loaded<'a>(&self, world: &'a World) -> Option<&'a GpuImage> {
        let is_cube = |view: &TextureViewDescriptor| view.dimension == Some(TextureViewDimension::Cube);
        let images: &RenderAssets<GpuImage> = world.resource();
        images.get(self.image).filter(|image| image.texture_view_descriptor.as_ref().is_some_and(is_cube))
    }

    pub fn binding<'a>(&self, world: &'a World) -> Option<BindingResource<'a>> {
        Some(self.loaded(world)?.texture_view.into_binding())
    }
}

impl SkySource {
    pub(super) fn new(view: &ViewContext, setting: &SkySetting, cube: Option<SkyCube>, is_probe: bool) -> Self {
        let has_sky = cube.is_some() || view.variant.has_atmosphere;
        Self {
            // Cube maps are left-handed.
            cube_from_world: Mat3::from_diagonal(vec3(1.0, 1.0, -1.0))
                * cube.map_or(Mat3::IDENTITY, |cube| Mat3::from_quat(cube.rotation.inverse())),
            backdrop: if has_sky { Vec3::ZERO } else { setting.backdrop },
            cube_scale: cube.map_or(0.0, |cube| cube.luminance * view.camera.exposure),
            is_probe: is_probe.into(),
        }
    }
}

type CameraSky<'a> = (
    Option<&'a Skybox>,
    Option<&'a GeneratedEnvironmentMapLight>,
    Option<&'a EnvironmentMapLight>,
    Has<AtmosphereEnvironmentMapLight>,
    Has<AtmosphereSettings>,
);

/// The water mirrors the sky that the player sees, and failing that the one that lights the scene. Where the atmosphere
/// is drawn, a cube map made from it is ignored, or the sky would count twice.
fn cube_of(sky: bevy::ecs::query::QueryItem<CameraSky>, maps_of_air: &[AssetId<Image>]) -> Option<SkyCube> {
    let (skybox, generated, filtered, makes_map_of_air, draws_air) = sky;
    let has_map_of_air = filtered.is_some_and(|map| maps_of_air.contains(&map.specular_map.id()));
    let is_of_atmosphere = makes_map_of_air || (draws_air && has_map_of_air);
    let cube = |image: &Handle<Image>, luminance, rotation| SkyCube { image: image.id(), luminance, rotation };
    let seen = skybox.and_then(|sky| Some(cube(sky.image.as_ref()?, sky.brightness, sky.rotation)));
    let generated = generated.map(|map| cube(&map.environment_map, map.intensity, map.rotation));
    let lighting = generated.or(filtered.map(|map| cube(&map.specular_map, map.intensity, map.rotation)));
    seen.or(lighting.filter(|_| !is_of_atmosphere))
}

pub(super) fn extract(
    mut commands: Commands,
    water: If<Res<ExtractedWater>>,
    views: Query<(Entity, &CameraSetting)>,
    cameras: Extract<Query<(&Camera, &GlobalTransform, CameraSky)>>,
    (clear_color, probes): (Extract<Res<ClearColor>>, Extract<ProbeSearch>),
) {
    let maps_of_air = cameras.iter().filter_map(|(.., (_, _, map, is_of_air, _))| map.filter(|_| is_of_air));
    let maps_of_air: Vec<AssetId<Image>> = maps_of_air.map(|map| map.specular_map.id()).collect();
    for (view, setting) in &views {
        let Ok((camera, transform, sky)) = cameras.get(setting.main) else { continue };
        let backdrop = match camera.clear_color {
            ClearColorConfig::Custom(color) => color,
            ClearColorConfig::Default | ClearColorConfig::None => clear_color.0,
        };
        let ReferenceBody { level, reach, .. } = setting.immersion.reference;
        let [lowest, highest] =
            [level - reach, level + reach].map(|y| water.space.to_world(DVec3::Y * f64::from(y)).y as f32);
        let probes =
            (setting.quality.tier == Tier::Desktop).then(|| probes.near(transform.translation(), lowest, highest));
        commands.entity(view).insert(SkySetting {
            cube: cube_of(sky, &maps_of_air),
            backdrop: backdrop.to_linear().to_vec3(),
            probes: probes.unwrap_or_default(),
        });
    }
}
