//! What fills the space between the camera and things: the water itself, and mist.

use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Pass};
use crate::gpu::slots::Slot::*;
use crate::light::SceneGroup;

/// In a cube 8 m wide. Clear water shows only some of them.
pub(crate) const MOTES_DRAWN: u32 = 6000;
const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

const BEAMS: Pass = Pass::compute("volume/beams", "march", SceneGroup::Lights, &[Sky, Caustics, VolumeOutput]);
const FOG: Pass = Pass::draw(
    "volume/fog",
    "fog",
    SceneGroup::Empty,
    &[Sky, Bounds, ViewDepth, SceneColor, Pixels, Pyramid, Froxels, Mask, Nearby],
    Drawing::fullscreen(None),
);
pub(crate) const MOTES: Pass =
    Pass::draw("volume/motes", "fragment", SceneGroup::Lights, &[Sky, Nearby, Mask], Drawing::SPRITES);
const MENISCUS: Pass =
    Pass::draw("volume/meniscus", "meniscus", SceneGroup::Empty, &[Sky, Mask], Drawing::fullscreen(OVER));
const MIST_LIGHT: Pass =
    Pass::compute("volume/mist_light", "march", SceneGroup::Lights, &[Sky, Patterns, VolumeOutput]);
const MIST: Pass =
    Pass::draw("volume/mist", "mist", SceneGroup::Empty, &[ViewDepth, Froxels, Mask], Drawing::fullscreen(OVER));

/// What a camera needs the moment that it dives.
pub(crate) const UNDERWATER_PASSES: [&Pass; 4] = [&BEAMS, &FOG, &MOTES, &MENISCUS];
pub(crate) const MIST_PASSES: [&Pass; 2] = [&MIST_LIGHT, &MIST];

fn fill_froxels(painter: &Painter, context: &mut RenderContext, name: &'static str, pass: &Pass) {
    let targets = &painter.view.targets;
    let Some([froxels]) = targets.froxels.get() else { return };
    painter.compute(context, name, |job| {
        job.cover(pass, targets.shape.froxels().with_z(1), &[(VolumeOutput, froxels.view.into_binding())])
    });
}

pub(crate) fn light_beams(painter: &Painter, context: &mut RenderContext) {
    fill_froxels(painter, context, "limpid_beams", &BEAMS);
}

pub(crate) fn draw_fog(painter: &Painter, context: &mut RenderContext) {
    painter.timed(context, "limpid_fog", |context| painter.fullscreen(context, &FOG));
}

pub(crate) fn draw_mist(painter: &Painter, context: &mut RenderContext) {
    fill_froxels(painter, context, "limpid_mist_light", &MIST_LIGHT);
    painter.timed(context, "limpid_mist", |context| painter.fullscreen(context, &MIST));
}

pub(crate) fn draw_motes(painter: &Painter, context: &mut RenderContext) {
    painter.sprites(context, "limpid_motes", &MOTES, MOTES_DRAWN);
}

pub(crate) fn draw_meniscus(painter: &Painter, context: &mut RenderContext) {
    painter.timed(context, "limpid_meniscus", |context| painter.fullscreen(context, &MENISCUS));
}
