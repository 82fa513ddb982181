//! What a reader had to assume.

use std::fmt;

/// Something that a heightmap's file left unsaid, and that was assumed or made up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// Its kind, as `limpid check` names it: `byte-order`, `cell`, `height-unit`, `mask` or `sea-bed`.
    pub rule: &'static str,
    /// What was assumed, and why. It reads on from the file's name.
    pub cause: String,
    /// How to confirm or correct it.
    pub remedy: String,
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  remedy: {}", self.cause, self.remedy)
    }
}
