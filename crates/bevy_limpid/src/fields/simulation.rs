//! Brings the wave fields to this frame's moment.

use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};
use limpid_core::Sea;
use limpid_core::internal::{AREA, CASCADES, RINGS, Statistics, fixed_point_time};
use limpid_core::shared::{CASCADE_COUNT, CASCADE_SIZE, DISPLACING_CASCADES};

use super::{FieldPipelines, Fields, Maker, fill_mips, synthesis_layout, upload};
use crate::WaterStats;
use crate::frame::extract::ExtractedWater;
use crate::view::WaterView;

/// How fast the memory of breaking fades, in standard deviations of the squeeze per second. Tuned by eye.
const FORGETTING_RATE: f64 = 0.2;
/// The water remembers nothing older than this, s: the strongest crests have by then faded below ordinary ones.
const MEMORY_SECONDS: f64 = 16.0;
/// The longest step that leaves no gaps in the trail of a breaking crest, s.
const LONGEST_STEP: f64 = 0.125;
/// Each workgroup transforms this many rows.
const ROWS_PER_GROUP: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GpuMode {
    amplitudes: [f32; 2],
    phase: u32,
    frequency: u32,
}

/// See `synthesis.wgsl` for the fields.
#[derive(ShaderType, Clone, Copy, Default)]
struct CascadeStep {
    first_wave_vector: Vec2,
    lift: f32,
    per_squeeze: f32,
    #[shader(size(16))]
    filter_order: f32,
}

#[derive(ShaderType, Clone, Copy, Default)]
pub(super) struct Step {
    cascades: [CascadeStep; CASCADE_COUNT],
    time: u32,
    progress: f32,
    chop: f32,
    forgotten: f32,
    displacement_layer: u32,
}

impl Step {
    fn new(sea: &Sea, seconds: f64, forgotten: f64, displacement_layer: u32) -> Self {
        let statistics = sea.statistics(seconds);
        let cascades = std::array::from_fn(|index| CascadeStep {
            first_wave_vector: CASCADES[index].wave_vector(IVec2::X).as_vec2(),
            lift: statistics.lift(index),
            per_squeeze: statistics.cascades[index].slope_variance().max(1e-12).sqrt().recip() as f32,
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

/// Whether a cascade's slopes need a cubic spline. Bilinear creases show only where no shorter waves hide them.
pub(crate) fn needs_spline(statistics: &Statistics, cascade: usize) -> bool {
    let shorter: f64 = statistics.cascades[cascade + 1..].iter().map(|it| it.slope_variance()).sum();
    cascade < DISPLACING_CASCADES && shorter < 0.5 * statistics.cascades[cascade].slope_variance()
}

fn modes_of(sea: &Sea) -> Vec<GpuMode> {
    let [from, to] = sea.amplitudes();
    let mut modes = vec![GpuMode::zeroed(); CASCADE_COUNT * AREA];
    for ring in RINGS.iter() {
        for mode in &ring.modes {
            let amplitudes = [from[mode.index], to[mode.index]];
            modes[mode.index] = GpuMode { amplitudes, phase: mode.phase(sea.seed()), frequency: ring.frequency };
        }
    }
    modes
}

/// The moments to step through to reach `now`, each with how much memory fades before it.
pub(super) fn schedule(now: f64, since: Option<f64>) -> impl Iterator<Item = (f64, f64)> {
    // A clock nudged back, as by a server, is not worth running the whole memory again for.
    let gap = since.map(|since| now - since).filter(|gap| (-LONGEST_STEP..MEMORY_SECONDS).contains(gap));
    let span = gap.map_or(MEMORY_SECONDS, f64::abs);
    let count = (span / LONGEST_STEP).ceil().max(1.0) as u32;
    let step = span / f64::from(count);
    (1..=count).map(move |index| {
        let forgotten = if gap.is_none() && index == 1 { 1e3 } else { FORGETTING_RATE * step };
        (now - step * f64::from(count - index), forgotten)
    })
}

pub(crate) fn simulate(
    water: If<Res<ExtractedWater>>,
    mut fields: If<ResMut<Fields>>,
    pipelines: Option<Res<FieldPipelines>>,
    views: Query<(), With<WaterView>>,
    cache: Res<PipelineCache>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    stats: Res<WaterStats>,
    mut context: RenderContext,
) {
    let _timer = stats.time_aside();
    let fields: &mut Fields = &mut fields;
    let compiled = pipelines.as_deref().and_then(|it| {
        let [rows, columns, mips] = [it.rows, it.columns, it.mips].map(|id| cache.get_compute_pipeline(id));
        mips.and(Some((it, rows?, columns?)))
    });
    if compiled.is_none() && matches!(fields.maker, Maker::Gpu { .. }) {
        return;
    }
    let same_sea = fields.held.as_ref().is_some_and(|(sea, _)| sea.is(&water.sea));
    let since = fields.held.as_ref().filter(|(sea, _)| sea.seed() == water.sea.seed()).map(|(_, seconds)| *seconds);
    let last_layer = fields.displacement_layers[0];
    if views.is_empty() || (same_sea && since == Some(water.seconds)) {
        fields.displacement_layers = [last_layer; 2];
        return;
    }
    let layer = DISPLACING_CASCADES as u32 - last_layer;
    fields.displacement_layers = [layer, if since.is_some() { last_layer } else { layer }];
    fields.held = Some((water.sea.clone(), water.seconds));
    let (Maker::Gpu { modes, halfway, memory, steps }, Some((pipelines, rows, columns))) =
        (&mut fields.maker, compiled)
    else {
        stats.record(|frame| frame.passes.push("limpid_wave_upload"));
        return upload::upload(fields, &water, since, &queue);
    };
    if !same_sea {
        queue.write_buffer(modes, 0, bytemuck::cast_slice(&modes_of(&water.sea)));
    }

    steps.clear();
    let offsets: Vec<u32> = schedule(water.seconds, since)
        .map(|(seconds, forgotten)| steps.push(&Step::new(&water.sea, seconds, forgotten, layer)))
        .collect();
    steps.write_buffer(context.render_device(), &queue);
    let Some(steps) = steps.binding() else { return };
    let entries = BindGroupEntries::sequential((
        steps,
        modes.as_entire_binding(),
        halfway.as_entire_binding(),
        memory.as_entire_binding(),
        &fields.slopes.levels[0],
        &fields.displacement.whole,
    ));
    let layout = cache.get_bind_group_layout(&synthesis_layout());
    let bindings = context.render_device().create_bind_group("limpid synthesis", &layout, &entries);

    const NAME: &str = "limpid_waves";
    let diagnostics = context.diagnostic_recorder();
    let diagnostics = diagnostics.as_deref();
    let mut pass =
        context.command_encoder().begin_compute_pass(&ComputePassDescriptor { label: Some(NAME), ..default() });
    let span = diagnostics.pass_span(&mut pass, NAME);
    for (index, &offset) in offsets.iter().enumerate() {
        // Steps on the way feed only the memory, which needs only the slopes of the waves that break.
        let layers = if index + 1 == offsets.len() { CASCADE_COUNT + DISPLACING_CASCADES } else { DISPLACING_CASCADES };
        pass.set_bind_group(0, &bindings, &[offset]);
        for pipeline in [rows, columns] {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(CASCADE_SIZE as u32 / ROWS_PER_GROUP, layers as u32, 1);
        }
    }
    fill_mips(&mut pass, &fields.slopes, &fields.repeating, &device, pipelines, &cache);
    span.end(&mut pass);
    stats.record(|frame| frame.passes.push(NAME));
}
