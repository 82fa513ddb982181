//! Compiles pipelines before they are needed.

use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::PipelineCache;

use crate::gpu::painter::Painter;
use crate::gpu::pass::{Pass, Variant};
use crate::gpu::pipelines::{PipelineId, Pipelines};
use crate::{edge, fields, forward, light, ripples, spray, surface, survey, transparents, volume, weather};

/// While this resource is there, each camera compiles every pipeline of the water's that it may come to need: for
/// either look, under water, in any weather, and with shores, lakes, wakes and dry places. Insert it behind a loading
/// screen, with the camera and some water, until [`FrameStats::drawn`](crate::FrameStats).
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct WarmUp;

pub(super) fn extract(mut commands: Commands, warm_up: Extract<Option<Res<WarmUp>>>) {
    match warm_up.is_some() {
        true => commands.insert_resource(WarmUp),
        false => commands.remove_resource::<WarmUp>(),
    }
}

pub(super) fn warm_up(painter: &Painter) {
    let (pipelines, cache) = (painter.world.resource::<Pipelines>(), painter.world.resource::<PipelineCache>());
    let own = painter.view.variant;
    for pass in passes(own) {
        for (has_charts, has_dry_places) in [own.has_charts, true].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let is_ready = match pipelines.get(pass, Variant { has_charts, has_dry_places, ..own }, cache).id {
                PipelineId::Compute(id) => cache.get_compute_pipeline(id).is_some(),
                PipelineId::Render(id) => cache.get_render_pipeline(id).is_some(),
            };
            painter.is_whole.set(painter.is_whole.get() && is_ready);
        }
    }
}

fn passes(variant: Variant) -> Vec<&'static Pass> {
    let shared = [&[&spray::BURSTS, &weather::CLOUDS, &weather::RAINFALL, &volume::MOTES][..], &transparents::PASSES];
    if variant.is_forward {
        return [&shared.concat()[..], &forward::PASSES].concat();
    }
    let own = [
        &[&spray::SPINDRIFT, &edge::WET_BAND][..],
        &fields::CAUSTIC_PASSES,
        &fields::RELIEF_PASSES,
        &light::SKY_PASSES,
        &ripples::PASSES,
        &surface::PASSES,
        &survey::PASSES,
        &volume::MIST_PASSES,
        &volume::UNDERWATER_PASSES,
        &weather::DESKTOP_PASSES,
    ];
    let looks = light::LOOKS.iter().flat_map(|(_, top, underside)| [top, underside]);
    let haze = variant.has_atmosphere.then_some(&light::DRAW_HAZE);
    shared.concat().into_iter().chain(own.concat()).chain(looks).chain(haze).collect()
}
