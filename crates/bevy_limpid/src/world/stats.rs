//! What the water costs, frame by frame.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::platform::time::Instant;
use bevy::prelude::*;

/// What the water did in one rendered frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Every camera has its water, or has none in view. It is false while pipelines compile, and with no water.
    pub drawn: bool,
    /// Draw calls, over all cameras.
    pub draw_calls: u32,
    /// Triangles, over all cameras.
    pub triangles: u32,
    /// The passes that ran, in order, as Bevy's render diagnostics name them.
    pub passes: Vec<&'static str>,
    /// The size of the water's own textures and buffers.
    pub gpu_bytes: u64,
    /// The same, by what they are for.
    pub memory: BTreeMap<&'static str, u64>,
    /// CPU time in the water's systems, main and render world together, queries aside.
    pub cpu_ms: f32,
    /// The part of that in the main world and in extraction, which holds up the game's own thread.
    pub main_thread_ms: f32,
}

#[derive(Default)]
struct Frames {
    latest: FrameStats,
    current: FrameStats,
    /// Whether a pass of the current frame was skipped.
    is_unfinished: bool,
}

/// The cost of the water, for a game's own overlays and benchmarks.
#[derive(Resource, Clone, Default)]
pub struct WaterStats(Arc<Mutex<Frames>>);

impl WaterStats {
    /// The last frame that finished rendering.
    pub fn latest(&self) -> FrameStats {
        self.frames().latest.clone()
    }

    pub(crate) fn record(&self, change: impl FnOnce(&mut FrameStats)) {
        change(&mut self.frames().current);
    }

    pub(crate) fn note_unfinished(&self) {
        self.frames().is_unfinished = true;
    }

    /// Counts the time until the result is dropped.
    pub(crate) fn time(&self) -> impl Drop + '_ {
        Timer { stats: self, start: Instant::now(), is_on_main_thread: true }
    }

    /// The same, for work on another thread, such as Bevy's rendering thread.
    pub(crate) fn time_aside(&self) -> impl Drop + '_ {
        Timer { stats: self, start: Instant::now(), is_on_main_thread: false }
    }

    /// Counts GPU memory that is held in this frame.
    pub(crate) fn add_memory(&self, name: &'static str, bytes: u64) {
        *self.frames().current.memory.entry(name).or_default() += bytes;
    }

    /// Makes the current frame the latest.
    pub(crate) fn finish_frame(&self, has_water: bool) {
        let mut frames = self.frames();
        let drawn = !std::mem::take(&mut frames.is_unfinished) && has_water;
        let frame = std::mem::take(&mut frames.current);
        frames.latest = FrameStats { drawn, gpu_bytes: frame.memory.values().sum(), ..frame };
    }

    fn frames(&self) -> MutexGuard<'_, Frames> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Timer<'a> {
    stats: &'a WaterStats,
    start: Instant,
    is_on_main_thread: bool,
}

impl Drop for Timer<'_> {
    fn drop(&mut self) {
        let ms = self.start.elapsed().as_secs_f32() * 1e3;
        self.stats.record(|frame| {
            frame.cpu_ms += ms;
            frame.main_thread_ms += if self.is_on_main_thread { ms } else { 0.0 };
        });
    }
}
