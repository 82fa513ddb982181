//! Calls Cargo as the user would from a shell, with the driver added.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

use crate::{environment::DriverEnvironment, system::Result};

/// Runs Cargo commands, and hands back their exit codes.
pub struct Cargo {
    driver: Option<DriverEnvironment>,
}

impl Cargo {
    /// With no `driver`, programs use the machine's own.
    pub fn new(driver: Option<DriverEnvironment>) -> Self {
        Self { driver }
    }

    /// Runs `package` in the current folder, so that relative paths in `args` keep their meaning.
    pub fn run(&self, package: &str, args: &[impl AsRef<OsStr>]) -> Result<ExitCode> {
        // Cargo's users put `--` before a program's arguments by habit.
        let args = match args {
            [separator, rest @ ..] if separator.as_ref() == "--" => rest,
            _ => args,
        };
        exit_code_of(self.command().args(["run", "--package", package, "--"]).args(args))
    }

    /// Runs `cargo test` as from the workspace's root.
    pub fn test(&self, args: &[impl AsRef<OsStr>]) -> Result<ExitCode> {
        exit_code_of(self.command().args(["test", "--manifest-path", &self.workspace_manifest()?]).args(args))
    }

    /// The workspace's folder.
    pub fn root(&self) -> Result<PathBuf> {
        Ok(Path::new(&self.workspace_manifest()?).with_file_name(""))
    }

    /// A folder for another toolchain's builds, apart from the native one, whose build scripts it would redo.
    pub fn target_folder(&self, name: &str) -> Result<PathBuf> {
        Ok(env::var_os("CARGO_TARGET_DIR").map_or(self.root()?.join("target"), PathBuf::from).join(name))
    }

    /// The path of the workspace's `Cargo.toml`.
    pub fn workspace_manifest(&self) -> Result<String> {
        let output = self
            .command()
            .args(["locate-project", "--workspace", "--message-format=plain"])
            .stderr(Stdio::inherit())
            .output()
            .map_err(|error| format!("cannot run cargo: {error}"))?;
        if !output.status.success() {
            return Err("cannot find the workspace; run this from inside Limpid's folder".into());
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
    }

    /// The user's own Cargo.
    pub fn command(&self) -> Command {
        self.command_of(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
    }

    /// Another toolchain's Cargo.
    pub fn command_of(&self, cargo: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(cargo);
        // These describe xtask. A build script that watches one would rerun after each plain `cargo build`.
        for (name, _) in env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
                command.env_remove(name);
            }
        }
        if let Some(driver) = &self.driver {
            driver.apply_to(&mut command);
        }
        command
    }
}

fn exit_code_of(command: &mut Command) -> Result<ExitCode> {
    let status = command.status().map_err(|error| format!("cannot run cargo: {error}"))?;
    match status.code().and_then(|code| u8::try_from(code).ok()) {
        Some(code) => Ok(code.into()),
        None => Err(format!("the program ended abnormally ({status})")),
    }
}
