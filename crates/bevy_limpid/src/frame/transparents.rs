//! Moves Bevy's transparent pass to after the water.

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::core_3d::{Transparent3d, main_transparent_pass_3d};
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::oit::resolve::OitResolvePipelineId;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{SortedRenderPhase, ViewSortedRenderPhases};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};

use crate::surface::WaterView;

/// The current view's transparent items, while the water is drawn.
#[derive(Resource, Default)]
pub(super) struct SetAside(Option<SortedRenderPhase<Transparent3d>>);

pub(super) fn set_aside(
    view: ViewQuery<&ExtractedView, With<WaterView>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    mut aside: ResMut<SetAside>,
) {
    aside.0 = phases.remove(&view.into_inner().retained_view_entity);
}

pub(super) fn put_back(
    view: ViewQuery<&ExtractedView, With<WaterView>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    mut aside: ResMut<SetAside>,
) {
    phases.extend(aside.0.take().map(|phase| (view.into_inner().retained_view_entity, phase)));
}

/// Bevy's own pass, under a name of its own so that systems ordered against the original stay unambiguous.
pub(super) fn draw(
    world: &World,
    view: ViewQuery<(
        &ExtractedCamera,
        &ExtractedView,
        &ViewTarget,
        &ViewDepthTexture,
        Option<&MainPassResolutionOverride>,
        Has<OrderIndependentTransparencySettings>,
        Option<&OitResolvePipelineId>,
    )>,
    _has_water: ViewQuery<&WaterView>,
    phases: Res<ViewSortedRenderPhases<Transparent3d>>,
    context: RenderContext,
) {
    main_transparent_pass_3d(world, view, phases, context);
}
