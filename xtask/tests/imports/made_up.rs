//! The rules on small made-up crates, to show that each can fail.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
    process, thread,
};

use crate::faults_in;

/// The faults of a crate of `files`, to which this adds the `mod` lines.
fn faults(is_plugin: bool, files: &[(&str, &str)]) -> String {
    let mut texts: BTreeMap<PathBuf, String> = files.iter().map(|&(file, text)| (file.into(), text.into())).collect();
    texts.entry("lib.rs".into()).or_default();
    let rust = files.iter().filter_map(|(file, _)| file.strip_suffix(".rs"));
    let modules: BTreeSet<_> = rust.flat_map(|file| Path::new(file).ancestors()).collect();
    for module in modules {
        let Some(name) = module.file_name().filter(|name| *name != "mod" && *name != "lib") else { continue };
        let parent = module.with_file_name(if module == name { "lib.rs" } else { "mod.rs" });
        let gate = if name == "tests" { "#[cfg(test)]" } else { "" };
        *texts.entry(parent).or_default() += &format!("\n{gate} mod {};", name.display());
    }

    let src = env::temp_dir().join(format!("limpid-imports-{}-{:?}", process::id(), thread::current().id()));
    for (file, text) in texts {
        fs::create_dir_all(src.join(&file).with_file_name("")).unwrap();
        fs::write(src.join(file), text).unwrap();
    }
    let faults = faults_in(&src, is_plugin);
    fs::remove_dir_all(src).unwrap();
    faults.join("\n")
}

/// The folder `a` imports the folder `b`, which also holds `file`.
fn faults_with(file: &str, text: &str) -> String {
    let base = [
        ("lib.rs", "pub use a::Renamed; pub mod prelude { pub use crate::Renamed; }"),
        ("a/mod.rs", "pub use x::X as Renamed;"),
        ("a/x.rs", "use crate::b::y::Y; pub struct X; make!(Made);"),
        ("b/y.rs", "pub struct Y;"),
    ];
    faults(false, &[&base[..], &[(file, text)]].concat())
}

#[test]
fn a_circle_is_shown_with_a_file_and_line_for_each_edge() {
    let files = [
        ("a/x.rs", "use crate::b::y::Y;\npub struct X;"),
        ("b/y.rs", "pub struct Y;\n\nfn f() { crate::c::g() }"),
        ("c.rs", "use crate::{\n    a::x::X,\n};\npub fn g() {}"),
    ];
    let expected = "these import in a circle: a -> b -> c.rs -> a
    a/x.rs:1 uses `crate::b::y::Y` of b/y.rs
    b/y.rs:3 uses `crate::c::g` of c.rs
    c.rs:2 uses `crate::a::x::X` of a/x.rs";
    assert_eq!(faults(false, &files), expected);
}

#[test]
fn every_way_to_name_an_item_in_rust_is_traced_to_its_file() {
    for text in [
        "use crate::a::x::X;",
        "use super::super::a::x::X as _;",
        "use crate::{b::y::Y, a::{x::{X}}};",
        "use crate::a::{self as other}; fn f(_: other::x::X) {}",
        "use crate::Renamed;",
        "use crate::prelude::*; fn f(_: Renamed) {}",
        "use crate::a::x::Made;",
        "pub use crate::Renamed; fn f(_: Renamed) {}",
        "fn f() { use crate::a::{x::X}; }",
        "fn f() { assert!(S { ..crate::Renamed::new() }); }",
    ] {
        let found = faults_with("b/z.rs", text);
        assert!(found.contains("b/z.rs:1") && found.ends_with("of a/x.rs"), "{text}: {found}");
    }
}

#[test]
fn tests_comments_and_other_crates_are_no_imports() {
    assert_eq!(faults_with("b/tests.rs", "use crate::a::x::X;"), "");
    for text in [
        "#[cfg(test)] mod tests { use crate::a::x::X; }",
        "/// See [`crate::a::x::X`].\nfn f() {}",
        "use other::a::x::X;",
        "use crate::prelude::*;",
    ] {
        assert_eq!(faults_with("b/z.rs", text), "", "{text}");
    }
}

#[test]
fn files_may_lie_on_a_circle_but_no_folder_at_any_depth() {
    let (x, y) = ("use crate::a::y::Y;", "use crate::a::x::X;");
    assert_eq!(faults(false, &[("a/x.rs", x), ("a/y.rs", y)]), "");
    assert!(faults(false, &[("a/x.rs", x), ("a/y/mod.rs", y)]).contains("a/y -> a/x.rs -> a/y"));
    let with_parent = [("a/mod.rs", "struct A(y::Y);"), ("a/y/mod.rs", "use super::A;")];
    assert!(faults(false, &with_parent).contains("a/y -> a/mod.rs -> a/y"));
}

#[test]
fn every_way_to_name_an_item_in_wgsl_is_traced_to_its_file() {
    let with = |text| {
        let public = "#define_import_path limpid::water\n#import limpid::fields::foam::y::f";
        faults(true, &[("fields/waves/x.wgsl", public), ("fields/foam/y.wgsl", text)])
    };
    for text in [
        "\n#import limpid::fields::waves::x::g",
        "\n#import limpid::fields::waves::x as waves",
        "#import limpid::{maths::noise::hash,\n    fields::{waves::x::{g}},\n}",
        "fn f() {\n    return limpid::fields::waves::x::g();\n}",
        "\n#import limpid::water::g",
    ] {
        let found = with(text);
        assert!(found.contains("fields/foam -> fields/waves -> fields/foam"), "{text}: {found}");
        assert!(found.contains("fields/foam/y.wgsl:2"), "{text}: {found}");
    }
    assert_eq!(with("// limpid::fields::waves::x::g\n#import bevy_pbr::fields::waves::x::g"), "");
}

#[test]
fn the_plugins_layers_import_only_earlier_ones() {
    let with = |from: &str, to: &str| {
        let (from, to) = ([from, "/x"].concat(), [to, "/y"].concat());
        let path = to.replace('/', "::");
        let [rust, wgsl] = [("rs", "use crate"), ("wgsl", "#import limpid")].map(|(kind, start)| {
            let files =
                [(format!("{from}.{kind}"), format!("{start}::{path}::f;")), (format!("{to}.{kind}"), "".into())];
            let found = faults(true, &files.each_ref().map(|(file, text)| (file.as_str(), text.as_str())));
            found.lines().next().unwrap_or_default().to_owned()
        });
        assert_eq!(rust, wgsl);
        rust
    };
    assert_eq!(with("effects", "view"), "");
    assert_eq!(with("view", "world"), "");
    assert_eq!(with("view", "effects"), "view imports effects, a later layer");
    assert_eq!(with("gpu", "world"), "gpu imports world");
    assert_eq!(with("maths", "world"), "maths imports world");
    assert!(with("extras", "world").starts_with("extras is not one of the layers"));
}
