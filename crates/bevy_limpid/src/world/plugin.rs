//! The plugin that keeps the world's water up to date.

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy::time::TimeSystems;

use super::clock::{self, ServerClock, WaterClock};
use super::job::Unbuilt;
use super::schedule::{DisturberSystems, WaterSystems};
use super::space::WaterSpace;
use super::stats::WaterStats;
use super::{files, floating, immersion, look, quality, saves, touch, water, weather};

/// Keeps the water up to date with its description, for queries and for drawing. It needs no renderer.
pub struct WaterPlugin;

impl Plugin for WaterPlugin {
    fn build(&self, app: &mut App) {
        let cameras = (water::dry::place_volumes, immersion::immerse_cameras).chain();
        let cameras = cameras.after(DisturberSystems).after(TransformSystems::Propagate).after(CameraUpdateSystems);
        app.init_resource::<WaterClock>()
            .init_resource::<clock::PastFrames>()
            .init_resource::<ServerClock>()
            .init_resource::<WaterSpace>()
            .init_resource::<WaterStats>()
            .init_resource::<Unbuilt>()
            .add_plugins(files::plugin)
            .add_plugins((weather::plugin, water::plugin, touch::plugin, floating::plugin, look::plugin, saves::plugin))
            .add_systems(First, clock::advance.after(TimeSystems))
            .add_systems(PreUpdate, immersion::query_ahead.after(WaterSystems))
            .add_systems(PostUpdate, (cameras, quality::check_qualities))
            .add_systems(Last, clock::remember);
    }
}
