//! The `limpid` command.

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match limpid::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            // With standard error closed, the status is all that can be told.
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(failure.exit_status())
        }
    }
}
