//! Sorts transparent things, object by object, by their side of the surface and the water in front of them.

use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::render_phase::{SortedRenderPhase, ViewSortedRenderPhases};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;

use super::TransparentBounds;
use super::runs::{Place, Run, divide};
use crate::WaterSpace;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::water::Side;

/// A typical cosine for a ray refracted down into the water.
const DESCENT: f32 = 0.87;

/// From above, the shallowest thing sets the distance, so that none comes apart at the surface. From below the mean
/// does, so that all are brought into Snell's window.
fn distance_beyond(
    phase: &SortedRenderPhase<Transparent3d>,
    bounds: &TransparentBounds,
    space: WaterSpace,
    level: f32,
    side: Side,
) -> f32 {
    /// Enough for ripples to move what only just dips in, m.
    const LEAST: f32 = 0.15;
    let boxes = phase.items.values().filter_map(|item| match item.sorting_info {
        TransparentSortingInfo3d::Sorted { mesh_center, .. } => Some(bounds.of(item.entity.1, mesh_center, space)),
        TransparentSortingInfo3d::AlwaysOnTop => None,
    });
    let distance = if side == Side::Water {
        let heights: Vec<f32> = boxes.filter(|it| it.max().y > level).map(|it| it.center.y - level).collect();
        heights.iter().sum::<f32>() / heights.len() as f32
    } else {
        boxes.filter(|it| it.min().y < level).map(|it| level - it.center.y).fold(f32::NAN, f32::min)
    };
    distance.max(LEAST)
}

/// One phase of one view, in its own order.
#[derive(Default)]
pub(crate) struct Plan {
    pub runs: Vec<Run>,
    /// The one distance from the surface, m, at which what lies beyond it is refracted.
    pub distance_beyond: f32,
}

/// For each view: its transparent things, and its glass.
#[derive(Resource, Default)]
pub(crate) struct Plans(pub EntityHashMap<[Plan; 2]>);

/// Runs between Bevy's sorting and its batching.
pub(crate) fn plan(
    views: Query<(Entity, &ExtractedView, &ExtractedCameraSetting)>,
    water: Option<Res<ExtractedWater>>,
    bounds: Res<TransparentBounds>,
    mut transparent: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    mut glass: Option<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut plans: ResMut<Plans>,
) {
    plans.0.clear();
    let Some(water) = water else { return };
    for (entity, view, setting) in &views {
        let eye = water.space.to_water(view.world_from_view.translation()).as_vec3a();
        let is_in_air = setting.immersion.side == Side::Air;
        let place_of = |main: MainEntity, sorting: &TransparentSortingInfo3d| {
            let dry = Place { may_be_wet: false, may_be_dry: true, paths: [0.0; 2] };
            let TransparentSortingInfo3d::Sorted { mesh_center, .. } = *sorting else { return dry };
            let bounds = bounds.of(main, mesh_center, water.space);
            let under = water.moment.body_at(bounds.center.with_y(bounds.max().y).as_dvec3());
            let Some((reach, level)) = under.map(|(body, level)| (water.reach_of(body), level)) else { return dry };
            let (bottom, top) = (bounds.min().y - level, bounds.max().y - level);
            if bottom > reach || water.dry_places.contain(bounds.center.as_dvec3()) {
                return dry;
            }
            let depth = if top < 0.0 { -top } else { (-bottom / 2.0).clamp(0.0, 1.0) };
            let distance = if is_in_air { 0.0 } else { eye.clamp(bounds.min(), bounds.max()).distance(eye) };
            let from_above = if setting.immersion.side == Side::Water { 0.0 } else { depth / DESCENT };
            Place { may_be_wet: true, may_be_dry: top > -reach, paths: [from_above, distance] }
        };
        let key = &view.retained_view_entity;
        let transparent = transparent.get_mut(key).map(|phase| Plan {
            distance_beyond: distance_beyond(
                phase,
                &bounds,
                water.space,
                setting.immersion.home.level,
                setting.immersion.side,
            ),
            runs: divide(phase, place_of),
        });
        let glass = glass
            .as_mut()
            .and_then(|phases| phases.get_mut(key))
            .map(|phase| Plan { runs: divide(phase, place_of), ..default() });
        plans.0.insert(entity, [transparent, glass].map(Option::unwrap_or_default));
    }
}
