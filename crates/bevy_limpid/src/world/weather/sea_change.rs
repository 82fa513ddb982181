//! The change of the sea. Amplitudes are interpolated linearly, so a change that interrupts another starts from a
//! mixture of the earlier seas.

use bevy::prelude::*;
use limpid_core::internal::heading;
use limpid_core::{OutOfRange, Wind};

use super::history::{REST, Span};
use crate::world::clock::Pace;

/// The most seas in a mixture. Beyond that, the two most alike are merged. Under a drifting wind, that moves the water
/// by no more than one step does.
const MOST_SHARES: usize = 12;
/// A lighter part of a mixture moves the highest sea by less than 0.1 mm.
const LEAST_WEIGHT: f32 = 5e-6;
/// A drifting wind makes a new sea this many times in each transition.
const STEPS_PER_TRANSITION: f64 = 16.0;
/// However long the transition, a change is put off for no longer than this, s.
const LONGEST_WAIT: f64 = 0.25;

/// What a steady sea is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) struct Setting {
    pub wind: Wind,
    /// The [fingerprint](limpid_core::Waves::fingerprint) of the ocean's waves.
    pub waves: u64,
}

impl Setting {
    /// How different two seas are, as a difference of wind, m/s. A difference of `waves` adds 1.
    pub fn distance(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|it| heading(it.wind.from_deg).as_vec2() * it.wind.speed);
        a.distance(b) + f32::from(self.waves != other.waves)
    }

    /// Whether one's surf can stand in for the other's: their heights are within about a tenth.
    pub fn is_near(self, other: Self) -> bool {
        self.waves == other.waves && self.distance(other) < self.near_distance()
    }

    fn near_distance(self) -> f32 {
        0.1 + 0.05 * self.wind.speed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct SeaChange {
    /// The seas that it starts from, with their weights. The size is fixed so that `Weather` is `Copy`.
    from: [Option<(Setting, f32)>; MOST_SHARES],
    pub to: Setting,
    pub span: Span,
    /// Whether it is one of a run of small steps.
    pub is_drift: bool,
}

impl SeaChange {
    pub fn steady(to: Setting) -> Self {
        Self { from: [None; MOST_SHARES], to, span: default(), is_drift: false }
    }

    /// The mixture that it starts from. A steady sea has none.
    pub fn shares(&self) -> impl Iterator<Item = (Setting, f32)> {
        self.from.into_iter().flatten()
    }

    /// Whether a change to `to` is so small, and so soon after the last, that it can be put off for now.
    ///
    /// Each new sea costs milliseconds. A wind that changes in every frame is therefore taken in steps, which the
    /// transition of `duration` seconds smooths out.
    pub fn can_wait_for(&self, to: Setting, duration: f32, pace: &Pace) -> bool {
        let wait = (f64::from(duration) / STEPS_PER_TRANSITION).min(LONGEST_WAIT);
        let is_soon = (0.0..wait).contains(&(pace.now() - self.span.start)) && !pace.is_paused() && !pace.has_jumped();
        // Half the limit, so that the step is still a drift when it is taken.
        is_soon && to.waves == self.to.waves && to.distance(self.to) < 0.5 * to.near_distance()
    }

    pub fn set_out(&mut self, to: Setting, duration: f32, pace: &Pace) {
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

    pub fn forget(&mut self, now: f64) {
        if self.span.is_long_over(now) {
            self.from = [None; MOST_SHARES];
        }
    }

    pub fn validate(&self) -> Result<(), OutOfRange> {
        for (setting, weight) in self.shares() {
            setting.wind.validate().and(OutOfRange::check("weight", weight, LEAST_WEIGHT..=2.0))?;
        }
        self.to.wind.validate().and(self.span.validate())
    }
}
