//! SRTM tiles: a square degree of signed big-endian metres, named for its south-western corner.

use glam::DVec2;

use super::grid::{Grid, Meaning};
use super::raw_samples::SampleKind;
use super::source::{RESTORE, Source};
use super::units::metres_per_degree;
use super::{ByteOrder, SampleType};
use crate::InputError;

/// Tiles of one second of arc have half as many columns beyond 50° of latitude.
const NARROW_TILE: (u64, u64) = (1801, 3601);

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let bytes = source.length();
    let side = (bytes / 2).isqrt();
    let size = [NARROW_TILE, (side, side)].into_iter().find(|(columns, rows)| 2 * columns * rows == bytes);
    let (columns, rows) = size.ok_or_else(|| {
        source.refuse(format!("has {bytes} bytes, which is no square of 16-bit samples, such as 1201 × 1201"), RESTORE)
    })?;
    let samples = source.check_samples(columns, rows)?;

    let name = source.path.file_name().unwrap_or_default().to_string_lossy();
    let cell = south_edge(&name).map(|south| metres_per_degree(south + 0.5) / DVec2::from(samples - 1));
    if cell.is_none() && source.layout.cell.is_none() {
        return Err(source.refuse(
            "has no latitude in its name, so the size of its cells is not known",
            "restore its name, such as N44W072.hgt, or set `cell` to the metres between samples",
        ));
    }
    let values = SampleKind { sample_type: SampleType::I16, order: ByteOrder::Big }.read_all(source)?;
    Ok(Grid { cell, ..Grid::of_image(samples, values, Meaning::METRES) })
}

/// The latitude in a name such as `N44W072.hgt` or `s34e018.SRTMGL1.hgt`.
fn south_edge(name: &str) -> Option<f64> {
    name.to_ascii_uppercase().as_bytes().array_windows().find_map(|&[hemisphere, tens, ones, side]| {
        let degrees = f64::from(10 * char::from(tens).to_digit(10)? + char::from(ones).to_digit(10)?);
        match (hemisphere, side) {
            (b'N', b'E' | b'W') if degrees < 90.0 => Some(degrees),
            (b'S', b'E' | b'W') if degrees <= 90.0 => Some(-degrees),
            _ => None,
        }
    })
}
