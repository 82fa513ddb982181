//! Opening, saving and quitting, and the questions that keep them from losing work.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Context, Modal, Ui};

use super::browser::{Browser, Purpose};
use super::document::Document;
use super::recovery::Orphan;
use super::{Editor, Request, paths};
use crate::failure::Failure;

const MOST_CONFLICTS_NAMED: usize = 6;

pub(super) enum Dialog {
    Unsaved,
    Browse(Browser),
    Overwrite(Purpose, PathBuf),
    Recover(Orphan),
    Failed(String),
}

/// What the user is leaving the document for.
pub(super) enum Leaving {
    Quit,
    Open(PathBuf),
}

fn question(ui: &mut Ui, heading: &str, text: &str, answers: &[&'static str]) -> Option<&'static str> {
    ui.set_width(400.0);
    ui.heading(heading);
    ui.label(text);
    ui.add_space(8.0);
    ui.horizontal(|ui| answers.iter().copied().filter(|answer| ui.button(*answer).clicked()).reduce(|first, _| first))
        .inner
}

impl Editor {
    /// Quits, once any unsaved work has been saved or given up.
    pub(crate) fn ask_to_quit(&mut self) {
        self.ask_to_leave(Leaving::Quit);
    }

    pub(super) fn ask_to_leave(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
        if self.document.is_unsaved() { self.dialog = Some(Dialog::Unsaved) } else { self.leave() }
    }

    fn leave(&mut self) {
        match self.leaving.take() {
            Some(Leaving::Quit) => self.requests.push(Request::Quit),
            Some(Leaving::Open(path)) => match Document::open(&path) {
                Ok(document) => self.take_up(document),
                Err(error) => self.dialog = Some(Dialog::Failed(error.to_string())),
            },
            None => {}
        }
    }

    /// Replaces the document that is being edited.
    pub(super) fn take_up(&mut self, document: Document) {
        (self.document, self.body, self.has_opened_another) = (document, 0, true);
        self.requests.extend([Request::ClearToys, Request::ResetCamera]);
    }

    /// Says which keys have been changed both here and in the file.
    pub(super) fn conflict_message(&self) -> String {
        let conflicts = &self.document.disk.conflicts;
        let named = conflicts[..conflicts.len().min(MOST_CONFLICTS_NAMED)].join(", ");
        let more = if conflicts.len() > MOST_CONFLICTS_NAMED { " and more" } else { "" };
        format!("{} has changed on disk where you have changed it too: {named}{more}.", self.name())
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        let preset = self.document.preset_of(self.body).filter(|_| purpose == Purpose::SavePreset);
        let beside = preset.as_deref().unwrap_or(self.document.path());
        let name = beside.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.trim_end_matches(".toml").trim_end_matches(".water");
        let typed = match purpose {
            Purpose::SaveScene => format!("{stem}.toml"),
            Purpose::SavePreset => format!("{stem}.water.toml"),
            _ => String::new(),
        };
        self.dialog = Some(Dialog::Browse(Browser::new(purpose, beside, typed)));
    }

    /// Saves to the document's file, or to the preset if a preset was opened.
    pub(super) fn save(&mut self) {
        self.document.look_at_disk();
        let (disk, path) = (&self.document.disk, self.document.path().to_owned());
        match self.document.preset_of(0) {
            Some(preset) if disk.is_showroom && self.body == 0 && self.leaving.is_none() => {
                self.write(&Purpose::SavePreset, &preset)
            }
            _ if !disk.is_file => self.browse(Purpose::SaveScene),
            _ if disk.rival.is_some() && path.exists() => {
                self.dialog = Some(Dialog::Overwrite(Purpose::SaveScene, path))
            }
            _ => self.write(&Purpose::SaveScene, &path),
        }
    }

    fn write(&mut self, purpose: &Purpose, path: &Path) {
        let saved = match purpose {
            Purpose::SavePreset => self.document.save_preset(self.body, path),
            _ => self.document.save_as(path),
        };
        if saved.is_ok() {
            self.tell(format!("Saved {}", path.file_name().unwrap_or_default().display()));
        }
        self.report(saved);
        self.leave();
    }

    pub(super) fn report(&mut self, outcome: Result<(), Failure>) {
        if let Err(failure) = outcome {
            (self.dialog, self.leaving) = (Some(Dialog::Failed(failure.to_string())), None);
        }
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::SaveScene | Purpose::SavePreset if path.exists() => {
                self.dialog = Some(Dialog::Overwrite(purpose, path))
            }
            Purpose::SaveScene | Purpose::SavePreset => self.write(&purpose, &path),
            Purpose::Open => self.ask_to_leave(Leaving::Open(path)),
            Purpose::Import => self.take_in(&path),
            Purpose::Key(place, key) => self.document.set(&place, key, paths::name_from(self.document.path(), &path)),
            Purpose::Side(side) => self.comparison.choose_file(side, path),
        }
    }

    pub(super) fn show_dialog(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let (name, mut chosen) = (self.name(), None);
        let modal = Modal::new("dialog".into()).show(context, |ui| match &mut dialog {
            Dialog::Unsaved => question(
                ui,
                "Save your changes?",
                &format!("{name} has changes that are not saved."),
                &["Save", "Discard", "Cancel"],
            ),
            Dialog::Overwrite(Purpose::SaveScene, path)
                if self.document.is_own_file(path) && !self.document.disk.conflicts.is_empty() =>
            {
                let text = format!("{} Its other changes will stay.", self.conflict_message());
                question(ui, "Replace those values?", &text, &["Replace", "Cancel"])
            }
            Dialog::Recover(orphan) => question(
                ui,
                "Recover your work?",
                &format!("The editor last closed with changes to {} that were not saved.", orphan.name()),
                &["Recover", "Delete them", "Later"],
            ),
            Dialog::Overwrite(_, path) => {
                let text = format!("{} already holds something else.", path.display());
                question(ui, "Replace the file?", &text, &["Replace", "Cancel"])
            }
            Dialog::Failed(message) => question(ui, "That did not work", message, &["Close"]),
            Dialog::Browse(browser) => browser.show(ui).map(|file| {
                chosen = file;
                "Done"
            }),
        });
        match (modal.inner, dialog, chosen) {
            (Some("Save"), ..) => self.save(),
            (Some("Discard"), ..) => self.leave(),
            (Some("Replace"), Dialog::Overwrite(purpose, path), _) => self.write(&purpose, &path),
            (Some("Recover"), Dialog::Recover(orphan), _) => {
                let recovered = self.recover(orphan);
                self.report(recovered);
            }
            (Some("Delete them"), Dialog::Recover(orphan), _) => self.discard(orphan),
            (_, Dialog::Browse(browser), Some(path)) => self.use_file(browser.purpose, path),
            (None, dialog, _) if !modal.should_close() => self.dialog = Some(dialog),
            _ => self.leaving = None,
        }
    }
}
