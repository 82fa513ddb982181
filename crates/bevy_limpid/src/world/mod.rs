//! What the game sees: components, assets, the clock, weather, queries, floating and events. It needs no renderer.
//!
//! Each folder imports only those before it: `files`, `weather`, `water`, `touch`, `floating`, `look`, `saves`.
//!
//! Bevy keys a save by type path. Each saved component and resource has its `type_path` pinned, so that moving it to
//! another module does not break games' files.

// Some of what is worked out here is read only by the renderer.
#![cfg_attr(not(feature = "render"), allow(dead_code, unused_imports))]

#[cfg(feature = "audio")]
mod audio;
pub(crate) mod background;
mod clock;
mod files;
mod floating;
mod images;
mod immersion;
mod job;
mod look;
mod meshes;
mod mirror;
pub(crate) mod noise;
mod plugin;
mod quality;
mod saves;
mod schedule;
mod space;
mod stats;
#[cfg(test)]
mod testing;
mod touch;
mod warning;
mod water;
mod weather;

#[cfg(feature = "audio")]
pub use self::audio::{WaterAudio, WaterAudioPlugin};
pub use self::clock::{ServerClock, WaterClock};
pub use self::files::{BuoyRecords, HeightmapAsset};
pub use self::floating::{Floating, FloatingMotion};
pub use self::immersion::{CameraCrossedSurface, Underwater};
pub use self::look::{AlreadyLit, PhysicalShading, StylizedShading, UsePreset, WaterLook, WaterPreset};
pub use self::meshes::triangles_of;
pub use self::mirror::Mirror;
pub use self::plugin::WaterPlugin;
pub use self::quality::{DebugView, Reflections, Tier, WarmUp, WaterQuality};
pub use self::schedule::{DisturberSystems, FloatingSystems, WaterSystems};
pub use self::space::WaterSpace;
pub use self::stats::{FrameStats, WaterStats};
pub use self::touch::{Disturber, ShoreListener, WaterEvent, WaterEventKind, WaterShape, replay_disturbers};
pub use self::water::{
    DryVolume, Flow, FlowState, Ground, Lake, LakeShape, Ocean, RayHit, River, ShorePatch, SurfacePoint, WaterComfort,
    WaterInfluence, WaterQuery, WaterSnapshot, WavesHistory,
};
pub use self::weather::{CloudLayer, Conditions, Gust, Weather, WeatherHistory, WindField, WindQuery};
#[cfg(feature = "render")]
pub(crate) use {
    self::immersion::{Immersion, ReferenceBody, Side},
    self::look::{MAP_SLOPE, PaintedMaps, StyleTexels, generated_maps},
    self::mirror::MirroredBy,
    self::quality::MESH_DETAILS,
    self::touch::{Burst, Disturbances, Footprint, Stamp, TICK_RATE, tick_at},
    self::water::{DryPlaces, WaterState},
    self::weather::{Breeze, CloudLight, WindTexels},
};
