//! The WGSL, built into the library. `view/screen.wgsl` is imported as `limpid::view::screen`, and so on.
//!
//! With `LIMPID_SHADER_DIR` set to this crate's `src` folder, the files are read from there and reload when saved.

use std::borrow::Cow;

use bevy::asset::uuid::Uuid;
use bevy::prelude::*;
use bevy::shader::Source;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "src"]
#[include = "*.wgsl"]
pub(super) struct Sources;

/// The plugin's shader at a path under `src`, less its extension.
pub(crate) fn shader(path: &str) -> Handle<Shader> {
    shader_handle(&format!("limpid/{path}"))
}

/// A shader that [`load_shaders`] loaded, by its prefix and its path with no extension: `limpid/view/screen`.
#[doc(hidden)]
pub fn shader_handle(name: &str) -> Handle<Shader> {
    Uuid::from_u64_pair(u64::from_be_bytes(*b"limpid_w"), bevy::platform::hash::fixed_hash_one(name)).into()
}

/// Loads a folder of embedded WGSL, in which `a/b.wgsl` is imported as `prefix::a::b`. If the environment variable
/// names a folder, the files are read from there instead, and again whenever one is saved.
#[doc(hidden)]
pub fn load_shaders<Files: Embed>(app: &mut App, prefix: &'static str, variable: &'static str) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for file in Files::iter() {
        insert(&mut shaders, &name_of(prefix, &file), &embedded::<Files>(&file));
    }
    #[cfg(not(target_family = "wasm"))]
    if let Some(folder) = std::env::var_os(variable) {
        watch(app, folder.into(), prefix, Files::iter().collect());
    }
    #[cfg(target_family = "wasm")]
    let _ = variable;
}

fn name_of(prefix: &str, file: &str) -> String {
    format!("{prefix}/{}", file.trim_end_matches(".wgsl"))
}

fn embedded<Files: Embed>(file: &str) -> String {
    String::from_utf8_lossy(&Files::get(file).map_or(Cow::default(), |it| it.data)).into_owned()
}

#[cfg(not(target_family = "wasm"))]
fn watch(app: &mut App, folder: std::path::PathBuf, prefix: &'static str, files: Vec<Cow<'static, str>>) {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use notify::{Event, RecursiveMode, Watcher};

    let is_stale = Arc::new(AtomicBool::new(true));
    let on_event = {
        let is_stale = is_stale.clone();
        move |event: notify::Result<Event>| {
            _ = is_stale.fetch_or(event.is_ok_and(|it| !it.kind.is_access()), Ordering::Relaxed)
        }
    };
    let watcher = notify::recommended_watcher(on_event)
        .and_then(|mut watcher| watcher.watch(&folder, RecursiveMode::Recursive).map(|()| watcher))
        .inspect_err(|error| warn!("The shaders in {} will not reload: {error}", folder.display()));
    let mut loaded: Vec<String> = vec![String::new(); files.len()];
    app.add_systems(First, move |mut shaders: ResMut<Assets<Shader>>| {
        // The watcher stops when it is dropped, so the system owns it.
        let _watcher = &watcher;
        if !is_stale.swap(false, Ordering::Relaxed) {
            return;
        }
        for (file, loaded) in files.iter().zip(&mut loaded) {
            match std::fs::read_to_string(folder.join(&**file)) {
                Ok(source) if source == *loaded => {}
                Ok(source) => {
                    insert(&mut shaders, &name_of(prefix, file), &source);
                    *loaded = source;
                }
                Err(error) => warn_once!("{} holds no readable {file}: {error}", folder.display()),
            }
        }
    });
}

/// Adds WGSL that Rust has written.
pub(crate) fn add_generated(app: &mut App, import_path: &str, source: &str) {
    insert(&mut app.world_mut().resource_mut::<Assets<Shader>>(), &import_path.replace("::", "/"), source);
}

/// While there is a `Hook` resource, the game's shader in it takes the place of the one at `path`.
pub(crate) fn add_hook<Hook: Resource>(app: &mut App, path: &'static str, handle: fn(&Hook) -> &Handle<Shader>) {
    let replace =
        move |hook: Option<Res<Hook>>, mut shaders: ResMut<Assets<Shader>>, mut held: Local<Option<String>>| {
            let own = hook.and_then(|hook| match &shaders.get(handle(&hook))?.source {
                Source::Wgsl(source) => Some(source.as_ref()),
                _ => None,
            });
            if own != held.as_deref() {
                *held = own.map(str::to_owned);
                let source = held.clone().unwrap_or_else(|| embedded::<Sources>(&format!("{path}.wgsl")));
                insert(&mut shaders, &name_of("limpid", path), &source);
            }
        };
    app.add_systems(Last, replace);
}

fn insert(shaders: &mut Assets<Shader>, name: &str, source: &str) {
    // A file that games import gives its own, shorter path. Others get theirs at the end, so that line numbers hold.
    let named = match source.contains("#define_import_path limpid::") {
        true => source.to_owned(),
        false => format!("{source}\n#define_import_path {}\n", name.replace('/', "::")),
    };
    // Only an index can be stale, and this is a UUID.
    _ = shaders.insert(&shader_handle(name), Shader::from_wgsl(named, format!("{name}.wgsl")));
}
