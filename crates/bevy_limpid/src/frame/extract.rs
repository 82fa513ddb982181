//! Carries the water, and what each camera knows of its surroundings, over to the render world.

use bevy::camera::visibility::RenderLayers;
use bevy::light::{AtmosphereEnvironmentMapLight, GeneratedEnvironmentMapLight, Skybox};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::{MainEntity, RenderEntity};
use limpid_core::waves::{Statistics, Trochoid};
use limpid_core::{Mist, Optics, Sea};

use crate::light::{Mirror, MirroredBy, Probe, Probes, SkyCube};
use crate::surface::lod::Relief;
use crate::survey::{Found, Overhang, OverhangSearch};
use crate::transparents::TransparentBounds;
use crate::water::{DryPlaces, Immersion, OceanState, StillLevel};
use crate::{WaterClock, WaterQuality, WaterStats, Weather};

/// The visible ocean at this frame's moment. Without this resource, nothing runs.
#[derive(Resource)]
pub(crate) struct ExtractedWater {
    pub sea: Sea,
    pub seconds: f64,
    pub level: f32,
    /// See [`Sea::reach`].
    pub reach: f32,
    pub optics: Optics,
    pub statistics: Statistics,
    pub trochoids: Vec<Trochoid>,
    pub layers: RenderLayers,
    pub mist: Option<Mist>,
    pub dry_places: DryPlaces,
    pub has_lamps: bool,
}

impl ExtractedWater {
    pub fn relief(&self) -> Relief<'_> {
        Relief { statistics: &self.statistics, trochoids: &self.trochoids }
    }
}

pub(super) fn extract_water(
    mut commands: Commands,
    oceans: Extract<Query<(&OceanState, &StillLevel, &InheritedVisibility, Option<&RenderLayers>)>>,
    lamps: Extract<Query<&InheritedVisibility, Or<(With<PointLight>, With<SpotLight>)>>>,
    resources: Extract<(Res<WaterClock>, Res<Weather>, Res<DryPlaces>)>,
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    let (clock, weather, dry_places) = &*resources;
    let seconds = clock.now();
    let is_valid =
        |mist: &Mist| mist.validate().inspect_err(|error| warn_once!("Weather has no mist: {error}")).is_ok();
    let water =
        oceans.iter().find(|(_, _, visible, _)| visible.get()).map(|(state, level, _, layers)| ExtractedWater {
            sea: state.sea.clone(),
            seconds,
            level: level.0,
            reach: state.sea.reach(seconds) as f32,
            optics: state.optics,
            statistics: state.sea.statistics(seconds),
            trochoids: state.sea.trochoids(seconds),
            layers: layers.cloned().unwrap_or_default(),
            mist: weather.mist.filter(is_valid),
            dry_places: DryPlaces::clone(dry_places),
            has_lamps: lamps.iter().any(|visible| visible.get()),
        });
    match water {
        Some(water) => commands.insert_resource(water),
        None => commands.remove_resource::<ExtractedWater>(),
    }
}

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
    pub focus: Vec3,
    pub ceiling_centre: Vec3,
    pub overhangs: Vec<Overhang>,
}

type CameraSky<'a> = (
    Option<&'a Skybox>,
    Option<&'a GeneratedEnvironmentMapLight>,
    Option<&'a EnvironmentMapLight>,
    Has<AtmosphereEnvironmentMapLight>,
);

/// The water mirrors the sky that the player sees, and failing that the one that lights the scene.
fn cube_of((skybox, generated, filtered, is_of_atmosphere): bevy::ecs::query::QueryItem<CameraSky>) -> Option<SkyCube> {
    let cube = |image: &Handle<Image>, luminance, rotation| SkyCube { image: image.id(), luminance, rotation };
    let seen = skybox.and_then(|sky| Some(cube(sky.image.as_ref()?, sky.brightness, sky.rotation)));
    let generated = generated.map(|map| cube(&map.environment_map, map.intensity, map.rotation));
    let lighting = generated.or(filtered.map(|map| cube(&map.specular_map, map.intensity, map.rotation)));
    seen.or(lighting.filter(|_| !is_of_atmosphere))
}

pub(super) fn extract_views(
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
                Option<&MirroredBy>,
                CameraSky,
            ),
            (With<Camera3d>, Without<Mirror>),
        >,
    >,
    mirrors: Extract<Query<(RenderEntity, &Camera), With<Mirror>>>,
    oceans: Extract<Query<(&OceanState, &StillLevel)>>,
    resources: Extract<(Res<ClearColor>, Res<WaterClock>)>,
    (probes, search): (Extract<Probes>, Extract<OverhangSearch>),
    (transparent, stats): (Res<TransparentBounds>, Res<WaterStats>),
    mut found: Local<Found>,
) {
    let _timer = stats.time();
    let (clear_color, clock) = &*resources;
    let mut last_found = std::mem::take(&mut *found);
    let Some((level, reach)) =
        oceans.iter().next().map(|(state, level)| (level.0, state.sea.reach(clock.now()) as f32))
    else {
        return;
    };
    for (entity, camera, transform, quality, immersion, layers, mirror, sky) in &cameras {
        let (quality, layers) = (quality.cloned().unwrap_or_default(), layers.cloned().unwrap_or_default());
        let (eye, forward) = (transform.translation(), transform.forward());
        // An orthographic camera can stand anywhere along its line of sight.
        let is_orthographic = camera.clip_from_view().w_axis.w == 1.0;
        let ahead = if is_orthographic && forward.y.abs() > 0.05 { (level - eye.y) / forward.y } else { 0.0 };
        let focus = (eye + forward * ahead).with_y(level);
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
        commands.entity(entity).insert(ExtractedCameraSetting {
            quality,
            layers,
            immersion: immersion.copied().unwrap_or_default(),
            cube: cube_of(sky),
            backdrop: backdrop.to_linear().to_vec3(),
            probes: probes.near(eye, level - reach, level + reach),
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
