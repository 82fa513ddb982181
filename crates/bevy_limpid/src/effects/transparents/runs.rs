//! Cuts one of Bevy's phases into runs of objects that have about the same water in front of them.

use std::ops::Range;

use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::pbr::Transmissive3d;
use bevy::prelude::*;
use bevy::render::render_phase::{
    CachedRenderPipelinePhaseItem, PhaseItemExtraIndex, SortedPhaseItem, SortedRenderPhase,
};
use bevy::render::render_resource::{BlendFactor, CachedRenderPipelineId, PipelineCache};
use bevy::render::sync_world::MainEntity;

use crate::world::Side;

/// Objects share a slice if their paths through the water differ by less than this ratio. Where they overlap, all get
/// the nearest one's fog. Set by eye.
const SLICE_RATIO: f32 = 1.15;
/// The ratio grows until there are no more slices than this, since each costs a few passes over the scene.
const MOST_SLICES: usize = 6;

/// What an object does to what is behind it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blending {
    /// It covers some of it, or adds to it.
    Over,
    Multiply,
    /// It refracts and tints it.
    Glass,
}

/// Where an object is, as far as the water cares.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub blending: Blending,
    pub may_be_wet: bool,
    pub may_be_dry: bool,
    /// Whether its material has lit it for the water.
    pub is_lit: bool,
    /// The index of the body that it is in.
    pub body: usize,
    /// Metres of water or mist in front of it, when it is beyond the surface and when it is on the camera's side.
    pub paths: [f32; 2],
}

impl Place {
    /// Whether some of it may be beyond the surface, for a camera on this side.
    pub fn may_be_beyond(self, side: Side) -> bool {
        (self.may_be_wet && side != Side::Water) || (self.may_be_dry && side != Side::Air)
    }

    /// Whether some of it may be on the camera's own side.
    pub fn may_be_near(self, side: Side) -> bool {
        (self.may_be_dry && side != Side::Water) || (self.may_be_wet && side != Side::Air)
    }
}

/// Items of a phase that are next to each other and alike.
pub(super) struct Run {
    pub items: Range<usize>,
    pub place: Place,
}

/// The two kinds of item, which Bevy gives the same fields.
pub(super) trait Item: SortedPhaseItem + CachedRenderPipelinePhaseItem {
    const IS_GLASS: bool;

    fn sorting_info(&self) -> &TransparentSortingInfo3d;
    /// An item that draws nothing, and that Bevy's batching does not reach across.
    fn divider(&self, entity: (Entity, MainEntity)) -> Self;
    fn with_pipeline(&self, pipeline: CachedRenderPipelineId) -> Self;

    fn blending(&self, cache: &PipelineCache) -> Blending {
        let multiplies = || {
            cache.get_render_pipeline(self.cached_pipeline())?;
            let fragment = cache.get_render_pipeline_descriptor(self.cached_pipeline()).fragment.as_ref()?;
            let color = fragment.targets.first()?.as_ref()?.blend?.color;
            Some(color.src_factor == BlendFactor::Dst || color.dst_factor == BlendFactor::Src)
        };
        match Self::IS_GLASS {
            true => Blending::Glass,
            false if multiplies() == Some(true) => Blending::Multiply,
            false => Blending::Over,
        }
    }
}

macro_rules! item {
    ($kind:ty, $is_glass:literal) => {
        impl Item for $kind {
            const IS_GLASS: bool = $is_glass;

            fn sorting_info(&self) -> &TransparentSortingInfo3d {
                &self.sorting_info
            }

            fn divider(&self, entity: (Entity, MainEntity)) -> Self {
                Self { entity, batch_range: 0..0, extra_index: PhaseItemExtraIndex::None, ..*self }
            }

            fn with_pipeline(&self, pipeline: CachedRenderPipelineId) -> Self {
                Self { pipeline, batch_range: self.batch_range.clone(), extra_index: self.extra_index.clone(), ..*self }
            }
        }
    };
}
item!(Transparent3d, false);
item!(Transmissive3d, true);

/// Gives equal paths to objects that have about the same water in front of them.
pub(super) fn share_paths(places: &mut [Place]) {
    for side in 0..2 {
        slice(&mut places.iter_mut().map(|place| &mut place.paths[side]).collect::<Vec<_>>());
    }
}

/// Splits a phase into runs that can be drawn apart. `places` are those of its items.
pub(super) fn divide<I: Item>(phase: &mut SortedRenderPhase<I>, places: &[Place]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for ((key, item), place) in std::mem::take(&mut phase.items).into_iter().zip(places.iter().copied()) {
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
