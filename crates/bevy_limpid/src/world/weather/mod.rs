//! The weather: what the game asks for, the gusts, rain and cloud that follow.

mod clouds;
mod conditions;
#[cfg(test)]
mod tests;
mod wind;

use bevy::prelude::*;

pub use clouds::CloudLayer;
pub(crate) use clouds::CloudLight;
pub use conditions::{Conditions, Weather};
pub(crate) use wind::{Breeze, WindTexels};
pub use wind::{Gust, WindField, WindQuery};

use crate::WaterSystems;
use crate::world::water::WeatherSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Weather>()
        .init_resource::<Conditions>()
        .init_resource::<WindField>()
        .init_resource::<Breeze>()
        .init_resource::<CloudLight>()
        .add_message::<Gust>()
        .add_systems(PostUpdate, (wind::follow, clouds::follow).after(WeatherSystems).in_set(WaterSystems));
}
