//! A document's files: opening, saving, and merging changes that other programs make.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bevy_limpid::Tier;
use limpid_core::InputError;
use limpid_core::format::Preset;
use limpid_core::keys::{self};
use toml_edit::DocumentMut;

use super::document::{Document, LOOK, parse, written};
use super::library::Taking;
use super::merge::{Side, merge};
use super::{paths, tree};
use crate::failure::Failure;
use crate::saving::{folder_of, save_text};
use crate::scene::Scene;

/// A preset that is opened alone is shown in this scene.
const SHOWROOM: &str = "stylized";
/// A change to the file is merged into this many bytes of undo steps, and as many of redo. Older steps are dropped.
const MOST_MERGED_BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
pub(super) struct Disk {
    /// Errors name it, and paths are relative to it.
    pub path: PathBuf,
    /// False for a built-in scene.
    pub is_file: bool,
    /// Whether a preset was opened alone. Saving then writes the preset, not the scene that shows it.
    pub is_showroom: bool,
    /// The text as it was last read or written.
    pub saved: String,
    /// The file's new text, if it has changed and has not been merged yet, or the error from reading it.
    pub rival: Option<Result<String, InputError>>,
    /// The keys that both the file and the document have changed.
    pub conflicts: Vec<String>,
    /// When each file that it names was last changed.
    stamps: Vec<(PathBuf, Option<SystemTime>)>,
    files_changed: u64,
}

impl Disk {
    pub fn new(path: PathBuf, is_file: bool, is_showroom: bool, saved: String) -> Self {
        Self { path, is_file, is_showroom, saved, ..Self::default() }
    }
}

impl Document {
    /// Fails only if there is no such file. A file that is not TOML opens empty, and is watched until it is valid.
    pub(super) fn open(path: &Path) -> Result<Self, InputError> {
        if !paths::is_preset(path) {
            let (saved, rival) = match Scene::text_of(path).and_then(|text| parse(&text, path).map(|_| text)) {
                Ok(text) => (text, None),
                Err(error) if path.is_file() => (String::new(), Some(Err(error))),
                Err(error) => return Err(error),
            };
            let disk = Disk::new(path.to_owned(), Scene::built_in(path).is_none(), false, saved.clone());
            return Self::new(saved, Disk { rival, ..disk });
        }
        if !path.is_file() {
            keys::read_text(path)?;
        }
        let disk = Disk { path: path.with_file_name(SHOWROOM), is_showroom: true, ..Disk::default() };
        let mut document = Self::new(Scene::text_of(SHOWROOM.as_ref())?, disk)?;
        document.link(0, path, Taking::LookAndSea);
        document.end_step();
        (document.disk.saved, document.earlier) = (document.text.clone(), Vec::new());
        Ok(document)
    }

    /// The scene that it describes. `tier` overrides the scene's own.
    pub fn scene(&self, tier: Option<Tier>) -> Result<Scene, InputError> {
        self.disk.rival.clone().transpose()?;
        Scene::parse_after(None, &self.text, self.path(), tier)
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.text != self.disk.saved
    }

    pub(super) fn is_own_file(&self, path: &Path) -> bool {
        self.disk.is_file && paths::real(path) == paths::real(self.path())
    }

    /// How many times the files that the scene names have changed.
    pub(crate) fn files_changed(&self) -> u64 {
        self.disk.files_changed
    }

    /// Merges changes to its file, unless they conflict with unsaved edits. It also notes changes to the files it
    /// names.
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
            let text = keys::read_text(self.path()).and_then(|text| parse(&text, self.path()).map(|_| text));
            self.disk.rival = Some(text).filter(|text| text.as_ref() != Ok(&self.disk.saved));
            self.disk.conflicts = match &self.disk.rival {
                Some(Ok(theirs)) => merge(&self.disk.saved, &self.text, theirs, Side::Mine).conflicts,
                _ => Vec::new(),
            };
            if self.disk.conflicts.is_empty() {
                self.settle_rival(Side::Mine);
            }
        }
    }

    /// Merges the file's new text into the document. If the file wins a conflict, that can be undone.
    pub(super) fn settle_rival(&mut self, winner: Side) {
        let Some(Ok(theirs)) = self.disk.rival.take_if(|rival| rival.is_ok()) else { return };
        let base = std::mem::replace(&mut self.disk.saved, theirs.clone());
        let merged = |text: &str, winner| merge(&base, text, &theirs, winner).text;
        // Undo must revert only the user's edits here, so the file's changes are merged into every step too.
        for steps in [&mut self.earlier, &mut self.undone] {
            steps.drain(..steps.len().saturating_sub(1 + MOST_MERGED_BYTES / theirs.len().max(1)));
            steps.iter_mut().for_each(|step| *step = merged(step, Side::Mine));
        }
        let conceded = (winner == Side::Theirs).then(|| merged(&self.text, winner));
        self.text = merged(&self.text, Side::Mine);
        self.disk.conflicts.clear();
        self.shelf.clear();
        self.read_text();
        if let Some(text) = conceded {
            self.end_step();
            self.replace(text);
            self.end_step();
        }
    }

    /// Saving over its own file keeps other programs' changes, except to keys that were edited here too.
    pub(super) fn save_as(&mut self, path: &Path) -> Result<(), Failure> {
        if self.is_own_file(path) {
            self.look_at_disk();
            self.settle_rival(Side::Mine);
        }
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

    /// Saves a copy beside its file, under an unused name.
    pub(crate) fn save_aside(&self) -> Result<PathBuf, Failure> {
        let names = (1..1000).map(|count| self.path().with_extension(format!("unsaved-{count}.toml")));
        let path = names.into_iter().find(|path| !path.exists()).ok_or(Failure::other("no name is free"))?;
        save_text(&path, &self.text).map(|()| path)
    }

    /// Writes a body's waves and look to a preset, keeping the comments of one that is there. The body then names it.
    pub(super) fn save_preset(&mut self, body: usize, path: &Path) -> Result<(), Failure> {
        self.gather();
        // Copying from a broken preset would lose keys. Saving over that same preset is allowed, as it may mend it.
        if let Some(linked) = self.preset_of(body).filter(|linked| paths::real(linked) != paths::real(path)) {
            Preset::read(&linked)?;
        }
        let former = if path.exists() { keys::read_text(path)? } else { format!("format = {}\n", keys::VERSION) };
        let (mut preset, mut whole) = (parse(&former, path)?, self.whole.clone());
        if let Some(look) = tree::reach(whole.as_table_mut(), &[("water", body)]) {
            paths::rebase(look, LOOK, self.path(), path);
            tree::lay(look, preset.as_table_mut(), LOOK, true);
        }
        let text = written(&preset, &former);
        Preset::parse(&text, path)?;
        save_text(path, &text)?;
        self.link(body, path, Taking::LookAndSea);
        self.gather();
        self.disk.files_changed += 1;
        if self.disk.is_showroom {
            self.disk.saved = Self::open(path)?.text;
        }
        Ok(())
    }

    /// Makes a body name `preset`, and removes the body's own keys that would override what `taking` covers.
    pub(super) fn link(&mut self, body: usize, preset: &Path, taking: Taking) {
        let name = paths::name_from(self.path(), preset);
        if taking == Taking::Look {
            self.take_preset_in(body);
        }
        self.edit(&[("water", body)], |table| {
            taking.keys().iter().for_each(|control| _ = table.remove(control.key));
            tree::put(table, "preset", name.into());
        });
    }
}
