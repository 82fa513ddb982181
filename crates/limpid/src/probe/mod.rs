//! `limpid probe`: the water's height, normal and velocity at listed points, with no GPU.

mod layout;
mod number;
mod points;
mod rows;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use bevy::math::DVec3;
use limpid_core::{Hull, InputError, Playback};

use self::points::{Point, Points};
use crate::failure::Failure;
use crate::scene::Scene;
use crate::spawn::{Fleet, dry_hulls};

const HEADER: &str = "x,z,t,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z,depth";
/// How many rows are answered together, which takes about 100 MB. Those that share a time share its FFTs.
const BATCH_ROWS: usize = 1 << 20;

/// The columns from `height` to `depth`, where they have values.
type Answer = [Option<f32>; 8];

/// The arguments of `limpid probe`.
#[derive(Debug, clap::Args)]
pub(crate) struct ProbeArgs {
    /// A .toml file, or the name of a built-in scene
    pub scene: PathBuf,
    /// A table with the columns x,z,t, in metres and seconds [default: standard input]
    #[arg(value_name = "POINTS.csv")]
    pub points: Option<PathBuf>,
}

/// Writes a row to standard output for each point, in the order given.
pub(crate) fn run(args: ProbeArgs) -> Result<(), Failure> {
    let scene = Scene::load(&args.scene)?;
    let hulls = dry_hulls(&scene)?;
    let fleet = Fleet::new(if hulls.is_empty() { &[] } else { &scene.objects })?;
    let mut water = Water { waters: scene.playback().map_err(Failure::other)?, hulls, fleet };
    let mut points = open(args.points.as_deref())?;
    if points.may_have_misnamed_time() {
        eprintln!("warning: no column is named `t`, so every point is at time 0");
    }

    let mut output = BufWriter::new(io::stdout().lock());
    let mut header = Some(HEADER);
    loop {
        let batch: Vec<Point> = points.by_ref().take(BATCH_ROWS).collect::<Result<_, _>>()?;
        if batch.is_empty() && header.is_some() {
            eprintln!("warning: the input holds no points");
        }
        let answers = water.answer(&batch);
        match write_rows(&mut output, header.take(), &batch, &answers) {
            Ok(()) if batch.len() == BATCH_ROWS => {}
            Ok(()) => return Ok(()),
            // The reader has all that it wants, as with `| head`.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            Err(error) => return Err(Failure::other(format!("cannot write the results: {error}"))),
        }
    }
}

fn open(path: Option<&Path>) -> Result<Points<'static>, InputError> {
    let (input, name): (Box<dyn Read>, _) = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => (Box::new(File::open(path).map_err(|error| rows::unreadable(path, error))?), path),
        None => {
            if io::stdin().is_terminal() {
                eprintln!("Type rows of x,z,t, then Ctrl-D (on Windows, Ctrl-Z and Enter).");
            }
            (Box::new(io::stdin().lock()), Path::new("standard input"))
        }
    };
    Points::new(input, name)
}

struct Water {
    waters: Playback,
    hulls: Vec<(usize, Hull)>,
    fleet: Fleet,
}

impl Water {
    fn answer(&mut self, points: &[Point]) -> Vec<Answer> {
        let mut by_time: Vec<usize> = (0..points.len()).collect();
        by_time.sort_by(|&a, &b| points[a].seconds.total_cmp(&points[b].seconds));

        let mut answers = vec![Answer::default(); points.len()];
        for simultaneous in by_time.chunk_by(|&a, &b| points[a].seconds == points[b].seconds) {
            let seconds = points[simultaneous[0]].seconds;
            self.fleet.cut_to(seconds);
            let poses = self.fleet.poses(seconds, Some(&mut self.waters));
            let surface = self.waters.waters_at(seconds).at(seconds);
            let is_dry = |point: DVec3| {
                let mut hulls = self.hulls.iter().map(|(index, hull)| (poses[*index], hull));
                hulls.any(|((centre, rotation), hull)| hull.contains(rotation.inverse() * (point - centre).as_vec3()))
            };
            for &row in simultaneous {
                let position = points[row].position;
                let Some((here, still)) = surface.sample_with_bed(position) else { continue };
                if !is_dry(DVec3::new(position.x, here.height.into(), position.y)) {
                    let values =
                        [here.height].into_iter().chain(here.normal.to_array()).chain(here.velocity.to_array());
                    answers[row]
                        .iter_mut()
                        .zip(values.map(Some).chain([still.depth]))
                        .for_each(|(column, value)| *column = value);
                }
            }
        }
        answers
    }
}

fn write_rows(output: &mut impl Write, header: Option<&str>, points: &[Point], answers: &[Answer]) -> io::Result<()> {
    if let Some(header) = header {
        writeln!(output, "{header}")?;
    }
    for (point, answer) in points.iter().zip(answers) {
        write!(output, "{},{},{}", point.position.x, point.position.y, point.seconds)?;
        for value in answer {
            match value {
                // Rounding first and adding zero keeps "-0.000000" out.
                Some(value) => write!(output, ",{:.6}", (f64::from(*value) * 1e6).round() / 1e6 + 0.0)?,
                None => write!(output, ",")?,
            }
        }
        writeln!(output)?;
    }
    output.flush()
}
