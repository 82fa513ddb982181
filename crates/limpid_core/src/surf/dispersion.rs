//! Linear waves in water of any depth.

use crate::shared::GRAVITY;

/// A wave of one frequency at one depth.
#[derive(Clone, Copy)]
pub(crate) struct Dispersion {
    /// Rad/m.
    pub wavenumber: f32,
    /// M/s.
    pub group_speed: f32,
}

impl Dispersion {
    /// Solves ω² = gk tanh kh to 0.01%, by one step of Newton's method from the fit of Eckart 1952.
    pub fn new(angular_frequency: f32, depth: f32) -> Self {
        let deep = angular_frequency.powi(2) / GRAVITY as f32;
        // Past 10, tanh is 1 in an `f32`.
        let target = (deep * depth).min(10.0);
        let guess = target / target.tanh().sqrt();
        let tanh = guess.tanh();
        let kh = guess - (guess * tanh - target) / (tanh + guess * (1.0 - tanh * tanh));
        let (tanh, wavenumber) = (target / kh, deep * kh / target);
        Self { wavenumber, group_speed: 0.5 * (1.0 + kh * (1.0 - tanh * tanh) / tanh) * angular_frequency / wavenumber }
    }
}
