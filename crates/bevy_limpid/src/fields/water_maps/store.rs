//! One list that holds the words of every tile grid and painted map.

use std::sync::{Arc, Weak};

use bevy::math::DVec2;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use limpid_core::Waters;
use limpid_core::internal::TileGrid;

use super::shared::GridPlace;
use crate::gpu::Words;

pub(crate) struct MapStore {
    pub words: Words,
    /// The word at which each list of words starts, by its address.
    /// The weak pointer keeps that address from being reused.
    starts: HashMap<usize, (u32, Weak<Vec<u32>>)>,
    held: Weak<Waters>,
}

fn address(words: &Arc<Vec<u32>>) -> usize {
    Arc::as_ptr(words).addr()
}

/// Lists start on whole fours of words.
fn length(words: &Arc<Vec<u32>>) -> usize {
    words.len().next_multiple_of(4)
}

fn lists(waters: &Waters) -> impl Iterator<Item = &Arc<Vec<u32>>> {
    let grids = waters.bodies().flat_map(|(_, body, _)| {
        let mapped = body.water_map.iter().flat_map(|map| [&map.floor, &map.field]);
        mapped.chain(body.surf.surfs.iter().flatten().map(|surf| &surf.tile_grid))
    });
    let paintings =
        waters.influences().iter().flat_map(|it| it.map.iter().chain(it.flow_map.iter().map(|(map, _)| map)));
    grids.map(TileGrid::words).chain(paintings.map(|painting| painting.texels()))
}

impl MapStore {
    /// Nothing starts before this word, since shaders read a start of 0 as "no grid".
    const FIRST_WORD: usize = 4;
    /// Up to this many stale words are not worth rebuilding the list for.
    const SPARE_WORDS: usize = 8192;

    pub fn new(device: &RenderDevice, has_compute: bool, words: usize) -> Self {
        Self { words: Words::new(device, has_compute, Self::FIRST_WORD + words), starts: default(), held: Weak::new() }
    }

    /// Sends what is new into the gaps that stale words have left, as a flow's do in every tick. The list starts afresh
    /// when it is full or mostly stale.
    pub fn update(&mut self, waters: &Arc<Waters>, device: &RenderDevice, queue: &RenderQueue) {
        if self.held.as_ptr() == Arc::as_ptr(waters) {
            return;
        }
        let live: HashMap<usize, &Arc<Vec<u32>>> = lists(waters).map(|words| (address(words), words)).collect();
        self.starts.retain(|address, _| live.contains_key(address));
        let needed: usize = live.values().map(|words| length(words)).sum();
        let has_compute = self.words.is_buffer();
        let (room, most) = (self.words.room(), Words::most(device, has_compute) - 8);
        let is_roomy = room > Self::SPARE_WORDS + 4 * needed;
        if is_roomy || (!self.send(waters, queue) && (room < most || needed <= most)) {
            *self = Self::new(device, has_compute, (needed + needed / 2).min(most));
            self.send(waters, queue);
        }
        if self.starts.len() < live.len() {
            warn_once!(
                "Some water is not drawn: its maps need {} MiB, more than this GPU can bind. Use fewer or smaller lakes",
                needed >> 18
            );
        }
        self.held = Arc::downgrade(waters);
    }

    /// Puts each list that it lacks in the first gap that is long enough. Returns whether all fitted.
    fn send(&mut self, waters: &Arc<Waters>, queue: &RenderQueue) -> bool {
        let taken =
            self.starts.values().filter_map(|(start, words)| Some((*start as usize, length(&words.upgrade()?))));
        let mut taken: Vec<(usize, usize)> = taken.chain([(0, Self::FIRST_WORD), (self.words.room(), 0)]).collect();
        taken.sort_unstable();
        let gaps = taken.windows(2).map(|pair| pair[0].0 + pair[0].1..pair[1].0);
        let (mut gaps, mut has_fitted): (Vec<std::ops::Range<usize>>, bool) =
            (gaps.filter(|it| !it.is_empty()).collect(), true);
        for words in lists(waters) {
            if self.starts.contains_key(&address(words)) {
                continue;
            }
            let Some(gap) = gaps.iter_mut().find(|gap| gap.len() >= length(words)) else {
                has_fitted = false;
                continue;
            };
            self.words.write(queue, gap.start, words);
            self.starts.insert(address(words), (gap.start as u32, Arc::downgrade(words)));
            gap.start += length(words);
        }
        has_fitted
    }

    /// The word at which a list starts, or 0 if it did not fit.
    pub fn start_of(&self, words: &Arc<Vec<u32>>) -> u32 {
        self.starts.get(&address(words)).map_or(0, |(start, _)| *start)
    }

    /// `anchor` is the view's, in the grid's own (x, z).
    pub fn place_of(&self, tiles: &TileGrid, anchor: DVec2) -> GridPlace {
        let grid = tiles.grid();
        GridPlace {
            anchor: (anchor - grid.origin).as_vec2(),
            cells: grid.nodes - 1,
            cell: grid.cell as f32,
            start: self.start_of(tiles.words()),
            tile_shift: tiles.tile_cells().ilog2(),
        }
    }
}
