//! The `object` tables.

use std::path::PathBuf;

use bevy::math::DVec3;
use bevy::prelude::*;
use limpid_core::keys::Table;
use limpid_core::{FRESH_WATER, InputError, choices, keys};

use super::lighting::MAX_LUMINANCE;

keys! {
    /// A solid object. Once it has been read, only a model can be without a `size`.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Object {
        /// A plain shape, or a boat with its bow towards +X.
        shape: Shape = "box", way(1), main();
        /// A glTF file.
        model: Option<PathBuf>, way(2), main();
        /// Its centre at time 0.
        position: DVec3 = [0, 0, 0], "m", coordinates(), main();
        /// Its size along its own x, y and z. The default is 1, or the boat's or the model's own size.
        size: Option<Vec3>, "m", example("[1, 1, 1]"), or_one_number(), limits(1e-4, 1e6), usual(0.01, 20.0), main();
        /// Right-handed turns about X, then Y, then Z.
        rotation: Quat = [0, 0, 0], "°", key("rotation_deg"), angle(), usual(-180.0, 180.0), main();
        /// Its mean density, air inside included. With one it floats, or sinks if it is denser than the water.
        density: Option<f32>, "kg/m³", example("500"), limits(0.1, 1e5), usual(50.0, 3000.0), main();
        /// Waves shoal and break on it, as on terrain. Only for a box that does not move.
        is_ground: bool = false, key("ground"), main();
        ["Motion"]
        /// Moves it in a straight line.
        velocity: DVec3 = [0, 0, 0], "m/s", limits(-1e4, 1e4), usual(-10.0, 10.0);
        /// Keeps a floating object near where it started.
        is_moored: bool, key("moored"), example("true");
        /// Whether it leaves ripples and spray. By default it does if it moves, or stands in a current.
        disturbs: Option<bool>, example("true");
        ["Surface"]
        /// Its base colour. The default is grey, or the boat's or the model's own.
        color: Option<Vec3>, example("[0.4, 0.4, 0.4]");
        /// Its perceptual roughness. By default a plain shape is matte, with no specular reflection.
        roughness: Option<f32>, example("0.5"), limits(0.0, 1.0);
        /// The light that it gives off.
        emissive: Vec3 = [0, 0, 0], "cd/m²", limits(0.0, MAX_LUMINANCE), usual(0.0, 1e4);
        /// How opaque it is. This scales its emission too.
        opacity: f32 = 1, limits(0.0, 1.0);
        /// Keeps the water out of its inside. By default only boats and floating models are dry.
        is_dry: bool, key("dry"), example("true");
    }
}

pub(super) fn read(table: Table) -> Result<Object, InputError> {
    let mut object = Object::from_table(table)?;
    object.shape = object.model.clone().map_or(object.shape, Shape::Model);
    let (has_density, has_velocity) = (object.density.is_some(), table.get("velocity").is_some());
    if let Some(moored) = table.get("moored").filter(|_| !has_density || has_velocity) {
        let remedy = "remove it, or give the object a `density` and no `velocity`";
        return Err(moored.error("`moored` is for a floating object that is not under way", remedy));
    }
    if object.is_ground && (object.shape != Shape::Box || has_density || has_velocity) {
        let remedy = "remove it, or give ground of another shape as a `[terrain]`";
        return Err(table.error_at("ground", "`ground` is for a box with no `density` or `velocity`", remedy));
    }
    // What floats is dry inside, or an open boat would look swamped.
    let (own_size, is_hollow) = match object.shape {
        Shape::Model(_) => (None, object.density.is_some_and(|it| it < FRESH_WATER)),
        Shape::Boat(Rig::Launch) => (Some(Vec3::new(6.5, 1.3, 2.3)), true),
        Shape::Boat(Rig::Sloop) => (Some(Vec3::new(9.0, 1.9, 2.9)), true),
        _ => (Some(Vec3::ONE), false),
    };
    let is_dry = if table.get("dry").is_some() { object.is_dry } else { is_hollow };
    Ok(Object { size: object.size.or(own_size), is_dry, ..object })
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
choices!(Shape {
    "box" => Self::Box,
    "sphere" => Self::Sphere,
    "cylinder" => Self::Cylinder,
    "launch" => Self::Boat(Rig::Launch),
    "sloop" => Self::Boat(Rig::Sloop),
});

/// A kind of generated boat. Its bow is towards +X, and its size is that of its hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rig {
    /// A motor boat with a wheelhouse.
    Launch,
    /// A sailing boat with its sail furled.
    Sloop,
}
