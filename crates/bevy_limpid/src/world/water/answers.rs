//! What queries return.

use bevy::math::DVec3;
use bevy::prelude::*;

/// The water at one point of the surface, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// Its world height.
    pub height: f32,
    /// The upward unit normal.
    pub normal: Vec3,
    /// The velocity of the water there, per second.
    pub velocity: Vec3,
    /// The [`Ocean`](crate::Ocean), [`Lake`](crate::Lake) or [`River`](crate::River) that answered.
    pub body: Entity,
}

/// Where a ray first crosses the surface, in the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The distance along the ray.
    pub distance: f64,
    /// The world position of the crossing.
    pub position: DVec3,
    /// The water there.
    pub surface: SurfacePoint,
}
