//! The `waves` table.

use std::sync::Arc;

use super::{Table, Value};
use crate::buoy::{BuoySpectrum, RecordTime};
use crate::{Gerstner, InputError, Swell, Waves};

/// `base`, with each key of `table` in place of its own.
pub(super) fn read(table: Table, base: Waves) -> Result<Waves, InputError> {
    table.allow_only(&["fetch_km", "swell", "gerstner", "buoy", "choppiness"])?;
    let waves = Waves {
        fetch_km: table.read("fetch_km", Value::number)?.or(base.fetch_km),
        swell: table.read("swell", |list| list.tables(swell))?.unwrap_or(base.swell),
        gerstner: table.read("gerstner", |list| list.tables(gerstner))?.unwrap_or(base.gerstner),
        buoy: table.read("buoy", |value| buoy(value.table()?))?.or(base.buoy),
        choppiness: table.read("choppiness", Value::number)?.unwrap_or(base.choppiness),
    };
    table.locate(waves.validate())?;
    Ok(waves)
}

fn swell(table: Table) -> Result<Swell, InputError> {
    table.allow_only(&["height", "period", "from_deg", "bandwidth", "spread_deg"])?;
    let default = Swell::default();
    let swell = Swell {
        height: table.read("height", Value::number)?.unwrap_or(default.height),
        period: table.read("period", Value::number)?.unwrap_or(default.period),
        from_deg: table.read("from_deg", Value::number)?,
        bandwidth: table.read("bandwidth", Value::number)?.unwrap_or(default.bandwidth),
        spread_deg: table.read("spread_deg", Value::number)?.unwrap_or(default.spread_deg),
    };
    table.locate(swell.validate())?;
    Ok(swell)
}

fn gerstner(table: Table) -> Result<Gerstner, InputError> {
    table.allow_only(&["wavelength", "steepness", "from_deg", "phase_deg"])?;
    let default = Gerstner::default();
    let wave = Gerstner {
        wavelength: table.read("wavelength", Value::number)?.unwrap_or(default.wavelength),
        steepness: table.read("steepness", Value::number)?.unwrap_or(default.steepness),
        from_deg: table.read("from_deg", Value::number)?,
        phase_deg: table.read("phase_deg", Value::number)?.unwrap_or(default.phase_deg),
    };
    table.locate(wave.validate())?;
    Ok(wave)
}

fn buoy(table: Table) -> Result<Arc<BuoySpectrum>, InputError> {
    table.allow_only(&["file", "at"])?;
    let file = table.require("file", "\"41010.data_spec\"")?;
    let at = table.read("at", record_time)?;
    BuoySpectrum::read(&file.file()?, at).map(Arc::new).map_err(|error| file.adopt(error))
}

/// A time in quotes, or a bare TOML datetime.
fn record_time(value: Value) -> Result<RecordTime, InputError> {
    let text = value.as_text().map_or_else(|| value.written(), str::to_owned);
    text.parse().map_err(|cause: String| value.error(cause, "write it like `at = \"2020-06-08T03:50\"`, in UTC"))
}
