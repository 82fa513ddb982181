//! Hearing with one's head under water.

use super::RATE;
use super::filter::Filter;
use crate::math::ease;

/// Chosen to keep a breaker's roar and lose its hiss. It is a convention of films and games, not a model of the ear.
const CORNER_HZ: f32 = 500.0;
const GLIDE_SECONDS: f32 = 0.08;

/// Dulls one channel of sound at [`SAMPLE_RATE`](super::SAMPLE_RATE) while the listener is under water.
#[derive(Clone, Debug)]
pub struct Muffler {
    filter: Filter,
    /// From 0 in air to 1 under water. `None` before the first sample.
    immersion: Option<f32>,
}

impl Default for Muffler {
    fn default() -> Self {
        Self { filter: Filter::new(CORNER_HZ), immersion: None }
    }
}

impl Muffler {
    /// The next sample as it is heard: unchanged in air, and low-passed at 500 Hz under water.
    ///
    /// It starts in the medium of its first sample, and takes 80 ms to glide to the other. A sample that is not finite
    /// counts as silence.
    pub fn filter(&mut self, sample: f32, is_underwater: bool) -> f32 {
        let sample = if sample.is_finite() { sample } else { 0.0 };
        let (target, step) = (f32::from(is_underwater), 1.0 / (GLIDE_SECONDS * RATE));
        let immersion = self.immersion.map_or(target, |last| target.clamp(last - step, last + step));
        self.immersion = Some(immersion);
        sample + (self.filter.low_pass(sample) - sample) * ease(0.0, 1.0, immersion)
    }
}
