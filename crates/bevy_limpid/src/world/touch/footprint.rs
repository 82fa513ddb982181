//! The water that a thing displaces, reduced to an ellipse with the same volume, centroid and spread.

use std::f32::consts::PI;

use bevy::math::{DAffine3, DVec2, DVec3};
use bevy::prelude::*;
use limpid_core::internal::Cell;

/// The surface under a thing, as a plane that moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub point: DVec3,
    /// Along x and z.
    pub slope: Vec2,
    /// The water's velocity, m/s.
    pub velocity: Vec3,
}

impl Plane {
    pub fn height_at(&self, position: DVec2) -> f64 {
        self.point.y + f64::from(self.slope.dot((position - self.point.xz()).as_vec2()))
    }

    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            point: self.point.lerp(to.point, share.into()),
            slope: self.slope.lerp(to.slope, share),
            velocity: self.velocity.lerp(to.velocity, share),
        }
    }
}

/// An ellipse of even thickness, seen from above.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    pub centre: DVec2,
    /// The direction of the first radius.
    pub axis: Vec2,
    /// Metres.
    pub radii: Vec2,
    /// Cubic metres.
    pub volume: f32,
}

impl Footprint {
    pub fn round(centre: DVec2, radius: f32, volume: f32) -> Self {
        Self { centre, axis: Vec2::X, radii: Vec2::splat(radius), volume }
    }

    /// Metres.
    pub fn thickness(&self) -> f32 {
        self.volume / (PI * self.radii.element_product()).max(1e-9)
    }

    /// How far it reaches from its centre in a direction, m.
    pub fn reach(&self, direction: Vec2) -> f32 {
        (self.radii * vec2(self.axis.dot(direction), self.axis.perp_dot(direction))).length()
    }
}

/// How a thing lies in the water.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wetting {
    /// The footprint of the part under water. If it is dry, that of the whole, with no volume.
    pub footprint: Footprint,
    /// The heights of its lowest and highest points, and of its middle, above the surface, m.
    pub bottom: f32,
    pub top: f32,
    pub middle: f32,
}

impl Wetting {
    /// `place` takes the cells to the water's space.
    pub fn of(cells: &[Cell], place: DAffine3, water: &Plane) -> Self {
        let matrix = place.matrix3.as_mat3();
        let above = (place.translation.y - water.height_at(place.translation.xz())) as f32;
        let rises = matrix.transpose() * vec3(-water.slope.x, 1.0, -water.slope.y);
        let (mut bottom, mut top) = (f32::MAX, f32::MIN);
        let [mut whole, mut wet] = [Moments::default(); 2];
        for cell in cells {
            let (height, span) = (above + rises.dot(cell.centre), (rises * cell.size).abs().element_sum());
            (bottom, top) = (bottom.min(height - span / 2.0), top.max(height + span / 2.0));
            let share = (0.5 - height / span.max(1e-6)).clamp(0.0, 1.0);
            let sides = [0, 1, 2].map(|axis| matrix.col(axis).xz() * cell.size[axis]);
            let own: Vec3 = sides.iter().map(|side| side.xyx() * side.xyy() / 12.0).sum();
            whole.add(cell.volume(), (matrix * cell.centre).xz(), own);
            wet.add(cell.volume() * share, (matrix * cell.centre).xz(), own);
        }
        let mut footprint = if wet.volume > 0.0 { wet } else { whole }.ellipse(place.translation.xz());
        footprint.volume = wet.volume * matrix.determinant().abs();
        Self { footprint, bottom, top, middle: bottom.midpoint(top) }
    }

    pub fn is_wet(&self) -> bool {
        self.bottom < 0.0
    }

    pub fn pierces_surface(&self) -> bool {
        self.bottom < 0.0 && self.top > 0.0
    }

    /// The footprint as it affects the surface. Short waves die away with depth, so a sunken thing is blurred by its
    /// depth. The factor is set by eye.
    pub fn felt(&self) -> Footprint {
        let blur = -1.6 * self.top.min(0.0);
        Footprint { radii: self.footprint.radii.map(|radius| radius.hypot(blur)), ..self.footprint }
    }
}

/// Sums over cells of 1, of (x, z), and of (xx, zz, xz), each times the volume.
#[derive(Clone, Copy, Default)]
struct Moments {
    volume: f32,
    first: Vec2,
    second: Vec3,
}

impl Moments {
    fn add(&mut self, volume: f32, centre: Vec2, own_variance: Vec3) {
        self.volume += volume;
        self.first += volume * centre;
        self.second += volume * (centre.xyx() * centre.xyy() + own_variance);
    }

    fn ellipse(self, origin: DVec2) -> Footprint {
        let centre = self.first / self.volume.max(1e-20);
        let [xx, zz, xz] = (self.second / self.volume.max(1e-20) - centre.xyx() * centre.xyy()).to_array();
        let uneven = vec2((xx - zz) / 2.0, xz);
        let variances = (xx + zz) / 2.0 + vec2(1.0, -1.0) * uneven.length();
        Footprint {
            centre: origin + centre.as_dvec2(),
            axis: Vec2::from_angle(uneven.to_angle() / 2.0),
            radii: variances.map(|variance| 2.0 * variance.max(1e-8).sqrt()),
            volume: self.volume,
        }
    }
}
