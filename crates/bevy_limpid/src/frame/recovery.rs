//! Starts the water's GPU state afresh on each device that Bevy opens: the first, and any that replaces a lost one.

use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::renderer::{RenderAdapter, RenderDevice};

use super::standby::Standby;
use crate::WaterDevice;
use crate::fields::{FieldPipelines, Fields};
use crate::gpu::pipelines::Pipelines;
use crate::ripples::Ripples;
use crate::survey::CeilingPipelines;
use crate::transparents::Twins;
use crate::view::WaterView;

/// All that is dropped here follows from the clock and the game's components, so the next frame makes it again.
pub(super) fn start_afresh(
    mut commands: Commands,
    views: Query<Entity, Or<(With<WaterView>, With<Ripples>, With<Standby>)>>,
    (adapter, device): (Res<RenderAdapter>, Res<RenderDevice>),
) {
    commands.insert_resource(WaterDevice::new(&adapter, &device));
    commands.insert_resource(Pipelines::default());
    commands.insert_resource(CeilingPipelines::default());
    commands.insert_resource(Twins::default());
    commands.remove_resource::<Fields>();
    commands.remove_resource::<FieldPipelines>();
    for view in &views {
        commands.entity(view).remove::<(WaterView, Ripples, Standby)>();
    }
}

/// A new device may be able to do less than the last.
pub(super) fn report_device(device: Res<WaterDevice>, mut main_world: ResMut<MainWorld>) {
    if device.is_changed() {
        main_world.insert_resource(*device);
    }
}
