//! GDAL's masks of a TIFF's valid pixels: a further image in the file, or a `.msk` file beside it.

use glam::UVec2;
use tiff::TiffResult;
use tiff::tags::Tag;

use super::source::{RESTORE, Source};
use super::tiff_chunks::{Chunk, Decoder, first_of, for_each_chunk, refusal};
use crate::InputError;

/// The NewSubfileType of a mask at full resolution (TIFF 6.0, section 8).
const MASK_IMAGE: u32 = 4;
/// The most images to look through. Overviews may come before the mask, and there are at most 15.
const MAX_IMAGES: usize = 64;

/// Sets each of the `values` that a mask hides to NaN.
pub(super) fn blank_masked(source: &Source, samples: UVec2, values: &mut [f32]) -> Result<(), InputError> {
    let mut decoder = Decoder::new(source.open()?).map_err(|error| refusal(source, error))?;
    match seek_mask(&mut decoder) {
        Ok(true) => return apply(source, decoder, samples, values),
        Ok(false) => {}
        Err(_) => source.guess("mask", "has a further image that cannot be read, and which may mask holes", RESTORE),
    }
    let Some(path) = source.path_beside() else { return Ok(()) };
    let external = source.companion(&path)?;
    let decoder = Decoder::new(external.open()?).map_err(|error| refusal(&external, error))?;
    apply(&external, decoder, samples, values)
}

fn seek_mask(decoder: &mut Decoder) -> TiffResult<bool> {
    for _ in 0..MAX_IMAGES {
        if !decoder.more_images() {
            break;
        }
        decoder.next_image()?;
        if decoder.find_tag_unsigned(Tag::NewSubfileType)? == Some(MASK_IMAGE) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn apply(source: &Source, mut decoder: Decoder, samples: UVec2, values: &mut [f32]) -> Result<(), InputError> {
    let failed = |error| refusal(source, error);
    let bits = first_of(&mut decoder, Tag::BitsPerSample).map_err(failed)?.unwrap_or(1);
    if decoder.dimensions().map_err(failed)? != samples.into() || !matches!(bits, 1 | 8) {
        return Err(source.refuse("has a mask that does not fit the heights", format!("remove the mask, or {RESTORE}")));
    }
    for_each_chunk(source, decoder, samples, |Chunk { corner, size, padded_width, values: mask }| {
        // An absent chunk is all zeros.
        let mask = mask.unwrap_or_default();
        let row_length = mask.len() / size.y;
        let byte = |index: usize| mask.get(index).map_or(0, |&value| value as u8);
        for (z, row) in values.chunks_exact_mut(samples.x as usize).skip(corner.y).take(size.y).enumerate() {
            let is_hidden = |x: usize| match bits {
                1 => byte(z * row_length + x / 8) & (0x80 >> (x % 8)) == 0,
                _ => byte(z * row_length + x * (row_length / padded_width)) == 0,
            };
            (0..size.x).filter(|&x| is_hidden(x)).for_each(|x| row[corner.x + x] = f32::NAN);
        }
        Ok(())
    })
}
