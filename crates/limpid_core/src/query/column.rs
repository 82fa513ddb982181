//! Finds which body a point is in, and how far down each body reaches, where bodies lie one above another.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Moment;
use super::choice::Choice;
use crate::shared::BED_SLACK;
use crate::{Body, SurfacePoint};

/// A body more than this far above another, m, passes over it. Any lower, and the two count as overlapping.
const HEADROOM: f32 = 3.0;
/// Where a river joins its host, its own still level and the blended one can differ by this much, m.
const LEVEL_SLACK: f32 = 0.1;

impl Moment {
    /// How far under the surface a point is, m. `None` in the air, and under the bed.
    pub fn depth(&self, point: DVec3) -> Option<f32> {
        self.immersion(point).map(|(_, depth)| depth)
    }

    /// The density of the water that a point is in, kg/m³. `None` in the air, and under the bed.
    pub fn density(&self, point: DVec3) -> Option<f32> {
        self.choose(Choice::Highest).density(point)
    }

    /// The index and still level of the body that a point belongs to. That is the lake or river that the point is in.
    /// Otherwise it is the body with the nearest still level, among those that the point is in, above, or on the shore
    /// of. It needs no FFT.
    pub fn body_at(&self, point: DVec3) -> Option<(usize, f32)> {
        let levels = self.waters.near(point.xz()).filter_map(|body| Some((body, self.level_over(body, point)?)));
        levels.min_by_key(|&(body, level)| precedence(body, level - point.y as f32))
    }

    /// The body that a point is in, and how far under its surface, m.
    pub(super) fn immersion(&self, point: DVec3) -> Option<(usize, f32)> {
        let depths = self.waters.near(point.xz()).filter_map(|body| Some((body, self.depth_in(body, point)?)));
        depths.min_by_key(|&(body, depth)| precedence(body, depth))
    }

    /// How far under one body's surface a point is, m, if it is in that body.
    pub(super) fn depth_in(&self, body: usize, point: DVec3) -> Option<f32> {
        self.level_over(body, point)?;
        Some(self.height_of(body, point.xz())? - point.y as f32).filter(|depth| *depth >= 0.0)
    }

    /// The surface that a thing at each point feels. Each point comes with what [`Self::body_at`] gave for it.
    ///
    /// That body answers, unless another merely overlaps it and is higher there, as a sea's crest can be over a lagoon.
    #[doc(hidden)]
    pub fn samples_for(&self, points: &[(DVec3, (usize, f32))]) -> Vec<Option<SurfacePoint>> {
        let highest = self.samples(&points.iter().map(|(point, _)| point.xz()).collect::<Vec<_>>());
        let felt = |(highest, &(point, (body, level))): (Option<SurfacePoint>, &(DVec3, (usize, f32)))| {
            let overlaps = |other: &SurfacePoint| {
                (other.height - level).abs() <= self.reach(body) + LEVEL_SLACK
                    && self.level_over(other.body, point).is_some()
            };
            Some(highest?).filter(|it| it.body == body || overlaps(it)).or_else(|| self.sample_of(body, point.xz()))
        };
        highest.into_iter().zip(points).map(felt).collect()
    }

    /// The height at which a body ends, m, if the ground has been measured there or the body has a floor of its own.
    pub(super) fn known_bed(&self, index: usize, position: DVec2) -> Option<f32> {
        let (body, ground) = (self.waters.body(index)?, self.waters.ground().measured_height_at(position));
        if body.is_ocean || (ground.is_none() && body.depth.is_none()) {
            return ground;
        }
        let (level, bed) = self.level_and_bed(index, position)?;
        let floor = self.floor(index, body, position, level, bed);
        Some(ground.map_or(floor, |ground| ground.max(floor)))
    }

    /// A body's still level, m, if the point is over its floor.
    fn level_over(&self, index: usize, point: DVec3) -> Option<f32> {
        let (body, (level, bed)) = (self.waters.body(index)?, self.level_and_bed(index, point.xz())?);
        let height = point.y as f32;
        (height > level.max(bed) || height > self.floor(index, body, point.xz(), level, bed)).then_some(level)
    }

    /// The lowest height that counts as inside a body, m, given its still level and its baked bed.
    fn floor(&self, index: usize, body: &Body, position: DVec2, level: f32, bed: f32) -> f32 {
        let ground = self.waters.ground();
        if body.is_ocean {
            return if ground.tiles().is_empty() { bed } else { bed - BED_SLACK };
        }
        let is_ground = ground.height_at(position).is_some_and(|height| height > bed - BED_SLACK);
        let baked = if is_ground { bed - BED_SLACK } else { bed };
        let own = match body.depth {
            Some(depth) => baked.max(level - depth),
            // A body with no stated depth that lies over other water is taken to end halfway down to it.
            None => {
                let others = self.waters.near(position).filter(|&other| other != index);
                let beneath = others
                    .filter_map(|other| self.level_and_bed(other, position))
                    .filter(|&(surface, bottom)| bottom.max(bed) < surface && surface < level - HEADROOM);
                beneath.fold(baked, |floor, (surface, _)| floor.max(level.midpoint(surface)))
            }
        };
        // Where a river's surface replaces its host's, the host's water is still under it.
        let hosts = body.hosts.into_iter().flatten().filter_map(|host| {
            let (surface, bed) = self.still_water(host, position).filter(|&(surface, bed)| bed.max(own) < surface)?;
            Some(self.floor(host, self.waters.body(host)?, position, surface, bed))
        });
        hosts.fold(own, f32::min)
    }
}

/// A sort key that puts first the body that a point belongs to. `depth` is how far that body's surface is above the
/// point, m. A lake or a river displaces the sea.
fn precedence(body: usize, depth: f32) -> (bool, u32) {
    (body == Body::OCEAN || depth < 0.0, depth.abs().to_bits())
}
