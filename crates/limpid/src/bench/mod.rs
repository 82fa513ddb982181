//! `limpid bench`: the cost of water is a whole frame's GPU time less that of the same frame without it.

mod baseline;
mod chart;
mod churn;
mod measure;
mod page;
pub(crate) mod passes;
mod path;
mod report;
mod timer;

use std::path::PathBuf;

use bevy::render::renderer::RenderAdapterInfo;
use bevy_limpid::prelude::WaterStats;
use clap::{Args, value_parser};

use self::baseline::Baseline;
pub use self::churn::{Cycle, Holdings, churn};
pub use self::measure::{Timing, measure, median, time_frames};
use self::report::{Memory, Pass, Report};
use crate::failure::Failure;
use crate::render::{Renderer, Size};
use crate::saving::{print, require_writable, save_text};
use crate::scene::{Scene, TIERS};
use crate::tier::TierFlag;

/// The passes' times only show where the total goes, so they get fewer frames.
const MOST_PASS_FRAMES: u32 = 15;

/// The arguments of `limpid bench`.
#[derive(Args, Debug)]
pub(crate) struct BenchArgs {
    /// A `.toml` file, or the name of a built-in scene
    pub scene: PathBuf,
    /// Pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    pub size: Size,
    /// The class of hardware to draw for, in place of the scene's own
    #[arg(long, value_enum)]
    pub tier: Option<TierFlag>,
    /// Frames to time, after a warm-up
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    pub frames: u32,
    /// Prints one JSON object instead of a table
    #[arg(long)]
    pub json: bool,
    /// Also writes an `.html` page, with times along a camera's path and the memory of every tier
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "bench.html", value_parser = crate::html::parse_path)]
    pub report: Option<PathBuf>,
    /// Compares with what --json printed in an earlier run, and fails on a regression
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// The percentage by which a figure may pass the baseline's
    #[arg(long, value_name = "PERCENT", default_value_t = 15, requires = "baseline")]
    pub tolerance: u32,
    /// Also spawns and removes the water and a camera N times, and counts what the GPU holds
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub cycles: Option<u32>,
}

/// Measures the scene and prints the report.
pub(crate) fn run(args: BenchArgs) -> Result<(), Failure> {
    let scene = Scene::load_for(&args.scene, args.tier.map(Into::into))?;
    let baseline = args.baseline.as_deref().map(|path| Baseline::read(path, args.size, tier_of(&scene))).transpose()?;
    args.report.as_deref().map_or(Ok(()), require_writable)?;
    let mut report = report(&scene, &args)?;
    report.changes = baseline.map(|baseline| baseline.compare(&report, f64::from(args.tolerance) / 100.0));

    print(&match args.json {
        true => serde_json::to_string_pretty(&report).map_err(Failure::other)? + "\n",
        false => report.to_string(),
    })?;
    args.report.as_deref().map_or(Ok(()), |path| save_text(path, &page::page(&report)))?;
    let regressions: Vec<&str> =
        report.changes.iter().flatten().filter(|it| it.is_regression).map(|it| it.name).collect();
    match regressions.is_empty() {
        true => Ok(()),
        false => {
            Err(Failure::other(format!("more than {}% over the baseline: {}", args.tolerance, regressions.join(", "))))
        }
    }
}

/// The name of the GPU that `renderer` draws with, and of its driver.
pub fn adapter_name(renderer: &Renderer) -> String {
    let info = renderer.world().resource::<RenderAdapterInfo>();
    format!("{}, {:?} {}", info.name, info.backend, info.driver_info).trim_end().to_owned()
}

fn tier_of(scene: &Scene) -> &'static str {
    TIERS.iter().find(|(_, tier)| *tier == scene.quality.tier).map_or("", |(name, _)| name)
}

fn memory_by_tier(args: &BenchArgs) -> Result<Vec<Memory>, Failure> {
    let each = TIERS.into_iter().map(|(name, tier)| {
        let mut renderer = Renderer::new(&Scene::load_for(&args.scene, Some(tier))?, args.size)?;
        renderer.settle()?;
        renderer.draw()?;
        Ok(Memory { tier: name, bytes: renderer.world().resource::<WaterStats>().latest().memory })
    });
    each.collect()
}

fn report(scene: &Scene, args: &BenchArgs) -> Result<Report, Failure> {
    let (size, frames) = (args.size, args.frames);
    // The dry frame has no plugin at all, so whatever the plugin adds to the camera counts as water.
    let mut renderers = [Renderer::new(scene, size)?, Renderer::without_water(scene, size, |_| {})?];
    let timings = measure(&mut renderers, frames)?;
    let (wet, dry) = (timings[0], timings[1]);
    let adapter = adapter_name(&renderers[0]);
    let stats = renderers[0].world().resource::<WaterStats>().latest();
    let path = args.report.as_ref().map(|_| path::follow(&mut renderers, frames)).transpose()?;
    drop(renderers);

    let gpu_ms_by_pass = passes::gpu_ms_by_pass(scene, size, frames.min(MOST_PASS_FRAMES))?;
    Ok(Report {
        scene: args.scene.display().to_string(),
        tier: tier_of(scene),
        adapter,
        width: size.width(),
        height: size.height(),
        frames,
        frame_ms: wet.gpu_ms,
        dry_frame_ms: dry.gpu_ms,
        water_ms: wet.gpu_ms - dry.gpu_ms,
        water_cpu_ms: wet.water_cpu_ms,
        water_main_thread_ms: wet.water_main_thread_ms,
        wall_ms: wet.wall_ms,
        dry_wall_ms: dry.wall_ms,
        gpu_bytes: stats.gpu_bytes,
        draw_calls: stats.draw_calls,
        triangles: stats.triangles,
        passes: stats.passes.iter().map(|&name| Pass { name, gpu_ms: gpu_ms_by_pass.get(name).copied() }).collect(),
        path,
        memory_by_tier: args.report.as_ref().map(|_| memory_by_tier(args)).transpose()?,
        cycles: args.cycles.map(|cycles| churn(scene, size, cycles)).transpose()?,
        changes: None,
    })
}
