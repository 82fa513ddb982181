//! Applies the limits of a [`Comfort`] to waves.

use std::f64::consts::TAU;

use super::dispersion::angular_frequency;
use super::gerstner::Trochoid;
use crate::Comfort;

/// Random waves reach their limit at this many standard deviations: at one point in three million.
const DEVIATIONS: f64 = 5.0;

impl Comfort {
    /// Whether waves of this wavenumber, rad/m, are in the quiet band.
    pub(crate) fn silences(&self, wavenumber: f64) -> bool {
        (self.quiet_hz[0]..self.quiet_hz[1]).contains(&((angular_frequency(wavenumber) / TAU) as f32))
    }

    /// The most variance that the height of the random waves may have, m².
    pub(crate) fn most_variance(&self) -> f64 {
        (f64::from(self.max_amplitude * (1.0 - Self::AUTHORED_SHARE)) / DEVIATIONS).powi(2)
    }

    /// Removes the Gerstner waves in the quiet band, and scales the rest to fit their share of the amplitude.
    pub(crate) fn tame(&self, waves: &mut Vec<Trochoid>) {
        waves.retain(|wave| !self.silences(wave.wave_vector.length()));
        let sum: f64 = waves.iter().map(|wave| wave.amplitude).sum();
        let gain = (f64::from(self.max_amplitude * Self::AUTHORED_SHARE) / sum).min(1.0);
        waves.iter_mut().for_each(|wave| wave.amplitude *= gain);
    }
}
