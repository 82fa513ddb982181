//! The one clock that every pass and query reads.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// The water's time. It follows Bevy's virtual time, so pausing or slowing the game does the same to the water.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::water::clock"]
pub struct WaterClock {
    /// The time shown, s. Set it freely: after a jump, the foam is as if the sea had been running.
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
    /// The time shown, or 0 if the game has set one that is not finite.
    pub(crate) fn now(&self) -> f64 {
        if self.seconds.is_finite() { self.seconds } else { 0.0 }
    }
}

/// Brings the [`WaterClock`] into step with a server's, by running it a little fast or slow. It never runs backwards.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
#[type_path = "bevy_limpid::water::clock"]
pub struct ServerClock {
    /// If the clock is wrong by more than this, s, it is set at once, as on joining a game. With infinity it is never
    /// set.
    pub set_beyond: f64,
    #[reflect(ignore)]
    heard: Option<f64>,
    /// How far the server is ahead, s.
    #[reflect(ignore)]
    lead: f64,
}

impl Default for ServerClock {
    fn default() -> Self {
        Self { set_beyond: 10.0, heard: None, lead: 0.0 }
    }
}

impl ServerClock {
    /// The time constant with which an error is removed, s.
    const EASING_SECONDS: f64 = 2.0;
    /// The clock runs fast or slow by at most this fraction.
    const MOST_SLEW: f64 = 0.2;

    /// Reports the server's [`WaterClock::seconds`] for this frame: the value that it sent, plus the time in transit.
    pub fn hear(&mut self, seconds: f64) {
        self.heard = Some(seconds).filter(|seconds| seconds.is_finite());
    }

    /// What to add to a clock that stands at `now` and is about to move on by `step`, s.
    fn correction(&mut self, now: f64, step: f64) -> f64 {
        self.lead = self.heard.take().map_or(self.lead, |heard| heard - now);
        let eased = step.abs().min(Self::EASING_SECONDS) * self.lead / Self::EASING_SECONDS;
        let most = Self::MOST_SLEW * step.abs();
        let correction = if self.lead.abs() > self.set_beyond { self.lead } else { eased.clamp(-most, most) };
        self.lead -= correction;
        correction
    }
}

pub(super) fn advance(mut clock: ResMut<WaterClock>, mut server: ResMut<ServerClock>, time: Res<Time<Virtual>>) {
    if !(clock.seconds.is_finite() && clock.speed.is_finite()) {
        warn_once!("WaterClock needs finite `seconds` and `speed`, but is {clock:?}: the water stands still");
        return;
    }
    let step = time.delta_secs_f64() * clock.speed;
    clock.seconds += step + server.correction(clock.seconds, step);
}

/// The clock at the end of the last frame, and of the one before.
#[derive(Resource, Default)]
pub(crate) struct PastFrames([f64; 2]);

pub(super) fn remember(clock: Res<WaterClock>, mut past: ResMut<PastFrames>) {
    past.0 = [clock.now(), past.0[0]];
}

/// The clock, and how it has moved in this frame, whether by running or by being set.
#[derive(SystemParam)]
pub(crate) struct Pace<'w> {
    clock: Res<'w, WaterClock>,
    past: Res<'w, PastFrames>,
}

impl Pace<'_> {
    /// No frame lasts this long, s. Bevy's virtual time stops at a quarter of it.
    const LONGEST_FRAME: f64 = 1.0;

    pub fn now(&self) -> f64 {
        self.clock.now()
    }

    pub fn is_paused(&self) -> bool {
        self.past.0 == [self.now(); 2]
    }

    /// Whether it moves only when it is set.
    pub fn is_held(&self) -> bool {
        self.clock.speed == 0.0
    }

    pub fn has_gone_back(&self) -> bool {
        self.now() < self.past.0[0]
    }

    /// Whether it has been set, as on loading a save or joining a server.
    pub fn has_jumped(&self) -> bool {
        let is_far = (self.now() - self.past.0[0]).abs() > Self::LONGEST_FRAME * self.clock.speed.abs().max(1.0);
        is_far || (self.has_gone_back() && self.clock.speed >= 0.0)
    }
}
