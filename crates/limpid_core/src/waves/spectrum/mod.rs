//! Shares a sea state's energy out among the modes of the cascades.

mod measured;
mod swell;
mod wind_sea;

use glam::{DMat2, DVec2, FloatExt};

use super::cascade::{AREA, CASCADES, Mode, RINGS, Ring};
use super::gerstner::{self, Trochoid};
use super::{Growth, Statistics, statistics};
use crate::description::heading;
use crate::{Comfort, SeaState, Wind};
use wind_sea::WindSea;

use crate::shared::{CASCADE_COUNT, DISPLACING_CASCADES, FETCH_OCTAVES, WAVELET_CASCADE};

/// Horizontal over vertical displacement at natural choppiness. Linear waves have 1. The rest stands in for the bound
/// harmonics that sharpen real crests. Set by eye.
const NATURAL_CHOP: f64 = 1.3;
/// The greatest RMS compression (one minus the Jacobian) that the displacing cascades may have. The surface folds over
/// at 1, which is over four standard deviations away.
const MOST_COMPRESSION: f64 = 0.23;

/// Height variance, m², of each of the `CASCADE_COUNT * AREA` modes.
struct Variances(Vec<f64>);

impl Variances {
    fn zero() -> Self {
        Self(vec![0.0; CASCADE_COUNT * AREA])
    }

    /// Samples a spectrum, m² per (rad/m)². `spectrum` gives the function of direction for each ring that has waves.
    fn sample<Directional: Fn(&Mode) -> f64>(spectrum: impl Fn(&Ring) -> Option<Directional>) -> Self {
        let mut variances = Self::zero();
        for ring in RINGS.iter() {
            let Some(density) = spectrum(ring) else { continue };
            let cell = CASCADES[ring.cascade].mode_spacing().powi(2);
            for mode in &ring.modes {
                variances.0[mode.index] = density(mode) * cell;
            }
        }
        variances
    }

    fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    /// Removes the quiet band, and high-passes the rest until it is low enough. Returns whether that was needed.
    fn tame(&mut self, comfort: &Comfort) -> bool {
        let rings = RINGS.iter().map(|ring| (ring.wavenumber, ring.modes.iter().map(|mode| self.0[mode.index]).sum()));
        let rings: Vec<(f64, f64)> = rings.collect();
        let share = |k: f64, corner: f64| f64::from(!comfort.silences(k)) / (1.0 + (corner / k).powi(4));
        let is_too_high =
            |corner: f64| rings.iter().map(|&(k, held)| held * share(k, corner)).sum::<f64>() > comfort.most_variance();
        // Bisects for the filter's corner wavenumber, in octaves.
        let [_, octave] = (0..24).fold([-12.0, 28.0], |[low, high]: [f64; 2], _| {
            if is_too_high(low.midpoint(high).exp2()) { [low.midpoint(high), high] } else { [low, low.midpoint(high)] }
        });
        let corner = if is_too_high(0.0) { octave.exp2() } else { 0.0 };
        for ring in RINGS.iter() {
            ring.modes.iter().for_each(|mode| self.0[mode.index] *= share(ring.wavenumber, corner));
        }
        corner > 0.0
    }

    /// Adds `part`, scaled to the given variance. The grid samples a narrow peak too coarsely for its sum to be right.
    fn add(&mut self, part: &Self, variance: f64) {
        let total = part.total();
        if total > f64::MIN_POSITIVE {
            self.0.iter_mut().zip(&part.0).for_each(|(sum, part)| *sum += part / total * variance);
        }
    }
}

/// A sea state, worked out as far as it can be without a seed or a time.
#[derive(Clone, Debug)]
pub(super) struct Spectrum {
    /// Amplitude, m, of each of the `CASCADE_COUNT * AREA` modes.
    pub amplitudes: Vec<f32>,
    pub trochoids: Vec<Trochoid>,
    /// Horizontal displacement over vertical displacement.
    pub chop: f32,
    /// Slope covariance of the ripples too short for any cascade.
    pub capillary_slope: DMat2,
    /// Where the wind blows to, m/s.
    pub wind_velocity: DVec2,
    pub whitecap_cover: f32,
    pub growth: Growth,
    pub plunge: f32,
    pub comfort: Option<Comfort>,
}

impl Spectrum {
    pub fn new(state: &SeaState) -> Self {
        let SeaState { wind, waves, comfort } = state;
        let downwind = heading(wind.from_deg);
        let wind_sea = WindSea::new(*wind, waves.fetch_km);
        let mut variances = Variances::zero();
        match (&waves.buoy, &wind_sea) {
            (Some(record), _) => measured::add(&mut variances, record, wind_sea.as_ref(), downwind),
            (None, Some(sea)) => variances.add(&sea.sample(0.0), sea.variance),
            (None, None) => {}
        }

        // The slope variance that Cox and Munk measured and the cascades do not hold is put down to capillary ripples.
        let world_from_wind = DMat2::from_cols(downwind, downwind.perp());
        let held = world_from_wind.transpose() * Statistics::slope_of(&variances.0) * world_from_wind;
        let unheld = (wind.slope_variance() - DVec2::new(held.x_axis.x, held.y_axis.y)).max(DVec2::ZERO);

        for swell in &waves.swell {
            variances.add(&swell::sample(swell, *wind), (f64::from(swell.height) / 4.0).powi(2));
        }

        let mut trochoids: Vec<Trochoid> = waves.gerstner.iter().map(|wave| Trochoid::new(wave, *wind)).collect();
        let is_capped = comfort.is_some_and(|comfort| {
            comfort.tame(&mut trochoids);
            variances.tame(&comfort)
        });

        let slope = Statistics::slope_of(&variances.0[..DISPLACING_CASCADES * AREA]);
        let compression = (slope.x_axis.x + slope.y_axis.y).sqrt();
        Self {
            amplitudes: variances.0.iter().map(|variance| (2.0 * variance).sqrt() as f32).collect(),
            trochoids,
            chop: NATURAL_CHOP.min(MOST_COMPRESSION / compression) as f32 * waves.choppiness,
            capillary_slope: world_from_wind * DMat2::from_diagonal(unheld) * world_from_wind.transpose(),
            wind_velocity: downwind * f64::from(wind.speed),
            whitecap_cover: if is_capped { 0.0 } else { wind.whitecap_cover() },
            growth: growth(*wind, &variances, if comfort.is_some() { 1.0 } else { Growth::MOST_GAIN }),
            plunge: waves.plunge,
            comfort: *comfort,
        }
    }

    /// The spectrum part of the way to `to`.
    pub fn blend(&self, to: &Self, progress: f32) -> Self {
        let weight = f64::from(progress);
        Self {
            amplitudes: self.amplitudes.iter().zip(&to.amplitudes).map(|(from, to)| from.lerp(*to, progress)).collect(),
            trochoids: gerstner::blend(&self.trochoids, &to.trochoids, weight),
            chop: self.chop.lerp(to.chop, progress),
            capillary_slope: self.capillary_slope * (1.0 - weight) + to.capillary_slope * weight,
            wind_velocity: self.wind_velocity.lerp(to.wind_velocity, weight),
            whitecap_cover: self.whitecap_cover.lerp(to.whitecap_cover, progress),
            growth: self.growth.blend(&to.growth, progress),
            plunge: to.plunge,
            comfort: to.comfort,
        }
    }
}

/// The weights that turn the shared sea into that of each shorter fetch. They match the height in the displacing
/// cascades, and the slope in the others. The wavelets make up the rest of the height.
fn growth(wind: Wind, shared: &Variances, most_gain: f64) -> Growth {
    /// This share of the height's variance is not worth the wavelets' cost. It is 5% of the height.
    const NEGLIGIBLE: f64 = 0.1;
    let held = statistics::sum_modes(|index| shared.0[index]);
    let gain = |wanted: f64, held: f64| (wanted.max(0.0) / held.max(1e-18)).sqrt().min(most_gain);
    let mut growth = Growth([[1.0; _]; FETCH_OCTAVES]);
    for (octave, gains) in growth.0[..FETCH_OCTAVES - 1].iter_mut().enumerate() {
        let young = WindSea::new(wind, Some(1e-3 * 2_f32.powi(octave as i32)));
        let mut unheld = young.as_ref().map_or(0.0, |sea| -NEGLIGIBLE * sea.variance);
        for (index, held) in held.iter().enumerate() {
            let (height, slope) = young.as_ref().map_or((0.0, 0.0), |sea| sea.held_by(index));
            let is_displacing = index < DISPLACING_CASCADES;
            let own =
                if is_displacing { gain(height, held.height_variance) } else { gain(slope, held.slope_variance()) };
            unheld += height - f64::from(is_displacing) * own * own * held.height_variance;
            gains[index] = own as f32;
        }
        gains[Growth::WAVELETS] = gain(unheld, held[WAVELET_CASCADE].height_variance) as f32;
    }
    growth
}
