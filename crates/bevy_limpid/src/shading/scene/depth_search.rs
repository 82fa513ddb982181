//! Finds the depth of the scene where shaders cannot read it, as under MSAA on WebGL2.
//!
//! The depth test still works there. Each pass draws a few layers round a pixel's last estimate, from near to far, and
//! the farthest layer that passes the test becomes its next estimate.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::copy::first_row;
use super::shared::{FOUND_DEPTH, SEARCH_LAYERS, SEARCH_PASSES};
use crate::WaterStats;
use crate::gpu::{Depth, Drawing, Gpu, Occasional, Pass, Spec, Target, filled_attachment};
use crate::view::shared::UNIFORMS;
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext, WaterView};

pub(crate) const DEPTH_SEARCH: Step =
    Step::new("limpid_depth_search", &[&NARROW], search).with_state::<Estimates>().needed(Need::Always);

const FORMAT: TextureFormat = TextureFormat::R16Float;
const NARROW: Pass = Pass::draw(
    "shading/scene/depth_search",
    "narrow",
    &[UNIFORMS, &[FOUND_DEPTH]],
    Drawing { target: Target::OwnWithSamples(FORMAT), depth: Depth::Tested, ..Drawing::fullscreen(None) },
)
.only_if(|variant| !variant.can_read_depth);

#[derive(Component, Default)]
struct Estimates {
    /// The multisampled target, and the two textures that it is resolved to in turn.
    samples: Occasional,
    resolved: [Occasional; 2],
}

/// Each pixel's depth along the camera's axis, m. `None` where shaders can read the depth buffer.
pub(super) fn result<'a>(view: &ViewContext<'a>) -> Option<&'a TextureView> {
    let estimates = view.get::<Estimates>().filter(|_| !view.variant.can_read_depth)?;
    Some(&estimates.resolved[(SEARCH_PASSES as usize - 1) % 2].get()?.view)
}

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Shading, prepare);
}

fn prepare(mut views: Query<(&WaterView, &mut Estimates)>, Gpu { device, .. }: Gpu, stats: Res<WaterStats>) {
    for (view, mut own) in &mut views {
        let (spec, is_needed) = (view.target_spec("limpid depth search", FORMAT), !view.variant.can_read_depth);
        stats.add_memory("scene", own.samples.keep(&device, Spec { samples: view.variant.samples, ..spec }, is_needed));
        stats.add_memory("scene", own.resolved.iter_mut().map(|it| it.keep(&device, spec, is_needed)).sum());
    }
}

fn search(view: &ViewContext, context: &mut RenderContext) {
    let Some(own) = view.get::<Estimates>().filter(|_| !view.variant.can_read_depth) else { return };
    let (Some(samples), [Some(even), Some(odd)]) = (own.samples.get(), own.resolved.each_ref().map(Occasional::get))
    else {
        return;
    };
    let [Some(into_even), Some(into_odd)] =
        [odd, even].map(|last| view.bind(&NARROW, &[(FOUND_DEPTH, last.view.into_binding())]))
    else {
        return;
    };
    let corner = view.camera.viewport.as_ref().map_or(UVec2::ZERO, |it| it.physical_position);
    let (size, first_row) = (view.state.viewport_size, first_row(view));
    view.timed(context, |context| {
        for (number, (pipeline, estimate)) in
            (0..SEARCH_PASSES).zip([(&into_even, even), (&into_odd, odd)].into_iter().cycle())
        {
            let attachment = filled_attachment(&estimate.view, Some(&samples.view), LinearRgba::NONE);
            let mut pass = view.begin(context, &[Some(attachment)], Some(view.depth.get_attachment(StoreOp::Store)));
            pass.set_scissor_rect(corner.x, corner.y + first_row, size.x, size.y - first_row);
            view.draw(&mut pass, pipeline, 0..1, number * SEARCH_LAYERS..(number + 1) * SEARCH_LAYERS);
        }
    });
}
