//! The spray that fills the air in a storm at sea, which is drawn as mist.

use bevy::prelude::*;
use limpid_core::Mist;

/// It starts at the first wind, m/s, which is force 9 as on the WMO's scale. At the second, which is force 11, it makes
/// this layer. Set by eye.
const WINDS: [f32; 2] = [22.0, 30.0];
const LAYER: Mist = Mist { visibility: 1500.0, height: 14.0 };

/// Any `mist` together with the spray of a `wind`, m/s.
pub(super) fn with_spray(mist: Option<Mist>, wind: f32) -> Option<Mist> {
    let storm = f32::inverse_lerp(WINDS[0], WINDS[1], wind);
    let spray = (storm > 0.05).then(|| Mist { visibility: LAYER.visibility / storm.powi(2), ..LAYER });
    mist.into_iter().chain(spray).reduce(|a, b| {
        let visibility = (a.visibility.recip() + b.visibility.recip()).recip();
        Mist { visibility, height: a.height.lerp(b.height, visibility / b.visibility) }
    })
}
