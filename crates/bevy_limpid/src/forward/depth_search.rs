//! Finds the depth of the picture where shaders cannot read it, as under MSAA on WebGL2.
//!
//! The depth test still works there. Each pass draws a few layers through a pixel's last estimate, from near to far, and
//! the farthest layer that passes the test becomes its next estimate.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use crate::gpu::painter::Painter;
use crate::gpu::pass::{Depth, Drawing, Pass, Target};
use crate::gpu::resources::filled_attachment;
use crate::gpu::slots::Slot::FoundDepth;
use crate::light::SceneGroup;
use crate::view::targets::ESTIMATE_FORMAT;

/// As in `depth_search.wgsl`.
const PASSES: u32 = 5;
const LAYERS: u32 = 6;

pub(super) const NARROW: Pass = Pass::draw(
    "forward/depth_search",
    "narrow",
    SceneGroup::Empty,
    &[FoundDepth],
    Drawing { target: Target::OwnWithSamples(ESTIMATE_FORMAT), depth: Depth::Tested, ..Drawing::fullscreen(None) },
);

/// Each pixel's depth along the camera's axis, m, from the viewport's `first_row` down. `None` where it can be read.
pub(super) fn search<'a>(painter: &'a Painter, context: &mut RenderContext, first_row: u32) -> Option<&'a TextureView> {
    let view = painter.view;
    let [samples, even, odd] = view.targets.depth_search.get().filter(|_| !view.variant.can_read_depth)?;
    let [into_even, into_odd] =
        [odd, even].map(|last| painter.brush_with(&NARROW, &[(FoundDepth, last.view.into_binding())]));
    let turns = [(into_even?, even), (into_odd?, odd)];
    let corner = painter.camera.viewport.as_ref().map_or(UVec2::ZERO, |it| it.physical_position);
    let size = view.targets.shape.viewport;
    painter.timed(context, "limpid_depth_search", |context| {
        for (number, (brush, estimate)) in (0..PASSES).zip(turns.iter().cycle()) {
            let attachment = filled_attachment(&estimate.view, Some(&samples.view), LinearRgba::NONE);
            let depth = painter.depth.get_attachment(StoreOp::Store);
            let mut pass = painter.begin(context, "limpid_depth_search", &[Some(attachment)], Some(depth));
            pass.set_scissor_rect(corner.x, corner.y + first_row, size.x, size.y - first_row);
            brush.load(&mut pass);
            pass.draw(0..3, number * LAYERS..(number + 1) * LAYERS);
            painter.count_draw(LAYERS);
        }
    });
    Some(&turns[(PASSES as usize - 1) % 2].1.view)
}
