//! Reads the game's images on the CPU.

use bevy::prelude::*;
use limpid_core::Painting;

/// An image's values as they were painted, whether or not it is marked as sRGB.
pub(crate) fn painting_of(image: &Image) -> Option<Painting> {
    let texel = |column, row| match image.get_color_at(column, row) {
        Ok(Color::Srgba(color)) => color.to_u8_array(),
        color => color.unwrap_or_default().to_linear().to_u8_array(),
    };
    let painting = image.get_color_at(0, 0).ok().and_then(|_| Painting::new(image.size(), texel).ok());
    if painting.is_none() {
        warn!(
            "The water cannot read a map: give it an uncompressed image with MAIN_WORLD usage, at most {} wide",
            Painting::MAX_SIDE
        );
    }
    painting
}
