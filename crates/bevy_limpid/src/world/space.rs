//! How the game's coordinates relate to the water's own, which are metres from a fixed origin.

use bevy::ecs::system::SystemParam;
use bevy::math::{DAffine3, DVec2, DVec3};
use bevy::prelude::*;

/// The still levels that are allowed, m. Far beyond them, an `f32` cannot resolve waves.
pub(super) const LEVELS: std::ops::RangeInclusive<f32> = -1e8..=1e8;

/// Where the game's origin lies on the sea, and how long its unit is.
///
/// Transforms, shapes, queries and events are in the game's units. Waves, wind, optics and densities stay in SI.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::water::space"]
pub struct WaterSpace {
    /// The game's origin in the water's own space, m.
    pub origin: DVec3,
    /// The length of the game's unit, m: 0.01 for a world in centimetres.
    pub metres_per_unit: f64,
}

impl Default for WaterSpace {
    fn default() -> Self {
        Self { origin: DVec3::ZERO, metres_per_unit: 1.0 }
    }
}

impl WaterSpace {
    /// Makes the point `new_origin` the game's origin. Subtract it from every root `Transform` in the same system, and
    /// waves, foam and wakes stay where they were.
    pub fn shift_origin(&mut self, new_origin: impl Into<DVec3>) {
        self.origin += new_origin.into() * self.metres_per_unit;
    }

    /// A point of the game's world, in the water's own space.
    pub fn to_water(&self, point: impl Into<DVec3>) -> DVec3 {
        self.origin + point.into() * self.metres_per_unit
    }

    /// A point of the water's own space, in the game's world.
    pub fn to_world(&self, point: DVec3) -> DVec3 {
        (point - self.origin) / self.metres_per_unit
    }

    pub(crate) fn to_water_xz(self, position: DVec2) -> DVec2 {
        self.origin.xz() + position * self.metres_per_unit
    }

    pub(crate) fn water_from_world(&self) -> DAffine3 {
        DAffine3::from_translation(self.origin) * DAffine3::from_scale(DVec3::splat(self.metres_per_unit))
    }

    pub(crate) fn unit(&self) -> f32 {
        self.metres_per_unit as f32
    }

    /// Itself, or the default if its numbers make no sense.
    pub(crate) fn checked(&self) -> Self {
        if self.origin.is_finite() && (1e-6..=1e6).contains(&self.metres_per_unit) {
            return *self;
        }
        warn_once!("WaterSpace needs a finite `origin` and a `metres_per_unit` from 1e-6 to 1e6, but is {self:?}");
        Self::default()
    }
}

/// Finds where entities now are, without waiting for transforms to be propagated.
#[derive(SystemParam)]
pub(crate) struct Placements<'w, 's> {
    transforms: TransformHelper<'w, 's>,
    space: Res<'w, WaterSpace>,
}

impl Placements<'_, '_> {
    /// From the entity's own space to the water's.
    pub fn of(&self, entity: Entity) -> DAffine3 {
        let place = self.transforms.compute_global_transform(entity);
        place.map_or(DAffine3::NAN, |place| self.space().water_from_world() * place.affine().as_daffine3())
    }

    pub fn space(&self) -> WaterSpace {
        self.space.checked()
    }

    /// `former`, if `now` differs from it only by the rounding that a shift of the origin brings.
    pub fn steadied(&self, now: DAffine3, former: Option<DAffine3>) -> DAffine3 {
        let is_rounding = |former: &DAffine3| {
            let rounding = 2.0 * f64::from(f32::EPSILON) * (now.translation - self.space().origin).abs();
            former.matrix3 == now.matrix3 && (former.translation - now.translation).abs().cmple(rounding).all()
        };
        former.filter(is_rounding).unwrap_or(now)
    }
}
