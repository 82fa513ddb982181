//! Unpacks lavapipe from conda-forge.

use std::{os::unix::fs::symlink, path::PathBuf, process::Command};

use super::{LAVAPIPE, cache::Layout, probe::OLDEST_MESA, vulkan::LOADER};
use crate::system::{self, AtPath, Result};

/// Creates an environment with the loader and lavapipe, leaving the user's package cache alone.
pub fn unpack(layout: &Layout) -> Result<PathBuf> {
    let manager = ["micromamba", "mamba", "conda"]
        .into_iter()
        .find(|manager| system::is_on_path(manager))
        .ok_or("none of micromamba, mamba and conda is on PATH")?;
    let prefix = layout.root.join("conda");
    system::run(
        Command::new(manager)
            .args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args([&format!("mesa-lavapipe>={OLDEST_MESA}"), "libvulkan-loader"])
            .env("CONDA_PKGS_DIRS", layout.scratch.join("packages"))
            .env("MAMBA_ROOT_PREFIX", &layout.scratch)
            .env("CONDA_REGISTER_ENVS", "false"),
    )?;

    // Only the loader goes on the search path, where conda's C++ runtime would displace the compiler's and linker's.
    // Lavapipe finds its libraries through its own run path.
    let loader = LOADER.to_string_lossy();
    symlink(prefix.join("lib").join(&*loader), layout.libraries.join(&*loader)).at(&layout.libraries)?;
    Ok(prefix.join("lib").join(LAVAPIPE))
}
