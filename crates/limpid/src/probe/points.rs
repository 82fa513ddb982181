//! The points of a file, read as they are needed.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use bevy::math::DVec2;
use limpid_core::InputError;
use limpid_core::keys::excerpt;

use super::layout::Layout;
use super::number::BadNumber;
use super::rows::{Row, Rows, unreadable};
use limpid_core::keys::MAX_COORDINATE;

/// How much of a file decides its layout.
const HEAD_BYTES: u64 = 64 << 10;
/// The farthest time from zero, s. It admits Unix time in seconds, and refuses it in milliseconds.
const MAX_SECONDS: f64 = 1e10;
/// The name, greatest magnitude and unit of each column.
const QUANTITIES: [(&str, f64, &str); 3] =
    [("x", MAX_COORDINATE, "metres"), ("z", MAX_COORDINATE, "metres"), ("t", MAX_SECONDS, "seconds")];

/// A place and a time to ask about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    /// x and z, m.
    pub position: DVec2,
    pub seconds: f64,
}

/// An iterator over the points of a file.
pub(super) struct Points<'a> {
    rows: Rows<'a>,
    layout: Layout,
    path: PathBuf,
}

impl<'a> Points<'a> {
    /// Starts reading `input`, which errors call `path`.
    pub fn new(mut input: impl Read + 'a, path: &Path) -> Result<Self, InputError> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| unreadable(path, error))?;
        if head.contains(&0) {
            let cause = "has zero bytes, so it is UTF-16, a workbook or half written";
            return Err(InputError::new(path, cause, "save it as CSV, in UTF-8"));
        }
        let layout = Layout::of(&head, path)?;
        Ok(Self { rows: Rows::new(Cursor::new(head).chain(input), layout.delimiter, path), layout, path: path.into() })
    }

    /// Whether the file has no `t`, but has other columns that might have been meant for it.
    pub fn may_have_misnamed_time(&self) -> bool {
        self.layout.columns[2].is_none() && self.layout.width > 2
    }

    fn point(&self, row: &Row) -> Result<Point, InputError> {
        let refuse = |(cause, remedy): (String, String)| InputError::new(&self.path, cause, remedy).at_line(row.line);
        if row.fields.len() > self.layout.width {
            return Err(refuse((
                format!("the row has {} fields, but the table has {} columns", row.fields.len(), self.layout.width),
                "name every column in a header; between commas, write numbers such as 1234.5".into(),
            )));
        }
        let number = |quantity| self.number(row, quantity).map_err(refuse);
        Ok(Point { position: DVec2::new(number(0)?, number(1)?), seconds: number(2)? })
    }

    /// The row's value for one of [`QUANTITIES`], or else the cause and the remedy.
    fn number(&self, row: &Row, quantity: usize) -> Result<f64, (String, String)> {
        let (name, limit, unit) = QUANTITIES[quantity];
        let Some(column) = self.layout.columns[quantity] else { return Ok(0.0) };
        let Some(field) = row.fields.get(column).filter(|field| !field.is_empty()) else {
            return Err((format!("`{name}` is missing"), format!("give it in {unit}, or remove the row")));
        };
        let (fault, remedy) = match self.layout.decimal_mark.parse(field) {
            Ok(number) if number.abs() <= limit => return Ok(number),
            Ok(_) => ("is out of range", format!("give it in {unit}, from -{limit} to {limit}")),
            Err(BadNumber::Malformed) => {
                ("is not a finite number", format!("give it in {unit}, like 1234.5, with no unit and no grouping"))
            }
            Err(BadNumber::Ambiguous) => {
                ("could be a fraction or thousands", "use decimal points throughout, and no grouping".into())
            }
        };
        Err((format!("`{name}` is `{}`, which {fault}", excerpt(field)), remedy))
    }
}

impl Iterator for Points<'_> {
    type Item = Result<Point, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let header_line = self.layout.header_line;
        let row = self.rows.find(|row| !matches!(row, Ok(row) if row.line <= header_line || row.is_comment()))?;
        Some(row.and_then(|row| self.point(&row)))
    }
}
