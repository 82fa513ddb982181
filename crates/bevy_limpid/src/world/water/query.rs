//! Questions about the surface, answered on the CPU in the same frame.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Moment, RayHit, SurfacePoint};

use super::{DryPlaces, WaterSpace, WaterState};
use crate::WaterClock;
use crate::world::touch::Unbuilt;

/// Asks about the surface that is drawn. Every answer is `None` where there is no water, as on land
/// or inside a [`DryVolume`](crate::DryVolume). Where bodies lie one above another, the highest answers.
///
/// Positions are world (x, z), as a `Vec2` or a `DVec2`. Lengths are metres unless the [`WaterSpace`] has
/// another unit. The answers do not depend on any camera.
#[derive(SystemParam)]
pub struct WaterQuery<'w> {
    clock: Res<'w, WaterClock>,
    dry_places: Res<'w, DryPlaces>,
    space: Res<'w, WaterSpace>,
    state: Res<'w, WaterState>,
    unbuilt: Res<'w, Unbuilt>,
}

impl WaterQuery<'_> {
    /// The height, normal and velocity of the water now.
    pub fn surface_at(&self, position: impl Into<DVec2>) -> Option<SurfacePoint> {
        self.now().surface_at(position)
    }

    /// The world height of the water now, m. Cheaper than [`Self::surface_at`].
    pub fn height_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        self.now().height_at(position)
    }

    /// Where a ray first crosses the surface now, from above or below, within `max_distance`, m.
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32) -> Option<RayHit> {
        self.now().cast_ray(ray, max_distance)
    }

    /// How far under the surface a point is now, m. `None` in the air.
    pub fn depth_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        self.now().depth_at(point)
    }

    /// The density of the water that a point is in now, kg/m³. `None` in the air.
    pub fn density_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        self.now().density_at(point)
    }

    /// Whether the ground, a lake, a river or the sea over a coast has changed, and is still being baked. Until then the
    /// answers are those of the charts before. It is also true while the hull of a new mesh is being worked out.
    ///
    /// A tide, a drifting wind and things that keep moving do not count, so a loading screen can wait for it.
    pub fn is_surveying(&self) -> bool {
        self.state.is_surveying || self.unbuilt.any()
    }

    /// The water now, for a batch of questions.
    pub fn now(&self) -> WaterSnapshot {
        self.at(self.clock.now())
    }

    /// The water at any moment of the [`WaterClock`], past or future. Each new moment costs a set of FFTs.
    ///
    /// Dry places stay where they are now.
    pub fn at(&self, seconds: f64) -> WaterSnapshot {
        WaterSnapshot {
            water: self.state.at(seconds),
            dry_places: self.dry_places.clone(),
            space: self.space.checked(),
        }
    }
}

/// The water at one moment. It is cheap to clone, and can be sent to other threads.
#[derive(Clone, Debug)]
pub struct WaterSnapshot {
    water: Option<Arc<Moment>>,
    dry_places: DryPlaces,
    space: WaterSpace,
}

impl WaterSnapshot {
    /// The same water as if nothing kept it out, which is what a boat floats on.
    pub fn ignoring_dry_places(self) -> Self {
        Self { dry_places: DryPlaces::default(), ..self }
    }

    /// The water as `limpid_core` has it, in its own space and with no dry places. `None` in a world with no water.
    pub fn moment(&self) -> Option<&Moment> {
        self.water.as_deref()
    }

    fn in_water_space(&self, position: impl Into<DVec2>) -> Option<DVec2> {
        Some(self.space.to_water_xz(position.into())).filter(|position| position.is_finite())
    }

    fn outside_dry_places(&self, point: impl Into<DVec3>) -> Option<DVec3> {
        Some(self.space.to_water(point)).filter(|it| it.is_finite() && !self.dry_places.contain(*it))
    }

    /// A height of the water's own space as the game's, unless it is in a dry place.
    fn wet_height(&self, position: DVec2, height: f32) -> Option<f32> {
        let point = DVec3::new(position.x, height.into(), position.y);
        (!self.dry_places.contain(point)).then(|| self.space.to_world(point).y as f32)
    }

    fn wet_point(&self, position: DVec2, mut point: SurfacePoint) -> Option<SurfacePoint> {
        (point.height, point.velocity) = (self.wet_height(position, point.height)?, point.velocity / self.space.unit());
        Some(point)
    }

    /// How far under the surface a point is, m. `None` in the air.
    pub fn depth_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        Some(self.water.as_ref()?.depth(self.outside_dry_places(point)?)? / self.space.unit())
    }

    /// The density of the water that a point is in, kg/m³. `None` in the air.
    pub fn density_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        self.water.as_ref()?.density(self.outside_dry_places(point)?)
    }

    /// How deep the still water is, m, down to the [`Ground`](crate::Ground) or to a lake's or a river's `depth`.
    /// It is negative where swash has run up a shore.
    pub fn bed_depth_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        Some(self.water.as_ref()?.sample_with_bed(self.in_water_space(position)?)?.1.depth? / self.space.unit())
    }

    /// The height, normal and velocity of the water.
    pub fn surface_at(&self, position: impl Into<DVec2>) -> Option<SurfacePoint> {
        let position = self.in_water_space(position)?;
        self.wet_point(position, self.water.as_ref()?.sample(position)?)
    }

    /// The world height of the water, m. Cheaper than [`Self::surface_at`].
    pub fn height_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        let position = self.in_water_space(position)?;
        self.wet_height(position, self.water.as_ref()?.height(position)?)
    }

    /// [`Self::surface_at`] for each position in turn, several times faster than one by one.
    pub fn surfaces_at(
        &self,
        positions: impl IntoIterator<Item: Into<DVec2>>,
    ) -> impl Iterator<Item = Option<SurfacePoint>> {
        self.batch(positions, Moment::samples).map(|answer| answer.and_then(|(at, point)| self.wet_point(at, point)))
    }

    /// [`Self::height_at`] for each position in turn, several times faster than one by one.
    pub fn heights_at(&self, positions: impl IntoIterator<Item: Into<DVec2>>) -> impl Iterator<Item = Option<f32>> {
        self.batch(positions, Moment::heights).map(|answer| answer.and_then(|(at, height)| self.wet_height(at, height)))
    }

    fn batch<T>(
        &self,
        positions: impl IntoIterator<Item: Into<DVec2>>,
        ask: impl Fn(&Moment, &[DVec2]) -> Vec<Option<T>>,
    ) -> impl Iterator<Item = Option<(DVec2, T)>> {
        let positions: Vec<Option<DVec2>> = positions.into_iter().map(|it| self.in_water_space(it)).collect();
        let finite: Vec<DVec2> = positions.iter().flatten().copied().collect();
        let mut answers = self.water.as_ref().map_or_else(Vec::new, |water| ask(water, &finite)).into_iter();
        positions.into_iter().map(move |position| Some((position?, answers.next()??)))
    }

    /// Where a ray first crosses the surface, from above or below, within `max_distance`, m.
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32) -> Option<RayHit> {
        /// How far past a crossing in a dry place the ray starts again, m.
        const STEP: f64 = 0.01;
        let (water, direction, unit) = (self.water.as_ref()?, ray.direction.as_dvec3(), self.space.metres_per_unit);
        let mut gone: f64 = 0.0;
        loop {
            let origin = self.space.to_water(ray.origin) + direction * gone;
            let mut hit = water.cast_ray(origin, direction, f64::from(max_distance) * unit - gone)?;
            gone += hit.distance;
            if let Some(surface) = self.wet_point(hit.position.xz(), hit.surface) {
                (hit.distance, hit.position, hit.surface) = (gone / unit, self.space.to_world(hit.position), surface);
                return Some(hit);
            }
            gone += STEP;
        }
    }
}
