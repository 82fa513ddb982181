//! Which body answers a query, where bodies lie one above another.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::trains::Detail;
use super::{Moment, RayHit, StillWater, SurfacePoint};

/// Which body answers a query about (x, z), where more than one has water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// The one whose surface is highest.
    #[default]
    Highest,
    /// The one whose surface is nearest to this height, m. If that is not finite, the highest.
    Nearest(f32),
    /// The one with this index in [`Waters`](crate::Waters), and no other. It alone answers about points and rays too.
    Only(usize),
}

impl Choice {
    /// The surface with the greatest rank answers.
    fn rank(self, height: f32) -> f32 {
        match self {
            Self::Nearest(wanted) if wanted.is_finite() => -(height - wanted).abs(),
            _ => height,
        }
    }

    fn only(self) -> Option<usize> {
        if let Self::Only(body) = self { Some(body) } else { None }
    }
}

/// A [`Moment`] with a [`Choice`] of body, from [`Moment::choose`].
#[derive(Clone, Copy, Debug)]
pub struct Chosen<'a> {
    water: &'a Moment,
    choice: Choice,
}

impl Moment {
    /// The same queries, answered by another body than the highest.
    pub fn choose(&self, choice: Choice) -> Chosen<'_> {
        Chosen { water: self, choice }
    }
}

impl Chosen<'_> {
    /// The height above world (x, z), m. Cheaper than [`Self::sample`].
    pub fn height(self, position: DVec2) -> Option<f32> {
        self.best(position, Detail::Height).map(|(point, _)| point.height)
    }

    /// The height, normal and velocity above world (x, z).
    pub fn sample(self, position: DVec2) -> Option<SurfacePoint> {
        self.best(position, Detail::Motion).map(|(point, _)| point)
    }

    /// [`Self::sample`], with the still water there.
    pub fn sample_with_bed(self, position: DVec2) -> Option<(SurfacePoint, StillWater)> {
        let (point, level) = self.best(position, Detail::Motion)?;
        let depth = self.water.known_bed(point.body, position).map(|bed| level - bed);
        Some((point, StillWater { body: point.body, level, depth }))
    }

    /// [`Self::height`] at each position. It gives the same answers, several times faster.
    pub fn heights(self, positions: &[DVec2]) -> Vec<Option<f32>> {
        self.batch(positions, Detail::Height, |point| point.height, |height| *height)
    }

    /// [`Self::sample`] at each position. It gives the same answers, several times faster.
    pub fn samples(self, positions: &[DVec2]) -> Vec<Option<SurfacePoint>> {
        self.batch(positions, Detail::Motion, |point| point, |point| point.height)
    }

    /// The index of the body that a point is in, and how far under its surface, m. `None` in the air, and under the bed.
    pub fn immersion(self, point: DVec3) -> Option<(usize, f32)> {
        match self.choice.only() {
            Some(body) => Some((body, self.water.depth_in(body, point)?)),
            None => self.water.immersion(point),
        }
    }

    /// See [`Moment::density`].
    pub fn density(self, point: DVec3) -> Option<f32> {
        Some(self.water.waters.body(self.immersion(point)?.0)?.density)
    }

    /// See [`Moment::velocity`].
    pub fn velocity(self, point: DVec3) -> Option<Vec3> {
        let (body, depth) = self.immersion(point)?;
        self.water.velocity_of(body, point.xz(), depth)
    }

    /// See [`Moment::cast_ray`].
    pub fn cast_ray(self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        self.water.cast_ray_at(self.choice.only(), origin, direction, max_distance)
    }

    /// The chosen body's surface, and its still level.
    fn best(self, position: DVec2, detail: Detail) -> Option<(SurfacePoint, f32)> {
        let bodies = self.water.waters.near(position).filter(|&body| self.choice.only().is_none_or(|it| it == body));
        let rank = |point: &SurfacePoint| self.choice.rank(point.height);
        // Where a river meets its host their heights can be equal. The later body wins, as it does in a batch.
        let samples = bodies.filter_map(|body| self.water.wet(body, position, detail));
        samples.max_by(|(a, _), (b, _)| rank(a).total_cmp(&rank(b)).then(a.body.cmp(&b.body)))
    }

    fn batch<T: Copy>(
        self,
        positions: &[DVec2],
        detail: Detail,
        pick: impl Fn(SurfacePoint) -> T,
        height_of: impl Fn(&T) -> f32,
    ) -> Vec<Option<T>> {
        let mut best: Vec<Option<T>> = vec![None; positions.len()];
        self.water.for_each_surface(self.choice.only(), positions, detail, |index, point| {
            if best[index].is_none_or(|best| self.choice.rank(point.height) >= self.choice.rank(height_of(&best))) {
                best[index] = Some(pick(point));
            }
        });
        best
    }
}
