//! End-to-end tests of the `limpid` binary. They share one executable, as each would link Bevy again.

mod bad_input;
mod bench;
mod check;
mod editor;
mod flip;
mod island;
mod pictures;
mod probe;
mod render;
mod schema;
mod shadows;
mod tolerance;

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A scratch folder in which to run the binary.
struct Folder(TempDir);

impl Folder {
    /// A folder that holds `files`, each a relative path and its text.
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// The binary, set to run in this folder with the words of `arguments`.
    fn limpid(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_limpid"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    fn succeed(&self, arguments: &str) -> String {
        let output = self.limpid(arguments).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
