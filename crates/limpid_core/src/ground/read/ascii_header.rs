//! The header of an ESRI ASCII grid, and the unit of its cells.

use glam::{DVec2, UVec2};

use super::coordinates::{CoordinateSystem, Projection};
use super::prj;
use super::source::Source;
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

    /// What the `.prj` file says. Without one, the cells are metres unless they look like degrees.
    pub(super) fn coordinate_system(&self, source: &Source) -> Result<CoordinateSystem, InputError> {
        let text = source.text_beside()?;
        if let Some(system) = text.as_deref().and_then(prj::parse) {
            return Ok(system);
        }
        let (projection, unit) =
            if self.looks_geographic() { (Projection::Geographic, "degrees") } else { (Projection::Local, "metres") };
        if source.layout.cell.is_none() && (text.is_some() || projection == Projection::Geographic) {
            let cause = format!("has no `.prj` file that can be read, so its cells were taken to be in {unit}");
            source.guess("cell", cause, "add one, or set `cell` to the metres between samples");
        }
        Ok(CoordinateSystem { projection, unit: Some(1.0), ..Default::default() })
    }

    /// The step between samples, m, at the middle of the grid.
    pub(super) fn cell(&self, source: &Source, system: &CoordinateSystem, samples: UVec2) -> Result<DVec2, InputError> {
        let refuse = |cause| source.refuse(cause, format!("{RESTORE_HEADER}, or set `cell`"));
        let step = self.cell_x.zip(self.cell_y).map(DVec2::from);
        let step = step.ok_or_else(|| refuse("has a header that gives no size of a cell"))?;
        let unit = system.metres_per_unit(self.south.map(|south| south + step.y * f64::from(samples.y) / 2.0));
        Ok(step * unit.ok_or_else(|| refuse("has cells in an unknown unit, or at no latitude"))?)
    }

    /// Whether the cells are tiny and the corner is a longitude and a latitude. A model of a tank starts at (0, 0).
    fn looks_geographic(&self) -> bool {
        let (Some(west), Some(south), Some(cell)) = (self.west, self.south, self.cell_y) else { return false };
        let max_cell = if west == 0.0 && south == 0.0 { MIN_CELL_METRES } else { MAX_CELL_DEG };
        cell < max_cell && (-181.0..=360.0).contains(&west) && (-91.0..=90.0).contains(&south)
    }
}
