//! ESRI ASCII grids: a header, then the values row by row from the north.

use std::io::{BufRead, Read};

use glam::UVec2;

use super::ascii_header::{Header, RESTORE_HEADER};
use super::grid::{Grid, Meaning};
use super::source::{RESTORE, Source};
use crate::InputError;

/// The ways in which C runtimes, R and spreadsheets write a missing value, beside Rust's own `nan`.
const MISSING: [&str; 6] = ["-nan(ind)", "1.#qnan", "-1.#ind", "na", "#n/a", "null"];
/// The most text between two line feeds, in MiB. The longest row takes under one, but a grid may be all one line.
const MAX_LINE_MIB: u64 = 64;

pub(super) fn read(source: &Source) -> Result<Grid, InputError> {
    let mut header = Header::default();
    let mut body: Option<Body> = None;
    for_each_line(source, |line, text| {
        let first = text.split(|c| is_gap(c) || c == ',').find(|field| !field.is_empty());
        let Some(first) = first.filter(|first| !first.starts_with('#') || number(first).is_some()) else {
            return Ok(());
        };
        let body = match &mut body {
            Some(body) => body,
            None if number(first).is_some() => body.insert(Body::with_room(source, header.samples(source)?)?),
            None => return header.add(text).map_err(|cause| source.refuse(cause, RESTORE_HEADER).at_line(line)),
        };
        body.add(source, line, text)
    })?;

    let samples = header.samples(source)?;
    let values = body.unwrap_or_else(|| Body::new(samples)).finish(source)?;
    let system = header.coordinate_system(source)?;
    let cell = if source.layout.cell.is_none() { Some(header.cell(source, &system, samples)?) } else { None };
    let no_data = header.no_data.map(|value| value as f32);
    Ok(Grid { cell, no_data, ..Grid::of_image(samples, values, Meaning::in_system(source, &system, 1.0, 0.0)) })
}

/// Visits each line with its number, holding one at a time.
fn for_each_line(
    source: &Source,
    mut visit: impl FnMut(usize, &str) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let (mut file, mut bytes, mut line) = (source.open()?.take(0), Vec::new(), 0);
    loop {
        bytes.clear();
        file.set_limit(MAX_LINE_MIB << 20);
        if file.read_until(b'\n', &mut bytes).map_err(|error| source.unreadable(error))? == 0 {
            return Ok(());
        }
        if bytes.contains(&0) {
            let remedy = format!("save it as ASCII or UTF-8, or {RESTORE}");
            return Err(source.refuse("has zero bytes, so it is UTF-16, binary or half written", remedy));
        }
        if file.limit() == 0 {
            let cause = format!("has no line feed in {MAX_LINE_MIB} MiB, the limit for a line");
            return Err(source.refuse(cause, "end each row with LF or CRLF").at_line(line + 1));
        }
        for text in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end().split('\r') {
            line += 1;
            visit(line, text)?;
        }
    }
}

/// The values read so far.
struct Body {
    samples: UVec2,
    /// No more than `samples` has room for.
    values: Vec<f32>,
    /// How many there were.
    count: usize,
    /// Whether commas are decimal marks. The first line that has one decides.
    has_decimal_commas: Option<bool>,
    /// How many values the first line has.
    first_length: Option<usize>,
    /// The first line that has another length, and that length.
    odd_line: Option<(usize, usize)>,
}

impl Body {
    fn new(samples: UVec2) -> Self {
        Self { samples, values: Vec::new(), count: 0, has_decimal_commas: None, first_length: None, odd_line: None }
    }

    /// A value takes two bytes or more of the file, so a header alone cannot claim much memory.
    fn with_room(source: &Source, samples: UVec2) -> Result<Self, InputError> {
        let count = u64::from(samples.element_product()).min(source.length() / 2 + 1);
        source.check_memory(count * size_of::<f32>() as u64)?;
        Ok(Self { values: Vec::with_capacity(count as usize), ..Self::new(samples) })
    }

    fn add(&mut self, source: &Source, line: usize, text: &str) -> Result<(), InputError> {
        if self.has_decimal_commas.is_none() && text.contains(',') {
            self.has_decimal_commas = Some(has_decimal_commas(text));
        }
        let commas_separate = self.has_decimal_commas != Some(true);
        let (before, room) = (self.count, self.samples.element_product() as usize);
        let fields = text.split(|c| is_gap(c) || (commas_separate && c == ',')).map(|field| field.trim_matches(','));
        for field in fields.filter(|field| !field.is_empty()) {
            let remedy = "write a number or the no-data value there";
            let refuse = || source.refuse(format!("`{field:.24}` is not a number"), remedy).at_line(line);
            let value = number(field).ok_or_else(refuse)?;
            self.count += 1;
            if self.count <= room {
                self.values.push(value);
            }
        }
        let length = self.count - before;
        if length != *self.first_length.get_or_insert(length) {
            self.odd_line.get_or_insert((line, length));
        }
        Ok(())
    }

    fn finish(self, source: &Source) -> Result<Vec<f32>, InputError> {
        let [columns, rows] = self.samples.as_usizevec2().to_array();
        let (found, expected) = (self.count, columns * rows);
        let has_whole_rows = self.first_length == Some(columns);
        if found != expected {
            let cause = format!("has {found} values, but {columns} columns × {rows} rows take {expected}");
            let remedy = format!("correct `ncols` and `nrows`; if it is truncated, {RESTORE}");
            return Err(match self.odd_line.filter(|_| has_whole_rows) {
                Some((line, length)) => source
                    .refuse(format!("{cause}; this row has {length}"), format!("mend the row, or {RESTORE}"))
                    .at_line(line),
                None => source.refuse(cause, remedy),
            });
        }
        // Rows may wrap, but not so that every line has `nrows` values and ends amid a row.
        if self.first_length == Some(rows) && self.odd_line.is_none() && !columns.is_multiple_of(rows) {
            let cause = format!("has {columns} lines of {rows} values, but `ncols` is {columns} and `nrows` {rows}");
            return Err(source.refuse(cause, "swap `ncols` and `nrows`, or put each row on a line of its own"));
        }
        Ok(self.values)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '|' | '"')
}

/// Whether a line is like `1,5 2,25`, and not like `1,2,3` or `1, 2, 3`.
fn has_decimal_commas(text: &str) -> bool {
    let fields = || text.split(is_gap).map(|field| field.trim_matches(',')).filter(|field| !field.is_empty());
    !text.contains('.') && fields().count() > 1 && fields().map(|field| field.matches(',').count()).max() == Some(1)
}

/// The value of a field, which is NaN if it is missing.
fn number(field: &str) -> Option<f32> {
    let parsed = field.parse::<f64>().or_else(|_| field.replace(',', ".").parse()).ok().map(|value| value as f32);
    parsed.or_else(|| MISSING.iter().any(|mark| field.eq_ignore_ascii_case(mark)).then_some(f32::NAN))
}
