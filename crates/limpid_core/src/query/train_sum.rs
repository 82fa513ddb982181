//! Sums the waves of a surf's trains, and shapes the sum into breakers.

use std::f32::consts::{LN_2, TAU};

use fearless_simd::prelude::*;
use glam::Vec2;

use super::breakers::{IncomingWave, breaker};
use super::corners::{Cells, Corners};
use super::lanes::{Lanes, Pair};
use super::still::Still;
use super::trains::{Detail, Surge, TrainNow};
use crate::shared::{
    DEEPEST_TANH, FASTEST_SWASH, FELT_DEPTH_MARGIN, GRAVITY, SWASH_FLOW_DEPTH, TRAIN_GROUP_WORD, TRAIN_PHASE_WORD,
    TRAIN_WAVE_VECTOR_WORD, TRAIN_WORDS,
};
use crate::surf::Train;

/// A floor on tanh(kh), which keeps the orbital speed finite at the waterline.
const LEAST_TANH: f32 = 0.02;

/// How one train arrives at each point.
pub(super) struct Front<S: Simd> {
    /// Rad.
    phase: Lanes<S>,
    /// The delay, s, and the lateral distance, m.
    group: Pair<S>,
    /// Rad/m.
    wave_vector: Pair<S>,
}

impl<S: Simd> Front<S> {
    /// `beyond` is the offset from the edge of the surf's grid. Over that distance a train travels as in deep water.
    #[inline(always)]
    pub fn new(train: &Train, cells: &Cells<S>, words: [Corners<S>; TRAIN_WORDS], beyond: Pair<S>) -> Self {
        let (direction, scales) = (train.direction.as_vec2(), train.scales / f32::from(i16::MAX));
        let (onward, groups) = (beyond.along(direction), words[TRAIN_GROUP_WORD]);
        Self {
            phase: cells.mix(words[TRAIN_PHASE_WORD]) + train.wavenumber() as f32 * onward,
            group: Pair {
                x: cells.mix(groups.short(0)) * scales.x + onward * (2.0 * train.angular_frequency / GRAVITY) as f32,
                y: cells.mix(groups.short(1)) * scales.y + beyond.along(direction.perp()),
            },
            wave_vector: cells.mix_halves(words[TRAIN_WAVE_VECTOR_WORD]),
        }
    }
}

/// The trains, summed as linear waves.
pub(super) struct Sum<S: Simd> {
    /// Complex height, m, and its derivatives along x and z and in time.
    height: Pair<S>,
    along_x: Pair<S>,
    along_z: Pair<S>,
    rate: Pair<S>,
    /// The variance of the height, m². The fields below are sums weighted by it.
    pub variance: Lanes<S>,
    excess: Lanes<S>,
    wavenumber: Lanes<S>,
    frequency: Lanes<S>,
    heading: Pair<S>,
    /// The water's speed for each metre of height, 1/s.
    drift: Lanes<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let [height, along_x, along_z, rate, heading] = [Pair::zero(simd); _];
        let [variance, excess, wavenumber, frequency, drift] = [Lanes::splat(simd, 0.0); _];
        Self { height, along_x, along_z, rate, variance, excess, wavenumber, frequency, heading, drift }
    }

    #[inline(always)]
    pub fn add(
        &mut self,
        train: &Train,
        now: &TrainNow,
        front: &Front<S>,
        gain: Lanes<S>,
        train_excess: Lanes<S>,
        detail: Detail,
    ) {
        let [mut height, mut by_delay, mut by_lateral, mut by_time] = [Pair::zero(gain.simd()); _];
        for (wave, phase) in train.waves.iter().zip(now.phases) {
            let angle = front.phase + front.group.along(Vec2::new(wave.per_delay, wave.per_lateral)) + phase;
            let part = (angle * (1.0 / TAU)).cos_sin();
            height = part.mul_add(wave.amplitude, height);
            if detail == Detail::Motion {
                by_delay = part.mul_add(wave.amplitude * wave.per_delay, by_delay);
                by_lateral = part.mul_add(wave.amplitude * wave.per_lateral, by_lateral);
                by_time = part.mul_add(wave.amplitude * -wave.angular_frequency as f32, by_time);
            }
        }
        let (k, wavenumber, share) = (front.wave_vector, front.wave_vector.length(), now.variance * gain * gain);
        self.height += height * gain;
        self.variance += share;
        self.excess += share * train_excess;
        self.wavenumber += share * wavenumber;
        self.frequency += share * train.angular_frequency as f32;
        if detail == Detail::Motion {
            let (frequency, per_wavenumber) = (train.angular_frequency as f32, 1.0 / wavenumber.max(1e-6));
            let tanh = (train.wavenumber() as f32 * per_wavenumber).min(1.0);
            // The gradients of the delay and of the lateral distance.
            let (delay, lateral) = (k * (1.0 / (frequency * (1.0 - 0.5 * tanh * tanh))), k.perp() * per_wavenumber);
            self.along_x += (height * k.x + by_delay * delay.x + by_lateral * lateral.x).perp() * gain;
            self.along_z += (height * k.y + by_delay * delay.y + by_lateral * lateral.y).perp() * gain;
            self.rate += by_time.perp() * gain;
            self.heading += k * share;
            self.drift += share * frequency / tanh.max(LEAST_TANH);
        }
    }

    /// The sum, steepened and broken by the bed. `place` is measured from the origin of the surf's grid, m.
    #[inline(always)]
    pub fn shaped(&self, still: &Still<S>, place: Pair<S>, detail: Detail) -> Surge<S> {
        /// The step of the finite differences, in metres and in seconds.
        const STEP: f32 = 0.02;
        let (simd, depth, bed, mean) = (place.x.simd(), still.depth, still.depth_slope, 1.0 / (self.variance + 1e-20));
        let incoming =
            IncomingWave { height: self.height, excess: self.excess * mean, wavenumber: self.wavenumber * mean };
        // ω² = gk tanh kh, solved for h.
        let per_wavenumber = 1.0 / incoming.wavenumber.max(1e-9);
        let tanh = ((self.frequency * mean).squared() * per_wavenumber * (1.0 / GRAVITY as f32)).min(DEEPEST_TANH);
        let felt = (0.5 * LN_2 * ((1.0 + tanh) / (1.0 - tanh)).log2() * per_wavenumber).min(depth);
        let here = breaker(simd, &incoming, felt, place);
        if detail != Detail::Motion {
            return Surge { height: here.x, ..Surge::none(simd) };
        }
        let is_before_step = (depth - FELT_DEPTH_MARGIN * felt.max(0.0)).above(0.0);
        let (mut rates, felt_slope) = ([here; 3], Pair::zero(simd).if_else(is_before_step, bed));
        let steps = [(self.along_x, Vec2::X * STEP), (self.along_z, Vec2::Y * STEP), (self.rate, Vec2::ZERO)];
        for (rate, (change, step)) in rates.iter_mut().zip(steps) {
            let incoming = IncomingWave { height: self.height + change * STEP, ..incoming };
            *rate = (breaker(simd, &incoming, felt + felt_slope.along(step), place + Pair::splat(simd, step)) - here)
                * (1.0 / STEP);
        }
        let [along_x, along_z, rising] = rates;
        // Offshore, the velocity is that of linear theory, capped at a bore's speed. On the shore, it is the speed of
        // the swash's front.
        let fastest = (GRAVITY as f32 * (depth + here.x).max(0.0)).sqrt();
        // The heading is shorter where trains oppose each other, so that water does not flow through a wall.
        let heading = self.heading * (1.0 / (self.wavenumber + 1e-20));
        let orbit = heading * (here.x * self.drift * mean).clamp(-fastest, fastest);
        let swash = bed * (-rising.y / (bed.length_squared() + 1e-3));
        let flow =
            orbit.lerp(swash * (FASTEST_SWASH / swash.length().max(FASTEST_SWASH)), depth.ease(SWASH_FLOW_DEPTH, 0.0));
        Surge { height: here.x, slope: Pair { x: along_x.x, y: along_z.x }, velocity: flow.with_up(rising.x) }
    }
}
