//! The `weather` table.

use bevy_limpid::{Weather, WindField};
use limpid_core::format::{Control, Kind, Table, Value};
use limpid_core::{InputError, Mist, Wind};

use super::paintings::Paintings;
use crate::scene::{Gusts, Sky};

pub(super) const WEATHER: &[Control] = &[
    Control::new(
        "kind",
        Kind::Choice(&["clear", "overcast", "rain", "storm"]),
        "\"clear\"",
        "Sets the wind, cloud and rain that are not given.",
    )
    .main(),
    Control::number("beaufort", "4", "The wind's force. It raises the sea.").over(0.0, 12.0, "").way(1).main(),
    Control::number("wind_speed", "7", "The wind, 10 m above the water.")
        .over(0.0, 35.0, "m/s")
        .way(2)
        .optional()
        .main(),
    Control::angle("wind_from_deg", "270", "The bearing that the wind comes from.").main(),
    Control::number("cloud_cover", "0", "The share of the sky that cloud covers. Left out, rain brings its own.")
        .main(),
    Control::number("rain_mm_per_hour", "0", "Drizzle is under 1, steady rain about 5 and a downpour 25.")
        .over(0.0, 50.0, "mm/h")
        .main(),
    Control::table("mist", MIST, "Mist that lies on the water.").optional(),
    Control::number("gustiness", "1", "From an even wind, at 0, to strong gusts and calm patches.")
        .over(0.0, 2.0, "")
        .under("Gusts"),
    Control::file("wind_map", "A PNG of gusts: red changes the speed and green the direction, with 128 for none.")
        .under("Gusts"),
    Control::number("wind_map_size", "2400", "The side of the map of gusts.").over(20.0, 10_000.0, "m").under("Gusts"),
];
const MIST: &[Control] = &[
    Control::number("visibility", "150", "How far one sees along the water.").over(5.0, 10_000.0, "m"),
    Control::number("height", "2", "The height at which it has thinned to 37%.").over(0.1, 200.0, "m"),
];

/// Rain brings cloud to a sky that is the atmosphere's.
pub(super) fn weather(table: Table, sky: &Sky) -> Result<Weather, InputError> {
    table.allow(WEATHER)?;
    let kinds = [
        ("clear", Weather::clear()),
        ("overcast", Weather::overcast()),
        ("rain", Weather::rain()),
        ("storm", Weather::storm()),
    ];
    let kind = table.read("kind", |value| value.choice(&kinds))?.unwrap_or_default();
    let by_force = table.read("beaufort", |value| value.number_in(0.0..=12.0))?.map_or(kind.wind, Wind::beaufort);
    let rain_mm_per_hour = table.read("rain_mm_per_hour", Value::number)?.unwrap_or(kind.rain_mm_per_hour);
    let usual_cover = kind.cloud_cover.max(f32::from(rain_mm_per_hour > 0.0 && *sky == Sky::Atmosphere));
    let weather = Weather {
        wind: Wind {
            speed: table.read("wind_speed", Value::number)?.unwrap_or(by_force.speed),
            from_deg: table.read("wind_from_deg", Value::number)?.unwrap_or(by_force.from_deg),
        },
        mist: table.read("mist", mist)?,
        cloud_cover: table.read("cloud_cover", Value::number)?.unwrap_or(usual_cover),
        rain_mm_per_hour,
        transition_seconds: 0.0,
        ..kind
    };
    table.locate(weather.validate())?;
    Ok(weather)
}

pub(super) fn gusts(table: Table, paintings: &mut Paintings) -> Result<Gusts, InputError> {
    let default = WindField::default();
    Ok(Gusts {
        gustiness: table.read("gustiness", |value| value.number_in(0.0..=2.0))?.unwrap_or(default.gustiness),
        map: table.read("wind_map", |value| paintings.named_by(value))?,
        size: table.read("wind_map_size", |value| value.number_in(0.1..=1e6))?.unwrap_or(default.size),
    })
}

fn mist(value: Value) -> Result<Mist, InputError> {
    let (table, default) = (value.table()?, Mist::default());
    table.allow(MIST)?;
    let mist = Mist {
        visibility: table.read("visibility", Value::number)?.unwrap_or(default.visibility),
        height: table.read("height", Value::number)?.unwrap_or(default.height),
    };
    table.locate(mist.validate())?;
    Ok(mist)
}
