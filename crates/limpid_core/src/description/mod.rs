//! What the water is: wind, waves and optics, as plain data.

mod comfort;
mod course;
mod density;
mod influence;
mod mist;
mod optics;
mod outline;
mod waves;
mod wind;

use std::ops::RangeInclusive;

pub use comfort::Comfort;
pub use course::Course;
pub use density::{FRESH_WATER, SEA_WATER};
pub use influence::{Influence, Painting};
pub use mist::Mist;
pub use optics::{Jerlov, Optics, deep_reflectance};
pub use outline::{Inland, Outline};
pub use waves::{Gerstner, Swell, Waves};
pub use wind::{Wind, heading};

/// Everything that shapes the surface, apart from the seed and the time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeaState {
    /// The wind, which raises a sea of its own and makes whitecaps.
    pub wind: Wind,
    /// The waves that add to the wind's sea, or limit or replace it.
    pub waves: Waves,
    /// Limits on all of it.
    pub comfort: Option<Comfort>,
}

impl SeaState {
    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        self.wind.validate()?;
        self.comfort.map_or(Ok(()), |it| it.validate())?;
        self.waves.validate()
    }
}

/// A value that is not finite, or lies outside its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` is {value}, but must be from {} to {}", .range.start(), .range.end())]
#[non_exhaustive]
pub struct OutOfRange {
    /// The name of the field, as scene files spell it.
    pub field: &'static str,
    /// The value given.
    pub value: f32,
    /// The values allowed.
    pub range: RangeInclusive<f32>,
}

impl OutOfRange {
    /// Passes `value` if `range` holds it, which it never does for NaN.
    pub fn check(field: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Self> {
        if range.contains(&value) { Ok(()) } else { Err(Self { field, value, range }) }
    }
}

/// Bearings may wind round many times, as a game's animated angle does.
const DEGREES: RangeInclusive<f32> = -1e6..=1e6;
/// Of a lake or a river, m.
const DEPTHS: RangeInclusive<f32> = 0.001..=1e4;
