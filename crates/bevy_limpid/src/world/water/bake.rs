//! The work of a bake, which runs in the background: the water maps, and the surf over them.

use std::sync::Arc;

use bevy::log::warn_once;
use limpid_core::internal::{Refinement, Surf};
use limpid_core::{Atlas, Plan, Sea, SeaState, ShoreArea};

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
    /// Whether its surf is only a quick stand-in, which the next bake replaces.
    pub is_provisional: bool,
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

    /// Whether it is a large map's first bake.
    pub fn is_rough(&self) -> bool {
        self.solved().any(|surf| surf.is_rough)
    }

    fn solved(&self) -> impl Iterator<Item = &Arc<Surf>> {
        self.surfs.iter().filter_map(|(_, surf)| surf.as_ref())
    }

    /// Bakes `plan` over `tiles`, keeping whatever has not changed.
    ///
    /// The surf takes far longer than the water maps. So an edited coast first keeps the surf that it had, and a new
    /// one gets a rough surf.
    pub fn revised(
        &self,
        plan: Plan,
        tiles: &[LazyTile],
        shores: Vec<ShoreArea>,
        surfs: Vec<(SurfKey, SeaState)>,
    ) -> Self {
        let ground: limpid_core::Ground = tiles.iter().filter_map(|tile| Option::clone(tile)).collect();
        let atlas = self.atlas.without_surf(Plan { ground: ground.with_shores(shores), ..plan });
        let is_same_ground = atlas.plan().ground == self.atlas.plan().ground;
        let floor = |atlas: &Atlas| Some(atlas.ocean()?.water_map?.floor.grid());
        let is_same_map = floor(&atlas) == floor(&self.atlas);
        let mut is_provisional = false;
        let surfs = surfs.into_iter().map(|(key @ (sea, level), state)| {
            if let Some(kept) = self.surf(key).filter(|_| is_same_map && !self.is_provisional) {
                is_provisional |= kept.is_some() && !is_same_ground;
                return (key, kept);
            }
            let former = self.surf(key).flatten().or_else(|| self.solved().next().cloned());
            let refinement = if is_same_map { Refinement::Whole(former.as_deref()) } else { Refinement::Rough };
            let surf = Sea::new(sea.seed, state).ok().and_then(|sea| atlas.surf(level, &sea, refinement));
            is_provisional |= surf.as_ref().is_some_and(|surf| surf.is_rough);
            (key, surf)
        });
        let baked = Self { surfs: surfs.collect(), atlas, is_provisional };
        if baked.solved().any(|surf| surf.is_thinned) {
            warn_once!(
                "The shore is so long that its surf is coarser than usual. Load only the Ground near the players"
            );
        }
        baked
    }
}
