//! Values that a switch or a choice has taken out of the text, kept until it is switched back.

use std::collections::HashMap;

use limpid_core::keys::Control;
use toml_edit::{Item, Table};

use super::document::Document;
use super::tree::{self, Place};
use crate::scene::Scene;

/// Why a key was taken out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    /// Its own switch was turned off.
    SwitchedOff,
    /// Another way to say the same thing was chosen.
    OtherWay,
    /// It means nothing for the shape or the kind that was chosen.
    OtherKind,
}

/// The removed values, by their table's place, their key and the reason.
pub(super) type Shelf = HashMap<(Vec<(&'static str, usize)>, &'static str, Reason), Item>;

impl Document {
    /// Remembers some keys of a table, which are about to be taken out.
    pub(super) fn shelve(&mut self, place: &Place, reason: Reason, among: impl Fn(&Control) -> bool) {
        for control in tree::controls_at(Scene::CONTROLS, place).iter().filter(|it| among(it)) {
            if let Some(item) = self.given(place, control.key).cloned() {
                self.shelf.insert((place.to_vec(), control.key, reason), item);
            }
        }
    }

    /// Restores the keys that `among` picks and that were removed for this reason. Returns whether there were any.
    pub(super) fn take_back(&mut self, place: &Place, reason: Reason, among: impl Fn(&Control) -> bool) -> bool {
        let (controls, mut found) = (tree::controls_at(Scene::CONTROLS, place), Table::new());
        for control in controls.iter().filter(|it| among(it)) {
            let item = self.shelf.remove(&(place.to_vec(), control.key, reason));
            found.extend(item.filter(|_| self.own(place, control.key).is_none()).map(|item| (control.key, item)));
        }
        if found.is_empty() {
            return false;
        }
        let is_displaced =
            |it: &Control| controls.iter().any(|own| found.contains_key(own.key) && own.conflicts_with(it));
        self.shelve(place, Reason::OtherWay, is_displaced);
        self.edit(place, |table| tree::lay(&found, table, controls, false));
        true
    }
}
