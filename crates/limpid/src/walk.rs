//! Expands a list of files and folders into files.

use std::path::{Path, PathBuf};

use limpid_core::InputError;
use walkdir::{DirEntry, WalkDir};

/// Each named file, and the wanted files under each named folder, in order. Hidden files are skipped.
pub(crate) fn files_in(paths: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, InputError> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for root in paths {
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(|error| {
                let cause =
                    format!("cannot be read: {}", error.io_error().map_or_else(String::new, |it| it.to_string()));
                InputError::new(error.path().unwrap_or(root), cause, "check the path and its permissions")
            })?;
            if entry.path().is_file() && (entry.depth() == 0 || is_wanted(entry.path())) {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}

/// A file's name, in lower case.
pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn is_preset(path: &Path) -> bool {
    name_of(path).ends_with(".water.toml")
}
