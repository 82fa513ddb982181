//! A TOML table, and the rules about which keys it may hold.

use std::sync::LazyLock;

use toml::de::DeTable;

use super::document::Source;
use super::{Control, Field, Kind, Presence, Value, excerpt};
use crate::{InputError, OutOfRange};

/// A table of a [`Document`](super::Document). A reader that is written by hand must call [`allow`](Self::allow).
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(super) source: Source<'a>,
    /// The key that holds it, which the top level lacks.
    pub(super) name: Option<&'a str>,
    /// The byte at which it starts.
    pub(super) start: usize,
    pub(super) entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    /// The value of `key`, if it is given.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        let (key, value) = self.entries.get_key_value(key)?;
        Some(Value { source: self.source, key: key.get_ref(), value })
    }

    /// The value of `key` as `convert` reads it, if it is given.
    pub fn read<T>(
        &self,
        key: &str,
        convert: impl FnOnce(Value<'a>) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(convert).transpose()
    }

    /// The value of a control's key, if it is given.
    pub fn field<T: Field>(&self, control: &Control) -> Result<Option<T>, InputError> {
        self.read(control.key, |value| T::read(value, control))
    }

    /// The table that `key` holds. One that is left out is empty.
    pub fn table_or_empty(&self, key: &str) -> Result<Self, InputError> {
        static EMPTY: LazyLock<DeTable> = LazyLock::new(DeTable::new);
        Ok(self.read(key, Value::table)?.unwrap_or(Self { entries: &EMPTY, ..*self }))
    }

    /// The list of tables that `key` holds, each as `convert` reads it. A single table is a list of one.
    pub fn tables<T>(
        &self,
        key: &str,
        mut convert: impl FnMut(Self) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        self.get(key).iter().flat_map(|value| value.one_or_more()).map(|item| convert(item.table()?)).collect()
    }

    /// Refuses a key that is unknown, conflicts with another, has no effect, or is required and missing.
    pub fn allow(&self, controls: &[Control]) -> Result<(), InputError> {
        self.allow_only(&controls.iter().map(|control| control.key).collect::<Vec<_>>())?;
        self.allow_one_way(controls)?;
        let mut missing = None;
        for control in controls {
            let applies = self.check_effect(control, controls)?;
            // A key of one way is not required where another way is taken, so its reader checks that.
            if applies && control.presence == Presence::Required && control.way == 0 && self.get(control.key).is_none()
            {
                missing.get_or_insert(control);
            }
        }
        missing.map_or(Ok(()), |Control { key, value, .. }| {
            Err(self.error(format!("`{key}` is missing {}", self.place()), format!("add `{key} = {value}`")))
        })
    }

    /// Whether the key that `control` depends on allows it. It is an error to give it otherwise.
    fn check_effect(&self, control: &Control, controls: &[Control]) -> Result<bool, InputError> {
        let Some((key, choices)) = control.only_for else { return Ok(true) };
        let Some(other @ Control { kind: Kind::Choice(names), .. }) = controls.iter().find(|it| it.key == key) else {
            return Ok(true);
        };
        let given = self.read(key, |value| value.choice(&names.iter().map(|it| (*it, *it)).collect::<Vec<_>>()))?;
        let chosen = given.unwrap_or(other.value.trim_matches('"'));
        // Only the table's reader knows a default that is implied.
        let applies = choices.contains(&chosen) || (given.is_none() && other.is_implied);
        let Some(value) = self.get(control.key).filter(|_| !applies) else { return Ok(applies) };
        let choices = choices.iter().map(|it| format!("\"{it}\"")).collect::<Vec<_>>();
        let remedy = match given {
            Some(_) => format!("remove it, or set `{key}` to {}", choices.join(" or ")),
            None => format!("add `{key} = {}`, or remove it", choices.join(&format!("` or `{key} = "))),
        };
        Err(value.error(format!("`{}` has no effect when `{key}` is \"{chosen}\"", control.key), remedy))
    }

    /// Refuses the first key that is not among `known`, and names the nearest one that is.
    fn allow_only(&self, known: &[&str]) -> Result<(), InputError> {
        let unknown = self.entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };

        let written = excerpt(key.get_ref());
        let likeness = |known: &str| strsim::jaro_winkler(&written.to_lowercase(), known);
        let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
        Err(self.source.error(
            key.span().start,
            format!("unknown key `{written}` {}", self.place()),
            format!("the nearest known key is `{nearest}`; the keys here are {}", known.join(", ")),
        ))
    }

    /// Refuses keys that say the same thing in different ways.
    fn allow_one_way(&self, controls: &[Control]) -> Result<(), InputError> {
        let first_given = |way| controls.iter().filter(|it| it.way == way).find_map(|it| self.get(it.key));
        let mut given: Vec<_> =
            (1..=controls.iter().map(|it| it.way).max().unwrap_or(0)).filter_map(first_given).collect();
        given.sort_by_key(|value| value.value.span().start);
        match given[..] {
            [first, second, ..] => {
                Err(second.error(format!("`{}` conflicts with `{}`", second.key, first.key), "remove one of them"))
            }
            _ => Ok(()),
        }
    }

    /// Puts the outcome of a `validate` method on the line of the key at fault.
    pub fn locate(&self, outcome: Result<(), OutOfRange>) -> Result<(), InputError> {
        outcome.map_err(|fault| {
            // A list's length is the field "<key> count".
            let key = fault.field.trim_end_matches(" count");
            let remedy = format!("keep `{}` from {} to {}", fault.field, fault.range.start(), fault.range.end());
            self.error_at(key, format!("`{}` is {}, which is out of range", fault.field, fault.value), remedy)
        })
    }

    /// An error at the line of `key`, or at the table's if that key is left out.
    pub fn error_at(&self, key: &str, cause: impl Into<String>, remedy: impl Into<String>) -> InputError {
        self.source.error(self.get(key).map_or(self.start, |value| value.value.span().start), cause, remedy)
    }

    /// Reports an error in the file that `key` names at that key's line, unless it has a line of its own.
    pub fn adopt(&self, key: &str, error: InputError) -> InputError {
        match self.get(key) {
            Some(value) => value.adopt(error),
            None => error,
        }
    }

    /// An error at the table's first line.
    pub fn error(&self, cause: impl Into<String>, remedy: impl Into<String>) -> InputError {
        self.source.error(self.start, cause, remedy)
    }

    fn place(&self) -> String {
        self.name.map_or_else(|| "at the top level".into(), |name| format!("in `{name}`"))
    }
}
