//! How fast waves oscillate in deep water.

use crate::shared::GRAVITY;

/// Surface tension over density for water, m³/s².
const KINEMATIC_SURFACE_TENSION: f64 = 7.3e-5;

/// Angular frequency, rad/s, of a deep-water wave of the given wavenumber, rad/m.
pub fn angular_frequency(wavenumber: f64) -> f64 {
    (GRAVITY * wavenumber + KINEMATIC_SURFACE_TENSION * wavenumber.powi(3)).sqrt()
}
