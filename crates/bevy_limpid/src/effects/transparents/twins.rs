//! Copies of the game's own pipelines, with one thing changed. They work for any material.

use std::sync::{Mutex, PoisonError};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Twin {
    /// It has no fragment shader, and writes depth with one sample a pixel.
    DepthAlone,
    /// It leaves the depth buffer as it was.
    ColorAlone,
}

#[derive(Resource, Default)]
pub(super) struct Twins(Mutex<HashMap<(CachedRenderPipelineId, Twin), CachedRenderPipelineId>>);

impl Twins {
    /// `None` until both the original and the twin have compiled.
    pub(super) fn get(
        &self,
        original: CachedRenderPipelineId,
        twin: Twin,
        cache: &PipelineCache,
    ) -> Option<CachedRenderPipelineId> {
        cache.get_render_pipeline(original)?;
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let id = *all.entry((original, twin)).or_insert_with(|| {
            let mut descriptor = cache.get_render_pipeline_descriptor(original).clone();
            if twin == Twin::DepthAlone {
                (descriptor.fragment, descriptor.multisample) = default();
            }
            if let Some(depth) = &mut descriptor.depth_stencil {
                depth.depth_write_enabled = Some(twin == Twin::DepthAlone);
                if twin == Twin::DepthAlone {
                    depth.depth_compare = Some(CompareFunction::GreaterEqual);
                }
            }
            cache.queue_render_pipeline(descriptor)
        });
        cache.get_render_pipeline(id).map(|_| id)
    }
}
