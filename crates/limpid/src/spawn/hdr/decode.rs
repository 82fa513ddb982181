//! The pixels of a Radiance or an OpenEXR file.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use exr::meta::MetaData;
use exr::prelude::{Compression, ReadChannels, ReadLayers, Vec2, f16};
use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder, Rgb, Rgb32FImage};
use limpid_core::InputError;

pub(super) const REMEDY: &str = "use an equirectangular `.hdr` or `.exr` image, twice as wide as it is high";

/// Decodes a file in the format of its extension, once `check_size` has passed the width and height in its header.
pub(super) fn decode(
    file: &Path,
    check_size: impl Fn(u32, u32) -> Result<(), InputError>,
) -> Result<Rgb32FImage, InputError> {
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exr")) {
        return decode_exr(file, check_size);
    }
    let reader = BufReader::new(File::open(file).map_err(|error| unreadable(file, error))?);
    let decoder = HdrDecoder::new(reader).map_err(|error| unreadable(file, error))?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    Ok(DynamicImage::from_decoder(decoder).map_err(|error| unreadable(file, error))?.into_rgb32f())
}

fn decode_exr(file: &Path, check_size: impl Fn(u32, u32) -> Result<(), InputError>) -> Result<Rgb32FImage, InputError> {
    // Any of the parts may be the first that has red, green and blue.
    for header in MetaData::read_from_file(file, false).map_err(|error| unreadable(file, error))?.headers {
        check_size(header.layer_size.width() as u32, header.layer_size.height() as u32)?;
        // `exr` 1.74 aborts on a damaged DWA block: it allocates whatever size the block claims.
        if matches!(header.compression, Compression::DWAA(_) | Compression::DWAB(_)) {
            return Err(InputError::new(file, "has DWA compression, which is not read", "save it with ZIP or PIZ"));
        }
    }
    let create = |Vec2(width, height): Vec2<usize>, _: &_| Rgb32FImage::new(width as u32, height as u32);
    let set = |image: &mut Rgb32FImage, Vec2(x, y): Vec2<usize>, (red, green, blue): (f32, f32, f32)| {
        if let Some(pixel) = image.get_pixel_mut_checked(x as u32, y as u32) {
            *pixel = Rgb([red, green, blue].map(radiance));
        }
    };
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().rgb_channels(create, set);
    let image = reader.first_valid_layer().all_attributes().non_parallel().from_file(file);
    Ok(image.map_err(|error| unreadable(file, error))?.layer_data.channel_data.pixels)
}

/// A sun that has overflowed half floats is infinite, and filtering leaves negative values beside one.
fn radiance(stored: f32) -> f32 {
    if stored == f32::INFINITY { f16::MAX.to_f32() } else { stored.max(0.0) }
}

fn unreadable(file: &Path, error: impl Error) -> InputError {
    InputError::new(file, format!("cannot be read as a sky: {error}"), REMEDY)
}
