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

#[cfg(feature = "render")]
mod bodies;
#[cfg(feature = "render")]
mod edge;
#[cfg(feature = "render")]
mod fields;
#[cfg(feature = "render")]
mod forward;
#[cfg(feature = "render")]
mod frame;
#[cfg(feature = "render")]
mod gpu;
#[cfg(feature = "render")]
mod light;
#[cfg(feature = "render")]
mod look;
#[cfg(feature = "render")]
mod ripples;
#[cfg(feature = "render")]
mod spray;
#[cfg(feature = "render")]
mod surface;
#[cfg(feature = "render")]
mod survey;
#[cfg(feature = "render")]
mod transparents;
#[cfg(feature = "render")]
mod view;
#[cfg(feature = "render")]
mod volume;
#[cfg(feature = "render")]
mod weather;
mod world;

use bevy::app::{PluginGroup, PluginGroupBuilder};

#[cfg(feature = "render")]
pub use frame::{WaterDevice, WaterRenderPlugin};
pub use limpid_core;
pub use world::{
    CameraCrossedSurface, CloudLayer, Conditions, DebugView, Disturber, DisturberSystems, DryVolume, Floating,
    FloatingMotion, FloatingSystems, FrameStats, Ground, Gust, Lake, LakeShape, Mirror, Ocean, PhysicalShading, RayHit,
    Reflections, River, ServerClock, ShoreListener, ShorePatch, StylizedShading, SurfacePoint, Tier, Underwater,
    UsePreset, WarmUp, WaterClock, WaterComfort, WaterEvent, WaterEventKind, WaterInfluence, WaterLook, WaterPlugin,
    WaterPreset, WaterQuality, WaterQuery, WaterShape, WaterSnapshot, WaterSpace, WaterStats, WaterSystems,
    WavesHistory, Weather, WeatherHistory, WindField, WindQuery, replay_disturbers, triangles_of,
};
#[cfg(feature = "audio")]
pub use world::{WaterAudio, WaterAudioPlugin};

/// What a game needs to name.
pub mod prelude {
    #[cfg(feature = "readers")]
    pub use limpid_core::HeightmapLayout;
    pub use limpid_core::buoy::BuoySpectrum;
    pub use limpid_core::look::{Overrides, Stylized};
    pub use limpid_core::{
        Comfort, Course, Gerstner, Heightmap, Jerlov, Mist, Optics, Outline, ShoreMaterial, Swell, Waves, Wind,
    };

    pub use crate::{
        CameraCrossedSurface, CloudLayer, Conditions, DebugView, Disturber, DryVolume, Floating, FloatingMotion,
        FloatingSystems, FrameStats, Ground, Gust, Lake, LakeShape, LimpidPlugins, Ocean, PhysicalShading, RayHit,
        Reflections, River, ServerClock, ShoreListener, ShorePatch, StylizedShading, SurfacePoint, Tier, Underwater,
        UsePreset, WarmUp, WaterClock, WaterComfort, WaterEvent, WaterEventKind, WaterInfluence, WaterLook,
        WaterPreset, WaterQuality, WaterQuery, WaterShape, WaterSnapshot, WaterSpace, WaterStats, Weather, WindField,
        WindQuery,
    };
}

/// All of Limpid. Add it after `DefaultPlugins`; in an app with no renderer it serves queries alone.
pub struct LimpidPlugins;

impl PluginGroup for LimpidPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>().add(WaterPlugin);
        #[cfg(feature = "render")]
        let group = group.add(WaterRenderPlugin);
        #[cfg(feature = "audio")]
        let group = group.add(WaterAudioPlugin);
        group
    }
}
