//! Limits on the water's motion, for players in a headset.

use crate::{OutOfRange, keys};

keys! {
    /// Limits on the motion of all water. They are part of its description, so queries and every tier obey them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    pub struct Comfort {
        /// The farthest that waves lift or lower the surface. The longest waves are reduced first.
        max_amplitude: f32 = 0.08, "m", limits(0.0, f32::INFINITY), usual(0.01, 10.0);
        /// Waves with a frequency between these two are removed.
        quiet_hz: [f32; 2] = [1.8, 2.2], "Hz", limits(0.0, 100.0), usual(0.0, 5.0);
        /// The share of the water that has duckweed. It drifts at 0.1 m/s, and gives the eye something steady.
        duckweed: f32 = 0.12, limits(0.0, 1.0);
    }
    check Self::check_band;
}

impl Comfort {
    /// The share of the amplitude that is kept for Gerstner waves, and for wakes. Random waves have the rest.
    #[doc(hidden)]
    pub const AUTHORED_SHARE: f32 = 0.3;

    fn check_band(&self) -> Result<(), OutOfRange> {
        let [_, quiet_hz, _] = Self::CONTROLS;
        OutOfRange::check(quiet_hz.key, self.quiet_hz[1], self.quiet_hz[0]..=quiet_hz.limits[1])
    }
}
