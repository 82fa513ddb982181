//! Decides whether a frame was complete, and times out if it never is.

use std::time::{Duration, Instant};

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{CachedPipeline, CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy_limpid::prelude::{WaterQuery, WaterStats};

use crate::failure::Failure;
use crate::{engine, spawn};

/// Waiting ends when both this long and [`PATIENCE_FRAMES`] have passed with no progress: on a busy machine either
/// alone can pass while a shader loads.
const PATIENCE: Duration = Duration::from_secs(10);
const PATIENCE_FRAMES: u32 = 20;

#[derive(Default)]
pub(super) struct Readiness {
    compiled_pipelines: usize,
    /// When progress stopped, and the frames drawn since.
    stall: Option<(Instant, u32)>,
}

impl Readiness {
    pub fn start_waiting(&mut self) {
        self.stall = None;
    }

    /// Judges the frame that `app` has just drawn.
    pub fn frame_was_whole(&mut self, app: &mut App) -> Result<bool, Failure> {
        let cache = app.sub_app(RenderApp).world().resource::<PipelineCache>();
        let (compiled, waiting): (Vec<_>, Vec<_>) =
            cache.pipelines().partition(|pipeline| matches!(pipeline.state, CachedPipelineState::Ok(_)));
        let waiting =
            waiting.into_iter().filter(|it| has_shader(it)).map(engine::label_of).collect::<Vec<_>>().join(", ");
        // Work that is prepared before the pipelines compile, such as the sky's light, uses a new one a frame later.
        let has_new_pipelines = std::mem::replace(&mut self.compiled_pipelines, compiled.len()) != compiled.len();

        let world = app.world_mut();
        if has_new_pipelines || engine::models::is_loading(world) || is_baking(world) {
            self.stall = None;
            return Ok(false);
        }
        let missing = if !waiting.is_empty() {
            format!("a shader or one of its imports never loaded, for: {waiting}")
        } else if spawn::awaits_sky_light(world) {
            "this GPU cannot make the atmosphere's environment map".to_owned()
        } else if is_water_missing(world) {
            "the water was never drawn".to_owned()
        } else {
            return Ok(true);
        };

        let (since, frames) = self.stall.get_or_insert((Instant::now(), 0));
        *frames += 1;
        if since.elapsed() > PATIENCE && *frames > PATIENCE_FRAMES { Err(Failure::other(missing)) } else { Ok(false) }
    }
}

/// Bevy queues a compute pipeline with no shader on a device that has no storage buffers.
fn has_shader(pipeline: &CachedPipeline) -> bool {
    !matches!(&pipeline.descriptor, PipelineDescriptor::ComputePipelineDescriptor(it) if it.shader == Handle::default())
}

pub(super) fn is_baking(world: &mut World) -> bool {
    world.contains_resource::<WaterStats>()
        && world.run_system_cached(|water: WaterQuery| water.is_surveying()).unwrap_or(false)
}

fn is_water_missing(world: &mut World) -> bool {
    let mut bodies = world.query_filtered::<(&InheritedVisibility, Option<&RenderLayers>), spawn::AnyWater>();
    let is_shown = bodies.iter(world).any(|(shown, layers)| shown.get() && layers != Some(&RenderLayers::none()));
    is_shown && !world.get_resource::<WaterStats>().is_some_and(|stats| stats.latest().drawn)
}
