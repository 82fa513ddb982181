//! How the wind's sea grows with fetch, as weights on the cascades of the sea that all bodies share.

use glam::FloatExt;

use crate::shared::{CASCADE_COUNT, FETCH_OCTAVES};

/// The weight of each cascade, and then of the wavelets, at each octave of fetch from 1 m. The last octave is the shared sea itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth(pub [[f32; Self::WAVELETS + 1]; FETCH_OCTAVES]);

impl Growth {
    /// The place of the wavelets' weight. At 1 they are as high as the shared sea's own waves of their length.
    pub const WAVELETS: usize = CASCADE_COUNT;
    /// A young sea is steeper than an old one, but no cascade is weighted by more than this, or it would fold. Set by
    /// eye.
    pub(super) const MOST_GAIN: f64 = 1.6;

    /// The weights at a fetch given in octaves from 1 m.
    pub fn at(&self, octaves: f32) -> [f32; Self::WAVELETS + 1] {
        let below = (octaves as usize).min(FETCH_OCTAVES - 2);
        std::array::from_fn(|index| {
            self.0[below][index].lerp(self.0[below + 1][index], (octaves - below as f32).min(1.0))
        })
    }

    pub(super) fn blend(&self, to: &Self, progress: f32) -> Self {
        Self(std::array::from_fn(|octave| {
            std::array::from_fn(|index| self.0[octave][index].lerp(to.0[octave][index], progress))
        }))
    }
}
