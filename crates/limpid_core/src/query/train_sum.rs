//! Sums the waves of a surf's trains, and shapes the sum into breakers.

use std::f32::consts::{LN_2, TAU};

use fearless_simd::prelude::*;
use glam::Vec2;

use super::breakers::{Breaker, IncomingWave, breaker};
use super::corners::{Cells, Corners};
use super::still::Still;
use super::trains::{Detail, Surge, TrainNow};
use crate::lanes::{Lanes, Pair};
use crate::shared::{
    DEEPEST_TANH, FASTEST_RISE, FASTEST_SWASH, FELT_DEPTH_MARGIN, FLATTEST_SWASH, GRAVITY, MOST_EXCESS, SLOWEST_TROUGH,
    SWASH_FLOW_DEPTH, TRAIN_GROUP_WORD, TRAIN_HEIGHT_WORD, TRAIN_PHASE_WORD, TRAIN_WAVE_VECTOR_WORD, TRAIN_WORDS,
};
use crate::surf::Train;

/// How one train arrives at each point.
pub(super) struct Front<S: Simd> {
    /// Rad.
    phase: Lanes<S>,
    /// The delay, s, and the lateral distance, m.
    group: Pair<S>,
    /// Rad/m.
    wave_vector: Pair<S>,
    excess: Lanes<S>,
    slope: Lanes<S>,
}

impl<S: Simd> Front<S> {
    /// `beyond` is the offset from the edge of the surf's grid. Over that distance a train travels as in deep water.
    #[inline(always)]
    pub fn new(train: &Train, cells: &Cells<S>, words: [Corners<S>; TRAIN_WORDS], beyond: Pair<S>) -> Self {
        let (direction, scales) = (train.direction.as_vec2(), train.scales / f32::from(i16::MAX));
        let (onward, groups) = (beyond.along(direction), words[TRAIN_GROUP_WORD]);
        let [excess, slope] =
            [cells.mix(words[TRAIN_HEIGHT_WORD].byte(2)), cells.mix(words[TRAIN_HEIGHT_WORD].byte(3))];
        Self {
            excess: excess.squared().mul_add((MOST_EXCESS - 1.0) / (255.0 * 255.0), 1.0),
            slope: slope.squared() * (1.0 / (255.0 * 255.0)),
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
    slope: Lanes<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let [height, along_x, along_z, rate, heading] = [Pair::zero(simd); _];
        let [variance, excess, wavenumber, frequency, slope] = [Lanes::splat(simd, 0.0); _];
        Self { height, along_x, along_z, rate, variance, excess, wavenumber, frequency, heading, slope }
    }

    #[inline(always)]
    pub fn add(&mut self, train: &Train, now: &TrainNow, front: &Front<S>, gain: Lanes<S>, detail: Detail) {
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
        self.excess += share * front.excess;
        self.slope += share * front.slope;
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
        }
    }

    /// The sum, steepened and broken by the bed, whose slope counts `plunge` times. `place` is measured from the origin
    /// of the surf's grid, m.
    #[inline(always)]
    pub fn shaped(&self, still: &Still<S>, plunge: f32, place: Pair<S>, detail: Detail) -> Surge<S> {
        /// The step of the finite differences, in metres and in seconds.
        const STEP: f32 = 0.02;
        let (simd, depth, bed, mean) = (place.x.simd(), still.depth, still.depth_slope, 1.0 / (self.variance + 1e-20));
        let incoming = IncomingWave {
            height: self.height,
            excess: self.excess * mean,
            wavenumber: self.wavenumber * mean,
            slope: self.slope * mean * plunge,
        };
        // ω² = gk tanh kh, solved for h.
        let per_wavenumber = 1.0 / incoming.wavenumber.max(1e-9);
        let tanh = ((self.frequency * mean).squared() * per_wavenumber * (1.0 / GRAVITY as f32)).min(DEEPEST_TANH);
        let felt = (0.5 * LN_2 * ((1.0 + tanh) / (1.0 - tanh)).log2() * per_wavenumber).min(depth);
        let here = breaker(simd, &incoming, felt, place);
        if detail != Detail::Motion {
            return Surge { height: here.height, ..Surge::none(simd) };
        }
        let is_before_step = (depth - FELT_DEPTH_MARGIN * felt.max(0.0)).above(0.0);
        let (mut rates, felt_slope) = ([Pair::zero(simd); 3], Pair::zero(simd).if_else(is_before_step, bed));
        let steps = [(self.along_x, Vec2::X * STEP), (self.along_z, Vec2::Y * STEP), (self.rate, Vec2::ZERO)];
        for (rate, (change, step)) in rates.iter_mut().zip(steps) {
            let incoming = IncomingWave { height: self.height + change * STEP, ..incoming };
            let there = breaker(simd, &incoming, felt + felt_slope.along(step), place + Pair::splat(simd, step));
            *rate = Pair { x: there.height - here.height, y: there.front - here.front } * (1.0 / STEP);
        }
        let [along_x, along_z, rising] = rates;
        // The heading is shorter where trains oppose each other, so that water does not flow through a wall.
        let (heading, speed) =
            (self.heading * (1.0 / (self.wavenumber + 1e-20)), self.frequency * mean * per_wavenumber);
        let onward = onward_flow(&here, rising.x, speed.max(1e-3));
        let stretched = ((SWASH_FLOW_DEPTH - depth) / (SWASH_FLOW_DEPTH + here.front)).clamp(0.0, 1.0);
        let swash = (rising.y / (self.slope * mean).max(FLATTEST_SWASH)).clamp(-FASTEST_SWASH, FASTEST_SWASH);
        let flow = heading * (onward * depth.ease(0.0, SWASH_FLOW_DEPTH) + swash * stretched);
        // Water stays on the surface.
        let (slope, fastest) =
            (Pair { x: along_x.x, y: along_z.x }, FASTEST_RISE.x * speed - FASTEST_RISE.y * onward.abs());
        let upward = (rising.x + flow.x * slope.x + flow.y * slope.y).min(fastest).max(-fastest);
        Surge { height: here.height, slope, velocity: flow.with_up(upward) }
    }
}

/// The onward speed of the water at the surface, m/s, in a wave that travels at `speed`. `rising` is the rate of change
/// of its height.
///
/// Seen from the wave, water runs back along the surface. So however steep a face is, its water is little faster than
/// the wave. The roller goes with the wave.
#[inline(always)]
fn onward_flow<S: Simd>(wave: &Breaker<S>, rising: Lanes<S>, speed: Lanes<S>) -> Lanes<S> {
    // On a gentle slope the water moves at gη/c, less what the wave's own height adds to the depth.
    let linear = (GRAVITY as f32 * wave.height / speed.squared()).max(SLOWEST_TROUGH);
    let slipping = speed / (1.0 + linear) * (1.0 - wave.roller);
    speed - slipping * speed / (speed.squared() + rising.squared()).sqrt()
}
