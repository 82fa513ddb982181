//! The one value in a pixel of a grey picture, however many channels it was saved with.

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

/// The error for a picture whose pixel at `column` and `row` is coloured.
pub(super) fn coloured(source: &Source, column: usize, row: usize) -> InputError {
    source.refuse(
        format!("is a coloured picture, not a grey heightmap (see the pixel at column {column}, row {row})"),
        "export the heights themselves, in 16-bit grey or as floats, with no colour ramp, shading or RGB packing",
    )
}
