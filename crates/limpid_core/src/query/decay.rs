//! How a linear wave's motion fades with depth (Airy 1845).

use fearless_simd::Simd;

use crate::lanes::{Lanes, Pair, Triple};

/// A depth below the still level, in water of some depth.
#[derive(Clone, Copy)]
pub(super) struct Decay {
    depth: f32,
    bed: f32,
}

impl Decay {
    /// No wave feels a bed that is deeper than this, m.
    const BOTTOMLESS: f32 = 1e5;

    /// Both are in metres, and `bed` must be positive.
    pub fn new(depth: f32, bed: f32) -> Self {
        let bed = bed.min(Self::BOTTOMLESS);
        Self { depth: depth.max(0.0).min(bed), bed }
    }

    pub fn depth(self) -> f32 {
        self.depth
    }

    /// The fractions of the horizontal and of the vertical motion at the surface that are left, for a wavenumber k:
    /// cosh k(h − z) / cosh kh, and sinh k(h − z) / sinh kh. In deep water both are e^−kz.
    #[inline(always)]
    pub fn of<S: Simd>(self, wavenumber: Lanes<S>) -> Pair<S> {
        // The floor keeps the ratio of the sines from becoming 0 / 0.
        let k = wavenumber.max(1e-3 / self.bed);
        let direct = (k * -self.depth).exp();
        if self.bed == Self::BOTTOMLESS {
            return Pair { x: direct, y: direct };
        }
        let (image, at_surface) = ((k * (self.depth - 2.0 * self.bed)).exp(), (k * (-2.0 * self.bed)).exp());
        Pair { x: (direct + image) / (1.0 + at_surface), y: (direct - image) / (1.0 - at_surface) }
    }

    /// What is left of a motion, given the fractions from [`Self::of`].
    #[inline(always)]
    pub fn applied<S: Simd>(left: Pair<S>, motion: Triple<S>) -> Triple<S> {
        (motion.xz() * left.x).with_up(motion.y * left.y)
    }
}
