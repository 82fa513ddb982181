//! Draws the cloud over the sky, and its glow in the air.

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use crate::fields::patterns::shared::PATTERNS;
use crate::fields::weather::Air;
use crate::gpu::{Draw, Drawing, Geometry, Pass};
use crate::view::shared::{UNIFORMS, VIEW_DEPTH};
use crate::view::{AddWaterSystems, Prepare, Step, ViewContext, WaterView};
use crate::world::Side;

pub(crate) const GLOW: Step = Step::new("limpid_cloud_glow", &[&GLOW_PASS], draw_glow);
pub(crate) const CLOUDS: Step = Step::draw("limpid_clouds", &[&CLOUD_PASS], draw_clouds).with_plugin(plugin);

const SHADER: &str = "effects/cloud/cloud_layer";
const CLOUD_PASS: Pass = Pass::draw(
    SHADER,
    "clouds",
    &[UNIFORMS, &[PATTERNS]],
    Drawing { geometry: Geometry::Fullscreen, ..Drawing::SPRITES },
);
const GLOW_PASS: Pass =
    Pass::draw(SHADER, "glow", &[UNIFORMS, &[VIEW_DEPTH]], Drawing::OVERLAY).only_if(|variant| variant.has_atmosphere);

fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Find, |air: Res<Air>, mut views: Query<&mut WaterView>| {
        views.iter_mut().for_each(|mut view| view.found.has_work |= air.has_clouds());
    });
}

/// From under water the sky shows only through the surface, which has its own map of it, or through open sides.
fn sees_clouds(view: &ViewContext) -> bool {
    view.world.resource::<Air>().has_clouds() && (view.side() != Side::Water || view.state.has_open_sides())
}

fn draw_glow(view: &ViewContext, context: &mut RenderContext) {
    if sees_clouds(view) && view.variant.has_atmosphere && view.world.resource::<Air>().conditions.sunlight() < 1.0 {
        view.draw_over(context, &GLOW_PASS, 1);
    }
}

fn draw_clouds<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    sees_clouds(view).then(|| view.triangles(&CLOUD_PASS, 1))?
}
