//! `limpid render`, and the [`Renderer`] behind it.

mod capture;
mod eyes;
mod film;
mod output;
mod readback;
mod readiness;
mod renderer;
mod size;
mod video;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::film::Film;
pub use self::output::save_png;
use self::output::{Format, save_exr};
pub(crate) use self::readback::read_buffer;
pub use self::renderer::Renderer;
pub use self::size::Size;
use crate::failure::Failure;
use crate::interruption;
use crate::saving::require_writable;
use crate::tier::TierFlag;

/// The arguments of `limpid render`.
#[derive(Args, Debug)]
pub(crate) struct RenderArgs {
    /// A `.toml` file, or the name of a built-in scene
    pub scene: PathBuf,
    /// A `.png` or `.jpg` of what the window shows, an `.exr` of linear RGBA in cd/m², or with --frames a video, such as an `.mp4`
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Size,
    /// The water's clock, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_hyphen_values = true, value_parser = parse_time)]
    pub time: f64,
    /// The class of hardware to draw for, in place of the scene's own
    #[arg(long, value_enum)]
    pub tier: Option<TierFlag>,
    /// What each pixel holds
    #[arg(long, value_enum, default_value_t)]
    pub layer: Layer,
    /// Writes N frames from --time on: a video, or images named FILE_0000 and up
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub frames: Option<u32>,
    /// Frames of the sequence to a second of the water's clock
    #[arg(long, value_name = "F", default_value_t = 30.0, requires = "frames", value_parser = parse_fps)]
    pub fps: f64,
    /// Draws only these of the frames, counting from 0
    #[arg(long, value_name = "FIRST-LAST", requires = "frames", value_parser = parse_range)]
    pub range: Option<RangeInclusive<u32>>,
    /// A second scene, for the right half of the picture
    #[arg(long, value_name = "SCENE")]
    pub beside: Option<PathBuf>,
}

/// What each pixel of a render holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Layer {
    /// The light that reaches the camera
    #[default]
    Color,
    /// The world position of the nearest surface, with alpha 1 on water; needs an `.exr`
    Position,
}

/// Draws the still, the sequence or the video, and prints the name of each file written.
pub(crate) fn run(args: RenderArgs) -> Result<(), Failure> {
    let format = args.format()?;
    let mut film = Film::new(&args)?;
    let save = |film: &mut Film, path: &Path| match format {
        Format::Exr => save_exr(&film.values()?, path),
        Format::Jpeg => output::save_jpeg(&film.picture()?, path),
        _ => save_png(&film.picture()?, path),
    };
    let Some(count) = args.frames else {
        return save(&mut film, &args.output).map(|()| announce(&args.output));
    };

    let frames = args.range.as_ref().map_or(0..count, |range| *range.start()..range.end() + 1);
    let progress = progress_bar(frames.len() as u32);
    film.run_up(frames.start, if format == Format::Exr { |it| it.radiance().map(drop) } else { Renderer::draw })?;
    let mut frames = progress.wrap_iter(frames);
    if matches!(format, Format::Png | Format::Jpeg | Format::Exr) {
        return frames.try_for_each(|frame| {
            let path = output::numbered(&args.output, frame, count);
            film.advance_to(frame);
            save(&mut film, &path).map(|()| progress.suspend(|| announce(&path)))
        });
    }
    let mut pictures = frames.map(|frame| {
        interruption::check()?;
        film.advance_to(frame);
        film.picture()
    });
    match format {
        Format::Video(container) => video::save_video(&mut pictures, args.size, args.fps, container, &args.output)?,
        _ => video::save_apng(&mut pictures, args.size, args.fps, &args.output)?,
    }
    announce(&args.output);
    Ok(())
}

impl RenderArgs {
    /// The output's format. It fails if the output cannot be written.
    fn format(&self) -> Result<Format, Failure> {
        let format = Format::of(&self.output)?;
        if self.layer == Layer::Position && format != Format::Exr {
            return Err(Failure::usage("only an EXR can hold `--layer position`", "end the output's name in `.exr`"));
        }
        if matches!(format, Format::Apng | Format::Video(_)) && self.frames.is_none() {
            return Err(Failure::usage("a video needs a length", "add `--frames`"));
        }
        if let Some((range, count)) = self.range.as_ref().zip(self.frames).filter(|(range, count)| range.end() >= count)
        {
            let cause = format!("there is no frame {} among {count}", range.end());
            return Err(Failure::usage(cause, format!("end `--range` at {} or before", count - 1)));
        }
        require_writable(&self.output)?;
        if let Format::Video(_) = format {
            video::require_ffmpeg(self.size)?;
        }
        Ok(format)
    }
}

/// Prints a file's name. A closed standard output is ignored, since the files are the result.
fn announce(path: &Path) {
    _ = writeln!(io::stdout(), "{}", path.display());
}

/// A bar that counts frames on standard error, if that is a terminal.
pub(crate) fn progress_bar(frames: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("a valid template");
    let bar = ProgressBar::new(frames.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

/// Accepts thirty years either side of 0, within which an `f64` clock resolves a microsecond.
pub(crate) fn parse_time(text: &str) -> Result<f64, String> {
    parse_within(text, -1e9..=1e9)
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = text.split_once('-').and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    ends.filter(|range| !range.is_empty()).ok_or("write it like 100-199")
}

fn parse_fps(text: &str) -> Result<f64, String> {
    parse_within(text, 0.001..=1000.0)
}

fn parse_within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
}
