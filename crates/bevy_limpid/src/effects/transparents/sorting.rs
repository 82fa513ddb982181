//! Sorts transparent objects by their side of the surface, and by the water in front of them.

use bevy::camera::primitives::Aabb;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::entity::EntityHashMap;
use bevy::math::Vec3A;
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::render_phase::{SortedRenderPhase, ViewSortedRenderPhases};
use bevy::render::render_resource::PipelineCache;
use bevy::render::view::ExtractedView;
use limpid_core::Body;

use super::LitEntities;
use super::runs::{Item, Place, Run, divide, share_paths};
use crate::fields::weather::Air;
use crate::view::{CameraSetting, ExtractedWater, TransparentBounds};
use crate::world::{DryPlaces, Immersion, Side};

/// A typical cosine for a ray refracted down into the water.
const DESCENT: f32 = 0.87;
/// The least distance beyond the surface, m, so that ripples distort even what only just dips in. Set by eye.
const LEAST_DISTANCE: f32 = 0.15;
/// A pane counts as a tank's side if the water ends within this distance of it, m.
const PANE_GAP: f32 = 0.3;

/// One view's transparent objects.
#[derive(Default)]
pub(super) struct SortedView {
    /// Its glass and then the rest, each in the order of its phase.
    pub(super) runs: Vec<Run>,
    /// The one distance from the surface, m, at which what lies beyond it is refracted.
    pub distance_beyond: f32,
    /// Whether any stands at the side of the reference body, so that the water can be seen through it.
    pub has_glass_side: bool,
}

impl SortedView {
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.runs.iter().map(|run| run.place)
    }
}

#[derive(Resource, Default)]
pub(super) struct SortedViews(pub EntityHashMap<SortedView>);

/// Places one view's objects.
struct Sorter<'a> {
    water: &'a ExtractedWater,
    bounds: &'a TransparentBounds,
    cache: &'a PipelineCache,
    dry_places: &'a DryPlaces,
    lit: &'a LitEntities,
    has_mist: bool,
    immersion: Immersion,
    eye: Vec3A,
    /// The distance from the still level to the middle of each object that reaches beyond the surface, m.
    distances_beyond: Vec<f32>,
    has_glass_side: bool,
}

impl Sorter<'_> {
    fn places<I: Item>(&mut self, phase: Option<&SortedRenderPhase<I>>) -> Vec<Place> {
        phase.into_iter().flat_map(|phase| phase.items.values()).map(|item| self.place_of(item)).collect()
    }

    fn place_of(&mut self, item: &impl Item) -> Place {
        let (Immersion { side, reference, .. }, blending) = (self.immersion, item.blending(self.cache));
        let is_lit = self.lit.0.contains(&item.main_entity());
        let mut place =
            Place { blending, is_lit, may_be_wet: false, may_be_dry: true, body: reference.body, paths: [0.0; 2] };
        let TransparentSortingInfo3d::Sorted { mesh_center, .. } = *item.sorting_info() else { return place };
        let bounds = self.bounds.of(item.main_entity(), mesh_center, self.water.space);
        if side != Side::Air || self.has_mist {
            place.paths[1] = self.eye.clamp(bounds.min(), bounds.max()).distance(self.eye);
        }
        self.has_glass_side = self.has_glass_side || (side == Side::Air && self.is_at_side(&bounds));

        // A wide object can hang over the water with its middle ashore.
        let corners = Self::around(&bounds, 0.0).into_iter().filter(|_| bounds.half_extents.xz().max_element() > 0.5);
        let mut tops = std::iter::once(bounds.center).chain(corners).map(|at| at.with_y(bounds.max().y).as_dvec3());
        let Some((body, level)) = tops.find_map(|top| self.water.moment.body_at(top)) else { return place };
        let (reach, bottom, top) = (self.water.reach_of(body), bounds.min().y - level, bounds.max().y - level);
        match side {
            Side::Water if top > 0.0 => self.distances_beyond.push(bounds.center.y - level),
            Side::Air | Side::Waterline if bottom < 0.0 => self.distances_beyond.push(level - bounds.center.y),
            _ => {}
        }
        if bottom > reach || self.dry_places.contain(bounds.center.as_dvec3()) {
            return place;
        }
        let depth = if top < 0.0 { -top } else { (-bottom / 2.0).clamp(0.0, 1.0) };
        place.paths[0] = if side == Side::Water { 0.0 } else { depth / DESCENT };
        Place { may_be_wet: true, may_be_dry: top > -reach, body, ..place }
    }

    /// The four points level with a box's middle that are `gap` beyond its sides.
    fn around(bounds: &Aabb, gap: f32) -> [Vec3A; 4] {
        [Vec3A::X, Vec3A::NEG_X, Vec3A::Z, Vec3A::NEG_Z].map(|side| bounds.center + side * (bounds.half_extents + gap))
    }

    /// Whether the reference body's water lies at the object or on some sides of it, but not all round.
    fn is_at_side(&self, bounds: &Aabb) -> bool {
        let reference = self.immersion.reference;
        if reference.body == Body::OCEAN
            || bounds.min().y > reference.level
            || bounds.half_extents.max_element() < PANE_GAP / 2.0
        {
            return false;
        }
        let is_in_reference = |at: Vec3A| {
            let at = at.with_y(bounds.max().y.min(reference.level)).as_dvec3();
            self.water.moment.body_at(at).is_some_and(|(body, _)| body == reference.body)
        };
        let sides = Self::around(bounds, PANE_GAP).map(is_in_reference);
        sides.contains(&false) && (sides.contains(&true) || is_in_reference(bounds.center))
    }

    /// From above, the shallowest object sets the distance, so that none breaks apart at the surface. From below, the
    /// mean does, so that all are brought into Snell's window.
    fn distance_beyond(&self) -> f32 {
        let distances = self.distances_beyond.iter().copied();
        let distance = match self.immersion.side {
            Side::Water => distances.sum::<f32>() / self.distances_beyond.len() as f32,
            _ => distances.fold(f32::NAN, f32::min),
        };
        distance.max(LEAST_DISTANCE)
    }
}

/// Runs between Bevy's sorting and its batching.
pub(super) fn sort(
    views: Query<(Entity, &ExtractedView, &CameraSetting)>,
    water: Option<Res<ExtractedWater>>,
    (bounds, cache): (Res<TransparentBounds>, Res<PipelineCache>),
    (dry_places, lit, air): (Res<DryPlaces>, Res<LitEntities>, Res<Air>),
    mut blended: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    mut glass: Option<ResMut<ViewSortedRenderPhases<Transmissive3d>>>,
    mut all: ResMut<SortedViews>,
) {
    all.0.clear();
    let Some(water) = water else { return };
    for (entity, view, setting) in &views {
        let mut sorter = Sorter {
            water: &water,
            bounds: &bounds,
            cache: &cache,
            dry_places: &dry_places,
            lit: &lit,
            has_mist: air.has_mist(),
            immersion: setting.immersion,
            eye: water.space.to_water(view.world_from_view.translation()).as_vec3a(),
            distances_beyond: Vec::new(),
            has_glass_side: false,
        };
        let key = &view.retained_view_entity;
        let (glass, blended) = (glass.as_mut().and_then(|phases| phases.get_mut(key)), blended.get_mut(key));
        let mut places = sorter.places(glass.as_deref());
        let glass_count = places.len();
        places.extend(sorter.places(blended.as_deref()));
        share_paths(&mut places);
        let (of_glass, of_blended) = places.split_at(glass_count);
        let glass = glass.into_iter().flat_map(|phase| divide(phase, of_glass));
        let runs = glass.chain(blended.into_iter().flat_map(|phase| divide(phase, of_blended))).collect();
        let (distance_beyond, has_glass_side) = (sorter.distance_beyond(), sorter.has_glass_side);
        all.0.insert(entity, SortedView { runs, distance_beyond, has_glass_side });
    }
}
