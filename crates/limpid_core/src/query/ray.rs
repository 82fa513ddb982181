//! Where a ray meets the surface.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::trains::Detail;
use super::{Moment, Surface, SurfacePoint};
use crate::{Body, Region};

/// Where a ray first crosses the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The distance along the ray, m.
    pub distance: f64,
    /// Where it meets the surface.
    pub position: DVec3,
    /// The water there.
    pub surface: SurfacePoint,
}

/// Steps assume that the surface is no steeper than this. Real waves break at about 0.6.
const STEEPEST: f64 = 1.5;
/// No step is shorter than this, m, plus [`STEP_GROWTH`] of the way gone, so a ray that skims the waves still ends.
const SHORTEST_STEP: f64 = 0.02;
const STEP_GROWTH: f64 = 0.002;
/// The farthest that a ray is followed among the waves, m.
const LONGEST_MARCH: f64 = 1e6;

/// Waves near a shore are no higher than this many times the open sea's.
const MOST_SHOALING: f32 = 3.0;

impl Surface {
    /// Where a ray first crosses the surface, from above or below, within `max_distance`, m.
    ///
    /// `origin` has its y measured from the still level. A zero or non-finite ray hits nothing.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        let ray = Ray::new(origin, direction, max_distance)?;
        let stretch = ray.within(Region::EVERYWHERE, Vec2::new(-self.reach(), self.reach()))?;
        let distance = ray.march(stretch, |place| self.height(place), |_| true)?;
        Some(RayHit { distance, position: ray.at(distance), surface: self.sample(ray.at(distance).xz()) })
    }
}

impl Moment {
    /// Where a ray first crosses the surface of any water, from above or below, within `max_distance`, m.
    ///
    /// The ground does not stop it. A zero or non-finite ray hits nothing.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        self.cast_ray_at(None, origin, direction, max_distance)
    }

    /// [`Self::cast_ray`] against one body, or with `None` against all.
    pub(super) fn cast_ray_at(
        &self,
        only: Option<usize>,
        origin: DVec3,
        direction: DVec3,
        max_distance: f64,
    ) -> Option<RayHit> {
        let ray = Ray::new(origin, direction, max_distance)?;
        let bodies = self.waters.bodies().filter(|(index, ..)| only.is_none_or(|only| only == *index));
        let hits = bodies.filter_map(|(index, body, _)| Some((self.first_crossing(ray, index, body)?, index, body)));
        let (distance, index, body) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(RayHit {
            distance,
            position: ray.at(distance),
            surface: self.unbounded(index, body, ray.at(distance).xz(), Detail::Motion),
        })
    }

    fn first_crossing(&self, ray: Ray, index: usize, body: &Body) -> Option<f64> {
        let own: f64 = body.trochoids.iter().map(|wave| wave.amplitude).sum();
        let reach = self.surface.reach() * if body.water_map.is_some() { MOST_SHOALING } else { 1.0 } + own as f32;
        let stretches =
            body.pieces().filter_map(|(region, levels)| ray.within(region, levels + Vec2::new(-reach, reach)));
        let is_water = |place| self.height_of(index, place).is_some();
        let height = |place| self.unbounded(index, body, place, Detail::Height).height;
        stretches.filter_map(|stretch| ray.march(stretch, height, is_water)).reduce(f64::min)
    }
}

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec3,
    direction: DVec3,
    length: f64,
}

impl Ray {
    fn new(origin: DVec3, direction: DVec3, length: f64) -> Option<Self> {
        Some(Self { origin, direction: direction.try_normalize()?, length })
            .filter(|_| origin.is_finite() && length >= 0.0)
    }

    fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The range of distances in which the ray is over a region and between two heights.
    fn within(self, region: Region, heights: Vec2) -> Option<[f64; 2]> {
        let ends = [(region.min, f64::from(heights.x) - 1e-3), (region.max, f64::from(heights.y) + 1e-3)];
        let [a, b] =
            ends.map(|(corner, height)| (DVec3::new(corner.x, height, corner.y) - self.origin) / self.direction);
        let entry = a.min(b).max_element().max(0.0);
        let exit = a.max(b).min_element().min(self.length).min(entry + LONGEST_MARCH);
        (entry <= exit && exit.is_finite()).then_some([entry, exit])
    }

    /// The distance of its first crossing of `height` at which `is_water` holds.
    fn march(
        self,
        [entry, exit]: [f64; 2],
        height: impl Fn(DVec2) -> f32,
        is_water: impl Fn(DVec2) -> bool,
    ) -> Option<f64> {
        let clearance = |distance: f64| self.at(distance).y - f64::from(height(self.at(distance).xz()));
        let closing_rate = self.direction.y.abs() + STEEPEST * self.direction.xz().length();
        let (mut near, mut gap) = (entry, clearance(entry));
        loop {
            let far = (near + (gap.abs() / closing_rate).max(SHORTEST_STEP + STEP_GROWTH * (near - entry))).min(exit);
            let side = gap.signum();
            gap = clearance(far);
            if gap * side <= 0.0 {
                let halve = |[before, after]: [f64; 2], _| {
                    let middle = before.midpoint(after);
                    if clearance(middle) * side > 0.0 { [middle, after] } else { [before, middle] }
                };
                let [_, crossing] = (0..16).fold([near, far], halve);
                if is_water(self.at(crossing).xz()) {
                    return Some(crossing);
                }
            }
            if far >= exit || far <= near {
                return None;
            }
            near = far;
        }
    }
}
