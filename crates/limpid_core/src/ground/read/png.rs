//! PNG images.

use std::path::Path;

use glam::{DVec2, UVec2};
use png::{BitDepth, Decoder, Transformations};

use super::coordinates::{CoordinateSystem, Projection};
use super::grid::{Grid, Meaning};
use super::picture::{check_encoding, coloured, value};
use super::source::Source;
use super::units::EARTH_RADIUS;
use crate::InputError;
use crate::files::Contents;

/// The deepest zoom of a web map.
const MAX_ZOOM: u32 = 24;

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let damaged = |error| source.damaged("a PNG", error);
    let mut decoder = Decoder::new(source.open()?);
    // A palette becomes RGB, fewer than 8 bits become 8, and a transparent colour becomes alpha.
    decoder.set_transformations(Transformations::EXPAND);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (columns, rows) = header.size();
    let samples = source.check_samples(columns.into(), rows.into())?;
    let count = u64::from(samples.element_product());
    if count * header.bits_per_pixel() as u64 / 8 > Contents::MAX_DEFLATE_RATIO * source.length() {
        return Err(source.damaged("a PNG", format_args!("it is too short for {columns} × {rows} samples")));
    }

    let mut reader = decoder.read_info().map_err(damaged)?;
    let frame_bytes = reader.output_buffer_size().unwrap_or_default();
    source.check_memory(frame_bytes as u64 + count * size_of::<f32>() as u64)?;
    let mut bytes = vec![0; frame_bytes];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    let (width, white) = if frame.bit_depth == BitDepth::Sixteen { (2, 65_535.0) } else { (1, 255.0) };
    let channels = frame.color_type.samples();
    check_encoding(source, channels, Some(white))?;

    let mut values = Vec::with_capacity(count as usize);
    let mut pixel = [0.0; 4];
    for (index, stored) in bytes.chunks_exact(width * channels).enumerate() {
        for (channel, big_endian) in pixel.iter_mut().zip(stored.chunks_exact(width)) {
            *channel = big_endian.iter().fold(0_u32, |level, &byte| level << 8 | u32::from(byte)) as f32;
        }
        let refuse = || coloured(source, index % columns as usize, index / columns as usize);
        values.push(value(&pixel[..channels], white, source.layout.encoding).ok_or_else(refuse)?);
    }
    if source.layout.encoding.is_none() {
        return Ok(Grid::of_image(samples, values, Meaning::Levels { white }));
    }
    let cell = tile_cell(source.path, samples);
    if cell.is_none() && source.layout.cell.is_none() {
        source.guess(
            "cell",
            "is not named for its place in a web map, so its samples were taken to be 1 m apart",
            "name it ZOOM/X/Y.png or ZOOM-X-Y.png, or set `cell`",
        );
    }
    Ok(Grid { cell, ..Grid::of_image(samples, values, Meaning::METRES) })
}

/// The step between samples, m, of a web map's tile whose path ends in its zoom, x and y.
fn tile_cell(path: &Path, samples: UVec2) -> Option<DVec2> {
    let path = path.to_string_lossy();
    let (folder, name) = path.split_at(path.rfind(['/', '\\']).unwrap_or(0));
    // The name may go on with `@2x` and an extension.
    let path = format!("{folder}{}", name.split(['@', '.']).next()?);
    let mut numbers = path.rsplit(['/', '\\', '-', '_']).map(|part| part.parse::<u32>().ok());
    let (y, x, zoom) = (numbers.next()??, numbers.next()??, numbers.next()??);
    if zoom > MAX_ZOOM || x.max(y) >> zoom > 0 || samples.x != samples.y {
        return None;
    }
    let equator = std::f64::consts::TAU * EARTH_RADIUS;
    let width = equator / f64::from(1 << zoom);
    let system = CoordinateSystem { projection: Projection::WebMercator, unit: Some(1.0), ..Default::default() };
    Some(system.metres_per_unit(Some(equator / 2.0 - (f64::from(y) + 0.5) * width))? * width / samples.as_dvec2())
}
