//! Ground made from a seed: a beach, a harbour, a port, a reef, a lake's basin and a river's valley.
//!
//! Every length and weight in these shapes is tuned by eye, unless its comment says otherwise. Lengths are metres.

mod beach;
mod erosion;
mod harbour;
mod lake;
mod noise;
mod port;
mod reef;
#[cfg(test)]
mod tests;
mod valley;

use bevy::math::{UVec2, Vec2};
use limpid_core::Heightmap;

pub(crate) use self::beach::beach;
pub(crate) use self::erosion::mountains;
pub(crate) use self::harbour::harbour;
pub(crate) use self::lake::lake;
pub(crate) use self::noise::Noise;
pub(crate) use self::port::port;
pub(crate) use self::reef::reef;
pub(crate) use self::valley::{gully, valley};

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lesser.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at an `offset` of 0, and 1/e at `width`.
fn bell(offset: f32, width: f32) -> f32 {
    (-(offset / width).powi(2)).exp()
}

/// The greater of two heights, with the crease between them filled where they are within `blend`.
fn smooth_max(a: f32, b: f32, blend: f32) -> f32 {
    a.max(b) + (blend - (a - b).abs()).max(0.0).powi(2) / (4.0 * blend)
}

fn square_map(side: u32, cell: f32, height: impl Fn(Vec2) -> f32) -> Heightmap {
    Heightmap::from_fn(UVec2::splat(side), Vec2::splat(cell), height).expect("a landform's size is within range")
}
