//! The mass properties of a rigid body.

use glam::{Mat3, Vec3};

/// The mass of a rigid body and how it is distributed, in its shape's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mass {
    /// The whole mass, kg.
    pub kg: f32,
    /// The centre of mass, m.
    pub centre: Vec3,
    /// The inertia tensor about the centre, kg·m².
    pub inertia: Mat3,
}
