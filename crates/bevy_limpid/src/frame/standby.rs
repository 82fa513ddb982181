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
use limpid_core::Body;

use super::extract::{ExtractedCameraSetting, ExtractedWater, Looks};
use super::warm_up::{essentials, surfaces};
use crate::fields::FieldPipelines;
use crate::gpu::pass::{Charting, Pass, Variant, shadow_filter};
use crate::gpu::pipelines::Pipelines;
use crate::world::Side;
use crate::{WaterDevice, WaterQuality, WaterStats};

/// What a camera draws with in this frame. It outlasts a look at the sky.
#[derive(Component)]
pub(crate) struct Standby {
    /// With no dry places: each view adds that for itself.
    pub variant: Variant,
    pub looks: Looks,
    quality: WaterQuality,
    /// Those that the view asked for in the last frame that it drew.
    passes: Mutex<Vec<Pass>>,
}

impl Standby {
    fn passes(&self) -> MutexGuard<'_, Vec<Pass>> {
        self.passes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_frame(&self) {
        self.passes().clear();
    }

    pub fn note(&self, pass: &Pass) {
        let mut passes = self.passes();
        if !passes.iter().any(|it| (it.entry, it.shader) == (pass.entry, pass.shader)) {
            passes.push(*pass);
        }
    }

    /// All that must be ready before the view can change over.
    fn needs(&self, wanted: Variant, looks: &Looks, side: Side) -> Vec<Pass> {
        let mut passes: Vec<Pass> = self.passes().clone();
        if passes.is_empty() {
            return passes;
        }
        if wanted.is_forward != self.variant.is_forward {
            passes.clear();
        }
        passes.extend(essentials(wanted, side));
        if wanted.is_forward != self.variant.is_forward || looks.kinds() != self.looks.kinds() {
            passes.extend(surfaces(wanted, looks, side));
        }
        passes
    }

    /// Makes the camera's setting one that the pipelines in hand can draw.
    fn restrict(&self, setting: &mut ExtractedCameraSetting, water: &ExtractedWater) {
        if setting.quality.tier.is_forward() != self.variant.is_forward {
            setting.quality = self.quality.clone();
            (setting.probe_faces, setting.mirror, setting.probes) = default();
        }
        let immersion = &mut setting.immersion;
        if let Some(ocean) = water.waters().body(Body::OCEAN)
            && self.variant.charts != Charting::Full
            && immersion.reference.body != Body::OCEAN
        {
            let (home, reach) = (&mut immersion.reference, water.moment.reach(Body::OCEAN));
            (home.body, home.level, home.reach, immersion.side) = (Body::OCEAN, ocean.level, reach, Side::Air);
        }
    }
}

pub(super) fn choose(
    mut commands: Commands,
    water: If<Res<ExtractedWater>>,
    mut cameras: Query<(
        Entity,
        &mut ExtractedCameraSetting,
        Option<&mut Standby>,
        (&ExtractedView, &Msaa, Option<&ShadowFilteringMethod>),
        (Has<MotionVectorPrepass>, Has<ExtractedAtmosphere>, Has<DistanceFog>),
    )>,
    // Bevy has the second only where it can draw its atmosphere.
    (device, air): (Res<WaterDevice>, Option<Res<AtmosphereTransforms>>),
    (pipelines, cache, waves): (Res<Pipelines>, Res<PipelineCache>, Option<Res<FieldPipelines>>),
    stats: Res<WaterStats>,
    mut compiles_in_background: Local<bool>,
) {
    let _timer = stats.time_aside();
    let is_under_way = |id| cache.pipelines().nth(id).map(|it| matches!(it.state, CachedPipelineState::Creating(_)));
    *compiles_in_background |= cache.waiting_pipelines().any(|id| is_under_way(id) == Some(true));
    let mut needs_waves = false;
    for (entity, mut setting, held, (view, msaa, shadows), (has_motion, has_atmosphere, has_fog)) in &mut cameras {
        let wanted = Variant {
            format: view.target_format,
            samples: msaa.samples(),
            has_motion,
            has_atmosphere: has_atmosphere && air.is_some(),
            has_fog,
            has_dry_places: false,
            charts: water.charts,
            is_forward: setting.quality.tier.is_forward(),
            can_read_depth: msaa.samples() == 1 || device.reads_multisampled_depth,
            shadow_filter: shadow_filter(shadows.copied().unwrap_or_default()),
        };
        needs_waves |= !wanted.is_forward;
        let (looks, quality) = (water.looks, setting.quality.clone());
        let Some(mut held) = held.filter(|held| held.variant.fits_camera_of(wanted)) else {
            commands.entity(entity).insert(Standby { variant: wanted, looks, quality, passes: default() });
            continue;
        };
        // This variant draws any water, at a little more cost.
        let general = Variant { charts: Charting::Full, has_dry_places: true, ..wanted };
        if held.variant == wanted && held.looks.kinds() == looks.kinds() {
            (held.looks, held.quality) = (looks, quality);
            // With it in hand, a first shore or lake shows at once. One pipeline at a time delays none of the game's.
            if *compiles_in_background
                && cache.waiting_pipelines().next().is_none()
                && let Some(pass) =
                    held.needs(general, &looks, setting.immersion.side).iter().find(|it| !pipelines.has(it, general))
            {
                pipelines.get(pass, general, &cache);
            }
            continue;
        }

        let passes = held.needs(wanted, &looks, setting.immersion.side);
        passes.iter().for_each(|pass| _ = pipelines.get(pass, wanted, &cache));
        let has_waves = wanted.is_forward || waves.as_ref().is_some_and(|it| it.are_ready(&cache));
        let can_draw = |variant: &Variant| {
            passes.is_empty() || (has_waves && passes.iter().all(|it| pipelines.ready(it, *variant, &cache).is_some()))
        };
        match [wanted, Variant { has_dry_places: false, ..general }].into_iter().find(can_draw) {
            Some(variant) => {
                if variant.is_forward != held.variant.is_forward {
                    held.begin_frame();
                }
                (held.variant, held.looks, held.quality) = (variant, looks, quality);
            }
            None => held.restrict(&mut setting, &water),
        }
        if held.variant != wanted || held.looks.kinds() != looks.kinds() {
            stats.note_unfinished();
        }
    }
    if needs_waves && waves.is_none() {
        commands.insert_resource(FieldPipelines::new(&cache));
    }
}
