//! A three-way merge of a scene, key by key. It applies the editor's changes to a file that has changed on disk.

use std::cmp::Reverse;
use std::collections::HashMap;

use limpid_core::keys::{Control, Kind};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::document::written;
use super::tree;
use crate::scene::Scene;

/// The most pairs of changed tables to compare for similarity. With more, tables are matched by index alone.
const MOST_PAIRS: usize = 250_000;

/// Which side wins where both have changed one key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Mine,
    Theirs,
}

pub(super) struct Merged {
    pub text: String,
    /// The keys that both have changed, to different values.
    pub conflicts: Vec<String>,
}

/// `theirs`, with its comments and order, and with each change that leads from `base` to `mine`. All are valid TOML.
pub(super) fn merge(base: &str, mine: &str, theirs: &str, winner: Side) -> Merged {
    if mine == base || mine == theirs {
        return Merged { text: theirs.to_owned(), conflicts: Vec::new() };
    }
    let [base, mine, mut merged] = [base, mine, theirs].map(|text| text.parse::<DocumentMut>().unwrap_or_default());
    let mut merger = Merger { winner, conflicts: Vec::new() };
    merger.table(base.as_table(), mine.as_table(), merged.as_table_mut(), Scene::CONTROLS, "");
    Merged { text: written(&merged, theirs), conflicts: merger.conflicts }
}

struct Merger {
    winner: Side,
    conflicts: Vec<String>,
}

impl Merger {
    /// Records a conflict, and returns whether `mine` wins.
    fn contest(&mut self, name: &str) -> bool {
        self.conflicts.push(name.to_owned());
        self.winner == Side::Mine
    }

    /// `prefix` goes before its keys' names in the list of conflicts. It is empty at the top level.
    fn table(
        &mut self,
        base: &dyn TableLike,
        mine: &dyn TableLike,
        theirs: &mut dyn TableLike,
        controls: &[Control],
        prefix: &str,
    ) {
        let of = |table: &dyn TableLike, key: &str| table.get(key).map(meaning);
        let changed_by_them: Vec<&Control> =
            controls.iter().filter(|it| of(theirs, it.key) != of(base, it.key)).collect();
        for control in controls {
            let (key, name) = (control.key, format!("{prefix}{}", control.key));
            if of(mine, key) == of(base, key) || of(mine, key) == of(theirs, key) {
                continue;
            }
            let (place, empty) = ([(key, 0)], Table::new());
            if let Kind::Tables(_) = control.kind {
                self.list(base, mine, theirs, control, prefix);
            } else if let (Kind::Table(keys), Some(own), true) =
                (control.kind, tree::find(mine, &place), tree::find(theirs, &place).is_some())
                && let Some(other) = tree::reach(theirs, &place)
            {
                self.table(tree::find(base, &place).unwrap_or(&empty), own, other, keys, &format!("{name}."));
            } else {
                // They may have said the same thing in another way, as with `wind_speed` for `beaufort`.
                let is_rival = |other: &Control| {
                    other.conflicts_with(control) && mine.contains_key(key) && theirs.contains_key(other.key)
                };
                if !changed_by_them.iter().any(|other| other.key == key || is_rival(other)) || self.contest(&name) {
                    if mine.contains_key(key) {
                        tree::drop_rivals(theirs, controls, control);
                    }
                    tree::lay(mine, theirs, &[*control], true);
                }
            }
        }
    }

    fn list(
        &mut self,
        base: &dyn TableLike,
        mine: &dyn TableLike,
        theirs: &mut dyn TableLike,
        control: &Control,
        prefix: &str,
    ) {
        let (key, keys) = (control.key, control.keys());
        let (old, own) = (tables_of(base, key), tables_of(mine, key));
        let (in_mine, in_theirs) = (align(&old, &own), align(&old, &tables_of(theirs, key)));
        let mut is_added = vec![true; own.len()];
        let mut removed = Vec::new();
        for (index, old) in old.into_iter().enumerate() {
            let name = format!("{prefix}{key} {}", in_mine[index].unwrap_or(index) + 1);
            let other = in_theirs[index].and_then(|at| Some((at, tree::reach(theirs, &[(key, at)])?)));
            match (in_mine[index], other) {
                (Some(at), Some((_, other))) => {
                    is_added[at] = false;
                    if table_meaning(own[at]) != table_meaning(old) {
                        self.table(old, own[at], other, keys, &format!("{name}: "));
                    }
                }
                (Some(at), None) => is_added[at] = table_meaning(own[at]) != table_meaning(old) && self.contest(&name),
                (None, Some((at, other))) => {
                    removed.extend((table_meaning(other) == table_meaning(old) || self.contest(&name)).then_some(at));
                }
                (None, None) => {}
            }
        }

        for (added, _) in own.into_iter().zip(is_added).filter(|(_, is_added)| *is_added) {
            let place = [(key, tree::count(theirs.get(key)))];
            tree::push(theirs, key, prefix.is_empty());
            tree::reach(theirs, &place).into_iter().for_each(|onto| tree::lay(added, onto, keys, true));
        }
        removed.sort_by_key(|&at| Reverse(at));
        removed.into_iter().for_each(|at| tree::pull(theirs, key, at));
        // An empty list overrides a preset's, where a missing one does not.
        if tree::count(theirs.get(key)) == 0 {
            _ = if mine.contains_key(key) { theirs.insert(key, Array::new().into()) } else { theirs.remove(key) };
        }
    }
}

fn tables_of<'a>(table: &'a dyn TableLike, key: &'static str) -> Vec<&'a dyn TableLike> {
    (0..tree::count(table.get(key))).map_while(|index| tree::find(table, &[(key, index)])).collect()
}

/// For each table of `old`, its index in `new`. Tables have no names, so they are matched by similarity.
fn align(old: &[&dyn TableLike], new: &[&dyn TableLike]) -> Vec<Option<usize>> {
    let [old, new]: [Vec<Vec<String>>; 2] = [old, new].map(|all| all.iter().map(|table| entries(*table)).collect());
    let (mut found, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);

    // Unchanged tables first: those that have kept their places, and then those that have moved.
    let mut moved: HashMap<&[String], Vec<usize>> = HashMap::new();
    for (at, table) in new.iter().enumerate().rev() {
        match old.get(at) == Some(table) {
            true => (found[at], is_taken[at]) = (Some(at), true),
            false => moved.entry(table).or_default().push(at),
        }
    }
    for (table, found) in old.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
        *found = moved.get_mut(&table[..]).and_then(Vec::pop).inspect(|&at| is_taken[at] = true);
    }

    // Then changed ones, those that share the most entries first.
    let lost: Vec<usize> = (0..old.len()).filter(|&from| found[from].is_none()).collect();
    let gained: Vec<usize> = (0..new.len()).filter(|&to| !is_taken[to]).collect();
    let mut pairs: Vec<(usize, usize)> = match lost.len().saturating_mul(gained.len()) <= MOST_PAIRS {
        true => lost.iter().flat_map(|&from| gained.iter().map(move |&to| (from, to))).collect(),
        false => lost.iter().copied().zip(gained).collect(),
    };
    let shared = |from: usize, to: usize| old[from].iter().filter(|entry| new[to].contains(entry)).count();
    pairs.retain(|&(from, to)| from == to || shared(from, to) > 0);
    pairs.sort_by_cached_key(|&(from, to)| (Reverse(shared(from, to)), from.abs_diff(to)));
    for (from, to) in pairs {
        if found[from].is_none() && !is_taken[to] {
            (found[from], is_taken[to]) = (Some(to), true);
        }
    }
    found
}

/// A canonical form of an item, which ignores spelling, order and comments.
fn meaning(item: &Item) -> String {
    match item {
        Item::None => String::new(),
        Item::Value(value) => value_meaning(value),
        Item::Table(table) => table_meaning(table),
        Item::ArrayOfTables(list) => format!("[{}]", list.iter().map(|it| table_meaning(it) + ",").collect::<String>()),
    }
}

fn value_meaning(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{:?}", text.value()),
        Value::Integer(whole) => whole.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(list) => format!("[{}]", list.iter().map(|it| value_meaning(it) + ",").collect::<String>()),
        Value::InlineTable(table) => table_meaning(table),
    }
}

fn table_meaning(table: &dyn TableLike) -> String {
    format!("{{{}}}", entries(table).join(","))
}

/// Each key with its canonical value, sorted.
fn entries(table: &dyn TableLike) -> Vec<String> {
    let mut all: Vec<String> = table.iter().map(|(key, item)| format!("{key}={}", meaning(item))).collect();
    all.sort();
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Objects of these sizes and opacities.
    fn objects(all: &[(u32, f32)]) -> String {
        all.iter().map(|(size, opacity)| format!("[[object]]\nsize = {size}\nopacity = {opacity}\n")).collect()
    }

    #[track_caller]
    fn assert_merges([base, mine, theirs]: [&str; 3], winner: Side, expected: &str, conflicts: &[&str]) {
        let merged = merge(base, mine, theirs, winner);
        let scene = |text: &str| Scene::parse(text, "a.toml").unwrap();
        assert!(scene(&merged.text) == scene(expected), "{}", merged.text);
        assert_eq!(merged.conflicts, conflicts);
    }

    #[test]
    fn changes_to_different_keys_both_stand_however_they_are_spelt() {
        let base = "[sun]\nazimuth_deg = 10\n[moon]\n[[water]]\nlevel = 1";
        let mine = "[sun]\nazimuth_deg = 20\n[[water]]\nlevel = 1\n[water.waves]\nswell = [{ height = 2 }]\n[weather]\nbeaufort = 2";
        let theirs = "sun = { azimuth_deg = 10.0, elevation_deg = 5 }\nmoon = {}\nweather.gustiness = 0\nwater = [{ level = 3 }]";
        let both = "sun = { azimuth_deg = 20, elevation_deg = 5 }\nweather = { gustiness = 0, beaufort = 2 }\n\
                    water = [{ level = 3, waves.swell = [{ height = 2 }] }]";
        assert_merges([base, mine, theirs], Side::Theirs, both, &[]);
    }

    #[test]
    fn an_edit_follows_its_table_when_others_are_added_moved_or_removed() {
        let base = objects(&[(1, 0.1), (2, 0.2), (3, 0.3), (4, 0.4)]);
        let mine = objects(&[(2, 0.2), (3, 0.9), (4, 0.4), (5, 0.5)]);
        let theirs = objects(&[(6, 0.6), (7, 0.3), (1, 0.1), (2, 0.2)]);
        assert_merges([&base, &mine, &theirs], Side::Mine, &objects(&[(6, 0.6), (7, 0.9), (2, 0.2), (5, 0.5)]), &[]);
    }

    #[test]
    fn the_winner_decides_only_what_both_have_changed() {
        let two = objects(&[(1, 0.1), (2, 0.2)]);
        let (edited, one) = (objects(&[(1, 0.1), (2, 0.9)]), objects(&[(1, 0.1)]));
        for (base, mine, theirs, conflict) in [
            ("water.level = 1", "water.level = 2", "water.level = 3", "water 1: level"),
            ("[weather]", "weather.beaufort = 2", "weather.wind_speed = 20", "weather.beaufort"),
            ("sun.azimuth_deg = 1", "format = 1", "format = 1\nsun.azimuth_deg = 2", "sun"),
            (&two, &edited, &one, "object 2"),
            (&two, &one, &edited, "object 2"),
        ] {
            let with_moon = |text: &str| format!("moon = {{}}\n{text}");
            for (winner, expected) in [(Side::Mine, mine), (Side::Theirs, theirs)] {
                assert_merges([base, mine, &with_moon(theirs)], winner, &with_moon(expected), &[conflict]);
            }
        }
    }
}
