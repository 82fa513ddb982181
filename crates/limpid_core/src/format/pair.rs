//! Values that are two numbers.

use std::ops::RangeInclusive;

use glam::{DVec2, UVec2};

use super::Value;
use crate::InputError;

impl Value<'_> {
    /// Two numbers, each within `range`.
    pub fn pair(self, range: RangeInclusive<f64>) -> Result<DVec2, InputError> {
        match self.items().as_deref() {
            Some([first, second]) => Ok(DVec2::new(first.within(&range)?, second.within(&range)?)),
            _ => Err(self.is_not("a list of two numbers", "[2, 16]")),
        }
    }

    /// Two numbers within `range`, or one that stands for both.
    pub fn pair_or_number(self, range: RangeInclusive<f64>) -> Result<DVec2, InputError> {
        if self.items().is_some() { self.pair(range) } else { self.within(&range).map(DVec2::splat) }
    }

    /// Two whole numbers, each within `range`.
    pub fn whole_pair(self, range: RangeInclusive<u32>) -> Result<UVec2, InputError> {
        let pair = self.pair(f64::from(*range.start())..=f64::from(*range.end()))?;
        if pair == pair.round() { Ok(pair.as_uvec2()) } else { Err(self.is_not("two whole numbers", "[513, 257]")) }
    }
}
