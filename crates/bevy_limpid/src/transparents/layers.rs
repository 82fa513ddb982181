//! Lays slices of transparent things on the picture, or on the layers that the surface looks through to.
//!
//! Any blend turns what is behind a thing into `added + kept × behind`. Drawing on a known background gives both parts,
//! and `composite.wgsl` puts the water's light and fog on them.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::runs::{Blending, Place};
use super::slices::{Slice, Things};
use super::twins::Twin;
use crate::bodies::Batch;
use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Pass, Target};
use crate::gpu::resources::{color_attachment, filled_attachment};
use crate::gpu::slots::Slot::{self, *};
use crate::light::SceneGroup;
use crate::surface;
use crate::view::Feature;
use crate::view::targets::LAYER_FORMAT;
use crate::world::Side;

/// A background so bright that a tinted thing's own light does not count on it. As in `composite.wgsl`.
const GLARE: LinearRgba = LinearRgba::rgb(1024.0, 1024.0, 1024.0);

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
    const SLOTS: &[Slot] =
        &[Source, Drawn, DrawnDepth, SurfaceDepth, Sky, Nearby, Caustics, Patterns, Ceilings, Mask, Froxels];
    let drawing = Drawing { target, ..Drawing::fullscreen(Some(blend)) };
    Pass { matches_shadows: true, ..Pass::draw("transparents/composite", entry, SceneGroup::Lights, SLOTS, drawing) }
}

/// Each has the pass that scales what is behind a slice, and then the one that adds its light.
const ON_PICTURE: [Pass; 2] = [
    pass("keep_on_picture", MULTIPLY, Target::Picture),
    pass("add_on_picture", BlendState::PREMULTIPLIED_ALPHA_BLENDING, Target::Picture),
];
const ON_LAYER: [Pass; 2] = [
    pass("keep_on_layer", MULTIPLY, Target::Own(LAYER_FORMAT)),
    pass("add_on_layer", BlendState::PREMULTIPLIED_ALPHA_BLENDING, Target::Own(LAYER_FORMAT)),
];
pub(crate) const PASSES: [&Pass; 4] = [&ON_PICTURE[0], &ON_PICTURE[1], &ON_LAYER[0], &ON_LAYER[1]];

/// What one drawing of a slice holds. `composite.wgsl` has the same numbers.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    /// Light and cover, premultiplied.
    Blended = 0,
    /// What it makes of [`GLARE`].
    Tint = 1,
    /// Glass, with the picture refracted through it.
    Refraction = 2,
    /// Glass, with nothing behind it.
    Sheen = 3,
}

/// See `composite.wgsl`.
#[derive(ShaderType)]
struct SliceUniform {
    content: u32,
    body: u32,
    straddles: u32,
    padding: u32,
}

/// Draws one slice, and lays it on the layers or else on the picture.
fn composite(painter: &Painter, context: &mut RenderContext, things: &Things, slice: &Slice, is_beyond: bool) {
    let (view, place) = (painter.view, slice.place);
    let Some([drawn, depth]) = view.targets.slice.get() else { return };
    let layers = view.targets.layers.get().filter(|_| is_beyond);
    let surface_depth = view.targets.surface_depth.get().map_or(&view.targets.sample_depth, |[it]| it);
    let row_in = |(batch, it): (usize, &Batch)| Some((batch, it.bodies.iter().position(|&it| it == place.body)?));
    let (batch, row) = view.batches.iter().enumerate().find_map(row_in).unwrap_or_default();
    let Some(rows) = view.bodies.get(batch).and_then(|rows| rows.buffer()) else { return };
    let contents: &[Content] = match place.blending {
        Blending::Over => &[Content::Blended],
        Blending::Multiply => &[Content::Tint],
        // The layers are refracted by the surface, and cannot be by the glass as well.
        Blending::Glass if is_beyond => &[Content::Tint, Content::Sheen],
        Blending::Glass => &[Content::Refraction, Content::Tint, Content::Sheen],
    };
    things.draw_depth(context, slice, depth);
    for &content in contents {
        let background = if content == Content::Tint { GLARE } else { LinearRgba::NONE };
        let is_glass = place.blending == Blending::Glass;
        if is_glass {
            things.back_glass_with(
                context,
                (content != Content::Refraction).then_some(background.with_alpha(1.0)),
                drawn,
            );
        }
        things.draw_color(context, slice, (drawn, background), (is_glass && is_beyond).then_some(Twin::ColorAlone));

        let source = painter.uniform(&SliceUniform {
            content: content as u32,
            body: row as u32,
            straddles: (place.may_be_wet && place.may_be_dry).into(),
            padding: 0,
        });
        let bound = [
            (Source, source.as_entire_binding()),
            (Bodies, rows.as_entire_binding()),
            (Drawn, drawn.view.into_binding()),
            (DrawnDepth, depth.view.into_binding()),
            (SurfaceDepth, surface_depth.view.into_binding()),
        ];
        let [keep, add] = if is_beyond { &ON_LAYER } else { &ON_PICTURE };
        // A refraction is already tinted.
        let keep = (content == Content::Tint && contents[0] == Content::Tint).then_some(keep);
        let mut lay = |passes: &[Option<&Pass>], target: RenderPassColorAttachment| {
            let brushes: Vec<_> = passes.iter().flatten().filter_map(|pass| painter.brush_with(pass, &bound)).collect();
            let mut pass = painter.begin(context, "limpid_composite", &[Some(target)], None);
            for brush in &brushes {
                brush.load(&mut pass);
                pass.draw(0..3, 0..1);
                painter.count_draw(1);
            }
        };
        match layers {
            None => lay(&[keep, Some(add)], painter.target.get_color_attachment()),
            Some([light, filters]) => {
                lay(&[keep, Some(add)], color_attachment(&light.view, false));
                if keep.is_some() {
                    lay(&[keep], color_attachment(&filters.view, false));
                }
            }
        }
    }
}

/// Fills the layers that the surface looks through to.
pub(crate) fn draw_beyond(painter: &Painter, context: &mut RenderContext) {
    let (side, targets) = (painter.setting.immersion.side, &painter.view.targets);
    let Some([light, filters]) = targets.layers.get() else { return };
    painter.timed(context, "limpid_beyond", |context| {
        let filters = painter.view.has(Feature::Filters).then_some((filters, LinearRgba::WHITE));
        for (layer, fill) in filters.into_iter().chain([(light, LinearRgba::NONE)]) {
            drop(painter.begin(context, "limpid_layer", &[Some(filled_attachment(&layer.view, None, fill))], None));
        }
        let Some(things) = Things::of(painter) else { return };
        let slices = things.slices(|it| it.may_be_beyond(side).then_some(Place { paths: [it.paths[0], 0.0], ..it }));
        if let Some([depth]) =
            targets.surface_depth.get().filter(|_| slices.iter().any(|it| it.place.may_be_near(side)))
        {
            surface::draw_depth(painter, context, &depth.view);
        }
        slices.iter().for_each(|slice| composite(painter, context, &things, slice, true));
    });
}

/// Draws what is on the camera's side of the surface. The depth test leaves out the rest.
pub(crate) fn draw_near(painter: &Painter, context: &mut RenderContext) {
    let Some(things) = Things::of(painter) else { return };
    let (side, [keep, add]) = (painter.setting.immersion.side, &ON_PICTURE);
    let is_sliced = painter.view.slices_near_things(side, painter.water);
    if is_sliced || painter.may_dive() {
        let has_tints = things.plan.places().any(|it| it.blending == Blending::Multiply);
        painter.foresee(&[add, keep][..1 + usize::from(has_tints)]);
        things.foresee();
    }
    if !is_sliced || !painter.is_ready(add) {
        painter.is_whole.set(painter.is_whole.get() && !is_sliced);
        return things.draw_plainly(context);
    }
    let home = painter.setting.immersion.reference.body;
    let merged = |it: Place| {
        // Seen from the air, glass has been drawn by Bevy.
        let is_wanted = side != Side::Air || it.blending != Blending::Glass;
        is_wanted.then_some(Place { may_be_wet: true, may_be_dry: true, body: home, paths: [it.paths[1], 0.0], ..it })
    };
    painter.timed(context, "limpid_near", |context| {
        things.slices(merged).iter().for_each(|slice| composite(painter, context, &things, slice, false));
    });
}
