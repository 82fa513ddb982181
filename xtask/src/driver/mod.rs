//! Finds a Vulkan driver that can run Bevy on Linux, or sets up a private one.

mod apt;
mod cache;
mod conda;
mod probe;
mod vulkan;

use std::{env, path::PathBuf};

pub use probe::{PROBE_TASK, print_devices};

use crate::{
    environment::{DRIVER_VARIABLES, DriverEnvironment},
    system::Result,
};
use cache::{Cache, Layout};
use probe::OLDEST_MESA;

const LAVAPIPE: &str = "libvulkan_lvp.so";

/// Unpacks lavapipe into a layout, and returns the path of its library.
type Unpack = fn(&Layout) -> Result<PathBuf>;

/// The package managers that can supply lavapipe, newest first. Mesa 26 compiles the largest shaders five times as
/// quickly as the 25.0 that Debian 12 has.
const SOURCES: [(&str, Unpack); 2] = [("conda-forge", conda::unpack), ("apt", apt::unpack)];

/// Returns the environment that selects the private driver, or `None` where the user's own will do.
pub fn ensure() -> Result<Option<DriverEnvironment>> {
    if DRIVER_VARIABLES.iter().any(|name| env::var_os(name).is_some_and(|value| !value.is_empty())) {
        return Ok(None);
    }
    let Err(problem) = probe::check(None) else {
        return Ok(None);
    };

    let cache = Cache::lock(&cache::folder(env::var_os("XDG_CACHE_HOME"), env::home_dir())?)?;
    // The cached driver leans on the machine's libraries, which may have changed since.
    if let Some(driver) = cache.finished().filter(|driver| probe::check(Some(driver)).is_ok()) {
        return Ok(Some(driver));
    }

    eprintln!("This machine has no usable Vulkan driver: {problem}.");
    eprintln!("Unpacking a software driver (Mesa's lavapipe) into {}", cache.folder().display());
    let mut failures = String::new();
    for (source, unpack) in SOURCES {
        match cache.fill(unpack, |driver| probe::check(Some(driver))) {
            Ok(driver) => return Ok(Some(driver)),
            Err(failure) => failures += &format!("  {source}: {failure}\n"),
        }
    }
    Err(format!(
        "cannot set up a software Vulkan driver\n{failures}\
         Install the Vulkan loader with your GPU's driver or with lavapipe from Mesa {OLDEST_MESA} or newer,\n\
         or put micromamba on PATH, or set VK_DRIVER_FILES to the manifest of a driver to use as it is."
    ))
}
