//! One TOML value, read as the type that its key needs.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::DeValue;

use super::document::Source;
use super::{Control, Kind, Table};
use crate::InputError;
use crate::files::Files;

/// The most characters of a user's text that a message repeats.
const MAX_EXCERPT_CHARS: usize = 60;

/// A user's text as a message shows it: on one line, short, and with no control characters.
pub fn excerpt(text: &str) -> String {
    let mut printable = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let shown = printable.by_ref().take(MAX_EXCERPT_CHARS).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut shown: String = shown.collect();
    shown.extend(printable.next().map(|_| '…'));
    shown
}

/// The value of a key, or one item of its list. Every method's error names its line.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) source: Source<'a>,
    pub(super) key: &'a str,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    /// A finite number, for a caller that checks the range itself.
    pub fn number(self) -> Result<f32, InputError> {
        self.finite().map(|number| number as f32)
    }

    /// A whole number that is not negative.
    pub(super) fn whole_number(self) -> Result<u64, InputError> {
        let integer = self.value.get_ref().as_integer();
        integer
            .and_then(|integer| u64::from_str_radix(integer.as_str(), integer.radix()).ok())
            .ok_or_else(|| self.is_not("a whole number from 0 to 2^64 - 1", "1, with no quotes and no point"))
    }

    /// `true` or `false`.
    pub(super) fn flag(self) -> Result<bool, InputError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.is_not("true or false", "true, with no quotes"))
    }

    /// The numbers of a vector or a colour, in any form that `control` allows.
    pub(super) fn numbers<const N: usize>(self, control: &Control) -> Result<[f64; N], InputError> {
        match (control.kind, self.value.get_ref()) {
            (Kind::Color, _) => self.color(control.limits),
            (Kind::Sizes(_), DeValue::Integer(_) | DeValue::Float(_)) => Ok([self.within(control.limits)?; N]),
            (Kind::Sizes(_), _) => self.vector(control.limits, ", or one number"),
            _ => self.vector(control.limits, ""),
        }
    }

    /// A list of two or three numbers. The error names any `alternative` to a list.
    pub(super) fn vector<const N: usize>(self, limits: [f32; 2], alternative: &str) -> Result<[f64; N], InputError> {
        let items = self.items().filter(|items| items.len() == N).ok_or_else(|| {
            let (count, example) = if N == 2 { ("two", "[2, 16]") } else { ("three", "[1.0, 0.5, 0.2]") };
            self.is_not(&format!("a list of {count} numbers{alternative}"), example)
        })?;
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.within(limits)?;
        }
        Ok(numbers)
    }

    /// What `named` pairs with this name, in any letter case.
    pub fn choice<T: Clone>(self, named: &[(&str, T)]) -> Result<T, InputError> {
        let given = self.as_text().unwrap_or_default().trim();
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(given));
        found.map(|(_, choice)| choice.clone()).ok_or_else(|| {
            let names: Vec<_> = named.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.error(
                format!("{}, which is not one of its choices", self.stated()),
                format!("use {}", names.join(", ")),
            )
        })
    }

    /// A path, resolved against the folder of the file that names it.
    pub(crate) fn path(self) -> Result<PathBuf, InputError> {
        let name = self.as_text().ok_or_else(|| self.is_not("a path in quotes", "\"folder/name\""))?;
        Ok(self.source.path.parent().unwrap_or(Path::new("")).join(name))
    }

    /// The path of a file that exists.
    pub fn file(self) -> Result<PathBuf, InputError> {
        let path = self.path()?;
        let Err(problem) = self.files().length(&path) else { return Ok(path) };
        Err(self.error(
            format!("`{}` names {path:?}, which cannot be read: {problem}", self.key),
            "correct the path, which is relative to this file and has forward slashes",
        ))
    }

    /// Where the files that it names are.
    pub(crate) fn files(self) -> Files<'a> {
        self.source.files
    }

    /// A table.
    pub fn table(self) -> Result<Table<'a>, InputError> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| {
            let remedy = "put its keys under a heading in single brackets, or between { and }";
            self.error(format!("`{}` must be a table of keys, not {}", self.key, self.written()), remedy)
        })?;
        Ok(Table { source: self.source, name: Some(self.key), start: self.value.span().start, entries })
    }

    /// An error at this value's line.
    pub fn error(self, cause: impl Into<String>, remedy: impl Into<String>) -> InputError {
        self.source.error(self.value.span().start, cause, remedy)
    }

    /// Reports an error in the file that this value names at this value's line, unless it has a line of its own.
    pub fn adopt(self, error: InputError) -> InputError {
        match error.line {
            Some(_) => error,
            None => self.error(format!("{}: {}", error.file.display(), error.cause), error.remedy),
        }
    }

    pub(crate) fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    /// The value as the file spells it.
    pub(crate) fn written(self) -> String {
        excerpt(self.source.text.get(self.value.span()).unwrap_or_default())
    }

    pub(super) fn is_not(self, expected: &str, example: &str) -> InputError {
        self.error(format!("{}, which is not {expected}", self.stated()), format!("write it like {example}"))
    }

    fn stated(self) -> String {
        format!("`{}` has the value {}", self.key, self.written())
    }

    pub(super) fn items(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The items of a list, or else this value alone.
    pub(super) fn one_or_more(self) -> Vec<Self> {
        self.items().unwrap_or_else(|| vec![self])
    }

    fn finite(self) -> Result<f64, InputError> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        let number = number.filter(|number| number.is_finite());
        number.ok_or_else(|| self.is_not("a finite number", "2 or 0.5, with no quotes and no unit"))
    }

    pub(super) fn within(self, [low, high]: [f32; 2]) -> Result<f64, InputError> {
        Some(self.finite()?).filter(|number| (low..=high).contains(&(*number as f32))).ok_or_else(|| {
            let remedy = format!("keep `{}` from {low} to {high}", self.key);
            self.error(format!("`{}` is {}, which is out of range", self.key, self.written()), remedy)
        })
    }
}
