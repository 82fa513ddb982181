//! Runs a view's compute passes.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use super::binding::Bound;
use super::painter::Painter;
use super::pass::Pass;
use super::pipelines::PipelineId;
use super::resources::Map;
use crate::fields::{FieldPipelines, fill_mips};

impl Painter<'_> {
    /// Runs a series of dispatches, and says whether all of them were ready.
    pub fn compute(&self, context: &mut RenderContext, name: &'static str, work: impl FnOnce(&mut Job)) -> bool {
        let is_whole = self.timed(context, name, |context| {
            let pass =
                context.command_encoder().begin_compute_pass(&ComputePassDescriptor { label: Some(name), ..default() });
            let mut job = Job { painter: self, pass, is_whole: true };
            work(&mut job);
            job.is_whole
        });
        self.is_whole.set(self.is_whole.get() && is_whole);
        is_whole
    }
}

/// A compute pass under way. Once one dispatch is not ready, those that depend on it are skipped too.
pub(crate) struct Job<'a> {
    painter: &'a Painter<'a>,
    pass: ComputePass<'a>,
    is_whole: bool,
}

impl Job<'_> {
    pub fn dispatch(&mut self, pass: &Pass, groups: UVec3, bound: &Bound) {
        let painter = self.painter;
        let ready = painter.pipeline(pass).filter(|_| self.is_whole).and_then(|compiled| {
            let PipelineId::Compute(id) = compiled.id else { return None };
            Some((painter.cache().get_compute_pipeline(id)?, painter.bind(pass, &compiled.layout, bound)?))
        });
        let Some((pipeline, bindings)) = ready else {
            self.is_whole = false;
            return;
        };
        let scene = &painter.scene[pass.scene as usize];
        self.pass.set_pipeline(pipeline);
        self.pass.set_bind_group(0, &scene.group, &scene.offsets);
        self.pass.set_bind_group(1, &bindings, &[]);
        self.pass.dispatch_workgroups(groups.x, groups.y, groups.z);
    }

    /// Dispatches a pass whose workgroups are 8 × 8, once for each of so many texels.
    pub fn cover(&mut self, pass: &Pass, texels: UVec3, bound: &Bound) {
        self.dispatch(pass, uvec3(texels.x.div_ceil(8), texels.y.div_ceil(8), texels.z), bound);
    }

    /// `sampler` decides what lies beyond the map's edges.
    pub fn fill_mips(&mut self, map: &Map, sampler: &Sampler) {
        let world = self.painter.world;
        self.is_whole &= fill_mips(
            &mut self.pass,
            map,
            sampler,
            world.resource(),
            world.resource::<FieldPipelines>(),
            world.resource(),
        );
    }
}
