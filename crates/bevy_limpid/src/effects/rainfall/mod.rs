//! The rain in the air round the camera, and the splashes where it lands.

mod shared;

use self::shared::STREAKS;
use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::occlusion::shared::OCCLUSION_MAP;
use crate::fields::weather::Air;
use crate::gpu::{Draw, Drawing, Pass, ShareExt};
use crate::shading::sky::shared::SKY;
use crate::surface::samples::shared::MASK;
use crate::view::{Step, ViewContext};
use crate::world::Side;

pub(crate) const WITH_SPLASHES: Step = step::<{ 2 * STREAKS }>();
pub(crate) const STREAKS_ALONE: Step = step::<STREAKS>();

const PASS: Pass = Pass::draw(
    "effects/rainfall/rainfall",
    "fragment",
    &[WATER, &[SKY, NEARBY, OCCLUSION_MAP, MASK]],
    Drawing::SPRITES,
)
.with_lights();

const fn step<const SPRITES: u32>() -> Step {
    Step::draw("limpid_rain", &[&PASS], draw::<SPRITES>).with_plugin(|app| _ = app.share(&shared::SHARED))
}

fn draw<'a, const SPRITES: u32>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let is_seen =
        view.side() != Side::Water && view.quality().falling_rain && view.world.resource::<Air>().is_raining();
    is_seen.then(|| view.triangles(&PASS, SPRITES))?
}
