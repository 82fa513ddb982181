//! The waves of one body of water.

use std::sync::Arc;

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;

use super::{DEGREES, OutOfRange};
use crate::buoy::BuoySpectrum;
use crate::random::hash;

/// The waves of one body of water. By default, only those that the wind raises.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub struct Waves {
    /// How far the wind has blown over water, km. It limits the wind's sea; `None` is the open ocean.
    pub fetch_km: Option<f32>,
    /// Swells from distant weather.
    pub swell: Vec<Swell>,
    /// Single authored waves.
    pub gerstner: Vec<Gerstner>,
    /// A measured spectrum, which replaces the wind's sea. The wind still adds ripples and whitecaps.
    pub buoy: Option<Arc<BuoySpectrum>>,
    /// How sharp the crests are, from 0 (rounded) through 1 (natural) to 1.5.
    pub choppiness: f32,
}

impl Default for Waves {
    fn default() -> Self {
        Self { fetch_km: None, swell: Vec::new(), gerstner: Vec::new(), buoy: None, choppiness: 1.0 }
    }
}

impl Waves {
    /// The most swells that one body can have.
    pub(crate) const MAX_SWELLS: usize = 64;
    /// The most Gerstner waves that one body can have. Every vertex, pixel and query pays for each.
    pub(crate) const MAX_GERSTNER: usize = 4096;

    /// Checks that every value is finite and within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        self.fetch_km.map_or(Ok(()), |km| OutOfRange::check("fetch_km", km, 0.0..=1e5))?;
        OutOfRange::check("choppiness", self.choppiness, 0.0..=1.5)?;
        OutOfRange::check("swell count", self.swell.len() as f32, 0.0..=Self::MAX_SWELLS as f32)?;
        OutOfRange::check("gerstner count", self.gerstner.len() as f32, 0.0..=Self::MAX_GERSTNER as f32)?;
        self.swell.iter().try_for_each(Swell::validate)?;
        self.gerstner.iter().try_for_each(Gerstner::validate)
    }

    /// A number that tells these waves from any others, and is the same on every machine.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        let Self { fetch_km, swell, gerstner, buoy, choppiness } = self;
        let own = [*fetch_km, Some(*choppiness), Some(swell.len() as f32), Some(gerstner.len() as f32)];
        let swells = swell.iter().flat_map(|&Swell { height, period, from_deg, bandwidth, spread_deg }| {
            [Some(height), Some(period), from_deg, Some(bandwidth), Some(spread_deg)]
        });
        let authored = gerstner.iter().flat_map(|&Gerstner { wavelength, steepness, from_deg, phase_deg }| {
            [Some(wavelength), Some(steepness), from_deg, Some(phase_deg)]
        });
        let bands = buoy.iter().flat_map(|record| record.bands()).flat_map(|band| {
            let spreading = band.direction.map_or([None; 4], |it| [Some(it.alpha1_deg), it.r1, it.alpha2_deg, it.r2]);
            [Some(band.frequency_hz), Some(band.density)].into_iter().chain(spreading)
        });
        let values = own.into_iter().chain(swells).chain(authored).map(|it| it.map(f64::from)).chain(bands);
        values.fold(0, |sum, value| hash(sum ^ value.map_or(u64::MAX, f64::to_bits)))
    }
}

/// A narrow band of waves from distant weather.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Swell {
    /// Significant wave height, m.
    pub height: f32,
    /// Peak period, s.
    pub period: f32,
    /// Where it comes from, in compass degrees. `None` is the wind's side.
    pub from_deg: Option<f32>,
    /// Standard deviation of frequency, as a share of the peak frequency.
    pub bandwidth: f32,
    /// Standard deviation of direction, degrees.
    pub spread_deg: f32,
}

impl Default for Swell {
    fn default() -> Self {
        Self { height: 1.0, period: 10.0, from_deg: None, bandwidth: 0.05, spread_deg: 10.0 }
    }
}

impl Swell {
    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("period", self.period, 0.4..=30.0)?;
        // No wave is higher than a seventh of its length (Michell 1893), which is 1.56 m times the period squared.
        OutOfRange::check("height", self.height, 0.0..=(1.56 * self.period * self.period / 7.0).min(30.0))?;
        OutOfRange::check("from_deg", self.from_deg.unwrap_or(0.0), DEGREES)?;
        OutOfRange::check("bandwidth", self.bandwidth, 0.0..=0.25)?;
        OutOfRange::check("spread_deg", self.spread_deg, 0.0..=60.0)
    }
}

/// One trochoidal wave (Gerstner 1802), which travels at the speed that its length gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Gerstner {
    /// Crest to crest, m.
    pub wavelength: f32,
    /// Amplitude times wavenumber. At 1 the crest is a cusp; waves that add up to more fold over.
    pub steepness: f32,
    /// Where it comes from, in compass degrees. `None` is the wind's side.
    pub from_deg: Option<f32>,
    /// Its phase at the origin at time 0, degrees. At 0 a crest is there.
    pub phase_deg: f32,
}

impl Default for Gerstner {
    fn default() -> Self {
        Self { wavelength: 20.0, steepness: 0.1, from_deg: None, phase_deg: 0.0 }
    }
}

impl Gerstner {
    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("wavelength", self.wavelength, 0.01..=10_000.0)?;
        OutOfRange::check("steepness", self.steepness, 0.0..=1.0)?;
        OutOfRange::check("from_deg", self.from_deg.unwrap_or(0.0), DEGREES)?;
        OutOfRange::check("phase_deg", self.phase_deg, DEGREES)
    }
}
