//! Shades the surface as its mesh is drawn, within the limits of WebGL2.

use crate::fields::bodies::shared::WATER;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::{Draw, Pass, Slot, Target};
use crate::shading::beyond::shared::{BEYOND_LIGHT, BEYOND_TINTS};
use crate::shading::mirror::shared::{MIRROR_COLOR, MIRROR_DEPTH};
use crate::shading::scene::shared::SCENE_COLOR;
use crate::shading::sky::shared::REFLECTED_SKY;
use crate::surface::mesh::{self, VERTICES};
use crate::view::{LookKinds, Need, Situation, Step, ViewContext};
use crate::world::Side;

pub(crate) const RASTER: Step = Step::draw("limpid_surface", &[&PLAIN, &PHYSICAL, &STYLIZED, &ANY], draw)
    .needed(Need::Some(|Situation { side, looks }| passes_for(looks, side == Side::Air)));

const fn pass(entry: &'static str) -> Pass {
    const OWN: &[Slot] = &[PATTERNS, SCENE_COLOR, MIRROR_COLOR, MIRROR_DEPTH, BEYOND_LIGHT, BEYOND_TINTS];
    const SLOTS: &[&[Slot]] = &[WATER, VERTICES, REFLECTED_SKY, OWN];
    Pass::draw("shading/passes/raster", entry, SLOTS, mesh::drawing(Target::Scene { writes_motion: true }))
        .with_lights()
}

/// A faster shader, for views with none of the rarer features.
const PLAIN: Pass = pass("plain_top");
const PHYSICAL: Pass = pass("physical_top");
const STYLIZED: Pass = pass("stylized_top");
const ANY: Pass = pass("any_side");
const DEBUG: Pass = pass("inner_values");

/// The passes that shade these looks. The last can shade all of them at once.
fn passes_for(looks: LookKinds, is_top_alone: bool) -> Vec<&'static Pass> {
    match (looks.physical, looks.stylized) {
        (false, false) => vec![],
        (true, false) if is_top_alone => vec![&PHYSICAL],
        (false, true) if is_top_alone => vec![&STYLIZED],
        (true, true) if is_top_alone => vec![&PHYSICAL, &STYLIZED, &ANY],
        _ => vec![&ANY],
    }
}

fn draw<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    let found = &view.state.found;
    let is_top_alone = view.side() == Side::Air && !view.state.sees_in_sideways();
    let wanted = match passes_for(found.looks, is_top_alone).pop()? {
        _ if view.quality().debug.is_some() => &DEBUG,
        pass if pass.is(&PHYSICAL) && !found.has_rare_features => &PLAIN,
        pass => pass,
    };
    let batches = mesh::bind(view, wanted)
        .or_else(|| mesh::bind(view, [&ANY, &PHYSICAL, &PLAIN, &STYLIZED].into_iter().find(|it| view.is_ready(it))?))?;
    view.can_show_surface().then_some(Draw::Custom(batches, mesh::draw))
}
