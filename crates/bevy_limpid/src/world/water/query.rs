//! Questions about the surface, answered on the CPU in the same frame.

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;

use super::{DryPlaces, RayHit, SurfacePoint, WaterSnapshot, WaterState};
use crate::WaterClock;
use crate::world::job::Unbuilt;
use crate::world::space::WaterSpace;

/// Queries the surface that is drawn. Every answer is `None` where there is no water, as on land or inside a
/// [`DryVolume`](crate::DryVolume). Where bodies lie one above another, the highest answers, unless you ask for the
/// [`nearest`](Self::nearest) or for [`only`](Self::only) one.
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

    /// The body of water that a point is in now. `None` in the air.
    pub fn body_at(&self, point: impl Into<DVec3>) -> Option<Entity> {
        self.now().body_at(point)
    }

    /// The velocity of the water at a point now: the current, plus the motion of the waves, which fades with depth.
    /// `None` in the air.
    pub fn velocity_at(&self, point: impl Into<DVec3>) -> Option<Vec3> {
        self.now().velocity_at(point)
    }

    /// The water now, in which only one body answers. See [`WaterSnapshot::only`].
    pub fn only(&self, body: Entity) -> WaterSnapshot {
        self.now().only(body)
    }

    /// The water now, in which the body nearest to a world height answers. See [`WaterSnapshot::nearest`].
    pub fn nearest(&self, height: f32) -> WaterSnapshot {
        self.now().nearest(height)
    }

    /// Whether a change to the ground, a lake, a river or the sea over a coast is still being baked. Until that is
    /// done, the answers come from the last bake. It is also true while the hull of a new mesh is being built.
    ///
    /// A tide, a drifting wind and things that keep moving do not count, so a loading screen can wait for it.
    pub fn is_surveying(&self) -> bool {
        self.state.is_baking || self.unbuilt.any()
    }

    /// The water now, for a batch of questions.
    pub fn now(&self) -> WaterSnapshot {
        self.at(self.clock.now())
    }

    /// The water at any time of the [`WaterClock`], past or future. Each new time costs a set of FFTs.
    ///
    /// Dry places stay where they are now.
    pub fn at(&self, seconds: f64) -> WaterSnapshot {
        WaterSnapshot::new(&self.state, seconds, self.dry_places.clone(), self.space.checked())
    }
}
