//! One NDBC file of one quantity, as rows.

use std::path::Path;

use super::header::{Header, Row, parse_time};
use super::quantity::Quantity;
use super::text::{fields, number, read_text};
use crate::InputError;
use crate::files::Files;

/// The longest line, in KiB. NDBC's take under one.
const MAX_LINE_KIB: usize = 64;
const RESTORE_ROW: &str = "correct or delete this line, or download the file again";
const RESTORE_HEADER: &str = "keep NDBC's header line, which starts `#YY MM DD hh`, above the records";
const USE_DENSITY_FILE: &str = "name an NDBC spectral density file, such as 41010.data_spec or \
    41010w2018.txt; the direction files beside it are found by their names";

/// The rows of a file, in its order. There is at least one.
pub(super) struct Table {
    pub rows: Vec<Row>,
    /// Whether it has the historical layout, whose header does not name the quantity.
    pub is_historical: bool,
}

impl Table {
    /// Reads a file that should hold `expected`.
    pub(super) fn read(files: Files, path: &Path, expected: Quantity) -> Result<Self, InputError> {
        let text = read_text(files, path)?;
        let mut header = None;
        let mut header_line = 0;
        let mut rows = Vec::new();
        for (line, content) in (1..).zip(text.lines()) {
            let refuse = |cause: String, remedy: &str| InputError::new(path, cause, remedy).at_line(line);
            if content.len() > MAX_LINE_KIB << 10 {
                let cause = format!("the line is longer than {MAX_LINE_KIB} KiB, the limit in a buoy file");
                return Err(refuse(cause, "put each record on a line of its own, or download the file again"));
            }
            let fields = fields(content);
            // Files joined end to end have several headers.
            if let Some(parsed) = Header::parse(&fields) {
                header_line = line;
                let checked = parsed.and_then(|header| check_quantity(header, expected));
                header = Some(checked.map_err(|cause| refuse(cause, &wrong_file_remedy(expected)))?);
            } else if is_remark(&fields) || (line == header_line + 1 && is_units(&fields)) {
                continue;
            } else if let Some(header) = &header {
                rows.push(header.parse_row(line, &fields).map_err(|cause| refuse(cause, RESTORE_ROW))?);
            } else if is_record(&fields) {
                return Err(refuse("this record has no header above it".into(), RESTORE_HEADER));
            }
        }

        let Some(header) = header else {
            let cause =
                if text.trim().is_empty() { "is empty" } else { "has no header line that starts `#YY MM DD hh`" };
            return Err(InputError::new(path, cause, wrong_file_remedy(expected)));
        };
        if rows.is_empty() {
            return Err(InputError::new(path, "has a header but no records", "download the file again"));
        }
        check_no_row_is_cut_short(path, &rows)?;
        Ok(Self { rows, is_historical: header.quantity().is_none() })
    }
}

fn check_quantity(header: Header, expected: Quantity) -> Result<Header, String> {
    match header.quantity() {
        Some(found) if found != expected => Err(format!("the file holds {found}, not {expected}")),
        _ => Ok(header),
    }
}

pub(super) fn wrong_file_remedy(expected: Quantity) -> String {
    match expected {
        Quantity::Density => USE_DENSITY_FILE.into(),
        _ => format!("replace it with NDBC's file of {expected}, or remove it to do without"),
    }
}

/// A blank row or a comment.
fn is_remark(fields: &[&str]) -> bool {
    fields.first().is_none_or(|first| first.starts_with('#'))
}

/// Tells a line of units from a record, which holds numbers.
fn is_units(fields: &[&str]) -> bool {
    fields.iter().all(|field| number(field).is_none())
}

/// Tells a record from a title: it has a date and hour, and at least two bands.
fn is_record(fields: &[&str]) -> bool {
    fields.len() >= 6 && parse_time(&fields[..4]).is_ok()
}

/// A real-time row that was cut between two bands is well formed; only its neighbours show what it has lost.
fn check_no_row_is_cut_short(path: &Path, rows: &[Row]) -> Result<(), InputError> {
    for (row, neighbour) in rows.windows(2).flat_map(|pair| [(&pair[0], &pair[1]), (&pair[1], &pair[0])]) {
        let (found, expected) = (row.values.len(), neighbour.values.len());
        if found < expected && neighbour.frequencies_hz.starts_with(&row.frequencies_hz) {
            let cause =
                format!("the row is cut short: it has {found} of the {expected} bands of line {}", neighbour.line);
            return Err(InputError::new(path, cause, RESTORE_ROW).at_line(row.line));
        }
    }
    Ok(())
}
