//! The `weather` table.

use limpid_core::format::{Table, Value};
use limpid_core::{InputError, Mist, Wind};

pub(super) fn wind(table: Table) -> Result<Wind, InputError> {
    table.allow_only(&["beaufort", "wind_speed", "wind_from_deg", "rain_mm_per_hour", "mist"])?;
    table.allow_one_of(&[&["beaufort"], &["wind_speed"]])?;
    if let Some(rain) = table.get("rain_mm_per_hour")
        && rain.number_in(0.0..=1000.0)? > 0.0
    {
        return Err(rain.unsupported("rain", "remove `rain_mm_per_hour`, or set it to 0"));
    }

    let by_force = table.read("beaufort", |value| value.number_in(0.0..=12.0))?.map(Wind::beaufort).unwrap_or_default();
    let wind = Wind {
        speed: table.read("wind_speed", Value::number)?.unwrap_or(by_force.speed),
        from_deg: table.read("wind_from_deg", Value::number)?.unwrap_or(by_force.from_deg),
    };
    table.locate(wind.validate())?;
    Ok(wind)
}

pub(super) fn mist(value: Value) -> Result<Mist, InputError> {
    let (table, default) = (value.table()?, Mist::default());
    table.allow_only(&["visibility", "height"])?;
    let mist = Mist {
        visibility: table.read("visibility", Value::number)?.unwrap_or(default.visibility),
        height: table.read("height", Value::number)?.unwrap_or(default.height),
    };
    table.locate(mist.validate())?;
    Ok(mist)
}
