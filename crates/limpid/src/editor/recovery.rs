//! A copy of unsaved work that outlives a crash, and is offered at the next start.
//!
//! Each editor with unsaved work has a file in one folder, and holds a lock on an empty file beside it. The system lets
//! go of the lock however the editor ends, so a file whose lock is free has been left behind.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::dialogs::Dialog;
use super::disk::Disk;
use super::{Document, Editor, Request, WATCH_INTERVAL, paths};
use crate::failure::Failure;
use crate::saving::save_text;

/// What a recovery file holds.
#[derive(Serialize, Deserialize)]
struct Record {
    /// The document's absolute path.
    path: PathBuf,
    is_file: bool,
    is_showroom: bool,
    text: String,
    /// The text that the work started from, so that it can be merged with later changes to the file.
    saved: String,
}

/// A locked recovery file, which no other editor can claim.
struct Claim {
    path: PathBuf,
    lock: File,
}

impl Claim {
    /// `None` if a running editor has it. A file system with no locks grants every claim.
    fn of(path: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).append(true).read(true).open(path.with_extension("lock")).ok()?;
        (!matches!(lock.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self { path, lock })
    }

    fn fresh(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (_, lock) = tempfile::Builder::new().prefix("unsaved-").suffix(".lock").tempfile_in(folder)?.keep()?;
        Self::of(lock.with_extension("toml")).ok_or_else(|| io::ErrorKind::WouldBlock.into())
    }

    fn delete(self) {
        ["toml", "lock"].into_iter().for_each(|ending| _ = fs::remove_file(self.path.with_extension(ending)));
    }
}

impl Drop for Claim {
    /// Unlocks it by hand. Closing is not enough, since a child process that is starting may have inherited the handle.
    fn drop(&mut self) {
        _ = self.lock.unlock();
    }
}

/// Work that an editor has left behind.
pub(super) struct Orphan {
    claim: Claim,
    record: Record,
}

impl Orphan {
    /// The file or the built-in scene that the work was on.
    pub fn name(&self) -> String {
        match &self.record {
            Record { is_file: true, path, .. } => path.display().to_string(),
            Record { is_showroom: true, path, .. } => {
                format!("a preset in {}", path.parent().unwrap_or(path).display())
            }
            Record { path, .. } => format!("the scene `{}`", path.file_name().unwrap_or_default().display()),
        }
    }
}

pub(super) struct Recovery {
    folder: PathBuf,
    claim: Option<Claim>,
    /// The document's text and saved text when the file was last written, and the time of that.
    kept: Option<(String, String, Instant)>,
}

impl Recovery {
    /// The abandoned work on the file `preferred` if there is any, and otherwise the most recent.
    fn orphan(&self, preferred: &Path) -> Option<Orphan> {
        let files = fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.path());
        let claims = files.filter(|path| path.extension().is_some_and(|it| it == "toml")).filter_map(Claim::of);
        let orphans = claims.filter_map(|claim| {
            Some(Orphan { record: toml::from_str(&fs::read_to_string(&claim.path).ok()?).ok()?, claim })
        });
        orphans.min_by_key(|Orphan { claim, record }| {
            (record.path != preferred, Reverse(claim.path.metadata().and_then(|it| it.modified()).ok()))
        })
    }

    /// During a drag it writes only now and then. A write that fails is tried again at the next change.
    fn keep(&mut self, document: &Document) -> Result<(), Failure> {
        let Disk { is_file, is_showroom, saved, .. } = &document.disk;
        if let Some((text, base, written)) = &self.kept
            && ((text, base) == (&document.text, saved)
                || document.is_being_changed() && written.elapsed() < WATCH_INTERVAL)
        {
            return Ok(());
        }
        self.kept = Some((document.text.clone(), saved.clone(), Instant::now()));
        let record = Record {
            path: paths::real(document.path()),
            is_file: *is_file,
            is_showroom: *is_showroom,
            text: document.text.clone(),
            saved: saved.clone(),
        };
        let claim = self.claim.take().map_or_else(|| Claim::fresh(&self.folder), Ok);
        let claim =
            claim.map_err(|error| Failure::other(format!("cannot write in `{}`: {error}", self.folder.display())))?;
        save_text(&self.claim.insert(claim).path, &toml::to_string(&record).map_err(Failure::other)?)
    }

    fn forget(&mut self) {
        self.kept = None;
        self.claim.take().into_iter().for_each(Claim::delete);
    }
}

impl Editor {
    /// From now on it keeps a copy of unsaved work in `folder`, and it offers any that was left there.
    pub fn keep_recovery_in(&mut self, folder: PathBuf) {
        self.recovery = Some(Recovery { folder, claim: None, kept: None });
        self.offer_recovery();
    }

    fn offer_recovery(&mut self) {
        let preferred = paths::real(self.document.path());
        self.dialog = self.recovery.as_ref().and_then(|recovery| recovery.orphan(&preferred)).map(Dialog::Recover);
    }

    /// Brings the recovery file up to date. There is none once the work is saved or given up.
    pub(super) fn update_recovery(&mut self) {
        let Some(recovery) = &mut self.recovery else { return };
        if !self.document.is_unsaved() || self.requests.contains(&Request::Quit) {
            recovery.forget();
        } else if let Err(failure) = recovery.keep(&self.document) {
            let cause = failure.to_string();
            self.tell(format!("No recovery file: {}", cause.lines().next().unwrap_or_default()));
        }
    }

    /// Opens the work, still unsaved, with one step of undo back to where it started.
    pub(super) fn recover(&mut self, Orphan { claim, record }: Orphan) -> Result<(), Failure> {
        let Record { path, is_file, is_showroom, text, saved } = record;
        let mut document = Document::new(text, Disk::new(path, is_file, is_showroom, saved.clone()))?;
        document.earlier.push(saved);
        document.look_at_disk();
        self.take_up(document);
        if let Some(recovery) = &mut self.recovery {
            (recovery.claim, recovery.kept) = (Some(claim), None);
        }
        Ok(())
    }

    /// Deletes the work, and offers any more.
    pub(super) fn discard(&mut self, orphan: Orphan) {
        orphan.claim.delete();
        self.offer_recovery();
    }
}
