//! Finds and binds one view's pipelines, and keeps a record of what runs.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use bevy::ecs::world::EntityRef;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::encase::internal::WriteInto;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::bevy_bindings::BoundGroup;
use super::pipelines::{Compiled, PipelineId};
use super::{BevyBindings, BevyGroup, Pass, Pipelines, Slot, Variant, bytes_of};

/// Resources for the slots that a pass fills itself, or in place of those that its slots would find.
pub(super) type Own<'a> = [(Slot, BindingResource<'a>)];

/// What one view's passes have done.
#[derive(Default)]
pub(crate) struct Record {
    pub draw_calls: u32,
    pub triangles: u32,
    /// The names under which work was timed, in order.
    pub timed: Vec<&'static str>,
    /// Every pass that was run or prewarmed.
    pub asked_for: Vec<&'static Pass>,
    /// Whether anything was left out, as it is while a pipeline compiles.
    pub is_unfinished: bool,
}

/// Runs one view's passes.
pub(crate) struct PassContext<'w> {
    pub world: &'w World,
    pub entity: EntityRef<'w>,
    pub variant: Variant,
    pub camera: &'w ExtractedCamera,
    pub target: &'w ViewTarget,
    pub depth: &'w ViewDepthTexture,
    /// Labels and times the work under way.
    pub name: Cell<&'static str>,
    pub record: RefCell<Record>,
    bevy: &'w dyn BindsBevy,
    bevy_groups: [OnceCell<Option<BoundGroup>>; 3],
}

/// Hides the lifetimes of a system parameter.
trait BindsBevy {
    fn group(&self, group: BevyGroup, view: Entity, variant: Variant) -> Option<BoundGroup>;
}

impl BindsBevy for BevyBindings<'_, '_> {
    fn group(&self, group: BevyGroup, view: Entity, variant: Variant) -> Option<BoundGroup> {
        self.bind(group, view, variant)
    }
}

/// A render pipeline with its bind groups.
pub(crate) struct BoundPipeline<'a> {
    pipeline: &'a RenderPipeline,
    bevy: &'a BoundGroup,
    own: BindGroup,
}

impl BoundPipeline<'_> {
    pub fn set<'a>(&'a self, pass: &mut TrackedRenderPass<'a>) {
        pass.set_render_pipeline(self.pipeline);
        pass.set_bind_group(0, &self.bevy.group, &self.bevy.offsets);
        pass.set_bind_group(1, &self.own, &[]);
    }
}

impl<'w> PassContext<'w> {
    /// `None` until Bevy has given the view its textures.
    pub fn new(world: &'w World, entity: EntityRef<'w>, variant: Variant, bevy: &'w BevyBindings) -> Option<Self> {
        let (camera, target, depth) = (entity.get()?, entity.get()?, entity.get()?);
        let (name, record, bevy_groups) = default();
        Some(Self { world, entity, variant, camera, target, depth, name, record, bevy, bevy_groups })
    }

    /// One of the view's components.
    pub fn get<T: Component>(&self) -> Option<&'w T> {
        self.entity.get()
    }

    pub fn cache(&self) -> &'w PipelineCache {
        self.world.resource()
    }

    pub fn note_unfinished(&self) {
        self.record.borrow_mut().is_unfinished = true;
    }

    /// Starts to compile a pass that may be needed at short notice.
    pub fn prewarm(&self, pass: &'static Pass) -> Arc<Compiled> {
        self.record.borrow_mut().asked_for.push(pass);
        self.world.resource::<Pipelines>().get(pass, self.variant, self.cache())
    }

    /// Whether a pass could run now. This compiles nothing.
    pub fn is_ready(&self, pass: &Pass) -> bool {
        self.world.resource::<Pipelines>().ready(pass, self.variant, self.cache()).is_some()
    }

    /// A uniform buffer for this frame alone.
    pub fn uniform<T: ShaderType + WriteInto>(&self, value: &T) -> Buffer {
        let (contents, usage) = (&bytes_of(value), BufferUsages::UNIFORM);
        self.device().create_buffer_with_data(&BufferInitDescriptor { label: Some("limpid"), contents, usage })
    }

    /// `None` while the pipeline compiles.
    pub fn bind(&self, pass: &'static Pass, own: &Own) -> Option<BoundPipeline<'_>> {
        let (PipelineId::Render(id), bevy, own) = self.bind_groups(pass, own)? else { return None };
        Some(BoundPipeline { pipeline: self.cache().get_render_pipeline(id)?, bevy, own })
    }

    /// Times `work` on the GPU, under the current name.
    pub fn timed<T>(&self, context: &mut RenderContext, work: impl FnOnce(&mut RenderContext) -> T) -> T {
        let diagnostics = context.diagnostic_recorder();
        let diagnostics = diagnostics.as_deref();
        // On the encoder, because some drivers finish a render pass's work only after its own timestamps.
        let span = diagnostics.time_span(context.command_encoder(), self.name.get());
        let result = work(context);
        span.end(context.command_encoder());
        self.record.borrow_mut().timed.push(self.name.get());
        result
    }

    pub(super) fn device(&self) -> &'w RenderDevice {
        self.world.resource()
    }

    /// The view's own pipeline, or a stand-in while that compiles.
    pub(super) fn pipeline(&self, pass: &'static Pass) -> Option<Arc<Compiled>> {
        Some(self.prewarm(pass)).filter(|it| it.is_ready(self.cache())).or_else(|| {
            self.note_unfinished();
            self.world.resource::<Pipelines>().ready(pass, self.variant, self.cache())
        })
    }

    pub(super) fn bevy_group(&self, group: BevyGroup) -> Option<&BoundGroup> {
        self.bevy_groups[group as usize].get_or_init(|| self.bevy.group(group, self.entity.id(), self.variant)).as_ref()
    }

    pub(super) fn own_group(&self, pass: &Pass, compiled: &Compiled, own: &Own) -> Option<BindGroup> {
        let entry = |slot: &Slot| {
            let given = own.iter().find(|(it, _)| it.binding == slot.binding).map(|(_, resource)| resource.clone());
            let resource = given.or_else(|| slot.resource(self.world, self.entity))?;
            Some(BindGroupEntry { binding: slot.binding, resource })
        };
        let entries: Vec<BindGroupEntry> = compiled.slots.iter().map(entry).collect::<Option<_>>()?;
        Some(self.device().create_bind_group(pass.entry, &compiled.layout, &entries))
    }

    pub(super) fn bind_groups(&self, pass: &'static Pass, own: &Own) -> Option<(PipelineId, &BoundGroup, BindGroup)> {
        let compiled = self.pipeline(pass)?;
        let groups = self.bevy_group(pass.bevy_group).zip(self.own_group(pass, &compiled, own));
        if groups.is_none() {
            self.note_unfinished();
        }
        groups.map(|(bevy, own)| (compiled.id, bevy, own))
    }
}
