//! A document's files: opening, saving, and following changes that others make.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use limpid_core::InputError;
use limpid_core::format::{self, Preset};
use toml_edit::DocumentMut;

use super::document::{Document, LOOK, parse, written};
use super::{paths, tree};
use crate::failure::Failure;
use crate::saving::{folder_of, save_text};
use crate::scene::Scene;

/// A preset that is opened alone is shown in this scene.
const SHOWROOM: &str = "stylized";

#[derive(Clone, Default)]
pub(super) struct Disk {
    /// Errors name it, and paths are relative to it.
    pub path: PathBuf,
    /// False for a built-in scene.
    pub is_file: bool,
    /// Whether it is the showroom of a preset, so that saving means the preset.
    pub is_showroom: bool,
    /// The text as it was last read or written.
    saved: String,
    /// Other text that the file now has, which has not been taken in.
    pub rival: Option<Result<String, InputError>>,
    /// When each file that it names was last changed.
    stamps: Vec<(PathBuf, Option<SystemTime>)>,
    files_changed: u64,
}

impl Document {
    pub(super) fn open(path: &Path) -> Result<Self, InputError> {
        if !paths::is_preset(path) {
            let (saved, is_file) = (Scene::text_of(path)?, Scene::built_in(path).is_none());
            return Self::new(saved.clone(), Disk { path: path.to_owned(), is_file, saved, ..Disk::default() });
        }
        Preset::read(path)?;
        let disk = Disk { path: path.with_file_name(SHOWROOM), is_showroom: true, ..Disk::default() };
        let mut document = Self::new(Scene::text_of(SHOWROOM.as_ref())?, disk)?;
        document.link(0, path);
        document.end_step();
        (document.disk.saved, document.earlier) = (document.text.clone(), Vec::new());
        Ok(document)
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.text != self.disk.saved
    }

    /// Counts the times that a file which it names has changed.
    pub(crate) fn files_changed(&self) -> u64 {
        self.disk.files_changed
    }

    /// Follows its own file, unless that would lose work or is not TOML; and notes changes to those that it names.
    pub(super) fn look_at_disk(&mut self) {
        let (mut stamps, folder) = (Vec::new(), folder_of(&self.disk.path));
        tree::each_file(self.whole.as_table_mut(), Scene::CONTROLS, &mut |name| {
            let path = folder.join(name);
            stamps.push((path.clone(), path.metadata().and_then(|it| it.modified()).ok()));
            None
        });
        if stamps != self.disk.stamps {
            (self.disk.stamps, self.disk.files_changed) = (stamps, self.disk.files_changed + 1);
            self.gather();
        }
        if self.disk.is_file {
            let text = format::read_text(self.path()).and_then(|text| parse(&text, self.path()).map(|_| text));
            self.disk.rival = Some(text).filter(|text| text.as_ref() != Ok(&self.disk.saved));
            if !self.is_unsaved() {
                self.settle_rival(true);
            }
        }
    }

    /// Takes in the file's new text, as a step that can be undone; or keeps this text, to be saved over it.
    pub(super) fn settle_rival(&mut self, takes_theirs: bool) {
        let Some(Ok(text)) = self.disk.rival.take_if(|rival| rival.is_ok()) else { return };
        self.disk.saved.clone_from(&text);
        if takes_theirs {
            self.end_step();
            self.replace(text);
            self.end_step();
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) -> Result<(), Failure> {
        let moved = |text: &String| {
            let mut tree: DocumentMut = text.parse().unwrap_or_default();
            let before = tree.to_string();
            paths::rebase(tree.as_table_mut(), Scene::CONTROLS, &self.disk.path, path);
            if tree.to_string() == before { text.clone() } else { written(&tree, text) }
        };
        let text = moved(&self.text);
        save_text(path, &text)?;
        [self.earlier, self.undone] = [&self.earlier, &self.undone].map(|steps| steps.iter().map(moved).collect());
        let files_changed = self.disk.files_changed;
        self.disk =
            Disk { path: path.to_owned(), is_file: true, saved: text.clone(), files_changed, ..Disk::default() };
        self.text = text;
        self.read_text();
        Ok(())
    }

    /// Writes it beside its file, under a name that is free.
    pub(crate) fn save_aside(&self) -> Result<PathBuf, Failure> {
        let names = (1..1000).map(|count| self.path().with_extension(format!("unsaved-{count}.toml")));
        let path = names.into_iter().find(|path| !path.exists()).ok_or(Failure::other("no name is free"))?;
        save_text(&path, &self.text).map(|()| path)
    }

    /// Writes a body's waves and look to a preset, keeping the comments of one that is there. The body then names it.
    pub(super) fn save_preset(&mut self, body: usize, path: &Path) -> Result<(), Failure> {
        self.gather();
        if let Some(linked) = self.preset_of(body) {
            Preset::read(&linked)?;
        }
        let former = if path.exists() { format::read_text(path)? } else { format!("format = {}\n", format::VERSION) };
        let (mut preset, mut whole) = (parse(&former, path)?, self.whole.clone());
        if let Some(look) = tree::reach(whole.as_table_mut(), &[("water", body)]) {
            paths::rebase(look, LOOK, self.path(), path);
            tree::lay(look, preset.as_table_mut(), LOOK, true);
        }
        let text = written(&preset, &former);
        Preset::parse(&text, path)?;
        save_text(path, &text)?;
        self.link(body, path);
        self.gather();
        self.disk.files_changed += 1;
        if self.disk.is_showroom {
            self.disk.saved = Self::open(path)?.text;
        }
        Ok(())
    }

    /// Makes a preset's file all of a body's waves and look.
    pub(super) fn link(&mut self, body: usize, preset: &Path) {
        let name = paths::name_from(self.path(), preset);
        self.edit(&[("water", body)], |table| {
            LOOK.iter().for_each(|control| _ = table.remove(control.key));
            tree::put(table, "preset", name.into());
        });
    }
}
