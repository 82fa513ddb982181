//! The columns and rows of a RAW file, and what to suggest when they do not fit it.

use glam::UVec2;

use super::source::{RESTORE, Source};
use crate::{Heightmap, InputError};

/// The most sizes that a message suggests.
const MAX_SUGGESTIONS: usize = 4;
/// A size that is longer than this many times its width is suggested last.
const MAX_LIKELY_ASPECT: u32 = 16;
/// The most places at which roughness is measured.
const PROBES: usize = 1 << 14;
/// Ground is at least this many times smoother from row to row than between places that are far apart.
const PLAINLY_SMOOTHER: f64 = 4.0;
/// Ground is at least this many times smoother from row to row than over two rows.
const SMOOTHER_THAN_TWO_ROWS: f64 = 1.5;

/// The layout's `samples`, or else a square, provided that the file has that size.
pub(super) fn choose_size(source: &Source, levels: &[f32]) -> Result<UVec2, InputError> {
    let given = source.layout.samples;
    let size = given.unwrap_or(UVec2::splat(levels.len().isqrt().max(2) as u32));
    if 2 * area(size) != source.bytes || area(size) != levels.len() as u64 {
        return Err(source.refuse(misfit_cause(source), misfit_remedy(source, levels)));
    }

    // The length cannot tell columns from rows, nor 512 × 512 from 256 × 1024.
    let (rival, margin) = match given {
        Some(_) => (UVec2::new(size.y, size.x), PLAINLY_SMOOTHER),
        None => (fitting_sizes(levels).first().copied().unwrap_or(size), SMOOTHER_THAN_TWO_ROWS),
    };
    let rough = |columns: u32| roughness(levels, columns as usize);
    let rows_line_up = rough(rival.x) * PLAINLY_SMOOTHER < rough(rival.x / 2);
    if rival.y > 2 && rows_line_up && rough(rival.x) * margin < rough(size.x) {
        let cause =
            format!("has rows that line up as {} × {} samples, not as {} × {}", rival.x, rival.y, size.x, size.y);
        return Err(source.refuse(cause, format!("set `samples = {rival}`: columns, then rows")));
    }
    Ok(size)
}

/// The mean second difference, in levels, between samples that are `stride` apart. Rounding counts as one level.
pub(super) fn roughness(levels: &[f32], stride: usize) -> f64 {
    let places = levels.len().saturating_sub(2 * stride);
    let probes = places.min(PROBES);
    // Steps of the golden ratio spread the probes evenly, and never keep to one column.
    let scattered = |probe: usize| ((probe as f64 * std::f64::consts::GOLDEN_RATIO).fract() * places as f64) as usize;
    let bends = (0..probes).map(|probe| {
        let first = if probes == places { probe } else { scattered(probe) };
        let [before, here, after] = [0, 1, 2].map(|step| f64::from(levels[first + step * stride]));
        (before - 2.0 * here + after).abs()
    });
    1.0 + bends.sum::<f64>() / probes.max(1) as f64
}

fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

/// Every size that has as many samples as `levels`, the smoothest first.
fn fitting_sizes(levels: &[f32]) -> Vec<UVec2> {
    let sides = 2..=Heightmap::MAX_SIDE;
    let sizes = sides.clone().map(|columns| UVec2::new(columns, levels.len() as u32 / columns));
    let mut sizes: Vec<_> =
        sizes.filter(|&size| sides.contains(&size.y) && area(size) == levels.len() as u64).collect();
    sizes.sort_by_cached_key(|size| {
        let aspect = size.max_element() / size.min_element();
        // Positive floats are in the order of their bits.
        (aspect > MAX_LIKELY_ASPECT, roughness(levels, size.x as usize).to_bits(), aspect)
    });
    sizes
}

fn misfit_cause(source: &Source) -> String {
    let bytes = source.bytes;
    let Some(given) = source.layout.samples else {
        return format!("has {bytes} bytes, which is no square of 16-bit samples, and `samples` is not given");
    };
    let (expected, row_bytes) = (2 * area(given), 2 * u64::from(given.x));
    let cause = format!("has {bytes} bytes, but {} × {} 16-bit samples take {expected}", given.x, given.y);
    if !bytes.is_multiple_of(row_bytes) || other_depths(source).next().is_some() {
        return cause;
    }
    let rows = bytes.abs_diff(expected) / row_bytes;
    let (plural, way) = (if rows == 1 { "" } else { "s" }, if bytes < expected { "short" } else { "too long" });
    format!("{cause}: it is {rows} whole row{plural} {way}")
}

fn misfit_remedy(source: &Source, levels: &[f32]) -> String {
    let mut remedies = Vec::new();
    for (bits, size) in other_depths(source) {
        remedies.push(format!("it would fit {} × {} as {bits}-bit: if so, export it as 16-bit", size.x, size.y));
    }
    let sizes = if source.bytes.is_multiple_of(2) { fitting_sizes(levels) } else { Vec::new() };
    if sizes.is_empty() {
        remedies.push(format!("no grid of 16-bit samples has this length, so {RESTORE}, with no header"));
    } else {
        let sizes: Vec<_> = sizes.iter().take(MAX_SUGGESTIONS).map(UVec2::to_string).collect();
        remedies.push(format!("set `samples` to a size that fits, the smoothest first: {}", sizes.join(", ")));
        remedies.push(format!("if it is truncated, {RESTORE}"));
    }
    remedies.join("; ")
}

/// The other bits to a sample with which the file would have the size given, or else be square, and that size.
fn other_depths(source: &Source) -> impl Iterator<Item = (u64, UVec2)> {
    [8, 32].into_iter().filter_map(|bits| {
        let size = source.layout.samples.unwrap_or(UVec2::splat((source.bytes * 8 / bits).isqrt() as u32));
        (area(size) * bits == source.bytes * 8).then_some((bits, size))
    })
}
