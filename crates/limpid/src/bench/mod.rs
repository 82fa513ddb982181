//! `limpid bench`: the cost of water is a whole frame's GPU time less that of the same frame without it.

mod baseline;
mod cycles;
mod measure;
mod page;
pub(crate) mod passes;
mod path;
mod plot;
mod report;
mod table;
mod timer;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::render::renderer::RenderAdapterInfo;
use bevy_limpid::prelude::WaterStats;
use clap::{Args, value_parser};

use self::baseline::Baseline;
pub use self::cycles::{Cycle, Holdings, run_cycles};
pub use self::measure::{Timing, measure, median, time_frames};
use self::report::{Memory, Pass, Report};
use crate::failure::Failure;
use crate::render::{Renderer, Size};
use crate::saving::{print, require_writable, save_text};
use crate::scene::{Named, Scene, TIERS};
use crate::tier::TierFlag;

/// The passes' times only show where the total goes, so they get fewer frames.
const MOST_PASS_FRAMES: u32 = 15;

/// The arguments of `limpid bench`.
#[derive(Args, Debug)]
pub(crate) struct BenchArgs {
    /// `.toml` files, or the names of built-in scenes. Several share one table
    #[arg(value_name = "SCENE", required = true)]
    pub scenes: Vec<PathBuf>,
    /// Pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    pub size: Size,
    /// The class of hardware to draw for, in place of the scene's own
    #[arg(long, value_enum)]
    pub tier: Option<TierFlag>,
    /// Frames to time, after a warm-up
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    pub frames: u32,
    /// Prints JSON instead of a table: an object for one scene, and an array for several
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

/// Measures each scene and prints the report.
pub(crate) fn run(args: BenchArgs) -> Result<(), Failure> {
    // Bad input is refused before any time is spent on drawing.
    let mut scenes = Vec::new();
    for path in &args.scenes {
        let scene = Scene::load_for(path, args.tier.map(Into::into))?;
        let read = |file| Baseline::read(file, &path.display().to_string(), args.size, tier_of(&scene));
        scenes.push((path, args.baseline.as_deref().map(read).transpose()?, scene));
    }
    args.report.as_deref().map_or(Ok(()), require_writable)?;

    let mut reports = Vec::new();
    for (path, baseline, scene) in scenes {
        if args.scenes.len() > 1 {
            eprintln!("Measuring {}", path.display());
        }
        let mut report = report(path, &scene, &args)?;
        report.changes = baseline.map(|baseline| baseline.compare(&report, f64::from(args.tolerance) / 100.0));
        reports.push(report);
    }

    print(&match (&reports[..], args.json) {
        ([only], true) => serde_json::to_string_pretty(only).map_err(Failure::other)? + "\n",
        (all, true) => serde_json::to_string_pretty(all).map_err(Failure::other)? + "\n",
        ([only], false) => only.to_string(),
        (all, false) => table::Table(all).to_string(),
    })?;
    args.report.as_deref().map_or(Ok(()), |path| save_text(path, &page::page(&reports)))?;
    refuse_regressions(&reports, args.tolerance)
}

fn refuse_regressions(reports: &[Report], tolerance: u32) -> Result<(), Failure> {
    let mut regressions = Vec::new();
    for report in reports {
        let place = if reports.len() > 1 { format!(" in {}", report.scene) } else { String::new() };
        let grown = report.changes.iter().flatten().filter(|change| change.is_regression);
        regressions.extend(grown.map(|change| format!("{}{place}", change.name)));
    }
    match regressions.is_empty() {
        true => Ok(()),
        false => Err(Failure::other(format!("more than {tolerance}% over the baseline: {}", regressions.join(", ")))),
    }
}

/// The name of the GPU that `renderer` draws with, and of its driver.
pub fn adapter_name(renderer: &Renderer) -> String {
    let info = renderer.world().resource::<RenderAdapterInfo>();
    format!("{}, {:?} {}", info.name, info.backend, info.driver_info).trim_end().to_owned()
}

fn tier_of(scene: &Scene) -> &'static str {
    TIERS.iter().find(|(_, tier)| tier.0 == scene.quality.tier).map_or("", |(name, _)| name)
}

fn memory_by_tier(file: &Path, size: Size) -> Result<Vec<Memory>, Failure> {
    let each = TIERS.iter().map(|&(name, Named(tier))| {
        let mut renderer = Renderer::new(&Scene::load_for(file, Some(tier))?, size)?;
        renderer.settle()?;
        renderer.draw()?;
        Ok(Memory { tier: name, bytes: renderer.world().resource::<WaterStats>().latest().memory })
    });
    each.collect()
}

fn report(file: &Path, scene: &Scene, args: &BenchArgs) -> Result<Report, Failure> {
    let (size, frames) = (args.size, args.frames);
    // The dry frame has no plugin at all, so whatever the plugin adds to the camera counts as water.
    let mut renderers = [Renderer::new(scene, size)?, Renderer::without_water(scene, size, |_| {})?];
    let timings = measure(&mut renderers, frames)?;
    let (wet, dry) = (timings[0], timings[1]);
    let adapter = adapter_name(&renderers[0]);
    let stats = renderers[0].world().resource::<WaterStats>().latest();
    let path = args.report.as_ref().map(|_| path::fly(&mut renderers, frames)).transpose()?;
    drop(renderers);

    // The table of several scenes lists no passes, and timing them takes another renderer.
    let gpu_ms_by_pass = match args.scenes.len() == 1 || args.json || args.report.is_some() {
        true => passes::gpu_ms_by_pass(scene, size, frames.min(MOST_PASS_FRAMES))?,
        false => HashMap::new(),
    };
    Ok(Report {
        scene: file.display().to_string(),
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
        memory_by_tier: args.report.as_ref().map(|_| memory_by_tier(file, size)).transpose()?,
        cycles: args.cycles.map(|cycles| run_cycles(scene, size, cycles)).transpose()?,
        changes: None,
    })
}
