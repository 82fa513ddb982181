//! From a path to lines, fields and numbers, however an editor or a spreadsheet saved them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::InputError;

/// The largest file read, in MiB: ten years of half-hourly records in the historical layout.
const MAX_FILE_MIB: u64 = 64;
/// The first bytes of a gzip file (RFC 1952), which is how NDBC serves its archive.
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// The most characters of a field that a message repeats.
const MAX_QUOTED_CHARS: usize = 24;

/// The text of a file, with no byte-order mark and with `\n` ending its lines.
pub(super) fn read_text(path: &Path) -> Result<String, InputError> {
    let refuse = |cause: &str, remedy: &str| InputError::new(path, cause, remedy);
    let unreadable = |error: io::Error| refuse(&format!("cannot be read: {error}"), "check the path and permissions");

    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(refuse("is not a regular file", "name a spectral density file, such as 41010.data_spec"));
    }
    if metadata.len() > MAX_FILE_MIB << 20 {
        let cause = format!("is larger than {MAX_FILE_MIB} MiB, the limit for a buoy file");
        return Err(refuse(&cause, "keep the header and only the records that you need"));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MAX_FILE_MIB << 20).read_to_end(&mut bytes)).map_err(unreadable)?;

    if bytes.starts_with(&GZIP_MAGIC) {
        return Err(refuse("is compressed with gzip", "unpack it, with `gunzip` for example"));
    }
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
