//! Elementary functions as polynomials, each good to a few parts in ten million.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, PI, TAU};

use fearless_simd::prelude::*;

use super::{Lanes, Pair};

/// sin(πx) / x and cos(πx) in powers of x², interpolated at Chebyshev nodes for |x| ≤ ½.
const SINE: [f32; 5] = [PI, -5.167_71, 2.550_077_4, -0.598_290_4, 0.077_655_91];
const COSINE: [f32; 5] = [1.0, -4.934_793, 4.058_410_6, -1.331_873, 0.219_682_42];
/// atan(x) / x in powers of x², for |x| ≤ 1 (Abramowitz and Stegun 1964, 4.4.49).
const ARCTANGENT: [f32; 9] = [
    1.0,
    -0.333_331_45,
    0.199_935_51,
    -0.142_089,
    0.106_562_64,
    -0.075_289_64,
    0.042_909_61,
    -0.016_165_74,
    0.002_866_226,
];
/// Taylor's series of artanh(x) / x in powers of x², and of exp(x).
const AREA_TANGENT: [f32; 4] = [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0];
const EXPONENTIAL: [f32; 7] = [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];

impl<S: Simd> Lanes<S> {
    /// The cosine and the sine of an angle given in cycles.
    #[inline(always)]
    pub fn cos_sin(self) -> Pair<S> {
        let cycles = self - Self(self.0.round_ties_even());
        // Evaluated at half the angle, then doubled.
        let (cos, sin) = (cycles.squared().polynomial(COSINE), cycles * cycles.squared().polynomial(SINE));
        Pair { x: (sin + sin).mul_add(-sin, 1.0), y: (sin + sin) * cos }
    }

    /// The sine of an angle given in radians.
    #[inline(always)]
    pub fn sin(self) -> Self {
        (self * (1.0 / TAU)).cos_sin().y
    }

    /// For exponents up to 88. It never falls below 2⁻⁶⁰, which keeps products of it clear of slow subnormal numbers.
    #[inline(always)]
    pub fn exp(self) -> Self {
        let octaves = (self * LOG2_E).max(-60.0);
        let whole = Self(octaves.0.round_ties_even());
        let power: S::i32s = (whole + 127.0).0.to_int();
        ((octaves - whole) * LN_2).polynomial(EXPONENTIAL) * Self((power << 23).bitcast())
    }

    /// For positive, normal numbers.
    #[inline(always)]
    pub fn log2(self) -> Self {
        // The mantissa is taken from √½ to √2.
        let bits: S::i32s = self.0.bitcast();
        let exponent = (bits - FRAC_1_SQRT_2.to_bits().cast_signed()) >> 23;
        let mantissa = Self((bits - (exponent << 23)).bitcast());
        let ratio = (mantissa - 1.0) / (mantissa + 1.0);
        Self(exponent.to_float()) + 2.0 * LOG2_E * ratio * ratio.squared().polynomial(AREA_TANGENT)
    }

    /// The twin of [`crate::math::ease`].
    #[inline(always)]
    pub fn ease(self, from: f32, to: f32) -> Self {
        let t = ((self - from) * (1.0 / (to - from))).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    }

    /// The coefficients start with the constant.
    #[inline(always)]
    fn polynomial<const TERMS: usize>(self, coefficients: [f32; TERMS]) -> Self {
        let mut sum = Self::splat(self.simd(), coefficients[TERMS - 1]);
        for power in (0..TERMS - 1).rev() {
            sum = sum.mul_add(self, coefficients[power]);
        }
        sum
    }
}

impl<S: Simd> Pair<S> {
    /// Its angle from x towards y, in cycles from 0 to 1.
    #[inline(always)]
    pub fn cycles(self) -> Lanes<S> {
        let (x, y) = (self.x.abs(), self.y.abs());
        let tangent = x.min(y) / x.max(y).max(f32::MIN_POSITIVE);
        let eighth = tangent * tangent.squared().polynomial(ARCTANGENT) * (1.0 / TAU);
        let quarter = (0.25 - eighth).if_else(y.above(x), eighth);
        let half = (0.5 - quarter).if_else(self.x.below(0.0), quarter);
        (1.0 - half).if_else(self.y.below(0.0), half)
    }
}
