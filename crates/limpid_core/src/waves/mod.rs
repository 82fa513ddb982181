//! From a sea state to waves: the cascades, the spectrum that fills them, and the authored waves beside them.
//!
//! A renderer needs everything here. A game needs only [`Sea`].

pub mod cascade;
mod gerstner;
mod growth;
mod mode_pairs;
mod sea;
mod spectrum;
mod statistics;

use glam::DVec2;

pub use gerstner::Trochoid;
pub use growth::Growth;
pub(crate) use mode_pairs::{COLUMNS, MOST_CYCLES, ModePairs, TABLED};
pub use sea::Sea;
pub use statistics::{CascadeStatistics, Statistics};

/// Gravity, m/s².
pub const GRAVITY: f64 = 9.81;
/// Surface tension over density for water, m³/s².
const KINEMATIC_SURFACE_TENSION: f64 = 7.3e-5;

/// Angular frequency, rad/s, of a deep-water wave of the given wavenumber, rad/m.
pub(crate) fn angular_frequency(wavenumber: f64) -> f64 {
    (GRAVITY * wavenumber + KINEMATIC_SURFACE_TENSION * wavenumber.powi(3)).sqrt()
}

/// The direction, as (x, z), in which wind or waves from a compass bearing travel.
pub fn heading(from_deg: f32) -> DVec2 {
    let (sin, cos) = f64::from(from_deg).to_radians().sin_cos();
    DVec2::new(-sin, cos)
}
