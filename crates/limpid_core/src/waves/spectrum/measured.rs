//! A buoy's record, with the wind's ripples above the highest frequency that the buoy measures.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;

use super::Variances;
use super::wind_sea::{Spreading, WindSea};
use crate::buoy::BuoySpectrum;
use crate::shared::GRAVITY;
use crate::waves::cascade::{Mode, Ring};

/// The most of the record's variance that the wind's ripples may take.
const MOST_RIPPLE_SHARE: f64 = 0.1;

/// Adds the record and the ripples. Together they have the record's wave height.
pub(super) fn add(sum: &mut Variances, record: &BuoySpectrum, wind_sea: Option<&WindSea>, downwind: DVec2) {
    let mut variance = (record.significant_height() / 4.0).powi(2);
    if let Some(wind_sea) = wind_sea {
        let ripples = wind_sea.sample((TAU * record.frequency_range().end).powi(2) / GRAVITY);
        let ripple_variance = ripples.total().min(MOST_RIPPLE_SHARE * variance);
        sum.add(&ripples, ripple_variance);
        variance -= ripple_variance;
    }
    let peak = record.peak_frequency();
    let measured = Variances::sample(|ring: &Ring| {
        let frequency = (GRAVITY * ring.wavenumber).sqrt() / TAU;
        // From frequency and angle to wave vector: (df/dk) / k.
        let density = record.density(frequency) * frequency / (2.0 * ring.wavenumber.powi(2));
        (density > 0.0).then(|| {
            let about_the_wind = Spreading::new(frequency / peak, downwind);
            move |mode: &Mode| {
                // Waves that travel along +Z, a quarter turn from +X, come from the north.
                let share = record.spreading(frequency, mode.angle - FRAC_PI_2);
                density * share.unwrap_or_else(|| about_the_wind.toward(mode.direction))
            }
        })
    });
    sum.add(&measured, variance);
}
