//! Times several renderers against each other.

use std::time::Instant;

use bevy::post_process::bloom::Bloom;
use bevy_limpid::prelude::WaterStats;

use super::timer::FrameTimer;
use crate::failure::Failure;
use crate::render::{Renderer, progress_bar};

/// Frames drawn before any is timed, for caches to fill and the GPU's clock to rise.
const WARM_UP_FRAMES: u32 = 10;
/// How far the water's clock moves in each frame.
const STEP_SECONDS: f64 = 1.0 / 60.0;

/// What one frame costs, or the median frame. Times are in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The render graph, on the GPU.
    pub gpu_ms: f64,
    /// The whole frame by the wall clock: the CPU's work, then waiting for the GPU's.
    pub wall_ms: f64,
    /// Limpid's systems, on the CPU. Zero where the plugin is absent.
    pub water_cpu_ms: f64,
    /// The part of `water_cpu_ms` that blocks the main thread.
    pub water_main_thread_ms: f64,
    /// The water's draw calls.
    pub draw_calls: f64,
}

/// Times `frames` frames of each renderer, without bloom and with the clock running at 60 Hz.
///
/// The renderers take turns frame by frame, so that a change in the machine's speed affects all equally.
pub fn measure(renderers: &mut [Renderer], frames: u32) -> Result<Vec<Timing>, Failure> {
    let medians = |samples: &Vec<Timing>| {
        let of = |value: fn(&Timing) -> f64| median(samples.iter().map(value));
        Timing {
            gpu_ms: of(|it| it.gpu_ms),
            wall_ms: of(|it| it.wall_ms),
            water_cpu_ms: of(|it| it.water_cpu_ms),
            water_main_thread_ms: of(|it| it.water_main_thread_ms),
            draw_calls: of(|it| it.draw_calls),
        }
    };
    Ok(time_frames(renderers, frames, |_, _| {})?.iter().map(medians).collect())
}

/// Every frame of each renderer. `prepare` is told the frame's number, which is 0 throughout the warm-up.
pub fn time_frames(
    renderers: &mut [Renderer],
    frames: u32,
    prepare: impl Fn(&mut Renderer, u32),
) -> Result<Vec<Vec<Timing>>, Failure> {
    let progress = progress_bar(WARM_UP_FRAMES + frames);
    let mut timers = Vec::new();
    for renderer in renderers.iter_mut() {
        timers.push(FrameTimer::attach(renderer.app_mut())?);
        warm_up_pipelines(renderer)?;
    }

    let mut samples = vec![Vec::new(); renderers.len()];
    for frame in 0..WARM_UP_FRAMES + frames {
        for ((renderer, timer), samples) in renderers.iter_mut().zip(&timers).zip(&mut samples) {
            prepare(renderer, frame.saturating_sub(WARM_UP_FRAMES));
            step_clock(renderer);
            let start = Instant::now();
            // A game does not wait for work in the background, so a timed frame does not either.
            if frame < WARM_UP_FRAMES { renderer.draw() } else { renderer.draw_once() }?;
            let wall_ms = start.elapsed().as_secs_f64() * 1e3;
            let stats = renderer.world().get_resource::<WaterStats>().map(WaterStats::latest).unwrap_or_default();
            if frame >= WARM_UP_FRAMES {
                samples.push(Timing {
                    gpu_ms: timer.last_frame_ms()?,
                    wall_ms,
                    water_cpu_ms: stats.cpu_ms.into(),
                    water_main_thread_ms: stats.main_thread_ms.into(),
                    draw_calls: stats.draw_calls.into(),
                });
            }
        }
        progress.inc(1);
    }
    Ok(samples)
}

/// Turns off bloom, which costs the same with any water, and compiles the other pipelines.
pub(super) fn warm_up_pipelines(renderer: &mut Renderer) -> Result<(), Failure> {
    renderer.camera_mut().remove::<Bloom>();
    renderer.settle()
}

pub(super) fn step_clock(renderer: &mut Renderer) {
    renderer.advance_to(renderer.time() + STEP_SECONDS);
}

/// NaN if there are no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or(f64::NAN, |upper| upper.midpoint(values[(values.len() - 1) / 2]))
}
