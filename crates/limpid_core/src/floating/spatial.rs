//! Vectors and matrices over a rigid body's six freedoms (Featherstone 2008), about its centre of mass.

use std::ops::{Add, Mul, Sub};

use glam::{Mat3A, Vec3A};

/// A velocity and a spin, or a force and a torque.
#[derive(Clone, Copy, Default)]
pub struct Vector6 {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

/// A symmetric matrix that takes a motion to a load: a mass, a damping or a stiffness.
#[derive(Clone, Copy)]
pub struct Matrix6 {
    pub linear: Mat3A,
    /// Takes the linear part of the motion to the angular part of the load.
    pub coupling: Mat3A,
    pub angular: Mat3A,
}

/// A positive definite [`Matrix6`], inverted by its Schur complement.
pub struct Inverse {
    linear: Mat3A,
    coupling: Mat3A,
    complement: Mat3A,
}

/// a bᵀ.
pub fn outer(a: Vec3A, b: Vec3A) -> Mat3A {
    Mat3A::from_cols(a * b.x, a * b.y, a * b.z)
}

pub fn diagonal(matrix: &Mat3A) -> Vec3A {
    Vec3A::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z)
}

/// Inverts a matrix. It is scaled first, since the determinant of a pebble's inertia, or a tanker's, is out of `f32`'s
/// range.
pub fn invert(matrix: Mat3A) -> Mat3A {
    let scale = diagonal(&matrix).element_sum().recip();
    (matrix * scale).inverse() * scale
}

impl Vector6 {
    /// A force that acts at the end of `arm`.
    pub fn at(arm: Vec3A, force: Vec3A) -> Self {
        Self { linear: force, angular: arm.cross(force) }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }
}

impl Matrix6 {
    pub const ZERO: Self = Self { linear: Mat3A::ZERO, coupling: Mat3A::ZERO, angular: Mat3A::ZERO };

    pub fn inverse(&self) -> Inverse {
        let linear = invert(self.linear);
        let coupling = self.coupling * linear;
        Inverse { linear, coupling, complement: invert(self.angular - coupling * self.coupling.transpose()) }
    }
}

impl Inverse {
    /// The motion that the matrix takes to this load.
    pub fn solve(&self, load: Vector6) -> Vector6 {
        let angular = self.complement * (load.angular - self.coupling * load.linear);
        Vector6 { linear: self.linear * load.linear - self.coupling.transpose() * angular, angular }
    }
}

impl Add for Vector6 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Vector6 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f32> for Vector6 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl Add for Matrix6 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            linear: self.linear + other.linear,
            coupling: self.coupling + other.coupling,
            angular: self.angular + other.angular,
        }
    }
}

impl Mul<f32> for Matrix6 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, coupling: self.coupling * factor, angular: self.angular * factor }
    }
}

impl Mul<Vector6> for Matrix6 {
    type Output = Vector6;

    fn mul(self, motion: Vector6) -> Vector6 {
        Vector6 {
            linear: self.linear * motion.linear + self.coupling.transpose() * motion.angular,
            angular: self.coupling * motion.linear + self.angular * motion.angular,
        }
    }
}
