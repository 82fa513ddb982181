//! Gerstner waves at one time.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::{DVec2, Vec2};

use super::decay::Decay;
use super::grid::Linearised;
use super::places::Places;
use crate::lanes::{Lanes, Pair, Triple};
use crate::waves::Trochoid;

/// The Gerstner waves of one body.
#[derive(Debug, Default)]
pub(super) struct Orbits {
    waves: Vec<Orbit>,
    /// The sums of the amplitudes of the long waves and of the others, m.
    pub amplitudes: Vec2,
}

#[derive(Debug)]
struct Orbit {
    cycles_per_metre: DVec2,
    cycles_at_origin: f64,
    /// Rad/m.
    wave_vector: Vec2,
    /// Rad/s.
    angular_frequency: f32,
    /// Metres.
    amplitude: f32,
    direction: Vec2,
    is_long: bool,
}

impl Orbits {
    pub fn new(trochoids: &[Trochoid], seconds: f64) -> Self {
        let orbit = |wave: &Trochoid| Orbit {
            cycles_per_metre: wave.wave_vector / TAU,
            cycles_at_origin: wave.phase(DVec2::ZERO, seconds) / TAU,
            wave_vector: wave.wave_vector.as_vec2(),
            angular_frequency: wave.angular_frequency as f32,
            amplitude: wave.amplitude as f32,
            direction: wave.wave_vector.normalize().as_vec2(),
            is_long: wave.is_long(),
        };
        Self { waves: trochoids.iter().map(orbit).collect(), amplitudes: Trochoid::amplitudes(trochoids) }
    }

    pub fn is_empty(&self) -> bool {
        self.waves.is_empty()
    }

    /// `weights` are those of the long waves and of the others.
    #[simd]
    pub fn add_displacement<S: Simd>(&self, rest: &Places<S>, weights: Pair<S>, sum: &mut Linearised<S>) {
        for wave in &self.waves {
            let ((value, rate), k) = (wave.at(rest), wave.wave_vector);
            sum.add(&Linearised { value, along_x: rate * k.x, along_z: rate * k.y }, wave.weight(weights));
        }
    }

    #[simd]
    pub fn add_velocity<S: Simd>(&self, rest: &Places<S>, weights: Pair<S>, decay: Option<Decay>, sum: &mut Triple<S>) {
        for wave in &self.waves {
            let velocity = wave.at(rest).1 * (wave.weight(weights) * -wave.angular_frequency);
            *sum += match decay {
                Some(decay) => {
                    Decay::applied(decay.of(Lanes::splat(rest.token(), wave.wave_vector.length())), velocity)
                }
                None => velocity,
            };
        }
    }
}

impl Orbit {
    /// The displacement round its circle, and the derivative of that with phase.
    #[inline(always)]
    fn at<S: Simd>(&self, rest: &Places<S>) -> (Triple<S>, Triple<S>) {
        let Pair { x: cos, y: sin } =
            rest.phase(self.cycles_per_metre, self.cycles_at_origin).cos_sin() * self.amplitude;
        let back = Pair::splat(rest.token(), -self.direction);
        ((back * sin).with_up(cos), (back * cos).with_up(-sin))
    }

    #[inline(always)]
    fn weight<S: Simd>(&self, weights: Pair<S>) -> Lanes<S> {
        if self.is_long { weights.x } else { weights.y }
    }
}
