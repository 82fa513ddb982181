//! The columns and rows of a RAW file, and what to suggest when they do not fit it.

use glam::UVec2;

use super::SampleType;
use super::raw_samples::{mean_bend, roughness};
use super::source::{RESTORE, Source};
use crate::{Heightmap, InputError};

/// The most sizes that a message suggests.
const MAX_SUGGESTIONS: usize = 4;
/// A size that is longer than this many times its width is suggested last.
const MAX_LIKELY_ASPECT: u32 = 16;
/// Ground is at least this many times smoother from row to row than between places that are far apart.
const PLAINLY_SMOOTHER: f64 = 4.0;
/// Ground is at least this many times smoother from row to row than over two rows.
const SMOOTHER_THAN_TWO_ROWS: f64 = 1.5;
/// What counts as rounding in floats: a 16-bit level of a span from 0 to 1.
const FLOAT_ROUNDING: f64 = 1.0 / 65_535.0;

/// The layout's `samples`, or else a square, if the file has that many samples of this type.
pub(super) fn size_as(source: &Source, sample_type: SampleType) -> Option<UVec2> {
    let side = (source.length() / sample_type.bytes()).isqrt().clamp(2, u32::MAX.into()) as u32;
    let size = source.layout.samples.unwrap_or(UVec2::splat(side));
    (area(size).checked_mul(sample_type.bytes()) == Some(source.length())).then_some(size)
}

/// The size that fits the file's length, provided that its rows line up.
pub(super) fn choose_size(source: &Source, sample_type: SampleType, values: &[f32]) -> Result<UVec2, InputError> {
    let size = size_as(source, sample_type).filter(|&size| area(size) == values.len() as u64);
    let misfit = || source.refuse(misfit_cause(source, sample_type), misfit_remedy(source, sample_type, values));
    let size = size.ok_or_else(misfit)?;

    // The length cannot tell columns from rows, nor 512 × 512 from 256 × 1024.
    let (rival, margin) = match source.layout.samples {
        Some(_) => (UVec2::new(size.y, size.x), PLAINLY_SMOOTHER),
        None => (fitting_sizes(values).first().copied().unwrap_or(size), SMOOTHER_THAN_TWO_ROWS),
    };
    let rough = |columns: u32| match sample_type {
        SampleType::F32 => FLOAT_ROUNDING + mean_bend(values, columns as usize),
        _ => roughness(values, columns as usize),
    };
    let rows_line_up = rough(rival.x) * PLAINLY_SMOOTHER < rough(rival.x / 2);
    if rival.y > 2 && rows_line_up && rough(rival.x) * margin < rough(size.x) {
        let cause =
            format!("has rows that line up as {} × {} samples, not as {} × {}", rival.x, rival.y, size.x, size.y);
        return Err(source.refuse(cause, format!("set `samples = {rival}`: columns, then rows")));
    }
    Ok(size)
}

fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

/// Every size that has as many samples as `values`, the smoothest first.
fn fitting_sizes(values: &[f32]) -> Vec<UVec2> {
    let sides = 2..=Heightmap::MAX_SIDE;
    let sizes = sides.clone().map(|columns| UVec2::new(columns, values.len() as u32 / columns));
    let mut sizes: Vec<_> =
        sizes.filter(|&size| sides.contains(&size.y) && area(size) == values.len() as u64).collect();
    sizes.sort_by_cached_key(|size| {
        let aspect = size.max_element() / size.min_element();
        // Positive floats are in the order of their bits.
        (aspect > MAX_LIKELY_ASPECT, roughness(values, size.x as usize).to_bits(), aspect)
    });
    sizes
}

fn misfit_cause(source: &Source, sample_type: SampleType) -> String {
    let (bytes, width) = (source.length(), sample_type.bytes());
    let bits = 8 * width;
    let Some(given) = source.layout.samples else {
        return format!("has {bytes} bytes, which is no square of {bits}-bit samples, and `samples` is not given");
    };
    let (expected, row_bytes) = (width * area(given), width * u64::from(given.x));
    let cause = format!("has {bytes} bytes, but {} × {} {bits}-bit samples take {expected}", given.x, given.y);
    if !bytes.is_multiple_of(row_bytes) || other_types(source).next().is_some() {
        return cause;
    }
    let rows = bytes.abs_diff(expected) / row_bytes;
    let (plural, way) = (if rows == 1 { "" } else { "s" }, if bytes < expected { "short" } else { "too long" });
    format!("{cause}: it is {rows} whole row{plural} {way}")
}

fn misfit_remedy(source: &Source, sample_type: SampleType, values: &[f32]) -> String {
    let mut remedies = Vec::new();
    for (name, bits, UVec2 { x, y }) in other_types(source) {
        remedies.push(format!("it would fit {x} × {y} as {bits}-bit: if so, set `sample_type = \"{name}\"`"));
    }
    let width = sample_type.bytes();
    let sizes = if source.length().is_multiple_of(width) { fitting_sizes(values) } else { Vec::new() };
    if sizes.is_empty() {
        remedies.push(format!("no grid of {}-bit samples has this length, so {RESTORE}, with no header", 8 * width));
    } else {
        let sizes: Vec<_> = sizes.iter().take(MAX_SUGGESTIONS).map(UVec2::to_string).collect();
        remedies.push(format!("set `samples` to a size that fits, the smoothest first: {}", sizes.join(", ")));
        remedies.push(format!("if it is truncated, {RESTORE}"));
    }
    remedies.join("; ")
}

/// The name and the bits of each type of sample with which the file would fit, and the size that it would have.
fn other_types(source: &Source) -> impl Iterator<Item = (&'static str, u64, UVec2)> {
    let types = SampleType::NAMED.iter().filter(|(_, sample_type)| *sample_type != SampleType::I16);
    types.filter_map(|&(name, sample_type)| Some((name, 8 * sample_type.bytes(), size_as(source, sample_type)?)))
}
