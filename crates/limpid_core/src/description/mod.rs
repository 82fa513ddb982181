//! What the water is: wind, waves and optics, as plain data.

mod buoy_keys;
mod catchment;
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

pub use catchment::{Catchment, Edges, Fill, Spring};
pub use comfort::Comfort;
pub use course::{Course, Station};
pub use density::{FRESH_WATER, SEA_WATER};
pub use influence::{Influence, Painting};
pub use mist::Mist;
pub use optics::{Jerlov, Optics, deep_reflectance};
pub use outline::{Inland, Outline};
pub use waves::{Gerstner, Swell, Waves};
pub use wind::{Wind, heading};

use crate::OutOfRange;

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

/// Bearings may wind round many times, as a game's animated angle does.
const DEGREES: RangeInclusive<f32> = -1e6..=1e6;
/// Of a lake or a river, m.
const DEPTHS: RangeInclusive<f32> = 0.001..=1e4;
