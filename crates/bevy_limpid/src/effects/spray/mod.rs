//! Water in the air and air in the water: splashes, bubbles, and the spray of breakers and gales.
//! None of it keeps any state.

mod bursts;
mod shared;

pub(crate) use bursts::SPLASHES;

use crate::fields::bodies::shared::WATER;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::{Draw, Drawing, Pass};
use crate::shading::sky::shared::SKY;
use crate::surface::mesh::VERTICES;
use crate::surface::samples::shared::MASK;
use crate::view::{Step, ViewContext};
use crate::world::Side;

pub(crate) const SPINDRIFT: Step = Step::draw("limpid_spindrift", &[&SPINDRIFT_PASS], draw_spindrift);

/// The surf's spray, with so many sprites in each square of the WGSL's `scattered_start`.
pub(crate) const fn breakers<const SPRITES: u32>() -> Step {
    Step::draw("limpid_breakers", &[&BREAKER_PASS], draw_breakers::<SPRITES>)
}

/// A third of them start in each square.
const SPINDRIFT_SPRITES: u32 = 3 * 16_384;
/// Surf with less variance than this, m², is too low to throw up any spray.
const LEAST_SURF: f32 = 0.002;

const SPINDRIFT_PASS: Pass =
    Pass::draw("effects/spray/spindrift", "fragment", &[WATER, VERTICES, &[SKY, PATTERNS, MASK]], Drawing::SPRITES)
        .with_lights();
const BREAKER_PASS: Pass =
    Pass::draw("effects/spray/breakers", "fragment", &[WATER, &[SKY, PATTERNS, MASK]], Drawing::SPRITES).with_lights();

fn sees_spray(view: &ViewContext) -> bool {
    view.quality().spray && view.side() != Side::Water
}

fn draw_spindrift<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let wind = view.water.statistics.wind_velocity.length() as f32;
    let is_breaking = wind > shared::TUMBLING_WINDS.x && view.water.statistics.whitecap_cover > 0.0;
    let sprites = if wind > shared::SPINDRIFT_WINDS.x { SPINDRIFT_SPRITES } else { shared::TUMBLING_SPRITES };
    (sees_spray(view) && is_breaking).then(|| view.triangles(&SPINDRIFT_PASS, sprites))?
}

fn draw_breakers<'a, const SPRITES: u32>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let has_surf = view.state.found.looks.physical && view.water.surf_variance() > LEAST_SURF;
    (sees_spray(view) && has_surf).then(|| view.triangles(&BREAKER_PASS, 3 * SPRITES))?
}
