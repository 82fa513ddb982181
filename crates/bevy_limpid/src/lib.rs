//! Real-time water for Bevy.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_limpid::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, LimpidPlugins))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn(Ocean::default());
//!     })
//!     .add_systems(Update, |water: WaterQuery| {
//!         let here = water.surface_at(Vec2::ZERO);
//!     })
//!     .run();
//! ```
//!
//! Data flows through the modules one way: `water` describes it and answers queries, `fields` makes its waves and
//! foam on the GPU, `bodies` and `surf` fit them to each place, `surface` meshes and draws them, and `light` shades
//! them with what `survey` finds in the scene. `edge` draws where they meet things, and `volume` and `transparents`
//! what lies between. `weather` adds gusts, rain and cloud. `touch` records what disturbs the water, for `ripples` and
//! `spray` to draw, and `floating` moves things on it. `look` holds what an artist sets, which `stylized` paints.
//! `frame` puts the passes in order, `view` holds each camera's state for them, and `gpu` runs them. `forward` draws
//! the mobile and VR tiers.

mod bodies;
mod edge;
mod fields;
mod forward;
mod frame;
mod gpu;
mod light;
mod look;
mod ripples;
mod spray;
mod surface;
mod survey;
mod transparents;
mod view;
mod volume;
mod weather;
mod world;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use frame::{WaterDevice, WaterRenderPlugin};
pub use limpid_core;
#[cfg(feature = "audio")]
pub use world::audio::{WaterAudio, WaterAudioPlugin};
pub use world::floating::{Floating, FloatingMotion, FloatingSystems};
pub use world::look::{PhysicalShading, StylizedShading, UsePreset, WaterLook, WaterPreset};
pub use world::mirror::Mirror;
pub use world::quality::{DebugView, Reflections, Tier, WarmUp, WaterQuality};
pub use world::stats::{FrameStats, WaterStats};
pub use world::touch::{
    Disturber, DisturberSystems, ShoreListener, ShorePatch, WaterEvent, WaterEventKind, WaterShape, replay_disturbers,
};
pub use world::water::{
    CameraCrossedSurface, DryVolume, Ground, Lake, LakeShape, Ocean, River, ServerClock, Underwater, WaterClock,
    WaterComfort, WaterInfluence, WaterPlugin, WaterQuery, WaterSnapshot, WaterSpace, WaterSystems, WavesHistory,
    WeatherHistory, triangles_of,
};
pub use world::weather::{CloudLayer, Conditions, Gust, Weather, WindField, WindQuery};

/// What a game needs to name.
pub mod prelude {
    pub use limpid_core::buoy::BuoySpectrum;
    pub use limpid_core::look::{Overrides, Stylized};
    pub use limpid_core::{
        Comfort, Course, Gerstner, Heightmap, HeightmapLayout, Jerlov, Mist, Optics, Outline, RayHit, ShoreMaterial,
        SurfacePoint, Swell, Waves, Wind,
    };

    pub use crate::{
        CameraCrossedSurface, CloudLayer, Conditions, DebugView, Disturber, DryVolume, Floating, FloatingMotion,
        FloatingSystems, FrameStats, Ground, Gust, Lake, LakeShape, LimpidPlugins, Ocean, PhysicalShading, Reflections,
        River, ServerClock, ShoreListener, ShorePatch, StylizedShading, Tier, Underwater, UsePreset, WarmUp,
        WaterClock, WaterComfort, WaterEvent, WaterEventKind, WaterInfluence, WaterLook, WaterPreset, WaterQuality,
        WaterQuery, WaterShape, WaterSnapshot, WaterSpace, WaterStats, Weather, WindField, WindQuery,
    };
}

/// All of Limpid. Add it after `DefaultPlugins`; in an app with no renderer it serves queries alone.
pub struct LimpidPlugins;

impl PluginGroup for LimpidPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>().add(WaterPlugin).add(WaterRenderPlugin);
        #[cfg(feature = "audio")]
        let group = group.add(WaterAudioPlugin);
        group
    }
}
