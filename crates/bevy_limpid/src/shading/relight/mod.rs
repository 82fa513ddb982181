//! Relights what is under water, which Bevy has lit as if it were dry, and builds the depth pyramid.

use bevy::render::render_resource::IntoBinding;
use bevy::render::renderer::RenderContext;

use super::caustics::shared::CAUSTIC_MAPS;
use super::scene::shared::BOUNDS;
use super::scene::{Classification, SceneColor};
use super::sky::shared::{HAZE_MAP, SKY};
use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::occlusion::shared::OCCLUSION_MAP;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::shared::{COLOR_OUTPUT, INPUT, OUTPUT};
use crate::gpu::{Pass, Slot};
use crate::surface::samples::shared::{MASK, PIXELS, SAMPLE_DEPTH};
use crate::view::shared::{UNIFORMS, VIEW_COLOR};
use crate::view::{Need, Step, ViewContext};

pub(crate) const OPAQUE: Step = Step::new("limpid_relight", &[&RELIGHT, &REDUCE], relight).needed(Need::Always);

/// What a pass needs to light an object under water.
pub(crate) const SUBMERGED: &[Slot] = &[SKY, NEARBY, CAUSTIC_MAPS, PATTERNS, OCCLUSION_MAP, MASK];

const RELIGHT: Pass = Pass::compute(
    "shading/relight/opaque",
    "relight",
    &[WATER, SUBMERGED, &[BOUNDS, VIEW_COLOR, PIXELS, SAMPLE_DEPTH, HAZE_MAP, OUTPUT, COLOR_OUTPUT]],
)
.with_cameras_shadows();
const REDUCE: Pass = Pass::compute("shading/scene/reduce", "reduce", &[UNIFORMS, &[BOUNDS, INPUT, OUTPUT]]);

fn relight(view: &ViewContext, context: &mut RenderContext) {
    let (Some(SceneColor(Some(color))), Some(Classification { pyramid: Some(pyramid), .. })) = (view.get(), view.get())
    else {
        return;
    };
    view.compute(context, |dispatcher| {
        let bound = [(OUTPUT, pyramid.levels[0].into_binding()), (COLOR_OUTPUT, color.view.into_binding())];
        dispatcher.cover(&RELIGHT, pyramid.size(0).with_z(1), &bound);
        for (level, pair) in (1..).zip(pyramid.levels.windows(2)) {
            let bound = [(INPUT, pair[0].into_binding()), (OUTPUT, pair[1].into_binding())];
            dispatcher.cover(&REDUCE, pyramid.size(level).with_z(1), &bound);
        }
    });
}
