//! Makes the waves on the GPU, by FFT.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use bytemuck::Zeroable;
use limpid_core::Sea;
use limpid_core::internal::{AREA, CASCADES, RINGS, fixed_point_time};
use limpid_core::shared::{CASCADE_COUNT, CASCADE_SIZE, DISPLACING_CASCADES};

use super::breaking::{has_whitecaps, schedule};
use super::shared::{CascadeStep, MEMORY, Mode, ROWS_PER_GROUP, Synthesis};
use super::{Maker, WaveTextures, needs_spline};
use crate::gpu::shared::{LIST, OUTPUT, REPEATING, SCRATCH, SECOND_OUTPUT, SOURCE};
use crate::gpu::{Gpu, Pass, Slot, zeroed_buffer};
use crate::view::{ExtractedWater, ViewContext};

const fn pass(entry: &'static str) -> Pass {
    const SLOTS: &[&[Slot]] = &[&[SOURCE, LIST, SCRATCH, MEMORY, OUTPUT, SECOND_OUTPUT]];
    Pass::compute("fields/waves/synthesis", entry, SLOTS).same_in_every_view().only_if(|it| it.has_compute)
}
pub(super) const ROWS: Pass = pass("transform_rows");
pub(super) const COLUMNS: Pass = pass("transform_columns");

pub(super) struct Synthesiser {
    modes: Buffer,
    /// The spectra after their rows are transformed.
    halfway: Buffer,
    /// Each cascade's memory of breaking, in full precision, since a short frame changes it by very little.
    memory: Buffer,
    steps: DynamicUniformBuffer<Synthesis>,
    /// Where each of this frame's steps starts.
    offsets: Vec<u32>,
    /// Whether those steps have yet to run. The first view to draw runs them for all.
    pub is_due: AtomicBool,
}

impl Synthesiser {
    pub fn new(device: &RenderDevice) -> Self {
        let storage = |label, size| zeroed_buffer(device, label, size, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        Self {
            modes: storage("limpid modes", CASCADE_COUNT * AREA * size_of::<Mode>()),
            halfway: storage("limpid halfway", (CASCADE_COUNT + DISPLACING_CASCADES) * AREA * size_of::<Vec4>()),
            memory: storage("limpid memory of breaking", CASCADE_COUNT * AREA * size_of::<f32>()),
            steps: default(),
            offsets: Vec::new(),
            is_due: default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        [&self.modes, &self.halfway, &self.memory].into_iter().chain(self.steps.buffer()).map(|it| it.size()).sum()
    }

    pub fn load(&self, sea: &Sea, gpu: &Gpu) {
        gpu.queue.write_buffer(&self.modes, 0, bytemuck::cast_slice(&modes_of(sea)));
    }

    /// `since` is the time that the textures hold, and `layer` the first to take the displacement.
    pub fn queue_steps(&mut self, water: &ExtractedWater, since: Option<f64>, layer: u32, gpu: &Gpu) {
        self.steps.clear();
        let push = |(seconds, forgotten)| self.steps.push(&Synthesis::new(&water.sea, seconds, forgotten, layer));
        self.offsets = schedule(water.seconds, since, has_whitecaps(&water.statistics)).map(push).collect();
        self.steps.write_buffer(&gpu.device, &gpu.queue);
        *self.is_due.get_mut() = true;
    }
}

pub(super) fn synthesise(view: &ViewContext, context: &mut RenderContext) {
    let Some(WaveTextures { maker: Maker::Gpu(own), displacement, slopes, .. }) = WaveTextures::of(view.world) else {
        return;
    };
    let Some(buffer) = own.steps.buffer().filter(|_| own.is_due.load(Ordering::Relaxed)) else { return };
    let is_whole = view.compute(context, |dispatcher| {
        for (index, &offset) in own.offsets.iter().enumerate() {
            let step = BufferBinding { buffer, offset: offset.into(), size: Some(Synthesis::min_size()) };
            let bound = [
                (SOURCE, BindingResource::Buffer(step)),
                (LIST, own.modes.as_entire_binding()),
                (SCRATCH, own.halfway.as_entire_binding()),
                (MEMORY, own.memory.as_entire_binding()),
                (OUTPUT, slopes.levels[0].into_binding()),
                (SECOND_OUTPUT, displacement.binding()),
            ];
            // Steps on the way feed only the memory, which needs only the slopes of the waves that break.
            let layers =
                if index + 1 == own.offsets.len() { CASCADE_COUNT + DISPLACING_CASCADES } else { DISPLACING_CASCADES };
            for pass in [&ROWS, &COLUMNS] {
                dispatcher.dispatch(pass, uvec3(CASCADE_SIZE as u32 / ROWS_PER_GROUP, layers as u32, 1), &bound);
            }
        }
        dispatcher.fill_mips(slopes, REPEATING);
    });
    own.is_due.store(!is_whole, Ordering::Relaxed);
}

impl Synthesis {
    fn new(sea: &Sea, seconds: f64, forgotten: f64, displacement_layer: u32) -> Self {
        let statistics = sea.statistics(seconds);
        let cascades = std::array::from_fn(|index| CascadeStep {
            first_wave_vector: CASCADES[index].wave_vector(IVec2::X).as_vec2(),
            lift: statistics.lift(index),
            per_compression: statistics.cascades[index].slope_variance().max(1e-12).sqrt().recip() as f32,
            filter_order: if needs_spline(&statistics, index) { 4.0 } else { 2.0 },
        });
        Self {
            cascades,
            time: fixed_point_time(seconds),
            progress: sea.progress(seconds),
            chop: statistics.chop,
            forgotten: forgotten as f32,
            displacement_layer,
        }
    }
}

fn modes_of(sea: &Sea) -> Vec<Mode> {
    let [from, to] = sea.amplitudes();
    let mut modes = vec![Mode::zeroed(); CASCADE_COUNT * AREA];
    for ring in RINGS.iter() {
        for mode in &ring.modes {
            let amplitudes = vec2(from[mode.index], to[mode.index]);
            modes[mode.index] = Mode { amplitudes, phase: mode.phase(sea.seed()), frequency: ring.frequency };
        }
    }
    modes
}
