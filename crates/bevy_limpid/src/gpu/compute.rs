//! Runs a view's compute passes.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::bevy_bindings::BoundGroup;
use super::context::Own;
use super::pipelines::PipelineId;
use super::{Pass, PassContext};

impl PassContext<'_> {
    /// Runs a series of dispatches in one timed compute pass, and says whether all of them were ready.
    pub fn compute(&self, context: &mut RenderContext, work: impl FnOnce(&mut Dispatcher)) -> bool {
        self.timed(context, |context| {
            let descriptor = ComputePassDescriptor { label: Some(self.name.get()), ..default() };
            let pass = context.command_encoder().begin_compute_pass(&descriptor);
            let mut dispatcher = Dispatcher { context: self, pass, is_whole: true };
            work(&mut dispatcher);
            dispatcher.is_whole
        })
    }
}

/// A compute pass under way. Once one dispatch is not ready, the rest are skipped, since they may depend on it.
pub(crate) struct Dispatcher<'a> {
    pub(super) context: &'a PassContext<'a>,
    pass: ComputePass<'a>,
    pub(super) is_whole: bool,
}

impl Dispatcher<'_> {
    pub fn dispatch(&mut self, pass: &'static Pass, workgroups: UVec3, own: &Own) {
        match self.context.bind_groups(pass, own) {
            Some((id, bevy, own)) => self.run(id, bevy, &own, workgroups),
            None => self.is_whole = false,
        }
    }

    /// Dispatches a pass whose workgroups are 8 × 8, with an invocation for each of so many texels.
    pub fn cover(&mut self, pass: &'static Pass, texels: UVec3, own: &Own) {
        self.dispatch(pass, workgroups_for(texels), own);
    }

    pub(super) fn run(&mut self, id: PipelineId, bevy: &BoundGroup, own: &BindGroup, workgroups: UVec3) {
        let PipelineId::Compute(id) = id else { return };
        let Some(pipeline) = self.context.cache().get_compute_pipeline(id).filter(|_| self.is_whole) else { return };
        self.pass.set_pipeline(pipeline);
        self.pass.set_bind_group(0, &bevy.group, &bevy.offsets);
        self.pass.set_bind_group(1, own, &[]);
        self.pass.dispatch_workgroups(workgroups.x, workgroups.y, workgroups.z);
    }
}

pub(super) fn workgroups_for(texels: UVec3) -> UVec3 {
    uvec3(texels.x.div_ceil(8), texels.y.div_ceil(8), texels.z)
}
