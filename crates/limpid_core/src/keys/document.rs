//! From a file to its top-level table.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use toml::de::DeTable;

use super::{Table, excerpt};
use crate::InputError;
use crate::files::Files;

/// The newest `format` that this version reads.
pub const VERSION: u64 = 1;
/// The largest scene or preset read, in MiB: some hundred thousand objects.
pub const MAX_FILE_MIB: u64 = 16;
/// The most tables in a file's lists. Parsing takes over a kilobyte for each, however short its text.
const MAX_TABLES: usize = 200_000;
/// The most items in a file's lists, which is enough for an outline of a million corners. Parsing takes 300 bytes each.
const MAX_ITEMS: usize = 2_100_000;

/// The text of a scene or a preset, which must be UTF-8, not empty, and at most [`MAX_FILE_MIB`] long.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let unreadable = |error: std::io::Error| {
        let remedy = match error.kind() {
            ErrorKind::InvalidData => "name a TOML file, saved as UTF-8",
            _ => "check the path and its permissions",
        };
        InputError::new(path, format!("cannot be read: {error}"), remedy)
    };
    let mut file = File::open(path).map_err(unreadable)?.take((MAX_FILE_MIB << 20) + 1);
    let mut text = String::new();
    let outcome = file.read_to_string(&mut text);
    if file.limit() == 0 {
        let cause = format!("is larger than {MAX_FILE_MIB} MiB, the limit for a scene or a preset");
        return Err(InputError::new(path, cause, "check that it is the right file"));
    }
    if outcome.map_err(unreadable)? == 0 {
        return Err(InputError::new(path, "is empty", "check that it was saved, or start it with `format = 1`"));
    }
    Ok(text)
}

/// A parsed scene or preset.
pub struct Document<'a> {
    source: Source<'a>,
    root: DeTable<'a>,
}

impl<'a> Document<'a> {
    /// Parses `text` and checks its `format`. Errors name `path`, and the paths in the text are relative to it.
    pub fn parse(text: &'a str, path: &'a Path) -> Result<Self, InputError> {
        Self::parse_among(Files::Disk, text, path)
    }

    /// Likewise, where the paths in the text name `files`.
    pub(crate) fn parse_among(files: Files<'a>, text: &'a str, path: &'a Path) -> Result<Self, InputError> {
        let source = Source { path, text, files };
        // These run before the parser, so they also count brackets and commas in comments and strings.
        if text.matches('{').count() + text.matches("[[").count() > MAX_TABLES {
            let cause = format!("has more than {MAX_TABLES} tables, the limit for a scene or a preset");
            return Err(InputError::new(path, cause, "list fewer objects, bodies or waves"));
        }
        if let Some((offset, _)) = text.match_indices(',').nth(MAX_ITEMS) {
            let cause = format!("has more than {MAX_ITEMS} items in its lists, the limit for a scene or a preset");
            return Err(source.error(offset, cause, "simplify its outlines and paths, to a million points in all"));
        }
        let root = DeTable::parse(text).map_err(|error| source.syntax_error(&error))?.into_inner();
        let document = Self { source, root };

        // This is checked first, as a newer format may have keys that this one lacks.
        if let Some(format) = document.root().get("format") {
            match format.whole_number()? {
                1..=VERSION => {}
                0 => return Err(format.error("there is no format 0", format!("write `format = {VERSION}`"))),
                newer => {
                    let cause = format!("format {newer} is newer than format {VERSION}, which this version reads");
                    return Err(format.error(cause, "update Limpid"));
                }
            }
        }
        Ok(document)
    }

    /// The top-level table.
    pub fn root(&self) -> Table<'_> {
        Table { source: self.source, name: None, start: 0, entries: &self.root }
    }
}

/// The text that spans refer to, and where it came from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub files: Files<'a>,
}

impl Source<'_> {
    /// An error at the line that holds the byte at `offset`.
    pub fn error(self, offset: usize, cause: impl Into<String>, remedy: impl Into<String>) -> InputError {
        InputError::new(self.path, cause, remedy).at_line(self.line_at(offset))
    }

    fn line_at(self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn syntax_error(self, error: &toml::de::Error) -> InputError {
        // What is left open at the end of the file is reported on the last line that has anything on it.
        let offset = error.span().map_or(0, |span| span.start).min(self.text.trim_end().len());
        let line = self.text.lines().nth(self.line_at(offset) - 1).unwrap_or_default();
        if let Some((cause, remedy)) = unseen_fault(line) {
            return self.error(offset, cause, remedy);
        }
        let remedy = if error.message().contains("duplicate") {
            "give each key and table once; repeated tables take double brackets, as in [[object]]"
        } else if line.contains('\\') {
            "write paths with forward slashes"
        } else {
            "write `key = value`, with text in \"straight quotes\", numbers such as 0.5 and lists such as [1, 2, 3]"
        };
        self.error(offset, format!("`{}` is not valid TOML: {}", excerpt(line), error.message()), remedy)
    }
}

/// The cause and the remedy, if an invalid line has an invisible character.
fn unseen_fault(line: &str) -> Option<(&'static str, &'static str)> {
    line.chars().find_map(|character| match character {
        '\0' => Some(("the file has zero bytes, so it is UTF-16, binary or half written", "save it as UTF-8")),
        '\r' => Some(("a line ends in a carriage return alone", "save the file with LF or CRLF line endings")),
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' => Some((
            "the line has a no-break or other special space, as text copied from a page may",
            "type the line again, with plain spaces",
        )),
        _ => None,
    })
}
