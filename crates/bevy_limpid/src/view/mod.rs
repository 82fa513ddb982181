//! Each camera as the water's features see it: what is extracted, its state and uniforms, and the steps that it runs.

mod camera_state;
mod cameras;
mod context;
mod device;
mod extract;
mod schedule;
pub(crate) mod shared;
mod stacks;
mod standby;
mod step;
mod uniforms;
mod variant;
mod viewpoint;
mod water_view;

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy::render::RenderApp;

pub(crate) use camera_state::{CameraState, clip_from_eye};
pub(crate) use context::ViewContext;
pub use device::WaterDevice;
pub(crate) use extract::{CameraSetting, ExtractedWater, LookKinds, Looks, TransparentBounds, world_bounds};
pub(crate) use schedule::{AddWaterSystems, Prepare};
pub(crate) use step::{Need, Path, Paths, Situation, Step};
pub(crate) use variant::WaterVariant;
pub(crate) use viewpoint::Viewpoint;
pub(crate) use water_view::{Drawn, WaterView};

use crate::WaterSystems;
use crate::gpu::ShareExt;

/// Where cameras are given what the water needs, in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FitCameras;

pub(crate) fn plugin(app: &mut App) {
    let fit = FitCameras.after(WaterSystems).before(CameraUpdateSystems).before(TransformSystems::Propagate);
    app.share(&shared::SHARED)
        .add_plugins((schedule::plugin, device::plugin, extract::plugin, stacks::plugin, standby::plugin))
        .add_plugins((water_view::plugin, uniforms::plugin))
        .configure_sets(PostUpdate, fit)
        .add_systems(PostUpdate, cameras::fit_for_water.in_set(FitCameras));
    app.sub_app_mut(RenderApp).init_resource::<TransparentBounds>();
}
