//! The boxes round transparent objects, which Bevy's phases do not carry.

use bevy::camera::primitives::Aabb;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};

use crate::WaterSpace;

pub(crate) fn world_bounds(local: &Aabb, transform: &GlobalTransform) -> Aabb {
    let place = transform.affine();
    Aabb { center: place.transform_point3a(local.center), half_extents: place.matrix3.abs() * local.half_extents }
}

/// The box round each object that was transparent in the last frame.
#[derive(Resource, Default)]
pub(crate) struct TransparentBounds(pub MainEntityHashMap<Aabb>);

impl TransparentBounds {
    /// In the water's space. An object with no box, or none yet, counts as a point.
    pub fn of(&self, entity: MainEntity, centre: Vec3, space: WaterSpace) -> Aabb {
        let bounds = self.0.get(&entity).copied().unwrap_or(Aabb { center: centre.into(), ..default() });
        let center = space.to_water(bounds.center.as_dvec3()).as_vec3a();
        Aabb { center, half_extents: bounds.half_extents * space.unit() }
    }
}

pub(super) fn extract_bounds(
    mut bounds: ResMut<TransparentBounds>,
    things: Extract<Query<(&Aabb, &GlobalTransform)>>,
    transparent: Res<ViewSortedRenderPhases<Transparent3d>>,
    glass: Option<Res<ViewSortedRenderPhases<Transmissive3d>>>,
) {
    let glass = glass.iter().flat_map(|phases| phases.values()).flat_map(|phase| phase.items.keys());
    let entities = transparent.values().flat_map(|phase| phase.items.keys()).chain(glass).map(|(_, main)| *main);
    bounds.0 = entities
        .filter_map(|main| things.get(main.id()).ok().map(|(local, place)| (main, world_bounds(local, place))))
        .collect();
}
