//! Draws the surface: one small patch of mesh, many times over.

use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};

use super::PATCH_CELLS;
use crate::frame::gpu::{color_attachment, scratch_depth};
use crate::frame::painter::{Brush, Painter};
use crate::frame::pass::{Depth, Drawing, Geometry, Pass, Target};
use crate::frame::slots::Slot::{self, *};
use crate::light::SceneGroup;
use crate::water::Side;

const TRIANGLES: u32 = 2 * (PATCH_CELLS as u32).pow(2);

const fn pass(entry: &'static str, slots: &'static [Slot], culled: Option<Face>, target: Target) -> Pass {
    let drawing = Drawing { geometry: Geometry::Patches(culled), target, blend: None, depth: Depth::Written };
    Pass::draw("surface/surface", entry, SceneGroup::Lights, slots, drawing)
}

const TOP: Pass = pass(
    "top",
    &[
        Sky,
        Bounds,
        Slopes,
        Lace,
        Relief,
        SkyMaps,
        SkyCube,
        Ceilings,
        SceneColor,
        SceneDepth,
        Pyramid,
        MirrorColor,
        MirrorDepth,
        Layer,
        NearLayer,
    ],
    Some(Face::Back),
    Target::PictureAndMotion,
);
const UNDERSIDE: Pass = pass(
    "underside",
    &[
        Sky, Bounds, Slopes, Lace, Relief, SkyMaps, SkyCube, Mask, SceneColor, SceneDepth, Pyramid, Froxels, Layer,
        NearLayer,
    ],
    Some(Face::Front),
    Target::PictureAndMotion,
);
const SIDE: Pass = pass("side", &[], None, Target::Mask);
const DEPTH_ALONE: Pass = pass("depth_alone", &[], None, Target::Nothing);

/// What a camera needs the moment that it dives.
pub(crate) const UNDERWATER_PASSES: [&Pass; 2] = [&UNDERSIDE, &SIDE];

pub(crate) fn patch_indices(device: &RenderDevice) -> Buffer {
    // Every diagonal runs the same way, so that a morph folds four cells exactly onto one.
    let row = PATCH_CELLS + 1;
    let corners = (0..PATCH_CELLS).flat_map(|z| (0..PATCH_CELLS).map(move |x| z * row + x));
    let indices: Vec<u16> = corners.flat_map(|at| [at, at + row, at + row + 1, at, at + row + 1, at + 1]).collect();
    let contents = bytemuck::cast_slice(&indices);
    device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some("limpid patch"),
        contents,
        usage: BufferUsages::INDEX,
    })
}

fn draw_patches<'a>(painter: &'a Painter, pass: &mut TrackedRenderPass<'a>, brush: &'a Brush) {
    let instances = painter.view.patches.len() as u32;
    let Some(patches) = painter.view.patches.buffer().filter(|_| instances > 0) else { return };
    brush.load(pass);
    pass.set_index_buffer(painter.fields.patch_indices.slice(..), IndexFormat::Uint16);
    pass.set_vertex_buffer(0, patches.slice(..));
    pass.draw_indexed(0..3 * TRIANGLES, 0, 0..instances);
    painter.count_draw(instances * TRIANGLES);
}

/// Colour, depth and motion in one call for each side that can be seen.
pub(crate) fn draw(painter: &Painter, context: &mut RenderContext) {
    let motion = painter.prepass.and_then(|prepass| prepass.motion_vectors.as_ref());
    let side = painter.setting.immersion.side;
    let has_dry_places = painter.view.variant.has_dry_places;
    let faces = [
        (&TOP, side != Side::Water || has_dry_places),
        (&UNDERSIDE, side != Side::Air || painter.view.sees_through_dry_place),
    ];
    let brushes: Vec<Brush> =
        faces.iter().filter(|(_, is_seen)| *is_seen).filter_map(|(pass, _)| painter.brush(pass)).collect();
    painter.timed(context, "limpid_surface", |context| {
        let attachments =
            [painter.target.get_color_attachment()].into_iter().chain(motion.map(|it| it.get_attachment()));
        let depth = painter.depth.get_attachment(StoreOp::Store);
        let mut pass =
            painter.begin(context, "limpid_surface", &attachments.map(Some).collect::<Vec<_>>(), Some(depth));
        brushes.iter().for_each(|brush| draw_patches(painter, &mut pass, brush));
        drop(pass);
        share_depth(painter, context);
    });
}

/// Adds the surface to the view's depth, ahead of its colour.
pub(crate) fn draw_depth(painter: &Painter, context: &mut RenderContext) {
    let Some(brush) = painter.brush(&DEPTH_ALONE) else { return };
    let depth = painter.depth.get_attachment(StoreOp::Store);
    draw_patches(painter, &mut painter.begin(context, "limpid_depth", &[], Some(depth)), &brush);
    share_depth(painter, context);
}

/// Temporal anti-aliasing and soft particles read the prepass's depth, not the view's.
fn share_depth(painter: &Painter, context: &mut RenderContext) {
    if let Some(copy) = painter.prepass.and_then(|prepass| prepass.depth.as_ref()) {
        let depth = &painter.depth.texture;
        context.command_encoder().copy_texture_to_texture(
            depth.as_image_copy(),
            copy.texture.texture.as_image_copy(),
            depth.size(),
        );
    }
}

/// Which side of the surface each pixel sees first, whatever else is in the way.
pub(crate) fn draw_mask(painter: &Painter, context: &mut RenderContext) {
    let (Some([mask, depth]), Some(brush)) = (painter.view.targets.mask.get(), painter.brush(&SIDE)) else { return };
    painter.timed(context, "limpid_mask", |context| {
        let (mask, depth) = (color_attachment(&mask.view, true), scratch_depth(&depth.view, 0.0));
        draw_patches(painter, &mut painter.begin(context, "limpid_mask", &[Some(mask)], Some(depth)), &brush);
    });
}
