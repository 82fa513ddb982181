//! Shades the pixels of the surface.

use bevy::render::renderer::RenderContext;

use super::SceneGroup;
use crate::gpu::painter::Painter;
use crate::gpu::pass::Pass;
use crate::gpu::slots::Slot::{self, *};
use crate::view::{Feature, WaterView};
use crate::world::Side;

// With Bevy's two shadow maps, each list has the 16 textures that every GPU allows.
#[rustfmt::skip]
const ABOVE: &[Slot] = &[
    Sky, Bounds, WritablePixels, SampleDepth, Footprints, Slopes, Patterns, Nearby, SkyMaps, SkyCube, HazeMap, Ceilings,
    SceneColor, Pyramid, MirrorColor, MirrorDepth, Layer, Filter,
];
#[rustfmt::skip]
const BELOW: &[Slot] = &[
    Sky, Bounds, WritablePixels, SampleDepth, Footprints, Slopes, Patterns, Nearby, SkyMaps, SkyCube, Ceilings, Mask,
    SceneColor, Pyramid, Froxels, Layer, Filter,
];
#[rustfmt::skip]
const INNER_VALUES: &[Slot] = &[
    Sky, Bounds, WritablePixels, SampleDepth, Footprints, Slopes, Patterns, Nearby, Caustics, Ceilings, SceneColor,
    Pyramid, MirrorColor, MirrorDepth,
];

/// Each look's passes for the top and the underside.
pub(crate) static LOOKS: [(Feature, Pass, Pass); 2] = [
    (
        Feature::Physical,
        Pass::compute("light/shading", "top", SceneGroup::Lights, ABOVE),
        Pass::compute("light/shading", "underside", SceneGroup::Lights, BELOW),
    ),
    (
        Feature::Stylized,
        Pass::compute("stylized/shading", "top", SceneGroup::Lights, ABOVE),
        Pass::compute("stylized/shading", "underside", SceneGroup::Lights, BELOW),
    ),
];
const DEBUG: Pass = Pass::compute("light/debug", "show", SceneGroup::Lights, INNER_VALUES);

/// What a view needs the moment that it dives.
pub(crate) fn undersides(view: &WaterView) -> Vec<&'static Pass> {
    LOOKS.iter().filter(|(look, ..)| view.has(*look)).map(|(.., underside)| underside).collect()
}

/// False if it could shade nothing, as a pipeline is compiling.
pub(crate) fn shade(painter: &Painter, context: &mut RenderContext) -> bool {
    let (view, is_in_air) = (painter.view, painter.setting.immersion.side == Side::Air);
    let looks = LOOKS.iter().filter(|(look, ..)| view.has(*look));
    let sides = looks.flat_map(|(_, top, underside)| [(top, is_in_air), (underside, !is_in_air)]);
    let mut passes: Vec<&Pass> =
        sides.filter(|(_, is_seen)| *is_seen || view.has(Feature::BothSides)).map(|(pass, _)| pass).collect();
    if painter.setting.quality.debug.is_some() {
        passes = if painter.is_ready(&DEBUG) { vec![&DEBUG] } else { [passes, vec![&DEBUG]].concat() };
    }
    // A job stops at the first pass that is not ready, and these do not depend on each other.
    passes.sort_by_key(|pass| !painter.is_ready(pass));
    painter.compute(context, "limpid_shading", |job| {
        passes.iter().for_each(|pass| job.cover(pass, view.targets.shape.viewport.extend(1), &[]));
    });
    passes.first().is_some_and(|pass| painter.is_ready(pass))
}
