//! Authored waves, ready to evaluate.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::cascade::CASCADES;
use super::dispersion::angular_frequency;
use crate::description::heading;
use crate::shared::LAST_SURF_CASCADE;
use crate::{Gerstner, Wind};

/// A Gerstner wave in the terms of its formula: height = amplitude · cos(phase).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trochoid {
    /// Rad/m, pointing where the wave travels, as (x, z).
    pub wave_vector: DVec2,
    /// Rad/s.
    pub(crate) angular_frequency: f64,
    /// Half the height from trough to crest, m.
    pub amplitude: f64,
    /// The phase at the origin at time 0, rad.
    initial_phase: f64,
}

impl Trochoid {
    pub(crate) fn new(wave: &Gerstner, wind: Wind) -> Self {
        let wavenumber = TAU / f64::from(wave.wavelength);
        Self {
            wave_vector: heading(wave.from_deg.unwrap_or(wind.from_deg)) * wavenumber,
            angular_frequency: angular_frequency(wavenumber),
            amplitude: f64::from(wave.steepness) / wavenumber,
            initial_phase: f64::from(wave.phase_deg).to_radians(),
        }
    }

    /// The phase, from 0 to 2π, of the water that rests at `position`.
    pub fn phase(&self, position: DVec2, seconds: f64) -> f64 {
        (self.wave_vector.dot(position) - self.angular_frequency * seconds + self.initial_phase).rem_euclid(TAU)
    }

    /// Whether it is long enough to be refracted by a shore, as the first three cascades are.
    pub(crate) fn is_long(&self) -> bool {
        self.wave_vector.length() * CASCADES[LAST_SURF_CASCADE].shortest_wavelength() < TAU
    }

    /// The sums of the amplitudes of the long waves and of the others, m.
    pub fn amplitudes(waves: &[Self]) -> Vec2 {
        waves.iter().map(|wave| Vec2::AXES[usize::from(!wave.is_long())] * wave.amplitude as f32).sum()
    }

    /// Equal for waves that differ only in amplitude.
    fn key(&self) -> [u64; 3] {
        [self.wave_vector.x, self.wave_vector.y, self.initial_phase].map(f64::to_bits)
    }
}

/// Cross-fades two sets of waves by amplitude. A wave that is in both stays one wave.
pub(super) fn blend(from: &[Trochoid], to: &[Trochoid], progress: f64) -> Vec<Trochoid> {
    /// Waves lower than this, m, are dropped. Otherwise a game that keeps changing its waves would collect them for
    /// ever.
    const FAINTEST: f64 = 1e-5;
    let scaled = |wave: &Trochoid, weight: f64| Trochoid { amplitude: wave.amplitude * weight, ..*wave };
    let mut waves: Vec<Trochoid> = from
        .iter()
        .map(|wave| scaled(wave, 1.0 - progress))
        .chain(to.iter().map(|wave| scaled(wave, progress)))
        .collect();
    waves.sort_by_key(Trochoid::key);
    waves
        .chunk_by(|a, b| a.key() == b.key())
        .map(|alike| Trochoid { amplitude: alike.iter().map(|wave| wave.amplitude).sum(), ..alike[0] })
        .filter(|wave| wave.amplitude > FAINTEST)
        .collect()
}
