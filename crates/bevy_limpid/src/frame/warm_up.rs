//! Compiles pipelines before they are needed.

use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::PipelineCache;

use super::extract::Looks;
use crate::gpu::painter::Painter;
use crate::gpu::pass::{Charting, Pass, Variant};
use crate::gpu::pipelines::Pipelines;
use crate::world::Side;
use crate::{WarmUp, edge, fields, forward, light, ripples, spray, surface, survey, transparents, volume, weather};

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
        let all = [own.charts, Charting::Coast, Charting::Full].into_iter().flat_map(|it| [(it, false), (it, true)]);
        for (charts, has_dry_places) in all {
            let is_ready = pipelines.get(pass, Variant { charts, has_dry_places, ..own }, cache).is_ready(cache);
            painter.is_whole.set(painter.is_whole.get() && is_ready);
        }
    }
}

fn passes(variant: Variant) -> Vec<&'static Pass> {
    let shared = [&[&spray::BURSTS, &weather::CLOUDS, &weather::RAINFALL, &volume::MOTES][..], &transparents::PASSES];
    if variant.is_forward {
        return [shared.concat(), forward::passes(variant)].concat();
    }
    let own = [
        &[&spray::BREAKERS, &spray::SPINDRIFT, &edge::WET_BAND][..],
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

/// With [`surfaces`], the passes without which a view shows no water.
pub(super) fn essentials(variant: Variant, side: Side) -> Vec<&'static Pass> {
    if variant.is_forward {
        return forward::essentials(variant, side);
    }
    let always = [&light::SKY_PASSES[..], &fields::RELIEF_PASSES, &survey::PASSES, &surface::essentials(variant)];
    let wet = volume::UNDERWATER_PASSES.into_iter().chain([&surface::SIDE]).filter(|_| side != Side::Air);
    always.concat().into_iter().chain(variant.has_atmosphere.then_some(&light::DRAW_HAZE)).chain(wet).collect()
}

/// The passes that shade some looks, for a lens on one side.
pub(super) fn surfaces(variant: Variant, looks: &Looks, side: Side) -> Vec<&'static Pass> {
    if variant.is_forward {
        return forward::surfaces(looks.kinds(), side == Side::Air);
    }
    let own = light::LOOKS.iter().zip(looks.kinds()).filter(|(_, is_used)| *is_used);
    let sides = own.flat_map(|((_, top, underside), _)| [(top, side != Side::Water), (underside, side != Side::Air)]);
    sides.filter(|(_, is_seen)| *is_seen).map(|(pass, _)| pass).collect()
}
