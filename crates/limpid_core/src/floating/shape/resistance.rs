//! How hard a shape is to move through water, along each of its axes.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec3, Vec3A, Vec3Swizzles};

/// The kind of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Cuboid,
    Ellipsoid,
    Cylinder,
    Boat,
}

/// The resistance of a shape that is wholly under water, along each of its axes.
#[derive(Clone, Copy, Debug)]
pub struct Resistance {
    /// The area of its silhouette, m².
    pub areas: Vec3A,
    /// Form drag, over that area and the dynamic pressure.
    pub drag_coefficients: Vec3A,
    /// Across a long hull, the lift of its keel under headway, in units of the drag. Zero along the other axes.
    pub keel_lift: Vec3A,
    /// The water that it carries along, m³.
    pub added_volumes: Vec3A,
    /// The side of a cube of its bounds' volume, m.
    pub scale: f32,
}

/// The keel's lift for an endless hull. Set by eye, so that a boat under full helm turns and does not spin out.
const KEEL_LIFT: f32 = 2.5;

impl Resistance {
    pub fn new(form: Form, size: Vec3, areas: Vec3) -> Self {
        let (width, height) = (size.yzx(), size.zxy());
        Self {
            areas: areas.into(),
            drag_coefficients: form_drag(form, size).into(),
            keel_lift: (KEEL_LIFT * (1.0 - size / size.zyx()).max(Vec3::ZERO)).into(),
            added_volumes: (areas * added_thickness(width, height)).into(),
            scale: size.element_product().cbrt(),
        }
    }
}

/// Drag coefficients of bluff bodies (Hoerner 1965): a cube, a sphere up to a disc, and a short cylinder.
fn form_drag(form: Form, size: Vec3) -> Vec3 {
    match form {
        Form::Cuboid => Vec3::splat(1.05),
        Form::Ellipsoid => (0.47 * (size.yzx() * size.zxy()).map(f32::sqrt) / size).min(Vec3::splat(1.17)),
        Form::Cylinder => Vec3::new(0.7, 0.9, 0.7),
        // Set by eye: 1 for a crate or a beam-on hull, 1/8 for a dinghy, and little but skin for a ship.
        Form::Boat => (size.zyx() / size).powf(3.0).min(Vec3::ONE),
    }
}

/// The added volume of a rectangular plate moving face on, over its area, m (Pabst 1930).
fn added_thickness(width: Vec3, height: Vec3) -> Vec3 {
    let (area, diagonal_squared) = (width * height, width * width + height * height);
    FRAC_PI_4 * area / diagonal_squared.map(f32::sqrt) * (1.0 - 0.425 * area / diagonal_squared)
}
