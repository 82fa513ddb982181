//! Draws the surface: one small patch of mesh, many times over.

use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};

use super::PATCH_CELLS;
use super::lod::Patch;
use crate::gpu::painter::{Brush, Painter};
use crate::gpu::pass::{Depth, Drawing, Geometry, Pass, Target, Variant};
use crate::gpu::resources::{cleared_depth, color_attachment};
use crate::gpu::slots::Slot;
use crate::light::SceneGroup;
use crate::view::targets::MASK_FORMAT;

/// In one patch.
const TRIANGLES: u32 = 2 * (PATCH_CELLS as u32).pow(2);

const fn pass(entry: &'static str, slots: &'static [Slot], target: Target) -> Pass {
    let blend = if matches!(target, Target::PictureAndMotion) { Some(BlendState::ALPHA_BLENDING) } else { None };
    let drawing = Drawing { geometry: Geometry::Patches, target, blend, depth: Depth::Written };
    Pass::draw("surface/surface", entry, SceneGroup::Empty, slots, drawing)
}

const SAMPLE: Pass = pass("sample", &[], Target::Samples);
const PAINT: Pass = pass("paint", &[Slot::Pixels, Slot::SampleDepth], Target::PictureAndMotion);
const PAINT_PIXELS: Pass = Pass::draw(
    "surface/pixels",
    "paint",
    SceneGroup::Empty,
    &[Slot::Pixels, Slot::SampleDepth],
    Drawing { depth: Depth::Written, ..Drawing::fullscreen(Some(BlendState::ALPHA_BLENDING)) },
);
pub(crate) const DEPTH_ALONE: Pass = pass("depth_alone", &[], Target::Nothing);
pub(crate) const SIDE: Pass = pass("side", &[], Target::Own(MASK_FORMAT));
pub(crate) const PASSES: [&Pass; 4] = [&SAMPLE, &PAINT, &PAINT_PIXELS, &SIDE];

/// Those of a whole patch, and then those of a folded one.
pub(crate) fn patch_indices(device: &RenderDevice) -> Buffer {
    // Every diagonal runs the same way, so that a morph folds four cells exactly onto one.
    let row = PATCH_CELLS + 1;
    let grid = |step: u16| {
        let steps = move || (0..PATCH_CELLS).step_by(step.into());
        let corners = steps().flat_map(move |z| steps().map(move |x| z * row + x));
        corners.flat_map(move |at| [0, row, row + 1, 0, row + 1, 1].map(|offset| at + step * offset))
    };
    let indices: Vec<u16> = grid(1).chain(grid(2)).collect();
    let contents = bytemuck::cast_slice(&indices);
    device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some("limpid patch"),
        contents,
        usage: BufferUsages::INDEX,
    })
}

pub(crate) fn draw_patches<'a>(painter: &'a Painter, pass: &mut TrackedRenderPass<'a>, brush: &'a Brush) {
    let Some(patches) = painter.view.patches.buffer().filter(|_| !painter.view.patches.is_empty()) else { return };
    pass.set_index_buffer(painter.fields.patch_indices.slice(..), IndexFormat::Uint16);
    for (index, batch) in painter.view.batches.iter().enumerate() {
        brush.load_for_batch(pass, index);
        let kinds = batch.patches.iter().zip([(0, TRIANGLES), (3 * TRIANGLES, TRIANGLES / 4)]);
        for (instances, (first_index, triangles)) in kinds.filter(|(instances, _)| !instances.is_empty()) {
            pass.set_vertex_buffer(0, patches.slice(u64::from(instances.start) * size_of::<Patch>() as u64..));
            pass.draw_indexed(first_index..first_index + 3 * triangles, 0, 0..instances.len() as u32);
            painter.count_draw(instances.len() as u32 * triangles);
        }
    }
}

fn needs_mesh(variant: Variant) -> bool {
    variant.samples > 1 || variant.has_motion
}

/// Those without which a desktop view has no surface.
pub(crate) fn essentials(variant: Variant) -> [&'static Pass; 2] {
    [&SAMPLE, if needs_mesh(variant) { &PAINT } else { &PAINT_PIXELS }]
}

/// Puts the shaded surface in the picture, with its depth and motion.
pub(crate) fn paint(painter: &Painter, context: &mut RenderContext) {
    let needs_mesh = needs_mesh(painter.view.variant);
    let Some(brush) = painter.brush(if needs_mesh { &PAINT } else { &PAINT_PIXELS }) else { return };
    let motion = painter.prepass.and_then(|prepass| prepass.motion_vectors.as_ref());
    painter.timed(context, "limpid_paint", |context| {
        let attachments =
            [painter.target.get_color_attachment()].into_iter().chain(motion.map(|it| it.get_attachment()));
        let depth = painter.depth.get_attachment(StoreOp::Store);
        let mut pass = painter.begin(context, "limpid_paint", &attachments.map(Some).collect::<Vec<_>>(), Some(depth));
        if needs_mesh {
            draw_patches(painter, &mut pass, &brush);
        } else {
            brush.load(&mut pass);
            pass.draw(0..3, 0..1);
            painter.count_draw(1);
        }
        drop(pass);
        share_depth(painter, context);
    });
}

/// Draws the depth of the nearest water alone, which the mobile and VR tiers do not otherwise have.
pub(crate) fn draw_depth(painter: &Painter, context: &mut RenderContext, target: &TextureView) {
    let Some(brush) = painter.brush(&DEPTH_ALONE) else { return };
    let depth = cleared_depth(target, 0.0, StoreOp::Store);
    draw_patches(painter, &mut painter.begin(context, "limpid_depth", &[], Some(depth)), &brush);
}

/// Temporal anti-aliasing and soft particles read the prepass's depth, not the view's.
pub(crate) fn share_depth(painter: &Painter, context: &mut RenderContext) {
    if let Some(copy) = painter
        .prepass
        .and_then(|prepass| prepass.depth.as_ref())
        .filter(|_| painter.world.resource::<crate::WaterDevice>().reads_multisampled_depth)
    {
        let depth = &painter.depth.texture;
        context.command_encoder().copy_texture_to_texture(
            depth.as_image_copy(),
            copy.texture.texture.as_image_copy(),
            depth.size(),
        );
    }
}

/// Draws the nearest water at each pixel, whatever else is in the way.
fn draw_alone(
    painter: &Painter,
    context: &mut RenderContext,
    name: &'static str,
    pass: &Pass,
    planes: &[Option<RenderPassColorAttachment>],
) {
    let brush = painter.brush(pass);
    painter.timed(context, name, |context| {
        let depth = cleared_depth(&painter.view.targets.sample_depth.view, 0.0, StoreOp::Store);
        let mut pass = painter.begin(context, name, planes, Some(depth));
        brush.iter().for_each(|brush| draw_patches(painter, &mut pass, brush));
    });
}

/// What each pixel has to shade.
pub(crate) fn draw_samples(painter: &Painter, context: &mut RenderContext) {
    let [swing, flags] = painter.view.targets.sample_words.each_ref().map(|it| color_attachment(it, true));
    let footprints = color_attachment(painter.target.main_texture_other_view(), false);
    draw_alone(painter, context, "limpid_samples", &SAMPLE, &[swing, flags, footprints].map(Some));
}

/// Which side of the surface each pixel sees first, dry places or no.
pub(crate) fn draw_mask(painter: &Painter, context: &mut RenderContext) {
    if let Some([mask]) = painter.view.targets.mask.get() {
        draw_alone(painter, context, "limpid_mask", &SIDE, &[Some(color_attachment(&mask.view, true))]);
    }
}
