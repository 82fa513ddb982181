//! Looks for what no frame of water should show.

use std::fmt;
use std::ops::Range;

use image::RgbImage;
use image::imageops::{grayscale, thumbnail};

use crate::failure::Failure;
use crate::render::Renderer;

/// A frame is black if nearly all of its pixels are at most this, of 255, in every channel...
const BLACK: u8 = 4;
const BLACK_SHARE: f32 = 0.99;
/// ...and blown out if half are at least this.
const WHITE: u8 = 250;
const WHITE_SHARE: f32 = 0.5;
/// Over so short a step, s, true motion is steady.
const FLICKER_STEP: f64 = 1.0 / 2000.0;
const FLICKER_FRAMES: u32 = 5;
/// Flicker is judged in this many blocks across and down, so that the twinkle of single pixels does not count.
const BLOCKS: [u32; 2] = [16, 9];
/// A block flickers if it strays this far, of 255, from the mean of the frames before and after.
const FLICKER: f32 = 10.0;

/// Something abnormal in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// This many pixels are NaN.
    Nan(usize),
    /// Nothing can be seen.
    Black,
    /// This share of the picture is white.
    BlownOut(f32),
    /// This many pixels are empty where there must be water.
    Holes(usize),
    /// Part of the picture jumps by this much, of 255, from frame to frame.
    Flicker(f32),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nan(pixels) => write!(f, "NaN in {pixels} pixels"),
            Self::Black => write!(f, "black"),
            Self::BlownOut(share) => write!(f, "blown out: {:.0}% is white", 100.0 * share),
            Self::Holes(pixels) => write!(f, "holes in {pixels} pixels"),
            Self::Flicker(levels) => write!(f, "flicker of {levels:.0} levels in 255"),
        }
    }
}

/// Draws a frame, and returns its flaws. Every pixel in `rows_of_water` must be covered.
pub fn inspect(renderer: &mut Renderer, rows_of_water: Range<u32>) -> Result<(RgbImage, Vec<Flaw>), Failure> {
    let (seconds, picture) = (renderer.time(), renderer.picture()?);
    let share = |is_extreme: fn(&u8) -> bool| {
        picture.pixels().filter(|pixel| pixel.0.iter().all(is_extreme)).count() as f32 / picture.pixels().len() as f32
    };
    let (black, white) = (share(|channel| *channel <= BLACK), share(|channel| *channel >= WHITE));

    let mut blocks = Vec::new();
    for frame in 1..=FLICKER_FRAMES {
        renderer.advance_to(seconds + f64::from(frame) * FLICKER_STEP);
        blocks.push(thumbnail(&grayscale(&renderer.picture()?), BLOCKS[0], BLOCKS[1]).into_raw());
    }
    let strays = blocks.array_windows().flat_map(|[before, now, after]| {
        let each = before.iter().zip(now).zip(after);
        each.map(|((&before, &now), &after)| (f32::from(now) - f32::from(before).midpoint(after.into())).abs())
    });
    let flicker = strays.fold(0.0, f32::max);

    renderer.set_time(seconds);
    let nans = renderer.radiance()?.pixels().filter(|pixel| pixel.0.iter().any(|it| it.is_nan())).count();
    let positions = renderer.positions()?;
    let holes = positions.enumerate_pixels().filter(|(_, row, it)| rows_of_water.contains(row) && it.0 == [0.0; 4]);
    let holes = holes.count();

    let flaws = [
        (nans > 0).then_some(Flaw::Nan(nans)),
        (black > BLACK_SHARE).then_some(Flaw::Black),
        (white > WHITE_SHARE).then_some(Flaw::BlownOut(white)),
        (holes > 0).then_some(Flaw::Holes(holes)),
        (flicker > FLICKER).then_some(Flaw::Flicker(flicker)),
    ];
    Ok((picture, flaws.into_iter().flatten().collect()))
}
