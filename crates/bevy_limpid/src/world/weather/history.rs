//! The record of a change of weather that is under way.
//!
//! The sky, the sea and the surf are functions of this record and the clock. It is kept in the game's own [`Weather`],
//! so whatever saves or sends that takes the change along.

use bevy::prelude::*;
use limpid_core::OutOfRange;

use super::coast_change::{CoastChange, Shore};
use super::conditions::Weather;
use super::sea_change::{SeaChange, Setting};
use super::sky_change::SkyChange;

/// What has not changed for this long, s, is at rest.
pub(crate) const REST: f64 = 10.0;

/// The state that a [`Weather`] is changing from, and when the change began. Limpid fills it in, and a game leaves it
/// at its default.
///
/// It lets a save or a client resume a change half way. It is ignored when weathers are compared.
#[derive(Clone, Copy, Debug, Default, Reflect)]
#[reflect(Default)]
pub struct WeatherHistory(pub(crate) Option<History>);

impl PartialEq for WeatherHistory {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct History {
    /// The world that last wrote it.
    pub author: u64,
    pub sky: SkyChange,
    pub sea: SeaChange,
    pub coast: CoastChange,
}

impl History {
    pub fn steady(author: u64, weather: &Weather, setting: Setting, level: f32) -> Self {
        let coast = CoastChange::steady(Shore { setting, level });
        Self { author, sky: SkyChange::steady(weather), sea: SeaChange::steady(setting), coast }
    }

    pub fn validate(&self) -> Result<(), OutOfRange> {
        self.sky.validate().and(self.sea.validate()).and(self.coast.validate())
    }
}

/// When a change starts and how long it takes, s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) struct Span {
    pub start: f64,
    pub duration: f64,
}

impl Span {
    pub fn end(self) -> f64 {
        self.start + self.duration
    }

    /// From 0 to 1.
    pub fn progress(self, now: f64) -> f32 {
        if self.duration > 0.0 { ((now - self.start) / self.duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// Whether it ended so long ago that no forecast or late client still asks about it.
    pub fn is_long_over(self, now: f64) -> bool {
        self.duration > 0.0 && now > self.end() + REST
    }

    pub fn validate(self) -> Result<(), OutOfRange> {
        check_time("start", self.start)?;
        OutOfRange::check("duration", self.duration as f32, 0.0..=2e6)
    }
}

/// Beyond this range of seconds, an `f64` no longer tells one frame from the next.
pub(super) fn check_time(field: &'static str, seconds: f64) -> Result<(), OutOfRange> {
    OutOfRange::check(field, seconds as f32, -1e14..=1e14)
}
