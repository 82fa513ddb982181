//! The light on the water: skies, suns, lamps and mirrors, and the shading that adds them up.

mod mirror;
mod probes;
mod scene;
mod shading;
mod sky;
mod whitecaps;

pub(crate) use crate::world::{Mirror, MirroredBy};
pub(crate) use mirror::{follow_cameras as follow_with_mirrors, mirror_size};
pub(crate) use probes::{MOST_PROBES, Probe, Probes};
pub(crate) use scene::{SceneBindings, SceneGroup, SceneLight};
pub(crate) use shading::{LOOKS, shade, undersides};
pub(crate) use sky::{
    DRAW_HAZE, LIGHT_BYTES, MAP_LEVELS, MAP_SIZE, SKY_PASSES, SkyCube, SkyMaps, SkySource, gather_sky,
};
pub(crate) use whitecaps::Whitecaps;
