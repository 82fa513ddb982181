//! Local control of the water.

use std::sync::Arc;

use glam::{DAffine3, DVec3, UVec2, Vec2, Vec3Swizzles, Vec4};

use super::OutOfRange;
use crate::math::ease;
use crate::shared::{PAINTED_RANGE, PAINTED_ZERO};

/// A picture that lies over an [`Influence`]'s box, with its first row at the least z.
#[derive(Clone, Debug, PartialEq)]
pub struct Painting {
    size: UVec2,
    texels: Arc<Vec<u32>>,
}

impl Painting {
    /// The most texels along a side.
    pub const MAX_SIDE: u32 = 4096;

    /// `texel` gives the red, green, blue and alpha at a column and a row.
    pub fn new(size: UVec2, texel: impl Fn(u32, u32) -> [u8; 4]) -> Result<Self, OutOfRange> {
        (0..2).try_for_each(|axis| OutOfRange::check("map size", size[axis] as f32, 1.0..=Self::MAX_SIDE as f32))?;
        let places = (0..size.y).flat_map(|row| (0..size.x).map(move |column| (column, row)));
        Ok(Self {
            size,
            texels: Arc::new(places.map(|(column, row)| u32::from_le_bytes(texel(column, row))).collect()),
        })
    }

    /// Columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Row by row, with red in the lowest byte.
    #[doc(hidden)]
    pub fn texels(&self) -> &Arc<Vec<u32>> {
        &self.texels
    }

    /// Red, green, blue and alpha from 0 to 1, at a point from −½ to ½.
    pub fn at(&self, point: Vec2) -> Vec4 {
        let at = ((point + 0.5) * self.size.as_vec2() - 0.5).max(Vec2::ZERO);
        let texel = |step: UVec2| {
            let UVec2 { x, y } = (at.as_uvec2() + step).min(self.size - 1);
            Vec4::from_array(self.texels[(y * self.size.x + x) as usize].to_le_bytes().map(f32::from)) / 255.0
        };
        let within = at.fract();
        texel(UVec2::ZERO)
            .lerp(texel(UVec2::X), within.x)
            .lerp(texel(UVec2::Y).lerp(texel(UVec2::ONE), within.x), within.y)
    }
}

/// Steers, calms or adds foam to any water whose still surface lies within a box.
#[derive(Clone, Debug, PartialEq)]
pub struct Influence {
    /// From the world to the box, which is 1 wide and centred on the origin.
    pub box_from_world: DAffine3,
    /// Whether it is the upright cylinder within the box.
    pub is_round: bool,
    /// The share of the way from its side to its middle over which it comes to full strength.
    pub feather: f32,
    /// Multiplies its strength by the picture's red and alpha.
    pub map: Option<Painting>,
    /// The current that it sets, m/s, as world (x, z).
    pub flow: Option<Vec2>,
    /// In place of `flow`: red and green are the current along the box's x and z, with 128 for none, and the number is
    /// the speed at 255, m/s.
    pub flow_map: Option<(Painting, f32)>,
    /// The share of the waves' height that it takes away.
    pub calm: f32,
    /// The foam that it adds, from 0 to 1.
    pub foam: f32,
}

impl Default for Influence {
    /// A box of 1 m at the origin, which does nothing.
    fn default() -> Self {
        Self {
            box_from_world: DAffine3::IDENTITY,
            is_round: false,
            feather: 0.0,
            map: None,
            flow: None,
            flow_map: None,
            calm: 0.0,
            foam: 0.0,
        }
    }
}

impl Influence {
    /// Checks that every value is finite and within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("1 / size", self.box_from_world.matrix3.determinant().abs().cbrt() as f32, 1e-7..=1e3)?;
        OutOfRange::check("position", self.box_from_world.translation.length() as f32, 0.0..=f32::MAX)?;
        OutOfRange::check("flow", self.flow.map_or(0.0, Vec2::length), 0.0..=20.0)?;
        OutOfRange::check("flow_speed", self.flow_map.as_ref().map_or(0.0, |(_, speed)| *speed), 0.0..=20.0)?;
        [("feather", self.feather), ("calm", self.calm), ("foam", self.foam)]
            .into_iter()
            .try_for_each(|(field, share)| OutOfRange::check(field, share, 0.0..=1.0))
    }

    /// The box's x and z in the world, as unit (x, z).
    #[doc(hidden)]
    pub fn axes(&self) -> [Vec2; 2] {
        [0, 2].map(|axis| self.box_from_world.matrix3.row(axis).xz().normalize_or_zero().as_vec2())
    }

    /// Its strength at a point, from 0 to 1, and the current that it sets there.
    pub(crate) fn at(&self, point: DVec3) -> Option<(f32, Option<Vec2>)> {
        let local = self.box_from_world.transform_point3(point).as_vec3();
        let from_middle = 2.0 * if self.is_round { local.xz().length() } else { local.xz().abs().max_element() };
        (from_middle < 1.0 && local.y.abs() <= 0.5).then(|| {
            let painted = self.map.as_ref().map_or(Vec4::ONE, |map| map.at(local.xz()));
            let mapped = self.flow_map.as_ref().map(|(map, speed)| {
                let (along, [x, z]) =
                    ((map.at(local.xz()) * 255.0 - PAINTED_ZERO) / PAINTED_RANGE * *speed, self.axes());
                x * along.x + z * along.y
            });
            (ease(0.0, self.feather.max(1e-4), 1.0 - from_middle) * painted.x * painted.w, mapped.or(self.flow))
        })
    }
}
