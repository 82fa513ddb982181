//! Rectangles on the map.

use glam::DVec2;

/// A rectangle of world (x, z), m.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    /// The north-west corner.
    pub min: DVec2,
    /// The south-east corner.
    pub max: DVec2,
}

impl Region {
    /// The whole world.
    pub const EVERYWHERE: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    /// The rectangle that reaches so far each way from `center`.
    pub fn around(center: DVec2, reach: DVec2) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    /// The least rectangle that holds the points. With none, it holds and meets nothing.
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        let nowhere = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        points.into_iter().fold(nowhere, |region, point| region.union(Self { min: point, max: point }))
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Wider by `margin` on every side.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two share a point.
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether it holds a point.
    pub fn holds(self, point: DVec2) -> bool {
        self.meets(Self { min: point, max: point })
    }

    /// Its width and length.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// Its four corners.
    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }
}
