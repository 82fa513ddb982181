//! A water map's field: what each of its nodes holds, and how that is packed.

use glam::Vec2;

use super::grid::Grid;
use super::tile_grid::{TILE_CELLS, pack};
use crate::shared::{
    FETCH_STEPS_PER_OCTAVE, FIELD_BLEND_WORD, FIELD_FETCH_WORD, FIELD_FLOW_WORD, FIELD_RISE_WORD, FIELD_WORDS,
};

#[derive(Clone, Copy, Default)]
pub(super) struct FieldNode {
    pub rise: f32,
    pub flow: Vec2,
    /// Metres.
    pub fetches: [f32; 4],
    pub foam: f32,
    pub blend: f32,
}

impl FieldNode {
    pub fn words(self) -> [u32; FIELD_WORDS] {
        let fetches = self.fetches.map(|fetch| (FETCH_STEPS_PER_OCTAVE * fetch.max(1.0).log2()).round() as u8);
        let mut words = [0; FIELD_WORDS];
        words[FIELD_RISE_WORD] = self.rise.to_bits();
        words[FIELD_FLOW_WORD] = pack(self.flow);
        words[FIELD_FETCH_WORD] = u32::from_le_bytes(fetches);
        words[FIELD_BLEND_WORD] = pack([self.foam, self.blend]);
        words
    }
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
