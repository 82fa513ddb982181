//! Finds a crate's imports in WGSL: `#import` lines, and paths that are written out in full where they are used.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::import::Import;

/// A shader is known by its `#define_import_path`, and in the plugin `a/b.wgsl` is also `limpid::a::b`.
pub fn imports(src: &Path, is_plugin: bool) -> Vec<Import> {
    let shaders = shaders_under(src, Path::new(""));
    let declared = shaders.iter().filter_map(|(file, text)| {
        Some((text.split_once("#define_import_path")?.1.split_whitespace().next()?, file.clone()))
    });
    let declared: BTreeMap<_, _> = declared.collect();
    let file_of = |name: &str| {
        let mut prefixes = name.match_indices("::").map(|(at, _)| &name[..at]).chain([name]);
        let by_place = || Some(file_at(src, name.strip_prefix("limpid::").filter(|_| is_plugin)?));
        prefixes.find_map(|prefix| declared.get(prefix).cloned()).or_else(by_place)
    };

    let mut imports = Vec::new();
    for (file, text) in &shaders {
        for (name, line) in paths_in(text) {
            if let Some(defined_in) = file_of(&name).filter(|found| found != file) {
                imports.push(Import { file: file.clone(), line, name, defined_in });
            }
        }
    }
    imports
}

/// The first segment of `path` that is no folder names the file, which may be one that Rust generates.
fn file_at(src: &Path, path: &str) -> PathBuf {
    let mut file = PathBuf::new();
    for segment in path.split("::") {
        file.push(segment);
        if !src.join(&file).is_dir() {
            return file.with_extension("wgsl");
        }
    }
    file.join("mod.wgsl")
}

/// The path and text of each, in order.
fn shaders_under(src: &Path, folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut shaders = BTreeMap::new();
    for entry in fs::read_dir(src.join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if src.join(&path).is_dir() && !path.ends_with("tests") {
            shaders.extend(shaders_under(src, &path));
        } else if path.extension().is_some_and(|it| it == "wgsl") && !path.ends_with("tests.wgsl") {
            shaders.insert(path.clone(), fs::read_to_string(src.join(path)).unwrap());
        }
    }
    shaders
}

/// Each path with a `::`, and its line. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(text: &str) -> Vec<(String, usize)> {
    let is_of_path = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | ':');
    // For each open brace, the path that it follows, if it opens a group of imports.
    let (mut paths, mut prefixes) = (Vec::new(), Vec::<String>::new());
    for (line, code) in (1..).zip(text.lines()) {
        let code = format!("{}\n", code.split("//").next().unwrap_or_default());
        let mut is_alias = false;
        for piece in code.split_inclusive(|letter| !is_of_path(letter)) {
            let word = piece.trim_end_matches(|letter| !is_of_path(letter));
            let path = prefixes.last().cloned().unwrap_or_default() + word;
            if piece.ends_with('{') {
                prefixes.push(if word.ends_with("::") { path.clone() } else { String::new() });
            } else if piece.ends_with('}') {
                prefixes.pop();
            }
            if path.contains("::") && !path.ends_with("::") && word != "as" && !is_alias {
                paths.push((path, line));
            }
            is_alias = word == "as";
        }
    }
    paths
}
