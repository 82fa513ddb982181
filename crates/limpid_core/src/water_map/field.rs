//! The field of level water's map: what each of its nodes holds, and how that is packed.

use super::grid::Grid;
use super::tile_grid::TILE_CELLS;
use crate::shared::{FETCH_STEPS_PER_OCTAVE, FIELD_FETCH_WORD, FIELD_WORDS};

/// A node's words, from its fetches, m.
pub(super) fn words_of(fetches: [f32; 4]) -> [u32; FIELD_WORDS] {
    let mut words = [0; FIELD_WORDS];
    let bytes = fetches.map(|fetch| (FETCH_STEPS_PER_OCTAVE * fetch.max(1.0).log2()).round() as u8);
    words[FIELD_FETCH_WORD] = u32::from_le_bytes(bytes);
    words
}

/// The fetches that a word holds, m.
pub(super) fn fetches_in(word: u32) -> [f32; 4] {
    word.to_le_bytes().map(|byte| (f32::from(byte) / FETCH_STEPS_PER_OCTAVE).exp2())
}

/// The cells of a floor in one of the field of level water over it.
pub(super) fn step_over(floor: Grid) -> u32 {
    // Fetch is counted from a metre up, so no finer cell is of use.
    let metres = (floor.region().size().max_element() as u32).next_multiple_of(TILE_CELLS);
    let most = if floor.nodes.max_element() > 200 { 256 } else { 32 };
    floor.step_for(metres.clamp(TILE_CELLS, most))
}
