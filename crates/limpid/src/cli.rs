//! The commands, and which module runs each.

use std::env;

use crate::failure::Failure;
use crate::scene::Scene;
use crate::{bench, check, interruption, probe, render, schema, sweep, view};
use clap::Parser;

/// Real-time water for games. With no command, opens the window.
#[derive(Parser)]
#[command(name = "limpid", version, after_help = after_help())]
enum Command {
    /// Open a scene or a preset in the editor
    View(view::ViewArgs),
    /// Draw a scene to a file, without a window
    Render(render::RenderArgs),
    /// Ask the water for its height, normal and velocity at points, without a GPU
    Probe(probe::ProbeArgs),
    /// Measure what a scene's water costs
    Bench(bench::BenchArgs),
    /// Audit scenes, presets and textures, without a GPU
    Check(check::CheckArgs),
    /// Draw every variant of some presets, and report abnormal frames
    Sweep(sweep::SweepArgs),
    /// Print the JSON Schema of scenes or of presets, or a table of their keys
    Schema(schema::SchemaArgs),
}

/// Carries out the command that the process was given. On bad arguments it prints why and exits with status 2.
pub fn run() -> Result<(), Failure> {
    let command = if env::args_os().len() > 1 { Command::parse() } else { Command::parse_from(["limpid", "view"]) };
    // The editor has Bevy's handler, which lets it keep unsaved work.
    if !matches!(command, Command::View(_)) {
        interruption::install().map_err(|error| Failure::other(format!("cannot handle signals: {error}")))?;
    }
    match command {
        Command::View(args) => view::run(args),
        Command::Render(args) => render::run(args),
        Command::Probe(args) => probe::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Check(args) => check::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Schema(args) => schema::run(args),
    }
}

fn after_help() -> String {
    format!(
        "A scene is a .toml file, or one of {}.\n\
         The exit status is 0 on success, 2 for bad input and 1 for any other failure.",
        Scene::BUILT_IN.map(|(name, _)| name).join(", ")
    )
}
