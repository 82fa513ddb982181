//! Working out from a file's first rows how it holds its points.

use std::path::Path;

use limpid_core::InputError;
use limpid_core::keys::excerpt;

use super::number::DecimalMark;
use super::rows::{Row, Rows};

/// The comma is tried last, as files with other delimiters may have commas inside numbers.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// The headings of x, z and t, as [`simplified`] leaves them. The earliest present is taken.
const HEADINGS: [&[&str]; 3] = [&["x", "xm"], &["z", "zm"], &["t", "ts", "time", "times"]];

/// The accepted names of the units of x, z and t.
const UNITS: [&[&str]; 3] = [METRES, METRES, &["s", "sec", "secs", "second", "seconds"]];
const METRES: &[&str] = &["m", "metre", "metres", "meter", "meters"];

/// How a file holds its points.
pub(super) struct Layout {
    pub delimiter: u8,
    /// The last line of the header, or 0. Points come after it.
    pub header_line: usize,
    /// How many columns there are.
    pub width: usize,
    /// The columns of x, z and t. Only t may be missing.
    pub columns: [Option<usize>; 3],
    pub decimal_mark: DecimalMark,
}

impl Layout {
    /// The layout of the file that starts with `head`.
    pub fn of(head: &[u8], path: &Path) -> Result<Self, InputError> {
        let readings =
            DELIMITERS.map(|delimiter| (delimiter, Rows::new(head, delimiter, path).flatten().collect::<Vec<_>>()));

        for (delimiter, rows) in &readings {
            // Titles and notes may come before the header, but a row of numbers may not.
            if let Some(at) = rows.iter().take_while(|row| !is_numeric(row)).position(is_header) {
                let header = &rows[at];
                let columns = columns(header).map_err(|name| {
                    let cause = format!("more than one column is named `{name}`");
                    InputError::new(path, cause, "rename all but one").at_line(header.line)
                })?;
                let decimal_mark = decimal_mark(*delimiter, columns, &rows[at + 1..]);
                let units = rows[at + 1..].iter().take_while(|row| is_units(row, columns)).last();
                let (header_line, width) = (units.unwrap_or(header).line, header.fields.len());
                return Ok(Self { delimiter: *delimiter, header_line, width, columns, decimal_mark });
            }
        }

        let mut first_row = None;
        for (delimiter, rows) in &readings {
            first_row = rows.iter().find(|row| !row.is_comment());
            if first_row.is_none_or(|row| row.fields.len() == 3 && is_numeric(row)) {
                let columns = [Some(0), Some(1), Some(2)];
                let decimal_mark = decimal_mark(*delimiter, columns, rows);
                return Ok(Self { delimiter: *delimiter, header_line: 0, width: 3, columns, decimal_mark });
            }
        }
        let (line, text) = first_row.map(|row| (row.line, excerpt(&row.fields.join(",")))).unwrap_or_default();
        Err(InputError::new(
            path,
            format!("`{text}` is neither a header with the columns `x` and `z` nor three numbers"),
            "start with the header x,z,t (y is up), separate fields by commas, semicolons or tabs, and save as UTF-8",
        )
        .at_line(line))
    }
}

/// Whether it holds several numbers, as a point does and a title does not.
fn is_numeric(row: &Row) -> bool {
    let is_number = |field: &&String| field.replace(',', ".").replace('−', "-").parse::<f64>().is_ok();
    let numbers = row.fields.iter().filter(is_number).count();
    numbers >= 2 && numbers + 1 >= row.fields.len()
}

fn is_header(row: &Row) -> bool {
    matches!(columns(row), Ok([Some(_), Some(_), _]) | Err(_))
}

/// Whether it gives metres for x and z and seconds for t, as the second row of a logger's file does. A dash stands for
/// a unit that is not given, and a row of them may underline the header.
fn is_units(row: &Row, columns: [Option<usize>; 3]) -> bool {
    let holds = |column: usize, units: &[&str]| {
        let unit = row.fields.get(column).map(|field| simplified(field)).unwrap_or_default();
        unit.is_empty() || units.contains(&unit.as_str())
    };
    columns.into_iter().zip(UNITS).all(|(column, units)| column.is_none_or(|column| holds(column, units)))
}

/// A heading in lower case, with only its letters and digits.
fn simplified(field: &str) -> String {
    field.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The columns that `header` gives to x, z and t, or the heading that it repeats.
fn columns(header: &Row) -> Result<[Option<usize>; 3], &'static str> {
    let names: Vec<String> = header.fields.iter().map(|field| simplified(field)).collect();
    let column = |headings: &[&'static str]| {
        let Some(&heading) = headings.iter().find(|&heading| names.iter().any(|name| name == heading)) else {
            return Ok(None);
        };
        let mut found = (0..names.len()).filter(|&column| names[column] == heading);
        let first = found.next();
        if found.next().is_some() { Err(heading) } else { Ok(first) }
    };
    Ok([column(HEADINGS[0])?, column(HEADINGS[1])?, column(HEADINGS[2])?])
}

/// The decimal mark that the numbers use. If they show none, it is a comma in files with semicolons, as in
/// spreadsheets.
fn decimal_mark(delimiter: u8, columns: [Option<usize>; 3], rows: &[Row]) -> DecimalMark {
    let fields = || rows.iter().flat_map(|row| columns.iter().filter_map(|&column| row.fields.get(column?)));
    let by_custom = delimiter == b';' && fields().any(|field| field.contains(','));
    DecimalMark::shown_by(fields().map(String::as_str)).unwrap_or(if by_custom {
        DecimalMark::Comma
    } else {
        DecimalMark::Point
    })
}
