//! Colours: `"#rrggbb"` in sRGB, or `[r, g, b]` in linear light.

use glam::Vec3;

use super::Value;
use crate::InputError;

const EXAMPLES: &str = "\"#3080a0\" (sRGB) or [0.03, 0.2, 0.35] (linear)";

impl Value<'_> {
    /// A colour as linear RGB. A list's numbers must be within `limits`.
    pub(super) fn color<const N: usize>(self, limits: [f32; 2]) -> Result<[f64; N], InputError> {
        let Some(text) = self.as_text() else {
            let remedy = || format!("write it like {EXAMPLES}, with numbers from 0 to {}", limits[1]);
            return self.vector(limits, "").map_err(|error| InputError { remedy: remedy(), ..error });
        };
        let color = linear_from_hex(text.trim()).ok_or_else(|| self.is_not("a colour", EXAMPLES))?;
        Ok(std::array::from_fn(|channel| color[channel].into()))
    }
}

/// A linear colour as `#rrggbb`, in sRGB.
pub fn hex_of(color: Vec3) -> String {
    let encoded = |it: f32| if it <= 0.003_130_8 { 12.92 * it } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 };
    let [red, green, blue] = color.to_array().map(|channel| (255.0 * encoded(channel)).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn linear_from_hex(text: &str) -> Option<Vec3> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue].map(|byte| linear_from_srgb(f32::from(byte) / 255.0)).into())
}

/// IEC 61966-2-1.
fn linear_from_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}
