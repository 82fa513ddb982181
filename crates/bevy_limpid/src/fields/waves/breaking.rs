//! Which waves break, and how long the water remembers it.
//!
//! A crest breaks where it is compressed hardest. Compression is Σ k·h: to first order, 1 less the Jacobian of the
//! horizontal displacement.

use limpid_core::internal::Statistics;
use limpid_core::shared::CASCADE_COUNT;

use super::shared::LEAST_WHITECAP_COVER;

/// Each cascade's weight in breaking. Waves from 5 to 25 m long make most whitecaps; longer ones carry them on their
/// crests and shorter ones fray them. Set by eye.
const WEIGHTS: [f64; CASCADE_COUNT] = [0.6, 0.8, 1.0, 0.6, 0.0, 0.0];
/// How fast the memory of breaking fades, in standard deviations of the compression per second. Set by eye.
const FORGETTING_RATE: f64 = 0.2;
/// The water remembers nothing older than this, s: the strongest crests have by then faded below ordinary ones.
const MEMORY_SECONDS: f64 = 16.0;
/// The longest step that leaves no gaps in the trail of a breaking crest, s.
const LONGEST_STEP: f64 = 0.125;

/// Each cascade's standard deviation in a sum of compressions whose own is 1.
pub(super) fn breaking_shares(statistics: &Statistics) -> [f32; CASCADE_COUNT] {
    let deviations: [f64; CASCADE_COUNT] =
        std::array::from_fn(|i| WEIGHTS[i] * statistics.cascades[i].slope_variance().sqrt());
    let total = deviations.iter().map(|deviation| deviation * deviation).sum::<f64>().sqrt().max(1e-9);
    deviations.map(|deviation| (deviation / total) as f32)
}

pub(super) fn has_whitecaps(statistics: &Statistics) -> bool {
    statistics.whitecap_cover >= LEAST_WHITECAP_COVER
}

/// The times to step through to reach `now`, each with how much memory fades before it.
/// Steps on the way feed only that memory, so waves that cannot break need none.
pub(super) fn schedule(now: f64, since: Option<f64>, can_break: bool) -> impl Iterator<Item = (f64, f64)> {
    // A clock nudged back, as by a server, is not worth running the whole memory again for.
    let gap = since.map(|since| now - since).filter(|gap| (-LONGEST_STEP..MEMORY_SECONDS).contains(gap));
    let span = gap.map_or(MEMORY_SECONDS, f64::abs);
    let count = if can_break { (span / LONGEST_STEP).ceil().max(1.0) as u32 } else { 1 };
    let step = span / f64::from(count);
    (1..=count).map(move |index| {
        let forgotten = if gap.is_none() && index == 1 { 1e3 } else { FORGETTING_RATE * step };
        (now - step * f64::from(count - index), forgotten)
    })
}
