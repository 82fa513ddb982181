//! Queries on the water at one time, in the game's own units and entities.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Choice, Chosen, Moment};

use super::answers::{RayHit, SurfacePoint};
use super::dry::DryPlaces;
use super::state::{Look, WaterState};
use crate::world::space::WaterSpace;

/// The water at one time. It is cheap to clone, and can be sent to other threads.
#[derive(Clone, Debug)]
pub struct WaterSnapshot {
    water: Option<Arc<Moment>>,
    dry_places: DryPlaces,
    space: WaterSpace,
    /// For the entity of each body.
    looks: Arc<[Option<Look>]>,
    /// `None` if the one body that is asked for has no water.
    choice: Option<Choice>,
}

impl WaterSnapshot {
    pub(super) fn new(state: &WaterState, seconds: f64, dry_places: DryPlaces, space: WaterSpace) -> Self {
        Self { water: state.at(seconds), dry_places, space, looks: state.looks.clone(), choice: Some(Choice::Highest) }
    }

    /// The same water, in which only this [`Ocean`](crate::Ocean), [`Lake`](crate::Lake) or [`River`](crate::River)
    /// answers. Any other entity has no water. It replaces an earlier [`Self::nearest`].
    #[must_use]
    pub fn only(self, body: Entity) -> Self {
        let index = self.looks.iter().position(|look| look.is_some_and(|it| it.entity == body));
        Self { choice: index.map(Choice::Only), ..self }
    }

    /// The same water, in which the body whose surface is nearest to this world height answers for each (x, z), and not
    /// the highest. It replaces an earlier [`Self::only`].
    #[must_use]
    pub fn nearest(self, height: f32) -> Self {
        Self { choice: Some(Choice::Nearest(self.space.to_water(Vec3::Y * height).y as f32)), ..self }
    }

    /// The same water with no dry places, which is what a boat floats on.
    pub fn ignoring_dry_places(self) -> Self {
        Self { dry_places: DryPlaces::default(), ..self }
    }

    /// The water as `limpid_core` has it, in its own space and with no dry places. `None` in a world with no water.
    pub fn moment(&self) -> Option<&Moment> {
        self.water.as_deref()
    }

    fn chosen(&self) -> Option<Chosen<'_>> {
        Some(self.water.as_ref()?.choose(self.choice?))
    }

    fn entity_of(&self, body: usize) -> Option<Entity> {
        self.looks.get(body)?.map(|look| look.entity)
    }

    fn in_water_space(&self, position: impl Into<DVec2>) -> Option<DVec2> {
        Some(self.space.to_water_xz(position.into())).filter(|position| position.is_finite())
    }

    fn outside_dry_places(&self, point: impl Into<DVec3>) -> Option<DVec3> {
        Some(self.space.to_water(point)).filter(|it| it.is_finite() && !self.dry_places.contain(*it))
    }

    /// Converts a height to the game's space. `None` if that point is in a dry place.
    fn wet_height(&self, position: DVec2, height: f32) -> Option<f32> {
        let point = DVec3::new(position.x, height.into(), position.y);
        (!self.dry_places.contain(point)).then(|| self.space.to_world(point).y as f32)
    }

    fn wet_point(&self, position: DVec2, point: limpid_core::SurfacePoint) -> Option<SurfacePoint> {
        let (height, body) = (self.wet_height(position, point.height)?, self.entity_of(point.body)?);
        Some(SurfacePoint { height, normal: point.normal, velocity: point.velocity / self.space.unit(), body })
    }

    /// How far under the surface a point is, m. `None` in the air.
    pub fn depth_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        Some(self.chosen()?.immersion(self.outside_dry_places(point)?)?.1 / self.space.unit())
    }

    /// The body of water that a point is in. `None` in the air.
    pub fn body_at(&self, point: impl Into<DVec3>) -> Option<Entity> {
        self.entity_of(self.chosen()?.immersion(self.outside_dry_places(point)?)?.0)
    }

    /// The velocity of the water at a point: the current, plus the motion of the waves, which fades with depth. `None`
    /// in the air.
    pub fn velocity_at(&self, point: impl Into<DVec3>) -> Option<Vec3> {
        Some(self.chosen()?.velocity(self.outside_dry_places(point)?)? / self.space.unit())
    }

    /// The density of the water that a point is in, kg/m³. `None` in the air.
    pub fn density_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        self.chosen()?.density(self.outside_dry_places(point)?)
    }

    /// How deep the still water is, m, down to the [`Ground`](crate::Ground) or to a lake's or a river's `depth`.
    /// It is negative where swash has run up a shore.
    pub fn bed_depth_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        Some(self.chosen()?.sample_with_bed(self.in_water_space(position)?)?.1.depth? / self.space.unit())
    }

    /// The height, normal and velocity of the water.
    pub fn surface_at(&self, position: impl Into<DVec2>) -> Option<SurfacePoint> {
        let position = self.in_water_space(position)?;
        self.wet_point(position, self.chosen()?.sample(position)?)
    }

    /// The world height of the water, m. Cheaper than [`Self::surface_at`].
    pub fn height_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        let position = self.in_water_space(position)?;
        self.wet_height(position, self.chosen()?.height(position)?)
    }

    /// [`Self::surface_at`] for each position in turn, several times faster than one by one.
    pub fn surfaces_at(
        &self,
        positions: impl IntoIterator<Item: Into<DVec2>>,
    ) -> impl Iterator<Item = Option<SurfacePoint>> {
        self.batch(positions, |water, at| water.samples(at))
            .map(|answer| answer.and_then(|(at, point)| self.wet_point(at, point)))
    }

    /// [`Self::height_at`] for each position in turn, several times faster than one by one.
    pub fn heights_at(&self, positions: impl IntoIterator<Item: Into<DVec2>>) -> impl Iterator<Item = Option<f32>> {
        self.batch(positions, |water, at| water.heights(at))
            .map(|answer| answer.and_then(|(at, height)| self.wet_height(at, height)))
    }

    fn batch<T>(
        &self,
        positions: impl IntoIterator<Item: Into<DVec2>>,
        ask: impl Fn(Chosen, &[DVec2]) -> Vec<Option<T>>,
    ) -> impl Iterator<Item = Option<(DVec2, T)>> {
        let positions: Vec<Option<DVec2>> = positions.into_iter().map(|it| self.in_water_space(it)).collect();
        let finite: Vec<DVec2> = positions.iter().flatten().copied().collect();
        let mut answers = self.chosen().map_or_else(Vec::new, |water| ask(water, &finite)).into_iter();
        positions.into_iter().map(move |position| Some((position?, answers.next()??)))
    }

    /// Where a ray first crosses the surface, from above or below, within `max_distance`, m.
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32) -> Option<RayHit> {
        /// How far past a crossing in a dry place the ray starts again, m.
        const STEP: f64 = 0.01;
        let (water, direction, unit) = (self.chosen()?, ray.direction.as_dvec3(), self.space.metres_per_unit);
        let mut gone: f64 = 0.0;
        loop {
            let origin = self.space.to_water(ray.origin) + direction * gone;
            let hit = water.cast_ray(origin, direction, f64::from(max_distance) * unit - gone)?;
            gone += hit.distance;
            if let Some(surface) = self.wet_point(hit.position.xz(), hit.surface) {
                return Some(RayHit { distance: gone / unit, position: self.space.to_world(hit.position), surface });
            }
            gone += STEP;
        }
    }
}
