//! The text of the scene being edited, and its history.

use std::path::{Path, PathBuf};

use limpid_core::InputError;
use limpid_core::format::Preset;
use limpid_core::keys::{self, Control, Kind, Presence};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::disk::Disk;
use super::shelf::{Reason, Shelf};
use super::tree::{self, Place};
use super::{comments, paths};
use crate::saving::folder_of;
use crate::scene::Scene;

/// The oldest undo steps are dropped when the history holds more text than this.
const MOST_HISTORY_BYTES: usize = 256 << 20;
/// The keys that a body shares with a preset.
pub(super) const LOOK: &[Control] = Preset::CONTROLS.split_at(1).1;

/// A scene's text. It is valid TOML, and may or may not be a valid scene.
pub struct Document {
    pub(super) text: String,
    tree: DocumentMut,
    /// `tree`, with each body's preset merged in.
    pub(super) whole: DocumentMut,
    pub(super) disk: Disk,
    pub(super) undone: Vec<String>,
    pub(super) earlier: Vec<String>,
    pub(super) shelf: Shelf,
    /// Whether the next edit is part of the last, as in one drag.
    is_being_changed: bool,
}

pub(super) fn parse(text: &str, path: &Path) -> Result<DocumentMut, InputError> {
    keys::Document::parse(text, path)?;
    text.parse().map_err(|error: toml_edit::TomlError| InputError::new(path, error.message(), "write it as TOML 1.1"))
}

/// The text of `tree`, with the line endings and all the comments of `former`.
pub(super) fn written(tree: &DocumentMut, former: &str) -> String {
    with_endings_of(former, comments::restore(former, tree.to_string()))
}

fn with_endings_of(former: &str, text: String) -> String {
    if former.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

/// Whether a body or a preset asks for the painted look, if it says.
fn asks_for_paint(table: &dyn TableLike) -> Option<bool> {
    let named = table.get("look").and_then(Item::as_str).map(|look| look.trim().eq_ignore_ascii_case("stylized"));
    named.or(table.contains_key("stylized").then_some(true)).or(table.contains_key("optics").then_some(false))
}

impl Document {
    pub(super) fn new(text: String, disk: Disk) -> Result<Self, InputError> {
        let (tree, whole) = (parse(&text, &disk.path)?, DocumentMut::new());
        let mut document = Self {
            text,
            tree,
            whole,
            disk,
            undone: Vec::new(),
            earlier: Vec::new(),
            shelf: Shelf::new(),
            is_being_changed: false,
        };
        document.gather();
        Ok(document)
    }

    /// As it would be saved.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its file, or the name of a built-in scene.
    pub fn path(&self) -> &Path {
        &self.disk.path
    }

    /// Whether a drag or some typing is under way.
    pub(crate) fn is_being_changed(&self) -> bool {
        self.is_being_changed
    }

    /// The file of the body's preset.
    pub(super) fn preset_of(&self, body: usize) -> Option<PathBuf> {
        Some(folder_of(self.path()).join(self.own(&[("water", body)], "preset")?.as_str()?))
    }

    /// Brings `whole` up to date. A preset that cannot be read adds nothing, and the scene's reader says why.
    pub(super) fn gather(&mut self) {
        self.whole = self.tree.clone();
        for body in 0..tree::count(self.tree.get("water")) {
            let (Some(file), place) = (self.preset_of(body), [("water", body)]) else { continue };
            let Ok(mut preset) = keys::read_text(&file).and_then(|text| parse(&text, &file)) else { continue };
            paths::rebase(preset.as_table_mut(), LOOK, &file, &self.disk.path);
            let own = tree::find(self.tree.as_table(), &place);
            let Some((own, whole)) = own.zip(tree::reach(self.whole.as_table_mut(), &place)) else { continue };
            let is_painted = asks_for_paint(own).or(asks_for_paint(preset.as_table())).unwrap_or(false);
            tree::lay(preset.as_table(), whole, LOOK, true);
            tree::lay(own, whole, LOOK, false);
            whole.remove("look");
            if is_painted != whole.contains_key("stylized") {
                tree::put(whole, "look", if is_painted { "stylized" } else { "physical" }.into());
            }
        }
    }

    /// Whether a body has the stylised look.
    pub(super) fn is_painted(&self, body: usize) -> bool {
        tree::find(self.whole.as_table(), &[("water", body)]).and_then(asks_for_paint).unwrap_or(false)
    }

    /// Chooses a body's look. The values of the other stay in the text.
    pub(super) fn set_painted(&mut self, body: usize, is_painted: bool) {
        let place = [("water", body)];
        self.reset(&place, "look");
        match (self.is_painted(body), is_painted) {
            (false, true) => self.edit(&tree::within(&place, "stylized", 0), |_| {}),
            (true, false) => self.set(&place, "look", "physical"),
            _ => {}
        }
    }

    /// A key's value in the scene's own text.
    pub(super) fn own(&self, place: &Place, key: &str) -> Option<&Item> {
        tree::find(self.tree.as_table(), place)?.get(key)
    }

    /// A key's value in the scene's text, or else in the body's preset.
    pub(super) fn given(&self, place: &Place, key: &str) -> Option<&Item> {
        tree::find(self.whole.as_table(), place)?.get(key)
    }

    /// A key's given value, or else its default or its example.
    pub(super) fn value(&self, place: &Place, key: &str) -> Option<Value> {
        let control =
            || tree::controls_at(Scene::CONTROLS, place).iter().find(|it| it.key == key && it.kind != Kind::File);
        self.given(place, key).and_then(Item::as_value).cloned().or_else(|| control()?.value.parse().ok())
    }

    /// Sets the value shown for a key that is left out, where its default depends on other keys.
    pub(super) fn imply(&mut self, place: &Place, key: &str, value: impl Into<Value>) {
        if self.own(place, key).is_none()
            && let Some(table) = tree::reach(self.whole.as_table_mut(), place)
        {
            tree::put(table, key, value.into());
        }
    }

    /// Whether the other keys of its table allow this key.
    pub(super) fn applies(&self, place: &Place, control: &Control) -> bool {
        control.only_for.is_none_or(|(key, choices)| {
            let chosen = self.value(place, key).and_then(|it| Some(it.as_str()?.trim().to_lowercase()));
            chosen.is_some_and(|chosen| choices.contains(&chosen.as_str()))
        })
    }

    /// Changes the table at `place`. A list that comes from a preset is copied in first, since it is overridden whole.
    pub(super) fn edit(&mut self, place: &Place, change: impl FnOnce(&mut dyn TableLike)) {
        if let [body, waves, (list, _), ..] = *place {
            self.copy_in(&[body, waves], list);
        }
        if let Some(table) = tree::reach(self.tree.as_table_mut(), place) {
            change(table);
        }
        self.replace(written(&self.tree, &self.text));
    }

    /// Takes one table out of a list, and the comments on it too.
    pub(super) fn remove_item(&mut self, place: &Place, key: &'static str, index: usize) {
        self.copy_in(place, key);
        if let Some(table) = tree::reach(self.tree.as_table_mut(), place) {
            tree::pull(table, key, index);
            if place.is_empty() && tree::count(table.get(key)) == 0 {
                table.remove(key);
            }
        }
        // The later tables now have other indices.
        self.shelf.clear();
        self.replace(with_endings_of(&self.text, self.tree.to_string()));
    }

    pub(super) fn copy_in(&mut self, place: &Place, key: &str) {
        let control = tree::controls_at(Scene::CONTROLS, place).iter().find(|it| it.key == key).copied();
        if self.own(place, key).is_none()
            && self.given(place, key).is_some()
            && let Some(from) = tree::find(self.whole.as_table(), place)
            && let Some(onto) = tree::reach(self.tree.as_table_mut(), place)
        {
            tree::lay(from, onto, control.as_slice(), true);
        }
    }

    /// Sets a key. It removes the keys that then have no effect, and adds those that become required.
    ///
    /// `place` is the path to its table: each key, with an index if that key holds a list of tables.
    pub fn set(&mut self, place: &[(&'static str, usize)], key: &str, value: impl Into<Value>) {
        let controls = tree::controls_at(Scene::CONTROLS, place);
        self.shelve(place, Reason::OtherWay, |it| controls.iter().any(|own| own.key == key && own.conflicts_with(it)));
        self.edit(place, |table| {
            controls.iter().filter(|it| it.key == key).for_each(|it| tree::drop_rivals(table, controls, it));
            tree::put(table, key, value.into());
        });
        self.make_sound(place, |control| control.only_for.is_some_and(|(other, _)| other == key));
    }

    /// Of the keys that `among` picks, removes those with no effect and adds required ones. It creates a missing table.
    pub(super) fn make_sound(&mut self, place: &Place, among: impl Fn(&Control) -> bool) {
        let controls = tree::controls_at(Scene::CONTROLS, place).iter().filter(|it| among(it));
        let (kept, dropped): (Vec<&Control>, Vec<&Control>) = controls.partition(|it| self.applies(place, it));
        self.shelve(place, Reason::OtherKind, |it| dropped.contains(&it));
        self.take_back(place, Reason::OtherKind, |it| kept.contains(&it));
        self.edit(place, |table| {
            dropped.iter().for_each(|it| _ = table.remove(it.key));
            for control in kept.iter().filter(|it| it.presence == Presence::Required && it.kind != Kind::File) {
                if let (Ok(value), false) = (control.value.parse(), table.contains_key(control.key)) {
                    tree::put(table, control.key, value);
                }
            }
        });
    }

    /// Leaves a key to its preset or its default.
    pub(super) fn reset(&mut self, place: &Place, key: &str) {
        self.edit(place, |table| _ = table.remove(key));
        // A table written as dotted keys vanishes with its last key, but `stylized` must stay to keep the look.
        if tree::find(self.tree.as_table(), place).is_none() && place.last().is_some_and(|it| it.0 == "stylized") {
            self.edit(place, |_| {});
        }
    }

    /// Removes a key. A scene cannot unset a preset's key, so in that case the preset is first copied into the body.
    pub(super) fn remove(&mut self, place: &Place, key: &str) {
        self.shelve(place, Reason::SwitchedOff, |it| it.key == key);
        self.reset(place, key);
        if let (Some(_), &[("water", index), ..]) = (self.given(place, key), place) {
            self.take_preset_in(index);
            self.reset(place, key);
        }
    }

    /// Copies a body's preset into the body's own table, and removes its `preset` key.
    pub(super) fn take_preset_in(&mut self, body: usize) {
        let (place, whole) = ([("water", body)], self.whole.clone());
        if let Some(look) = tree::find(whole.as_table(), &place).filter(|look| look.contains_key("preset")) {
            self.edit(&place, |table| {
                table.remove("preset");
                tree::lay(look, table, LOOK, true);
            });
        }
    }

    /// Replaces the text, as a step that can be undone.
    pub(super) fn replace(&mut self, text: String) {
        if text == self.text {
            return;
        }
        let former = std::mem::replace(&mut self.text, text);
        if !std::mem::replace(&mut self.is_being_changed, true) {
            self.earlier.push(former);
        }
        while self.earlier.iter().map(String::len).sum::<usize>() > MOST_HISTORY_BYTES {
            self.earlier.remove(0);
        }
        self.undone.clear();
        self.read_text();
    }

    pub(super) fn read_text(&mut self) {
        self.tree = self.text.parse().unwrap_or_else(|_| self.tree.clone());
        self.gather();
    }

    /// The next edit is a step of its own.
    pub(super) fn end_step(&mut self) {
        self.is_being_changed = false;
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.undone.extend(self.earlier.pop().map(|text| std::mem::replace(&mut self.text, text)));
        self.end_step();
        self.read_text();
    }

    pub(super) fn redo(&mut self) {
        self.earlier.extend(self.undone.pop().map(|text| std::mem::replace(&mut self.text, text)));
        self.end_step();
        self.read_text();
    }
}
