//! TIFF images and GeoTIFF maps.

use glam::{BVec2, UVec2};
use tiff::ColorType;
use tiff::tags::{SampleFormat, Tag};

use super::geo_tags::GeoTags;
use super::grid::{Grid, Meaning};
use super::picture::{check_encoding, coloured, value};
use super::source::Source;
use super::tiff_chunks::{Chunk, Decoder, REWRITE, first_of, for_each_chunk, refusal};
use super::tiff_mask::blank_masked;
use crate::InputError;

/// The values of ExtraSamples that mean alpha (TIFF 6.0, section 7).
const ALPHA_SAMPLES: [u16; 2] = [1, 2];

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let failed = |error| refusal(source, error);
    let mut decoder = Decoder::new(source.open()?).map_err(failed)?;
    let (columns, rows) = decoder.dimensions().map_err(failed)?;
    let samples = source.check_samples(columns.into(), rows.into())?;
    let geo = GeoTags::read(&mut decoder).map_err(failed)?;
    let is_reversed = geo.is_reversed(source)?.map_or_else(|| orientation(source, &mut decoder), Ok)?;
    let cell = geo.cell(source, samples)?;
    let pixels = Pixels::read(source, &mut decoder)?;
    check_encoding(source, pixels.channels, pixels.white)?;
    let meaning = meaning(source, &geo, &pixels)?;

    let mut values = read_values(source, decoder, samples, &pixels)?;
    blank_masked(source, samples, &mut values)?;
    // The no-data value of packed colours is that of each channel.
    let no_data = geo.no_data().filter(|_| source.layout.encoding.is_none());
    Ok(Grid { samples, cell, values, is_reversed, meaning, no_data })
}

/// How a pixel is stored.
struct Pixels {
    /// The greatest value, if the samples are unsigned and have 8 or 16 bits.
    white: Option<f32>,
    /// How many channels, from the first, are grey or RGB and then alpha. Further bands are passed over.
    channels: usize,
}

impl Pixels {
    fn read(source: &Source, decoder: &mut Decoder) -> Result<Self, InputError> {
        let failed = |error| refusal(source, error);
        let colour = decoder.colortype().map_err(failed)?;
        let mut first_of = |tag| first_of(decoder, tag).map_err(failed);
        let is_interleaved = first_of(Tag::PlanarConfiguration)?.is_none_or(|planar| planar == 1);
        let has_alpha = first_of(Tag::ExtraSamples)?.is_some_and(|extra| ALPHA_SAMPLES.contains(&extra));
        let is_unsigned = first_of(Tag::SampleFormat)?.is_none_or(|format| format == SampleFormat::Uint.to_u16());
        let (bits, channels) = match colour {
            ColorType::Multiband { bit_depth: bits @ 8.., .. } if has_alpha && is_interleaved => (bits, 2),
            ColorType::Gray(bits @ 8..) | ColorType::Multiband { bit_depth: bits @ 8.., .. } => (bits, 1),
            ColorType::RGB(bits @ 8..) if is_interleaved => (bits, 3),
            ColorType::RGBA(bits @ 8..) if is_interleaved => (bits, 4),
            _ => return Err(source.refuse(format!("has {colour:?} pixels in a form that is not read"), REWRITE)),
        };
        Ok(Self { white: (is_unsigned && bits <= 16).then(|| ((1_u32 << bits) - 1) as f32), channels })
    }
}

fn meaning(source: &Source, geo: &GeoTags, pixels: &Pixels) -> Result<Meaning, InputError> {
    if source.layout.encoding.is_some() {
        return Ok(Meaning::METRES);
    }
    if !geo.describes_heights() {
        // A 16-bit map may well hold whole metres. An 8-bit one is more often a shaded picture.
        let is_measured = |white| geo.is_map() && white > 255.0 && source.layout.heights.is_none();
        match pixels.white {
            Some(white) if !is_measured(white) => return Ok(Meaning::Levels { white }),
            None if !geo.is_map() => return Ok(Meaning::Floats),
            _ => {}
        }
    }
    geo.meaning(source)
}

/// Whether a picture's columns run leftward, and whether its rows run upward (TIFF 6.0, Orientation).
fn orientation(source: &Source, decoder: &mut Decoder) -> Result<BVec2, InputError> {
    match decoder.find_tag_unsigned::<u16>(Tag::Orientation).map_err(|error| refusal(source, error))? {
        Some(5..=8) => Err(source.refuse("is stored on its side", "save it with its first row at the top")),
        orientation => Ok(BVec2::new(matches!(orientation, Some(2 | 3)), matches!(orientation, Some(3 | 4)))),
    }
}

/// The first band, in the order of the file.
fn read_values(source: &Source, decoder: Decoder, samples: UVec2, pixels: &Pixels) -> Result<Vec<f32>, InputError> {
    source.check_memory(u64::from(samples.element_product()) * size_of::<f32>() as u64)?;
    let mut values = vec![0.0; samples.element_product() as usize];
    for_each_chunk(source, decoder, samples, |Chunk { corner, size, padded_width, values: chunk }| {
        let rows = values.chunks_exact_mut(samples.x as usize).enumerate().skip(corner.y).take(size.y);
        let Some(chunk) = chunk else {
            rows.for_each(|(_, row)| row[corner.x..][..size.x].fill(f32::NAN));
            return Ok(());
        };
        let bands = chunk.len() / (padded_width * size.y);
        if bands < pixels.channels {
            return Err(source.damaged("a TIFF", "a strip or a tile is too small"));
        }
        for ((z, row), stored_row) in rows.zip(chunk.chunks_exact(padded_width * bands)) {
            for (x, pixel) in (corner.x..).zip(stored_row.chunks_exact(bands).take(size.x)) {
                let value = value(&pixel[..pixels.channels], pixels.white.unwrap_or(1.0), source.layout.encoding);
                row[x] = value.ok_or_else(|| coloured(source, x, z))?;
            }
        }
        Ok(())
    })?;
    Ok(values)
}
