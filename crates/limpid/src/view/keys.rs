//! The keys that change the sea while it runs.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_limpid::prelude::{WaterClock, Weather};
use limpid_core::Wind;

const TURN_DEG: f32 = 15.0;
const TRANSITION_SECONDS: f32 = 2.0;

pub(super) fn pause(keys: Res<ButtonInput<KeyCode>>, mut clock: ResMut<WaterClock>) {
    if keys.just_pressed(KeyCode::Space) {
        clock.speed = if clock.speed == 0.0 { 1.0 } else { 0.0 };
    }
}

/// Reads each press, so that none is lost in a slow frame and a held key repeats.
pub(super) fn change_wind(
    mut presses: MessageReader<KeyboardInput>,
    clock: Res<WaterClock>,
    mut weather: ResMut<Weather>,
) {
    for press in presses.read().filter(|input| input.state.is_pressed()) {
        let wind = weather.wind;
        let stronger =
            |by: f32| Wind::beaufort((wind.force().round() + by).clamp(0.0, 12.0)).coming_from(wind.from_deg);
        let turned = |by: f32| wind.coming_from((wind.from_deg + by).rem_euclid(360.0));
        weather.wind = match press.key_code {
            KeyCode::ArrowUp => stronger(1.0),
            KeyCode::ArrowDown => stronger(-1.0),
            KeyCode::ArrowLeft => turned(-TURN_DEG),
            KeyCode::ArrowRight => turned(TURN_DEG),
            _ => continue,
        };
        // A transition runs on the water's clock, so a paused one would never show.
        weather.transition_seconds = if clock.speed == 0.0 { 0.0 } else { TRANSITION_SECONDS };
    }
}
