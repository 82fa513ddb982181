//! Questions about the surface, answered on the CPU in the same frame.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{RayHit, Surface, SurfacePoint};

use super::{OceanState, still_level};
use crate::WaterClock;

/// Asks about the surface that is drawn. Every answer is `None` where there is no water.
///
/// Positions are world (x, z), as a `Vec2` or a `DVec2`. The answers do not depend on any camera.
#[derive(SystemParam)]
pub struct WaterQuery<'w, 's> {
    clock: Res<'w, WaterClock>,
    oceans: Query<'w, 's, (&'static OceanState, (&'static Transform, &'static GlobalTransform, Has<ChildOf>))>,
}

impl WaterQuery<'_, '_> {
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

    /// The water now, for a batch of questions.
    pub fn now(&self) -> WaterSnapshot {
        self.at(self.clock.now())
    }

    /// The water at any moment of the [`WaterClock`], past or future. Each new moment costs a set of FFTs.
    pub fn at(&self, seconds: f64) -> WaterSnapshot {
        let ocean = self.oceans.iter().next().filter(|_| seconds.is_finite());
        WaterSnapshot(ocean.and_then(|(state, place)| Some((state.surface(seconds), still_level(place)?))))
    }
}

/// The water at one moment. It is cheap to clone, and can be sent to other threads.
#[derive(Clone, Debug)]
pub struct WaterSnapshot(Option<(Arc<Surface>, f32)>);

impl WaterSnapshot {
    /// The height, normal and velocity of the water.
    pub fn surface_at(&self, position: impl Into<DVec2>) -> Option<SurfacePoint> {
        let (surface, level) = self.0.as_ref()?;
        let point = surface.sample(finite(position)?);
        Some(SurfacePoint { height: point.height + level, ..point })
    }

    /// The world height of the water, m. Cheaper than [`Self::surface_at`].
    pub fn height_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        let (surface, level) = self.0.as_ref()?;
        Some(surface.height(finite(position)?) + level)
    }

    /// [`Self::surface_at`] for each position in turn.
    pub fn surfaces_at(
        &self,
        positions: impl IntoIterator<Item: Into<DVec2>>,
    ) -> impl Iterator<Item = Option<SurfacePoint>> {
        positions.into_iter().map(|position| self.surface_at(position))
    }

    /// Where a ray first crosses the surface, from above or below, within `max_distance`, m.
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32) -> Option<RayHit> {
        let (surface, level) = self.0.as_ref()?;
        let lift = DVec3::Y * f64::from(*level);
        let mut hit = surface.cast_ray(ray.origin.as_dvec3() - lift, ray.direction.as_dvec3(), max_distance.into())?;
        hit.position += lift;
        hit.surface.height += level;
        Some(hit)
    }
}

fn finite(position: impl Into<DVec2>) -> Option<DVec2> {
    Some(position.into()).filter(|position| position.is_finite())
}
