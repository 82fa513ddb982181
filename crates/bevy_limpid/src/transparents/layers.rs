//! Draws transparent things from the deepest in the water to the shallowest, with water put in between.

use std::ops::Range;

use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::oit::resolve::{OitResolveBindGroup, OitResolvePipeline, OitResolvePipelineId};
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy::render::render_phase::{SortedRenderPhase, TrackedRenderPass};
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::view::ViewUniformOffset;

use super::runs::{Place, Run};
use super::{Plans, SetAside};
use crate::gpu::painter::Painter;
use crate::gpu::pass::{Depth, Drawing, Pass};
use crate::gpu::resources::color_attachment;
use crate::gpu::slots::Slot::*;
use crate::light::SceneGroup;
use crate::surface;
use crate::water::Side;

/// Keeps a constant share of the layer's light, and adds the water's where the layer covers.
const VEILING: Drawing = Drawing {
    depth: Depth::Ignored,
    ..Drawing::fullscreen(Some(BlendState {
        color: BlendComponent {
            src_factor: BlendFactor::DstAlpha,
            dst_factor: BlendFactor::Constant,
            operation: BlendOperation::Add,
        },
        alpha: BlendComponent {
            src_factor: BlendFactor::Zero,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Add,
        },
    }))
};
/// In the order of [`Place::paths`].
const VEILS: [Pass; 2] = [
    Pass::draw("transparents/layer", "veil_from_above", SceneGroup::Empty, &[Sky, Mask], VEILING),
    Pass::draw("transparents/layer", "veil_from_below", SceneGroup::Empty, &[Sky, Mask], VEILING),
];
/// Indices of [`VEILS`].
const FROM_ABOVE: usize = 0;
const FROM_BELOW: usize = 1;
const LAY_OVER: Pass = Pass::draw(
    "transparents/layer",
    "lay_over",
    SceneGroup::Empty,
    &[Layer],
    Drawing::fullscreen(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
);

/// What a camera needs the moment that it dives.
pub(crate) const UNDERWATER_PASSES: [&Pass; 2] = [&VEILS[FROM_BELOW], &LAY_OVER];
pub(crate) const PASSES: [&Pass; 3] = [&VEILS[0], &VEILS[1], &LAY_OVER];

/// The view's transparent things, once they can be drawn.
struct Things<'a> {
    painter: &'a Painter<'a>,
    phase: &'a SortedRenderPhase<Transparent3d>,
    runs: &'a [Run],
    /// The pipeline that sorts and blends their fragments, if the camera has Bevy's order-independent transparency.
    resolver: Option<&'a RenderPipeline>,
}

impl<'a> Things<'a> {
    fn of(painter: &'a Painter) -> Option<Self> {
        let (world, view) = (painter.world, painter.world.entity(painter.entity));
        let resolver = match view.contains::<OrderIndependentTransparencySettings>() {
            // Fragments that were stored and never resolved would corrupt the next frame's.
            true => Some(world.resource::<PipelineCache>().get_render_pipeline(view.get::<OitResolvePipelineId>()?.0)?),
            false => None,
        };
        let [plan, _] = world.resource::<Plans>().0.get(&painter.entity)?;
        let phase = world.resource::<SetAside>().transparent.as_ref().filter(|phase| !phase.items.is_empty())?;
        Some(Self { painter, phase, runs: &plan.runs, resolver })
    }

    fn draw(&self, pass: &mut TrackedRenderPass<'a>, items: Range<usize>) {
        let items = items.start.min(self.phase.items.len())..items.end.min(self.phase.items.len());
        if let Err(error) = self.phase.render_range(pass, self.painter.world, self.painter.entity, items) {
            error!("Cannot draw a transparent thing: {error:?}");
        }
    }

    /// Fills one of the two layers with the things that `is_wanted` picks, each behind its own path through the water.
    fn fill(&self, context: &mut RenderContext, layer: usize, from: usize, is_wanted: impl Fn(Place) -> bool) {
        let painter = self.painter;
        let (Some(layers), Some(veil)) = (painter.view.targets.layers.get(), painter.brush(&VEILS[from])) else {
            return;
        };
        let samples = painter.view.targets.layer_samples.get().map(|[samples]| &samples.view);
        let mut runs: Vec<&Run> = self.runs.iter().filter(|run| is_wanted(run.place)).collect();
        runs.sort_by(|a, b| b.place.paths[from].total_cmp(&a.place.paths[from]));
        let slices: Vec<&[&Run]> = runs.chunk_by(|a, b| a.place.paths[from] == b.place.paths[from]).collect();

        // A last pass with no things puts in the water between the nearest of them and the eye.
        let mut behind: Option<f32> = None;
        for slice in slices.into_iter().chain([[].as_slice()]) {
            let path = slice.first().map_or(0.0, |run| run.place.paths[from]);
            let mut attachment = color_attachment(samples.unwrap_or(&layers[layer].view), behind.is_none());
            attachment.resolve_target = samples.filter(|_| slice.is_empty()).map(|_| &*layers[layer].view);
            let depth = painter.depth.get_attachment(StoreOp::Store);
            let mut pass = painter.begin(context, "limpid_layer", &[Some(attachment)], Some(depth));
            if let Some(behind) = behind.replace(path).filter(|behind| *behind > path) {
                // The shader needs the same share as the blend, and gets it as its instance, in three sets of 10 bits.
                let kept = (painter.water.optics_of(painter.setting.immersion.home.body).contrast_left(behind - path)
                    * 1023.0)
                    .round();
                let instance = kept.as_uvec3().dot(uvec3(1, 1 << 10, 1 << 20));
                veil.load(&mut pass);
                pass.set_blend_constant(LinearRgba::from_vec3(kept / 1023.0));
                pass.draw(0..3, instance..instance + 1);
                painter.count_draw(1);
            }
            slice.iter().for_each(|run| self.draw(&mut pass, run.items.clone()));
            drop(pass);
            self.resolve_fragments(context, &layers[layer].view);
        }
    }

    /// What Bevy's `oit_resolve` does for the picture, for a layer.
    fn resolve_fragments(&self, context: &mut RenderContext, layer: &TextureView) -> Option<()> {
        let (world, view) = (self.painter.world, self.painter.world.entity(self.painter.entity));
        let (pipeline, fragments, offset) =
            (self.resolver?, world.get_resource::<OitResolveBindGroup>()?, view.get::<ViewUniformOffset>()?);
        let layout = world
            .resource::<PipelineCache>()
            .get_bind_group_layout(&world.get_resource::<OitResolvePipeline>()?.oit_depth_bind_group_layout);
        let depth = context.render_device().create_bind_group(
            "limpid layer",
            &layout,
            &BindGroupEntries::single(self.painter.depth.view()),
        );
        let mut pass = self.painter.begin(context, "limpid_layer", &[Some(color_attachment(layer, false))], None);
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, fragments, &[offset.offset]);
        if !view.contains::<DepthPrepass>() {
            pass.set_bind_group(1, &depth, &[]);
        }
        pass.draw(0..3, 0..1);
        Some(())
    }
}

/// Fills the layers that the surface looks through to.
///
/// A depth test can keep the part of a thing that is in front of the surface, but not the part behind. So things are
/// drawn whole, those that may straddle the surface are drawn again behind its depth, and the surface subtracts.
pub(crate) fn draw_beyond(painter: &Painter, context: &mut RenderContext) {
    let side = painter.setting.immersion.side;
    let Some(things) = Things::of(painter) else { return };
    painter.timed(context, "limpid_beyond", |context| {
        things.fill(context, 0, FROM_ABOVE, |place| place.may_be_beyond(side));
        let straddles = |place: Place| place.may_be_beyond(side) && place.may_be_near(side);
        if things.runs.iter().any(|run| straddles(run.place)) {
            surface::draw_depth(painter, context);
            things.fill(context, 1, FROM_ABOVE, straddles);
        }
    });
}

/// Draws what is on the camera's side of the surface. The depth test leaves out the rest.
pub(crate) fn draw_near(painter: &Painter, context: &mut RenderContext) {
    let Some(things) = Things::of(painter) else { return };
    if painter.setting.immersion.side == Side::Air {
        let depth = painter.depth.get_attachment(StoreOp::Store);
        let mut pass = painter.begin(
            context,
            "main_transparent_pass_3d",
            &[Some(painter.target.get_color_attachment())],
            Some(depth),
        );
        things.draw(&mut pass, 0..things.phase.items.len());
    } else {
        painter.timed(context, "limpid_near", |context| {
            things.fill(context, 0, FROM_BELOW, |_| true);
            painter.fullscreen(context, &LAY_OVER);
        });
    }
}
