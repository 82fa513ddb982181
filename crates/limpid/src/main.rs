//! The `limpid` command.

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match limpid::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            // If standard error is closed, the exit status still reports the failure.
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(failure.exit_status())
        }
    }
}
