//! Sums a surf's trains at a point. The twin of the plugin's `surf/trains.wgsl`.

use glam::{DVec2, Vec2, Vec3};

use super::breakers::{Swell, breaker};
use crate::chart::unpack;
use crate::ease;
use crate::surf::{Band, Surf};
use crate::waves::GRAVITY;

/// Trains take over from the open sea between these depths, in their longest wavelengths.
const HANDOVER: [f32; 2] = [0.55, 0.3];

/// What a surf makes of the water at one point. Surfs add up, by weight.
#[derive(Clone, Copy, Default)]
pub(super) struct Surge {
    /// For each band: whether it has trains, and if so the share of the open sea's height that is left beside them.
    pub has_trains: Vec3,
    pub left: Vec3,
    /// Above the still level, m.
    pub height: f32,
    pub slope: Vec2,
    pub velocity: Vec3,
}

impl Surge {
    /// Adds `weight` of a surf. `bed` is the depth, m, and its rate along x and z.
    pub fn add(
        &mut self,
        surf: &Surf,
        weight: f32,
        position: DVec2,
        seconds: f64,
        bed: (f32, Vec2),
        is_shape_wanted: bool,
    ) {
        let has_trains = surf.wavelengths.map(|wavelength| f32::from(wavelength > 0.0));
        let beyond = (position - position.clamp(surf.sheet.grid().origin, surf.sheet.grid().region().max)).as_vec2();
        let inside = ease(surf.margin(), 0.0, beyond.length());
        let handed = has_trains
            * inside
            * surf.wavelengths.map(|length| ease(HANDOVER[0], HANDOVER[1], bed.0 / length.max(1.0)));

        let mut energy = Vec3::ZERO;
        let [mut height, mut along_x, mut along_z, mut rate, mut heading] = [Vec2::ZERO; 5];
        let [mut total, mut excess, mut wavenumber, mut drift] = [1e-20, 0.0, 0.0, 0.0];
        let corners = surf.sheet.corners(position).filter(|_| inside > 0.0);
        for ((index, train), corners) in
            surf.trains.iter().enumerate().zip(std::iter::repeat(&corners).map_while(Option::as_ref))
        {
            let (band, word) = (train.band as usize, 4 * index);
            let Vec2 { x: gain, y: overdue } = corners.mix(word + 3, unpack);
            energy[band] += train.variance() * gain * gain;
            // Authored waves are in step with the open sea's, and the others are independent of it.
            let gain = gain * if train.band == Band::Authored { handed[band] } else { handed[band].sqrt() };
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
            excess += share * overdue;
            wavenumber += share * k.length();
            heading += share * k;
            drift += share * frequency / tanh.max(0.02);
        }
        let shelter =
            Vec3::ONE.lerp((energy / surf.variances.max(Vec3::splat(1e-12))).map(f32::sqrt).min(Vec3::ONE), inside);
        let open = (1.0 - handed).map(f32::sqrt).with_z(1.0 - handed.z);
        self.has_trains += weight * has_trains;
        self.left += weight * has_trains * shelter * open;

        let place = (position - surf.sheet.grid().origin).as_vec2();
        let shape = |change: Vec2, step: Vec2| {
            let swell = Swell { height: height + change, excess: excess / total, wavenumber: wavenumber / total };
            breaker(swell, bed.0 + bed.1.dot(step), place + step)
        };
        let here = shape(Vec2::ZERO, Vec2::ZERO);
        self.height += weight * here.x;
        if is_shape_wanted {
            /// Metres and seconds.
            const STEP: f32 = 0.02;
            let ahead = Vec2::new(shape(along_x * STEP, Vec2::X * STEP).x, shape(along_z * STEP, Vec2::Y * STEP).x);
            let rising = (shape(rate * STEP, Vec2::ZERO) - here) / STEP;
            // Linear theory's orbits, no faster than a bore; and on the shore, the speed of the swash's front.
            let fastest = (GRAVITY as f32 * (bed.0 + here.x).max(0.0)).sqrt();
            let orbit = heading.normalize_or_zero() * (here.x * drift / total).clamp(-fastest, fastest);
            let swash = (-bed.1 * rising.y / (bed.1.length_squared() + 1e-3)).clamp_length_max(5.0);
            let flow = orbit.lerp(swash, ease(0.3, 0.0, bed.0));
            self.slope += weight * (ahead - here.x) / STEP;
            self.velocity += weight * Vec3::new(flow.x, rising.x, flow.y);
        }
    }
}
