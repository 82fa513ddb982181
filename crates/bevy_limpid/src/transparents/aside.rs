//! Keeps a view's transparent things and glass out of Bevy's own passes.

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::pbr::{ScreenSpaceTransmission, Transmissive3d, ViewTransmissionTexture, main_transmissive_pass_3d};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{SortedRenderPhase, ViewSortedRenderPhases};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};

use super::Plans;
use crate::frame::extract::ExtractedCameraSetting;
use crate::view::WaterView;

/// The current view's items that are not in its phases.
#[derive(Resource, Default)]
pub(crate) struct SetAside {
    pub(super) transparent: Option<SortedRenderPhase<Transparent3d>>,
    glass: SortedRenderPhase<Transmissive3d>,
}

/// Glass that is wholly beyond the surface stays: Bevy draws it with depth, and to the water it is like any solid.
pub(crate) fn set_aside(
    view: ViewQuery<(&ExtractedView, &ExtractedCameraSetting), With<WaterView>>,
    mut transparent: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    glass: Option<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    plans: Res<Plans>,
    mut aside: ResMut<SetAside>,
) {
    let entity = view.entity();
    let (view, setting) = view.into_inner();
    aside.transparent = transparent.remove(&view.retained_view_entity);
    let phase = glass.and_then(|glass| glass.into_inner().get_mut(&view.retained_view_entity));
    let (Some(phase), Some([_, plan])) = (phase, plans.0.get(&entity)) else { return };
    let mut runs = plan.runs.iter().peekable();
    for (index, (key, item)) in std::mem::take(&mut phase.items).into_iter().enumerate() {
        runs.next_if(|run| run.items.end <= index);
        let is_near = runs.peek().is_none_or(|run| run.place.may_be_near(setting.immersion.side));
        if is_near { &mut aside.glass } else { &mut *phase }.items.insert(key, item);
    }
}

/// Lends the rest of the glass to Bevy's pass, which is run again now that there is water to see through it.
pub(crate) fn swap_glass(
    view: ViewQuery<&ExtractedView, With<WaterView>>,
    mut glass: If<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut aside: ResMut<SetAside>,
) {
    if let Some(phase) = glass.get_mut(&view.into_inner().retained_view_entity) {
        std::mem::swap(&mut phase.items, &mut aside.glass.items);
    }
}

/// Bevy's own pass, under a name of its own so that systems ordered against the original stay unambiguous.
pub(crate) fn draw_glass(
    world: &World,
    view: ViewQuery<(
        &ExtractedCamera,
        &ExtractedView,
        &ScreenSpaceTransmission,
        &ViewTarget,
        Option<&ViewTransmissionTexture>,
        &ViewDepthTexture,
        Option<&MainPassResolutionOverride>,
    )>,
    _has_water: ViewQuery<&WaterView>,
    phases: If<Res<ViewSortedRenderPhases<Transmissive3d>>>,
    context: RenderContext,
) {
    main_transmissive_pass_3d(world, view, phases.0, context);
}

pub(crate) fn put_back(
    view: ViewQuery<&ExtractedView, With<WaterView>>,
    mut transparent: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    glass: Option<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut aside: ResMut<SetAside>,
) {
    let key = view.into_inner().retained_view_entity;
    transparent.extend(aside.transparent.take().map(|phase| (key, phase)));
    if let Some(phase) = glass.and_then(|glass| glass.into_inner().get_mut(&key)) {
        phase.items.append(&mut aside.glass.items);
    }
}
