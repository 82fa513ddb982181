//! Where a ray meets the surface.

use glam::{DVec3, Vec3Swizzles};

use super::{Surface, SurfacePoint};

/// The first meeting of a ray and the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// Along the ray, m.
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

impl Surface {
    /// Where a ray first crosses the surface, from above or below, within `max_distance`, m.
    ///
    /// `origin` has its y measured from the still level. A zero or non-finite ray hits nothing.
    pub fn cast_ray(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && max_distance >= 0.0)?;
        // Only the part of the ray between the lowest trough and the highest crest can hit.
        let reach = f64::from(self.reach()) + 1e-3;
        let [lower, upper] = [-reach, reach].map(|level| (level - origin.y) / direction.y);
        let entry = lower.min(upper).max(0.0);
        let exit = lower.max(upper).min(max_distance).min(entry + LONGEST_MARCH);
        if entry > exit || !exit.is_finite() {
            return None;
        }

        let clearance = |distance: f64| {
            let point = origin + direction * distance;
            point.y - f64::from(self.height(point.xz()))
        };
        let closing_rate = direction.y.abs() + STEEPEST * direction.xz().length();
        let (mut near, mut gap) = (entry, clearance(entry));
        let side = gap.signum();
        let mut far = loop {
            let far = (near + (gap.abs() / closing_rate).max(SHORTEST_STEP + STEP_GROWTH * (near - entry))).min(exit);
            gap = clearance(far);
            if gap * side <= 0.0 {
                break far;
            }
            if far >= exit || far <= near {
                return None;
            }
            near = far;
        };
        for _ in 0..16 {
            let middle = near.midpoint(far);
            if clearance(middle) * side > 0.0 { near = middle } else { far = middle }
        }
        let position = origin + direction * far;
        Some(RayHit { distance: far, position, surface: self.sample(position.xz()) })
    }
}
