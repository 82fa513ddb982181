//! The `object` tables.

use bevy::math::{EulerRot, Quat, Vec3};
use limpid_core::InputError;
use limpid_core::format::{Control, Kind, Table, Value};

use super::{MAX_LUMINANCE, point};
use crate::scene::{Object, Rig, Shape};

pub(super) const OBJECT: &[Control] = &[
    Control::new(
        "shape",
        Kind::Choice(&["box", "sphere", "cylinder", "launch", "sloop"]),
        "\"box\"",
        "A plain shape, or a boat with its bow towards +X.",
    )
    .way(1)
    .main(),
    Control::file("model", "A glTF file.").way(2).main(),
    Control::point("position", "[0, 0, 0]", "Its centre at time 0.").main(),
    Control::new("size", Kind::Sizes(3), "[1, 1, 1]", "Its extent. Left out, it is 1, or the boat's or model's own.")
        .over(0.01, 20.0, "m")
        .optional()
        .main(),
    Control::point("rotation_deg", "[0, 0, 0]", "Right-handed turns about X, then Y, then Z.")
        .over(-180.0, 180.0, "°")
        .main(),
    Control::number("density", "500", "Makes it float, or over 1000 sink. Any air inside counts.")
        .over(50.0, 3000.0, "kg/m³")
        .optional()
        .main(),
    Control::new("ground", Kind::Flag, "false", "Waves shoal and break on it. Only for a box that stays put.").main(),
    Control::point("velocity", "[0, 0, 0]", "It moves in a straight line.").over(-10.0, 10.0, "m/s").under("Motion"),
    Control::new("moored", Kind::Flag, "true", "Keeps a floating thing near where it started.")
        .optional()
        .under("Motion"),
    Control::new(
        "disturbs",
        Kind::Flag,
        "true",
        "Leaves ripples and spray. Left out, it does if it or the water moves.",
    )
    .optional()
    .under("Motion"),
    Control::new("color", Kind::Color, "[0.4, 0.4, 0.4]", "Left out, it is grey, or the boat's or model's own.")
        .optional()
        .under("Surface"),
    Control::number("roughness", "0.5", "Left out, a shape is matte, with no specular reflection.")
        .optional()
        .under("Surface"),
    Control::new("emissive", Kind::Color, "[0, 0, 0]", "The light that it gives off.")
        .over(0.0, 10_000.0, "cd/m²")
        .under("Surface"),
    Control::number("opacity", "1", "Scales all of its light, emission included.").under("Surface"),
    Control::new("dry", Kind::Flag, "true", "Keeps the water out of it. Left out, only boats and floating models do.")
        .optional()
        .under("Surface"),
];
const SHAPES: [(&str, Shape); 5] = [
    ("box", Shape::Box),
    ("sphere", Shape::Sphere),
    ("cylinder", Shape::Cylinder),
    ("launch", Shape::Boat(Rig::Launch)),
    ("sloop", Shape::Boat(Rig::Sloop)),
];

pub(super) fn object(table: Table) -> Result<Object, InputError> {
    table.allow(OBJECT)?;

    let model = table.read("model", Value::file)?;
    let size = table.read("size", |value| value.vector_or_number(1e-4..=1e6))?.map(|size| size.as_vec3());
    let share = |value: Value| value.number_in(0.0..=1.0);
    let shape = table.read("shape", |value| value.choice(&SHAPES))?.or(model.map(Shape::Model)).unwrap_or(Shape::Box);
    let own_size = match shape {
        Shape::Model(_) => None,
        Shape::Boat(Rig::Launch) => Some(Vec3::new(6.5, 1.3, 2.3)),
        Shape::Boat(Rig::Sloop) => Some(Vec3::new(9.0, 1.9, 2.9)),
        _ => Some(Vec3::ONE),
    };
    let density = table.read("density", |value| value.number_in(0.1..=1e5))?;
    if let Some(moored) = table.get("moored").filter(|_| density.is_none() || table.get("velocity").is_some()) {
        return Err(moored.error(
            "`moored` is for a floating object that is not under way",
            "remove it, or give the object a `density` and no `velocity`",
        ));
    }
    let is_ground = table.read("ground", Value::flag)?.unwrap_or(false);
    let can_be_ground = shape == Shape::Box && density.is_none() && table.get("velocity").is_none();
    if let Some(ground) = table.get("ground").filter(|_| is_ground && !can_be_ground) {
        return Err(ground.error(
            "`ground` is for a box with no `density` or `velocity`",
            "remove it, or give ground of another shape as a `[terrain]`",
        ));
    }
    // What floats is dry inside, or an open boat would look swamped.
    let is_hollow = matches!(shape, Shape::Boat(_)) || (own_size.is_none() && density.is_some_and(|it| it < 1000.0));
    Ok(Object {
        size: size.or(own_size),
        shape,
        density,
        is_ground,
        is_moored: table.read("moored", Value::flag)?.unwrap_or(false),
        disturbs: table.read("disturbs", Value::flag)?,
        position: table.read("position", point)?.unwrap_or_default(),
        rotation: table.read("rotation_deg", rotation)?.unwrap_or_default(),
        velocity: table.read("velocity", |value| value.vector(-1e4..=1e4))?.unwrap_or_default(),
        color: table.read("color", Value::color)?,
        roughness: table.read("roughness", share)?,
        emissive: table.read("emissive", |value| value.color_up_to(MAX_LUMINANCE))?.unwrap_or_default(),
        opacity: table.read("opacity", share)?.unwrap_or(1.0),
        is_dry: table.read("dry", Value::flag)?.unwrap_or(is_hollow),
    })
}

/// Right-handed turns about the world's X, then Y, then Z.
fn rotation(value: Value) -> Result<Quat, InputError> {
    let [x, y, z] = value.vector(-1e6..=1e6)?.to_array().map(|degrees| (degrees % 360.0).to_radians() as f32);
    Ok(Quat::from_euler(EulerRot::XYZEx, x, y, z))
}
