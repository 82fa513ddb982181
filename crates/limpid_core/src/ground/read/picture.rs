//! The one value in a pixel: a grey level, however many channels it was saved with, or a height packed into a colour.

use super::HeightEncoding;
use super::source::Source;
use crate::InputError;

/// The channels of a grey pixel differ by no more than this part of white. Dithering moves each by a level in 255.
const MAX_TINT: f32 = 2.5 / 255.0;

/// The value of a pixel that is grey, grey and alpha, RGB or RGBA. It is NaN if clear, and `None` if coloured.
pub(super) fn grey(pixel: &[f32], white: f32) -> Option<f32> {
    match *pixel {
        [_, 0.0] | [_, _, _, 0.0] => Some(f32::NAN),
        [red, green, blue, ..] => {
            let is_coloured = red.max(green).max(blue) - red.min(green).min(blue) > MAX_TINT * white;
            (!is_coloured).then_some(green)
        }
        _ => pixel.first().copied(),
    }
}

/// As [`grey`], or with an `encoding` the metres in an RGB or RGBA pixel. Black, which is the lowest, is no ground.
pub(super) fn value(pixel: &[f32], white: f32, encoding: Option<HeightEncoding>) -> Option<f32> {
    let (Some(encoding), &[red, green, blue, ref alpha @ ..]) = (encoding, pixel) else { return grey(pixel, white) };
    let packed = f64::from(65_536.0 * red + 256.0 * green + blue);
    Some(match encoding {
        _ if packed == 0.0 || alpha == [0.0] => f64::NAN,
        HeightEncoding::Terrarium => packed / 256.0 - 32_768.0,
        HeightEncoding::Mapbox => packed / 10.0 - 10_000.0,
    } as f32)
}

/// Refuses an `encoding` for pixels that cannot have one.
pub(super) fn check_encoding(source: &Source, channels: usize, white: Option<f32>) -> Result<(), InputError> {
    if source.layout.encoding.is_some() && (channels < 3 || white != Some(255.0)) {
        return Err(source.refuse("is not 8-bit RGB, so no heights are packed into its colours", "remove `encoding`"));
    }
    Ok(())
}

/// The error for a picture whose pixel at `column` and `row` is coloured.
pub(super) fn coloured(source: &Source, column: usize, row: usize) -> InputError {
    source.refuse(
        format!("is a coloured picture, not a grey heightmap (see the pixel at column {column}, row {row})"),
        "for a web map's tile, set `encoding` to \"terrarium\" or \"mapbox\"; otherwise export 16-bit grey or floats, \
        with no colour ramp or shading",
    )
}
