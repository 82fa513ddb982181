//! Lays out the [`Control`]s of a table as rows, and writes what the user does to the document.

use bevy_egui::egui::{Align, Button, CollapsingHeader, Label, Layout, RichText, Ui, vec2};
use limpid_core::keys::{Control, Kind, Presence};

use super::browser::Purpose;
use super::shelf::Reason;
use super::tree::{self, Place};
use super::{Editor, widgets};
use crate::scene::Scene;

/// Where labels end, in points from the panel's edge, so that nested rows line up.
const LABEL_EDGE: f32 = 150.0;
const RESET_WIDTH: f32 = 22.0;
/// A longer list is left to a text editor.
pub(super) const MOST_LISTED: usize = 300;

/// `wind_from_deg` is "Wind from".
pub(super) fn title_of(key: &str) -> String {
    let bare = ["_deg", "_km", "_mm_per_hour", "_ev100"].iter().fold(key, |key, unit| key.trim_end_matches(unit));
    bare[..1].to_uppercase() + &bare[1..].replace(['_', '-'], " ")
}

fn tooltip(ui: &mut Ui, control: &Control) {
    ui.set_max_width(300.0);
    ui.label(control.help);
    let unit = if control.unit.is_empty() { String::new() } else { format!(", in {}", control.unit) };
    let has_default = control.presence == Presence::Defaulted && !control.value.is_empty();
    let default = if has_default { format!(". The default is {}", control.value) } else { String::new() };
    ui.weak(format!("{}{unit}{default}", control.key));
}

/// Makes a row's label, and leaves the rest of the row to `content`.
pub(super) fn labelled<R>(
    ui: &mut Ui,
    text: impl Into<RichText>,
    help: impl FnOnce(&mut Ui),
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let row = |ui: &mut Ui| {
        let size = vec2((LABEL_EDGE - ui.cursor().left()).max(40.0), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(text.into()).truncate().selectable(false).show_tooltip_when_elided(false))
                .on_hover_ui(help);
        });
        content(ui)
    };
    ui.with_layout(Layout::left_to_right(Align::Min), row).inner
}

impl Editor {
    /// The main keys, and then the rest under their headings.
    pub(super) fn form(&mut self, ui: &mut Ui, place: &Place) {
        let controls = self.keys_shown(ui, place, |_| true);
        for control in controls.iter().filter(|it| it.is_main || it.group.is_empty()) {
            self.entry(ui, place, control);
        }
        let mut groups: Vec<&str> = Vec::new();
        for control in controls.iter().filter(|it| !it.is_main && !it.group.is_empty()) {
            groups.extend(Some(control.group).filter(|group| !groups.contains(group)));
        }
        for group in groups {
            CollapsingHeader::new(group).id_salt((place, group)).show(ui, |ui| {
                controls.iter().filter(|it| it.group == group && !it.is_main).for_each(|it| self.entry(ui, place, it));
            });
        }
    }

    /// The keys to show, of those that `among` picks. If they have several ways to say one thing, it draws that choice.
    pub(super) fn keys_shown(&mut self, ui: &mut Ui, place: &Place, among: impl Fn(&Control) -> bool) -> Vec<Control> {
        let all = tree::controls_at(Scene::CONTROLS, place).iter().copied();
        let mut controls: Vec<Control> = all.filter(|it| among(it) && self.document.applies(place, it)).collect();
        let given = controls.iter().find(|it| it.way != 0 && self.document.given(place, it.key).is_some());
        let way = given.map_or(1, |it| it.way);
        let firsts: Vec<Control> = (1..).map_while(|way| controls.iter().find(|it| it.way == way).copied()).collect();
        if firsts.len() > 1 {
            let help = |ui: &mut Ui| _ = ui.label("These are different ways to say the same thing.");
            labelled(ui, "Set by", help, |ui| {
                for first in &firsts {
                    let choice = ui.selectable_label(first.way == way, title_of(first.key)).on_hover_text(first.help);
                    let is_chosen = choice.clicked() && first.way != way;
                    if is_chosen && !self.document.take_back(place, Reason::OtherWay, |it| it.way == first.way) {
                        self.start(place, first);
                    }
                }
            });
        }
        controls.retain(|it| it.way == 0 || it.way == way);
        controls
    }

    /// Adds a missing key with its starting value, or asks for its file.
    fn start(&mut self, place: &Place, control: &Control) {
        let inner = tree::within(place, control.key, 0);
        let needed = control
            .keys()
            .iter()
            .find(|it| it.kind == Kind::File && it.presence == Presence::Required && it.only_for.is_none());
        match (control.kind, needed, control.value.parse::<toml_edit::Value>()) {
            (Kind::File, ..) => self.browse(Purpose::Key(place.to_vec(), control.key)),
            (_, Some(file), _) => self.browse(Purpose::Key(inner, file.key)),
            (.., Ok(value)) => self.document.set(place, control.key, value),
            _ => self.document.make_sound(&inner, |_| true),
        }
    }

    pub(super) fn entry(&mut self, ui: &mut Ui, place: &Place, control: &Control) {
        ui.push_id((place, control.key), |ui| match control.kind {
            Kind::Table(_) => self.section(ui, place, control),
            Kind::Tables(_) => self.list(ui, place, control),
            _ => self.row(ui, place, control),
        });
    }

    pub(super) fn entries(&mut self, ui: &mut Ui, place: &Place, keys: &[&str]) {
        let controls = tree::controls_at(Scene::CONTROLS, place);
        keys.iter()
            .filter_map(|key| controls.iter().find(|it| it.key == *key))
            .for_each(|it| self.entry(ui, place, it));
    }

    /// Draws a checkbox that adds or removes an optional key, and returns whether the key is given.
    fn switch(&mut self, ui: &mut Ui, place: &Place, control: &Control, text: &str) -> bool {
        let mut is_given = self.document.given(place, control.key).is_some();
        match (ui.checkbox(&mut is_given, text).on_hover_text(control.help).changed(), is_given) {
            (true, true) if self.document.take_back(place, Reason::SwitchedOff, |it| it.key == control.key) => {}
            (true, true) => self.start(place, control),
            (true, false) => self.document.remove(place, control.key),
            (false, _) => {}
        }
        self.document.given(place, control.key).is_some()
    }

    fn section(&mut self, ui: &mut Ui, place: &Place, control: &Control) {
        let title = RichText::new(title_of(control.key)).strong();
        let section = CollapsingHeader::new(title).default_open(control.is_main).show(ui, |ui| {
            if control.presence != Presence::Optional || self.switch(ui, place, control, "On") {
                self.form(ui, &tree::within(place, control.key, 0));
            }
        });
        section.header_response.on_hover_text(control.help);
    }

    fn list(&mut self, ui: &mut Ui, place: &Place, control: &Control) {
        let (key, title, count) =
            (control.key, title_of(control.key), tree::count(self.document.given(place, control.key)));
        let header = CollapsingHeader::new(RichText::new(format!("{title} ({count})")).strong()).id_salt(key);
        let section = header.default_open(control.is_main).show(ui, |ui| {
            for index in 0..count.min(MOST_LISTED) {
                let inner = tree::within(place, key, index);
                let named = ["model", "shape"].iter().find_map(|key| self.document.given(&inner, key)?.as_str());
                let name = named.map_or(title.as_str(), |name| name.rsplit('/').next().unwrap_or(name));
                let item = CollapsingHeader::new(format!("{}. {name}", index + 1)).id_salt(index);
                let is_removed = item.default_open(count <= 3 && !place.is_empty()).show(ui, |ui| {
                    self.form(ui, &inner);
                    ui.button("Remove").clicked()
                });
                if is_removed.body_returned == Some(true) {
                    return self.document.remove_item(place, key, index);
                }
            }
            if count > MOST_LISTED {
                ui.weak(format!("{} more are in the file.", count - MOST_LISTED));
            }
            if ui.button(format!("Add {key}")).clicked() {
                self.add_item(place, key);
            }
        });
        section.header_response.on_hover_text(control.help);
    }

    /// Adds a table to a list, and returns its place.
    pub(super) fn add_item(&mut self, place: &Place, key: &'static str) -> Vec<(&'static str, usize)> {
        let inner = tree::within(place, key, tree::count(self.document.given(place, key)));
        self.document.copy_in(place, key);
        self.document.edit(place, |table| tree::push(table, key, place.is_empty()));
        if matches!(key, "object" | "influence" | "shore_patch") {
            self.document.set(&inner, "position", tree::list(self.focus.with_y(self.focus.y.max(0.0)).to_array()));
        }
        inner
    }

    fn row(&mut self, ui: &mut Ui, place: &Place, control: &Control) {
        let is_own = self.document.own(place, control.key).is_some();
        let title = RichText::new(title_of(control.key));
        labelled(
            ui,
            if is_own { title.strong() } else { title },
            |ui| tooltip(ui, control),
            |ui| {
                let is_switched = control.presence == Presence::Optional && control.kind != Kind::File;
                if is_switched && !self.switch(ui, place, control, "") {
                    return;
                }
                let size = vec2(
                    ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x,
                    ui.spacing().interact_size.y,
                );
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
                    ui.set_min_size(size);
                    self.field(ui, place, control);
                });
                let can_reset = is_own && !is_switched && control.presence != Presence::Required;
                if can_reset
                    && ui
                        .add(Button::new("⟲").frame(false))
                        .on_hover_text("Back to the preset's or the default")
                        .clicked()
                {
                    self.document.reset(place, control.key);
                    self.document.make_sound(place, |it| it.only_for.is_some());
                }
            },
        );
    }

    fn field(&mut self, ui: &mut Ui, place: &Place, control: &Control) {
        let value = self.document.value(place, control.key);
        if control.kind == Kind::File {
            let name = value.as_ref().and_then(|it| it.as_str()).unwrap_or("Choose…");
            if ui.add(Button::new(name.rsplit('/').next().unwrap_or(name)).truncate()).on_hover_text(name).clicked() {
                self.start(place, control);
            }
        } else if let Some(changed) = value.and_then(|value| widgets::value(ui, control, &value)) {
            self.document.set(place, control.key, changed);
        }
    }
}
