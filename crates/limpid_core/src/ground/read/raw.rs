//! RAW and R16 files: unsigned 16-bit little-endian samples, with no header.

use std::io::{self, Read, Seek, SeekFrom};

use glam::UVec2;

use super::grid::{Grid, Meaning};
use super::raw_sizes::{choose_size, roughness};
use super::source::{SHRINK, Source};
use crate::{Heightmap, InputError};

/// How many times rougher than its twin a file must be to look byte-swapped. Noise is as rough either way.
const SWAPPED_ROUGHNESS: f64 = 4.0;
/// The order of bytes is judged from at most this many bands of this many rows, so that a large file is not read twice.
const BANDS: u64 = 32;
const BAND_ROWS: u64 = 64;
/// Samples read at a time.
const CHUNK: usize = 1 << 16;

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let (side, count) = (u64::from(Heightmap::MAX_SIDE), source.bytes / 2);
    if source.bytes > 2 * side * side {
        let cause = format!("has {} bytes, more than the limit of {side} × {side} 16-bit samples", source.bytes);
        return Err(source.refuse(cause, SHRINK));
    }
    source.check_memory(count * size_of::<f32>() as u64)?;
    let levels = read_levels(&mut source.open()?, count as usize).map_err(|error| source.unreadable(error))?;
    Ok(Grid::of_image(choose_size(source, &levels)?, levels, Meaning::Levels { white: 65_535.0 }))
}

pub(super) fn looks_byte_swapped(source: &Source) -> Result<bool, InputError> {
    let size = source.layout.samples.unwrap_or(UVec2::splat((source.bytes / 2).isqrt() as u32)).as_u64vec2();
    if 2 * size.element_product() != source.bytes || size.x > u64::from(Heightmap::MAX_SIDE) {
        return Ok(false);
    }
    let along_both_axes = |levels: &[f32]| roughness(levels, 1) + roughness(levels, size.x as usize);
    let (mut file, mut own, mut swapped, mut first_low_byte, mut low_bytes_vary) =
        (source.open()?, 0.0, 0.0, None, false);
    for row in (0..size.y).step_by(size.y.div_ceil(BANDS).max(BAND_ROWS) as usize) {
        let count = (size.x * BAND_ROWS.min(size.y - row)) as usize;
        let band = file.seek(SeekFrom::Start(2 * row * size.x)).and_then(|_| read_levels(&mut file, count));
        let band = band.map_err(|error| source.unreadable(error))?;
        let twin: Vec<f32> = band.iter().map(|&level| (level as u16).swap_bytes().into()).collect();
        (own, swapped) = (own + along_both_axes(&band), swapped + along_both_axes(&twin));
        low_bytes_vary |=
            band.iter().map(|&level| level as u16 & 0xff).any(|low| low != *first_low_byte.get_or_insert(low));
    }
    // Eight bits widened by a shift have a twin that is 256 times flatter, and so smoother.
    Ok(low_bytes_vary && own > SWAPPED_ROUGHNESS * swapped)
}

/// It holds only the result in memory, and never the file's bytes as well.
fn read_levels(file: &mut impl Read, count: usize) -> io::Result<Vec<f32>> {
    let (mut levels, mut pairs) = (Vec::with_capacity(count), vec![[0; 2]; CHUNK]);
    while levels.len() < count {
        let pairs = &mut pairs[..CHUNK.min(count - levels.len())];
        file.read_exact(pairs.as_flattened_mut())?;
        levels.extend(pairs.iter().map(|&pair| f32::from(u16::from_le_bytes(pair))));
    }
    Ok(levels)
}
