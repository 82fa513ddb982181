//! Linear waves with their true dispersion, by FFT (after Tessendorf 2014). Each level holds two octaves of wavelength,
//! and foam that lasts as long as its waves do.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::view::ExtractedView;

use super::RippleHeights;
use super::catch_up::CatchUp;
use super::level::Level;
use super::shared::{LINES_PER_GROUP, Push, RIPPLE_CELLS, RIPPLE_LEVELS, RippleLevels, Tick};
use super::sight::Sight;
use crate::WaterStats;
use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::NearbyMaps;
use crate::fields::nearby::shared::FIRST_RIPPLE_LAYER;
use crate::gpu::shared::{LIST, OUTPUT, SCRATCH, SOURCE};
use crate::gpu::{Gpu, Pass, Slot, zeroed_buffer};
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, Step, ViewContext, WaterView};

pub(crate) const SIMULATION: Step = Step::new("limpid_ripples", PASSES, simulate);

const fn pass(shader: &'static str, entry: &'static str) -> Pass {
    const SLOTS: &[&[Slot]] = &[WATER, &[SOURCE, SCRATCH, LIST, OUTPUT]];
    Pass::compute(shader, entry, SLOTS)
}
const READ_WATER: Pass = pass("fields/ripples/maps", "read_water");
const STIR: Pass = pass("fields/ripples/step", "stir_rows");
const PROPAGATE: Pass = pass("fields/ripples/step", "propagate_columns");
const FINISH: Pass = pass("fields/ripples/step", "finish_rows");
const SHOW: Pass = pass("fields/ripples/maps", "show");
const PASSES: &[&Pass] = &[&READ_WATER, &STIR, &PROPAGATE, &FINISH, &SHOW];

/// A view's simulation. It exists while anything disturbs the water near the camera, even if no water is in view.
#[derive(Component, Default)]
struct Simulation(Option<State>);

struct State {
    /// The levels as the GPU holds them, and as they will be after this frame's ticks.
    levels: [Level; RIPPLE_LEVELS],
    next: [Level; RIPPLE_LEVELS],
    epoch: u32,
    /// Whether this frame's ticks have run.
    is_done: AtomicBool,
    /// See `state.wgsl`.
    planes: Buffer,
    ticks: DynamicUniformBuffer<Tick>,
    /// Each tick's offset in the buffer of ticks, and how many levels it steps.
    offsets: Vec<(u32, u32)>,
    pushes: RawBufferVec<Push>,
}

impl State {
    fn bytes(&self) -> u64 {
        [Some(&self.planes), self.ticks.buffer(), self.pushes.buffer()].into_iter().flatten().map(|it| it.size()).sum()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.keep_with::<WaterView, Simulation>()
        .prepare_water(Prepare::Find, catch_up)
        .prepare_water(Prepare::Fields, prepare);
}

/// Works out the ticks that bring each camera's ripples up to this frame.
fn catch_up(
    water: If<Res<ExtractedWater>>,
    mut views: Query<(&WaterView, &ExtractedView, &mut Simulation, &mut RippleHeights)>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    let log = &water.disturbances;
    for (view, extracted, mut simulation, mut heights) in &mut views {
        let held = simulation.0.as_mut().filter(|held| held.epoch == log.epoch);
        let levels = held.map(|held| if std::mem::take(held.is_done.get_mut()) { held.next } else { held.levels });
        let levels = levels.unwrap_or(std::array::from_fn(Level::new));
        let is_wanted = view.setting.quality.ripples && view.path.has(&SIMULATION) && !log.is_empty();
        let sight = Sight::new(extracted, water.space, view.reference().level).filter(|_| is_wanted);
        let work = sight.map(|sight| CatchUp::new(levels, &sight, log, water.seconds));
        let Some(work) = work.filter(|work| work.levels.iter().any(Level::is_active)) else {
            simulation.0 = None;
            continue;
        };
        let state = simulation.0.get_or_insert_with(|| {
            let bytes = 3 * RIPPLE_LEVELS * RIPPLE_CELLS * RIPPLE_CELLS * size_of::<Vec4>();
            State {
                levels,
                next: levels,
                epoch: log.epoch,
                is_done: default(),
                planes: zeroed_buffer(&gpu.device, "limpid ripples", bytes, BufferUsages::STORAGE),
                ticks: default(),
                offsets: Vec::new(),
                pushes: RawBufferVec::new(BufferUsages::STORAGE),
            }
        });
        (state.levels, state.next, state.epoch, *state.is_done.get_mut()) = (levels, work.levels, log.epoch, false);
        state.ticks.clear();
        state.offsets = work.ticks.iter().map(|tick| (state.ticks.push(tick), tick.count)).collect();
        state.ticks.write_buffer(&gpu.device, &gpu.queue);
        state.pushes.reserve(work.pushes.len().next_power_of_two(), &gpu.device);
        *state.pushes.values_mut() = work.pushes;
        state.pushes.write_buffer(&gpu.device, &gpu.queue);
        // A level's waves break before they are 0.7 of its cell high.
        let height = |level: Level| water.wake_reach().min(0.7 * level.cell() as f32);
        heights.0 = state.next.map(|level| if level.is_active() { height(level) } else { 0.0 });
        stats.add_memory("ripples", state.bytes());
    }
}

fn prepare(water: If<Res<ExtractedWater>>, mut views: Query<(&mut WaterView, &Simulation, &mut NearbyMaps)>) {
    for (mut view, simulation, mut nearby) in &mut views {
        let Some(state) = &simulation.0 else { continue };
        let levels = state.next.map(|level| level.for_shaders(view.camera.viewpoint.anchor));
        view.frame.write(&RippleLevels { levels, reach: water.wake_reach() });
        nearby.require(FIRST_RIPPLE_LAYER + RIPPLE_LEVELS as u32 - 1);
    }
}

/// Runs the ticks that are due, and then a last, short one that is shown and not kept.
fn simulate(view: &ViewContext, context: &mut RenderContext) {
    let Some(Simulation(Some(state))) = view.get() else { return };
    let (Some(buffer), Some(pushes), Some(output), Some(&(last, shown))) =
        (state.ticks.buffer(), state.pushes.buffer(), NearbyMaps::output(view), state.offsets.last())
    else {
        return;
    };
    let bound = |offset: u32| {
        let tick = BufferBinding { buffer, offset: offset.into(), size: Some(Tick::min_size()) };
        [
            (SOURCE, BindingResource::Buffer(tick)),
            (SCRATCH, state.planes.as_entire_binding()),
            (LIST, pushes.as_entire_binding()),
            (OUTPUT, output.clone()),
        ]
    };
    let is_whole = view.compute(context, |dispatcher| {
        let texels = UVec2::splat(RIPPLE_CELLS as u32).extend(shown);
        dispatcher.cover(&READ_WATER, texels, &bound(last));
        for &(offset, levels) in &state.offsets {
            for pass in [&STIR, &PROPAGATE, &FINISH] {
                dispatcher.dispatch(pass, uvec3(RIPPLE_CELLS as u32 / LINES_PER_GROUP, levels, 1), &bound(offset));
            }
        }
        dispatcher.cover(&SHOW, texels, &bound(last));
    });
    state.is_done.store(is_whole, Ordering::Relaxed);
}
