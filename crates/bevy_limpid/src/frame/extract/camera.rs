//! What each camera knows of its surroundings.

use bevy::camera::visibility::RenderLayers;
use bevy::light::{AtmosphereEnvironmentMapLight, GeneratedEnvironmentMapLight, Skybox};
use bevy::math::DVec3;
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::{MainEntity, RenderEntity};

use crate::forward::ProbeFaces;
use crate::frame::cameras::SeesWater;
use crate::light::{Mirror, MirroredBy, Probe, Probes, SkyCube};
use crate::survey::{Found, Overhang, OverhangSearch};
use crate::transparents::TransparentBounds;
use crate::world::{Immersion, ReferenceBody, WaterState};
use crate::{Reflections, Tier, WaterDevice, WaterQuality, WaterSpace, WaterStats};

/// VR cameras that are closer together than this, m, are one player's eyes.
const WIDEST_EYES: f64 = 0.25;

/// What the water needs to know of a camera, beyond what Bevy extracts.
#[derive(Component)]
pub(crate) struct ExtractedCameraSetting {
    pub quality: WaterQuality,
    pub layers: RenderLayers,
    pub immersion: Immersion,
    pub cube: Option<SkyCube>,
    /// What the camera shows where there is nothing, as it appears after exposure.
    pub backdrop: Vec3,
    pub probes: Vec<Probe>,
    /// The camera of its planar reflections, if that draws in this frame.
    pub mirror: Option<Entity>,
    /// The point of the still surface round which it needs the most detail.
    pub focus: DVec3,
    pub ceiling_centre: DVec3,
    pub overhangs: Vec<Overhang>,
    /// From its eye to the point between that and the other of its pair, m.
    pub to_mesh_centre: DVec3,
    /// If it reflects a probe of the scene.
    pub probe_faces: Option<ProbeFaces>,
}

type CameraSky<'a> = (
    Option<&'a Skybox>,
    Option<&'a GeneratedEnvironmentMapLight>,
    Option<&'a EnvironmentMapLight>,
    Has<AtmosphereEnvironmentMapLight>,
    Has<AtmosphereSettings>,
);

/// The water mirrors the sky that the player sees, and failing that the one that lights the scene.
/// A map that any camera has made of the atmosphere is left out where that is drawn, or the sky would count twice.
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

pub(crate) fn extract_views(
    mut commands: Commands,
    cameras: Extract<
        Query<
            (
                RenderEntity,
                &Camera,
                &GlobalTransform,
                Option<&WaterQuality>,
                Option<&Immersion>,
                Option<&RenderLayers>,
                (Option<&MirroredBy>, Option<&ProbeFaces>),
                CameraSky,
            ),
            (With<SeesWater>, Without<Mirror>),
        >,
    >,
    mirrors: Extract<Query<(RenderEntity, &Camera), With<Mirror>>>,
    resources: Extract<(Res<ClearColor>, Res<WaterState>, Res<WaterSpace>)>,
    (probes, search): (Extract<Probes>, Extract<OverhangSearch>),
    (transparent, stats, device): (Res<TransparentBounds>, Res<WaterStats>, Res<WaterDevice>),
    mut found: Local<Found>,
) {
    let _timer = stats.time();
    let (clear_color, state, space) = (&resources.0, &resources.1, resources.2.checked());
    let mut last_found = std::mem::take(&mut *found);
    if state.waters.is_none() {
        return;
    }
    let maps_of_air = cameras.iter().filter_map(|(.., (_, _, map, is_of_air, _))| map.filter(|_| is_of_air));
    let maps_of_air: Vec<AssetId<Image>> = maps_of_air.map(|map| map.specular_map.id()).collect();
    for (entity, camera, transform, quality, immersion, layers, (mirror, faces), sky) in &cameras {
        let (quality, layers) = (device.grant(quality), layers.cloned().unwrap_or_default());
        let immersion = immersion.copied().unwrap_or_default();
        let ReferenceBody { level, reach, .. } = immersion.reference;
        let (eye, forward) = (space.to_water(transform.translation()), transform.forward().as_dvec3());
        let world_height = |height: f32| space.to_world(DVec3::Y * f64::from(height)).y as f32;
        // An orthographic camera can stand anywhere along its line of sight.
        let is_orthographic = camera.clip_from_view().w_axis.w == 1.0;
        let ahead =
            if is_orthographic && forward.y.abs() > 0.05 { (f64::from(level) - eye.y) / forward.y } else { 0.0 };
        let focus = (eye + forward * ahead).with_y(level.into());
        let ceiling_centre = OverhangSearch::centre(focus);
        let mut overhangs = Vec::new();
        if quality.overhangs && camera.is_active {
            let (.., entities) =
                &*found.entry(entity).or_insert(search.near(ceiling_centre, last_found.remove(&entity)));
            let opaque =
                entities.iter().copied().filter(|&entity| !transparent.0.contains_key(&MainEntity::from(entity)));
            overhangs = search.place(opaque, ceiling_centre, &layers);
        }
        let backdrop = match camera.clear_color {
            ClearColorConfig::Custom(color) => color,
            ClearColorConfig::Default | ClearColorConfig::None => clear_color.0,
        };
        let eyes = cameras.iter().filter(|(_, camera, _, other, ..)| {
            quality.tier == Tier::Vr && camera.is_active && other.is_some_and(|other| other.tier == Tier::Vr)
        });
        let eyes = eyes.map(|(_, _, place, ..)| space.to_water(place.translation()) - eye);
        let eyes: Vec<DVec3> = eyes.filter(|offset| offset.length() < WIDEST_EYES).collect();
        let is_forward = quality.tier.is_forward();
        commands.entity(entity).insert(ExtractedCameraSetting {
            to_mesh_centre: eyes.iter().sum::<DVec3>() / eyes.len().max(1) as f64,
            probe_faces: faces.filter(|_| quality.reflections == Reflections::Probe).cloned(),
            quality,
            layers,
            immersion,
            cube: cube_of(sky, &maps_of_air),
            backdrop: backdrop.to_linear().to_vec3(),
            probes: if is_forward {
                Vec::new()
            } else {
                probes.near(transform.translation(), world_height(level - reach), world_height(level + reach))
            },
            mirror: mirror
                .and_then(|it| mirrors.get(it.camera()).ok())
                .filter(|(_, it)| it.is_active)
                .map(|(it, _)| it),
            focus,
            ceiling_centre,
            overhangs,
        });
    }
}
