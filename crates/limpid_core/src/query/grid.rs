//! Reads a cascade between its samples, with a cubic B-spline.

use glam::{DMat2, DVec2, Vec3A, Vec4};

use crate::waves::cascade::{CASCADES, SIZE, WARP};

/// A vector at a point, and its derivatives along the world's x and z.
#[derive(Clone, Copy, Default)]
pub(super) struct Local {
    pub value: Vec3A,
    pub along_x: Vec3A,
    pub along_z: Vec3A,
}

impl std::ops::Add for Local {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            along_x: self.along_x + other.along_x,
            along_z: self.along_z + other.along_z,
        }
    }
}

impl std::ops::Mul<f32> for Local {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self { value: self.value * weight, along_x: self.along_x * weight, along_z: self.along_z * weight }
    }
}

/// One cascade's vector field, as spline coefficients.
#[derive(Debug)]
pub(super) struct Grid {
    tile_from_world: DMat2,
    warp: f64,
    /// A row for each step along the tile's first axis.
    coefficients: Vec<Vec3A>,
}

impl Grid {
    pub fn new(cascade: usize, coefficients: Vec<Vec3A>) -> Self {
        Self { tile_from_world: CASCADES[cascade].tile_from_world(), warp: CASCADES[cascade].warp, coefficients }
    }

    /// A bound on the field's vertical part: a spline stays within its coefficients.
    pub fn vertical_reach(&self) -> f32 {
        self.coefficients.iter().fold(0.0, |reach, coefficient| coefficient.y.abs().max(reach))
    }

    /// The field for the water that rests at `position`, m.
    pub fn at(&self, position: DVec2) -> Local {
        let tile = self.tile_from_world * position;
        let (shift, shear) = WARP.shift(tile);
        let texel = (tile + shift * self.warp) * SIZE as f64;
        let corner = texel.floor();
        let within = (texel - corner).as_vec2();
        let ((weights_u, rates_u), (weights_v, rates_v)) = (spline(within.x), spline(within.y));
        let wrap = |corner: f64, step: usize| (corner as i64 as usize).wrapping_add(step).wrapping_sub(1) % SIZE;
        let columns: [usize; 4] = std::array::from_fn(|step| wrap(corner.y, step));

        let (mut value, mut along_u, mut along_v) = (Vec3A::ZERO, Vec3A::ZERO, Vec3A::ZERO);
        for step in 0..4 {
            let row = &self.coefficients[wrap(corner.x, step) * SIZE..][..SIZE];
            let [a, b, c, d] = columns.map(|column| row[column]);
            let weigh = |weights: Vec4| a * weights.x + b * weights.y + c * weights.z + d * weights.w;
            let row_value = weigh(weights_v);
            value += row_value * weights_u[step];
            along_u += row_value * rates_u[step];
            along_v += weigh(rates_v) * weights_u[step];
        }
        let texel_from_world = ((DMat2::IDENTITY + shear * self.warp) * self.tile_from_world * SIZE as f64).as_mat2();
        Local {
            value,
            along_x: along_u * texel_from_world.x_axis.x + along_v * texel_from_world.x_axis.y,
            along_z: along_u * texel_from_world.y_axis.x + along_v * texel_from_world.y_axis.y,
        }
    }
}

/// The weights of the four coefficients round a point `t` of the way from the second to the third, and their rates.
fn spline(t: f32) -> (Vec4, Vec4) {
    const CUBIC: Vec4 = Vec4::new(-1.0 / 6.0, 0.5, -0.5, 1.0 / 6.0);
    const SQUARE: Vec4 = Vec4::new(0.5, -1.0, 0.5, 0.0);
    const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
    const CONSTANT: Vec4 = Vec4::new(1.0 / 6.0, 2.0 / 3.0, 1.0 / 6.0, 0.0);
    (((CUBIC * t + SQUARE) * t + LINEAR) * t + CONSTANT, (CUBIC * (3.0 * t) + SQUARE * 2.0) * t + LINEAR)
}
