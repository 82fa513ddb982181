//! Why a command failed, which decides its exit status.

use std::fmt::Display;

use limpid_core::InputError;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A file that the user has to correct.
    #[error(transparent)]
    Input(#[from] InputError),
    /// An argument that the user has to correct. The text gives the cause and the remedy.
    #[error("{0}")]
    Usage(String),
    /// Anything else, such as a missing GPU or a full disk.
    #[error("{0}")]
    Other(String),
}

impl Failure {
    /// An argument that the user has to correct.
    pub fn usage(cause: impl Display, remedy: impl Display) -> Self {
        Self::Usage(format!("{cause}\n  remedy: {remedy}"))
    }

    /// A failure that is not the input's fault.
    pub fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// The process's exit status: 2 for bad input and 1 for anything else.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Input(_) | Self::Usage(_) => 2,
            Self::Other(_) => 1,
        }
    }
}
