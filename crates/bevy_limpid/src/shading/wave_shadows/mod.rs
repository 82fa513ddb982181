//! Adds the shadows that waves cast on each other to the height clipmap.

use bevy::render::renderer::RenderContext;

use super::sky::shared::SKY;
use crate::fields::nearby::NearbyMaps;
use crate::gpu::Pass;
use crate::gpu::shared::{INPUT, OUTPUT};
use crate::surface::heights::{ALL_LEVELS, Heights};
use crate::view::shared::UNIFORMS;
use crate::view::{Need, Step, ViewContext};

pub(crate) const CAST: Step = Step::new("limpid_wave_shadows", &[&CAST_SHADOWS], cast).needed(Need::Always);

const CAST_SHADOWS: Pass =
    Pass::compute("shading/wave_shadows/cast", "cast_shadows", &[UNIFORMS, &[SKY, INPUT, OUTPUT]]);

fn cast(view: &ViewContext, context: &mut RenderContext) {
    let (Some(Heights(Some(heights))), Some(output)) = (view.get(), NearbyMaps::output(view)) else { return };
    let bound = [(INPUT, heights.binding()), (OUTPUT, output)];
    view.compute(context, |dispatcher| dispatcher.cover(&CAST_SHADOWS, ALL_LEVELS, &bound));
}
