//! Reads and changes TOML by its [`Control`]s, and leaves its comments, order and spelling alone.

use limpid_core::keys::{Control, Kind, Presence};
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

/// The path to a table: each key, with an index if that key holds a list of tables.
pub(super) type Place = [(&'static str, usize)];

pub(super) fn within(place: &Place, key: &'static str, index: usize) -> Vec<(&'static str, usize)> {
    [place, &[(key, index)]].concat()
}

/// The number of tables in a list. A single table counts as one.
pub(super) fn count(item: Option<&Item>) -> usize {
    match item {
        Some(Item::ArrayOfTables(list)) => list.len(),
        Some(Item::Value(Value::Array(list))) => list.len(),
        item => usize::from(item.is_some_and(Item::is_table_like)),
    }
}

pub(super) fn find<'a>(root: &'a dyn TableLike, place: &Place) -> Option<&'a dyn TableLike> {
    place.iter().try_fold(root, |table, &(key, index)| match table.get(key)? {
        Item::ArrayOfTables(list) => list.get(index).map(|it| it as &dyn TableLike),
        Item::Value(Value::Array(list)) => list.get(index)?.as_inline_table().map(|it| it as &dyn TableLike),
        item => item.as_table_like().filter(|_| index == 0),
    })
}

/// The table at `place`. Missing tables on the path are created.
pub(super) fn reach<'a>(root: &'a mut dyn TableLike, place: &Place) -> Option<&'a mut dyn TableLike> {
    place.iter().try_fold(root, |table, &(key, index)| {
        if !table.contains_key(key) {
            table.insert(key, Item::Table(Table::new()));
        }
        match table.get_mut(key)? {
            Item::ArrayOfTables(list) => list.get_mut(index).map(|it| it as &mut dyn TableLike),
            Item::Value(Value::Array(list)) => {
                list.get_mut(index)?.as_inline_table_mut().map(|it| it as &mut dyn TableLike)
            }
            item => item.as_table_like_mut(),
        }
    })
}

/// Sets a key, and keeps any comment beside its old value.
pub(super) fn put(table: &mut dyn TableLike, key: &str, mut value: Value) {
    value.decor_mut().clear();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(former) => {
            *value.decor_mut() = former.decor().clone();
            *former = value;
        }
        None => _ = table.insert(key, value.into()),
    }
}

/// Adds an empty table to a list. A new list gets `[[headings]]` if `is_headed`, and is otherwise inline.
pub(super) fn push(table: &mut dyn TableLike, key: &str, is_headed: bool) {
    if !table.contains_key(key) {
        table.insert(key, if is_headed { ArrayOfTables::new().into() } else { Array::new().into() });
    }
    let Some(item) = table.get_mut(key) else { return };
    *item = match std::mem::take(item) {
        Item::Table(mut only) => {
            only.set_dotted(false);
            ArrayOfTables::from_iter([only]).into()
        }
        Item::Value(only @ Value::InlineTable(_)) => Array::from_iter([only]).into(),
        list => list,
    };
    match item {
        Item::ArrayOfTables(list) => list.push(Table::new()),
        Item::Value(Value::Array(list)) => {
            let mut added = Value::from(InlineTable::new());
            if !list.is_empty() {
                added.decor_mut().set_prefix("\n  ");
            }
            list.push_formatted(added);
        }
        _ => {}
    }
}

/// Takes one table out of a list. An empty list stays, since it overrides a preset's.
pub(super) fn pull(table: &mut dyn TableLike, key: &str, index: usize) {
    match table.get_mut(key) {
        Some(Item::ArrayOfTables(list)) if list.len() > 1 => _ = list.remove(index),
        Some(Item::Value(Value::Array(list))) if list.len() > 1 => _ = list.remove(index),
        _ => _ = table.insert(key, Array::new().into()),
    }
}

pub(super) fn drop_rivals(table: &mut dyn TableLike, controls: &[Control], of: &Control) {
    controls.iter().filter(|other| other.conflicts_with(of)).for_each(|other| _ = table.remove(other.key));
}

/// Lays `from` over `onto`, as a scene overrides a preset. If `is_whole`, what `from` lacks is taken out too.
pub(super) fn lay(from: &dyn TableLike, onto: &mut dyn TableLike, controls: &[Control], is_whole: bool) {
    for control in controls {
        let (key, keys) = (control.key, control.keys());
        let Some(item) = from.get(key) else {
            if is_whole {
                onto.remove(key);
            }
            continue;
        };
        drop_rivals(onto, controls, control);
        if let (Some(value), []) = (item.as_value(), keys) {
            put(onto, key, value.clone());
            continue;
        }
        let (is_list, length) = (matches!(control.kind, Kind::Tables(_)), count(Some(item)));
        if is_list {
            (length..count(onto.get(key))).rev().for_each(|index| pull(onto, key, index));
            (count(onto.get(key))..length).for_each(|_| push(onto, key, false));
        }
        let is_whole = is_whole || is_list || keys.iter().any(|it| it.presence == Presence::Required);
        for place in (0..length).map(|index| [(key, index)]) {
            if let (Some(from), Some(onto)) = (find(from, &place), reach(onto, &place)) {
                lay(from, onto, keys, is_whole);
            }
        }
    }
}

/// Calls `change` with each file's path. If it returns a new path, that replaces the old.
pub(super) fn each_file(
    table: &mut dyn TableLike,
    controls: &[Control],
    change: &mut dyn FnMut(&str) -> Option<String>,
) {
    for control in controls {
        if let Some(name) = table.get(control.key).and_then(Item::as_str).filter(|_| control.kind == Kind::File)
            && let Some(changed) = change(name)
        {
            put(table, control.key, changed.into());
        }
        for index in 0..count(table.get(control.key)) * usize::from(!control.keys().is_empty()) {
            if let Some(inner) = reach(table, &[(control.key, index)]) {
                each_file(inner, control.keys(), change);
            }
        }
    }
}

/// The keys of the table at `place`.
pub(super) fn controls_at(root: &'static [Control], place: &Place) -> &'static [Control] {
    place.iter().fold(root, |controls, (key, _)| controls.iter().find(|it| it.key == *key).map_or(&[], Control::keys))
}

/// A TOML number, rounded to four significant figures, or to hundredths if that is finer.
pub(super) fn number(value: f64) -> Value {
    let decimals = (3.0 - value.abs().max(1e-6).log10().floor()).max(2.0) as usize;
    let rounded: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}

pub(super) fn list(values: impl IntoIterator<Item = f64>) -> Value {
    values.into_iter().map(number).collect()
}

/// `nan` gives `None`. It never equals itself, so a widget would report an edit in every frame.
pub(super) fn as_number(value: &Value) -> Option<f64> {
    value.as_float().filter(|number| number.is_finite()).or(value.as_integer().map(|whole| whole as f64))
}

/// The numbers of a vector. A single number is repeated.
pub(super) fn as_numbers(value: &Value, length: usize) -> Vec<f64> {
    let at = |index: usize| as_number(value.as_array().map_or(Some(value), |list| list.get(index))?);
    (0..length).map(|index| at(index).unwrap_or(0.0)).collect()
}
