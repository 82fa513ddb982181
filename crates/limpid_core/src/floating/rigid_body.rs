//! A rigid body, and the loads on it.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};

use super::{DryPlace, GRAVITY, Mass, Shape};

/// Where a rigid body is and how it moves, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The position of the shape's origin, m.
    pub position: DVec3,
    /// Takes the shape's axes to the world's.
    pub rotation: Quat,
    /// The velocity of the centre of mass, m/s.
    pub velocity: Vec3,
    /// Angular velocity, rad/s.
    pub spin: Vec3,
}

/// A rigid body that floats or sinks. Make one with [`Self::new`], and then set any fields.
#[derive(Clone, Debug)]
pub struct Body {
    /// What displaces the water.
    pub shape: Arc<Shape>,
    /// Its mass.
    pub mass: Mass,
    /// Its place and speed.
    pub motion: Motion,
    /// The acceleration of gravity, m/s². It scales both weight and lift, so it does not change the draught.
    pub gravity: f32,
    /// Multiplies drag, damping and slamming. 1 is natural.
    pub drag: f32,
    /// The dry places that it may be in, such as a ship's hold. Its parts in them feel no water, and
    /// [`advance`](super::advance) keeps it on their floors. Leave out its own.
    pub dry_places: Vec<DryPlace>,
}

/// A force and a torque, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loads {
    /// Through the centre of mass, N.
    pub force: Vec3,
    /// About the centre of mass, N·m.
    pub torque: Vec3,
    /// The share of the volume that is under water, from 0 to 1.
    pub submerged: f32,
}

impl Body {
    /// A body of this mean density, kg/m³, at rest, on Earth.
    pub fn new(shape: Arc<Shape>, density: f32, position: DVec3, rotation: Quat) -> Self {
        let motion = Motion { position, rotation, ..Motion::default() };
        Self { mass: shape.mass(density), shape, motion, gravity: GRAVITY, drag: 1.0, dry_places: Vec::new() }
    }

    /// Where the centre of mass is in the world, m.
    pub(crate) fn centre_of_mass(&self) -> DVec3 {
        self.in_world(self.mass.centre)
    }

    /// Where the middle of the box round its shape is in the world, m.
    pub fn middle(&self) -> DVec3 {
        let (min, size) = self.shape.bounds();
        self.in_world(min + size / 2.0)
    }

    /// Where a point of the shape is in the world.
    pub(super) fn in_world(&self, point: Vec3) -> DVec3 {
        self.motion.position + (self.rotation() * point).as_dvec3()
    }

    /// The rotation, normalised.
    pub(super) fn rotation(&self) -> Quat {
        self.motion.rotation.normalize()
    }

    /// Whether every number is finite and has a sign that makes sense.
    pub(super) fn is_sound(&self) -> bool {
        let Motion { position, rotation, velocity, spin } = self.motion;
        let Mass { kg, centre, inertia } = self.mass;
        position.as_vec3().is_finite()
            && rotation.length_squared().is_normal()
            && (velocity + spin + centre).is_finite()
            && (kg + self.gravity + self.drag).is_finite()
            && inertia.is_finite()
            && kg.min(inertia.x_axis.x).min(inertia.y_axis.y).min(inertia.z_axis.z) > 0.0
            && self.gravity.min(self.drag) >= 0.0
    }
}

impl Loads {
    pub(super) fn is_finite(&self) -> bool {
        self.force.is_finite() && self.torque.is_finite()
    }
}
