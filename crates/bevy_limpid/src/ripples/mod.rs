//! Ripples and wakes: linear waves with their true dispersion, in four nested windows round each camera (after
//! Tessendorf 2014). Each level holds two octaves of wavelength, and foam that lasts as long as its waves do.

mod level;
mod plan;

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;

pub(crate) use self::level::{GpuRippleLevel, Sight};
use self::level::{Level, SIZE};
use self::plan::{Plan, Step};
use crate::WaterStats;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::gpu::painter::Painter;
use crate::gpu::pass::Pass;
use crate::gpu::resources::zeroed_buffer;
use crate::gpu::slots::Slot::{self, *};
use crate::light::SceneGroup;

/// The nested windows round each camera.
pub(crate) const LEVELS: usize = 4;
/// Each workgroup transforms this many lines.
const LINES_PER_GROUP: u32 = 4;

const fn pass(shader: &'static str, entry: &'static str) -> Pass {
    const SLOTS: &[Slot] = &[Source, Scratch, List, Output];
    Pass::compute(shader, entry, SceneGroup::Empty, SLOTS)
}
const SURVEY: Pass = pass("ripples/maps", "survey");
const STIR: Pass = pass("ripples/step", "stir_rows");
const PROPAGATE: Pass = pass("ripples/step", "propagate_columns");
const FINISH: Pass = pass("ripples/step", "finish_rows");
const SHOW: Pass = pass("ripples/maps", "show");
pub(crate) const PASSES: [&Pass; 5] = [&SURVEY, &STIR, &PROPAGATE, &FINISH, &SHOW];

/// On each camera with anything disturbing the water near it. It outlasts a look at the sky.
#[derive(Component)]
pub(crate) struct Ripples {
    /// As the GPU holds them.
    levels: [Level; LEVELS],
    epoch: u32,
    plan: Plan,
    /// Whether `plan` has been carried out.
    is_done: AtomicBool,
    /// See `state.wgsl`.
    state: Buffer,
    steps: RawBufferVec<Step>,
    stamps: RawBufferVec<plan::GpuStamp>,
}

impl Ripples {
    /// How high the waves of each level may be, m.
    pub fn heights(&self, reach: f32) -> [f32; LEVELS] {
        self.plan.levels.map(|level| if level.is_active() { reach.min(0.7 * level.cell() as f32) } else { 0.0 })
    }

    pub fn for_shaders(&self, anchor: bevy::math::DVec2) -> [GpuRippleLevel; LEVELS] {
        self.plan.levels.map(|level| level.for_shaders(anchor))
    }

    pub fn bytes(&self) -> u64 {
        [Some(&self.state), self.steps.buffer(), self.stamps.buffer()].into_iter().flatten().map(|it| it.size()).sum()
    }
}

/// Works out the steps that bring each camera's ripples up to this frame.
pub(crate) fn prepare(
    mut commands: Commands,
    water: Option<Res<ExtractedWater>>,
    mut cameras: Query<(Entity, &ExtractedCameraSetting, Option<&ExtractedView>, Option<&mut Ripples>)>,
    (device, queue, stats): (Res<RenderDevice>, Res<RenderQueue>, Res<WaterStats>),
) {
    let _timer = stats.time_aside();
    for (entity, setting, view, mut held) in &mut cameras {
        if let Some(held) = held.as_deref_mut().filter(|held| held.is_done.swap(false, Ordering::Relaxed)) {
            held.levels = held.plan.levels;
        }
        let water = water.as_deref().filter(|water| {
            setting.quality.ripples && !setting.quality.tier.is_forward() && !water.disturbances.is_empty()
        });
        let planned = water.zip(view).and_then(|(water, view)| {
            let (log, sight) = (&water.disturbances, Sight::new(view, water.space, setting.immersion.reference.level)?);
            let levels = held.as_ref().filter(|held| held.epoch == log.epoch).map(|held| held.levels);
            let levels = levels.unwrap_or(std::array::from_fn(Level::new));
            Some((levels, log.epoch, Plan::new(levels, &sight, log, water.seconds)))
        });
        let Some((levels, epoch, mut plan)) = planned.filter(|(.., plan)| plan.levels.iter().any(Level::is_active))
        else {
            if held.is_some() {
                commands.entity(entity).remove::<Ripples>();
            }
            continue;
        };
        let (steps, stamps) = (std::mem::take(&mut plan.steps), std::mem::take(&mut plan.stamps));
        let mut fresh = None;
        let ripples: &mut Ripples = match held {
            Some(held) => held.into_inner(),
            None => fresh.insert(Ripples {
                levels,
                epoch,
                plan: plan.clone(),
                is_done: default(),
                state: zeroed_buffer(&device, "limpid ripples", 3 * LEVELS * SIZE * SIZE * 16, BufferUsages::STORAGE),
                steps: RawBufferVec::new(BufferUsages::UNIFORM),
                stamps: RawBufferVec::new(BufferUsages::STORAGE),
            }),
        };
        (ripples.levels, ripples.epoch, ripples.plan) = (levels, epoch, plan);
        ripples.steps.reserve(steps.len().next_power_of_two(), &device);
        ripples.stamps.reserve(stamps.len().next_power_of_two(), &device);
        (*ripples.steps.values_mut(), *ripples.stamps.values_mut()) = (steps, stamps);
        ripples.steps.write_buffer(&device, &queue);
        ripples.stamps.write_buffer(&device, &queue);
        if let Some(fresh) = fresh {
            commands.entity(entity).insert(fresh);
        }
    }
}

/// Runs the ticks that are due, and then a last, short step that is shown and not kept.
pub(crate) fn simulate(painter: &Painter, context: &mut RenderContext) {
    let Some(ripples) = painter.world.get::<Ripples>(painter.entity) else { return };
    let Some((steps, stamps)) = ripples.steps.buffer().zip(ripples.stamps.buffer()) else { return };
    painter.foresee(&[&SURVEY, &STIR, &PROPAGATE, &FINISH, &SHOW]);
    let bound = |index: usize| {
        let (offset, size) = ((index * size_of::<Step>()) as u64, BufferSize::new(size_of::<Step>() as u64));
        [
            (Source, BindingResource::Buffer(BufferBinding { buffer: steps, offset, size })),
            (Scratch, ripples.state.as_entire_binding()),
            (List, stamps.as_entire_binding()),
            (Output, painter.view.nearby.maps.levels[0].into_binding()),
        ]
    };
    let is_whole = painter.compute(context, "limpid_ripples", |job| {
        let last = ripples.steps.len() - 1;
        let texels = UVec2::splat(SIZE as u32).extend(ripples.steps.values()[last].count);
        job.cover(&SURVEY, texels, &bound(last));
        for (index, step) in ripples.steps.values().iter().enumerate() {
            for pass in [&STIR, &PROPAGATE, &FINISH] {
                job.dispatch(pass, uvec3(SIZE as u32 / LINES_PER_GROUP, step.count, 1), &bound(index));
            }
        }
        job.cover(&SHOW, texels, &bound(last));
    });
    ripples.is_done.store(is_whole, Ordering::Relaxed);
}
