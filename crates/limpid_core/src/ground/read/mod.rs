//! Heightmaps from files. `docs/terrain-files.md` describes the formats and the rules.

mod ascii_grid;
mod ascii_header;
mod coordinates;
mod exr;
mod format;
mod geo_keys;
mod geo_tags;
mod grid;
mod hgt;
mod layout;
mod picture;
mod png;
mod prj;
mod raw;
mod raw_samples;
mod raw_sizes;
mod source;
#[cfg(test)]
mod tests;
mod tiff;
mod tiff_chunks;
mod tiff_mask;
mod units;

use std::path::Path;

use self::format::Format;
use self::grid::Meaning;
pub use self::layout::{ByteOrder, FirstRow, HeightEncoding, HeightUnit, HeightmapLayout, SampleType};
use self::source::Source;
use super::Heightmap;
use crate::InputError;
use crate::files::Files;

/// What filling holes takes for each sample: a flag, and a pyramid of coarser heights and flags.
const FILLING_BYTES: u64 = 4;
/// What making a sea's bed takes for each sample: a flag and a distance.
const SEA_BED_BYTES: u64 = 5;
/// The slope of a made-up bed. Sandy shores have from about 1 in 20 to 1 in 100 under their surf.
const SEA_SLOPE: f32 = 0.02;

impl Heightmap {
    /// Reads a PNG, RAW, EXR, TIFF, SRTM or ESRI ASCII file, as its extension says, and fills its holes. It may be
    /// gzipped. [`guesses`](Self::guesses) lists what had to be assumed.
    ///
    /// A file with more than [`MAX_SIDE`](Self::MAX_SIDE) samples along a side is refused from its header.
    pub fn read(path: &Path, layout: HeightmapLayout) -> Result<Heightmap, InputError> {
        read(Source::new(Files::Disk, path, layout)?)
    }

    /// Reads a file that is in memory, as [`read`](Self::read) does. The extension of `name` selects the format.
    ///
    /// `beside` has the names and the bytes of any files that belong to it, such as an ASCII grid's `.prj`.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        beside: &[(&str, &[u8])],
        layout: HeightmapLayout,
    ) -> Result<Heightmap, InputError> {
        read(Source::new(Files::Memory(&[&[(name, bytes)], beside].concat()), name.as_ref(), layout)?)
    }

    /// The name of the file that is read with this one, if it exists.
    #[doc(hidden)]
    pub fn name_beside(path: &Path) -> Option<String> {
        Format::of(path)?.name_beside(path)
    }

    /// Whether a RAW file is read as big-endian. It is false for other formats, and for a file that cannot be read.
    pub fn looks_byte_swapped(path: &Path, layout: HeightmapLayout) -> bool {
        let kind = |source| raw::sample_kind(&source);
        matches!(Format::of(path), Some(Format::Raw(_)))
            && Source::new(Files::Disk, path, layout).and_then(kind).is_ok_and(|it| it.order == ByteOrder::Big)
    }
}

fn read(source: Source) -> Result<Heightmap, InputError> {
    let grid = match source.format {
        Format::AsciiGrid => ascii_grid::read(&source),
        Format::Exr => exr::read(&source),
        Format::Hgt => hgt::read(&source),
        Format::Png => png::read(&source),
        Format::Raw(_) => raw::read(&source),
        Format::Tiff => tiff::read(&source),
    }?;
    let is_map = matches!(grid.meaning, Meaning::Measured { .. });
    let mut heightmap = grid.into_heightmap(&source)?;
    if heightmap.heights().iter().any(|height| height.is_nan()) {
        source.check_memory(FILLING_BYTES * heightmap.heights().len() as u64)?;
    }
    heightmap.fill_holes();
    if source.layout.sea_slope.map_or(source.layout.has_sea_at_zero.unwrap_or(is_map), |slope| slope > 0.0) {
        add_sea_bed(&source, &mut heightmap)?;
    }
    heightmap.guesses = source.into_guesses();
    Ok(heightmap)
}

fn add_sea_bed(source: &Source, heightmap: &mut Heightmap) -> Result<(), InputError> {
    let given = source.layout.sea_slope;
    source.check_memory(heightmap.heights().len() as u64)?;
    let Some(sea) = heightmap.stored_sea().filter(|sea| given.is_some() || heightmap.is_coast_of(sea)) else {
        return Ok(());
    };
    source.check_memory(SEA_BED_BYTES * heightmap.heights().len() as u64)?;
    heightmap.make_sea_bed(&sea, given.unwrap_or(SEA_SLOPE));
    if given.is_none() {
        let (percent, mark) = (100.0 * sea.share, if sea.is_zeros { "0" } else { "no-data" });
        source.guess(
            "sea-bed",
            format!("seems to store the sea as {mark}, in {percent:.0}% of its samples, so a bed was made up for it"),
            format!("set `sea_slope = {SEA_SLOPE}` to keep that bed, or `sea_slope = 0` to leave the file as it is"),
        );
    }
    Ok(())
}
