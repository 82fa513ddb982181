//! What a surf's grid holds for one train at one node, and how it is packed. [`crate::shared`] gives the layout.

use glam::{FloatExt, Vec2};

use crate::shared::{
    MOST_EXCESS, TRAIN_GROUP_WORD, TRAIN_HEIGHT_WORD, TRAIN_PHASE_WORD, TRAIN_WAVE_VECTOR_WORD, TRAIN_WORDS,
};
use crate::water_map::{pack, unpack};

#[derive(Clone, Copy)]
pub(super) struct TrainNode {
    /// Rad.
    pub phase: f32,
    /// The group delay, s, and the lateral distance, m.
    pub group: Vec2,
    /// Rad/m.
    pub wave_vector: Vec2,
    /// Over the height in deep water.
    pub height: f32,
    /// The height a little way offshore over the height here, where breaking is the cause.
    pub excess: f32,
    /// The bed's rise over run along the waves' way, smoothed. It is never negative.
    pub slope: f32,
}

impl TrainNode {
    /// A `group` beyond `scales` saturates.
    pub fn words(self, scales: Vec2) -> [u32; TRAIN_WORDS] {
        let shares = (self.group / scales).clamp(Vec2::NEG_ONE, Vec2::ONE) * f32::from(i16::MAX);
        let [delay, lateral] = shares.round().to_array().map(|it| u32::from(it as i16 as u16));
        let mut words = [0; TRAIN_WORDS];
        words[TRAIN_PHASE_WORD] = self.phase.to_bits();
        words[TRAIN_GROUP_WORD] = delay | lateral << 16;
        words[TRAIN_WAVE_VECTOR_WORD] = pack(self.wave_vector);
        let [excess, slope] = [(self.excess - 1.0) / (MOST_EXCESS - 1.0), self.slope]
            .map(|it| u32::from((255.0 * it.sqrt() + 0.5) as u8));
        words[TRAIN_HEIGHT_WORD] = pack([self.height, 0.0]) | excess << 16 | slope << 24;
        words
    }

    /// The inverse of [`Self::words`].
    pub fn read(words: &[u32], scales: Vec2) -> Self {
        let ([.., excess, slope], group) = (words[TRAIN_HEIGHT_WORD].to_le_bytes(), words[TRAIN_GROUP_WORD]);
        let [excess, slope] = [excess, slope].map(|byte| (f32::from(byte) / 255.0).powi(2));
        Self {
            phase: f32::from_bits(words[TRAIN_PHASE_WORD]),
            group: Vec2::new(f32::from(group as i16), f32::from((group >> 16) as i16)) * scales / f32::from(i16::MAX),
            wave_vector: unpack(words[TRAIN_WAVE_VECTOR_WORD]),
            height: unpack(words[TRAIN_HEIGHT_WORD]).x,
            excess: 1.0 + (MOST_EXCESS - 1.0) * excess,
            slope,
        }
    }

    /// The share of the way to another.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            phase: self.phase.lerp(other.phase, share),
            group: self.group.lerp(other.group, share),
            wave_vector: self.wave_vector.lerp(other.wave_vector, share),
            height: self.height.lerp(other.height, share),
            excess: self.excess.lerp(other.excess, share),
            slope: self.slope.lerp(other.slope, share),
        }
    }
}
