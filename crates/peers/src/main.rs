//! Limpid beside other Bevy water crates, in the same scenes and the same run.

mod aqua;
mod scene;
mod system;
mod table;
mod water;

use std::fs;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use bevy_limpid::{Tier, WaterQuality};
use clap::{Parser, ValueEnum, value_parser};
use limpid::bench::{adapter_name, measure};
use limpid::failure::Failure;
use limpid::render::{Renderer, Size, save_png};
use limpid::scene::{Antialiasing, Scene};

use self::scene::BenchScene;
use self::system::System;
use self::table::{Row, table};

/// Measures Limpid and other Bevy water crates in the same scenes, each at its default quality.
#[derive(Parser)]
#[command(name = "limpid_peers")]
struct Args {
    /// Only these scenes, separated by commas
    #[arg(long, value_enum, value_delimiter = ',')]
    scene: Vec<BenchScene>,
    /// Only these systems, separated by commas
    #[arg(long, value_enum, value_delimiter = ',')]
    system: Vec<System>,
    /// Pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: Size,
    /// Draws with Bevy's default of four samples a pixel, in place of one
    #[arg(long)]
    msaa: bool,
    /// Frames to time, after a warm-up
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// The folder for the pictures, which is made if it is missing
    #[arg(long, value_name = "DIR", default_value = "target/peers")]
    out: PathBuf,
    /// Prints a JSON array instead of a table
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            ExitCode::from(failure.exit_status())
        }
    }
}

fn run(args: &Args) -> Result<(), Failure> {
    fs::create_dir_all(&args.out).map_err(|error| {
        Failure::usage(format!("cannot make the folder `{}`: {error}", args.out.display()), "name another with --out")
    })?;
    let mut rows = Vec::new();
    for scene in chosen(&args.scene) {
        eprintln!("Measuring {}", name_of(&scene));
        rows.extend(compare(scene, args)?);
    }
    eprintln!("The pictures are in {}", args.out.display());

    let text =
        if args.json { serde_json::to_string_pretty(&rows).map_err(Failure::other)? + "\n" } else { table(&rows) };
    io::stdout().write_all(text.as_bytes()).map_err(|error| Failure::other(format!("cannot print the report: {error}")))
}

/// Measures every chosen system against one dry frame, which has none of their plugins or prepasses.
fn compare(bench_scene: BenchScene, args: &Args) -> Result<Vec<Row>, Failure> {
    let systems = chosen(&args.system);
    let mut scene = bench_scene.load()?;
    if args.msaa {
        scene.camera.antialiasing = Antialiasing::Msaa4;
    }
    let mut renderers = vec![Renderer::without_water(&scene, args.size, |_| {})?];
    for system in &systems {
        renderers.push(system.renderer(bench_scene, &scene, args.size)?);
    }
    let timings = measure(&mut renderers, args.frames)?;
    // Two eyes draw the scene twice with no water too.
    let mut stereo = None;
    if systems.contains(&System::LimpidVr) {
        let scene = Scene { quality: WaterQuality::of(Tier::Vr), ..scene };
        stereo = Some(measure(&mut [Renderer::without_water(&scene, args.size, |_| {})?], args.frames)?[0]);
    }

    let mut rows = Vec::new();
    for ((system, renderer), wet) in systems.iter().zip(&mut renderers[1..]).zip(&timings[1..]) {
        let dry = stereo.filter(|_| *system == System::LimpidVr).unwrap_or(timings[0]);
        let (scene, system) = (name_of(&bench_scene), name_of(system));
        let picture = args.out.join(format!("{scene}_{system}.png"));
        save_png(&renderer.picture()?, &picture)?;
        rows.push(Row {
            scene,
            system,
            water_ms: wet.gpu_ms - dry.gpu_ms,
            frame_ms: wet.gpu_ms,
            dry_frame_ms: dry.gpu_ms,
            water_wall_ms: wet.wall_ms - dry.wall_ms,
            adapter: adapter_name(renderer),
            width: args.size.width(),
            height: args.size.height(),
            msaa: args.msaa,
            picture: picture.display().to_string(),
        });
    }
    Ok(rows)
}

/// The values that `filter` names, or all of them if it is empty.
fn chosen<T: ValueEnum + PartialEq>(filter: &[T]) -> Vec<T> {
    T::value_variants().iter().filter(|value| filter.is_empty() || filter.contains(value)).cloned().collect()
}

/// The value as the command line spells it.
fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
