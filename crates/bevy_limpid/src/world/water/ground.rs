//! The ground that gives the water its depth and its shores.

use std::sync::{Arc, LazyLock};

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::message::MessageCursor;
use bevy::math::DAffine3;
use bevy::prelude::*;
use limpid_core::{Heightmap, Tile};

use super::baker::Baker;
use crate::world::files::HeightmapAsset;
use crate::world::meshes::{Meshes, Part};
use crate::world::space::Placements;
use crate::world::warning::warn_about;

/// Marks ground: what waves feel, lakes fill and queries measure depth to. It draws nothing.
///
/// Any number can come, move and go while the game runs, as a terrain's tiles do.
/// Where they overlap, the highest counts.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[type_path = "bevy_limpid::water::ground"]
#[require(Transform)]
#[non_exhaustive]
pub enum Ground {
    /// The tops of the meshes of this entity and its descendants.
    #[default]
    OwnMeshes,
    /// The top of another mesh.
    Mesh(Handle<Mesh>),
    /// Heights, centred on the entity. They can be turned about Y and scaled, but not tilted.
    Heights(Arc<Heightmap>),
    /// Likewise, from a terrain file that Bevy loads. The water follows when it loads or changes.
    Asset(Handle<HeightmapAsset>),
}

/// A tile that is built during the bake, off the main thread.
pub(super) type LazyTile = Arc<LazyLock<Option<Tile>, Box<dyn FnOnce() -> Option<Tile> + Send>>>;

struct Known {
    place: DAffine3,
    parts: Vec<Part>,
    heights: Option<Arc<Heightmap>>,
    tile: LazyTile,
}

#[derive(Resource, Default)]
pub(super) struct Grounds {
    known: EntityHashMap<Known>,
    mesh_events: MessageCursor<AssetEvent<Mesh>>,
}

impl Grounds {
    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub fn tiles(&self) -> Vec<LazyTile> {
        let mut known: Vec<(&Entity, &Known)> = self.known.iter().collect();
        known.sort_by_key(|(entity, _)| **entity);
        known.into_iter().map(|(_, known)| known.tile.clone()).collect()
    }
}

pub(super) fn read_ground(
    grounds: Query<(Entity, &Ground)>,
    meshes: Meshes,
    assets: Option<Res<Assets<HeightmapAsset>>>,
    placements: Placements,
    events: Option<Res<Messages<AssetEvent<Mesh>>>>,
    mut state: ResMut<Grounds>,
    mut baker: ResMut<Baker>,
) {
    let Grounds { known, mesh_events } = &mut *state;
    let events: Vec<&AssetEvent<Mesh>> = events.as_ref().map_or_else(Vec::new, |all| mesh_events.read(all).collect());
    let count = known.len();
    known.retain(|entity, _| grounds.contains(*entity));
    baker.is_stale |= known.len() != count;

    for (entity, ground) in &grounds {
        let place = placements.steadied(placements.of(entity), known.get(&entity).map(|it| it.place));
        if !place.is_finite() {
            warn_about(entity, "Transform", "its Transform is not finite, so the water keeps its Ground as it was");
            continue;
        }
        let (parts, heights) = match ground {
            Ground::OwnMeshes => (meshes.loaded(entity, None), None),
            Ground::Mesh(mesh) => (meshes.loaded(entity, Some(mesh)), None),
            Ground::Heights(heights) => (Vec::new(), Some(heights.clone())),
            Ground::Asset(handle) => (Vec::new(), assets.as_ref().and_then(|all| Some(all.get(handle)?.0.clone()))),
        };
        let is_edited = parts.iter().any(|(id, _)| events.iter().any(|event| event.is_modified(*id)));
        let is_same = |it: &Known| {
            !is_edited && it.parts == parts && it.heights.as_ref().map(Arc::as_ptr) == heights.as_ref().map(Arc::as_ptr)
        };
        let is_same_form = known.get(&entity).is_some_and(is_same);
        // Ground that is given another asset stays as it was until that has loaded.
        let is_loading = matches!(ground, Ground::Mesh(_) | Ground::Asset(_)) && parts.is_empty() && heights.is_none();
        if known.get(&entity).is_some_and(|it| is_loading || (is_same_form && it.place == place)) {
            continue;
        }
        for guess in heights.iter().flat_map(|map| &map.guesses) {
            warn_about(entity, guess.rule, format_args!("its heightmap {guess}"));
        }
        let (triangles, map) = (meshes.triangles(&parts, place), heights.clone());
        if triangles.is_empty() && !parts.is_empty() {
            warn!("Ground {entity} has no triangles that can be read: give its meshes MAIN_WORLD usage");
        }
        let tile: LazyTile = Arc::new(LazyLock::new(Box::new(move || match map {
            Some(map) => Tile::placed(map, place),
            None => Tile::from_triangles(&triangles),
        })));
        known.insert(entity, Known { place, parts, heights, tile });
        baker.has_moved |= is_same_form;
        baker.is_stale |= !is_same_form;
    }
}
