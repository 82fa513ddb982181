//! Arithmetic on as many points at once as the processor's vectors hold: 4, 8 or 16, found at run time.
//!
//! No lane affects another's answer, so a point gets the same one alone as in any batch.
//!
//! A function that takes lanes must be `#[simd]` or `#[inline(always)]`, and so must its closures. Otherwise it is
//! compiled without the wide instructions, and each operation becomes a call.

mod functions;
mod tables;
mod vectors;

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use fearless_simd::Level;
use fearless_simd::prelude::*;

pub(crate) use self::tables::{copy_vector, gathered, load, transposed};
pub(crate) use self::vectors::{Pair, Triple};

/// The lanes of the widest vectors.
pub(crate) const MOST_LANES: usize = 16;

#[cfg(test)]
thread_local! {
    /// The instructions that this thread's queries use, in place of the best.
    pub(crate) static LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The processor's best instructions. Tests can ask for lesser ones.
pub(crate) fn widest() -> Level {
    #[cfg(test)]
    if let Some(level) = LEVEL.get() {
        return level;
    }
    Level::new()
}

/// An `f32` for each point.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd>(pub S::f32s);

/// A `bool` for each point.
pub(crate) type Mask<S> = <S as Simd>::mask32s;

/// [`Lanes`], or one number that stands for all of them.
pub(crate) trait Operand<S: Simd>: Copy {
    fn spread(self, simd: S) -> S::f32s;
}

impl<S: Simd> Operand<S> for f32 {
    #[inline(always)]
    fn spread(self, simd: S) -> S::f32s {
        S::f32s::splat(simd, self)
    }
}

impl<S: Simd> Operand<S> for Lanes<S> {
    #[inline(always)]
    fn spread(self, _: S) -> S::f32s {
        self.0
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, T: Operand<S>> $operator<T> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.spread(self.simd())))
            }
        }

        impl<S: Simd> $operator<Lanes<S>> for f32 {
            type Output = Lanes<S>;

            #[inline(always)]
            fn $method(self, other: Lanes<S>) -> Lanes<S> {
                Lanes::splat(other.simd(), self).$method(other)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, T: Operand<S>> AddAssign<T> for Lanes<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Lanes<S> {
    pub const COUNT: usize = S::f32s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(value.spread(simd))
    }

    /// Loads from the start of `values`.
    #[inline(always)]
    pub fn load(simd: S, values: &[f32]) -> Self {
        Self(load(simd, values))
    }

    /// Stores to the start of `values`.
    #[inline(always)]
    pub fn store(self, values: &mut [f32]) {
        copy_vector(Self::COUNT, self.0.as_slice(), values);
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn above(self, other: impl Operand<S>) -> Mask<S> {
        self.0.simd_gt(other.spread(self.simd()))
    }

    #[inline(always)]
    pub fn below(self, other: impl Operand<S>) -> Mask<S> {
        self.0.simd_lt(other.spread(self.simd()))
    }

    /// This where `mask` holds, and `other` elsewhere.
    #[inline(always)]
    pub fn if_else(self, mask: Mask<S>, other: impl Operand<S>) -> Self {
        Self(mask.select(self.0, other.spread(self.simd())))
    }

    #[inline(always)]
    pub fn min(self, other: impl Operand<S>) -> Self {
        Self(self.0.min(other.spread(self.simd())))
    }

    #[inline(always)]
    pub fn max(self, other: impl Operand<S>) -> Self {
        Self(self.0.max(other.spread(self.simd())))
    }

    #[inline(always)]
    pub fn clamp(self, least: impl Operand<S>, most: impl Operand<S>) -> Self {
        self.max(least).min(most)
    }

    /// `self * factor + term`, rounded once where the processor can.
    #[inline(always)]
    pub fn mul_add(self, factor: impl Operand<S>, term: impl Operand<S>) -> Self {
        Self(self.0.mul_add(factor.spread(self.simd()), term.spread(self.simd())))
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        (other - self).mul_add(share, self)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }
}
