//! Catches the errors that Bevy would only log, so that no command carries on with a wrong picture.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{CachedPipeline, CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::shader::ShaderCacheError;

use crate::failure::Failure;

/// The first thing that went wrong: a GPU error, a shader that does not compile or a model that does not load.
///
/// Clones share their contents.
#[derive(Resource, Clone, Default)]
pub struct Fault(Arc<Mutex<Option<Failure>>>);

impl Fault {
    /// Records `failure`, unless an earlier one is waiting: later errors are usually caused by the first.
    pub fn raise(&self, failure: Failure) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(failure);
    }

    /// Hands over the waiting failure, if there is one.
    pub fn check(&self) -> Result<(), Failure> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

pub(crate) struct FaultPlugin;

impl Plugin for FaultPlugin {
    fn build(&self, app: &mut App) {
        let fault = Fault::default();
        app.insert_resource(fault.clone()).insert_resource(RenderErrorHandler(|error, main_world, _| {
            let cause = format!("the GPU failed ({:?}): {}", error.ty, error.description);
            main_world.resource::<Fault>().raise(Failure::other(cause));
            RenderErrorPolicy::StopRendering
        }));
        app.sub_app_mut(RenderApp)
            .insert_resource(fault)
            .add_systems(Render, report_broken_shaders.in_set(RenderSystems::Cleanup));
    }

    fn finish(&self, app: &mut App) {
        // Bevy's own callback reports a frame late, which is too late for the last frame of a picture.
        let fault = app.world().resource::<Fault>().clone();
        app.world().resource::<RenderDevice>().wgpu_device().on_uncaptured_error(Arc::new(move |error| {
            fault.raise(Failure::other(format!("the GPU refused a command: {error}")));
        }));
    }
}

fn report_broken_shaders(mut pipelines: ResMut<PipelineCache>, fault: Res<Fault>) {
    let failure = pipelines.pipelines().find_map(|pipeline| match &pipeline.state {
        CachedPipelineState::Err(
            error @ (ShaderCacheError::ProcessShaderError(_) | ShaderCacheError::CreateShaderModule(_)),
        ) => Some(Failure::other(format!("the shader of `{}` does not compile: {error}", label_of(pipeline)))),
        _ => None,
    });
    if let Some(failure) = failure {
        // Bevy logs the offending source lines when it next looks at the pipeline.
        pipelines.process_queue();
        fault.raise(failure);
    }
}

/// A pipeline's name, for messages.
pub(crate) fn label_of(pipeline: &CachedPipeline) -> &str {
    let label = match &pipeline.descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(descriptor) => &descriptor.label,
        PipelineDescriptor::ComputePipelineDescriptor(descriptor) => &descriptor.label,
    };
    label.as_deref().unwrap_or("an unnamed pipeline")
}
