//! A scene as plain data: validated, with defaults filled in and paths resolved.
//!
//! Lengths are metres. Y is up, north is −Z and east is +X. Colours are linear RGB.

mod bodies;
mod built_in;
mod camera;
mod flow;
mod influence;
mod lighting;
mod named;
mod object;
mod paintings;
mod quality;
mod read;
mod shore_patch;
mod terrain;
#[cfg(test)]
mod tests;
mod water;
mod weather;

use bevy_limpid::{WaterQuality, Weather};
use limpid_core::{Comfort, Influence, ShoreArea};

pub use self::camera::{Antialiasing, Camera};
pub use self::lighting::{Light, Sky, SkyKind, Sun};
pub(crate) use self::named::Named;
pub use self::object::{Object, Rig, Shape};
pub(crate) use self::paintings::decode_map;
pub(crate) use self::quality::{TIERS, features};
pub use self::terrain::{Shore, Terrain};
pub use self::water::{InlandWater, Look, Ocean};
pub use self::weather::Gusts;
pub(crate) use self::weather::{WeatherKeys, WeatherKind};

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
    /// Its lakes, rivers and flows.
    pub inland: Vec<InlandWater>,
    /// What steers, calms or adds foam to its water.
    pub influences: Vec<Influence>,
    /// The ground, if it has any.
    pub terrain: Option<Terrain>,
    /// What its shores are made of.
    pub shore_patches: Vec<ShoreArea>,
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
