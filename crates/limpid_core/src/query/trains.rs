//! Replaces the open sea's long waves with a surf's trains as the water gets shallow. The plugin's WGSL does the same.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec3;

use super::corners::Cells;
use super::places::Places;
use super::still::Still;
use super::train_sum::{Front, Sum};
use crate::lanes::{Lanes, Pair, Triple};
use crate::shared::{FAINTEST_TRAIN, HANDOVER_DEPTHS, TRAIN_HEIGHT_WORD, TRAIN_WORDS, WAVES_PER_TRAIN};
use crate::surf::{Band, Surf, Train};

/// How much is worked out. Each level includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// Only the weights of the open sea's waves, which are all that displaces water horizontally.
    Weights,
    Height,
    /// Slope and velocity.
    Motion,
}

/// How much of each [`Band`] of the open sea the trains have replaced, summed over the surfs by weight.
pub(super) struct Takeover<S: Simd> {
    pub has_trains: Vec3,
    /// The share of the open sea's height that is left beside the trains.
    pub left: [Lanes<S>; 3],
}

impl<S: Simd> Takeover<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { has_trains: Vec3::ZERO, left: [Lanes::splat(simd, 0.0); 3] }
    }
}

/// What surfs add to the water.
pub(super) struct Surge<S: Simd> {
    /// Above the still level, m.
    pub height: Lanes<S>,
    pub slope: Pair<S>,
    pub velocity: Triple<S>,
}

impl<S: Simd> Surge<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { height: Lanes::splat(simd, 0.0), slope: Pair::zero(simd), velocity: Triple::zero(simd) }
    }

    #[inline(always)]
    pub fn scale(&mut self, factor: Lanes<S>) {
        *self = Self { height: self.height * factor, slope: self.slope * factor, velocity: self.velocity * factor };
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, weight: Lanes<S>) {
        self.height += other.height * weight;
        self.slope += other.slope * weight;
        self.velocity += other.velocity * weight;
    }
}

/// What a surf's trains are doing at one time.
#[derive(Debug)]
pub(super) struct SurfNow {
    weight: f32,
    trains: Vec<TrainNow>,
}

#[derive(Debug)]
pub(super) struct TrainNow {
    /// In deep water, m².
    pub variance: f32,
    /// The phase of each wave, rad.
    pub phases: [f32; WAVES_PER_TRAIN],
}

impl SurfNow {
    pub fn new(surf: &Surf, weight: f32, seconds: f64) -> Self {
        let now = |train: &Train| TrainNow {
            variance: train.variance(),
            phases: std::array::from_fn(|index| train.waves.get(index).map_or(0.0, |wave| wave.phase(seconds))),
        };
        Self { trains: surf.trains.iter().map(now).collect(), weight }
    }

    /// Adds this surf's contribution to `takeover`, and to `surge` if `detail` asks for it. `surf` must be the one that
    /// this was made from.
    #[simd]
    pub fn add<S: Simd>(
        &self,
        places: &Places<S>,
        surf: &Surf,
        still: &Still<S>,
        detail: Detail,
        takeover: &mut Takeover<S>,
        surge: &mut Surge<S>,
    ) {
        let (simd, zero) = (places.token(), Lanes::splat(places.token(), 0.0));
        let beyond = places.beyond(surf.tile_grid.grid().region());
        let inside = beyond.length().ease(surf.margin(), 0.0);
        let (mut handed, mut energy, mut sum) = ([inside; 4], [zero; 4], Sum::none(simd));
        for (handed, length) in handed.iter_mut().zip(surf.wavelengths.to_array()) {
            *handed = inside * (still.depth * length.max(1.0).recip()).ease(HANDOVER_DEPTHS.y, HANDOVER_DEPTHS.x);
        }
        if inside.above(0.0).any_true()
            && let Some(cells) = Cells::new(places, &surf.tile_grid)
        {
            for (index, (train, now)) in surf.trains.iter().zip(&self.trains).enumerate() {
                if detail == Detail::Weights && train.band == Band::Echo {
                    break;
                }
                let (band, words) = (train.band as usize, cells.four_words(TRAIN_WORDS * index));
                let heights = words[TRAIN_HEIGHT_WORD];
                let gain = cells.mix(heights.half_float(0)).if_else(cells.is_kept, 0.0);
                energy[band] += now.variance * gain * gain;
                if detail == Detail::Weights {
                    continue;
                }
                // Authored trains are in phase with the waves that they replace, so their heights add. The others are
                // independent, so their variances add. An echo replaces nothing, and shows at any depth.
                let gain = gain * if band >= Band::Authored as usize { handed[band] } else { handed[band].sqrt() };
                if gain.above(FAINTEST_TRAIN).any_true() {
                    let gain = gain.if_else(gain.above(FAINTEST_TRAIN), 0.0);
                    let front = Front::new(train, &cells, words, beyond);
                    sum.add(train, now, &front, gain, detail);
                }
            }
        }
        for band in 0..3 {
            if surf.wavelengths[band] > 0.0 {
                let sheltered = (energy[band] * surf.variances[band].max(1e-12).recip()).sqrt().min(1.0);
                let open = if band == Band::Authored as usize {
                    1.0 - handed[band]
                } else {
                    (1.0 - handed[band]).max(0.0).sqrt()
                };
                takeover.has_trains[band] += self.weight;
                takeover.left[band] += self.weight * (1.0 + (sheltered - 1.0) * inside) * open;
            }
        }
        let has_waves = sum.variance.above(0.0);
        if has_waves.any_true() {
            let shaped = sum.shaped(still, surf.plunge, places.offset_from(surf.tile_grid.grid().origin), detail);
            surge.add(&shaped, Lanes::splat(simd, self.weight).if_else(has_waves, 0.0));
        }
    }
}
