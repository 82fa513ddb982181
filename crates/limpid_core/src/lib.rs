//! Limpid's water with no engine and no GPU: what it is, the waves that follow, and queries on them.
//!
//! For the open sea, describe a [`SeaState`], make a [`Sea`] of it, and ask its [`Surface`] at any moment. For shores,
//! lakes and rivers, survey a [`Plan`] into an [`Atlas`], make [`Waters`] of it, and ask their [`Moment`]. A renderer
//! given the same draws the same surface. Lengths are metres and times seconds; Y is up, north is −Z and east is +X.

pub mod buoy;
pub mod chart;
mod description;
mod error;
pub mod floating;
pub mod format;
mod ground;
mod hull;
pub mod look;
mod math;
#[cfg(test)]
mod mutation;
mod query;
#[cfg(feature = "reflect")]
mod saving;
pub mod sound;
pub mod surf;
mod waters;
pub mod waves;

pub use chart::NoWater;
pub use description::{
    Comfort, Course, FRESH_WATER, Gerstner, Influence, Inland, Jerlov, Mist, Optics, OutOfRange, Outline, Painting,
    SEA_WATER, SeaState, Swell, Waves, Wind,
};
pub use error::InputError;
pub use glam;
pub use ground::{Ground, Heightmap, HeightmapLayout, Region, ShoreMaterial, Tile};
pub use hull::Hull;
use math::{ease, ordered};
pub use query::{FLOW_SECONDS, Moment, Raster, RayHit, StillWater, Surface, SurfacePoint};
#[cfg(feature = "reflect")]
pub use saving::register_shared_types;
pub use waters::{Atlas, Body, Plan, SurfChange, Waters};
pub use waves::Sea;
