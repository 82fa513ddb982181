//! Cuts one of Bevy's phases into runs of things that have about the same water in front of them.

use std::ops::Range;

use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::render_phase::{PhaseItemExtraIndex, SortedPhaseItem, SortedRenderPhase};
use bevy::render::sync_world::MainEntity;

use crate::water::Side;

/// Things share one amount of fog if their paths through the water differ by less than this ratio...
const SLICE_RATIO: f32 = 1.15;
/// ...which grows until there are no more slices than this, since each costs a blend over the whole picture.
const MOST_SLICES: usize = 12;

/// Where a thing is, as far as the water cares.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub may_be_wet: bool,
    pub may_be_dry: bool,
    /// Metres of water in front of it, for a camera in the air and for one in the water.
    pub paths: [f32; 2],
}

impl Place {
    /// Whether some of it may be beyond the surface, for a lens on this side.
    pub fn may_be_beyond(self, side: Side) -> bool {
        (self.may_be_wet && side != Side::Water) || (self.may_be_dry && side != Side::Air)
    }

    /// Likewise on the lens's own side.
    pub fn may_be_near(self, side: Side) -> bool {
        (self.may_be_dry && side != Side::Water) || (self.may_be_wet && side != Side::Air)
    }
}

/// Items of a phase that are next to each other and alike.
pub(crate) struct Run {
    pub items: Range<usize>,
    pub place: Place,
}

/// The two kinds of item, which Bevy gives the same fields.
pub(super) trait Item: SortedPhaseItem {
    fn sorting_info(&self) -> &TransparentSortingInfo3d;
    /// An item that draws nothing, and that Bevy's batching does not reach across.
    fn divider(&self, entity: (Entity, MainEntity)) -> Self;
}

macro_rules! item {
    ($kind:ty) => {
        impl Item for $kind {
            fn sorting_info(&self) -> &TransparentSortingInfo3d {
                &self.sorting_info
            }

            fn divider(&self, entity: (Entity, MainEntity)) -> Self {
                Self { entity, batch_range: 0..0, extra_index: PhaseItemExtraIndex::None, ..*self }
            }
        }
    };
}
item!(Transparent3d);
item!(Transmissive3d);

/// Splits a phase into runs that can be drawn apart.
pub(super) fn divide<I: Item>(
    phase: &mut SortedRenderPhase<I>,
    place_of: impl Fn(MainEntity, &TransparentSortingInfo3d) -> Place,
) -> Vec<Run> {
    let mut places: Vec<Place> =
        phase.items.values().map(|item| place_of(item.main_entity(), item.sorting_info())).collect();
    for side in 0..2 {
        slice(&mut places.iter_mut().map(|place| &mut place.paths[side]).collect::<Vec<_>>());
    }
    let mut runs: Vec<Run> = Vec::new();
    for ((key, item), place) in std::mem::take(&mut phase.items).into_iter().zip(places) {
        if runs.last().is_none_or(|run| run.place != place) {
            if let Some(entity) = Entity::from_raw_u32(runs.len() as u32).filter(|_| !runs.is_empty()) {
                phase.add_transient(item.divider((entity, Entity::PLACEHOLDER.into())));
            }
            runs.push(Run { items: phase.items.len()..phase.items.len(), place });
        }
        phase.items.insert(key, item);
        if let Some(run) = runs.last_mut() {
            run.items.end += 1;
        }
    }
    runs
}

/// Replaces each path by the mean of those like it. Paths of zero, which have no water at all, stay so.
fn slice(paths: &mut Vec<&mut f32>) {
    paths.retain_mut(|path| {
        **path = if path.is_finite() { **path } else { 0.0 };
        **path > 0.0
    });
    paths.sort_by(|a, b| a.total_cmp(b));
    let span = paths.first().zip(paths.last()).map_or(1.0, |(first, last)| (**last + 1.0) / (**first + 1.0));
    let ratio = SLICE_RATIO.max(span.powf(1.0 / MOST_SLICES as f32));
    let slice_of = |path: f32| (path + 1.0).log(ratio) as u32;
    for alike in paths.chunk_by_mut(|a, b| slice_of(**a) == slice_of(**b)) {
        let mean = alike.iter().map(|path| **path).sum::<f32>() / alike.len() as f32;
        alike.iter_mut().for_each(|path| **path = mean);
    }
}
