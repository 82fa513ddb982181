//! Heightmaps from files. `docs/terrain-files.md` describes the formats and the rules.

mod ascii_grid;
mod ascii_header;
mod exr;
mod geo_tags;
mod grid;
mod picture;
mod png;
mod raw;
mod raw_sizes;
mod source;
#[cfg(test)]
mod tests;
mod tiff;
mod units;

use std::path::Path;

use glam::{UVec2, Vec2};

use super::Heightmap;
use crate::InputError;
use source::Source;

/// What filling holes takes for each sample: a flag, and a pyramid of coarser heights and flags.
const FILLING_BYTES: u64 = 4;

/// What a heightmap file may leave unsaid. The fields mirror the keys of a scene's `[terrain]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeightmapLayout {
    /// Columns and rows. A RAW file needs them unless it is square; any other file must agree with them.
    pub samples: Option<UVec2>,
    /// The step between samples along x and z, m. It overrides the file's. With neither, the step is 1 m.
    pub cell: Option<Vec2>,
    /// The heights, m, that 0 and 65,535 (or 255, or 1.0) stand for. A file that holds metres must lie within them.
    pub heights: Option<[f32; 2]>,
    /// A value, as the file stores it, that stands for no ground. The file's own mark holds as well.
    pub no_data: Option<f32>,
}

impl Heightmap {
    /// Reads a PNG, RAW, EXR, TIFF or ESRI ASCII file, as its extension says, and fills its holes.
    ///
    /// A file with more than [`MAX_SIDE`](Self::MAX_SIDE) samples along a side is refused from its header.
    pub fn read(path: &Path, layout: HeightmapLayout) -> Result<Heightmap, InputError> {
        let source = Source::new(path, layout)?;
        let grid = match Format::of(path) {
            Some(Format::AsciiGrid) => ascii_grid::read(&source),
            Some(Format::Exr) => exr::read(&source),
            Some(Format::Png) => png::read(&source),
            Some(Format::Raw) => raw::read(&source),
            Some(Format::Tiff) => tiff::read(&source),
            None => Err(source.refuse(
                "does not have the extension of a heightmap",
                "use a .png, .r16, .raw, .exr, .tif, .tiff or .asc file",
            )),
        }?;
        let mut heightmap = grid.into_heightmap(&source)?;
        if heightmap.heights().iter().any(|height| height.is_nan()) {
            source.check_memory(FILLING_BYTES * heightmap.heights().len() as u64)?;
        }
        heightmap.fill_holes();
        Ok(heightmap)
    }

    /// Whether a RAW file is far rougher than it would be with the bytes of each sample swapped, as a big-endian
    /// one is. It is false for other formats, and for a file that cannot be read.
    pub fn looks_byte_swapped(path: &Path, layout: HeightmapLayout) -> bool {
        Format::of(path) == Some(Format::Raw)
            && Source::new(path, layout).and_then(|source| raw::looks_byte_swapped(&source)).unwrap_or(false)
    }
}

#[derive(PartialEq)]
enum Format {
    AsciiGrid,
    Exr,
    Png,
    Raw,
    Tiff,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "asc" => Some(Self::AsciiGrid),
            "exr" => Some(Self::Exr),
            "png" => Some(Self::Png),
            "r16" | "raw" => Some(Self::Raw),
            "tif" | "tiff" => Some(Self::Tiff),
            _ => None,
        }
    }
}
