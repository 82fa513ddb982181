//! Runs a view's render passes.

use std::ops::Range;

use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::{BoundPipeline, Pass, PassContext};

/// Geometry that is ready to be drawn in the scene. Several can share one render pass.
pub(crate) enum Draw<'a> {
    /// So many triangles, which the vertex shader makes.
    Triangles(BoundPipeline<'a>, u32),
    /// Whatever the function draws with these.
    Custom(Vec<BoundPipeline<'a>>, for<'p> fn(&'p PassContext, &mut TrackedRenderPass<'p>, &'p [BoundPipeline])),
}

impl PassContext<'_> {
    /// `None` while the pipeline compiles.
    pub fn triangles(&self, pass: &'static Pass, count: u32) -> Option<Draw<'_>> {
        Some(Draw::Triangles(self.bind(pass, &[])?, count))
    }

    /// Draws to the view's colour, depth and any motion vectors, in one timed render pass.
    pub fn draw_in_scene(&self, context: &mut RenderContext, draws: &[Draw]) {
        let motion = self.get::<ViewPrepassTextures>().and_then(|prepass| prepass.motion_vectors.as_ref());
        self.timed(context, |context| {
            let colors = [self.target.get_color_attachment()].into_iter().chain(motion.map(|it| it.get_attachment()));
            let colors: Vec<Option<RenderPassColorAttachment>> = colors.map(Some).collect();
            let mut pass = self.begin(context, &colors, Some(self.depth.get_attachment(StoreOp::Store)));
            for draw in draws {
                match draw {
                    Draw::Triangles(pipeline, count) => self.draw(&mut pass, pipeline, 0..*count, 0..1),
                    Draw::Custom(pipelines, draw) => draw(self, &mut pass, pipelines),
                }
            }
        });
    }

    /// Draws so many triangles over the view's colour, with no depth, in one timed render pass.
    pub fn draw_over(&self, context: &mut RenderContext, pass: &'static Pass, triangles: u32) {
        let Some(pipeline) = self.bind(pass, &[]) else { return };
        self.timed(context, |context| {
            let mut pass = self.begin(context, &[Some(self.target.get_color_attachment())], None);
            self.draw(&mut pass, &pipeline, 0..triangles, 0..1);
        });
    }

    /// Begins a render pass within the view's viewport.
    pub fn begin<'a>(
        &self,
        context: &'a mut RenderContext,
        color_attachments: &[Option<RenderPassColorAttachment>],
        depth_stencil_attachment: Option<RenderPassDepthStencilAttachment>,
    ) -> TrackedRenderPass<'a> {
        let mut pass = self.begin_whole(context, color_attachments, depth_stencil_attachment);
        let resolution = self.get::<MainPassResolutionOverride>();
        if let Some(viewport) = Viewport::from_viewport_and_override(self.camera.viewport.as_ref(), resolution) {
            pass.set_camera_viewport(&viewport);
        }
        pass
    }

    /// Begins a render pass over the whole of its targets.
    pub fn begin_whole<'a>(
        &self,
        context: &'a mut RenderContext,
        color_attachments: &[Option<RenderPassColorAttachment>],
        depth_stencil_attachment: Option<RenderPassDepthStencilAttachment>,
    ) -> TrackedRenderPass<'a> {
        let label = Some(self.name.get());
        let descriptor = RenderPassDescriptor { label, color_attachments, depth_stencil_attachment, ..default() };
        context.begin_tracked_render_pass(descriptor)
    }

    /// Draws triangles that the vertex shader makes.
    pub fn draw<'a>(
        &self,
        pass: &mut TrackedRenderPass<'a>,
        pipeline: &'a BoundPipeline,
        triangles: Range<u32>,
        instances: Range<u32>,
    ) {
        self.count_draw((triangles.len() * instances.len()) as u32);
        pipeline.set(pass);
        pass.draw(3 * triangles.start..3 * triangles.end, instances);
    }

    pub fn count_draw(&self, triangles: u32) {
        let mut record = self.record.borrow_mut();
        record.draw_calls += 1;
        record.triangles += triangles;
    }
}
