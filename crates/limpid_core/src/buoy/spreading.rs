//! How a band's energy is spread over direction, estimated from the two harmonics that a buoy measures.

use std::f64::consts::TAU;

use rustfft::num_complex::Complex64;

/// Entries in a table: one every 5°.
const DIRECTIONS: usize = 72;
/// The narrowest peak, in degrees at half height. A narrower one could fall between the cells of an FFT grid.
const NARROWEST_PEAK_DEG: f64 = 10.0;
/// Harmonics summed. Smoothing to [`NARROWEST_PEAK_DEG`] leaves less than a millionth of any beyond these.
const HARMONICS: usize = 72;
/// Stands in for an r1 that was not measured: the energy-weighted mean of a week at station 41010 (June 2020).
const TYPICAL_R1: f64 = 0.75;
/// Keeps 1 − r1² from zero. It is the least value that rounds to 1.00.
const MAX_R1: f64 = 0.995;
/// The limit on |φ2|. At 1 the estimate is two spikes, and beyond it no distribution has such harmonics, though
/// rounding and noise produce them. The margin is a matter of choice.
const MAX_PHI2: f64 = 0.9;

/// The first two circular harmonics of a band's spreading, under NDBC's names.
///
/// `alpha2_deg` and `r2` are used only together, and only with `r1`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub struct BuoyDirection {
    /// The mean direction: the compass bearing that the waves come from, in degrees.
    pub alpha1_deg: f64,
    /// The size of the first harmonic, from 0 (no mean direction) to 1 (a single direction). `None` is taken as 0.75.
    pub r1: Option<f64>,
    /// The principal direction, in compass degrees. It is an axis: adding 180° changes nothing.
    pub alpha2_deg: Option<f64>,
    /// The size of the second harmonic, from 0 to 1.
    pub r2: Option<f64>,
}

impl BuoyDirection {
    pub(super) fn check(&self) -> Result<(), String> {
        if !self.alpha1_deg.is_finite() || self.alpha2_deg.is_some_and(|alpha2| !alpha2.is_finite()) {
            return Err("a direction is not finite".into());
        }
        match [self.r1, self.r2].into_iter().flatten().find(|r| !(0.0..=1.0).contains(r)) {
            Some(r) => Err(format!("r1 and r2 lie from 0 to 1, but one is {r}")),
            None => Ok(()),
        }
    }

    /// The harmonics c1, c2, … of the maximum entropy estimate (Lygre and Krogstad 1986).
    ///
    /// Their D(θ) ∝ 1 / |1 − φ1 e^(−iθ) − φ2 e^(−2iθ)|² is an autoregressive spectrum, so its harmonics obey
    /// c(n) = φ1 c(n−1) + φ2 c(n−2). Departure: |φ2| is limited, which alters c2 but not c1, the mean direction.
    fn maximum_entropy_harmonics(&self) -> impl Iterator<Item = Complex64> {
        let radians = |degrees: f64| degrees.rem_euclid(360.0).to_radians();
        let c1 = Complex64::from_polar(self.r1.unwrap_or(TYPICAL_R1).min(MAX_R1), radians(self.alpha1_deg));
        let phi2 = match (self.r1, self.r2, self.alpha2_deg) {
            (Some(_), Some(r2), Some(alpha2_deg)) => {
                let c2 = Complex64::from_polar(r2, 2.0 * radians(alpha2_deg));
                let phi2 = (c2 - c1 * c1) / (1.0 - c1.norm_sqr());
                phi2 / (phi2.norm() / MAX_PHI2).max(1.0)
            }
            // The greatest entropy given c1 alone: a wrapped Cauchy distribution.
            _ => Complex64::ZERO,
        };
        let phi1 = c1 - phi2 * c1.conj();
        std::iter::successors(Some((Complex64::ONE, c1)), move |&(before, c)| Some((c, phi1 * c + phi2 * before)))
            .map(|(_, c)| c)
    }
}

/// A spreading function, per radian, at even steps clockwise from north.
#[derive(Clone, Debug)]
pub(super) struct SpreadingTable([f64; DIRECTIONS]);

impl SpreadingTable {
    /// The maximum entropy estimate, blurred by a Gaussian of the narrowest width allowed.
    ///
    /// Blurring the harmonics, rather than samples, keeps the energy and the place of a peak however sharp it is.
    pub(super) fn new(direction: &BuoyDirection) -> Self {
        // A Gaussian's width at half height is √(8 ln 2) σ.
        let sigma = NARROWEST_PEAK_DEG.to_radians() / (8.0 * 2f64.ln()).sqrt();
        let blurred: Vec<Complex64> = (1..=HARMONICS)
            .zip(direction.maximum_entropy_harmonics())
            .map(|(n, c)| c * (-0.5 * (n as f64 * sigma).powi(2)).exp())
            .collect();

        // D(θ) ∝ 1 + 2 Re Σ c(n) e^(−inθ), by Horner's rule. Cutting the series could leave a hair below zero.
        let samples: [f64; DIRECTIONS] = std::array::from_fn(|index| {
            let turn = Complex64::cis(-TAU * index as f64 / DIRECTIONS as f64);
            let series = blurred.iter().rfold(Complex64::ZERO, |sum, c| (sum + c) * turn);
            (1.0 + 2.0 * series.re).max(0.0)
        });
        let integral = samples.iter().sum::<f64>() * TAU / DIRECTIONS as f64;
        Self(samples.map(|sample| sample / integral))
    }

    /// The spreading at any compass bearing, linearly interpolated.
    pub(super) fn at(&self, from_rad: f64) -> f64 {
        let position = from_rad * (DIRECTIONS as f64 / TAU);
        let floor = position.floor();
        let index = (floor as i64).rem_euclid(DIRECTIONS as i64) as usize;
        let (left, right) = (self.0[index], self.0[(index + 1) % DIRECTIONS]);
        left + (right - left) * (position - floor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Samples round the circle: one every quarter of a degree.
    const STEPS: usize = 1440;

    fn full(alpha1_deg: f64, r1: f64, alpha2_deg: f64, r2: f64) -> BuoyDirection {
        BuoyDirection { alpha1_deg, r1: Some(r1), alpha2_deg: Some(alpha2_deg), r2: Some(r2) }
    }

    /// Bearings from −π to π, and the spreading at each.
    fn samples(direction: BuoyDirection) -> Vec<(f64, f64)> {
        let table = SpreadingTable::new(&direction);
        (0..STEPS).map(|step| TAU * (step as f64 / STEPS as f64 - 0.5)).map(|from| (from, table.at(from))).collect()
    }

    fn harmonic(samples: &[(f64, f64)], n: f64) -> Complex64 {
        samples.iter().map(|&(from, value)| Complex64::from_polar(value * TAU / STEPS as f64, n * from)).sum()
    }

    #[test]
    fn consistent_harmonics_are_reproduced() {
        let samples = samples(full(200.0, 0.7, 215.0, 0.4));
        assert!((harmonic(&samples, 1.0) - Complex64::from_polar(0.7, 200f64.to_radians())).norm() < 0.004);
        assert!((harmonic(&samples, 2.0) - Complex64::from_polar(0.4, 430f64.to_radians())).norm() < 0.008);
    }

    #[test]
    fn a_broad_estimate_matches_the_published_closed_form() {
        let (c1, c2) = (Complex64::from_polar(0.4, 1.0), Complex64::from_polar(0.2, 2.6));
        let phi1 = (c1 - c2 * c1.conj()) / (1.0 - c1.norm_sqr());
        let phi2 = c2 - c1 * phi1;
        for (from, value) in samples(full(1f64.to_degrees(), 0.4, 1.3f64.to_degrees(), 0.2)) {
            let denominator = (1.0 - phi1 * Complex64::cis(-from) - phi2 * Complex64::cis(-2.0 * from)).norm_sqr();
            let expected = (1.0 - phi1 * c1.conj() - phi2 * c2.conj()).re / denominator / TAU;
            assert!((value / expected - 1.0).abs() < 0.02, "{value} against {expected} at {from}");
        }
    }

    #[test]
    fn any_coefficients_give_a_wide_enough_distribution_about_alpha1() {
        for alpha1 in [0.0, 92.5, 358.0] {
            for r1 in [0.05, 0.5, 0.9, 0.99, 1.0] {
                for (turn, r2) in [(0.0, 0.0), (0.0, 1.0), (30.0, 0.6), (90.0, 1.0), (180.0, 0.97)] {
                    let direction = full(alpha1, r1, alpha1 + turn, r2);
                    let samples = samples(direction);
                    assert!(samples.iter().all(|&(_, value)| value >= 0.0), "{direction:?}");
                    assert!((harmonic(&samples, 0.0).re - 1.0).abs() < 1e-9, "{direction:?}");
                    let mean_error = (harmonic(&samples, 1.0) / Complex64::cis(alpha1.to_radians())).arg();
                    assert!(mean_error.to_degrees().abs() < 0.01, "{direction:?}");
                    let peak = samples.iter().map(|&(_, value)| value).fold(0.0, f64::max);
                    let above_half = samples.iter().filter(|&&(_, value)| value >= peak / 2.0).count();
                    assert!(above_half as f64 * 360.0 / STEPS as f64 >= 9.75, "{direction:?}");
                }
            }
        }
    }

    #[test]
    fn a_mean_direction_alone_gets_a_typical_spread() {
        let samples = samples(BuoyDirection { r1: None, ..full(90.0, 0.0, 0.0, 1.0) });
        assert!((harmonic(&samples, 1.0) - Complex64::new(0.0, 0.75)).norm() < 0.004);
        assert!((harmonic(&samples, 2.0) - Complex64::new(-0.5625, 0.0)).norm() < 0.01, "r2 is ignored without r1");
    }
}
