//! Trains and breakers.

use std::f32::consts::TAU;

use glam::{DVec2, FloatExt, Vec2, Vec3};

use crate::math::ease;
use crate::shared::*;
use crate::surf::{Band, Surf};
use crate::water_map::unpack;

#[derive(Clone, Copy, Default)]
pub(super) struct Surge {
    pub has_trains: Vec3,
    pub left: Vec3,
    pub height: f32,
    pub slope: Vec2,
    pub velocity: Vec3,
}

impl Surge {
    pub fn add(&mut self, surf: &Surf, weight: f32, position: DVec2, seconds: f64, bed: (f32, Vec2)) {
        let has_trains = surf.wavelengths.map(|wavelength| f32::from(wavelength > 0.0));
        let beyond =
            (position - position.clamp(surf.tile_grid.grid().origin, surf.tile_grid.grid().region().max)).as_vec2();
        let inside = ease(surf.margin(), 0.0, beyond.length());
        let handed = has_trains
            * inside
            * surf.wavelengths.map(|length| ease(HANDOVER_DEPTHS.y, HANDOVER_DEPTHS.x, bed.0 / length.max(1.0)));

        let mut energy = Vec3::ZERO;
        let [mut height, mut along_x, mut along_z, mut rate, mut heading] = [Vec2::ZERO; 5];
        let [mut total, mut excess, mut wavenumber, mut frequencies, mut slope] = [1e-20, 0.0, 0.0, 0.0, 0.0];
        let corners = surf.tile_grid.corners(position).filter(|_| inside > 0.0);
        for ((index, train), corners) in
            surf.trains.iter().enumerate().zip(std::iter::repeat(&corners).map_while(Option::as_ref))
        {
            let (band, word) = (train.band as usize, 4 * index);
            let gain = corners.mix(word + 3, unpack).x;
            let [train_excess, train_slope] =
                [16, 24].map(|shift| corners.mix(word + 3, |word| f32::from((word >> shift) as u8) / 255.0).powi(2));
            if train.band != Band::Echo {
                energy[band] += train.variance() * gain * gain;
            }
            let gain = gain
                * match train.band {
                    Band::Long | Band::Short => handed[band].sqrt(),
                    Band::Authored => handed[band],
                    Band::Echo => inside,
                };
            if gain < 1e-4 {
                continue;
            }
            let (deep, frequency, direction) =
                (train.wavenumber() as f32, train.angular_frequency as f32, train.direction.as_vec2());
            let shares = |word: u32| Vec2::new(f32::from(word as i16), f32::from((word >> 16) as i16)) / 32_767.0;
            let onward =
                Vec2::new(beyond.dot(direction) * 2.0 * frequency / GRAVITY as f32, beyond.dot(direction.perp()));
            let group = corners.mix(word + 1, shares) * train.scales + onward;
            let phase = corners.mix(word, f32::from_bits) + deep * beyond.dot(direction);
            let k = corners.mix(word + 2, unpack);
            let tanh = (deep / k.length().max(1e-6)).min(1.0);
            let (per_delay, per_lateral) = (k / (frequency * (1.0 - 0.5 * tanh * tanh)), k.normalize_or_zero().perp());
            for wave in &train.waves {
                let angle = phase + wave.per_delay * group.x + wave.per_lateral * group.y + wave.phase(seconds);
                let part = gain * wave.amplitude * Vec2::from_angle(angle);
                let wave_vector = k + wave.per_delay * per_delay + wave.per_lateral * per_lateral;
                height += part;
                along_x += part.perp() * wave_vector.x;
                along_z += part.perp() * wave_vector.y;
                rate -= part.perp() * wave.angular_frequency as f32;
            }
            let share = train.variance() * gain * gain;
            total += share;
            excess += share * 1_f32.lerp(MOST_EXCESS, train_excess);
            wavenumber += share * k.length();
            frequencies += share * frequency;
            heading += share * k;
            slope += share * train_slope;
        }
        let shelter =
            Vec3::ONE.lerp((energy / surf.variances.max(Vec3::splat(1e-12))).map(f32::sqrt).min(Vec3::ONE), inside);
        let open = (1.0 - handed).map(f32::sqrt).with_z(1.0 - handed.z);
        self.has_trains += weight * has_trains;
        self.left += weight * has_trains * shelter * open;

        let place = (position - surf.tile_grid.grid().origin).as_vec2();
        let tanh = (frequencies / total).powi(2) / (GRAVITY as f32 * wavenumber / total).max(1e-9);
        let implied = tanh.min(DEEPEST_TANH).atanh() / (wavenumber / total).max(1e-9);
        let felt = (implied.min(bed.0), if bed.0 > FELT_DEPTH_MARGIN * implied { Vec2::ZERO } else { bed.1 });
        let shape = |change: Vec2, step: Vec2| {
            let incoming = IncomingWave {
                height: height + change,
                excess: excess / total,
                wavenumber: wavenumber / total,
                slope: surf.plunge * slope / total,
            };
            breaker(incoming, felt.0 + felt.1.dot(step), place + step)
        };
        let here = shape(Vec2::ZERO, Vec2::ZERO);
        self.height += weight * here.x;
        const STEP: f32 = 0.02;
        let ahead = Vec2::new(shape(along_x * STEP, Vec2::X * STEP).x, shape(along_z * STEP, Vec2::Y * STEP).x);
        let rising = (shape(rate * STEP, Vec2::ZERO) - here) / STEP;
        let (heading, speed) = (heading / (wavenumber + 1e-20), (frequencies / (wavenumber + 1e-29)).max(1e-3));
        let linear = (GRAVITY as f32 * here.x / speed.powi(2)).max(SLOWEST_TROUGH);
        let (orbital, tangent) =
            (speed * linear / (1.0 + linear), Vec2::new(speed, rising.x).normalize() * (1.0 - here.z));
        let swash = (rising.y / (slope / total).max(FLATTEST_SWASH)).clamp(-FASTEST_SWASH, FASTEST_SWASH)
            * ((SWASH_FLOW_DEPTH - bed.0) / (SWASH_FLOW_DEPTH + here.y)).clamp(0.0, 1.0);
        let (onward, slope) = (speed - (speed - orbital) * tangent.x, (ahead - here.x) / STEP);
        let flow = heading * (onward * ease(0.0, SWASH_FLOW_DEPTH, bed.0) + swash);
        let fastest = FASTEST_RISE.x * speed - FASTEST_RISE.y * onward.abs();
        self.slope += weight * slope;
        self.velocity += weight * Vec3::new(flow.x, (rising.x + flow.dot(slope)).clamp(-fastest, fastest), flow.y);
    }
}

#[derive(Clone, Copy)]
pub(super) struct IncomingWave {
    pub height: Vec2,
    pub excess: f32,
    pub wavenumber: f32,
    pub slope: f32,
}

/// The height, the swash's front and the roller.
fn breaker(incoming: IncomingWave, depth: f32, place: Vec2) -> Vec3 {
    let (amplitude, within) = (incoming.height.length().max(1e-9), |range: Vec2, value| ease(range.x, range.y, value));
    let ratio = (2.0 * amplitude / depth.max(1e-4)).min(MOST_RELATIVE_HEIGHT);
    let unbroken = (ratio * incoming.excess).max(1e-6);
    let breaking = within(BREAKING_RANGE, unbroken);
    let similarity = incoming.slope * (TAU / unbroken).sqrt() / (incoming.wavenumber * depth).max(1e-4);
    let plunging = within(PLUNGING_SIMILARITY, similarity) * (1.0 - within(SURGING_SIMILARITY, similarity));
    let progress =
        (1.0 - PLUNGE_ONSET / unbroken) / (PLUNGE_GROWTH * incoming.slope.clamp(PLUNGE_SLOPES.x, PLUNGE_SLOPES.y));
    let rearing =
        plunging * ease(BREAKING_RANGE.x, PLUNGE_ONSET, unbroken) * (1.0 - within(SINKING_PROGRESS, progress));
    let (reared, index) = (ratio.lerp(unbroken, rearing), BREAKER_INDEX.lerp(PLUNGING_INDEX, rearing));
    let held = 0.5 * reared * depth.max(0.0) / (1.0 + (reared / index).powi(8)).powf(0.125);
    let sharpness_of = |face: f32| (2.0 / (1.0 + face * incoming.wavenumber * held) - 1.0).max(0.0);
    let sharpness = (0.5 * incoming.wavenumber * amplitude)
        .min(STEEP_SHARPNESS)
        .max(SHOALED_SHARPNESS * (ratio / SHOALED_HEIGHT).min(1.0))
        .max(BREAKING_SHARPNESS.min(sharpness_of(ROLLER_FACE)) * breaking)
        .lerp(sharpness_of(PLUNGING_FACE), rearing);
    let lean = Vec2::from_angle(BREAKER_LEAN * ease(LEAN_RANGE.x, LEAN_RANGE.y, ratio * incoming.excess));

    let phase = incoming.height / amplitude;
    let from_face = phase.rotate(lean * Vec2::new(1.0, -1.0));
    let below = Vec2::X - sharpness * from_face;
    let wave = (1.0 - sharpness * sharpness) * phase.dot(below) / below.length_squared();
    let round = 2.0 * ((1.0 + sharpness) / (1.0 - sharpness) * (0.5 * from_face.to_angle()).tan()).atan();
    let roller = breaking.lerp(within(LANDING_PROGRESS, progress), plunging) * within(ROLLER_EDGES, round.cos());

    let age = (-from_face.to_angle() / TAU).rem_euclid(1.0);
    let climbed = age.powf(0.75);
    let front = 4.0 * climbed * (1.0 - climbed) * highest_swash(amplitude * incoming.excess);
    let sheet = SWASH_THICKNESS * (1.0 - (-SWASH_WEDGE / SWASH_THICKNESS * (front + depth.min(0.0)).max(0.0)).exp());
    let swash = if depth < 0.0 { front.min(sheet - depth) } else { sheet * ease(SWASH_DEPTH, 0.0, depth) };
    Vec3::new(held * (wave + ROLLER_LUMPS * roller * lumps(place)) + swash, front, roller)
}

fn highest_swash(amplitude: f32) -> f32 {
    HIGHEST_RUN_UP * (1.0 - (-RUN_UP_GAIN * amplitude).exp())
}

fn lumps(place: Vec2) -> f32 {
    LUMP_WEIGHTS.x * (place.dot(BROAD_LUMP_WAVE) + LUMP_BENDS.x * place.dot(BROAD_LUMP_BEND).sin()).sin()
        + LUMP_WEIGHTS.y * (place.dot(FINE_LUMP_WAVE) + LUMP_BENDS.y * place.dot(FINE_LUMP_BEND).sin()).sin()
}
