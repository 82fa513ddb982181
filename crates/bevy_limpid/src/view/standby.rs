//! Keeps the water on screen while new pipelines compile.
//!
//! The first ground, the first lake, a new look or a new tier each need pipelines that take seconds to compile. Until
//! all of them are ready, a view goes on drawing as it did before.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::core_pipeline::prepass::MotionVectorPrepass;
use bevy::light::ShadowFilteringMethod;
use bevy::pbr::ExtractedAtmosphere;
use bevy::pbr::resources::AtmosphereTransforms;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache};
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderSystems};
use limpid_core::Body;

use super::variant::DRY_PLACES;
use super::{CameraSetting, ExtractedWater, Looks, Path, Paths, Situation, WaterDevice, WaterVariant};
use crate::gpu::{Pass, Pipelines, Variant, shadow_filter};
use crate::world::Side;
use crate::{WaterQuality, WaterStats};

/// What a camera draws with in this frame. It is kept while no water is in view.
#[derive(Component)]
pub(super) struct Standby {
    pub path: &'static Path,
    /// With no dry places: each view adds that for itself.
    pub variant: Variant,
    pub water_variant: WaterVariant,
    pub looks: Looks,
    quality: WaterQuality,
    /// Those that the view asked for in the last frame that it drew.
    passes: Mutex<Vec<&'static Pass>>,
}

impl Standby {
    fn passes(&self) -> MutexGuard<'_, Vec<&'static Pass>> {
        self.passes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget_passes(&self) {
        self.passes().clear();
    }

    pub fn note_passes(&self, asked_for: Vec<&'static Pass>) {
        let mut passes = self.passes();
        for pass in asked_for {
            if !passes.iter().any(|it| it.is(pass)) {
                passes.push(pass);
            }
        }
    }

    /// All that must be ready before the view can change over to `wanted`. That is nothing if it has never drawn.
    fn needs(&self, wanted: &Self, side: Side) -> Vec<&'static Pass> {
        let mut passes: Vec<&Pass> = self.passes().clone();
        if passes.is_empty() {
            return passes;
        }
        passes.retain(|_| wanted.path == self.path);
        passes.extend(wanted.path.essentials(wanted.variant, Situation { side, looks: wanted.looks.kinds() }));
        passes
    }

    fn has_pipelines_of(&self, other: &Self) -> bool {
        self.variant == other.variant && self.looks.kinds() == other.looks.kinds()
    }

    fn change_to(&mut self, wanted: Self) {
        let passes = if wanted.path == self.path { std::mem::take(&mut self.passes) } else { default() };
        *self = Self { passes, ..wanted };
    }

    /// Makes the camera's setting one that the pipelines in hand can draw.
    fn restrict(&self, setting: &mut CameraSetting, wanted: &Path, water: &ExtractedWater) {
        if wanted != self.path {
            (setting.quality, setting.is_held) = (self.quality.clone(), true);
        }
        let immersion = &mut setting.immersion;
        if let Some(ocean) = water.waters().body(Body::OCEAN)
            && self.water_variant != WaterVariant::General
            && immersion.reference.body != Body::OCEAN
        {
            let (reference, reach) = (&mut immersion.reference, water.moment.reach(Body::OCEAN));
            (reference.body, reference.level, reference.reach) = (Body::OCEAN, ocean.level, reach);
            immersion.side = Side::Air;
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp).add_systems(Render, choose.in_set(RenderSystems::Queue));
}

fn choose(
    mut commands: Commands,
    water: If<Res<ExtractedWater>>,
    mut cameras: Query<(
        Entity,
        &mut CameraSetting,
        Option<&mut Standby>,
        (&ExtractedView, &Msaa, Option<&ShadowFilteringMethod>),
        (Has<MotionVectorPrepass>, Has<ExtractedAtmosphere>, Has<DistanceFog>),
    )>,
    // Bevy has the second only where it can draw its atmosphere.
    (device, air): (Res<WaterDevice>, Option<Res<AtmosphereTransforms>>),
    (pipelines, cache, paths): (Res<Pipelines>, Res<PipelineCache>, Res<Paths>),
    stats: Res<WaterStats>,
    mut compiles_in_background: Local<bool>,
) {
    let _timer = stats.time_aside();
    let is_under_way = |id| cache.pipelines().nth(id).map(|it| matches!(it.state, CachedPipelineState::Creating(_)));
    *compiles_in_background |= cache.waiting_pipelines().any(|id| is_under_way(id) == Some(true));
    for (entity, mut setting, held, (view, msaa, shadows), (has_motion, has_atmosphere, has_fog)) in &mut cameras {
        let (path, side) = (paths.0(setting.quality.tier), setting.immersion.side);
        let variant = Variant {
            format: view.target_format,
            samples: msaa.samples(),
            has_motion,
            has_atmosphere: has_atmosphere && air.is_some(),
            has_fog,
            has_compute: path.has_compute,
            can_read_depth: msaa.samples() == 1 || device.reads_multisampled_depth,
            shadow_filter: shadow_filter(shadows.copied().unwrap_or_default()),
            defs: water.variant.defs(),
            optional: DRY_PLACES,
        };
        let (looks, quality) = (water.looks.clone(), setting.quality.clone());
        let wanted = Standby { path, variant, water_variant: water.variant, looks, quality, passes: default() };
        let Some(mut held) = held.filter(|held| held.variant.fits_camera_of(variant)) else {
            commands.entity(entity).insert(wanted);
            continue;
        };
        let general = Variant { defs: WaterVariant::General.defs(), ..variant };
        if held.has_pipelines_of(&wanted) {
            // With the general variant in hand, a first shore or lake shows at once. One pipeline at a time delays
            // none of the game's.
            if *compiles_in_background
                && cache.waiting_pipelines().next().is_none()
                && let general = general.with_optional(true)
                && let Some(pass) = held.needs(&wanted, side).iter().find(|it| !pipelines.has(it, general))
            {
                pipelines.get(pass, general, &cache);
            }
            held.change_to(wanted);
            continue;
        }

        let passes = held.needs(&wanted, side);
        passes.iter().for_each(|pass| _ = pipelines.get(pass, variant, &cache));
        let can_draw = |variant: Variant| passes.iter().all(|it| pipelines.ready(it, variant, &cache).is_some());
        if can_draw(variant) {
            held.change_to(wanted);
            continue;
        }
        stats.note_unfinished();
        match can_draw(general) {
            true => held.change_to(Standby { variant: general, water_variant: WaterVariant::General, ..wanted }),
            false => held.restrict(&mut setting, path, &water),
        }
    }
}
