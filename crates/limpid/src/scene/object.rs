//! Solid things.

use std::path::PathBuf;

use bevy::math::DVec3;
use bevy::prelude::*;

/// A solid thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its form.
    pub shape: Shape,
    /// Its extent along its own axes, so diameters for round shapes.
    ///
    /// Only a model can be without: it then keeps the size that its file gives it.
    pub size: Option<Vec3>,
    /// Its centre at time 0.
    pub position: DVec3,
    /// Its turn about its centre.
    pub rotation: Quat,
    /// Its steady motion, m/s.
    pub velocity: DVec3,
    /// Its albedo. `None` is a grey of 0.4 for a plain shape, and its own materials for a model.
    pub color: Option<Vec3>,
    /// Perceptual roughness. `None` is matte with no specular reflection, or a model's own materials.
    pub roughness: Option<f32>,
    /// The light that it gives off, cd/m².
    pub emissive: Vec3,
    /// From 0 to 1. It scales all of the object's light, emission included.
    pub opacity: f32,
    /// Whether it keeps the water out of the space that it holds.
    pub is_dry: bool,
    /// Whether waves feel it as they do the terrain. Only a box that stays put can be ground.
    pub is_ground: bool,
    /// Its mean density, kg/m³, if it floats or sinks.
    pub density: Option<f32>,
    /// Whether a mooring keeps it near where it started.
    pub is_moored: bool,
    /// Whether it leaves ripples and spray. `None` leaves that to whether it, or the water, moves.
    pub disturbs: Option<bool>,
}

impl Object {
    /// The albedo of a plain shape that names none.
    pub(crate) const DEFAULT_COLOR: Vec3 = Vec3::splat(0.4);

    /// Whether it ever leaves its place.
    pub(crate) fn moves(&self) -> bool {
        self.velocity != DVec3::ZERO || self.density.is_some()
    }

    /// The faces of the box that bounds it, in the world.
    pub(crate) fn box_triangles(&self) -> Vec<[DVec3; 3]> {
        let mesh = Cuboid::from_size(self.size.unwrap_or(Vec3::ONE)).mesh().build();
        let placed = |corner: Vec3| self.position + (self.rotation * corner).as_dvec3();
        mesh.triangles().into_iter().flatten().map(|triangle| triangle.vertices.map(placed)).collect()
    }

    /// At rest at the origin, with its own size and look.
    pub(crate) fn plain(shape: Shape) -> Self {
        Self {
            shape,
            size: None,
            position: DVec3::ZERO,
            rotation: Quat::IDENTITY,
            velocity: DVec3::ZERO,
            color: None,
            roughness: None,
            emissive: Vec3::ZERO,
            opacity: 1.0,
            is_dry: false,
            is_ground: false,
            density: None,
            is_moored: false,
            disturbs: None,
        }
    }
}

/// The form of an [`Object`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A cuboid.
    Box,
    /// A sphere, or an ellipsoid where the sizes differ.
    Sphere,
    /// A cylinder along Y.
    Cylinder,
    /// A generated boat.
    Boat(Rig),
    /// A glTF file. It exists, but has not been decoded.
    Model(PathBuf),
}

/// A kind of generated boat. Its bow is towards +X, and its size is that of its hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rig {
    /// A motor boat with a wheelhouse.
    Launch,
    /// A sailing boat with its sail furled.
    Sloop,
}
