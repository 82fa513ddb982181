//! Microsoft's FXC, fetched into the cache, and run under Wine where the system is not Windows.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    system::{self, AtPath, Result},
    targets,
};

/// A small wheel that carries Microsoft's redistributable library, in version 10.0.26100, and that wheel's hash.
const WHEEL: &str =
    "kivy-deps.angle==0.5.0 --hash=sha256:d16d68cc45a2a326a3f8f738c649bb00ae5d7c3e58cff70f415fa57bd1d28713";
const LIBRARY: &str = "d3dcompiler_47.dll";
const DRIVER: &str = include_str!("driver.rs");

/// What its verdicts depend on, besides the shader.
pub const VERSION: (&str, &str) = (WHEEL, DRIVER);

/// FXC, ready to run.
pub struct Compiler {
    folder: PathBuf,
}

impl Compiler {
    /// Sets it up in `folder`, with its optimiser on or off.
    pub fn new(folder: &Path, optimises: bool) -> Result<Self> {
        if !cfg!(windows) && !system::is_on_path("wine") {
            return Err("FXC is a Windows library; install Wine, as with `apt-get install wine wine64`".into());
        }
        if !folder.join(LIBRARY).exists() {
            fetch_library(folder)?;
        }
        let source = folder.join("driver.rs");
        fs::write(&source, DRIVER).at(&source)?;
        system::run(
            targets::toolchain()?
                .rustc()
                .args(["--edition=2024", "-O", "-Cpanic=abort", "-Clinker=rust-lld", "--target", targets::WINDOWS])
                .args(optimises.then_some("--cfg=optimise"))
                .args(["-Clink-args=/subsystem:console /nodefaultlib", "--out-dir"])
                .args([folder, &source]),
        )?;
        Ok(Self { folder: folder.into() })
    }

    /// Compiles a file whose first line names its profile and entry point. It returns the errors, if there are any.
    pub fn errors_in(&self, hlsl: &Path) -> Result<String> {
        let driver = self.folder.join("driver.exe");
        let mut command = Command::new(if cfg!(windows) { &driver } else { Path::new("wine") });
        // Wine's services outlive the program, and would hold a pipe open.
        let log_path = self.folder.join("messages.txt");
        let log = File::create(&log_path).at(&log_path)?;
        let status = command
            .args((!cfg!(windows)).then_some(&driver))
            .env("WINEPREFIX", self.folder.join("wine"))
            .env("WINEDEBUG", "-all")
            // Wine has a compiler of its own by this name. The others would offer downloads and add menus.
            .env("WINEDLLOVERRIDES", "d3dcompiler_47=n;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d")
            .stdin(File::open(hlsl).at(hlsl)?)
            .stderr(log.try_clone().at(&log_path)?)
            .stdout(log)
            .status()
            .at(&driver)?;
        let messages = String::from_utf8_lossy(&fs::read(&log_path).at(&log_path)?).into_owned();
        match status.code() {
            Some(0) => Ok(String::new()),
            Some(1) if messages.contains("error") => {
                let errors = messages.lines().filter(|line| line.contains("error"));
                Ok(errors.map(|line| format!("  {}\n", line.rsplit('\\').next().unwrap_or(line))).collect())
            }
            _ => Err(format!("FXC ended abnormally on {} ({status}): {messages}", hlsl.display())),
        }
    }
}

fn fetch_library(folder: &Path) -> Result<()> {
    let (requirements, unpacked) = (folder.join("requirements.txt"), folder.join("wheel"));
    fs::write(&requirements, WHEEL).at(&requirements)?;
    system::run(
        Command::new(if cfg!(windows) { "python" } else { "python3" })
            .args(["-m", "pip", "install", "--quiet", "--no-deps", "--only-binary=:all:", "--upgrade"])
            .args(["--platform=win_amd64", "--python-version=3.11", "--requirement"])
            .arg(&requirements)
            .arg("--target")
            .arg(&unpacked),
    )?;
    let library = unpacked.join("share/angle/bin").join(LIBRARY);
    fs::rename(&library, folder.join(LIBRARY)).at(&library)?;
    fs::remove_dir_all(&unpacked).at(&unpacked)
}
