//! The one clock that every pass and query reads.

use bevy::prelude::*;

/// The water's time. It follows Bevy's virtual time, so pausing or slowing the game does the same to the water.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct WaterClock {
    /// The moment shown, s. Set it freely: after a jump, the foam is as if the sea had been running.
    pub seconds: f64,
    /// Water seconds per second of virtual time. Zero pauses the water alone.
    pub speed: f64,
}

impl Default for WaterClock {
    fn default() -> Self {
        Self { seconds: 0.0, speed: 1.0 }
    }
}

impl WaterClock {
    /// The moment shown, or 0 if the game has set one that is not finite.
    pub(crate) fn now(&self) -> f64 {
        if self.seconds.is_finite() { self.seconds } else { 0.0 }
    }
}

pub(super) fn advance(mut clock: ResMut<WaterClock>, time: Res<Time<Virtual>>) {
    if !(clock.seconds.is_finite() && clock.speed.is_finite()) {
        warn_once!("WaterClock needs finite `seconds` and `speed`, but is {clock:?}: the water stands still");
        return;
    }
    clock.seconds += time.delta_secs_f64() * clock.speed;
}
