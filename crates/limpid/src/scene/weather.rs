//! The `weather` table. [`Weather::validate`] has the limits that are not given here.

use std::path::PathBuf;

use bevy_limpid::Weather;
use limpid_core::keys::Table;
use limpid_core::{InputError, Mist, Painting, Wind, choices, keys};

use super::paintings::Paintings;
use super::{Named, SkyKind};

keys! {
    #[derive(Clone)]
    pub(crate) struct WeatherKeys {
        /// Sets the defaults of the wind, cloud and rain.
        kind: WeatherKind = "clear", main();
        /// The wind's force on the Beaufort scale. The wind raises the waves.
        beaufort: Option<f32>, implied("4"), limits(0.0, 12.0), way(1), main();
        /// The wind's speed, 10 m above the water.
        wind_speed: Option<f32>, "m/s", example("7"), usual(0.0, 35.0), way(2), main();
        /// The compass bearing that the wind comes from.
        wind_from_deg: Option<f32>, "°", implied("270"), angle(), main();
        /// The share of the sky that cloud covers. With rain and an atmosphere, the default is 1.
        cloud_cover: Option<f32>, implied("0"), usual(0.0, 1.0), main();
        /// Drizzle is under 1, steady rain about 5 and a downpour 25.
        rain_mm_per_hour: Option<f32>, "mm/h", implied("0"), usual(0.0, 50.0), main();
        /// Mist that lies on the water.
        mist: Option<Mist>;
        ["Gusts"]
        /// How uneven the wind is. At 0 it is even, and at 2 it has strong gusts and calm patches.
        gustiness: f32 = 1, limits(0.0, 2.0);
        /// A PNG of gusts: red changes the wind's speed and green its direction, with 128 for no change.
        wind_map: Option<PathBuf>;
        /// The length of a side of the map of gusts.
        wind_map_size: f32 = 2400, "m", limits(0.1, 1e6), usual(20.0, 1e4);
    }
}

pub(crate) type WeatherKind = Named<fn() -> Weather>;
choices!(WeatherKind {
    "clear" => Self(Weather::clear),
    "overcast" => Self(Weather::overcast),
    "rain" => Self(Weather::rain),
    "storm" => Self(Weather::storm),
});

/// What [`WindField`](bevy_limpid::WindField) holds, with its map decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Gusts {
    /// From 0 to 2.
    pub gustiness: f32,
    /// The scene's own wind map.
    pub map: Option<Painting>,
    /// The side of the map, m.
    pub size: f32,
}

pub(super) fn read(table: Table, sky: SkyKind, paintings: &mut Paintings) -> Result<(Weather, Gusts), InputError> {
    let keys = WeatherKeys::from_table(table)?;
    let kind = keys.kind.0();
    let wind = keys.beaufort.map_or(kind.wind, Wind::beaufort);
    let rain_mm_per_hour = keys.rain_mm_per_hour.unwrap_or(kind.rain_mm_per_hour);
    let rain_cloud = f32::from(rain_mm_per_hour > 0.0 && sky == SkyKind::Atmosphere);
    let weather = Weather {
        wind: Wind {
            speed: keys.wind_speed.unwrap_or(wind.speed),
            from_deg: keys.wind_from_deg.unwrap_or(wind.from_deg),
        },
        mist: keys.mist,
        cloud_cover: keys.cloud_cover.unwrap_or(kind.cloud_cover.max(rain_cloud)),
        rain_mm_per_hour,
        transition_seconds: 0.0,
        ..kind
    };
    table.locate(weather.validate())?;
    let map = paintings.named_by(table, "wind_map", keys.wind_map)?;
    Ok((weather, Gusts { gustiness: keys.gustiness, map, size: keys.wind_map_size }))
}
