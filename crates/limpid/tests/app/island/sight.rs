//! What a player would notice in a picture of the game.

use bevy::prelude::*;
use image::RgbaImage;

/// Parts of the picture, as shares of its width and height. The menu covers none of them.
pub const SEA: Rect = Rect { min: vec2(0.0, 0.65), max: vec2(0.3, 0.85) };
const VIEW: Rect = Rect { min: vec2(0.65, 0.0), max: vec2(1.0, 0.85) };
const INSTRUMENTS: Rect = Rect { min: vec2(0.01, 0.04), max: vec2(0.16, 0.19) };

/// In sRGB, from 0 to 255.
pub fn colors(picture: &RgbaImage, part: Rect) -> Vec<Vec3> {
    let size = UVec2::from(picture.dimensions()).as_vec2();
    let inside = picture.enumerate_pixels().filter(|(x, y, _)| part.contains(uvec2(*x, *y).as_vec2() / size));
    inside.map(|(.., pixel)| Vec4::from(pixel.0.map(f32::from)).xyz()).collect()
}

pub fn mean(colors: &[Vec3]) -> Vec3 {
    colors.iter().sum::<Vec3>() / colors.len() as f32
}

/// The share of the pixels of the sea that differ plainly between two pictures.
pub fn changed_sea(a: &RgbaImage, b: &RgbaImage) -> f32 {
    let (a, b) = (colors(a, SEA), colors(b, SEA));
    a.iter().zip(b).filter(|(a, b)| a.distance(*b) > 8.0).count() as f32 / a.len() as f32
}

pub fn check_frame(picture: &RgbaImage) -> Result<(), String> {
    let view = colors(picture, VIEW);
    let middle = mean(&view);
    let contrast = view.iter().map(|color| color.distance(middle)).sum::<f32>() / view.len() as f32;
    if !(20.0..235.0).contains(&middle.y) || contrast < 8.0 {
        return Err(format!("the world is blank: its colour is {middle}, give or take {contrast}"));
    }
    // Nothing else there is amber, even when the menu dims it.
    let amber = colors(picture, INSTRUMENTS).into_iter().filter(|it| it.x > 150.0 && it.x > 2.5 * it.z).count();
    if amber < 20 { Err("the instruments are missing".to_owned()) } else { Ok(()) }
}

/// How many pixels of the instruments are lettering.
pub fn lettering(picture: &RgbaImage) -> usize {
    let panel = Rect { min: INSTRUMENTS.min.with_x(0.03), ..INSTRUMENTS };
    colors(picture, panel).into_iter().filter(|it| it.min_element() > 150.0).count()
}
