//! From a path to lines, fields and numbers, however an editor or a spreadsheet saved them.

use std::path::Path;

use crate::InputError;
use crate::files::Files;

/// The largest file read, in MiB: ten years of half-hourly records in the historical layout.
const MAX_FILE_MIB: u64 = 64;
const SHRINK: &str = "keep the header and only the records that you need";
/// The most characters of a field that a message repeats.
const MAX_QUOTED_CHARS: usize = 24;

/// The text of a file, gzipped or not, with no byte-order mark and with `\n` ending its lines.
pub(super) fn read_text(files: Files, path: &Path) -> Result<String, InputError> {
    let refuse = |cause: &str, remedy: &str| InputError::new(path, cause, remedy);
    let contents = files.contents(path)?;
    if contents.length > MAX_FILE_MIB << 20 {
        return Err(refuse(&format!("is larger than {MAX_FILE_MIB} MiB, the limit for a buoy file"), SHRINK));
    }
    let bytes = contents.unpacked(MAX_FILE_MIB, SHRINK)?.start(MAX_FILE_MIB << 20)?;
    if bytes.contains(&0) {
        let remedy = "download NDBC's text file again, or save this one as UTF-8";
        return Err(refuse("has zero bytes, so it is UTF-16, binary or half written", remedy));
    }
    Ok(String::from_utf8_lossy(&bytes).replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n"))
}

/// The non-empty fields of a line.
///
/// Commas separate fields if one follows the first field, which is a year or its heading. Otherwise they are
/// decimal marks: no value reaches 1,000, so they never group thousands.
pub(super) fn fields(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ';' | '|' | '"');
    let from_first_field = line.trim_start_matches(|c| is_gap(c) || matches!(c, ',' | '#'));
    let after_first_field = from_first_field.trim_start_matches(|c| !is_gap(c) && c != ',').trim_start_matches(is_gap);
    let commas_separate = after_first_field.is_empty() || after_first_field.starts_with(',');
    line.split(|c| is_gap(c) || (commas_separate && c == ','))
        .map(|field| field.trim_end_matches(','))
        .filter(|field| !field.is_empty())
        .collect()
}

/// A finite number, with a decimal point or comma.
pub(super) fn number(field: &str) -> Option<f64> {
    field.parse().or_else(|_| field.replace(',', ".").parse()).ok().filter(|value: &f64| value.is_finite())
}

/// A field as a message shows it.
pub(super) fn quoted(field: &str) -> String {
    match field.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("`{}…`", &field[..end]),
        None => format!("`{field}`"),
    }
}
