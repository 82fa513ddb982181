//! Water that flows over the ground by itself, as the game describes it.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use limpid_core::{Catchment, FRESH_WATER, FlowSnapshot, Optics, Spring, Waves};

/// Water that runs over the [`Ground`](crate::Ground) by itself: it finds its way down, fills hollows, spills, falls, and
/// joins lakes, rivers and the sea. It is simulated on the CPU, beside the frame, and costs no steps while it is steady.
///
/// Its springs, roughness and edges can change while it runs, and so can the ground. Any other change to its catchment
/// starts it again. Its places are in its entity's space.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::flow"]
#[require(Transform, Visibility, FlowState)]
pub struct Flow {
    /// Where it runs, and where its water comes from.
    pub catchment: Catchment,
    /// As for a [`Lake`](crate::Lake).
    pub waves: Waves,
    /// Its colour and clarity.
    pub optics: Optics,
    /// As for a [`Lake`](crate::Lake).
    pub density: f32,
}

impl Default for Flow {
    /// Over all the ground, with no water until it is given some.
    fn default() -> Self {
        Self { catchment: default(), waves: default(), optics: default(), density: FRESH_WATER }
    }
}

impl Flow {
    /// From one spring at (x, z), which gives so many m³/s.
    pub fn spring(position: impl Into<DVec2>, discharge: f32) -> Self {
        let springs = vec![Spring { position: position.into(), discharge, ..default() }];
        Self { catchment: Catchment { springs, ..default() }, ..default() }
    }
}

/// The water that a [`Flow`] now holds. Limpid writes it each time that the water moves.
///
/// Save it or send it with the `Flow`. Insert a saved one to go on from there, or the default to start again.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::water::flow"]
pub struct FlowState {
    /// The [`WaterClock`](crate::WaterClock)'s time at its start, s. `None` becomes the time at which it is first ready.
    pub start: Option<f64>,
    /// `None` until it has started.
    pub snapshot: Option<Arc<FlowSnapshot>>,
    #[reflect(ignore)]
    pub(super) pours: Vec<Pour>,
    #[reflect(ignore)]
    pub(super) is_steady: bool,
    /// Whether Limpid has seen this value.
    #[reflect(ignore)]
    pub(super) is_known: bool,
}

/// A place in the world, a radius in metres and a volume in m³.
pub(super) type Pour = (DVec2, f32, f32);

impl FlowState {
    /// A flow that starts at this time of the clock, s. If that is past, it catches up.
    pub fn starting_at(seconds: f64) -> Self {
        Self { start: Some(seconds), ..default() }
    }

    /// Adds a volume of water, m³, within a radius, m, of world (x, z). A negative volume drains it.
    pub fn pour(&mut self, position: impl Into<DVec2>, radius: f32, volume: f32) {
        self.pours.push((position.into(), radius, volume));
    }

    /// Whether the water has stopped changing.
    pub fn is_steady(&self) -> bool {
        self.is_steady
    }
}
