//! The wind, and the published laws that follow from its speed.

use glam::DVec2;

use super::{DEGREES, OutOfRange};

/// The wind 10 m above the water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub struct Wind {
    /// Speed, m/s. Zero leaves the water flat.
    pub speed: f32,
    /// Where it comes from, in compass degrees: north is −Z and east is +X.
    pub from_deg: f32,
}

impl Default for Wind {
    /// Force 4 from the west.
    fn default() -> Self {
        Self::beaufort(4.0)
    }
}

/// WMO: mid-scale wind for force B is this many m/s times B^1.5.
const BEAUFORT_SPEED: f32 = 0.836;
/// WMO: probable wave height in the open sea, m, for forces 0 to 12.
const BEAUFORT_HEIGHT: [f64; 13] = [0.0, 0.1, 0.2, 0.6, 1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 11.5, 14.0];
/// The strongest wind in which Cox and Munk measured slopes, m/s.
const FASTEST_MEASURED: f64 = 14.0;
/// Below this wind, m/s, slopes fade to nothing, so that still air gives a mirror. Set by eye.
const LIGHT_AIR: f64 = 2.0;
/// Whitecaps fade in between these winds, m/s. The first is where force 3 begins, and the second is set by eye.
const WHITECAP_ONSET: [f32; 2] = [3.4, 6.0];
/// The greatest cover of whitecaps, about where the law runs out of data.
const MOST_WHITECAPS: f32 = 0.3;

impl Wind {
    /// A westerly of the given Beaufort force, from 0 to 12. Fractions are allowed.
    pub fn beaufort(force: f32) -> Self {
        Self { speed: BEAUFORT_SPEED * force.powf(1.5), from_deg: 270.0 }
    }

    /// The same wind, coming from another compass bearing.
    #[must_use]
    pub fn coming_from(self, from_deg: f32) -> Self {
        Self { from_deg, ..self }
    }

    /// The Beaufort force of this speed.
    pub fn force(self) -> f32 {
        (self.speed / BEAUFORT_SPEED).powf(2.0 / 3.0)
    }

    /// Checks that every value is finite and within its range.
    pub fn validate(self) -> Result<(), OutOfRange> {
        OutOfRange::check("wind_speed", self.speed, 0.0..=100.0)?;
        OutOfRange::check("wind_from_deg", self.from_deg, DEGREES)
    }

    /// Significant wave height in the open sea, m: the WMO table, interpolated, and level past force 12.
    pub(crate) fn open_sea_height(self) -> f64 {
        let force = f64::from(self.force()).min(12.0);
        let below = (force as usize).min(11);
        BEAUFORT_HEIGHT[below] + (BEAUFORT_HEIGHT[below + 1] - BEAUFORT_HEIGHT[below]) * (force - below as f64)
    }

    /// Mean square slope along and across the wind (Cox and Munk 1954).
    ///
    /// Beyond the winds that they measured, it grows with the logarithm of the speed.
    pub(crate) fn slope_variance(self) -> DVec2 {
        let speed = f64::from(self.speed);
        let effective =
            if speed > FASTEST_MEASURED { FASTEST_MEASURED * (1.0 + (speed / FASTEST_MEASURED).ln()) } else { speed };
        DVec2::new(3.16e-3 * effective, 0.003 + 1.92e-3 * effective) * (speed / LIGHT_AIR).min(1.0)
    }

    /// The share of the sea that whitecaps cover (Monahan and O'Muircheartaigh 1980).
    pub fn whitecap_cover(self) -> f32 {
        let onset = ((self.speed - WHITECAP_ONSET[0]) / (WHITECAP_ONSET[1] - WHITECAP_ONSET[0])).clamp(0.0, 1.0);
        (3.84e-6 * self.speed.powf(3.41)).min(MOST_WHITECAPS) * onset
    }
}

/// The direction, as (x, z), in which wind or waves from a compass bearing travel.
pub fn heading(from_deg: f32) -> DVec2 {
    let (sin, cos) = f64::from(from_deg).to_radians().sin_cos();
    DVec2::new(-sin, cos)
}
