//! The crate's hashes, and the random numbers that are made from them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// The step of SplitMix64's counter: 2⁶⁴ over the golden ratio.
const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64 (Steele, Lea and Flood 2014). It is the same on every machine.
pub(crate) fn hash(value: u64) -> u64 {
    let value = value.wrapping_add(INCREMENT);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Tells values apart within one run of the program.
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A seeded stream of random numbers.
pub struct Random(u64);

impl Random {
    /// The same seed gives the same stream.
    pub fn new(seed: u64) -> Self {
        Self(hash(seed))
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(INCREMENT);
        hash(self.0)
    }

    /// Uniform from 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as u32 as f32 / (1 << 24) as f32
    }

    /// Uniform, with a mean of 0 and a variance of 1.
    pub fn noise(&mut self) -> f32 {
        (self.unit() - 0.5) * 12.0_f32.sqrt()
    }

    /// Between two bounds, with a density that goes as x^−`exponent`, which may not be 1.
    pub fn power_law(&mut self, [least, most]: [f32; 2], exponent: f32) -> f32 {
        let power = 1.0 - exponent;
        least * (1.0 + self.unit() * ((most / least).powf(power) - 1.0)).powf(1.0 / power)
    }
}
