//! Takes stock of the scene before the water is drawn: what is wet and what is dry, how the wet things are lit, and
//! what hangs overhead. The surface's rays then look only here.

mod ceilings;
mod overhangs;

use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

pub(crate) use ceilings::{CeilingPipelines, Ceilings};
pub(crate) use overhangs::{Found, Overhang, OverhangSearch};

use crate::gpu::painter::Painter;
use crate::gpu::pass::Pass;
use crate::gpu::slots::Slot::{self, *};
use crate::light::SceneGroup;

const CLASSIFY: Pass = Pass::compute(
    "survey/classify",
    "classify",
    SceneGroup::Empty,
    &[ViewDepth, WritablePixels, SampleDepth, Nearby, Scratch],
);
const RELIGHT: Pass = Pass {
    matches_shadows: true,
    ..Pass::compute(
        "survey/relight",
        "relight",
        SceneGroup::Lights,
        &[
            Sky,
            Bounds,
            ViewColor,
            Pixels,
            SampleDepth,
            Nearby,
            Caustics,
            Patterns,
            HazeMap,
            Slot::Ceilings,
            Mask,
            Output,
            ColorOutput,
        ],
    )
};
const REDUCE: Pass = Pass::compute("survey/reduce", "reduce", SceneGroup::Empty, &[Bounds, Input, Output]);
pub(crate) const PASSES: [&Pass; 3] = [&CLASSIFY, &RELIGHT, &REDUCE];

pub(crate) fn classify(painter: &Painter, context: &mut RenderContext) {
    let targets = &painter.view.targets;
    context.command_encoder().clear_buffer(&targets.bounds, 0, None);
    painter.compute(context, "limpid_classify", |job| {
        let bound = [(Scratch, targets.bounds.as_entire_binding())];
        job.cover(&CLASSIFY, ((targets.shape.viewport + 1) / 2).extend(1), &bound);
    });
}

pub(crate) fn relight(painter: &Painter, context: &mut RenderContext) {
    let (color, pyramid) = (&painter.view.targets.color, &painter.view.targets.pyramid);
    painter.compute(context, "limpid_relight", |job| {
        job.cover(
            &RELIGHT,
            pyramid.size(0).with_z(1),
            &[(Output, pyramid.levels[0].into_binding()), (ColorOutput, color.view.into_binding())],
        );
        for (level, pair) in (1..).zip(pyramid.levels.windows(2)) {
            job.cover(
                &REDUCE,
                pyramid.size(level).with_z(1),
                &[(Input, pair[0].into_binding()), (Output, pair[1].into_binding())],
            );
        }
    });
}
