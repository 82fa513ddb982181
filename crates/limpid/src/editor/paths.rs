//! The paths in a file are relative to it, so they change when it moves.

use std::path::{self, Component, Path, PathBuf};

use limpid_core::keys::Control;
use toml_edit::TableLike;

use super::tree;
use crate::saving::folder_of;

/// The path with its folder made canonical: no links and no `..`.
pub(super) fn real(file: &Path) -> PathBuf {
    let folder = folder_of(file).canonicalize().or_else(|_| path::absolute(folder_of(file))).unwrap_or_default();
    folder.join(file.file_name().unwrap_or_default())
}

/// The relative path by which the file `owner` names `file`.
pub(super) fn name_from(owner: &Path, file: &Path) -> String {
    let (owner, file) = (real(owner), real(file));
    let folder = folder_of(&owner);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let climb = folder.components().skip(shared).map(|_| Component::ParentDir);
    let name: PathBuf = if shared == 0 { file.clone() } else { climb.chain(file.components().skip(shared)).collect() };
    name.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// Rewrites a table's relative paths, for moving it from the file `from` to the file `to`.
pub(super) fn rebase(table: &mut dyn TableLike, controls: &[Control], from: &Path, to: &Path) {
    if real(from).parent() != real(to).parent() {
        let moved = &mut |name: &str| Path::new(name).is_relative().then(|| name_from(to, &folder_of(from).join(name)));
        tree::each_file(table, controls, moved);
    }
}

pub(super) fn is_preset(file: &Path) -> bool {
    file.to_string_lossy().to_lowercase().ends_with(".water.toml")
}
