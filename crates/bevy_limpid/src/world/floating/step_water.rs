//! The water at the time of a step of physics.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use limpid_core::Moment;

use crate::world::water::WaterState;
use crate::{WaterClock, WaterSpace};

/// How long before the frame's time the present step of physics starts, in seconds of the game's time.
#[derive(Resource, Default)]
pub(super) struct StepLag(f64);

pub(super) fn enter_fixed_step(mut lag: ResMut<StepLag>, fixed: Res<Time<Fixed>>, game: Res<Time<Virtual>>) {
    lag.0 = (game.elapsed() + fixed.delta()).saturating_sub(fixed.elapsed()).as_secs_f64();
}

/// Physics that runs outside the fixed steps takes one step to a frame.
pub(super) fn leave_fixed_steps(mut lag: ResMut<StepLag>, game: Res<Time<Virtual>>) {
    lag.0 = game.delta_secs_f64();
}

/// The water at the start of this step of physics.
#[derive(SystemParam)]
pub(super) struct StepWater<'w> {
    state: Res<'w, WaterState>,
    pub clock: Res<'w, WaterClock>,
    pub space: Res<'w, WaterSpace>,
    lag: Res<'w, StepLag>,
}

impl StepWater<'_> {
    /// Whether the first bake is done. Until then, a boat on a lake would fall through it.
    pub fn is_known(&self) -> bool {
        self.state.has_baked || !self.state.is_baking
    }

    pub fn moment(&self) -> Option<std::sync::Arc<Moment>> {
        self.state.at(self.clock.now() - self.lag.0 * self.clock.speed)
    }
}
