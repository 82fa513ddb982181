//! How hard a crest must be squeezed to break, so that whitecaps cover what Monahan measured.

use limpid_core::internal::Statistics;
use limpid_core::shared::CASCADE_COUNT;

/// Each cascade's weight in breaking. Waves from 5 to 25 m long make most whitecaps; longer ones carry them on their
/// crests and shorter ones fray them. Tuned by eye.
const WEIGHTS: [f64; CASCADE_COUNT] = [0.6, 0.8, 1.0, 0.6, 0.0, 0.0];
/// The share of whitecap cover that is breaking at any moment. The rest is the lace left behind.
const BREAKING_SHARE: f32 = 0.17;

pub(crate) struct Whitecaps {
    /// Each cascade's standard deviation in a sum of squeezes whose own is 1.
    pub shares: [f32; CASCADE_COUNT],
    /// The value of that sum above which a crest breaks.
    pub threshold: f32,
    /// How far foam is drawn out along the wind, from 0 to 1.
    pub streakiness: f32,
}

impl Whitecaps {
    pub fn new(statistics: &Statistics) -> Self {
        let deviations: [f64; CASCADE_COUNT] =
            std::array::from_fn(|i| WEIGHTS[i] * statistics.cascades[i].slope_variance().sqrt());
        let total = deviations.iter().map(|deviation| deviation * deviation).sum::<f64>().sqrt().max(1e-9);
        Self {
            shares: deviations.map(|deviation| (deviation / total) as f32),
            threshold: exceeded_with_chance(BREAKING_SHARE * statistics.whitecap_cover),
            // WMO: foam begins to be blown in streaks at force 7, and lies in dense ones by force 9.
            streakiness: ((statistics.wind_velocity.length() as f32 - 10.0) / 12.0).clamp(0.0, 1.0),
        }
    }
}

/// The value that a unit normal exceeds with a chance of at most a half (Abramowitz and Stegun, 26.2.22).
fn exceeded_with_chance(chance: f32) -> f32 {
    let t = (-2.0 * chance.max(1e-30).ln()).sqrt();
    t - (2.30753 + 0.27061 * t) / (1.0 + 0.99229 * t + 0.04481 * t * t)
}
