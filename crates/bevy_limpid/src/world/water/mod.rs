//! The water as the game sees it: its description, its clock and queries on it.

mod assembly;
mod bake;
mod clock;
pub(crate) mod dry;
mod ground;
mod history;
mod immersion;
mod influence;
mod inland;
mod lake;
mod meshes;
mod ocean;
mod query;
mod sea;
mod space;
mod state;
mod surf;
mod survey;
#[cfg(test)]
mod tests;

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;

pub use clock::{ServerClock, WaterClock};
pub use dry::DryVolume;
pub(crate) use dry::{DryPlace, DryPlaces};
pub use ground::Ground;
pub(crate) use history::Chronicle;
pub use history::{WavesHistory, WeatherHistory};
pub use immersion::{CameraCrossedSurface, Underwater};
pub(crate) use immersion::{Home, Immersion, Side};
pub use influence::WaterInfluence;
pub(crate) use influence::painting_of;
pub use lake::{Lake, LakeShape, River};
pub use meshes::triangles_of;
pub(crate) use meshes::{Meshes, Part};
pub use ocean::Ocean;
pub use query::{WaterQuery, WaterSnapshot};
pub use sea::WaterComfort;
pub(crate) use space::Placements;
pub use space::WaterSpace;
pub(crate) use state::WaterState;

use crate::WaterStats;

/// Keeps the water up to date with its description, for queries and for drawing. It needs no renderer.
pub struct WaterPlugin;

/// Where changes to the water, the ground and the [`Weather`](crate::Weather) take effect: once in `PreUpdate`, and again in
/// `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WaterSystems;

/// The part of [`WaterSystems`] that brings the [`Conditions`](crate::Conditions) and the sea up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WeatherSystems;

impl Plugin for WaterPlugin {
    fn build(&self, app: &mut App) {
        let follow = || {
            let sea = (ocean::follow, history::follow, sea::follow).chain().in_set(WeatherSystems);
            let places = (ground::follow, inland::follow, influence::follow).chain();
            (sea, places, survey::follow, assembly::follow).chain().in_set(WaterSystems)
        };
        app.init_resource::<WaterClock>()
            .init_resource::<WaterState>()
            .init_resource::<clock::PastFrames>()
            .init_resource::<ocean::KnownOcean>()
            .init_resource::<Chronicle>()
            .init_resource::<sea::SharedSea>()
            .init_resource::<ground::Grounds>()
            .init_resource::<inland::InlandWaters>()
            .init_resource::<influence::Influences>()
            .init_resource::<survey::Survey>()
            .init_resource::<ServerClock>()
            .init_resource::<WaterSpace>()
            .init_resource::<WaterStats>()
            .init_resource::<DryPlaces>()
            .add_plugins((
                crate::world::weather::plugin,
                crate::world::touch::plugin,
                crate::world::floating::plugin,
                crate::world::look::plugin,
            ))
            .add_plugins(crate::world::saves::plugin)
            .add_systems(First, clock::advance.after(bevy::time::TimeSystems))
            .add_systems(Last, clock::remember)
            .add_systems(PreUpdate, (follow(), immersion::query_ahead.after(WaterSystems)))
            .add_systems(PostUpdate, follow())
            .add_systems(
                PostUpdate,
                (dry::follow_volumes, immersion::follow_cameras)
                    .chain()
                    .after(crate::DisturberSystems)
                    .after(TransformSystems::Propagate)
                    .after(CameraUpdateSystems),
            );
    }
}
