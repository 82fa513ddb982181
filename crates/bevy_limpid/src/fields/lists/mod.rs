//! A view's buffer of 32-bit words: its binned lists, and then whatever their rows point to.
//! They share one binding, as the desktop's shading has none to spare.

mod bins;
pub(crate) mod shared;

use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;

pub(crate) use bins::{binned, keep_most_visible, rows_of};

use self::shared::AFTER_LISTS;
use crate::WaterStats;
use crate::gpu::{Gpu, ShareExt, Words};
use crate::view::{AddWaterSystems, Drawn, Prepare, WaterView};

#[derive(Component, Default)]
pub(crate) struct ViewLists {
    words: Option<Words>,
    /// This frame's lists, each with the word at which it starts.
    lists: Vec<(usize, Vec<u32>)>,
}

impl ViewLists {
    /// `list` is the word at which it starts.
    pub fn set(&mut self, list: usize, words: Vec<u32>) {
        self.lists.push((list, words));
    }

    /// The buffer's capacity, in words.
    pub fn room(&self) -> usize {
        self.words.as_ref().map_or(0, Words::room)
    }

    /// Makes room for this many words, if the device allows. If the buffer grows, what lay after the lists is lost.
    pub fn reserve(&mut self, words: usize, view: &WaterView, device: &RenderDevice) -> &Words {
        self.words.take_if(|held| held.room() < words);
        self.words.get_or_insert_with(|| Words::new(device, view.variant.has_compute, words))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED).keep_with::<Drawn, ViewLists>().prepare_water(Prepare::Upload, send);
}

fn send(mut views: Query<(&WaterView, &mut ViewLists)>, gpu: Gpu, stats: Res<WaterStats>) {
    for (view, mut own) in &mut views {
        let lists = std::mem::take(&mut own.lists);
        let words = own.reserve(if lists.is_empty() { 0 } else { AFTER_LISTS }, view, &gpu.device);
        lists.iter().for_each(|(start, list)| words.write(&gpu.queue, *start, list));
        stats.add_memory("tables", words.bytes());
    }
}
