//! The `object` tables.

use bevy::math::{EulerRot, Quat, Vec3};
use limpid_core::InputError;
use limpid_core::format::{Table, Value};

use super::{MAX_LUMINANCE, point};
use crate::scene::{Object, Shape};

const KEYS: [&str; 11] = [
    "shape",
    "model",
    "size",
    "position",
    "rotation_deg",
    "velocity",
    "color",
    "roughness",
    "emissive",
    "opacity",
    "dry",
];
const SHAPES: [(&str, Shape); 3] = [("box", Shape::Box), ("sphere", Shape::Sphere), ("cylinder", Shape::Cylinder)];

pub(super) fn object(table: Table) -> Result<Object, InputError> {
    if let Some(density) = table.get("density") {
        return Err(density.unsupported("floating objects (`density`)", "remove `density`"));
    }
    table.allow_only(&KEYS)?;
    table.allow_one_of(&[&["shape"], &["model"]])?;

    let model = table.read("model", Value::file)?;
    let size = table.read("size", |value| value.vector_or_number(1e-4..=1e6))?.map(|size| size.as_vec3());
    let share = |value: Value| value.number_in(0.0..=1.0);
    Ok(Object {
        size: size.or(model.is_none().then_some(Vec3::ONE)),
        shape: table.read("shape", |value| value.choice(&SHAPES))?.or(model.map(Shape::Model)).unwrap_or(Shape::Box),
        position: table.read("position", point)?.unwrap_or_default(),
        rotation: table.read("rotation_deg", rotation)?.unwrap_or_default(),
        velocity: table.read("velocity", |value| value.vector(-1e4..=1e4))?.unwrap_or_default(),
        color: table.read("color", Value::color)?,
        roughness: table.read("roughness", share)?,
        emissive: table.read("emissive", |value| value.color_up_to(MAX_LUMINANCE))?.unwrap_or_default(),
        opacity: table.read("opacity", share)?.unwrap_or(1.0),
        is_dry: table.read("dry", Value::flag)?.unwrap_or(false),
    })
}

/// Right-handed turns about the world's X, then Y, then Z.
fn rotation(value: Value) -> Result<Quat, InputError> {
    let [x, y, z] = value.vector(-1e6..=1e6)?.to_array().map(|degrees| (degrees % 360.0).to_radians() as f32);
    Ok(Quat::from_euler(EulerRot::XYZEx, x, y, z))
}
