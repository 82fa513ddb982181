//! Seeded noise on a plane, with features about one unit apart.

use bevy::math::{FloatExt, IVec2, Vec2, ivec2, vec2};

/// Turns and doubles each octave, so that no two lattices line up.
const NEXT_OCTAVE: Vec2 = vec2(1.62, 1.21);

/// One of many unrelated random fields.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    seed: u32,
    /// The lattice's period minus one. The period is a power of two.
    wrap: i32,
}

/// The nearest feature point of cellular noise.
pub(crate) struct Nearest {
    /// From the point to the place.
    pub offset: Vec2,
    /// How much farther the next nearest point is: 0 on the border between them.
    pub margin: f32,
    /// The point's own random numbers, from −1 to 1.
    pub traits: Vec2,
}

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self { seed: scramble(seed as u32 ^ scramble((seed >> 32) as u32)), wrap: -1 }
    }

    /// Another field, unrelated to this one and to those of any other `index`.
    pub fn fork(self, index: u32) -> Self {
        Self { seed: scramble(self.seed.wrapping_add(index).wrapping_add(0x9e37_79b9)), ..self }
    }

    /// Makes [`Self::smooth`] and [`Self::cellular`] repeat after `period`, a power of two.
    pub fn repeating(self, period: u32) -> Self {
        Self { wrap: period as i32 - 1, ..self }
    }

    /// Two numbers from −1 to 1 for each lattice point.
    #[inline]
    pub fn random(self, point: IVec2) -> Vec2 {
        let (x, y) = ((point.x & self.wrap) as u32, (point.y & self.wrap) as u32);
        let bits = scramble(self.seed ^ x.wrapping_mul(0x2c1b_3c6d).wrapping_add(y.wrapping_mul(0x297a_2d39)));
        vec2(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 32768.0
    }

    /// Gradient noise (Perlin 2002), within about ±1.
    pub fn smooth(self, at: Vec2) -> f32 {
        let (cell, t) = lattice_cell(at);
        let (x, y) = (cell.x, cell.y);
        let north_west = self.random(cell).dot(t);
        let north_east = self.random(ivec2(x + 1, y)).dot(t - Vec2::X);
        let south_west = self.random(ivec2(x, y + 1)).dot(t - Vec2::Y);
        let south_east = self.random(ivec2(x + 1, y + 1)).dot(t - Vec2::ONE);
        let blend = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        1.7 * north_west.lerp(north_east, blend.x).lerp(south_west.lerp(south_east, blend.x), blend.y)
    }

    /// Octaves of [`Self::smooth`], each half as high as the last.
    pub fn fractal(self, mut at: Vec2, octaves: u32) -> f32 {
        let (mut sum, mut weight) = (0.0, 0.8);
        for _ in 0..octaves {
            sum += weight * self.smooth(at);
            (at, weight) = (NEXT_OCTAVE.rotate(at) + 0.37, weight / 2.0);
        }
        sum
    }

    /// Sharp crests that are rougher than the hollows between them, from 0 to about 1.
    pub fn ridged(self, mut at: Vec2, octaves: u32) -> f32 {
        let (mut sum, mut weight) = (0.0, 0.62);
        for _ in 0..octaves {
            let crest = (1.05 - (self.smooth(at).powi(2) + 0.0025).sqrt()).powi(2);
            sum += weight * crest;
            (at, weight) = (NEXT_OCTAVE.rotate(at) + 0.37, weight * (0.2 + 0.3 * crest));
        }
        sum
    }

    /// A smooth displacement, within about ±1 each way.
    pub fn drift(self, at: Vec2, octaves: u32) -> Vec2 {
        vec2(self.fractal(at + 17.3, octaves), self.fractal(at - 41.7, octaves))
    }

    /// Cellular noise (Worley 1996).
    pub fn cellular(self, at: Vec2) -> Nearest {
        let (cell, t) = lattice_cell(at);
        let (mut nearest, mut offset, mut first, mut second) = (cell, t, f32::MAX, f32::MAX);
        for index in 0..9 {
            let step = ivec2(index % 3 - 1, index / 3 - 1);
            let from_point = t - step.as_vec2() - 0.5 - 0.45 * self.random(cell + step);
            let squared = from_point.length_squared();
            second = second.min(squared.max(first));
            if squared < first {
                (nearest, offset, first) = (cell + step, from_point, squared);
            }
        }
        Nearest { offset, margin: second.sqrt() - first.sqrt(), traits: self.fork(0).random(nearest) }
    }
}

/// The lattice cell that holds `at`, and the place within it.
#[inline]
pub(super) fn lattice_cell(at: Vec2) -> (IVec2, Vec2) {
    // Without SSE4, `floor` is a call to the C library, and slower than all the rest.
    let floor = |value: f32| value as i32 - i32::from(value < (value as i32) as f32);
    let cell = ivec2(floor(at.x), floor(at.y));
    (cell, at - cell.as_vec2())
}

/// MurmurHash3's 32-bit finaliser. It decides the ground of every saved scene with a `seed`, so it cannot change.
#[inline]
fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
    bits ^ bits >> 16
}
