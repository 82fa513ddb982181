//! Draws one view's passes, and times and counts them.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::encase::internal::WriteInto;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::binding::Bound;
use super::pass::Pass;
use super::pipelines::{Compiled, PipelineId, Pipelines};
use super::slots::Slot;
use crate::WaterStats;
use crate::fields::Fields;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::frame::standby::Standby;
use crate::light::SceneBindings;
use crate::view::WaterView;

/// All that one view's passes can draw on, for one frame.
pub(crate) struct Painter<'w> {
    pub world: &'w World,
    pub entity: Entity,
    pub water: &'w ExtractedWater,
    pub fields: &'w Fields,
    pub view: &'w WaterView,
    pub setting: &'w ExtractedCameraSetting,
    pub standby: &'w Standby,
    pub camera: &'w ExtractedCamera,
    pub target: &'w ViewTarget,
    pub depth: &'w ViewDepthTexture,
    pub prepass: Option<&'w ViewPrepassTextures>,
    pub resolution: Option<&'w MainPassResolutionOverride>,
    pub scene: [SceneBindings; 3],
    /// Cleared when a pass is skipped because its pipeline is still compiling.
    pub is_whole: Cell<bool>,
}

/// A drawing pass that is ready to go.
pub(crate) struct Brush<'a> {
    pipeline: &'a RenderPipeline,
    scene: &'a SceneBindings,
    /// One for each batch of bodies, if it draws their patches.
    bindings: Vec<BindGroup>,
}

impl Brush<'_> {
    pub fn load<'a>(&'a self, pass: &mut TrackedRenderPass<'a>) {
        self.load_for_batch(pass, 0);
    }

    pub fn load_for_batch<'a>(&'a self, pass: &mut TrackedRenderPass<'a>, batch: usize) {
        pass.set_render_pipeline(self.pipeline);
        pass.set_bind_group(0, &self.scene.group, &self.scene.offsets);
        pass.set_bind_group(1, &self.bindings[batch], &[]);
    }
}

impl Painter<'_> {
    pub fn cache(&self) -> &PipelineCache {
        self.world.resource()
    }

    pub fn can_read_picture(&self) -> bool {
        let can_read = self.target.main_texture().usage().contains(TextureUsages::TEXTURE_BINDING)
            && (self.depth.texture.usage().contains(TextureUsages::TEXTURE_BINDING)
                || !self.view.variant.can_read_depth);
        if !can_read {
            warn_once!("A camera draws no water, because its CameraMainTextureUsages lack TEXTURE_BINDING: add it");
        }
        can_read
    }

    /// Starts compiling passes that may be needed at short notice.
    pub fn foresee(&self, passes: &[&Pass]) {
        for pass in passes {
            self.standby.note(pass);
            self.world.resource::<Pipelines>().get(pass, self.view.variant, self.cache());
        }
    }

    pub fn uniform<T: ShaderType + WriteInto>(&self, value: &T) -> Buffer {
        let mut bytes = encase::UniformBuffer::new(Vec::<u8>::new());
        // Writing to a vector cannot fail.
        let _ = bytes.write(value);
        let descriptor =
            BufferInitDescriptor { label: Some("limpid"), contents: bytes.as_ref(), usage: BufferUsages::UNIFORM };
        self.world.resource::<RenderDevice>().create_buffer_with_data(&descriptor)
    }

    /// `None` while the pipeline compiles.
    pub fn brush(&self, pass: &Pass) -> Option<Brush<'_>> {
        self.brush_with(pass, &[])
    }

    pub fn brush_with(&self, pass: &Pass, bound: &Bound) -> Option<Brush<'_>> {
        let compiled = self.pipeline(pass)?;
        let PipelineId::Render(id) = compiled.id else { return None };
        let bind = |batch: usize| {
            let rows = (Slot::Bodies, self.view.bodies.get(batch)?.buffer()?.as_entire_binding());
            self.bind(pass, &compiled.layout, &[bound, &[rows]].concat())
        };
        let batches = if pass.is_of_patches() { self.view.batches.len() } else { 1 };
        let bindings: Option<Vec<BindGroup>> = (0..batches).map(bind).collect();
        self.is_whole.set(self.is_whole.get() && bindings.is_some());
        Some(Brush {
            pipeline: self.cache().get_render_pipeline(id)?,
            scene: &self.scene[pass.scene as usize],
            bindings: bindings?,
        })
    }

    /// Whether a pass could run now. Unlike asking for its brush, this compiles nothing.
    pub fn is_ready(&self, pass: &Pass) -> bool {
        self.world.resource::<Pipelines>().ready(pass, self.view.variant, self.cache()).is_some()
    }

    /// The view's own, or while that compiles a stand-in.
    pub(super) fn pipeline(&self, pass: &Pass) -> Option<Arc<Compiled>> {
        self.standby.note(pass);
        let (pipelines, variant) = (self.world.resource::<Pipelines>(), self.view.variant);
        Some(pipelines.get(pass, variant, self.cache())).filter(|it| it.is_ready(self.cache())).or_else(|| {
            self.is_whole.set(false);
            pipelines.ready(pass, variant, self.cache())
        })
    }

    /// Begins a render pass within the view's viewport.
    pub fn begin<'a>(
        &self,
        context: &'a mut RenderContext,
        name: &'static str,
        color_attachments: &[Option<RenderPassColorAttachment>],
        depth_stencil_attachment: Option<RenderPassDepthStencilAttachment>,
    ) -> TrackedRenderPass<'a> {
        let descriptor =
            RenderPassDescriptor { label: Some(name), color_attachments, depth_stencil_attachment, ..default() };
        let mut pass = context.begin_tracked_render_pass(descriptor);
        if let Some(viewport) = Viewport::from_viewport_and_override(self.camera.viewport.as_ref(), self.resolution) {
            pass.set_camera_viewport(&viewport);
        }
        pass
    }

    /// Draws one triangle over the picture.
    pub fn fullscreen(&self, context: &mut RenderContext, pass: &Pass) {
        let Some(brush) = self.brush(pass) else { return };
        let mut pass = self.begin(context, pass.entry, &[Some(self.target.get_color_attachment())], None);
        brush.load(&mut pass);
        pass.draw(0..3, 0..1);
        self.count_draw(1);
    }

    /// Draws one triangle over the whole of a texture, for each of some instances.
    pub fn cover(
        &self,
        context: &mut RenderContext,
        brush: &Brush,
        target: RenderPassColorAttachment,
        instances: Range<u32>,
    ) {
        let mut pass =
            context.begin_tracked_render_pass(RenderPassDescriptor { color_attachments: &[Some(target)], ..default() });
        brush.load(&mut pass);
        self.count_draw(instances.len() as u32);
        pass.draw(0..3, instances);
    }

    /// Whether the camera could be under water before a new pipeline had compiled.
    pub fn may_dive(&self) -> bool {
        /// Above the crests, m.
        const DIVING_HEIGHT: f32 = 10.0;
        -self.setting.immersion.depth < self.setting.immersion.reference.reach + DIVING_HEIGHT
    }

    /// Draws so many triangles of the pass's own making over the picture.
    pub fn sprites(&self, context: &mut RenderContext, name: &'static str, pass: &Pass, count: u32) {
        let Some(brush) = self.brush(pass) else { return };
        self.timed(context, name, |context| {
            let depth = self.depth.get_attachment(StoreOp::Store);
            let mut pass = self.begin(context, name, &[Some(self.target.get_color_attachment())], Some(depth));
            brush.load(&mut pass);
            pass.draw(0..3 * count, 0..1);
        });
        self.count_draw(count);
    }

    pub fn count_draw(&self, triangles: u32) {
        self.world.resource::<WaterStats>().record(|frame| {
            frame.draw_calls += 1;
            frame.triangles += triangles;
        });
    }

    /// Times `work` under a name, and lists it in the frame's statistics.
    pub fn timed<T>(
        &self,
        context: &mut RenderContext,
        name: &'static str,
        work: impl FnOnce(&mut RenderContext) -> T,
    ) -> T {
        let diagnostics = context.diagnostic_recorder();
        let diagnostics = diagnostics.as_deref();
        // On the encoder, because some drivers finish a render pass's work only after its own timestamps.
        let span = diagnostics.time_span(context.command_encoder(), name);
        let result = work(context);
        span.end(context.command_encoder());
        self.world.resource::<WaterStats>().record(|frame| frame.passes.push(name));
        result
    }
}
