//! Builds the demo page: one WebAssembly module for each of the browser's two ways to draw.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use crate::{
    cargo::Cargo,
    system::{self, AtPath, Result},
    toolchain::Toolchain,
};

const TARGET: &str = "wasm32-unknown-unknown";

/// Fills `site/` in the workspace's folder.
pub fn build(is_release: bool) -> Result<ExitCode> {
    let cargo = Cargo::new(None);
    let (root, built, tools) = (cargo.root()?, cargo.target_folder("web-build")?, system::cache_folder("web")?);
    let (toolchain, bindgen) = (Toolchain::for_targets(&[TARGET], &tools)?, bindgen(&cargo, &root, &tools)?);

    let (site, profile) = (root.join("site"), if is_release { "web-release" } else { "web" });
    // With both of wgpu's back ends in each module, the two builds share all that lies under Bevy's renderer.
    // A module to publish has only its own, and is smaller.
    let shared = if is_release { "" } else { ",wgpu/webgl,wgpu/webgpu" };
    for backend in ["webgl2", "webgpu"] {
        system::run(
            toolchain
                .cargo(&cargo)
                .current_dir(&root)
                .args(["build", "--locked", "--package", "limpid_web", "--profile", profile, "--target", TARGET])
                .args(["--features", &format!("bevy/{backend}{shared}"), "--target-dir"])
                .arg(&built),
        )?;
        system::run(
            Command::new(&bindgen)
                .args(["--target", "web", "--no-typescript", "--out-dir"])
                .args([site.join(backend), built.join(TARGET).join(profile).join("limpid_web.wasm")]),
        )?;
    }
    for file in ["index.html", "page.js", "failure.js"] {
        fs::copy(root.join("crates/web/page").join(file), site.join(file)).at(&site)?;
    }
    eprintln!("Serve {} with any web server, such as `python3 -m http.server`", site.display());
    Ok(ExitCode::SUCCESS)
}

/// The `wasm-bindgen` program, which must be of just the version of the crate.
fn bindgen(cargo: &Cargo, root: &Path, tools: &Path) -> Result<PathBuf> {
    let id = system::output_of(cargo.command().current_dir(root).args(["pkgid", "wasm-bindgen"]))?;
    let version = id.trim_end().rsplit('@').next().unwrap_or_default();
    let folder = tools.join(format!("wasm-bindgen-{version}"));
    let program = folder.join("bin/wasm-bindgen").with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        // Most of its crates serve its test runner, so only those that work on the module are optimised.
        let optimised = ["wasm-bindgen-cli-support", "walrus", "wasmparser", "wasm-encoder"];
        system::run(
            cargo
                .command()
                .args(["install", "wasm-bindgen-cli", "--version", version, "--locked", "--debug"])
                .args(optimised.map(|name| format!("--config=profile.dev.package.{name}.opt-level=1")))
                .args(["--config=profile.dev.debug=false", "--bin", "wasm-bindgen", "--root"])
                .arg(&folder),
        )?;
    }
    Ok(program)
}
