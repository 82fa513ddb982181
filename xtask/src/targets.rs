//! Checks that the libraries compile for the systems that players have. Nothing is linked or run.

use std::process::ExitCode;

use crate::{
    cargo::Cargo,
    system::{self, Result},
    toolchain::Toolchain,
};

/// 64-bit Windows.
pub const WINDOWS: &str = "x86_64-pc-windows-msvc";
const TARGETS: [&str; 2] = [WINDOWS, "aarch64-apple-darwin"];

/// A toolchain for Windows and macOS.
pub fn toolchain() -> Result<Toolchain> {
    Toolchain::for_targets(&TARGETS, &system::cache_folder("targets")?)
}

/// Runs `cargo check` on `limpid_core` and `bevy_limpid` for each target.
pub fn check() -> Result<ExitCode> {
    let cargo = Cargo::new(None);
    system::run(
        toolchain()?
            .cargo(&cargo)
            .current_dir(cargo.root()?)
            // Bevy's `blake3` would otherwise need each system's C compiler.
            .env("CARGO_FEATURE_PURE", "1")
            .args(["check", "--locked", "--package", "limpid_core", "--package", "bevy_limpid"])
            .args(["--features", "bevy_limpid/avian3d"])
            .args(TARGETS.iter().flat_map(|target| ["--target", target]))
            // Build scripts and macros are all that is compiled in full, and they need no optimising.
            .args(["--config", "profile.dev.opt-level=0", "--target-dir"])
            .arg(cargo.target_folder("targets-build")?),
    )?;
    Ok(ExitCode::SUCCESS)
}
