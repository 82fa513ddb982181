//! Limits on the water's motion, for players in a headset.

use super::OutOfRange;

/// Limits on the motion of all water. They are part of its description, so queries and every tier obey them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Comfort {
    /// The farthest that waves lift or lower the surface, m. The longest waves give way first. It may be infinite.
    pub max_amplitude: f32,
    /// No wave has a frequency between these, Hz.
    pub quiet_hz: [f32; 2],
    /// The share of the water that is covered by duckweed. It drifts at 0.1 m/s, and gives the eye something steady.
    pub duckweed: f32,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { max_amplitude: 0.08, quiet_hz: [1.8, 2.2], duckweed: 0.12 }
    }
}

impl Comfort {
    /// The share of the amplitude that is kept for Gerstner waves, and for wakes. Random waves have the rest.
    #[doc(hidden)]
    pub const AUTHORED_SHARE: f32 = 0.3;

    /// Checks that every value is within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("max_amplitude", self.max_amplitude, 0.0..=f32::INFINITY)?;
        OutOfRange::check("quiet_hz", self.quiet_hz[0], 0.0..=100.0)?;
        OutOfRange::check("quiet_hz", self.quiet_hz[1], self.quiet_hz[0]..=100.0)?;
        OutOfRange::check("duckweed", self.duckweed, 0.0..=1.0)
    }
}
