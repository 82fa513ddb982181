//! The `camera` table.

use bevy::math::DVec3;
use limpid_core::InputError;
use limpid_core::format::{Control, Kind, Table};

use super::{check_aim, point};
use crate::scene::{Antialiasing, Camera, Projection};

const ANTIALIASING: [(&str, Antialiasing); 4] = [
    ("none", Antialiasing::None),
    ("msaa4", Antialiasing::Msaa4),
    ("msaa8", Antialiasing::Msaa8),
    ("taa", Antialiasing::Taa),
];

pub(super) const CAMERA: &[Control] = &[
    Control::point("position", "[20, 5.5, 24]", "Where the camera is."),
    Control::point("look_at", "[0, 0.3, 0]", "The middle of the picture. Straight down or up, north is at the top."),
    Control::number("fov_deg", "45", "The field of view, from the bottom of the picture to its top.")
        .over(2.0, 120.0, "°")
        .way(1),
    Control::number("orthographic_height", "40", "The height of a parallel view.")
        .over(1.0, 2000.0, "m")
        .way(2)
        .optional(),
    Control::new(
        "antialiasing",
        Kind::Choice(&["none", "msaa4", "msaa8", "taa"]),
        "\"msaa4\"",
        "How edges are smoothed.",
    ),
    Control::number("exposure_ev100", "13", "Higher is darker. Left out, it follows the scene's light.")
        .over(-6.0, 18.0, "EV")
        .optional(),
];

impl Camera {
    /// The camera of a scene that describes none.
    pub(crate) const DEFAULT: Self = Self {
        position: DVec3::new(20.0, 5.5, 24.0),
        look_at: DVec3::new(0.0, 0.3, 0.0),
        projection: Projection::Perspective { fov_deg: 45.0 },
        antialiasing: Antialiasing::Msaa4,
        exposure_ev100: None,
    };
}

pub(super) fn camera(table: Table) -> Result<Camera, InputError> {
    table.allow(CAMERA)?;

    let default = Camera::DEFAULT;
    let fov_deg = table.read("fov_deg", |value| value.number_in(0.01..=179.0))?;
    let height = table.read("orthographic_height", |value| value.number_in(0.001..=1e6))?;
    let camera = Camera {
        position: table.read("position", point)?.unwrap_or(default.position),
        look_at: table.read("look_at", point)?.unwrap_or(default.look_at),
        projection: match (fov_deg, height) {
            (Some(fov_deg), _) => Projection::Perspective { fov_deg },
            (_, Some(height)) => Projection::Orthographic { height },
            _ => default.projection,
        },
        antialiasing: table.read("antialiasing", |value| value.choice(&ANTIALIASING))?.unwrap_or(default.antialiasing),
        exposure_ev100: table.read("exposure_ev100", |value| value.number_in(-20.0..=40.0))?,
    };
    check_aim(table, camera.position, camera.look_at)?;
    Ok(camera)
}
