//! The size of a picture.

use std::fmt;
use std::str::FromStr;

/// The longest side that every GPU can draw, in pixels.
const LONGEST_SIDE: u32 = 8192;
/// Bloom works 512 pixels high at any size, so a wider picture would need too long a texture.
const WIDEST_ASPECT: u32 = 16;

/// A picture's width and height in pixels, within what can be drawn. It parses from `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// Checks the limits, and states them if they are broken.
    pub fn new(width: u32, height: u32) -> Result<Self, String> {
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(format!("each side must be from 1 to {LONGEST_SIDE} pixels"));
        }
        if width > WIDEST_ASPECT * height {
            return Err(format!("the width must be at most {WIDEST_ASPECT} times the height"));
        }
        Ok(Self { width, height })
    }

    /// Pixels across.
    pub fn width(self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(self) -> u32 {
        self.height
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        let (width, height) = sides.ok_or("write it as WIDTHxHEIGHT in pixels, such as 1280x720")?;
        Self::new(width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
