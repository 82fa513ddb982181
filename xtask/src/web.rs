//! Builds the demo page: one WebAssembly module for each of the browser's two ways to draw.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use crate::{
    Result,
    cargo::Cargo,
    system::{self, AtPath},
    toolchain::Toolchain,
};

const TARGET: &str = "wasm32-unknown-unknown";

/// Fills `site/` in the workspace's folder.
pub fn build(is_release: bool) -> Result<ExitCode> {
    let cargo = Cargo::new(None);
    let (root, built, tools) = (cargo.root()?, cargo.target_folder("web-build")?, system::cache_folder("web")?);
    let (toolchain, bindgen) = (Toolchain::for_targets(&[TARGET], &tools)?, bindgen(&cargo, &root, &tools)?);

    let (site, profile) = (root.join("site"), if is_release { "web-release" } else { "web" });
    for backend in ["webgl2", "webgpu"] {
        system::run(
            toolchain
                .cargo(&cargo)
                .current_dir(&root)
                .args(["build", "--locked", "--package", "limpid_web", "--profile", profile, "--target", TARGET])
                .args(["--features", &format!("bevy/{backend}"), "--target-dir"])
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
        system::run(
            cargo
                .command()
                .args(["install", "wasm-bindgen-cli", "--version", version, "--locked", "--debug"])
                .args(["--bin", "wasm-bindgen", "--config", "profile.dev.opt-level=1", "--root"])
                .arg(&folder),
        )?;
    }
    Ok(program)
}
