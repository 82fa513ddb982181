//! The folders of every crate import one way, in Rust and in WGSL.

mod import;
mod made_up;
mod rules;
mod rust;
mod wgsl;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// Every broken rule in the folder `src`. `is_plugin` adds the rules about layers.
fn faults_in(src: &Path, is_plugin: bool) -> Vec<String> {
    let mut imports = rust::imports(src);
    imports.extend(wgsl::imports(src, is_plugin));
    let mut faults = rules::circles(&imports);
    if is_plugin {
        faults.extend(rules::against_layers(&imports));
    }
    faults
}

#[test]
fn folders_import_one_way() {
    // Read as the test runs, since checkouts can share a target folder.
    let xtask = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("run this through `cargo test`"));
    let crates = fs::read_dir(xtask.with_file_name("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut report = String::new();
    for folder in crates.chain([xtask]) {
        let src = folder.join("src");
        for fault in faults_in(&src, folder.ends_with("bevy_limpid")) {
            report += &format!("\nIn {}, {fault}\n", src.display());
        }
    }
    assert!(report.is_empty(), "{report}");
}
