//! A hold, a cabin or a tunnel: where there is no lift, and a floor to lie on.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};

use super::Body;
use super::contact::Support;
use crate::Hull;

/// A foot is tested at this fraction of the way in to the rigid body's middle, so that one against a wall is still
/// inside.
const INSET: f64 = 0.2;
/// A floor that rises above a foot by more than this, m, and at more than 45°, is a wall.
const LEDGE: f32 = 0.05;
/// A foot that has got into a wall is pushed out at this speed, m/s.
const EJECTION_SPEED: f32 = 0.2;

/// A [`Hull`] that keeps the water out, where it now is.
#[derive(Clone, Debug)]
pub struct DryPlace {
    /// The space that it holds.
    pub hull: Arc<Hull>,
    /// The velocity of the hull's origin, m/s.
    pub velocity: Vec3,
    /// Its angular velocity, rad/s.
    pub spin: Vec3,
    /// Where it is. To move it, make another.
    pub world_from_hull: DAffine3,
    hull_from_world: DAffine3,
}

impl DryPlace {
    /// One at rest. `None` if the transform flattens it, or is not finite.
    pub fn new(hull: Arc<Hull>, world_from_hull: DAffine3) -> Option<Self> {
        let hull_from_world = Some(world_from_hull.inverse()).filter(DAffine3::is_finite)?;
        Some(Self { hull, velocity: Vec3::ZERO, spin: Vec3::ZERO, world_from_hull, hull_from_world })
    }

    /// Whether a point of the world is inside it.
    pub fn contains(&self, point: DVec3) -> bool {
        self.hull.contains(self.hull_from_world.transform_point3(point).as_vec3())
    }

    /// The middle of the box round it, and that box's sides, m.
    pub fn bounds(&self) -> (DVec3, Vec3) {
        let (min, size) = self.hull.bounds();
        let scale = Vec3::from([0, 1, 2].map(|axis| self.world_from_hull.matrix3.col(axis).length() as f32));
        (self.world_from_hull.transform_point3((min + size / 2.0).into()), size * scale)
    }

    /// Whether the whole of a body is over its floor. One that is passing through its side is not.
    pub fn carries(&self, body: &Body) -> bool {
        let is_over = |&foot: &Vec3| {
            self.heights(body.in_world(foot).lerp(body.middle(), INSET)).is_some_and(|[over, _]| over > -LEDGE)
        };
        body.shape.feet.iter().all(is_over)
    }

    /// How far a point is over the floor and over the rim, m. `None` if it is beside the hull.
    fn heights(&self, point: DVec3) -> Option<[f32; 2]> {
        let point = self.hull_from_world.transform_point3(point).as_vec3();
        let scale = self.world_from_hull.matrix3.y_axis.length() as f32;
        Some(self.hull.floor_and_rim(point.xz())?.map(|height| (point.y - height) * scale))
    }

    /// The floor under one foot of a body that it carries, and any wall that the foot will reach in this step.
    pub(super) fn supports(&self, body: &Body, foot: Vec3, step_seconds: f32) -> impl Iterator<Item = Support> {
        let (point, middle) = (body.in_world(foot), body.middle());
        let [x, up, z] = [0, 1, 2].map(|axis| self.world_from_hull.matrix3.col(axis).normalize().as_vec3());
        let velocity = self.velocity + self.spin.cross((point - self.world_from_hull.translation).as_vec3());
        let outward = (point - middle).as_vec3();
        let inner = point - outward.reject_from_normalized(up).as_dvec3() * INSET;

        let floor = self.heights(point).filter(|[over, _]| *over > -LEDGE).or(self.heights(inner));
        let is_under_rim = floor.is_some_and(|[_, over_rim]| over_rim < 0.0);
        let wall = move |axis: Vec3| {
            let toward = axis * outward.dot(axis).signum();
            let is_blocked = |reach: f32| {
                let ahead = inner + (toward * (INSET as f32 * outward.dot(toward) + reach)).as_dvec3();
                self.heights(ahead).is_none_or(|[over, _]| -over > LEDGE + reach)
            };
            let reach = (body.motion.velocity - velocity).dot(toward).max(0.0) * step_seconds + LEDGE / 2.0;
            let velocity = velocity - toward * EJECTION_SPEED * f32::from(is_blocked(0.0));
            (is_under_rim && is_blocked(reach)).then_some(Support { foot, normal: -toward, gap: 0.0, velocity })
        };
        [floor.map(|[gap, _]| Support { foot, normal: up, gap, velocity }), wall(x), wall(z)].into_iter().flatten()
    }
}
