//! Shades each sample of the surface once, in a compute shader.

use std::sync::atomic::Ordering;

use bevy::render::renderer::RenderContext;

use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::occlusion::shared::OCCLUSION_MAP;
use crate::fields::patterns::shared::PATTERNS;
use crate::fields::waves::shared::SLOPES;
use crate::gpu::{Pass, Slot};
use crate::shading::beyond::shared::{BEYOND_LIGHT, BEYOND_TINTS};
use crate::shading::caustics::shared::CAUSTIC_MAPS;
use crate::shading::in_scattering::shared::FROXELS;
use crate::shading::mirror::shared::{MIRROR_COLOR, MIRROR_DEPTH};
use crate::shading::scene::shared::{BOUNDS, PYRAMID, SCENE_COLOR};
use crate::shading::sky::shared::{REFLECTED_SKY, SKY, SKY_CUBE, SKY_MAPS};
use crate::surface::samples::Samples;
use crate::surface::samples::shared::{FOOTPRINTS, MASK, SAMPLE_DEPTH, WRITABLE_PIXELS};
use crate::view::{LookKinds, Need, Situation, Step, ViewContext};
use crate::world::Side;

pub(crate) const COMPUTE: Step =
    Step::new("limpid_shading", &[&PHYSICAL[0], &PHYSICAL[1], &STYLIZED[0], &STYLIZED[1]], shade)
        .needed(Need::Some(|Situation { side, looks }| passes_for(looks, [side != Side::Water, side != Side::Air])));

const PIXEL: &[Slot] = &[
    SKY,
    BOUNDS,
    WRITABLE_PIXELS,
    SAMPLE_DEPTH,
    FOOTPRINTS,
    SLOPES,
    PATTERNS,
    NEARBY,
    OCCLUSION_MAP,
    SCENE_COLOR,
    PYRAMID,
];
// With Bevy's two shadow maps, each of these binds 16 textures, which is WebGPU's default limit.
const ABOVE: &[&[Slot]] = &[WATER, PIXEL, REFLECTED_SKY, &[MIRROR_COLOR, MIRROR_DEPTH, BEYOND_LIGHT, BEYOND_TINTS]];
const BELOW: &[&[Slot]] =
    &[WATER, PIXEL, &[SKY_MAPS, SKY_CUBE.only_if(|it| !it.has_atmosphere), MASK, FROXELS, BEYOND_LIGHT, BEYOND_TINTS]];

const fn pass(shader: &'static str, entry: &'static str, slots: &'static [&'static [Slot]]) -> Pass {
    Pass::compute(shader, entry, slots).with_lights().with_defs(&["WRITES_PIXELS"])
}

/// A look's passes for the top and the underside.
const fn look(shader: &'static str) -> [Pass; 2] {
    [pass(shader, "top", ABOVE), pass(shader, "underside", BELOW)]
}
const PHYSICAL: [Pass; 2] = look("shading/passes/physical");
const STYLIZED: [Pass; 2] = look("shading/passes/stylized");
const DEBUG: Pass = pass("shading/passes/debug", "show", &[WATER, PIXEL, &[CAUSTIC_MAPS, MIRROR_COLOR, MIRROR_DEPTH]]);

/// `sides` says whether the top is seen, and whether the underside is.
fn passes_for(looks: LookKinds, sides: [bool; 2]) -> Vec<&'static Pass> {
    let looks = [looks.physical.then_some(&PHYSICAL), looks.stylized.then_some(&STYLIZED)].into_iter().flatten();
    looks.flat_map(|look| look.iter().zip(sides)).filter(|(_, is_seen)| *is_seen).map(|(pass, _)| pass).collect()
}

fn shade(view: &ViewContext, context: &mut RenderContext) {
    let (is_in_air, sees_both) = (view.side() == Side::Air, view.state.sees_both_sides());
    let mut passes = passes_for(view.state.found.looks, [is_in_air || sees_both, !is_in_air || sees_both]);
    if view.quality().debug.is_some() {
        passes = if view.is_ready(&DEBUG) { vec![&DEBUG] } else { [passes, vec![&DEBUG]].concat() };
    }
    // Dispatching stops at the first pass that is not ready, and these do not depend on each other.
    passes.sort_by_key(|pass| !view.is_ready(pass));
    view.compute(context, |dispatcher| {
        passes.iter().for_each(|pass| dispatcher.cover(pass, view.state.viewport_size.extend(1), &[]));
    });
    if let Some(samples) = view.get::<Samples>() {
        samples.is_shaded.store(passes.first().is_some_and(|pass| view.is_ready(pass)), Ordering::Relaxed);
    }
}
