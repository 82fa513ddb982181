//! Water in the air and air in the water: splashes, bubbles, and the spray of breakers and gales.
//! None of it keeps any state.

mod bursts;
mod shared;

pub(crate) use bursts::SPLASHES;

use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::patterns::shared::PATTERNS;
use crate::fields::waves::shared::SLOPES;
use crate::gpu::{Draw, Drawing, Pass};
use crate::shading::sky::shared::SKY;
use crate::surface::samples::shared::MASK;
use crate::view::{Step, ViewContext};
use crate::world::Side;

pub(crate) const SPINDRIFT: Step = Step::draw("limpid_spindrift", &[&SPINDRIFT_PASS], draw_spindrift);
pub(crate) const BREAKERS: Step = Step::draw("limpid_breakers", &[&BREAKER_PASS], draw_breakers);

/// A third of the sprites start in each square of the WGSL's `scattered_start`.
const SPINDRIFT_SPRITES: u32 = 3 * 16_384;
const BREAKER_SPRITES: u32 = 3 * 1152;
/// Surf with less variance than this, m², is too low to throw up any spray.
const LEAST_SURF: f32 = 0.002;

const SPINDRIFT_PASS: Pass = Pass::draw(
    "effects/spray/spindrift",
    "fragment",
    &[WATER, &[SKY, SLOPES, NEARBY, PATTERNS, MASK]],
    Drawing::SPRITES,
)
.with_lights();
const BREAKER_PASS: Pass =
    Pass::draw("effects/spray/breakers", "fragment", &[WATER, &[SKY, PATTERNS, MASK]], Drawing::SPRITES).with_lights();

fn sees_spray(view: &ViewContext) -> bool {
    view.quality().spray && view.side() != Side::Water
}

fn draw_spindrift<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let is_gale = view.water.statistics.wind_velocity.length() as f32 > shared::SPINDRIFT_WINDS.x;
    (sees_spray(view) && is_gale).then(|| view.triangles(&SPINDRIFT_PASS, SPINDRIFT_SPRITES))?
}

fn draw_breakers<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let has_surf = view.state.found.looks.physical && view.water.surf_variance() > LEAST_SURF;
    (sees_spray(view) && has_surf).then(|| view.triangles(&BREAKER_PASS, BREAKER_SPRITES))?
}
