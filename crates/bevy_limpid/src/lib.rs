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
//! what lies between. `frame` puts the passes in order.

mod bodies;
mod edge;
mod fields;
mod frame;
mod light;
mod surface;
mod survey;
mod transparents;
mod volume;
mod water;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use frame::{FrameStats, Reflections, WaterQuality, WaterRenderPlugin, WaterStats};
pub use light::Mirror;
pub use limpid_core;
pub use water::{
    CameraCrossedSurface, DryVolume, Ground, Lake, LakeShape, Ocean, River, Underwater, WaterClock, WaterInfluence,
    WaterPlugin, WaterQuery, WaterSnapshot, WaterSystems, Weather, triangles_of,
};

/// What a game needs to name.
pub mod prelude {
    pub use limpid_core::buoy::BuoySpectrum;
    pub use limpid_core::{
        Course, Gerstner, Heightmap, HeightmapLayout, Jerlov, Mist, Optics, Outline, RayHit, SurfacePoint, Swell,
        Waves, Wind,
    };

    pub use crate::{
        CameraCrossedSurface, DryVolume, FrameStats, Ground, Lake, LakeShape, LimpidPlugins, Ocean, Reflections, River,
        Underwater, WaterClock, WaterInfluence, WaterQuality, WaterQuery, WaterSnapshot, WaterStats, Weather,
    };
}

/// All of Limpid. Add it after `DefaultPlugins`; in an app with no renderer it serves queries alone.
pub struct LimpidPlugins;

impl PluginGroup for LimpidPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>().add(WaterPlugin).add(WaterRenderPlugin)
    }
}
