//! A view's own words: its dry places, its influences and the columns of its hulls, in that order.
//! They share one binding, as the desktop's shading has none to spare.

use std::sync::Arc;

use bevy::render::renderer::{RenderDevice, RenderQueue};
use limpid_core::Hull;

use super::dry_places::{GpuDryPlace, SeenDryPlace};
use super::lens::Lens;
use crate::bodies::{GpuInfluence, SeenInfluences};
use crate::gpu::bins::room_for;
use crate::gpu::lists::Words;

/// The word at which each part starts.
const DRY_PLACES: usize = 0;
const INFLUENCES: usize = DRY_PLACES + room_for::<GpuDryPlace>();
const COLUMNS: usize = INFLUENCES + room_for::<GpuInfluence>();

// As in `bodies/influence.wgsl`.
const _: () = assert!(INFLUENCES == 4608);

pub(crate) struct ViewWords {
    pub words: Words,
    /// Those whose columns it holds, each with the word at which they start.
    hulls: Vec<(Arc<Hull>, usize)>,
}

impl ViewWords {
    pub fn new(device: &RenderDevice, is_forward: bool) -> Self {
        Self { words: Words::new(device, is_forward, 0), hulls: Vec::new() }
    }

    fn start_of(&self, hull: &Arc<Hull>) -> Option<usize> {
        self.hulls.iter().find(|(held, _)| Arc::ptr_eq(held, hull)).map(|(_, start)| *start)
    }

    fn end(&self) -> usize {
        self.hulls.last().map_or(COLUMNS, |(hull, start)| start + hull.columns().len().next_multiple_of(4))
    }

    pub(super) fn send(
        &mut self,
        (places, influences): (&[SeenDryPlace], &SeenInfluences),
        lens: &Lens,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) {
        if places.is_empty() && influences.count == 0 {
            return;
        }
        // A hull is sent as it comes into view, and kept until there is no room left.
        let hulls = || places.iter().map(|place| place.hull).filter(|hull| !hull.columns().is_empty());
        let length = |hull: &Arc<Hull>| hull.columns().len().next_multiple_of(4);
        let new: usize = hulls().filter(|hull| self.start_of(hull).is_none()).map(length).sum();
        if self.end() + new > self.words.room() {
            let needed: usize = hulls().map(length).sum();
            let is_forward = matches!(self.words, Words::Texture(_));
            *self = Self { words: Words::new(device, is_forward, COLUMNS + needed + needed / 2), hulls: Vec::new() };
        }
        for hull in hulls() {
            if self.start_of(hull).is_none() && self.end() + length(hull) <= self.words.room() {
                let columns = hull.columns().iter().map(|&[low, high]| u32::from(low) | u32::from(high) << 16);
                self.words.write(queue, self.end(), &columns.collect::<Vec<u32>>());
                self.hulls.push((hull.clone(), self.end()));
            }
        }
        if !places.is_empty() {
            let words = SeenDryPlace::words(places, lens, |hull| self.start_of(hull).unwrap_or(0) as u32);
            self.words.write(queue, DRY_PLACES, &words);
        }
        if influences.count > 0 {
            self.words.write(queue, INFLUENCES, &influences.words);
        }
    }
}
