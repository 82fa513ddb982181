//! RAW and R16 files: unsigned 16-bit little-endian samples, with no header.

use std::fs;

use glam::UVec2;

use super::grid::{Grid, Meaning};
use super::raw_sizes::{choose_size, roughness};
use super::source::{SHRINK, Source};
use crate::{Heightmap, InputError};

/// How many times rougher than its twin a file must be to look byte-swapped. Noise is as rough either way.
const SWAPPED_ROUGHNESS: f64 = 4.0;

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let (samples, levels) = read_levels(source)?;
    Ok(Grid::of_image(samples, levels.into_iter().map(f32::from).collect(), Meaning::Levels { white: 65_535.0 }))
}

pub(super) fn looks_byte_swapped(source: &Source) -> Result<bool, InputError> {
    let (samples, levels) = read_levels(source)?;
    // Eight bits widened by a shift have a twin that is 256 times flatter, and so smoother.
    if levels.iter().all(|level| level & 0xff == levels[0] & 0xff) {
        return Ok(false);
    }
    let twin: Vec<u16> = levels.iter().map(|level| level.swap_bytes()).collect();
    let along_both_axes = |levels: &[u16]| roughness(levels, 1) + roughness(levels, samples.x as usize);
    Ok(along_both_axes(&levels) > SWAPPED_ROUGHNESS * along_both_axes(&twin))
}

fn read_levels(source: &Source) -> Result<(UVec2, Vec<u16>), InputError> {
    let side = u64::from(Heightmap::MAX_SIDE);
    if source.bytes > 2 * side * side {
        let cause = format!("has {} bytes, more than the limit of {side} × {side} 16-bit samples", source.bytes);
        return Err(source.refuse(cause, SHRINK));
    }
    let bytes = fs::read(source.path).map_err(|error| source.unreadable(error))?;
    let levels: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    Ok((choose_size(source, &levels)?, levels))
}
