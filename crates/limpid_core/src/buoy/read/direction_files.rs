//! The four files of direction that may lie beside a density file.

use std::collections::BTreeMap;
use std::path::Path;

use super::header::Row;
use super::quantity::Quantity;
use super::table::{Table, wrong_file_remedy};
use crate::InputError;
use crate::buoy::{BuoyDirection, RecordTime};
use crate::files::Files;

/// Bands this close, in Hz, are the same: real-time files round 0.0325 to 0.033, and bands are 0.005 apart or more.
const SAME_BAND_HZ: f64 = 0.001;
/// An r1 or r2 up to this is noise on 1, and is taken as 1. A greater one is some other quantity.
const MAX_NOISY_R: f64 = 1.1;

/// Whichever of the direction files exist.
#[derive(Default)]
pub(super) struct DirectionFiles {
    alpha1: DirectionFile,
    r1: DirectionFile,
    alpha2: DirectionFile,
    r2: DirectionFile,
}

impl DirectionFiles {
    /// Finds and reads the files that belong to a density file. One that exists but is broken is an error.
    pub(super) fn beside(files: Files, density_file: &Path) -> Result<Self, InputError> {
        let read = |quantity: Quantity| {
            let found = quantity.names_beside(density_file).iter().find_map(|name| files.beside(density_file, name));
            found.map(|path| DirectionFile::read(files, &path, quantity))
        };
        // The other three mean nothing without the mean direction.
        let Some(alpha1) = read(Quantity::Alpha1).transpose()? else { return Ok(Self::default()) };
        Ok(Self {
            alpha1,
            r1: read(Quantity::R1).transpose()?.unwrap_or_default(),
            alpha2: read(Quantity::Alpha2).transpose()?.unwrap_or_default(),
            r2: read(Quantity::R2).transpose()?.unwrap_or_default(),
        })
    }

    /// As much as is known of one band's direction.
    pub(super) fn direction(&self, time: RecordTime, frequency_hz: f64) -> Option<BuoyDirection> {
        Some(BuoyDirection {
            alpha1_deg: self.alpha1.value(time, frequency_hz)?,
            r1: self.r1.value(time, frequency_hz),
            alpha2_deg: self.alpha2.value(time, frequency_hz),
            r2: self.r2.value(time, frequency_hz),
        })
    }
}

/// One quantity by time: angles in degrees, r1 and r2 from 0 to 1. Empty for a file that does not exist.
#[derive(Default)]
struct DirectionFile(BTreeMap<RecordTime, Row>);

impl DirectionFile {
    fn read(files: Files, path: &Path, quantity: Quantity) -> Result<Self, InputError> {
        let table = Table::read(files, path, quantity)?;
        // What the file writes for one unit, the most that is kept, and the most that is believed.
        let (unit, max, max_noisy) = match quantity {
            Quantity::R1 | Quantity::R2 => (if is_in_hundredths(&table) { 100.0 } else { 1.0 }, 1.0, MAX_NOISY_R),
            _ => (1.0, 360.0, 360.0),
        };

        let mut rows = BTreeMap::new();
        for mut row in table.rows {
            for value in row.values.iter_mut().flatten() {
                if *value > max_noisy * unit {
                    let cause = format!("the {quantity} is {value}, outside 0 to {}", max * unit);
                    return Err(InputError::new(path, cause, wrong_file_remedy(quantity)).at_line(row.line));
                }
                *value = (*value / unit).min(max);
            }
            if row.values.iter().any(Option::is_some) {
                rows.entry(row.time).or_insert(row);
            }
        }
        Ok(Self(rows))
    }

    fn value(&self, time: RecordTime, frequency_hz: f64) -> Option<f64> {
        let row = self.0.get(&time)?;
        let distance = |index: usize| (row.frequencies_hz[index] - frequency_hz).abs();
        let above = row.frequencies_hz.partition_point(|&centre| centre < frequency_hz).clamp(1, row.values.len() - 1);
        let nearest = if distance(above - 1) < distance(above) { above - 1 } else { above };
        row.values[nearest].filter(|_| distance(nearest) < SAME_BAND_HZ)
    }
}

/// NDBC's historical files give r1 and r2 in hundredths. One with no value above 1 has been converted already.
fn is_in_hundredths(table: &Table) -> bool {
    table.is_historical && table.rows.iter().flat_map(Row::measurements).any(|(_, r)| r > MAX_NOISY_R)
}
