//! A scene as plain data: validated, with defaults filled in and paths resolved.
//!
//! Lengths are metres. Y is up, north is −Z and east is +X. Colours are linear RGB.

mod built_in;
mod object;
mod read;
mod terrain;
mod water;

use std::path::PathBuf;

use bevy::math::{DVec3, Vec3};
use bevy_limpid::{WaterQuality, Weather};
use limpid_core::{Comfort, Influence, Painting};

pub use self::object::{Object, Rig, Shape};
pub(crate) use self::read::{REFLECTIONS, TIERS, decode_map, features};
pub use self::terrain::{Shore, Terrain};
pub use self::water::{InlandWater, Look, Ocean};

/// The farthest that anything may lie from the origin along an axis, m. An `f64` still holds micrometres there.
pub(crate) const MAX_COORDINATE: f64 = 1e9;

/// Everything that a scene file describes. [`Scene::load`] and [`Scene::parse`] make one.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Where it is seen from.
    pub camera: Camera,
    /// What surrounds and lights it.
    pub sky: Sky,
    /// The sun, if it has one.
    pub sun: Option<Sun>,
    /// The moon, which is a second, faint sun.
    pub moon: Option<Sun>,
    /// How the camera draws the water.
    pub quality: WaterQuality,
    /// The weather. The ocean's sea state holds the same wind.
    pub weather: Weather,
    /// Limits on the motion of all its water. The ocean's sea state holds the same.
    pub comfort: Option<Comfort>,
    /// How uneven the wind is.
    pub gusts: Gusts,
    /// The ocean, if it has one.
    pub ocean: Option<Ocean>,
    /// Its lakes and rivers.
    pub inland: Vec<InlandWater>,
    /// What steers, calms or adds foam to its water.
    pub influences: Vec<Influence>,
    /// The ground, if it has any.
    pub terrain: Option<Terrain>,
    /// Solid things.
    pub objects: Vec<Object>,
    /// Lamps and spots.
    pub lights: Vec<Light>,
}

impl Scene {
    /// The sun and the moon, whichever it has.
    pub(crate) fn suns(&self) -> impl Iterator<Item = Sun> {
        self.sun.into_iter().chain(self.moon)
    }
}

/// What [`WindField`](bevy_limpid::WindField) holds, with its map decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Gusts {
    /// From 0 to 2.
    pub gustiness: f32,
    /// The scene's own wind map.
    pub map: Option<Painting>,
    /// The side of the map, m.
    pub size: f32,
}

/// The point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub position: DVec3,
    /// The point in the middle of the picture, never `position`. Looking straight down or up, north is at the top.
    pub look_at: DVec3,
    /// How much it sees.
    pub projection: Projection,
    /// How it smooths edges.
    pub antialiasing: Antialiasing,
    /// Exposure value at ISO 100. `None` leaves it to be chosen from the scene's light.
    pub exposure_ev100: Option<f32>,
}

/// How much a camera sees, from the bottom of the picture to its top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Rays that meet at the eye.
    Perspective {
        /// Vertical field of view, degrees.
        fov_deg: f32,
    },
    /// Parallel rays.
    Orthographic {
        /// Height of the picture, m.
        height: f32,
    },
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

/// What surrounds and lights the scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Sky {
    /// Air that scatters the sun's light. With no sun it is black.
    Atmosphere,
    /// A photographed sky.
    Hdr {
        /// An equirectangular image. It exists, but has not been decoded.
        file: PathBuf,
        /// What the image's values are multiplied by to give cd/m².
        luminance: f32,
        /// How far it is turned, degrees clockwise seen from above, as compass bearings go.
        rotation_deg: f32,
    },
    /// The same radiance, `color` × `luminance`, from every direction.
    Uniform {
        /// cd/m².
        luminance: f32,
        /// White unless the scene says otherwise.
        color: Vec3,
    },
}

/// The sun or the moon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Degrees above the horizon.
    pub elevation_deg: f32,
    /// The compass bearing at which it stands.
    pub azimuth_deg: f32,
    /// Lux, on a surface that faces it.
    pub illuminance: f32,
    /// White unless the scene says otherwise.
    pub color: Vec3,
}

impl Sun {
    /// The unit vector that points at the sun.
    pub(crate) fn direction(self) -> Vec3 {
        let (up, level) = self.elevation_deg.to_radians().sin_cos();
        let (east, north) = self.azimuth_deg.to_radians().sin_cos();
        Vec3::new(level * east, up, -level * north)
    }
}

/// A lamp or a spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is.
    pub position: DVec3,
    /// What a spot points at, never `position`. `None` is a lamp, which shines all round.
    pub look_at: Option<DVec3>,
    /// Luminous power, lm.
    pub lumens: f32,
    /// White unless the scene says otherwise.
    pub color: Vec3,
}
