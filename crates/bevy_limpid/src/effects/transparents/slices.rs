//! Draws a view's transparent objects apart from the scene, a slice at a time: first their depth, then their colour.

use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::oit::resolve::{OitResolveBindGroup, OitResolvePipeline, OitResolvePipelineId};
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::pbr::{Transmissive3d, ViewTransmissionTexture};
use bevy::prelude::*;
use bevy::render::render_phase::{DrawFunctions, SortedRenderPhase, TrackedRenderPass};
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::view::ViewUniformOffset;

use super::SliceTargets;
use super::aside::SetAside;
use super::runs::{Blending, Item, Place, Run};
use super::sorting::{SortedView, SortedViews};
use super::twins::{Twin, Twins};
use crate::gpu::{PlainTexture, cleared_depth, color_attachment, filled_attachment};
use crate::view::ViewContext;

/// Objects that blend in one way, with about the same water in front of them. They keep Bevy's order.
pub(super) struct Slice<'a> {
    pub place: Place,
    runs: Vec<&'a Run>,
}

/// The view's transparent objects and glass, once they can be drawn.
pub(super) struct Objects<'a> {
    view: &'a ViewContext<'a>,
    pub sorted: &'a SortedView,
    blended: Option<&'a SortedRenderPhase<Transparent3d>>,
    glass: Option<&'a SortedRenderPhase<Transmissive3d>>,
    /// The pipeline that sorts and blends their fragments, if the camera has Bevy's order-independent transparency.
    resolver: Option<&'a RenderPipeline>,
}

impl<'a> Objects<'a> {
    pub fn of(view: &'a ViewContext) -> Option<Self> {
        let (world, camera) = (view.world, view.entity);
        let resolver = match camera.contains::<OrderIndependentTransparencySettings>() {
            // Fragments that were stored and never resolved would corrupt the next frame's.
            true => Some(view.cache().get_render_pipeline(camera.get::<OitResolvePipelineId>()?.0)?),
            false => None,
        };
        let sorted =
            world.resource::<SortedViews>().0.get(&view.entity.id()).filter(|sorted| !sorted.runs.is_empty())?;
        let SetAside { blended, glass } = world.resource();
        Some(Self { view, sorted, blended: blended.as_ref(), glass: glass.as_ref(), resolver })
    }

    /// The slices, from the deepest in the water to the shallowest, by their first path. `merged` maps each object's
    /// place: objects with equal results share a slice, and those with `None` are left out.
    pub fn slices(&self, merged: impl Fn(Place) -> Option<Place>) -> Vec<Slice<'a>> {
        let mut slices: Vec<Slice> = Vec::new();
        for (run, place) in self.sorted.runs.iter().filter_map(|run| Some((run, merged(run.place)?))) {
            match slices.iter_mut().find(|slice| slice.place == place) {
                Some(slice) => slice.runs.push(run),
                None => slices.push(Slice { place, runs: vec![run] }),
            }
        }
        slices.sort_by(|a, b| b.place.paths[0].total_cmp(&a.place.paths[0]));
        slices
    }

    /// Starts compiling what [`Self::draw_depth`] would need for any of them.
    pub fn prewarm(&self) {
        let blended = self.blended.iter().flat_map(|phase| phase.items.values().map(|it| it.pipeline));
        let glass = self.glass.iter().flat_map(|phase| phase.items.values().map(|it| it.pipeline));
        let mut last = None;
        for pipeline in blended.chain(glass).filter(|&it| last.replace(it) != Some(it)) {
            self.view.world.resource::<Twins>().get(pipeline, Twin::DepthAlone, self.view.cache());
        }
    }

    /// Draws all but the glass straight on the scene, as Bevy would have.
    pub fn draw_plainly(&self, context: &mut RenderContext) {
        let view = self.view;
        let (color, depth) = (view.target.get_color_attachment(), view.depth.get_attachment(StoreOp::Store));
        let Some(phase) = self.blended.filter(|phase| !phase.items.is_empty()) else { return };
        let mut pass = view.begin(context, &[Some(color)], Some(depth));
        self.draw_items(&mut pass, phase, 0..phase.items.len(), None);
    }

    pub fn draw_depth(&self, context: &mut RenderContext, slice: &Slice, target: &PlainTexture) {
        let depth = cleared_depth(&target.view, 0.0, StoreOp::Store);
        self.draw(&mut self.view.begin(context, &[], Some(depth)), slice, Some(Twin::DepthAlone));
    }

    /// Draws a slice on a plain background, behind whatever is nearer in the scene.
    pub fn draw_color(
        &self,
        context: &mut RenderContext,
        slice: &Slice,
        (target, background): (&PlainTexture, LinearRgba),
        twin: Option<Twin>,
    ) {
        let view = self.view;
        let samples = view.get::<SliceTargets>().and_then(|it| it.samples.get()).filter(|_| view.variant.samples > 1);
        let color = filled_attachment(&target.view, samples.map(|it| &it.view), background);
        let depth = view.depth.get_attachment(StoreOp::Store);
        self.draw(&mut view.begin(context, &[Some(color)], Some(depth)), slice, twin);
        self.resolve_fragments(context, &target.view);
    }

    /// Sets what shows through glass: a plain colour, for which it borrows `scratch`, or else the scene.
    pub fn back_glass_with(&self, context: &mut RenderContext, fill: Option<LinearRgba>, scratch: &PlainTexture) {
        let Some(behind) = self.view.get::<ViewTransmissionTexture>() else { return };
        if let Some(fill) = fill {
            drop(self.view.begin(context, &[Some(filled_attachment(&scratch.view, None, fill))], None));
        }
        let source = if fill.is_some() { &scratch.texture } else { self.view.target.main_texture() };
        let (from, to) = (source.as_image_copy(), behind.texture.as_image_copy());
        context.command_encoder().copy_texture_to_texture(from, to, source.size());
    }

    fn draw(&self, pass: &mut TrackedRenderPass<'a>, slice: &Slice, twin: Option<Twin>) {
        for run in &slice.runs {
            match (run.place.blending, self.glass, self.blended) {
                (Blending::Glass, Some(phase), _) => self.draw_items(pass, phase, run.items.clone(), twin),
                (Blending::Over | Blending::Multiply, _, Some(phase)) => {
                    self.draw_items(pass, phase, run.items.clone(), twin)
                }
                _ => {}
            }
        }
    }

    fn draw_items<I: Item>(
        &self,
        pass: &mut TrackedRenderPass<'a>,
        phase: &SortedRenderPhase<I>,
        items: std::ops::Range<usize>,
        twin: Option<Twin>,
    ) {
        let (world, entity) = (self.view.world, self.view.entity.id());
        let mut functions = world.resource::<DrawFunctions<I>>().write();
        functions.prepare(world);
        let mut next = items.start;
        while let Some((_, item)) = phase.items.get_index(next).filter(|_| next < items.end) {
            // The first item of a batch draws it all.
            next += item.batch_range().len().max(1);
            let Some(function) = functions.get_mut(item.draw_function()).filter(|_| !item.batch_range().is_empty())
            else {
                continue;
            };
            let own = item.cached_pipeline();
            let pipeline = twin.map_or(Some(own), |it| world.resource::<Twins>().get(own, it, self.view.cache()));
            match pipeline.map(|pipeline| function.draw(world, pass, entity, &item.with_pipeline(pipeline))) {
                Some(Ok(())) => {}
                Some(Err(error)) => error_once!("Cannot draw a transparent object: {error:?}"),
                None => self.view.note_unfinished(),
            }
        }
    }

    /// What Bevy's `oit_resolve` does for the scene, for a slice.
    fn resolve_fragments(&self, context: &mut RenderContext, layer: &TextureView) -> Option<()> {
        let (world, camera) = (self.view.world, self.view.entity);
        let (pipeline, fragments, offset) =
            (self.resolver?, world.get_resource::<OitResolveBindGroup>()?, camera.get::<ViewUniformOffset>()?);
        let layout = world
            .resource::<PipelineCache>()
            .get_bind_group_layout(&world.get_resource::<OitResolvePipeline>()?.oit_depth_bind_group_layout);
        let depth = context.render_device().create_bind_group(
            "limpid_slice",
            &layout,
            &BindGroupEntries::single(self.view.depth.view()),
        );
        let mut pass = self.view.begin(context, &[Some(color_attachment(layer, false))], None);
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, fragments, &[offset.offset]);
        if !camera.contains::<DepthPrepass>() {
            pass.set_bind_group(1, &depth, &[]);
        }
        pass.draw(0..3, 0..1);
        Some(())
    }
}
