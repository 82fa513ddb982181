//! `limpid sweep`: draws presets on every tier, in every weather and light and from every side, and looks for flaws.

mod cases;
mod contact_sheet;
mod inspect;

use std::path::{self, PathBuf};
use std::str::FromStr;

use clap::Args;
use limpid_core::format::Preset;
use toml::Table;

use self::cases::Water;
use self::contact_sheet::Tile;
pub use self::inspect::{Flaw, inspect};
use crate::editor::LIBRARY;
use crate::failure::Failure;
use crate::render::{Renderer, Size, progress_bar};
use crate::saving::{print, require_writable, save_text};
use crate::scene::Scene;
use crate::walk::{files_in, is_preset};

/// The arguments of `limpid sweep`.
#[derive(Args, Debug)]
pub(crate) struct SweepArgs {
    /// `.water.toml` files, or folders of them, in place of the editor's own presets
    #[arg(value_name = "PRESET")]
    pub presets: Vec<PathBuf>,
    /// The contact sheet, an `.html` file
    #[arg(short, long, value_name = "FILE", default_value = "sweep.html", value_parser = crate::html::parse_path)]
    pub output: PathBuf,
    /// Pixels, up to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "480x270")]
    pub size: Size,
    /// Draws every combination, and not just every pair of choices
    #[arg(long)]
    pub full: bool,
    /// Draws only part I of N, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,
}

/// One of several parts of a job. It parses from `2/4`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(part, count)| part.parse().ok().zip(count.parse().ok()));
        let parts = parts.filter(|(part, count): &(usize, usize)| (1..=*count).contains(part));
        parts.map(|(part, count)| Self { index: part - 1, count }).ok_or("write it like 2/4, counting from 1")
    }
}

/// Prints each flaw, writes the sheet, and fails if there was any.
pub(crate) fn run(args: SweepArgs) -> Result<(), Failure> {
    let waters = waters(&args.presets)?;
    require_writable(&args.output)?;
    let all = cases::cases(waters.len(), args.full);
    let own = all.iter().skip(args.shard.index).step_by(args.shard.count);

    let (progress, mut tiles) = (progress_bar(own.len() as u32), Vec::new());
    for &case in own {
        let (name, text) = (cases::name_of(case, &waters), cases::scene_text(case, &waters)?);
        let mut renderer = Renderer::new(&Scene::parse(&text, "sweep")?, args.size)?;
        let (picture, flaws) = inspect(&mut renderer, cases::rows_of_water(case, args.size.height()))
            .map_err(|failure| Failure::other(format!("{name}: {failure}")))?;
        progress.suspend(|| flaws.iter().try_for_each(|flaw| print(&format!("{name}: {flaw}\n"))))?;
        tiles.push(Tile::new(&name, &text, &picture, &flaws)?);
        progress.inc(1);
    }
    drop(progress);

    let flawed = tiles.iter().filter(|tile| tile.is_flawed).count();
    let summary = format!("{} of {} variants drawn, {flawed} with flaws", tiles.len(), all.len());
    save_text(&args.output, &contact_sheet::html(tiles, &summary))?;
    let summary = format!("{summary}: see {}", args.output.display());
    if flawed > 0 {
        return Err(Failure::other(summary));
    }
    eprintln!("{summary}");
    Ok(())
}

/// Every preset is read before anything is drawn.
fn waters(paths: &[PathBuf]) -> Result<Vec<Water>, Failure> {
    if paths.is_empty() {
        let own =
            LIBRARY.iter().map(|it| Ok(Water { name: it.name.into(), keys: it.text.parse().map_err(Failure::other)? }));
        return own.collect();
    }
    let files = files_in(paths, is_preset)?;
    if files.is_empty() {
        return Err(Failure::usage("there is no `.water.toml` file there", "name a folder that holds some"));
    }
    let each = files.into_iter().map(|file| {
        Preset::read(&file)?;
        let whole = path::absolute(&file).map_err(Failure::other)?;
        let keys = Table::from_iter([("preset".into(), whole.to_string_lossy().as_ref().into())]);
        Ok(Water { name: file.display().to_string(), keys })
    });
    each.collect()
}
