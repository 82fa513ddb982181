//! Trains and breakers.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3};

use crate::math::ease;
use crate::shared::{
    BREAKER_INDEX, BREAKER_LEAN, BREAKING_RANGE, BREAKING_SHARPNESS, BROAD_LUMP_BEND, BROAD_LUMP_WAVE, DEEPEST_TANH,
    FELT_DEPTH_MARGIN, FINE_LUMP_BEND, FINE_LUMP_WAVE, GRAVITY, HANDOVER_DEPTHS, HIGHEST_RUN_UP, LEAN_RANGE,
    LUMP_BENDS, LUMP_WEIGHTS, MOST_RELATIVE_HEIGHT, ROLLER_EDGE, ROLLER_LUMPS, ROLLER_PHASE, RUN_UP_GAIN,
    SHOALED_HEIGHT, SHOALED_SHARPNESS, STEEP_SHARPNESS, SWASH_DEPTH, SWASH_THICKNESS, SWASH_WEDGE,
};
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
        let [mut total, mut excess, mut wavenumber, mut frequencies, mut drift] = [1e-20, 0.0, 0.0, 0.0, 0.0];
        let corners = surf.tile_grid.corners(position).filter(|_| inside > 0.0);
        for ((index, train), corners) in
            surf.trains.iter().enumerate().zip(std::iter::repeat(&corners).map_while(Option::as_ref))
        {
            let (band, word) = (train.band as usize, 4 * index);
            let Vec2 { x: gain, y: train_excess } = corners.mix(word + 3, unpack);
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
            excess += share * train_excess;
            wavenumber += share * k.length();
            frequencies += share * frequency;
            heading += share * k;
            drift += share * frequency / tanh.max(0.02);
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
            let incoming =
                IncomingWave { height: height + change, excess: excess / total, wavenumber: wavenumber / total };
            breaker(incoming, felt.0 + felt.1.dot(step), place + step)
        };
        let here = shape(Vec2::ZERO, Vec2::ZERO);
        self.height += weight * here.x;
        const STEP: f32 = 0.02;
        let ahead = Vec2::new(shape(along_x * STEP, Vec2::X * STEP).x, shape(along_z * STEP, Vec2::Y * STEP).x);
        let rising = (shape(rate * STEP, Vec2::ZERO) - here) / STEP;
        let fastest = (GRAVITY as f32 * (bed.0 + here.x).max(0.0)).sqrt();
        let orbit = heading / (wavenumber + 1e-20) * (here.x * drift / total).clamp(-fastest, fastest);
        let swash = (-bed.1 * rising.y / (bed.1.length_squared() + 1e-3)).clamp_length_max(5.0);
        let flow = orbit.lerp(swash, ease(0.3, 0.0, bed.0));
        self.slope += weight * (ahead - here.x) / STEP;
        self.velocity += weight * Vec3::new(flow.x, rising.x, flow.y);
    }
}

#[derive(Clone, Copy)]
pub(super) struct IncomingWave {
    pub height: Vec2,
    pub excess: f32,
    pub wavenumber: f32,
}

fn breaker(incoming: IncomingWave, depth: f32, place: Vec2) -> Vec2 {
    let amplitude = incoming.height.length().max(1e-9);
    let ratio = (2.0 * amplitude / depth.max(1e-4)).min(MOST_RELATIVE_HEIGHT);
    let breaking = ease(BREAKING_RANGE.x, BREAKING_RANGE.y, ratio * incoming.excess);
    let held = 0.5 * ratio * depth.max(0.0) / (1.0 + (ratio / BREAKER_INDEX).powi(8)).sqrt().sqrt().sqrt();
    let sharpness = (0.5 * incoming.wavenumber * amplitude)
        .min(STEEP_SHARPNESS)
        .max(SHOALED_SHARPNESS * (ratio / SHOALED_HEIGHT).min(1.0))
        .max(BREAKING_SHARPNESS * breaking);
    let lean = Vec2::from_angle(BREAKER_LEAN * ease(LEAN_RANGE.x, LEAN_RANGE.y, ratio * incoming.excess));

    let phase = incoming.height / amplitude;
    let from_face = phase.rotate(lean * Vec2::new(1.0, -1.0));
    let below = Vec2::X - sharpness * from_face;
    let wave = (1.0 - sharpness * sharpness) * phase.dot(below) / below.length_squared();
    let roller = breaking * ease(ROLLER_EDGE, 1.0, from_face.dot(Vec2::from_angle(ROLLER_PHASE)));

    let age = (-from_face.to_angle() / TAU).rem_euclid(1.0);
    let climbed = age.powf(0.75);
    let front = 4.0 * climbed * (1.0 - climbed) * highest_swash(amplitude * incoming.excess);
    let sheet = SWASH_THICKNESS * (1.0 - (-SWASH_WEDGE / SWASH_THICKNESS * (front + depth.min(0.0)).max(0.0)).exp());
    let swash = if depth < 0.0 { front.min(sheet - depth) } else { sheet * ease(SWASH_DEPTH, 0.0, depth) };
    Vec2::new(held * (wave + ROLLER_LUMPS * roller * lumps(place)) + swash, front)
}

fn highest_swash(amplitude: f32) -> f32 {
    HIGHEST_RUN_UP * (1.0 - (-RUN_UP_GAIN * amplitude).exp())
}

fn lumps(place: Vec2) -> f32 {
    LUMP_WEIGHTS.x * (place.dot(BROAD_LUMP_WAVE) + LUMP_BENDS.x * place.dot(BROAD_LUMP_BEND).sin()).sin()
        + LUMP_WEIGHTS.y * (place.dot(FINE_LUMP_WAVE) + LUMP_BENDS.y * place.dot(FINE_LUMP_BEND).sin()).sin()
}
