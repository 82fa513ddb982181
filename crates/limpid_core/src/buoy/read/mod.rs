//! Choosing records from a density file and joining them to their directions.

mod direction_files;
mod header;
mod quantity;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;

use self::direction_files::DirectionFiles;
use self::header::Row;
use self::quantity::Quantity;
use self::table::{Table, wrong_file_remedy};
use super::{BuoyBand, BuoySpectrum, RecordTime};
use crate::InputError;
use crate::files::Files;

/// From this frequency up, in Hz, breaking holds every sea to about 0.2 m²/Hz or less (Phillips 1958).
const SATURATED_FROM_HZ: f64 = 0.3;
/// Values that average more than this there are not m²/Hz. Directions and hundredths of r average tens.
const MAX_SATURATED_DENSITY: f64 = 5.0;
/// A shorter fill of nines. It is also a storm's density, so only a whole row of it means missing data.
const SHORT_FILL: f64 = 99.0;

impl BuoySpectrum {
    /// Reads the record at `at`, or else the first good one, from an NDBC spectral density file.
    ///
    /// Direction comes from the files beside it, where they exist. Any of them may be gzipped. A record is good when
    /// no density is missing.
    ///
    /// # Errors
    /// When the file or one of its direction files is unreadable, malformed, of another kind or over 64 MiB, or
    /// when there is no good record at `at`. The error then names the nearest ones and the file's span.
    pub fn read(path: &Path, at: Option<RecordTime>) -> Result<Self, InputError> {
        Self::read_among(Files::Disk, path, at)
    }

    /// Reads every good record, in the file's order.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_all(path: &Path) -> Result<Vec<Self>, InputError> {
        Self::read_all_among(Files::Disk, path)
    }

    /// Reads every good record of a density file that is in memory. `beside` has the names and the bytes of any of its
    /// direction files.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn all_from_bytes(name: &str, bytes: &[u8], beside: &[(&str, &[u8])]) -> Result<Vec<Self>, InputError> {
        Self::read_all_among(Files::Memory(&[&[(name, bytes)], beside].concat()), name.as_ref())
    }

    /// The names that a density file's direction files may have, less any `.gz`.
    #[doc(hidden)]
    pub fn names_beside(path: &Path) -> Vec<String> {
        Quantity::OF_DIRECTION.iter().flat_map(|quantity| quantity.names_beside(path)).collect()
    }

    pub(crate) fn read_among(files: Files, path: &Path, at: Option<RecordTime>) -> Result<Self, InputError> {
        let records = Records::read(files, path)?;
        let row = match at {
            Some(time) => records.good.iter().find(|row| row.time == time).ok_or_else(|| records.none_at(time))?,
            None => &records.good[0],
        };
        records.spectrum(row, &DirectionFiles::beside(files, path)?)
    }

    fn read_all_among(files: Files, path: &Path) -> Result<Vec<Self>, InputError> {
        let records = Records::read(files, path)?;
        let directions = DirectionFiles::beside(files, path)?;
        records.good.iter().map(|row| records.spectrum(row, &directions)).collect()
    }
}

/// The rows of a density file, at least one of them good.
struct Records<'a> {
    path: &'a Path,
    good: Vec<Row>,
    missing: Vec<Row>,
}

impl<'a> Records<'a> {
    fn read(files: Files, path: &'a Path) -> Result<Self, InputError> {
        let table = Table::read(files, path, Quantity::Density)?;
        let is_historical = table.is_historical;
        let (good, missing): (Vec<_>, _) = table.rows.into_iter().partition(is_good);
        if good.is_empty() {
            let cause = "every record has missing densities (999 or MM)";
            return Err(InputError::new(path, cause, "choose another period or station"));
        }
        if is_historical {
            check_is_density(path, &good)?;
        }
        Ok(Self { path, good, missing })
    }

    fn spectrum(&self, row: &Row, directions: &DirectionFiles) -> Result<BuoySpectrum, InputError> {
        let bands = row.measurements().map(|(frequency_hz, density)| BuoyBand {
            frequency_hz,
            density,
            direction: directions.direction(row.time, frequency_hz),
        });
        BuoySpectrum::new(row.time, bands.collect())
            .map_err(|cause| InputError::new(self.path, cause, "correct or delete this line").at_line(row.line))
    }

    /// The error for a time with no good record.
    fn none_at(&self, time: RecordTime) -> InputError {
        let times = || self.good.iter().map(|row| row.time);
        let before = times().filter(|&other| other < time).max();
        let after = times().filter(|&other| other > time).min();
        let mut nearest: Vec<RecordTime> = before.into_iter().chain(after).collect();
        nearest.sort_by_key(|other| other.minutes_from(time));
        let nearest = nearest.iter().map(RecordTime::to_string).collect::<Vec<_>>().join(" or ");
        let remedy = format!("set `at` to the nearest good record: {nearest}");

        let start = self.good[0].time;
        let (first, last) = times().fold((start, start), |(first, last), other| (first.min(other), last.max(other)));
        let span = format!("good records run from {first} to {last} UTC");
        match self.missing.iter().find(|row| row.time == time) {
            Some(row) => {
                InputError::new(self.path, format!("the record at {time} has missing densities; {span}"), remedy)
                    .at_line(row.line)
            }
            None => InputError::new(self.path, format!("there is no record at {time}; {span}"), remedy),
        }
    }
}

/// A gap in one band could hide the peak, so a record with any gap is missing as a whole.
fn is_good(row: &Row) -> bool {
    row.values.iter().all(Option::is_some) && row.values.iter().any(|&value| value != Some(SHORT_FILL))
}

/// The five historical files share one header, and directions read as densities would make a sea 30 m high.
/// The name tells them apart or, when that has been changed, the values do.
fn check_is_density(path: &Path, rows: &[Row]) -> Result<(), InputError> {
    let refuse = |cause: String| InputError::new(path, cause, wrong_file_remedy(Quantity::Density));
    let named = path.file_name().and_then(|name| Quantity::direction_from_name(&name.to_string_lossy()));
    if let Some(quantity) = named {
        return Err(refuse(format!("by its name the file holds {quantity}, not spectral density")));
    }

    let saturated = rows.iter().flat_map(Row::measurements).filter(|&(hz, _)| hz >= SATURATED_FROM_HZ);
    let (sum, count) = saturated.fold((0.0, 0.0), |(sum, count), (_, value)| (sum + value, count + 1.0));
    if sum > MAX_SATURATED_DENSITY * count {
        return Err(refuse(format!(
            "values from {SATURATED_FROM_HZ} Hz up average {:.0}, which no sea reaches in m²/Hz: this looks like a \
             direction file",
            sum / count
        )));
    }
    Ok(())
}
