//! The header of an ESRI ASCII grid, and the unit of its cells.

use std::fs;

use glam::{DVec2, UVec2};

use super::source::Source;
use super::units::{foot_named_in, metres_per_degree, metres_per_mercator_metre};
use crate::InputError;

/// With no `.prj` file, a cell smaller than this may be in degrees. It is three minutes of arc.
const MAX_CELL_DEG: f64 = 0.05;
/// A cell smaller than this is in degrees even on a grid that starts at (0, 0).
const MIN_CELL_METRES: f64 = 1e-3;
pub(super) const RESTORE_HEADER: &str =
    "start the file with the lines ncols, nrows, xllcorner, yllcorner and cellsize, each with one number";

/// The keys that have been read.
#[derive(Default, PartialEq)]
pub(super) struct Header {
    columns: Option<f64>,
    rows: Option<f64>,
    west: Option<f64>,
    south: Option<f64>,
    cell_x: Option<f64>,
    cell_y: Option<f64>,
    pub no_data: Option<f64>,
}

impl Header {
    /// Takes in a line that starts with a word. The error is the cause of its not belonging.
    pub(super) fn add(&mut self, line: &str) -> Result<(), String> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '=' | ':');
        let line = line.trim_matches(is_gap);
        let (key, value) = line.split_once(is_gap).unwrap_or((line, ""));
        let is_first = *self == Self::default();
        let slots = match key.to_lowercase().as_str() {
            "ncols" => vec![&mut self.columns],
            "nrows" => vec![&mut self.rows],
            // Half a cell makes no difference to a latitude, which is all that these are for.
            "xllcorner" | "xllcenter" | "xllcentre" => vec![&mut self.west],
            "yllcorner" | "yllcenter" | "yllcentre" => vec![&mut self.south],
            "cellsize" => vec![&mut self.cell_x, &mut self.cell_y],
            "dx" => vec![&mut self.cell_x],
            "dy" => vec![&mut self.cell_y],
            "nodata_value" | "nodata" => vec![&mut self.no_data],
            // A title above the header.
            _ if is_first => return Ok(()),
            _ => return Err(format!("`{key:.24}` is neither a key of the header nor a number")),
        };
        let value = value.trim_start_matches(is_gap);
        let number = value.replace(',', ".").parse().map_err(|_| format!("`{key}` is `{value:.24}`, not a number"))?;
        for slot in slots {
            if slot.replace(number).is_some_and(|earlier: f64| earlier.total_cmp(&number).is_ne()) {
                return Err(format!("`{key}` contradicts an earlier line"));
            }
        }
        Ok(())
    }

    pub(super) fn samples(&self, source: &Source) -> Result<UVec2, InputError> {
        let count = |key: &str, value: Option<f64>| match value {
            Some(value) if value >= 0.0 && value.fract() == 0.0 => Ok(value as u64),
            Some(value) => Err(source.refuse(format!("`{key}` is {value}, which is no count"), RESTORE_HEADER)),
            None => Err(source.refuse(format!("has no `{key}` above its values"), RESTORE_HEADER)),
        };
        source.check_samples(count("ncols", self.columns)?, count("nrows", self.rows)?)
    }

    /// The step between samples, m, where the header has one, and the metres in a unit of height.
    pub(super) fn cell_and_height_unit(&self, source: &Source, samples: UVec2) -> (Option<DVec2>, f64) {
        let step = self.cell_x.zip(self.cell_y).map(DVec2::from);
        let middle = self.south.zip(step).map(|(south, step)| south + step.y * f64::from(samples.y) / 2.0);
        let system = ["prj", "PRJ"].iter().find_map(|extension| fs::read(source.path.with_extension(extension)).ok());
        let system = String::from_utf8_lossy(&system.unwrap_or_default()).to_uppercase();

        // In well-known text, a projected system holds a geographic one, and its own unit comes last.
        let is_projected = system.contains("PROJCS[");
        let unit = if system.contains("PSEUDO-MERCATOR") || system.contains("WEB_MERCATOR") {
            middle.map(metres_per_mercator_metre)
        } else if !is_projected && (system.contains("GEOGCS[") || self.looks_geographic()) {
            middle.map(metres_per_degree)
        } else {
            system.split("VERT").next().map(last_unit).map(DVec2::splat)
        };
        (step.zip(unit).map(|(step, unit)| step * unit), last_unit(&system))
    }

    /// Whether the cells are tiny and the corner is a longitude and a latitude. A model of a tank starts at (0, 0).
    fn looks_geographic(&self) -> bool {
        let (Some(west), Some(south), Some(cell)) = (self.west, self.south, self.cell_y) else { return false };
        let max_cell = if west == 0.0 && south == 0.0 { MIN_CELL_METRES } else { MAX_CELL_DEG };
        cell < max_cell && (-181.0..=360.0).contains(&west) && (-91.0..=90.0).contains(&south)
    }
}

/// The metres in the last unit that well-known text names: a foot, or else 1.
fn last_unit(system: &str) -> f64 {
    system.rsplit_once("UNIT[").and_then(|(_, unit)| foot_named_in(unit.split(',').next()?)).unwrap_or(1.0)
}
