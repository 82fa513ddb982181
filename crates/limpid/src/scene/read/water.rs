//! The `weather` and `water` tables.

use limpid_core::format::{Preset, Table, Value};
use limpid_core::{InputError, Mist, SeaState, Wind};

use crate::scene::Ocean;

/// Every shape of the format, with what to call it where this version lacks it.
const SHAPES: [(&str, Option<&str>); 4] =
    [("ocean", None), ("lake", Some("lakes")), ("river", Some("rivers")), ("mesh", Some("water shaped by a mesh"))];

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

/// The ocean of a list of bodies, which may be empty.
pub(super) fn only_ocean(list: Value, wind: Wind) -> Result<Option<Ocean>, InputError> {
    let mut oceans = list.tables(|table| Ok((table, ocean(table, wind)?)))?;
    if let Some((second, _)) = oceans.get(1) {
        return Err(second.error("this is a second ocean, and a scene has room for one", "remove one [[water]] table"));
    }
    Ok(oceans.pop().map(|(_, ocean)| ocean))
}

fn ocean(table: Table, wind: Wind) -> Result<Ocean, InputError> {
    // Before the keys are checked, as a lake's own keys are no typos.
    if let Some(shape) = table.get("shape")
        && let Some(feature) = shape.choice(&SHAPES)?
    {
        return Err(shape.unsupported(feature, "use `shape = \"ocean\"`"));
    }
    let preset = Preset::from_body(table)?;
    table.allow_only(&["shape", "level", "seed", "preset", "waves", "optics"])?;
    Ok(Ocean {
        level: table.read("level", |value| value.number_in(-1e5..=1e5))?.unwrap_or(0.0),
        seed: table.read("seed", Value::whole_number)?.unwrap_or(1),
        state: SeaState { wind, waves: preset.waves },
        optics: preset.optics.optics(),
    })
}
