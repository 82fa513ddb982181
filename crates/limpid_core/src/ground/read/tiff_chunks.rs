//! The strips or tiles of one image in a TIFF, decoded one at a time.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use glam::{USizeVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::{ByteOrder, CompressionMethod, PhotometricInterpretation, Tag};
use tiff::{TiffError, TiffResult};

use super::source::Source;
use crate::files::Stream;
use crate::{Heightmap, InputError};

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Box<dyn Stream + 'a>>;

/// The most bytes that a pixel decodes to: four 64-bit channels.
const MAX_PIXEL_BYTES: usize = 32;
pub(super) const REWRITE: &str =
    "save its heights as one band with deflate, LZW or ZSTD: `gdal_translate -b 1 -co COMPRESS=DEFLATE`";

/// A strip or a tile.
pub(super) struct Chunk {
    /// The column and the row of its first pixel.
    pub corner: USizeVec2,
    /// Its columns and rows within the image.
    pub size: USizeVec2,
    /// The columns that it stores, which may run past the image's edge.
    pub padded_width: usize,
    /// Its samples, or its bytes if they have fewer than 8 bits. GDAL stores none for a chunk that has no data.
    pub values: Option<Vec<f32>>,
}

/// Visits the chunks of the current image's first plane.
pub(super) fn for_each_chunk(
    source: &Source,
    decoder: Decoder,
    samples: UVec2,
    mut visit: impl FnMut(Chunk) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let failed = |error| refusal(source, error);
    // The default limits refuse a large image that is all one strip.
    let mut limits = Limits::default();
    let image_bytes = (samples.element_product() as usize).saturating_mul(MAX_PIXEL_BYTES);
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(image_bytes);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(image_bytes);
    let mut decoder = decoder.with_limits(limits.clone());

    let chunk_size = UVec2::from(decoder.chunk_dimensions());
    if chunk_size.min_element() == 0 || chunk_size.x > 2 * Heightmap::MAX_SIDE {
        return Err(source.damaged("a TIFF", format_args!("its tiles have the size {chunk_size}")));
    }
    let storage = Storage::read(&mut decoder, chunk_size.x).map_err(failed)?;
    let chunk_bytes = storage.row_bytes() * u64::from(chunk_size.y.min(samples.y));
    if chunk_bytes > limits.decoding_buffer_size as u64 {
        return Err(source.refuse(format!("has strips or tiles that unpack to {} MiB", chunk_bytes >> 20), REWRITE));
    }
    source.check_memory(if storage.needs_repacking() { 2 * chunk_bytes } else { chunk_bytes })?;

    let (across, down) = (samples.x.div_ceil(chunk_size.x), samples.y.div_ceil(chunk_size.y));
    for (index, &(offset, length)) in (0..across * down).zip(&storage.places) {
        let corner = UVec2::new(index % across, index / across) * chunk_size;
        let size = chunk_size.min(samples - corner);
        let values = (length > 0).then(|| match storage.needs_repacking() {
            true => read_repacked(&mut decoder, &storage, offset, length, size.y),
            false => read_padded(&mut decoder, index),
        });
        let values = values.transpose().map_err(failed)?.map(into_floats);
        let padded_width = chunk_size.x as usize;
        visit(Chunk { corner: corner.as_usizevec2(), size: size.as_usizevec2(), padded_width, values })?;
    }
    Ok(())
}

/// The tags that say how an image's chunks are stored.
struct Storage {
    /// The offset and the length of each.
    places: Vec<(u64, u64)>,
    columns: u32,
    /// The samples to a pixel within one chunk.
    bands: u16,
    bits: u16,
    sample_format: u16,
    compression: u16,
    predictor: u16,
    photometric: u16,
}

impl Storage {
    fn read(decoder: &mut Decoder, columns: u32) -> TiffResult<Self> {
        let (offsets, lengths) = match decoder.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let places = decoder.get_tag_u64_vec(offsets)?.into_iter().zip(decoder.get_tag_u64_vec(lengths)?).collect();
        // TIFF's default is 1 for each of these.
        let mut value = |tag| first_of(decoder, tag).map(|value| value.unwrap_or(1));
        Ok(Self {
            places,
            columns,
            bands: if value(Tag::PlanarConfiguration)? == 1 { value(Tag::SamplesPerPixel)? } else { 1 },
            bits: value(Tag::BitsPerSample)?,
            sample_format: value(Tag::SampleFormat)?,
            compression: value(Tag::Compression)?,
            predictor: value(Tag::Predictor)?,
            photometric: value(Tag::PhotometricInterpretation)?,
        })
    }

    fn row_bytes(&self) -> u64 {
        (u64::from(self.columns) * u64::from(self.bands) * u64::from(self.bits)).div_ceil(8)
    }

    fn is_zstd(&self) -> bool {
        self.compression == CompressionMethod::ZSTD.to_u16()
    }

    /// `tiff` 0.11 refuses masks, and reads ZSTD only through a C library.
    fn needs_repacking(&self) -> bool {
        self.is_zstd() || self.bits < 8 || self.photometric == PhotometricInterpretation::TransparencyMask.to_u16()
    }

    /// The start of a grey TIFF whose one strip of `length` bytes follows directly (TIFF 6.0, section 2).
    fn header(&self, order: ByteOrder, rows: u32, length: u32) -> Vec<u8> {
        const LONG: u16 = 4;
        const HEADER_BYTES: u32 = 8 + 2 + 10 * 12 + 4;
        let tags: [(Tag, u32); 10] = [
            (Tag::ImageWidth, self.columns),
            (Tag::ImageLength, rows),
            (Tag::BitsPerSample, self.bits.into()),
            (Tag::Compression, if self.is_zstd() { 1 } else { self.compression.into() }),
            (Tag::PhotometricInterpretation, self.photometric.min(1).into()),
            (Tag::StripOffsets, HEADER_BYTES),
            (Tag::SamplesPerPixel, self.bands.into()),
            (Tag::StripByteCounts, length),
            (Tag::Predictor, self.predictor.into()),
            (Tag::SampleFormat, self.sample_format.into()),
        ];
        let is_big = order == ByteOrder::BigEndian;
        let short = |value: u16| if is_big { value.to_be_bytes() } else { value.to_le_bytes() };
        let long = |value: u32| if is_big { value.to_be_bytes() } else { value.to_le_bytes() };
        let mut bytes = [if is_big { b"MM" } else { b"II" }, &short(42)[..], &long(8), &short(10)].concat();
        for (tag, value) in tags {
            bytes.extend([&short(tag.to_u16())[..], &short(LONG), &long(1), &long(value)].concat());
        }
        bytes.extend(long(0));
        bytes
    }
}

/// The first value of a tag that may have one for each band.
pub(super) fn first_of(decoder: &mut Decoder, tag: Tag) -> TiffResult<Option<u16>> {
    Ok(decoder.find_tag_unsigned_vec(tag)?.and_then(|values| values.first().copied()))
}

/// A strip, or a tile with whatever lies past the image's right edge.
///
/// To leave that padding out, `tiff` 0.11 decodes in short reads, on which its LZW reader refuses sound files.
fn read_padded(decoder: &mut Decoder, index: u32) -> TiffResult<DecodingResult> {
    let row_bytes = decoder.image_chunk_buffer_layout(index)?.row_stride.map_or(0, usize::from);
    let pixel_bytes = row_bytes / decoder.chunk_data_dimensions(index).0.max(1) as usize;
    let mut chunk = DecodingResult::U8(Vec::new());
    decoder.read_chunk_to_buffer(&mut chunk, index, pixel_bytes * decoder.chunk_dimensions().0 as usize)?;
    Ok(chunk)
}

/// Makes a chunk into a TIFF of its own, of a kind that `tiff` does read. No more is unpacked than its rows take.
fn read_repacked(
    decoder: &mut Decoder,
    storage: &Storage,
    offset: u64,
    length: u64,
    rows: u32,
) -> TiffResult<DecodingResult> {
    let (order, mut strip) = (decoder.byte_order(), Vec::new());
    decoder.inner().seek(SeekFrom::Start(offset))?;
    let mut stored = decoder.inner().take(length);
    if storage.is_zstd() {
        let unpacked = StreamingDecoder::new(stored).map_err(io::Error::other)?;
        unpacked.take(storage.row_bytes() * u64::from(rows)).read_to_end(&mut strip)?;
    } else {
        stored.read_to_end(&mut strip)?;
    }
    strip.splice(..0, storage.header(order, rows, strip.len().try_into()?));
    tiff::decoder::Decoder::new(Cursor::new(strip))?.with_limits(Limits::unlimited()).read_chunk(0)
}

fn into_floats(chunk: DecodingResult) -> Vec<f32> {
    match chunk {
        DecodingResult::U8(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::U16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::U32(values) => values.into_iter().map(|value| value as f32).collect(),
        DecodingResult::U64(values) => values.into_iter().map(|value| value as f32).collect(),
        DecodingResult::I8(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::I16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::I32(values) => values.into_iter().map(|value| value as f32).collect(),
        DecodingResult::I64(values) => values.into_iter().map(|value| value as f32).collect(),
        DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
        DecodingResult::F32(values) => values,
        DecodingResult::F64(values) => values.into_iter().map(|value| value as f32).collect(),
    }
}

pub(super) fn refusal(source: &Source, error: TiffError) -> InputError {
    match error {
        TiffError::UnsupportedError(what) => {
            source.refuse(format!("is a kind of TIFF that is not read: {:.200}", what.to_string()), REWRITE)
        }
        _ => source.damaged("a TIFF", error),
    }
}
