//! Reads the game's lakes, rivers and flows.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::{DAffine2, DAffine3, DVec3};
use bevy::prelude::*;
use limpid_core::{Body, Course, Inland, Optics, OutOfRange, Outline, Waves};

use super::baker::Baker;
use super::flow::Flow;
use super::lake::{Lake, LakeShape, River};
use crate::WaterStats;
use crate::world::meshes::{Meshes, Part};
use crate::world::space::Placements;
use crate::world::warning::refuse;

/// The last valid description of a lake or a river, in the world.
pub(super) struct Known {
    pub body: Arc<Inland>,
    pub place: DAffine3,
    pub waves: Waves,
    pub optics: Optics,
    pub density: f32,
    /// Its place in the order of spawning.
    pub order: u64,
}

#[derive(Resource, Default)]
pub(super) struct InlandWaters {
    pub known: EntityHashMap<Known>,
    /// The transform and the meshes with which each was last read, whether or not it was valid.
    seen: EntityHashMap<([u64; 12], Vec<Part>)>,
    spawned: u64,
}

/// What a transform does to (x, z).
pub(super) fn seen_from_above(place: DAffine3) -> DAffine2 {
    DAffine2::from_cols(place.x_axis.xz(), place.z_axis.xz(), place.translation.xz())
}

/// Whether one's water map fits the other, once it has been raised or lowered.
pub(super) fn is_same_form(a: &Inland, b: &Inland) -> bool {
    match (a, b) {
        (
            Inland::Lake { outline, level: Some(_), depth },
            Inland::Lake { outline: other, level: Some(_), depth: its },
        ) => (outline, depth) == (other, its),
        (Inland::Flow(_), Inland::Flow(_)) => true,
        _ => a == b,
    }
}

/// The lake in the water's own space. `unit` is the length of the game's unit, m.
fn lake_in_world(lake: &Lake, place: DAffine3, unit: f32, triangles: &[[DVec3; 3]]) -> Inland {
    let (outline, base) = match &lake.shape {
        LakeShape::Outline(outline) => (outline.transformed(seen_from_above(place)), place.translation.y),
        LakeShape::Mesh(_) => (
            Outline::of_triangles(triangles.iter().map(|corners| corners.map(|corner| corner.xz()))),
            triangles.iter().flatten().map(|corner| corner.y).fold(f64::NAN, f64::max),
        ),
    };
    Inland::Lake { outline, level: lake.level.map(|level| level * unit + base as f32), depth: lake.depth }
}

fn river_in_world(course: &Course, place: DAffine3) -> Inland {
    let path = course.path.iter().map(|&point| place.transform_point3(point)).collect();
    let stretch = seen_from_above(place).matrix2.determinant().abs().sqrt() as f32;
    let widths = course.widths.iter().map(|width| width * stretch).collect();
    Inland::River(Course { path, width: course.width * stretch, widths, ..course.clone() })
}

pub(super) fn read_bodies(
    bodies: Query<(Entity, AnyOf<(Ref<Lake>, Ref<River>, Ref<Flow>)>)>,
    meshes: Meshes,
    placements: Placements,
    mut state: ResMut<InlandWaters>,
    mut baker: ResMut<Baker>,
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    let InlandWaters { known, seen, spawned } = &mut *state;
    let count = known.len();
    known.retain(|entity, _| bodies.contains(*entity));
    seen.retain(|entity, _| bodies.contains(*entity));
    baker.is_stale |= known.len() != count;
    baker.has_changed |= known.len() != count;

    for (entity, (lake, river, flow)) in &bodies {
        let place = placements.steadied(placements.of(entity), known.get(&entity).map(|it| it.place));
        let parts = match lake.as_deref() {
            Some(Lake { shape: LakeShape::Mesh(mesh), .. }) => Some(meshes.loaded(entity, Some(mesh))),
            _ => None,
        };
        let is_changed = lake.as_ref().is_some_and(Ref::is_changed)
            || river.as_ref().is_some_and(Ref::is_changed)
            || flow.as_ref().is_some_and(Ref::is_changed);
        let is_loading = parts.as_ref().is_some_and(Vec::is_empty);
        let now = (place.to_cols_array().map(f64::to_bits), parts.unwrap_or_default());
        if is_loading || (!is_changed && seen.get(&entity) == Some(&now)) {
            continue;
        }
        let (body, waves, optics, density) = match (&lake, &river, &flow) {
            (Some(lake), ..) => (
                lake_in_world(lake, place, placements.space().unit(), &meshes.triangles(&now.1, place)),
                &lake.waves,
                lake.optics,
                lake.density,
            ),
            (_, Some(river), _) => (river_in_world(&river.course, place), &river.waves, river.optics, river.density),
            (.., Some(flow)) => {
                let catchment = flow.catchment.transformed(seen_from_above(place), place.translation.y as f32);
                (Inland::Flow(catchment), &flow.waves, flow.optics, flow.density)
            }
            _ => continue,
        };
        let is_same_mesh = seen.get(&entity).is_some_and(|(_, parts)| *parts == now.1);
        seen.insert(entity, now);
        let area = OutOfRange::check(
            "Transform scale",
            seen_from_above(place).matrix2.determinant().abs() as f32,
            1e-12..=1e12,
        );
        let distance = OutOfRange::check("Transform translation", place.translation.length() as f32, 0.0..=1e10);
        let water = optics.validate().and(OutOfRange::check("density", density, Body::DENSITIES));
        if let Err(error) = distance.and(area).and(body.validate()).and(waves.validate()).and(water) {
            refuse(entity, &error);
            continue;
        }
        let former = known.remove(&entity);
        let kept = former.as_ref().map(|former| &former.body).filter(|former| ***former == body).cloned();
        let is_carried = !matches!(body, Inland::Lake { level: None, .. })
            && former.as_ref().is_some_and(|it| (!is_changed && is_same_mesh) || is_same_form(&it.body, &body));
        // A flow has no baked map.
        baker.has_moved |= kept.is_none() && is_carried && !matches!(body, Inland::Flow(_));
        baker.is_stale |= kept.is_none() && !is_carried;
        baker.has_changed = true;
        *spawned += 1;
        let order = former.map_or(*spawned, |former| former.order);
        known.insert(
            entity,
            Known { body: kept.unwrap_or_else(|| Arc::new(body)), place, waves: waves.clone(), optics, density, order },
        );
    }
}
