//! The sea as a function of time.

use std::sync::{Arc, OnceLock};

use glam::FloatExt;

use super::gerstner::{self, Trochoid};
use super::growth::Growth;
use super::mode_pairs::{ModePairs, TABLED};
use super::spectrum::Spectrum;
use super::statistics::{self, CascadeStatistics, Statistics};
use crate::shared::CASCADE_COUNT;
use crate::{Comfort, OutOfRange, SeaState};

/// A Gaussian height is beyond this many standard deviations at under one point in a million.
pub(crate) const REACH_DEVIATIONS: f64 = 5.0;

/// The waves of one sea, at every place and time. It is cheap to clone.
///
/// ```
/// use limpid_core::{Sea, SeaState, Wind, glam::DVec2};
///
/// let sea = Sea::new(1, SeaState { wind: Wind::beaufort(5.0), ..Default::default() })?;
/// let here = sea.at(12.5).sample(DVec2::new(3.0, -4.0));
/// assert!(here.height.abs() < 3.0 && here.normal.y > 0.0);
/// # Ok::<(), limpid_core::OutOfRange>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sea(Arc<Transition>);

/// Amplitudes move in a straight line from one spectrum to another. A steady sea has the same one at both ends.
#[derive(Debug)]
struct Transition {
    seed: u64,
    from: Arc<Spectrum>,
    to: Arc<Spectrum>,
    start: f64,
    duration: f64,
    /// Statistics are quadratic in amplitude: these are the terms in from², from · to and to².
    terms: [[CascadeStatistics; CASCADE_COUNT]; 3],
    /// Made when a query first needs them.
    mode_pairs: [OnceLock<Vec<ModePairs>>; TABLED],
}

impl Sea {
    /// A steady sea. The same seed and state give the same waves on every machine, but for rounding.
    pub fn new(seed: u64, state: SeaState) -> Result<Self, OutOfRange> {
        state.validate()?;
        let spectrum = Arc::new(Spectrum::new(&state));
        Ok(Self::between(seed, spectrum.clone(), spectrum, 0.0, 0.0))
    }

    /// A sea that equals this one at `start`, s, and turns into `state` over the next `duration` seconds.
    pub fn changing_to(&self, state: SeaState, start: f64, duration: f32) -> Result<Self, OutOfRange> {
        OutOfRange::check("transition_seconds", duration, 0.0..=1e6)?;
        if duration == 0.0 {
            return Self::new(self.seed(), state);
        }
        state.validate()?;
        let from = Arc::new(self.0.from.blend(&self.0.to, self.progress(start)));
        Ok(Self::between(self.seed(), from, Arc::new(Spectrum::new(&state)), start, duration.into()))
    }

    /// A sea that is a weighted mixture of steady seas at `start`, s, and turns into this one over the next `duration`
    /// seconds. It gives the result of a series of [`Self::changing_to`] calls without making them.
    #[doc(hidden)]
    #[must_use]
    pub fn reached_from<'a>(
        &self,
        mixture: impl IntoIterator<Item = (&'a Self, f32)>,
        start: f64,
        duration: f64,
    ) -> Self {
        let parts =
            mixture.into_iter().filter(|(_, weight)| *weight > 0.0).map(|(sea, weight)| (sea.0.to.clone(), weight));
        let mixed = parts.reduce(|(sum, held), (part, weight)| {
            (Arc::new(sum.blend(&part, weight / (held + weight))), held + weight)
        });
        match mixed {
            Some((from, _)) => Self::between(self.seed(), from, self.0.to.clone(), start, duration),
            None => self.clone(),
        }
    }

    fn between(seed: u64, from: Arc<Spectrum>, to: Arc<Spectrum>, start: f64, duration: f64) -> Self {
        let term = |a: &Spectrum, b: &Spectrum| {
            statistics::sum_modes(|i| 0.5 * f64::from(a.amplitudes[i]) * f64::from(b.amplitudes[i]))
        };
        let last = term(&to, &to);
        let terms = if Arc::ptr_eq(&from, &to) { [last; 3] } else { [term(&from, &from), term(&from, &to), last] };
        Self(Arc::new(Transition { seed, from, to, start, duration, terms, mode_pairs: Default::default() }))
    }

    /// The seed of the waves' phases.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    /// The comfort limits of the state that it is in, or is changing to.
    pub fn comfort(&self) -> Option<Comfort> {
        self.0.to.comfort
    }

    /// The [`plunge`](crate::Waves::plunge) of the state that it is in, or is changing to.
    pub(crate) fn plunge(&self) -> f32 {
        self.0.to.plunge
    }

    /// Whether the two are clones of one sea.
    #[doc(hidden)]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// How far the change of sea state has come, from 0 to 1.
    pub fn progress(&self, seconds: f64) -> f32 {
        let Transition { start, duration, .. } = *self.0;
        if duration > 0.0 { ((seconds - start) / duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// The amplitude of every [mode](super::cascade::Mode), m, before and after the change of sea state.
    #[doc(hidden)]
    pub fn amplitudes(&self) -> [&[f32]; 2] {
        [&self.0.from.amplitudes, &self.0.to.amplitudes]
    }

    /// The modes of a cascade, laid out for the CPU's FFT.
    pub(crate) fn mode_pairs(&self, cascade: usize) -> &[ModePairs] {
        self.0.mode_pairs[cascade].get_or_init(|| ModePairs::table(cascade, self.seed(), self.amplitudes()))
    }

    /// The Gerstner waves at one time.
    #[doc(hidden)]
    pub fn trochoids(&self, seconds: f64) -> Vec<Trochoid> {
        gerstner::blend(&self.0.from.trochoids, &self.0.to.trochoids, self.progress(seconds).into())
    }

    /// How the wind's sea grows with fetch, at one time.
    #[doc(hidden)]
    pub fn growth(&self, seconds: f64) -> Growth {
        self.0.from.growth.blend(&self.0.to.growth, self.progress(seconds))
    }

    /// A bound on how far the surface is from the still level, m. One point in a million exceeds it.
    pub fn reach(&self, seconds: f64) -> f64 {
        self.extent(seconds, REACH_DEVIATIONS)
    }

    /// `deviations` standard deviations of the random waves' height, plus the amplitudes of the Gerstner waves, m.
    #[doc(hidden)]
    pub fn extent(&self, seconds: f64, deviations: f64) -> f64 {
        deviations / 4.0 * self.statistics(seconds).significant_height()
            + self.trochoids(seconds).iter().map(|wave| wave.amplitude).sum::<f64>()
    }

    /// Averages over the sea at one time.
    #[doc(hidden)]
    pub fn statistics(&self, seconds: f64) -> Statistics {
        let Transition { from, to, terms, .. } = &*self.0;
        let progress = self.progress(seconds);
        let (gone, left) = (f64::from(progress), f64::from(1.0 - progress));
        Statistics {
            cascades: statistics::weighted(terms, [left * left, 2.0 * left * gone, gone * gone]),
            capillary_slope: from.capillary_slope * left + to.capillary_slope * gone,
            chop: from.chop.lerp(to.chop, progress),
            wind_velocity: from.wind_velocity.lerp(to.wind_velocity, gone),
            whitecap_cover: from.whitecap_cover.lerp(to.whitecap_cover, progress),
        }
    }
}
