//! The cascades as textures, for a renderer that has no compute shaders. They match those that the GPU would make.

use glam::Vec4;
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::synthesis::{Quantity, tile_of};
use super::tile::{STRIDE, Tile};
use crate::Sea;
use crate::shared::CASCADE_SIZE;
use crate::waves::cascade::AREA;

/// One cascade's field at one time: four numbers a texel, row by row.
pub struct Raster(Vec<Vec4>);

impl Raster {
    /// Only the first this many cascades can be rastered.
    pub const CASCADES: usize = crate::waves::TABLED;

    fn of(tile: &Tile) -> Self {
        let texel = |index: usize| {
            Vec4::from_slice(&tile.numbers()[index % CASCADE_SIZE * STRIDE + index / CASCADE_SIZE * 3..])
        };
        Self((0..AREA).map(texel).collect())
    }

    /// The coefficients of a cubic spline for x, y and z, m. The fourth number means nothing.
    pub fn displacement(sea: &Sea, seconds: f64, cascade: usize) -> Self {
        Self::of(&tile_of(sea, seconds, &sea.statistics(seconds), cascade, Quantity::Displacement))
    }

    /// The slopes along x and z, the compression, and the memory of breaking. They are prefiltered for a cubic spline,
    /// or else for a bilinear filter.
    ///
    /// `memory` is the greatest recent compression at each texel, in standard deviations. `forgotten` is subtracted
    /// from it first.
    pub fn slopes(
        sea: &Sea,
        seconds: f64,
        cascade: usize,
        is_splined: bool,
        memory: &mut [f32],
        forgotten: f32,
    ) -> Self {
        let statistics = sea.statistics(seconds);
        let per_deviation = statistics.cascades[cascade].slope_variance().max(1e-12).sqrt().recip() as f32;
        let mut raster = Self::of(&tile_of(sea, seconds, &statistics, cascade, Quantity::Slope { is_splined }));
        for (texel, remembered) in raster.0.iter_mut().zip(memory) {
            *remembered = (texel.y * per_deviation).max(*remembered - forgotten);
            *texel = Vec4::new(texel.x, texel.z, texel.y, *remembered);
        }
        raster
    }

    /// The next mip, through a [1 3 3 1] tent each way.
    #[must_use]
    pub fn halved(&self) -> Self {
        let side = self.0.len().isqrt();
        let tent = |at: &dyn Fn(usize) -> Vec4, first: usize| {
            (at((first + side - 1) & (side - 1)) + 3.0 * (at(first) + at(first + 1)) + at((first + 2) & (side - 1)))
                / 8.0
        };
        let mut halved = Vec::with_capacity(side * side / 4);
        for y in (0..side).step_by(2) {
            let row: Vec<Vec4> = (0..side).map(|x| tent(&|y| self.0[y * side + x], y)).collect();
            halved.extend((0..side).step_by(2).map(|x| tent(&|x| row[x], x)));
        }
        Self(halved)
    }

    /// The bits of its numbers as half floats.
    pub fn to_halves(&self) -> Vec<u16> {
        let (numbers, mut bits): (Vec<[f32; 4]>, _) =
            (self.0.iter().map(Vec4::to_array).collect(), vec![0; 4 * self.0.len()]);
        half::slice::HalfBitsSliceExt::reinterpret_cast_mut::<f16>(&mut bits[..])
            .convert_from_f32_slice(numbers.as_flattened());
        bits
    }
}
