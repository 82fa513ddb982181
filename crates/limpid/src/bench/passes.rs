//! The GPU time of each of the water's passes.

use std::collections::HashMap;

use bevy::diagnostic::{Diagnostic, DiagnosticsStore};
use bevy::render::diagnostic::RenderDiagnosticsPlugin;
use bevy_limpid::prelude::LimpidPlugins;

use super::measure::{median, step_clock, warm_up_pipelines};
use crate::failure::Failure;
use crate::render::{Renderer, Size};
use crate::scene::Scene;
use crate::spawn;

/// Frames between a pass running and its time reaching the main world.
const DIAGNOSTICS_LAG: u32 = 3;

/// Median milliseconds by the name of the span, for the frames in which it ran.
///
/// Bevy's diagnostics slow the frame, so they get a renderer of their own.
pub(super) fn gpu_ms_by_pass(scene: &Scene, size: Size, frames: u32) -> Result<HashMap<String, f64>, Failure> {
    let mut renderer =
        Renderer::without_water(scene, size, |app| _ = app.add_plugins((LimpidPlugins, RenderDiagnosticsPlugin)))?;
    spawn::water(renderer.world_mut(), scene);
    warm_up_pipelines(&mut renderer)?;
    for frame in 0..DIAGNOSTICS_LAG + frames {
        if frame == DIAGNOSTICS_LAG {
            renderer.world_mut().resource_mut::<DiagnosticsStore>().iter_mut().for_each(Diagnostic::clear_history);
        }
        step_clock(&mut renderer);
        renderer.draw()?;
    }

    Ok(times_in(renderer.world().resource()).collect())
}

/// The median GPU time of each span of the frame, ms.
pub(crate) fn times_in(diagnostics: &DiagnosticsStore) -> impl Iterator<Item = (String, f64)> {
    diagnostics.iter().filter_map(|diagnostic| {
        let span = diagnostic.path().as_str().strip_suffix("/elapsed_gpu")?.rsplit('/').next()?;
        (diagnostic.history_len() > 0).then(|| (span.to_owned(), median(diagnostic.values().copied())))
    })
}
