//! Questions about the surface, answered on the CPU in the same frame.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::{Moment, RayHit, SurfacePoint};

use super::{DryPlaces, WaterState};
use crate::WaterClock;

/// Asks about the surface that is drawn. Every answer is `None` where there is no water, as on land
/// or inside a [`DryVolume`](crate::DryVolume). Where bodies lie one above another, the highest answers.
///
/// Positions are world (x, z), as a `Vec2` or a `DVec2`. The answers do not depend on any camera.
#[derive(SystemParam)]
pub struct WaterQuery<'w> {
    clock: Res<'w, WaterClock>,
    dry_places: Res<'w, DryPlaces>,
    state: Res<'w, WaterState>,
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

    /// Whether the ground, a lake or a river has changed, and is still being charted. Until then the answers are those
    /// of the charts before.
    pub fn is_surveying(&self) -> bool {
        self.state.is_surveying
    }

    pub(super) fn is_dry_place(&self, point: Vec3) -> bool {
        self.dry_places.contain(point.into())
    }

    /// The water now, for a batch of questions.
    pub fn now(&self) -> WaterSnapshot {
        self.at(self.clock.now())
    }

    /// The water at any moment of the [`WaterClock`], past or future. Each new moment costs a set of FFTs.
    ///
    /// Dry places stay where they are now.
    pub fn at(&self, seconds: f64) -> WaterSnapshot {
        WaterSnapshot { water: self.state.at(seconds), dry_places: self.dry_places.clone() }
    }
}

/// The water at one moment. It is cheap to clone, and can be sent to other threads.
#[derive(Clone, Debug)]
pub struct WaterSnapshot {
    water: Option<Arc<Moment>>,
    dry_places: DryPlaces,
}

impl WaterSnapshot {
    /// The same water as if nothing kept it out, which is what a boat floats on.
    pub fn ignoring_dry_places(self) -> Self {
        Self { dry_places: DryPlaces::default(), ..self }
    }

    fn is_wet(&self, position: DVec2, height: f32) -> bool {
        !self.dry_places.contain(DVec3::new(position.x, height.into(), position.y))
    }

    /// How far under the surface a point is, m. `None` in the air.
    pub fn depth_at(&self, point: impl Into<DVec3>) -> Option<f32> {
        let point = Some(point.into()).filter(|point| point.is_finite() && !self.dry_places.contain(*point))?;
        self.water.as_ref()?.depth(point)
    }

    /// How deep the still water is, m, down to the [`Ground`](crate::Ground).
    /// It is negative where swash has run up a shore.
    pub fn bed_depth_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        self.water.as_ref()?.sample_with_bed(finite(position)?)?.1.depth
    }

    /// The height, normal and velocity of the water.
    pub fn surface_at(&self, position: impl Into<DVec2>) -> Option<SurfacePoint> {
        let position = finite(position)?;
        self.water.as_ref()?.sample(position).filter(|point| self.is_wet(position, point.height))
    }

    /// The world height of the water, m. Cheaper than [`Self::surface_at`].
    pub fn height_at(&self, position: impl Into<DVec2>) -> Option<f32> {
        let position = finite(position)?;
        self.water.as_ref()?.height(position).filter(|height| self.is_wet(position, *height))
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
        /// How far past a crossing in a dry place the ray starts again, m.
        const STEP: f64 = 0.01;
        let (surface, direction) = (self.water.as_ref()?, ray.direction.as_dvec3());
        let mut gone: f64 = 0.0;
        loop {
            let origin = ray.origin.as_dvec3() + direction * gone;
            let mut hit = surface.cast_ray(origin, direction, f64::from(max_distance) - gone)?;
            hit.distance += gone;
            if !self.dry_places.contain(hit.position) {
                return Some(hit);
            }
            gone = hit.distance + STEP;
        }
    }
}

fn finite(position: impl Into<DVec2>) -> Option<DVec2> {
    Some(position.into()).filter(|position| position.is_finite())
}
