//! The line that a river follows.

#[cfg(feature = "reflect")]
use bevy_reflect::std_traits::ReflectDefault;
use glam::{DVec3, Vec3Swizzles};

use super::{DEPTHS, OutOfRange};

/// A river's way from source to mouth.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Default))]
pub struct Course {
    /// Points on its surface, m. A smooth curve joins them.
    pub path: Vec<DVec3>,
    /// From bank to bank, m.
    pub width: f32,
    /// Its greatest depth, m. With `None` it reaches down to the ground, except where it is high above the ground, as
    /// on an aqueduct. There it has its [natural depth](Self::natural_depth).
    pub depth: Option<f32>,
    /// The speed of the current in midstream, m/s.
    pub speed: f32,
}

impl Default for Course {
    fn default() -> Self {
        Self { path: Vec::new(), width: 10.0, depth: None, speed: 1.0 }
    }
}

impl Course {
    /// The longest river, in its own widths.
    pub(crate) const MAX_WIDTHS: f32 = 20_000.0;

    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("path count", self.path.len() as f32, 2.0..=1e5)?;
        self.path
            .iter()
            .try_for_each(|point| OutOfRange::check("path", point.abs().element_sum() as f32, 0.0..=3e9))?;
        OutOfRange::check("width", self.width, 0.1..=5000.0)?;
        self.depth.map_or(Ok(()), |depth| OutOfRange::check("depth", depth, DEPTHS))?;
        OutOfRange::check("speed", self.speed, 0.0..=20.0)?;
        let length: f64 = self.path.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
        OutOfRange::check("path length", length as f32, 0.01..=Self::MAX_WIDTHS * self.width)
    }

    /// The depth of a full channel of this width, m: 1 m at 4 m wide, and 5 m at 100 m. Depth grows as a power of width
    /// (Leopold and Maddock 1953). The figures are rounded, and on the deep side, so that things have room to float.
    pub fn natural_depth(&self) -> f32 {
        0.5 * self.width.sqrt()
    }

    /// Points along the curve, about `step` metres apart. Where the path would climb, the water stays level.
    pub fn centreline(&self, step: f64) -> Vec<DVec3> {
        let mut path = self.path.clone();
        path.dedup_by(|next, last| next.xz().distance(last.xz()) < 1e-3);
        for index in 1..path.len() {
            path[index].y = path[index].y.min(path[index - 1].y);
        }
        let lengths: Vec<f64> = path.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).collect();
        let chord = |index: usize| (path[index + 1] - path[index]) / lengths[index];
        // The tangent, per metre. The harmonic mean of the falls keeps the curve from ever rising (Fritsch and Butland
        // 1984).
        let tangent = |index: usize| {
            let (before, after) = (chord(index.max(1) - 1), chord(index.min(lengths.len() - 1)));
            before.midpoint(after).with_y(2.0 * before.y * after.y / (before.y + after.y).min(-1e-12))
        };
        let pieces = lengths.iter().enumerate().flat_map(|(index, &length)| {
            let (start, end, count) = (path[index], path[index + 1], (length / step).ceil().max(1.0));
            let [out, back] = [index, index + 1].map(|index| tangent(index) * length - (end - start));
            (0..count as u32).map(move |piece| {
                let t = f64::from(piece) / count;
                start.lerp(end, t) + (out * (1.0 - t) - back * t) * t * (1.0 - t)
            })
        });
        pieces.chain(path.last().copied()).collect()
    }
}
