//! A list of items that shaders find by place, so that each pixel looks only at the few that can reach it.
//! `bins.wgsl` reads it.
//!
//! Each of two axes is cut into bins, and each bin has a bit for every item. An item is near a place if both of the
//! place's bins have its bit. The rows follow the bins.

use bevy::math::{DAffine3, DMat4};
use bevy::prelude::*;
use bevy::render::render_resource::encase::{ShaderSize, internal::WriteInto};

use super::shared::{BIN_WORDS, BINS, LIST_WORDS, MOST_BINNED};
use crate::gpu::bytes_of;

/// Each row has the rectangle that it covers. The bins span 0 to 1, and those at the ends go on for ever.
pub(crate) fn binned<T: ShaderSize + WriteInto>(items: impl Iterator<Item = (T, Rect)>) -> Vec<u32> {
    const { assert!(2 * BINS * BIN_WORDS + MOST_BINNED * T::SHADER_SIZE.get() as usize / 4 <= LIST_WORDS) };
    let (rows, rectangles): (Vec<T>, Vec<Rect>) = items.take(MOST_BINNED).unzip();
    let mut words: Vec<u32> = vec![0; 2 * BINS * BIN_WORDS];
    // The margin covers the GPU's rounding.
    let bin = |at: f32, margin: f32| ((at * BINS as f32 + margin) as usize).min(BINS - 1);
    for (index, covered) in rectangles.iter().enumerate() {
        for axis in 0..2 {
            for bin in bin(covered.min[axis], -0.05)..=bin(covered.max[axis], 0.05) {
                words[(axis * BINS + bin) * BIN_WORDS + index / 32] |= 1 << (index % 32);
            }
        }
    }
    words.extend(bytes_of(&rows[..]).chunks_exact(4).map(bytemuck::pod_read_unaligned::<u32>));
    words
}

/// Keeps the most visible of `items`, in their own order, and says whether any were left out.
pub(crate) fn keep_most_visible<T>(items: &mut Vec<T>, visibility: impl Fn(&T) -> f32) -> bool {
    if items.len() <= MOST_BINNED {
        return false;
    }
    let mut ranked: Vec<(usize, f32, T)> =
        items.drain(..).enumerate().map(|(at, it)| (at, visibility(&it), it)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.truncate(MOST_BINNED);
    ranked.sort_by_key(|(at, ..)| *at);
    items.extend(ranked.into_iter().map(|(.., item)| item));
    true
}

/// An affine transform as a row stores it. See `transform_at` in `bins.wgsl`.
pub(crate) fn rows_of(transform: DAffine3) -> [Vec4; 3] {
    [0, 1, 2].map(|row| DMat4::from(transform).row(row).as_vec4())
}
