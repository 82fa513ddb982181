//! The errors for input that a user has to correct.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// A file that cannot be used: where, why, and what to change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct InputError {
    /// The file at fault.
    pub file: PathBuf,
    /// The line at fault, counted from 1, where there is one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// What to change.
    pub remedy: String,
}

impl InputError {
    /// An error about a file as a whole.
    pub fn new(file: impl AsRef<Path>, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { file: file.as_ref().to_owned(), line: None, cause: cause.into(), remedy: remedy.into() }
    }

    #[cfg(feature = "readers")]
    pub(crate) fn unreadable(file: &Path, error: std::io::Error) -> Self {
        Self::new(file, format!("cannot be read: {error}"), "check the path and permissions")
    }

    /// Narrows the error to one line, counted from 1.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}\n  remedy: {}", self.cause, self.remedy)
    }
}

/// A value that is not finite, or lies outside its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` is {value}, but must be from {} to {}", .range.start(), .range.end())]
#[non_exhaustive]
pub struct OutOfRange {
    /// The name of the field, as scene files spell it.
    pub field: &'static str,
    /// The value given.
    pub value: f32,
    /// The values allowed.
    pub range: RangeInclusive<f32>,
}

impl OutOfRange {
    /// Passes `value` if `range` holds it, which it never does for NaN.
    pub fn check(field: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Self> {
        if range.contains(&value) { Ok(()) } else { Err(Self { field, value, range }) }
    }
}
