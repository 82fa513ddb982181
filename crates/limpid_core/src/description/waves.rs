//! The waves of one body of water.

use std::sync::Arc;

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;

use crate::buoy::BuoySpectrum;
use crate::random::hash;
use crate::{OutOfRange, keys};

keys! {
    /// The waves of one body of water. By default, only those that the wind raises.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
    pub struct Waves {
        /// How far the wind has blown over water, which limits its waves. The default is the open ocean's fetch, or a
        /// lake's own.
        fetch_km: Option<f32>, "km", example("10"), limits(0.0, 1e5), usual(0.01, 300.0), main();
        /// Long waves from distant weather, added to the wind's waves. Only an ocean has them.
        swell: Vec<Swell>;
        /// Single, regular waves, added to the wind's waves.
        gerstner: Vec<Gerstner>;
        /// A measured spectrum, which replaces the wind's waves. The wind still adds ripples and whitecaps.
        buoy: Option<Arc<BuoySpectrum>>;
        /// How sharp the crests are: 0 is rounded and 1 is natural.
        choppiness: f32 = 1, limits(0.0, 1.5), main();
        /// Pushes an ocean's breakers towards spilling or plunging. They break as if the bed were this many times as
        /// steep, so at 0 they all spill.
        plunge: f32 = 1, limits(0.0, 10.0), usual(0.0, 4.0);
    }
    check Self::check_counts;
}

impl Waves {
    /// The most swells that one body can have.
    pub(crate) const MAX_SWELLS: usize = 64;
    /// The most Gerstner waves that one body can have. Every vertex, pixel and query pays for each.
    pub(crate) const MAX_GERSTNER: usize = 4096;

    fn check_counts(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("swell count", self.swell.len() as f32, 0.0..=Self::MAX_SWELLS as f32)?;
        OutOfRange::check("gerstner count", self.gerstner.len() as f32, 0.0..=Self::MAX_GERSTNER as f32)
    }

    /// A number that tells these waves from any others, and is the same on every machine.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        let Self { fetch_km, swell, gerstner, buoy, choppiness, plunge } = self;
        let own = [*fetch_km, Some(*choppiness), Some(*plunge), Some(swell.len() as f32), Some(gerstner.len() as f32)];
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

keys! {
    /// A narrow band of waves from distant weather.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    pub struct Swell {
        /// The significant wave height.
        height: f32 = 1, "m", limits(0.0, 30.0), usual(0.0, 8.0);
        /// The peak period, from one crest to the next.
        period: f32 = 10, "s", limits(0.4, 30.0), usual(0.4, 20.0);
        /// The compass bearing that it comes from. The default is the wind's.
        from_deg: Option<f32>, "°", example("270"), angle();
        /// The standard deviation of its frequency, as a share of the peak frequency.
        bandwidth: f32 = 0.05, limits(0.0, 0.25), usual(0.01, 0.25);
        /// The standard deviation of its direction.
        spread_deg: f32 = 10, "°", limits(0.0, 60.0), usual(1.0, 60.0);
    }
    check Self::check_steepness;
}

impl Swell {
    /// No wave is higher than a seventh of its length (Michell 1893), which is 1.56 m times the period squared.
    fn check_steepness(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("height", self.height, 0.0..=1.56 * self.period * self.period / 7.0)
    }
}

keys! {
    /// One trochoidal wave (Gerstner 1802), which travels at the speed that its length gives it.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    pub struct Gerstner {
        /// The distance from one crest to the next.
        wavelength: f32 = 20, "m", limits(0.01, 1e4), usual(0.5, 200.0);
        /// Amplitude times wavenumber. Crests fold over where the waves' steepness adds up to more than 1.
        steepness: f32 = 0.1, limits(0.0, 1.0), usual(0.0, 0.6);
        /// The compass bearing that it comes from. The default is the wind's.
        from_deg: Option<f32>, "°", example("270"), angle();
        /// Its phase. At 0, a crest is at the origin at time 0.
        phase_deg: f32 = 0, "°", angle();
    }
}
