//! A swell: a Gaussian in frequency and in direction.

use std::f64::consts::{PI, TAU};

use super::Variances;
use crate::description::heading;
use crate::shared::GRAVITY;
use crate::waves::cascade::{CASCADES, Mode, Ring};
use crate::{Swell, Wind};

/// The swell's spectrum, at an arbitrary scale.
pub(super) fn sample(swell: &Swell, wind: Wind) -> Variances {
    let peak = (TAU / f64::from(swell.period)).powi(2) / GRAVITY;
    let course = heading(swell.from_deg.unwrap_or(wind.from_deg)).to_angle();
    // A peak narrower than half a step of the grid would snap to the nearest mode, or miss them all.
    let holder = CASCADES.iter().find(|cascade| cascade.shortest_wavelength() * peak < TAU).unwrap_or(&CASCADES[0]);
    let narrowest = 0.5 * holder.mode_spacing() / peak;
    let bandwidth = f64::from(swell.bandwidth).max(narrowest / 2.0);
    let spread = f64::from(swell.spread_deg).to_radians().max(narrowest);
    Variances::sample(|ring: &Ring| {
        let off_peak = ((ring.wavenumber / peak).sqrt() - 1.0) / bandwidth;
        // From frequency and angle to wave vector: (dω/dk) / k.
        let level = (-0.5 * off_peak * off_peak).exp() * ring.wavenumber.powf(-1.5);
        (off_peak.abs() < 4.0).then_some(move |mode: &Mode| {
            let off_course = ((mode.angle - course + PI).rem_euclid(TAU) - PI) / spread;
            level * (-0.5 * off_course * off_course).exp()
        })
    })
}
