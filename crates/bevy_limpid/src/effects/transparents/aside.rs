//! Keeps a view's transparent objects and glass out of Bevy's own passes.

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::pbr::{ScreenSpaceTransmission, Transmissive3d, ViewTransmissionTexture, main_transmissive_pass_3d};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{SortedRenderPhase, ViewSortedRenderPhases};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};

use crate::view::{CameraSetting, Drawn};
use crate::world::Side;

/// The current view's phases, while they are hidden from Bevy.
#[derive(Resource, Default)]
pub(crate) struct SetAside {
    pub(super) blended: Option<SortedRenderPhase<Transparent3d>>,
    pub(super) glass: Option<SortedRenderPhase<Transmissive3d>>,
}

pub(crate) fn set_aside(
    view: ViewQuery<&ExtractedView, With<Drawn>>,
    mut blended: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    glass: Option<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut aside: ResMut<SetAside>,
) {
    let key = view.into_inner().retained_view_entity;
    *aside = SetAside { blended: blended.remove(&key), glass: glass.and_then(|mut glass| glass.remove(&key)) };
}

/// Gives a camera in the air its glass back, so that Bevy's pass draws it now that the water is behind it.
pub(crate) fn lend_glass(
    view: ViewQuery<(&ExtractedView, &CameraSetting), With<Drawn>>,
    mut glass: If<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut aside: ResMut<SetAside>,
) {
    let (view, setting) = view.into_inner();
    if setting.immersion.side == Side::Air {
        glass.extend(aside.glass.take().map(|phase| (view.retained_view_entity, phase)));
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
    _has_water: ViewQuery<&Drawn>,
    phases: If<Res<ViewSortedRenderPhases<Transmissive3d>>>,
    context: RenderContext,
) {
    main_transmissive_pass_3d(world, view, phases.0, context);
}

pub(crate) fn put_back(
    view: ViewQuery<&ExtractedView, With<Drawn>>,
    mut blended: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    glass: Option<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut aside: ResMut<SetAside>,
) {
    let key = view.into_inner().retained_view_entity;
    blended.extend(aside.blended.take().map(|phase| (key, phase)));
    if let Some(mut glass) = glass {
        glass.extend(aside.glass.take().map(|phase| (key, phase)));
    }
}
