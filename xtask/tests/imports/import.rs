//! One file's use of something that another defines.

use std::{fmt, path::PathBuf};

/// Both paths start from the crate's `src`.
pub struct Import {
    pub file: PathBuf,
    pub line: usize,
    /// As it is written there.
    pub name: String,
    pub defined_in: PathBuf,
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{} uses `{}` of {}", self.file.display(), self.line, self.name, self.defined_in.display())
    }
}
