//! Carries the water, and each camera's setting, over to the render world.

mod camera;
mod transparents;
mod water;

use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};

pub(crate) use camera::CameraSetting;
pub(crate) use transparents::{TransparentBounds, world_bounds};
pub(crate) use water::{ExtractedWater, LookKinds, Looks};

use super::schedule::{ExtractFirst, ExtractWater};
use crate::WarmUp;

pub(super) fn plugin(app: &mut App) {
    let systems = (water::extract_water, transparents::extract_bounds, camera::extract_cameras, extract_warm_up);
    app.sub_app_mut(RenderApp).add_systems(ExtractWater, systems.in_set(ExtractFirst));
}

fn extract_warm_up(mut commands: Commands, warm_up: Extract<Option<Res<WarmUp>>>) {
    match warm_up.is_some() {
        true => commands.insert_resource(WarmUp),
        false => commands.remove_resource::<WarmUp>(),
    }
}
