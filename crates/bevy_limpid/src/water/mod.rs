//! The water as the game sees it: its description, its clock and queries on it.

mod clock;
mod dry;
mod immersion;
mod ocean;
mod query;

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;

pub use clock::WaterClock;
pub use dry::DryVolume;
pub(crate) use dry::{DryPlace, DryPlaces};
pub use immersion::{CameraCrossedSurface, Underwater};
pub(crate) use immersion::{Immersion, Side};
pub use ocean::{Ocean, Weather};
pub(crate) use ocean::{OceanState, StillLevel};
pub use query::{WaterQuery, WaterSnapshot};

use crate::WaterStats;

/// Keeps the sea up to date with its description, for queries and for drawing. It needs no renderer.
pub struct WaterPlugin;

/// Where changes to [`Ocean`] and [`Weather`] take effect: once in `PreUpdate`, and again in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WaterSystems;

impl Plugin for WaterPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<WaterClock>()
            .init_resource::<Weather>()
            .init_resource::<WaterStats>()
            .init_resource::<DryPlaces>()
            .add_systems(First, clock::advance.after(bevy::time::TimeSystems))
            .add_systems(PreUpdate, (ocean::follow_description, ocean::follow_level).in_set(WaterSystems))
            .add_systems(PostUpdate, (ocean::follow_description, ocean::follow_level).in_set(WaterSystems))
            .add_systems(
                PostUpdate,
                (dry::follow_volumes, immersion::follow_cameras)
                    .chain()
                    .after(WaterSystems)
                    .after(TransformSystems::Propagate)
                    .after(CameraUpdateSystems),
            );
    }
}
