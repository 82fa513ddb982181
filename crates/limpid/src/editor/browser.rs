//! Chooses a file.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    Key, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::paths;
use crate::saving::folder_of;

/// What a file is being chosen for.
#[derive(Clone, PartialEq)]
pub(super) enum Purpose {
    /// A scene or a preset to open, or a model, heightmap or sky to take in.
    Open,
    Import,
    SaveScene,
    SavePreset,
    /// The value of a key of the table at a place.
    Key(Vec<(&'static str, usize)>, &'static str),
    /// One side of a comparison.
    Side(usize),
}

pub(super) struct Browser {
    pub purpose: Purpose,
    folder: PathBuf,
    /// The folder's entries, folders first. Each has its name, and `true` if it is a file.
    listing: Vec<(bool, String)>,
    typed: String,
    is_new: bool,
}

impl Browser {
    pub fn new(purpose: Purpose, beside: &Path, typed: String) -> Self {
        let mut browser = Self { purpose, folder: PathBuf::new(), listing: Vec::new(), typed, is_new: true };
        browser.enter(folder_of(&paths::real(beside)));
        browser
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let entries = entries.map(|it| (!it.path().is_dir(), it.file_name().to_string_lossy().into_owned()));
        let wants_toml = !matches!(self.purpose, Purpose::Import | Purpose::Key(..));
        let is_wanted = |(is_file, name): &(bool, String)| {
            let is_of_wanted_kind = !*is_file || !wants_toml || name.to_lowercase().ends_with(".toml");
            is_of_wanted_kind && !name.starts_with('.')
        };
        self.listing = entries.filter(is_wanted).chain([(false, "..".to_owned())]).collect();
        self.listing.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    }

    fn ending(&self) -> Option<&'static str> {
        match self.purpose {
            Purpose::SaveScene => Some(".toml"),
            Purpose::SavePreset => Some(".water.toml"),
            _ => None,
        }
    }

    /// Returns `Some(Some(file))` once a file is chosen, and `Some(None)` if the user cancels.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Option<PathBuf>> {
        ui.set_width(460.0);
        ui.heading(match self.purpose {
            Purpose::Open => "Open a scene or a preset",
            Purpose::Import => "Add a model, a heightmap, a sky or a preset",
            Purpose::SaveScene => "Save the scene",
            Purpose::SavePreset => "Save the preset",
            Purpose::Key(..) | Purpose::Side(_) => "Choose a file",
        });
        ui.weak(self.folder.display().to_string());
        let (mut is_chosen, mut entered) = (false, None);
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().max_height(260.0).auto_shrink(false).show_rows(
            ui,
            height,
            self.listing.len(),
            |ui, rows| {
                for (is_file, name) in &self.listing[rows] {
                    let row = ui
                        .selectable_label(*name == self.typed, format!("{} {name}", if *is_file { "🗋" } else { "🗀" }));
                    match (row.clicked(), is_file) {
                        (true, true) => (self.typed, is_chosen) = (name.clone(), row.double_clicked()),
                        (true, false) => entered = Some(self.folder.join(name)),
                        (false, _) => {}
                    }
                }
            },
        );
        let mut field =
            TextEdit::singleline(&mut self.typed).hint_text("A name or a path").desired_width(f32::INFINITY).show(ui);
        is_chosen |= field.response.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.typed.chars().count()));
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
        }
        let buttons = ui.horizontal(|ui| {
            is_chosen |= ui.button(if self.ending().is_some() { "Save" } else { "Open" }).clicked();
            ui.button("Cancel").clicked()
        });
        let name = self.typed.trim().trim_matches('"').to_owned();
        if is_chosen && self.folder.join(&name).is_dir() {
            (entered, is_chosen, self.typed) = (Some(self.folder.join(&name)), false, String::new());
        }
        if let Some(folder) = entered {
            self.enter(&folder);
        }
        let name = match self.ending() {
            Some(ending) => name.trim_end_matches(".toml").trim_end_matches(".water").to_owned() + ending,
            None => name,
        };
        is_chosen.then(|| Some(self.folder.join(name))).or(buttons.inner.then_some(None))
    }
}
