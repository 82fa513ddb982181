//! The `camera` table.

use bevy::math::DVec3;
use limpid_core::keys::Table;
use limpid_core::{InputError, choices, keys};

/// A target that is nearer than this, m, gives no direction to look in.
const MIN_AIM_DISTANCE: f64 = 1e-6;

keys! {
    /// The point of view.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Camera {
        /// Where the camera is.
        position: DVec3 = [20, 5.5, 24], "m", coordinates();
        /// The point in the middle of the picture. Looking straight down or up, north is at the top.
        look_at: DVec3 = [0, 0.3, 0], "m", coordinates();
        /// The vertical field of view.
        fov_deg: f32 = 45, "°", limits(0.01, 179.0), usual(2.0, 120.0), way(1);
        /// Makes the view orthographic, and this high.
        orthographic_height: Option<f32>, "m", example("40"), limits(0.001, 1e6), usual(1.0, 2000.0), way(2);
        /// How edges are smoothed.
        antialiasing: Antialiasing = "msaa4";
        /// The exposure value at ISO 100. Higher is darker. By default it is metered from the scene's light.
        exposure_ev100: Option<f32>, "EV", example("13"), limits(-20.0, 40.0), usual(-6.0, 18.0);
    }
}

/// How a camera smooths edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Antialiasing {
    /// One sample a pixel.
    None,
    /// Four samples a pixel.
    Msaa4,
    /// Eight samples a pixel.
    Msaa8,
    /// Samples gathered over frames.
    Taa,
}
choices!(Antialiasing { "none" => Self::None, "msaa4" => Self::Msaa4, "msaa8" => Self::Msaa8, "taa" => Self::Taa });

pub(super) fn read(table: Table) -> Result<Camera, InputError> {
    let camera = Camera::from_table(table)?;
    check_aim(table, camera.position, Some(camera.look_at)).map(|()| camera)
}

/// Refuses a camera or a spot light that looks at itself.
pub(super) fn check_aim(table: Table, position: DVec3, look_at: Option<DVec3>) -> Result<(), InputError> {
    match table.get("look_at").or(table.get("position")) {
        Some(value) if look_at.is_some_and(|target| position.distance(target) < MIN_AIM_DISTANCE) => {
            Err(value
                .error(format!("`position` and `look_at` are both {position}"), "set `look_at` to some other point"))
        }
        _ => Ok(()),
    }
}
