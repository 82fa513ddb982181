//! The change of the wind, the cloud, the rain and the mist.

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::{Mist, OutOfRange, Wind};

use super::history::Span;
use crate::{Conditions, Weather};

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct SkyChange {
    from: Conditions,
    to: Sky,
    span: Span,
    /// How far the air had moved at the start, m.
    drift: DVec2,
}

/// What a [`Weather`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
struct Sky {
    wind: Wind,
    mist: Option<Mist>,
    cloud_cover: f32,
    rain_mm_per_hour: f32,
}

impl Sky {
    fn of(&Weather { wind, mist, cloud_cover, rain_mm_per_hour, .. }: &Weather) -> Self {
        Self { wind, mist, cloud_cover, rain_mm_per_hour }
    }

    fn weather(self) -> Weather {
        let Self { wind, mist, cloud_cover, rain_mm_per_hour } = self;
        Weather { wind, mist, cloud_cover, rain_mm_per_hour, ..default() }
    }
}

impl SkyChange {
    pub fn steady(weather: &Weather) -> Self {
        Self { from: Conditions::of(weather), to: Sky::of(weather), span: default(), drift: DVec2::ZERO }
    }

    pub fn at(&self, now: f64) -> Conditions {
        let (to, progress) = (Conditions::of(&self.to.weather()), self.span.progress(now));
        if progress < 1.0 { self.from.toward(to, progress) } else { to }
    }

    /// How far the air has moved, m. The wind is integrated over time, so that a change of wind does not make the gusts
    /// jump.
    pub fn drift(&self, now: f64) -> DVec2 {
        let [from, to] = [self.from, Conditions::of(&self.to.weather())].map(|it| it.wind_velocity().as_dvec2());
        let (gone, progress) = (now - self.span.start, f64::from(self.span.progress(now)));
        self.drift + to * gone + (from - to) * gone.clamp(0.0, self.span.duration) * (1.0 - 0.5 * progress)
    }

    /// Starts a change if the game has asked for other weather, and returns whether it has.
    pub fn change_to(&mut self, weather: &Weather, now: f64, is_rewound: bool) -> bool {
        if self.span.is_long_over(now) || (is_rewound && self.span.duration > 0.0 && now < self.span.start) {
            self.set_out(self.to, now, 0.0);
        }
        let is_changed = self.to != Sky::of(weather);
        if is_changed {
            self.set_out(Sky::of(weather), now, weather.transition_seconds.into());
        }
        is_changed
    }

    fn set_out(&mut self, to: Sky, start: f64, duration: f64) {
        *self = Self { from: self.at(start), to, span: Span { start, duration }, drift: self.drift(start) };
    }

    pub fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("drift", self.drift.length() as f32, 0.0..=f32::MAX)?;
        self.from.validate().and(self.to.weather().validate()).and(self.span.validate())
    }
}
