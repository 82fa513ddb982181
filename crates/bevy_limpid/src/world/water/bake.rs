//! The work of a bake, which runs in the background: the water maps, and the surf over them.

use std::sync::Arc;

use limpid_core::internal::Surf;
use limpid_core::{Atlas, Plan, Sea, SeaState};

use super::ground::LazyTile;
use super::sea::SeaKey;

/// What a surf is solved for: a sea, and its still level, m.
pub(super) type SurfKey = (SeaKey, f32);

/// What a bake gives.
#[derive(Default)]
pub(super) struct Baked {
    pub atlas: Atlas,
    /// A calm sea has no surf.
    surfs: Vec<(SurfKey, Option<Arc<Surf>>)>,
}

impl Baked {
    /// `None` if it has not been solved.
    pub fn surf(&self, key: SurfKey) -> Option<Option<Arc<Surf>>> {
        self.surfs.iter().find(|(solved, _)| *solved == key).map(|(_, surf)| surf.clone())
    }

    /// The level that the ocean's map was baked for, m.
    pub fn level(&self) -> Option<f32> {
        self.atlas.plan().ocean.as_ref().map(|(level, _)| *level)
    }

    /// Bakes `plan` over `tiles`, keeping whatever has not changed.
    pub fn revised(&self, plan: Plan, tiles: &[LazyTile], surfs: Vec<(SurfKey, SeaState)>) -> Self {
        let ground = tiles.iter().filter_map(|tile| Option::clone(tile)).collect();
        let atlas = self.atlas.without_surf(Plan { ground, ..plan });
        let is_same_ground = atlas.plan().ground == self.atlas.plan().ground;
        let surfs = surfs.into_iter().map(|(key @ (sea, level), state)| {
            let solve = || atlas.surf(level, &Sea::new(sea.seed, state).ok()?);
            (key, self.surf(key).filter(|_| is_same_ground).unwrap_or_else(solve))
        });
        Self { surfs: surfs.collect(), atlas }
    }
}
