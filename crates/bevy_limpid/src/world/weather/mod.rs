//! The weather: what the game asks for, the gusts, rain and cloud that follow.

mod clouds;
mod coast_change;
mod conditions;
mod history;
mod sea_change;
mod sky_change;
#[cfg(test)]
mod tests;
mod wind;

use bevy::prelude::*;

pub use clouds::CloudLayer;
pub(crate) use clouds::CloudLight;
pub(crate) use coast_change::{CoastChange, Shore};
pub use conditions::{Conditions, Weather};
pub use history::WeatherHistory;
pub(crate) use history::{History, REST, Span};
pub(crate) use sea_change::{SeaChange, Setting};
pub(crate) use wind::{AirDrift, Breeze, WindTexels};
pub use wind::{Gust, WindField, WindQuery};

use crate::world::schedule::{WaterSystems, WeatherSystems};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Weather>()
        .init_resource::<Conditions>()
        .init_resource::<WindField>()
        .init_resource::<AirDrift>()
        .init_resource::<Breeze>()
        .init_resource::<CloudLight>()
        .add_message::<Gust>()
        .add_systems(
            PostUpdate,
            (wind::update_breeze, clouds::light_clouds).after(WeatherSystems).in_set(WaterSystems),
        );
}
