//! Darkens and glosses what the water has lately covered, whatever its material.

use bevy::render::renderer::RenderContext;

use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::{Drawing, Geometry, Pass};
use crate::shading::scene::shared::{BOUNDS, PYRAMID};
use crate::shading::sky::shared::REFLECTED_SKY;
use crate::surface::samples::shared::{PIXELS, SAMPLE_DEPTH};
use crate::view::{Step, ViewContext};
use crate::world::Side;

pub(crate) const WET_BAND: Step = Step::new("limpid_wet_band", &[&PASS], draw);

const PASS: Pass = Pass::draw(
    "effects/wet_band/wet_band",
    "wet_band",
    &[WATER, REFLECTED_SKY, &[BOUNDS, PIXELS, SAMPLE_DEPTH, PYRAMID, NEARBY, PATTERNS]],
    Drawing { geometry: Geometry::Own, ..Drawing::OVERLAY },
)
.with_lights();

fn draw(view: &ViewContext, context: &mut RenderContext) {
    if view.quality().wet_band && view.state.found.looks.physical && view.side() != Side::Water {
        view.draw_over(context, &PASS, 2);
    }
}
