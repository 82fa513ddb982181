//! The sea, its tide and its weather.

use std::f64::consts::TAU;

use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::mode::Mode;
use super::save::Saved;

/// Height from low tide to high tide, m.
const TIDAL_RANGE: f64 = 1.2;
/// Time from one high tide to the next, s.
const TIDAL_PERIOD: f64 = 240.0;
/// How long the weather takes to change, s.
const CHANGE_SECONDS: f32 = 24.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(fair())
        .add_systems(Startup, spawn)
        .add_systems(Update, change_weather.run_if(resource_equals(Mode::Playing)))
        // In `PostUpdate`, because loading a save in `Update` sets the clock.
        .add_systems(PostUpdate, follow_tide.before(bevy_limpid::WaterSystems).before(TransformSystems::Propagate));
}

fn fair() -> Weather {
    Weather { wind: Wind::beaufort(3.0).coming_from(250.0), cloud_cover: 0.25, ..Weather::clear() }
}

/// The storm is only force 7, the most that an open boat can survive.
fn storm() -> Weather {
    Weather { wind: Wind::beaufort(7.0).coming_from(250.0), ..Weather::storm() }
}

fn spawn(mut commands: Commands) {
    commands.spawn((Ocean::default(), Saved));
}

/// The level of the sea, m. It is computed from the `WaterClock`, so pausing and saving need no extra code.
pub fn tide(clock: &WaterClock) -> f32 {
    (TIDAL_RANGE / 2.0 * (TAU * clock.seconds / TIDAL_PERIOD).sin()) as f32
}

fn follow_tide(mut ocean: Single<&mut Transform, With<Ocean>>, clock: Res<WaterClock>) {
    ocean.translation.y = tide(&clock);
}

fn change_weather(mut weather: ResMut<Weather>, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::Space) {
        *weather = if weather.wind == storm().wind { fair() } else { storm() }.over(CHANGE_SECONDS);
    }
}
