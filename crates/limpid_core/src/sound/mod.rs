//! The sounds of water, synthesised from ringing bubbles, impacts and bands of noise.
//!
//! ```
//! use limpid_core::ShoreMaterial;
//! use limpid_core::sound::{Cue, Muffler, Sound};
//!
//! let breaker = Sound { cue: Cue::Break, strength: 0.7, material: Some(ShoreMaterial::Sand), seed: 1 };
//! let mut muffler = Muffler::default();
//! let from_below: Vec<f32> = breaker.samples().into_iter().map(|sample| muffler.filter(sample, true)).collect();
//! ```

mod bubble;
mod filter;
mod muffler;
mod score;
#[cfg(test)]
mod tests;
mod track;

pub use muffler::Muffler;

use crate::ShoreMaterial;

/// Samples a second, of every [`Sound`] and of what a [`Muffler`] is given.
pub const SAMPLE_RATE: u32 = 44_100;
/// The time between the starts of a waterfall's sounds, s.
pub const FALL_SECONDS: f32 = 1.0;
const RATE: f32 = SAMPLE_RATE as f32;

/// What the water does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cue {
    /// A thing plunges in.
    Enter,
    /// A thing comes out, and drips.
    Leave,
    /// Spray is thrown up and patters back.
    Splash,
    /// A wave breaks on a shore.
    Break,
    /// A waterfall roars. Its sounds fade in and out, and make a steady roar when one starts every
    /// [`FALL_SECONDS`].
    Fall,
}

/// One event's sound, to be played once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// What happens.
    pub cue: Cue,
    /// From 0 to 1: a pebble to a falling car, or a lap to a heavy breaker. Stronger is louder, longer and lower.
    ///
    /// Other values are clamped, and NaN counts as 0.
    pub strength: f32,
    /// The shore there, or `None` in open water. Sand hisses and rattles as it drains, rock booms and slaps, and mud
    /// is dull and glugs.
    pub material: Option<ShoreMaterial>,
    /// Picks one of the sounds that fit the rest.
    pub seed: u32,
}

impl Default for Sound {
    /// A middling splash in open water.
    fn default() -> Self {
        Self { cue: Cue::Splash, strength: 0.5, material: None, seed: 0 }
    }
}

impl Sound {
    /// Mono samples at [`SAMPLE_RATE`], the same on every call. They start and end at 0 and stay within ±0.95.
    ///
    /// A sound lasts from 0.4 to 8 s, and each second takes a few milliseconds to make: keep long ones off the frame.
    pub fn samples(&self) -> Vec<f32> {
        score::play(self)
    }
}
