//! Averages over the sea, which stand in for the waves that a mesh or a pixel cannot resolve.

use glam::{DMat2, DVec2, Vec4};

use super::cascade::RINGS;
use crate::shared::{CASCADE_COUNT, WAVELET_CASCADE};

/// Averages over one cascade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CascadeStatistics {
    /// Variance of height, m².
    pub height_variance: f64,
    /// Covariance of the slopes along x and z.
    pub slope_covariance: DMat2,
    /// Σ k · variance, m. Times the chop, it is how far sharpening the crests would lower the mean level.
    pub(super) drop_per_chop: f64,
}

impl CascadeStatistics {
    const FLAT: Self = Self { height_variance: 0.0, slope_covariance: DMat2::ZERO, drop_per_chop: 0.0 };

    /// Whether its waves are under a micrometre high, and not worth working out.
    pub(crate) fn is_flat(&self) -> bool {
        self.height_variance <= 1e-12
    }

    /// Standard deviation of height, m. It is never quite zero.
    pub fn height_deviation(&self) -> f32 {
        self.height_variance.max(1e-18).sqrt() as f32
    }

    /// Mean square slope, both directions together.
    pub fn slope_variance(&self) -> f64 {
        self.slope_covariance.x_axis.x + self.slope_covariance.y_axis.y
    }
}

/// Averages over the sea at one time. Gerstner waves are not included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    /// Each cascade's own.
    pub cascades: [CascadeStatistics; CASCADE_COUNT],
    /// Slope covariance of the ripples too short for any cascade.
    pub capillary_slope: DMat2,
    /// Horizontal displacement over vertical displacement.
    pub chop: f32,
    /// Where the wind blows to, m/s, as (x, z).
    pub wind_velocity: DVec2,
    /// The share of the surface that whitecaps cover.
    pub whitecap_cover: f32,
}

impl Statistics {
    /// Significant wave height, m: four standard deviations of the height.
    pub fn significant_height(&self) -> f64 {
        4.0 * self.cascades.iter().map(|cascade| cascade.height_variance).sum::<f64>().sqrt()
    }

    /// Covariance of the slopes along x and z, from waves of every length.
    pub fn slope_covariance(&self) -> DMat2 {
        self.cascades.iter().fold(self.capillary_slope, |sum, cascade| sum + cascade.slope_covariance)
    }

    /// How much the wind comes from the west, east, north and south. They add up to 1.
    pub fn upwind(&self) -> Vec4 {
        let [x, z] = self.wind_velocity.normalize_or(DVec2::X).as_vec2().to_array();
        let shares = Vec4::new(x, -x, z, -z).max(Vec4::ZERO);
        shares * shares
    }

    /// What a cascade adds to every height, m, so that the mean level stays the still level.
    pub fn lift(&self, cascade: usize) -> f32 {
        self.chop * self.cascades[cascade].drop_per_chop as f32
    }

    /// The height of the wavelets for each unit of their cascade's compression, m.
    pub fn wavelet_scale(&self) -> f32 {
        let cascade = &self.cascades[WAVELET_CASCADE];
        (cascade.height_variance / cascade.slope_variance().max(1e-18)).sqrt() as f32
    }

    /// The slope covariance of the modes whose variances are given, from the first on.
    pub(super) fn slope_of(variances: &[f64]) -> DMat2 {
        sum_modes(|index| variances.get(index).copied().unwrap_or(0.0)).iter().map(|sum| sum.slope_covariance).sum()
    }
}

/// Sums each cascade's modes, given the variance of each by its index.
pub(super) fn sum_modes(variance_of: impl Fn(usize) -> f64) -> [CascadeStatistics; CASCADE_COUNT] {
    let mut sums = [CascadeStatistics::FLAT; CASCADE_COUNT];
    for ring in RINGS.iter() {
        let sum = &mut sums[ring.cascade];
        for mode in &ring.modes {
            let variance = variance_of(mode.index);
            let k = mode.direction * ring.wavenumber;
            sum.height_variance += variance;
            sum.slope_covariance += DMat2::from_cols(k * k.x, k * k.y) * variance;
            sum.drop_per_chop += ring.wavenumber * variance;
        }
    }
    sums
}

/// A weighted sum of several [`sum_modes`].
pub(super) fn weighted(
    terms: &[[CascadeStatistics; CASCADE_COUNT]; 3],
    weights: [f64; 3],
) -> [CascadeStatistics; CASCADE_COUNT] {
    std::array::from_fn(|cascade| {
        terms.iter().zip(weights).fold(CascadeStatistics::FLAT, |sum, (term, weight)| CascadeStatistics {
            height_variance: sum.height_variance + term[cascade].height_variance * weight,
            slope_covariance: sum.slope_covariance + term[cascade].slope_covariance * weight,
            drop_per_chop: sum.drop_per_chop + term[cascade].drop_per_chop * weight,
        })
    })
}
