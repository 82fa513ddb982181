//! The change of the sea. Its amplitudes move in a straight line, so a change that has been interrupted sets out from
//! a mixture of the seas that were asked for.

use bevy::prelude::*;
use limpid_core::internal::heading;
use limpid_core::{OutOfRange, Wind};

use super::{REST, Span};
use crate::world::water::clock::Pace;

/// The most seas in a mixture. Past that the two most alike become one, which moves the water by no more than its
/// lightest part does: under a wind that changes in every frame, by one frame's worth.
const MOST_SHARES: usize = 12;
/// A lighter part of a mixture moves the highest sea by less than 0.1 mm.
const LEAST_WEIGHT: f32 = 5e-6;

/// What a steady sea is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(in crate::world::water) struct Setting {
    pub wind: Wind,
    /// The [fingerprint](limpid_core::Waves::fingerprint) of the ocean's waves.
    pub waves: u64,
}

impl Setting {
    /// How unlike two seas are, as a difference of wind, m/s. Other waves count as 1.
    pub(super) fn distance(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|it| heading(it.wind.from_deg).as_vec2() * it.wind.speed);
        a.distance(b) + f32::from(self.waves != other.waves)
    }

    /// Whether the surf of one will do for the other: their heights are within about a tenth.
    pub(super) fn is_near(self, other: Self) -> bool {
        self.waves == other.waves && self.distance(other) < 0.1 + 0.05 * self.wind.speed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(in crate::world::water) struct SeaChange {
    /// With their weights. It has a fixed size so that a `Weather` can be copied.
    from: [Option<(Setting, f32)>; MOST_SHARES],
    pub to: Setting,
    pub span: Span,
    /// Whether it is one of a run of small steps.
    pub(super) is_drift: bool,
}

impl SeaChange {
    pub(super) fn steady(to: Setting) -> Self {
        Self { from: [None; MOST_SHARES], to, span: default(), is_drift: false }
    }

    /// The mixture that it sets out from. A steady sea has none.
    pub fn shares(&self) -> impl Iterator<Item = (Setting, f32)> {
        self.from.into_iter().flatten()
    }

    pub(super) fn set_out(&mut self, to: Setting, duration: f32, pace: &Pace) {
        let span = Span { start: pace.now(), duration: duration.into() };
        let mut mixture = self.mixture_at(span.start).into_iter().filter(|_| duration > 0.0);
        let is_recent = (0.0..REST).contains(&(span.start - self.span.start));
        let is_drift = is_recent && to.is_near(self.to) && !pace.is_paused();
        *self = Self { from: std::array::from_fn(|_| mixture.next()), to, span, is_drift };
    }

    fn mixture_at(&self, now: f64) -> Vec<(Setting, f32)> {
        let progress = if self.shares().next().is_some() { self.span.progress(now) } else { 1.0 };
        let all = self.shares().map(|(it, weight)| (it, weight * (1.0 - progress))).chain([(self.to, progress)]);
        let mut shares: Vec<_> = all.filter(|(_, weight)| *weight > LEAST_WEIGHT).collect();
        let pairs = (0..shares.len()).flat_map(|a| (0..shares.len()).filter(move |b| *b != a).map(move |b| (a, b)));
        let cost = |&(from, into): &(usize, usize)| shares[from].1 * shares[from].0.distance(shares[into].0);
        if let Some((from, into)) = pairs.min_by(|a, b| cost(a).total_cmp(&cost(b)))
            && (shares.len() > MOST_SHARES || shares[from].0 == shares[into].0)
        {
            shares[into].1 += shares[from].1;
            shares.remove(from);
        }
        shares
    }

    pub(super) fn forget(&mut self, now: f64) {
        if self.span.is_long_over(now) {
            self.from = [None; MOST_SHARES];
        }
    }

    pub(super) fn validate(&self) -> Result<(), OutOfRange> {
        for (setting, weight) in self.shares() {
            setting.wind.validate().and(OutOfRange::check("weight", weight, LEAST_WEIGHT..=2.0))?;
        }
        self.to.wind.validate().and(self.span.validate())
    }
}
