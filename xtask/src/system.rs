//! Programs and files, with errors that say which one failed.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// Errors are messages for the user.
pub type Result<T> = std::result::Result<T, String>;

/// Whether a folder on `PATH` holds `program`.
pub fn is_on_path(program: &str) -> bool {
    env::var_os("PATH").is_some_and(|path| env::split_paths(&path).any(|folder| folder.join(program).is_file()))
}

/// The folder `limpid/{name}` in the user's cache, which is made if it is missing.
pub fn cache_folder(name: &str) -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache"))).ok_or("set HOME or XDG_CACHE_HOME")?;
    let folder = cache.join("limpid").join(name);
    fs::create_dir_all(&folder).at(&folder).map(|()| folder)
}

/// Runs `command`, with all its output on standard error.
pub fn run(command: &mut Command) -> Result<()> {
    output_of(command.stdout(io::stderr())).map(drop)
}

/// Runs `command` and returns its standard output.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program} failed ({})", output.status));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Names the file in an I/O error.
pub trait AtPath<T> {
    /// Turns the error into a message that starts with `path`.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| format!("{}: {error}", path.display()))
    }
}
