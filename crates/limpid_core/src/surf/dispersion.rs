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

/// Up to 10, within 10⁻⁶ of itself, by Lambert's continued fraction for half the angle. It is several times quicker than
/// the standard library's, and the same on every machine.
fn tanh(x: f32) -> f32 {
    let (half, squared) = (0.5 * x, 0.25 * x * x);
    let half = half * (135_135.0 + squared * (17_325.0 + squared * (378.0 + squared)))
        / (135_135.0 + squared * (62_370.0 + squared * (3150.0 + squared * 28.0)));
    2.0 * half / (1.0 + half * half)
}

impl Dispersion {
    /// Solves ω² = gk tanh kh to 0.01%, by one step of Newton's method from the fit of Eckart 1952.
    pub fn new(angular_frequency: f32, depth: f32) -> Self {
        let deep = angular_frequency.powi(2) / GRAVITY as f32;
        // Past 10, tanh is 1 in an `f32`.
        let target = (deep * depth).min(10.0);
        let guess = target / tanh(target).sqrt();
        let tanh = tanh(guess);
        let kh = guess - (guess * tanh - target) / (tanh + guess * (1.0 - tanh * tanh));
        let (tanh, wavenumber) = (target / kh, deep * kh / target);
        Self { wavenumber, group_speed: 0.5 * (1.0 + kh * (1.0 - tanh * tanh) / tanh) * angular_frequency / wavenumber }
    }

    /// The shoaling coefficient Ks, given the same wave in deep water.
    pub(super) fn shoaling(self, deep: Self) -> f32 {
        (deep.group_speed / self.group_speed).sqrt()
    }

    /// A change of phase across one cell that is greater than this, rad, is a jump and not the wave's own.
    pub(super) fn longest_stride(self, cell: f64) -> f32 {
        2.0 * self.wavenumber * cell as f32 + 1.0
    }

    /// How much lower the wavenumber is at the second of two amplitudes than at the first, rad/m. Higher waves are
    /// faster: this is the blend of Stokes's deep-water law with a shallow-water one of Kirby and Dalrymple 1986.
    pub(super) fn wavenumber_lost(self, deep: Self, depth: f32, amplitudes: [f32; 2]) -> f32 {
        let tanh = (deep.wavenumber / self.wavenumber).min(1.0);
        let (squared, [low, high]) = (tanh * tanh, amplitudes.map(|amplitude| amplitude * self.wavenumber));
        let stokes = tanh * (9.0 - 10.0 * squared + 9.0 * squared * squared) / 8.0;
        let shallow = ((self.wavenumber * depth).min(10.0).powi(2) * (1.0 - squared) / squared).powi(2);
        let faster = 0.5 * (stokes * (high * high - low * low) + shallow * (1.0 - squared) / tanh * (high - low));
        faster * 2.0 * deep.wavenumber * deep.group_speed / self.group_speed
    }
}
