//! The `waves.buoy` table, which names one record of a buoy's file.

use std::path::PathBuf;
use std::sync::Arc;

use crate::buoy::{BuoySpectrum, RecordTime};
use crate::keys::{Control, Field, Kind, Value};
use crate::{InputError, keys};

keys! {
    #[derive(Clone)]
    struct BuoyKeys {
        /// An NDBC spectral density file.
        file: PathBuf, required("\"41010.data_spec\"");
        /// The time of the record, in UTC. The default is the first usable record.
        at: Option<RecordTime>, example("\"2020-06-08T03:50\"");
    }
}

impl Field for Arc<BuoySpectrum> {
    const KIND: Kind = BuoyKeys::KIND;
    fn read(value: Value, _: &Control) -> Result<Self, InputError> {
        let table = value.table()?;
        let BuoyKeys { file, at } = BuoyKeys::from_table(table)?;
        BuoySpectrum::read_among(value.files(), &file, at).map(Arc::new).map_err(|error| table.adopt("file", error))
    }
}

/// A time in quotes, or a bare TOML datetime.
impl Field for RecordTime {
    const KIND: Kind = Kind::Time;
    fn read(value: Value, control: &Control) -> Result<Self, InputError> {
        let text = value.as_text().map_or_else(|| value.written(), str::to_owned);
        let remedy = || format!("write it like `{} = {}`, in UTC", control.key, control.value);
        text.parse().map_err(|cause: String| value.error(cause, remedy()))
    }
}
