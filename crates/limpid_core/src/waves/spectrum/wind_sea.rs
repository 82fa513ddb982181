//! The sea that the wind raises.
//!
//! Its shape follows Elfouhaily et al. 1997: a curvature spectrum B(k) with one part for the long waves and one for
//! the short. Their levels are solved for here, so that the height is the WMO's and the slope Cox and Munk's.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::Variances;
use crate::Wind;
use crate::description::heading;
use crate::shared::{CASCADE_COUNT, GRAVITY};
use crate::waves::cascade::{CASCADES, Mode, Ring};

/// The share of Cox and Munk's slope variance that the cascades carry; the rest is capillary. Set by eye.
const HELD_SLOPE: f64 = 0.8;
/// The short waves' B(k) rises as this power of k. Set by eye.
const SHORT_WAVE_RISE: f64 = 0.15;
/// The most B(k) that short waves reach before they break (Elfouhaily et al. 1997, in a gale).
const MOST_CURVATURE: f64 = 0.02;
/// The short waves start at about this many times the peak's wavenumber. Set by eye.
const SHORT_WAVE_ONSET: f64 = 4.0;
/// The short waves carry at least this fraction of the slope's variance. Set by eye.
const LEAST_SHORT_SLOPE: f64 = 0.15;
/// They carry at most this fraction of the height's variance. Set by eye.
const MOST_SHORT_HEIGHT: f64 = 0.5;

pub(super) struct WindSea {
    /// Height variance, m².
    pub variance: f64,
    downwind: DVec2,
    /// Rad/m.
    peak_wavenumber: f64,
    /// Wind speed over the speed of the peak waves: 0.84 in a fully developed sea, up to 5 in a young one.
    inverse_age: f64,
    /// How fast the long waves' part dies away above the peak.
    decay: f64,
    /// The levels of the long and the short waves' parts.
    levels: DVec2,
}

impl WindSea {
    /// `None` where the wind raises no waves.
    pub fn new(wind: Wind, fetch_km: Option<f32>) -> Option<Self> {
        let speed = f64::from(wind.speed);
        // JONSWAP (Hasselmann et al. 1973): Hs = 1.63e-3 U √(F/g), and ωp = 22 (g²/UF)^⅓.
        let growth = 1.63e-3 * speed;
        let limit = fetch_km.map_or(f64::INFINITY, |km| growth * (f64::from(km) * 1e3 / GRAVITY).sqrt());
        let height = wind.open_sea_height().min(limit);
        if height < 1e-4 {
            return None;
        }
        let fetch = GRAVITY * (height / growth).powi(2);
        // No sea is less steep than a fully developed one, whose Tp is 5 √Hs (Pierson and Moskowitz 1964).
        let peak_frequency = (22.0 * (GRAVITY * GRAVITY / (speed * fetch)).cbrt()).max(TAU / (5.0 * height.sqrt()));
        let inverse_age = (speed * peak_frequency / GRAVITY).clamp(0.84, 5.0);
        let mut sea = Self {
            variance: (height / 4.0).powi(2),
            downwind: heading(wind.from_deg),
            peak_wavenumber: (peak_frequency.powi(2) / GRAVITY).min(highest_wavenumber() / 2.0),
            inverse_age,
            decay: inverse_age / 10_f64.sqrt(),
            levels: DVec2::ZERO,
        };
        sea.solve_levels(HELD_SLOPE * wind.slope_variance().element_sum());
        Some(sea)
    }

    /// Sets the two levels to give this sea's height variance and the slope variance asked for.
    fn solve_levels(&mut self, slope_variance: f64) {
        // In light air, the WMO's height is mostly old swell. That would be steeper than Cox and Munk's slope, so the
        // long waves' tail is cut until it fits.
        for _ in 0..200 {
            let (height, slope) = self.variances();
            let short =
                (slope_variance * height.x - self.variance * slope.x) / (slope.y * height.x - height.y * slope.x);
            let bounded = short.clamp(0.0, MOST_CURVATURE.min(MOST_SHORT_HEIGHT * self.variance / height.y));
            self.levels = DVec2::new((self.variance - bounded * height.y) / height.x, bounded);
            if bounded * slope.y >= LEAST_SHORT_SLOPE * slope_variance || short > bounded {
                break;
            }
            self.decay *= 1.02;
        }
    }

    /// Height variance ∫B/k² d(ln k) and slope variance ∫B d(ln k) of each part at a level of 1.
    fn variances(&self) -> (DVec2, DVec2) {
        self.variances_between(self.peak_wavenumber / 4.0, highest_wavenumber(), 96)
    }

    fn variances_between(&self, lowest: f64, highest: f64, steps: u32) -> (DVec2, DVec2) {
        let step = (highest / lowest).ln() / f64::from(steps);
        (0..steps).map(|i| lowest * (step * (f64::from(i) + 0.5)).exp()).fold(
            Default::default(),
            |(height, slope), k| {
                let parts = self.curvature_parts(k) * step;
                (height + parts / (k * k), slope + parts)
            },
        )
    }

    /// The variances of height, m², and of slope that fall in one cascade's band.
    pub fn held_by(&self, cascade: usize) -> (f64, f64) {
        let longest =
            cascade.checked_sub(1).map_or(CASCADES[0].length / 4.0, |longer| CASCADES[longer].shortest_wavelength());
        let (height, slope) = self.variances_between(TAU / longest, TAU / CASCADES[cascade].shortest_wavelength(), 20);
        (height.dot(self.levels), slope.dot(self.levels))
    }

    /// The shapes of B(k) for the long and the short waves.
    fn curvature_parts(&self, wavenumber: f64) -> DVec2 {
        let relative = wavenumber / self.peak_wavenumber;
        let past_peak = relative.sqrt() - 1.0;
        // The peak and the long waves follow Elfouhaily et al. 1997.
        let sharpness = 1.7 + 6.0 * self.inverse_age.log10().max(0.0);
        let width = 0.08 * (1.0 + 4.0 / self.inverse_age.powi(3));
        let peak = sharpness.powf((-0.5 * (past_peak / width).powi(2)).exp());
        let long = (-1.25 / relative.powi(2) - self.decay * past_peak).exp() * peak * relative.sqrt();
        let short =
            (-(SHORT_WAVE_ONSET / relative).powi(2)).exp() * (wavenumber / highest_wavenumber()).powf(SHORT_WAVE_RISE);
        DVec2::new(long, short)
    }

    /// The modes above the given wavenumber, rad/m.
    pub fn sample(&self, above: f64) -> Variances {
        Variances::sample(|ring: &Ring| {
            (ring.wavenumber > above).then(|| {
                let density = self.curvature_parts(ring.wavenumber).dot(self.levels) / ring.wavenumber.powi(4);
                let spreading = Spreading::new((ring.wavenumber / self.peak_wavenumber).sqrt(), self.downwind);
                move |mode: &Mode| density * spreading.toward(mode.direction)
            })
        })
    }
}

fn highest_wavenumber() -> f64 {
    TAU / CASCADES[CASCADE_COUNT - 1].shortest_wavelength()
}

/// cos²ˢ(θ/2) about the wind, narrowest at the peak (Mitsuyasu et al. 1975).
pub(super) struct Spreading {
    downwind: DVec2,
    exponent: f64,
    scale: f64,
}

impl Spreading {
    /// The exponent that short waves tend to. It gives them about Cox and Munk's ratio of slope along to across.
    const SHORT_WAVES: f64 = 2.2;
    /// What the peak adds to that (Goda and Suzuki 1975, for wind waves).
    const PEAK: f64 = 10.0;

    pub fn new(frequency_over_peak: f64, downwind: DVec2) -> Self {
        let falloff =
            if frequency_over_peak < 1.0 { frequency_over_peak.powi(2) } else { frequency_over_peak.powi(-2) };
        let s = Self::SHORT_WAVES + Self::PEAK * falloff;
        // Γ(s + 1) / Γ(s + ½) / 2√π, by its expansion for large s.
        let scale = (s + 0.25 + 1.0 / (32.0 * s + 8.0)).sqrt() / (2.0 * PI.sqrt());
        Self { downwind, exponent: s, scale }
    }

    /// The share of the energy, per radian, that travels in `direction`.
    pub fn toward(&self, direction: DVec2) -> f64 {
        self.scale * (0.5 + 0.5 * direction.dot(self.downwind)).max(0.0).powf(self.exponent)
    }
}
