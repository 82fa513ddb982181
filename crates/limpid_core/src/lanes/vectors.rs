//! A vector for each point.

use std::ops::{Add, AddAssign, Mul, Sub};

use fearless_simd::Simd;
use glam::{Mat2, Vec2, Vec3};

use super::{Lanes, Mask, Operand};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident of $single:ident { $($axis:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S: Simd> {
            $(pub $axis: Lanes<S>),*
        }

        impl<S: Simd> $name<S> {
            #[inline(always)]
            pub fn splat(simd: S, value: $single) -> Self {
                Self { $($axis: Lanes::splat(simd, value.$axis)),* }
            }

            #[inline(always)]
            pub fn zero(simd: S) -> Self {
                Self::splat(simd, $single::ZERO)
            }

            /// `self * factor + term`.
            #[inline(always)]
            pub fn mul_add(self, factor: impl Operand<S>, term: Self) -> Self {
                Self { $($axis: self.$axis.mul_add(factor, term.$axis)),* }
            }

            /// This where `mask` holds, and `other` elsewhere.
            #[inline(always)]
            pub fn if_else(self, mask: Mask<S>, other: Self) -> Self {
                Self { $($axis: self.$axis.if_else(mask, other.$axis)),* }
            }
        }

        impl<S: Simd> Add for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),* }
            }
        }

        impl<S: Simd> AddAssign for $name<S> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<S: Simd> Sub for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),* }
            }
        }

        impl<S: Simd, T: Operand<S>> Mul<T> for $name<S> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: T) -> Self {
                Self { $($axis: self.$axis * factor),* }
            }
        }
    };
}

vector! {
    /// A horizontal vector as world (x, z), or a complex number.
    Pair of Vec2 { x, y }
}

vector! {
    /// A vector in the world's axes.
    Triple of Vec3 { x, y, z }
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes<S> {
        self.x.mul_add(other.x, self.y * other.y)
    }

    /// The dot product with one vector.
    #[inline(always)]
    pub fn along(self, other: Vec2) -> Lanes<S> {
        self.x.mul_add(other.x, self.y * other.y)
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Lanes<S> {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Lanes<S> {
        self.length_squared().sqrt()
    }

    /// A quarter turn from x towards y: times i.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self { x: self.x, y: -self.y }
    }

    /// The complex product.
    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x.mul_add(other.x, -(self.y * other.y)), y: self.y.mul_add(other.x, self.x * other.y) }
    }

    #[inline(always)]
    pub fn transformed(self, matrix: Mat2) -> Self {
        Self { x: self.along(matrix.row(0)), y: self.along(matrix.row(1)) }
    }

    #[inline(always)]
    pub fn lerp(self, other: Self, share: Lanes<S>) -> Self {
        (other - self).mul_add(share, self)
    }

    /// This as (x, z), with `up` as y.
    #[inline(always)]
    pub fn with_up(self, up: Lanes<S>) -> Triple<S> {
        Triple { x: self.x, y: up, z: self.y }
    }
}

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.0[lane], self.y.0[lane], self.z.0[lane])
    }

    #[inline(always)]
    pub fn xz(self) -> Pair<S> {
        Pair { x: self.x, y: self.z }
    }
}
