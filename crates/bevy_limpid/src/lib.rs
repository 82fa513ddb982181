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
//! The modules are layers. Each imports only those above it, in Rust and in WGSL.
//!
//! | Layer | Holds |
//! |---|---|
//! | `world` | What the game sees: components, assets, the clock, weather, queries, floating and events |
//! | `gpu` | How any pass is declared, compiled, bound and run |
//! | `maths` | WGSL that binds nothing |
//! | `view` | Each camera's state, and the steps that it runs |
//! | `fields` | The waves, the bodies, the surf, the ripples and the weather on the GPU |
//! | `surface` | The mesh |
//! | `shading` | The sky, the scene behind the water, and the two looks |
//! | `effects` | Fog, mist, spray, rain, cloud, transparent objects, and the texture for games' shaders |
//! | `paths` | The desktop's and the mobile order of steps |

#[cfg(feature = "render")]
mod effects;
#[cfg(feature = "render")]
mod fields;
#[cfg(feature = "render")]
mod gpu;
#[cfg(feature = "render")]
mod paths;
#[cfg(feature = "render")]
mod shading;
#[cfg(feature = "render")]
mod surface;
#[cfg(feature = "render")]
mod view;
mod world;

use bevy::app::{PluginGroup, PluginGroupBuilder};

#[cfg(feature = "render")]
#[doc(hidden)]
pub use gpu::{load_shaders, shader_handle};
pub use limpid_core;
pub use world::{
    AlreadyLit, BuoyRecords, CameraCrossedSurface, CloudLayer, Conditions, DebugView, Disturber, DisturberSystems,
    DryVolume, Floating, FloatingMotion, FloatingSystems, Flow, FlowState, FrameStats, Ground, Gust, HeightmapAsset,
    Lake, LakeShape, Mirror, Ocean, PhysicalShading, RayHit, Reflections, River, ServerClock, ShoreListener,
    ShorePatch, StylizedShading, SurfacePoint, Tier, Underwater, UsePreset, WarmUp, WaterClock, WaterComfort,
    WaterEvent, WaterEventKind, WaterInfluence, WaterLook, WaterPlugin, WaterPreset, WaterQuality, WaterQuery,
    WaterShape, WaterSnapshot, WaterSpace, WaterStats, WaterSystems, WavesHistory, Weather, WeatherHistory, WindField,
    WindQuery, replay_disturbers, triangles_of,
};
#[cfg(feature = "audio")]
pub use world::{WaterAudio, WaterAudioPlugin};
#[cfg(feature = "render")]
pub use {
    effects::water_texture::WaterTexture,
    paths::{WaterRenderPlugin, WaterRenderSystems},
    view::WaterDevice,
};

/// What a game needs to name.
pub mod prelude {
    pub use limpid_core::buoy::BuoySpectrum;
    pub use limpid_core::look::{Overrides, Stylized};
    #[cfg(feature = "readers")]
    pub use limpid_core::{ByteOrder, FirstRow, HeightEncoding, HeightUnit, HeightmapLayout, SampleType};
    pub use limpid_core::{
        Catchment, Comfort, Course, Edges, Fill, Gerstner, Heightmap, Inland, Jerlov, Mist, Optics, Outline,
        ShoreMaterial, Spring, Swell, Waves, Wind,
    };

    pub use crate::{
        AlreadyLit, BuoyRecords, CameraCrossedSurface, CloudLayer, Conditions, DebugView, Disturber, DryVolume,
        Floating, FloatingMotion, FloatingSystems, Flow, FlowState, FrameStats, Ground, Gust, HeightmapAsset, Lake,
        LakeShape, LimpidPlugins, Ocean, PhysicalShading, RayHit, Reflections, River, ServerClock, ShoreListener,
        ShorePatch, StylizedShading, SurfacePoint, Tier, Underwater, UsePreset, WarmUp, WaterClock, WaterComfort,
        WaterEvent, WaterEventKind, WaterInfluence, WaterLook, WaterPreset, WaterQuality, WaterQuery, WaterShape,
        WaterSnapshot, WaterSpace, WaterStats, Weather, WindField, WindQuery,
    };
    #[cfg(feature = "render")]
    pub use crate::{WaterRenderSystems, WaterTexture};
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
