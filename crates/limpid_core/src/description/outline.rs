//! The outlines of lakes and pools.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::{DEPTHS, OutOfRange};

/// The most that a lake or a pool can cover, in (x, z). Ground that stands above its level stays dry.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Outline {
    /// A circle.
    Circle {
        /// Its middle.
        center: DVec2,
        /// Metres.
        radius: f32,
    },
    /// The area inside these edges. Each goes from one point to another.
    Edges(Vec<[DVec2; 2]>),
    /// The hollow of the ground that holds this point.
    Basin(DVec2),
}

impl Outline {
    /// The polygon with these corners, in either order.
    pub fn polygon(corners: impl IntoIterator<Item: Into<DVec2>>) -> Self {
        let corners: Vec<DVec2> = corners.into_iter().map(Into::into).collect();
        Self::Edges(corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect())
    }

    /// Whatever these triangles cover.
    pub fn of_triangles(triangles: impl IntoIterator<Item = [DVec2; 3]>) -> Self {
        // Once all are wound the same way, two triangles run along their shared edge in opposite directions, and it
        // cancels.
        let key = |point: DVec2| (point * 1e4).round().as_i64vec2().to_array();
        let mut edges: BTreeMap<[[i64; 2]; 2], ([DVec2; 2], i32)> = BTreeMap::new();
        for [a, b, c] in triangles {
            let area = (b - a).perp_dot(c - a);
            for [from, to] in [[a, b], [b, c], [c, a]].into_iter().filter(|_| area.abs() > 1e-12) {
                let ends = if key(from) < key(to) { [from, to] } else { [to, from] };
                edges.entry(ends.map(key)).or_insert((ends, 0)).1 +=
                    if (ends[0] == from) == (area > 0.0) { 1 } else { -1 };
            }
        }
        let left = edges.into_values().flat_map(|([from, to], count)| {
            std::iter::repeat_n(if count > 0 { [from, to] } else { [to, from] }, count.unsigned_abs() as usize)
        });
        Self::Edges(left.collect())
    }

    /// The outline moved, turned and scaled.
    #[must_use]
    pub fn transformed(&self, transform: DAffine2) -> Self {
        let (moved, [x, z]) = (|point| transform.transform_point2(point), [transform.x_axis, transform.y_axis]);
        match *self {
            Self::Circle { center, radius } if x.perp().abs_diff_eq(z, 1e-4 * x.length()) => {
                Self::Circle { center: moved(center), radius: radius * x.length() as f32 }
            }
            Self::Circle { center, radius } => {
                let rim = (0..256).map(|step| DVec2::from_angle(f64::from(step) / 256.0 * std::f64::consts::TAU));
                Self::polygon(rim.map(|outward| moved(center + outward * f64::from(radius))))
            }
            Self::Edges(ref edges) => Self::Edges(edges.iter().map(|edge| edge.map(moved)).collect()),
            Self::Basin(point) => Self::Basin(moved(point)),
        }
    }

    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        let check = |field, point: &DVec2| OutOfRange::check(field, point.abs().element_sum() as f32, 0.0..=2e9);
        match self {
            Self::Circle { center, radius } => {
                check("center", center).and(OutOfRange::check("radius", *radius, 0.01..=1e6))
            }
            Self::Edges(edges) => {
                OutOfRange::check("outline count", edges.len() as f32, 3.0..=1e6)?;
                edges.iter().flatten().try_for_each(|point| check("outline", point))
            }
            Self::Basin(center) => check("center", center),
        }
    }
}

/// A body of water other than the ocean, in the world.
#[derive(Clone, Debug, PartialEq)]
pub enum Inland {
    /// A lake or a pool.
    Lake {
        /// The most that it can cover.
        outline: Outline,
        /// The height of its still surface, m. `None` fills it until it would spill.
        level: Option<f32>,
        /// How far down it reaches where no ground stops it sooner, m.
        depth: f32,
    },
    /// A river.
    River(super::Course),
    /// Water that runs over the ground by itself. An [`Atlas`](crate::Atlas) leaves it dry, for a
    /// [`Playback`](crate::Playback) or a [`FlowSimulation`](crate::FlowSimulation) to fill.
    Flow(super::Catchment),
}

impl Inland {
    /// The `depth` of a lake that names none, m.
    pub const DEFAULT_DEPTH: f32 = 1000.0;

    /// The depth that it has been given, m, if any.
    pub fn stated_depth(&self) -> Option<f32> {
        match self {
            Self::Lake { depth, .. } => Some(*depth).filter(|depth| *depth != Self::DEFAULT_DEPTH),
            Self::River(course) => course.greatest_depth(),
            Self::Flow(_) => None,
        }
    }

    /// Checks that every value is finite and within its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        match self {
            Self::Lake { outline, level, depth } => {
                OutOfRange::check("level", level.unwrap_or(0.0), -1e5..=1e5)?;
                OutOfRange::check("depth", *depth, DEPTHS)?;
                outline.validate()
            }
            Self::River(course) => course.validate(),
            Self::Flow(catchment) => catchment.validate(),
        }
    }
}
