//! Composites slices of transparent objects onto the scene, or onto the layers that show through the surface.
//!
//! Any blend turns what is behind an object into `added + kept × behind`. Drawing on a known background gives both
//! parts, and `composite.wgsl` applies the water's light and fog to them.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::SliceTargets;
use super::runs::{Blending, Place};
use super::shared::{GLARE, SLICE_COLOR, SLICE_DEPTH, SURFACE_DEPTH, SliceSource};
use super::slices::{Objects, Slice};
use super::twins::Twin;
use crate::fields::bodies::shared::{BODIES, WATER};
use crate::fields::bodies::{BodyRows, BodyTable};
use crate::gpu::shared::SOURCE;
use crate::gpu::{Drawing, Pass, Slot, Target, color_attachment, filled_attachment};
use crate::shading::beyond::{BeyondLayers, LAYER_FORMAT};
use crate::shading::in_scattering::shared::FROXELS;
use crate::shading::relight::SUBMERGED;
use crate::shading::scene::has_volume;
use crate::surface::samples::{DEPTH_ALONE, Samples, draw_alone};
use crate::view::ViewContext;
use crate::world::Side;

const MULTIPLY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::Src,
        operation: BlendOperation::Add,
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Add,
    },
};

const fn pass(entry: &'static str, blend: BlendState, target: Target) -> Pass {
    const SLOTS: &[&[Slot]] = &[WATER, SUBMERGED, &[SOURCE, SLICE_COLOR, SLICE_DEPTH, SURFACE_DEPTH, FROXELS]];
    let drawing = Drawing { target, ..Drawing::fullscreen(Some(blend)) };
    Pass::draw("effects/transparents/composite", entry, SLOTS, drawing).with_cameras_shadows()
}

/// Each pair is the pass that scales what is behind a slice, and then the one that adds its light.
pub(super) const ON_SCENE: [Pass; 2] = [
    pass("keep_on_scene", MULTIPLY, Target::Color),
    pass("add_on_scene", BlendState::PREMULTIPLIED_ALPHA_BLENDING, Target::Color),
];
pub(super) const ON_LAYER: [Pass; 2] = [
    pass("keep_on_layer", MULTIPLY, Target::Own(&[LAYER_FORMAT])),
    pass("add_on_layer", BlendState::PREMULTIPLIED_ALPHA_BLENDING, Target::Own(&[LAYER_FORMAT])),
];

/// What one drawing of a slice holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// Light and cover, premultiplied.
    Blended = 0,
    /// The slice drawn on a background of [`GLARE`], which shows its tint.
    Tint = 1,
    /// Glass, with the scene refracted through it.
    Refraction = 2,
    /// Glass, with nothing behind it.
    Sheen = 3,
}

/// Draws one slice, and composites it onto the layers beyond the surface or onto the scene.
fn composite(
    view: &ViewContext,
    context: &mut RenderContext,
    objects: &Objects,
    slice: &Slice,
    is_beyond: bool,
) -> Option<()> {
    let (targets, place) = (view.get::<SliceTargets>()?, slice.place);
    let (drawn, depth) = (targets.color.get()?, targets.depth.get()?);
    let layers = view.get::<BeyondLayers>().and_then(|it| it.light.get().zip(it.tints.get())).filter(|_| is_beyond);
    let surface_depth = targets.surface_depth.get().map(|it| &it.view).or_else(|| view.get::<Samples>()?.depth());
    let (batch, row) = view.get::<BodyTable>()?.find(place.body).unwrap_or_default();
    let rows = view.get::<BodyRows>()?.batch(batch)?;
    let contents: &[Content] = match place.blending {
        Blending::Over => &[Content::Blended],
        Blending::Multiply => &[Content::Tint],
        // The surface refracts these layers, so the glass cannot refract as well.
        Blending::Glass if is_beyond => &[Content::Tint, Content::Sheen],
        Blending::Glass => &[Content::Refraction, Content::Tint, Content::Sheen],
    };
    objects.draw_depth(context, slice, depth);
    for &content in contents {
        let background = if content == Content::Tint { LinearRgba::rgb(GLARE, GLARE, GLARE) } else { LinearRgba::NONE };
        let is_glass = place.blending == Blending::Glass;
        if is_glass {
            objects.back_glass_with(
                context,
                (content != Content::Refraction).then_some(background.with_alpha(1.0)),
                drawn,
            );
        }
        objects.draw_color(context, slice, (drawn, background), (is_glass && is_beyond).then_some(Twin::ColorAlone));

        let source = view.uniform(&SliceSource {
            content: content as u32,
            body: row as u32,
            straddles: (place.may_be_wet && place.may_be_dry).into(),
            is_lit: place.is_lit.into(),
        });
        let mut bound = vec![
            (SOURCE, source.as_entire_binding()),
            (BODIES, rows.clone()),
            (SLICE_COLOR, drawn.view.into_binding()),
            (SLICE_DEPTH, depth.view.into_binding()),
        ];
        bound.extend(surface_depth.map(|it| (SURFACE_DEPTH, it.into_binding())));
        let [keep, add] = if is_beyond { &ON_LAYER } else { &ON_SCENE };
        // A refraction is already tinted.
        let keep = (content == Content::Tint && contents[0] == Content::Tint).then_some(keep);
        let mut lay = |passes: &[Option<&'static Pass>], target: RenderPassColorAttachment| {
            let pipelines: Vec<_> = passes.iter().flatten().filter_map(|pass| view.bind(pass, &bound)).collect();
            let mut pass = view.begin(context, &[Some(target)], None);
            pipelines.iter().for_each(|pipeline| view.draw(&mut pass, pipeline, 0..1, 0..1));
        };
        match layers {
            None => lay(&[keep, Some(add)], view.target.get_color_attachment()),
            Some((light, tints)) => {
                lay(&[keep, Some(add)], color_attachment(&light.view, false));
                if keep.is_some() {
                    lay(&[keep], color_attachment(&tints.view, false));
                }
            }
        }
    }
    Some(())
}

/// Fills the layers that show through the surface.
pub(super) fn draw_beyond(view: &ViewContext, context: &mut RenderContext) {
    let (side, Some(layers)) = (view.side(), view.get::<BeyondLayers>().filter(|it| it.content.is_on != 0)) else {
        return;
    };
    let (Some(light), Some(targets)) = (layers.light.get(), view.get::<SliceTargets>()) else { return };
    view.timed(context, |context| {
        let tints = layers.tints.get().filter(|_| layers.content.has_tints != 0).map(|it| (it, LinearRgba::WHITE));
        for (layer, fill) in tints.into_iter().chain([(light, LinearRgba::NONE)]) {
            drop(view.begin(context, &[Some(filled_attachment(&layer.view, None, fill))], None));
        }
        let Some(objects) = Objects::of(view) else { return };
        let slices = objects.slices(|it| it.may_be_beyond(side).then_some(Place { paths: [it.paths[0], 0.0], ..it }));
        if let Some(depth) = targets.surface_depth.get().filter(|_| slices.iter().any(|it| it.place.may_be_near(side)))
        {
            draw_alone(view, context, &DEPTH_ALONE, (&[], &depth.view));
        }
        slices.iter().for_each(|slice| _ = composite(view, context, &objects, slice, true));
    });
}

/// Draws what is on the camera's side of the surface. The depth test leaves out the rest.
pub(super) fn draw_near(view: &ViewContext, context: &mut RenderContext) {
    let Some(objects) = Objects::of(view) else { return };
    let (side, [keep, add]) = (view.side(), &ON_SCENE);
    let is_sliced = has_volume(view.state, view.world.resource());
    if is_sliced || view.may_dive() {
        let has_tints = objects.sorted.places().any(|it| it.blending == Blending::Multiply);
        [add, keep][..1 + usize::from(has_tints)].iter().for_each(|pass| _ = view.prewarm(pass));
        objects.prewarm();
    }
    if !is_sliced || !view.is_ready(add) {
        if is_sliced {
            view.note_unfinished();
        }
        return objects.draw_plainly(context);
    }
    let reference = view.state.reference().body;
    let merged = |it: Place| {
        // Seen from the air, glass has been drawn by Bevy.
        let is_wanted = side != Side::Air || it.blending != Blending::Glass;
        is_wanted.then_some(Place {
            may_be_wet: true,
            may_be_dry: true,
            body: reference,
            paths: [it.paths[1], 0.0],
            ..it
        })
    };
    view.timed(context, |context| {
        objects.slices(merged).iter().for_each(|slice| _ = composite(view, context, &objects, slice, false));
    });
}
