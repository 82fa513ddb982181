//! The `sky`, `sun`, `moon` and `light` tables.

use std::path::PathBuf;

use bevy::math::{DVec3, Vec3};
use limpid_core::keys::{Control, Table};
use limpid_core::{InputError, choices, keys};

use super::camera::check_aim;

/// The brightest surface or sky, cd/m²: a few times the sun's disc.
pub(super) const MAX_LUMINANCE: f32 = 1e10;

keys! {
    /// What surrounds and lights the scene.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Sky {
        /// An atmosphere that the sun lights, a photographed panorama, or one even colour.
        kind: SkyKind = "atmosphere";
        /// An equirectangular `.hdr` or `.exr` image.
        file: PathBuf, required("\"sky.hdr\""), only_for("kind", &["hdr"]);
        /// The sky's brightness. It multiplies the image's values, or `color`.
        luminance: f32 = 1000, "cd/m²", limits(0.0, MAX_LUMINANCE), usual(0.01, 3e4),
            only_for("kind", &["hdr", "uniform"]);
        /// The compass bearing of the image's middle column.
        rotation_deg: f32 = 0, "°", angle(), only_for("kind", &["hdr"]);
        /// The sky's colour.
        color: Vec3 = "#ffffff", only_for("kind", &["uniform"]);
    }
}

/// A kind of [`Sky`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkyKind {
    /// Air that scatters the sun's light. With no sun it is black.
    Atmosphere,
    /// A photographed sky.
    Hdr,
    /// The same radiance from every direction.
    Uniform,
}
choices!(SkyKind { "atmosphere" => Self::Atmosphere, "hdr" => Self::Hdr, "uniform" => Self::Uniform });

keys! {
    /// The sun or the moon.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sun {
        /// Its angle above the horizon.
        elevation_deg: f32 = 28, "°", limits(-90.0, 90.0), usual(-10.0, 90.0), main();
        /// The compass bearing at which it stands.
        azimuth_deg: f32 = 300, "°", angle(), main();
        /// The light that falls on a surface that faces it.
        illuminance: f32 = 120000, "lx", limits(0.0, 1e9), usual(0.01, 1.5e5);
        /// The colour of its light.
        color: Vec3 = "#ffffff";
    }
}

impl Sun {
    /// The unit vector that points at the sun.
    pub(crate) fn direction(self) -> Vec3 {
        let (up, level) = self.elevation_deg.to_radians().sin_cos();
        let (east, north) = self.azimuth_deg.to_radians().sin_cos();
        Vec3::new(level * east, up, -level * north)
    }
}

const MOONLIGHT: Control = Control { value: "0.25", ..Sun::CONTROLS[2] };
/// The moon has the sun's keys, with a default illuminance of its own.
pub(super) const MOON: &[Control] = &[Sun::CONTROLS[0], Sun::CONTROLS[1], MOONLIGHT, Sun::CONTROLS[3]];

pub(super) fn read_moon(table: Table) -> Result<Sun, InputError> {
    Sun { illuminance: keys::parse_default(&MOONLIGHT), ..Sun::default() }.overridden_by(table)
}

keys! {
    /// A point light or a spot light.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Light {
        /// Where the light is.
        position: DVec3 = [0, 3, 0], "m", coordinates();
        /// Makes it a spot light that points here.
        look_at: Option<DVec3>, "m", example("[0, 0, 0]"), coordinates();
        /// Its luminous power.
        lumens: f32 = 5000, "lm", limits(0.0, 1e12), usual(10.0, 1e6);
        /// The colour of its light.
        color: Vec3 = "#ffffff";
    }
}

pub(super) fn read_light(table: Table) -> Result<Light, InputError> {
    let light = Light::from_table(table)?;
    check_aim(table, light.position, light.look_at).map(|()| light)
}
