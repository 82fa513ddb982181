//! What the game sees: components, assets, the clock, weather, queries, floating and events. It needs no renderer.

#[cfg(feature = "audio")]
pub(crate) mod audio;
pub(crate) mod background;
pub(crate) mod floating;
pub(crate) mod look;
pub(crate) mod mirror;
pub(crate) mod noise;
pub(crate) mod quality;
mod saves;
pub(crate) mod stats;
#[cfg(test)]
mod testing;
pub(crate) mod touch;
mod warning;
pub(crate) mod water;
pub(crate) mod weather;

// What the renderer reads.
pub(crate) use look::{PaintedMaps, StyleTexels, generated_maps};
pub(crate) use mirror::{Mirror, MirroredBy};
pub(crate) use quality::{MESH_DETAILS, check_qualities};
pub(crate) use weather::{Breeze, CloudLight, Conditions, WindTexels};
