//! A Rust that can build for other targets: the user's own, or else one from conda-forge.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    cargo::Cargo,
    system::{self, AtPath, Result},
};

/// A version for which conda-forge has both the compiler and the targets' libraries.
const CONDA_RUST: &str = "1.96.0";

/// The folder of its programs, or `None` for the user's own.
pub struct Toolchain(Option<PathBuf>);

impl Toolchain {
    /// One that is fetched goes into the folder `tools`, which must always be given the same `targets`.
    pub fn for_targets(targets: &[&str], tools: &Path) -> Result<Self> {
        let library =
            |target| system::output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", target]));
        let libraries = targets.iter().map(|target| library(target)).collect::<Result<Vec<_>>>()?;
        if libraries.iter().all(|library| Path::new(library.trim_end()).exists()) {
            return Ok(Self(None));
        }
        let (prefix, finished) = (tools.join("toolchain"), tools.join(format!("toolchain/finished-{CONDA_RUST}")));
        if !finished.exists() {
            if !system::is_on_path("micromamba") {
                return Err(format!("this Rust lacks a target; run `rustup target add {}`", targets.join(" ")));
            }
            system::run(
                Command::new("micromamba")
                    .args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
                    .arg(&prefix)
                    .arg(format!("rust={CONDA_RUST}"))
                    .args(targets.iter().map(|target| format!("rust-std-{target}={CONDA_RUST}")))
                    .env("MAMBA_ROOT_PREFIX", system::cache_folder("mamba")?),
            )?;
            fs::write(&finished, "").at(&finished)?;
        }
        Ok(Self(Some(prefix.join("bin"))))
    }

    /// Its compiler.
    pub fn rustc(&self) -> Command {
        Command::new(self.0.as_ref().map_or("rustc".into(), |programs| programs.join("rustc")))
    }

    /// Its Cargo.
    pub fn cargo(&self, cargo: &Cargo) -> Command {
        let Some(programs) = &self.0 else { return cargo.command() };
        let mut command = cargo.command_of(programs.join("cargo"));
        command.env("RUSTC", programs.join("rustc"));
        command
    }
}
