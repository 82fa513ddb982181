//! Limpid's water with no engine and no GPU: its description, its waves, and queries on them.
//!
//! For the open sea, describe a [`SeaState`], make a [`Sea`] from it, and query its [`Surface`] at any time. For
//! shores, lakes and rivers, bake a [`Plan`] into an [`Atlas`], make [`Waters`] from that, and query their [`Moment`].
//! Water that flows over the ground has state: see [`FlowSimulation`] and [`Playback`].
//! The renderer draws the same surface from the same description. Lengths are metres and times are seconds. Y is up,
//! north is −Z and east is +X.
//!
//! The cargo feature `readers`, which is on by default, adds the readers of terrain files and buoys' files.
//!
//! Structs that you build may gain fields, so end their literals with `..Default::default()`.

#[cfg(test)]
extern crate self as limpid_core;

pub mod buoy;
mod carve;
mod description;
mod error;
mod files;
pub mod floating;
mod flow;
pub mod format;
mod ground;
mod hull;
#[doc(hidden)]
pub mod internal;
#[doc(hidden)]
pub mod keys;
mod lanes;
pub mod look;
mod math;
mod memory;
#[cfg(test)]
mod mutation;
mod parallel;
mod query;
mod random;
#[cfg(feature = "reflect")]
mod saving;
mod shallows;
#[doc(hidden)]
pub mod shared;
pub mod sound;
mod surf;
mod water_map;
mod waterfall;
mod waters;
mod waves;

pub use description::{
    Catchment, Comfort, Course, Edges, FRESH_WATER, Fill, Gerstner, Influence, Inland, Jerlov, Mist, Optics, Outline,
    Painting, SEA_WATER, SeaState, Spring, Station, Swell, Waves, Wind,
};
pub use error::{InputError, OutOfRange};
pub use flow::{FlowSimulation, FlowSnapshot, FlowSurface, Playback, Shortfall, Surroundings};
pub use glam;
#[cfg(feature = "readers")]
pub use ground::{ByteOrder, FirstRow, HeightEncoding, HeightUnit, HeightmapLayout, SampleType};
pub use ground::{Ground, Guess, Heightmap, Region, ShoreArea, ShoreMaterial, Tile};
pub use hull::Hull;
pub use query::{Choice, Chosen, Moment, RayHit, StillWater, Surface, SurfacePoint};
pub use water_map::{NoWater, RiverFault};
pub use waterfall::{Jet, Waterfall};
pub use waters::{Atlas, Body, Plan, Waters};
pub use waves::Sea;
