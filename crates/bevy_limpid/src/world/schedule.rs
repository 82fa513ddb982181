//! The system sets, for a game to order its own systems against.

use bevy::prelude::*;

/// Where changes to the water, the ground and the [`Weather`](crate::Weather) take effect: once in `PreUpdate`, and again in
/// `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WaterSystems;

/// The part of [`WaterSystems`] that brings the [`Conditions`](crate::Conditions) and the sea up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WeatherSystems;

/// Where [`Disturber`](crate::Disturber)s are read and [`WaterEvent`](crate::WaterEvent)s are written, in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DisturberSystems;

/// Where [`Floating`](crate::Floating) things feel the water, in `FixedUpdate`; a `RigidBody` feels it in Avian's next step. Set their
/// forces before it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FloatingSystems;
