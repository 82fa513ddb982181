//! RAW files: 8-bit, 16-bit or float samples, with no header.

use std::io::{self, Read, Seek, SeekFrom};

use super::format::Format;
use super::grid::{Grid, Meaning};
use super::raw_samples::{SampleKind, likely_order, likely_type};
use super::raw_sizes::{choose_size, size_as};
use super::source::{SHRINK, Source};
use super::{ByteOrder, SampleType};
use crate::{Heightmap, InputError};

/// A file is judged from at most this many bands of this many bytes, so that a large one is not read twice.
const BANDS: u64 = 16;
const BAND_BYTES: u64 = 1 << 17;

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let kind = sample_kind(source)?;
    let (side, width) = (u64::from(Heightmap::MAX_SIDE), kind.sample_type.bytes());
    if source.length() > width * side * side {
        let (bytes, bits) = (source.length(), 8 * width);
        let cause = format!("has {bytes} bytes, more than the limit of {side} × {side} {bits}-bit samples");
        return Err(source.refuse(cause, SHRINK));
    }
    let values = kind.read_all(source)?;
    let samples = choose_size(source, kind.sample_type, &values)?;
    if kind.order == ByteOrder::Big && source.layout.byte_order.is_none() {
        let cause = "was read as big-endian, since as little-endian its ground is noise";
        source.guess("byte-order", cause, "set `byte_order = \"big\"` to confirm that, or \"little\"");
    }
    let meaning = match kind.sample_type {
        SampleType::U8 => Meaning::Levels { white: 255.0 },
        SampleType::U16 => Meaning::Levels { white: 65_535.0 },
        SampleType::I16 => Meaning::METRES,
        SampleType::F32 => Meaning::Floats,
    };
    Ok(Grid::of_image(samples, values, meaning))
}

/// What the layout or the extension says. Otherwise it is 16-bit, unless both the length and the bytes say not.
pub(super) fn sample_kind(source: &Source) -> Result<SampleKind, InputError> {
    let excerpt = excerpt(source.open()?, source.length()).map_err(|error| source.unreadable(error))?;
    let fits = |sample_type: &SampleType| size_as(source, *sample_type).is_some();
    let sample_type = match (source.layout.sample_type, source.format) {
        (Some(given), _) | (_, Format::Raw(Some(given))) => given,
        _ if fits(&SampleType::U16) => SampleType::U16,
        _ => Some(likely_type(&excerpt)).filter(fits).unwrap_or(SampleType::U16),
    };
    let columns = size_as(source, sample_type).map_or(1, |size| size.x as usize);
    let order = source.layout.byte_order.unwrap_or_else(|| likely_order(&excerpt, sample_type, columns));
    Ok(SampleKind { sample_type, order })
}

/// Bands from all through a file, each of whole samples.
fn excerpt(mut file: impl Read + Seek, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let spacing = length.div_ceil(BANDS).next_multiple_of(BAND_BYTES);
    for start in (0..BANDS).map(|band| band * spacing).filter(|&start| start < length) {
        file.seek(SeekFrom::Start(start))?;
        file.by_ref().take(BAND_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
