//! What each task does.

use std::{env, ffi::OsString, path, process::ExitCode};

use crate::{cargo::Cargo, environment::DriverEnvironment, system::Result};

const PICTURE: &str = "sea.png";

/// Runs the app with `args`, or shows the sea if there are none.
pub fn run(args: &[OsString]) -> Result<ExitCode> {
    let cargo = Cargo::new(ensure_driver()?);
    if !args.is_empty() {
        return cargo.run("limpid", args);
    }
    if has_display() {
        return cargo.run("limpid", &["view"]);
    }
    let code = cargo.run("limpid", &["render", "moderate", "-o", PICTURE])?;
    if code == ExitCode::SUCCESS {
        let picture = path::absolute(PICTURE).unwrap_or_else(|_| PICTURE.into());
        eprintln!("There is no display, so the sea is in {}", picture.display());
    }
    Ok(code)
}

/// Tests this crate, then the workspace's default members with `args`.
pub fn test(args: &[OsString]) -> Result<ExitCode> {
    let cargo = Cargo::new(ensure_driver()?);
    let code = cargo.test(&["--quiet", "--package", "xtask"])?;
    if code != ExitCode::SUCCESS {
        return Ok(code);
    }
    // Not `--workspace`: that would build the peers.
    cargo.test(args)
}

/// Runs the peer benchmark with `args`.
pub fn peers(args: &[OsString]) -> Result<ExitCode> {
    Cargo::new(ensure_driver()?).run("limpid_peers", args)
}

/// Draws the manual's pictures that `names` names, or all of them.
pub fn gallery(names: &[OsString]) -> Result<ExitCode> {
    crate::gallery::draw(&Cargo::new(ensure_driver()?), names)
}

/// Compiles with FXC the shaders whose names hold all the words in `args`.
pub fn fxc(args: &[OsString]) -> Result<ExitCode> {
    crate::fxc::check(&Cargo::new(ensure_driver()?), args)
}

/// Prints the driver's environment for a shell to `eval`.
pub fn driver() -> Result<ExitCode> {
    if let Some(environment) = ensure_driver()? {
        print!("{}", environment.shell_exports());
    }
    Ok(ExitCode::SUCCESS)
}

fn ensure_driver() -> Result<Option<DriverEnvironment>> {
    cfg_select! {
        target_os = "linux" => crate::driver::ensure(),
        _ => Ok(None),
    }
}

/// On Linux the app's window uses X11 or XWayland, so `WAYLAND_DISPLAY` alone does not count.
fn has_display() -> bool {
    !cfg!(target_os = "linux") || env::var_os("DISPLAY").is_some_and(|display| !display.is_empty())
}
