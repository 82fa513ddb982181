//! Mist over the water, with froxel lighting. The mobile path draws evenly lit mist in its fog pass instead.

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use crate::fields::bodies::shared::WATER;
use crate::fields::patterns::shared::PATTERNS;
use crate::fields::weather::Air;
use crate::gpu::shared::VOLUME_OUTPUT;
use crate::gpu::{Drawing, Pass};
use crate::shading::in_scattering::shared::FROXELS;
use crate::shading::in_scattering::{Froxels, fill_froxels};
use crate::shading::sky::shared::SKY;
use crate::surface::samples::shared::MASK;
use crate::view::shared::VIEW_DEPTH;
use crate::view::{AddWaterSystems, Prepare, Step, ViewContext, WaterView};
use crate::world::Side;

pub(crate) const LIGHT: Step = Step::new("limpid_mist_light", &[&MARCH], light).with_plugin(plugin);
pub(crate) const MIST: Step = Step::new("limpid_mist", &[&LAY], lay);

const MARCH: Pass =
    Pass::compute("effects/mist/light", "march", &[WATER, &[SKY, PATTERNS, VOLUME_OUTPUT]]).with_lights();
const LAY: Pass = Pass::draw("effects/mist/mist", "mist", &[WATER, &[VIEW_DEPTH, FROXELS, MASK]], Drawing::OVERLAY);

fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Effects, |air: Res<Air>, mut views: Query<(&WaterView, &mut Froxels)>| {
        views.iter_mut().for_each(|(view, mut froxels)| froxels.is_needed |= air.has_mist() && view.path.has(&LIGHT));
    });
}

fn is_in_mist(view: &ViewContext) -> bool {
    view.world.resource::<Air>().has_mist() && view.side() != Side::Water
}

fn light(view: &ViewContext, context: &mut RenderContext) {
    if is_in_mist(view) {
        fill_froxels(view, context, &MARCH);
    }
}

fn lay(view: &ViewContext, context: &mut RenderContext) {
    if is_in_mist(view) {
        view.draw_over(context, &LAY, 1);
    }
}
