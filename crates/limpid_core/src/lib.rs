//! Core.

pub mod error;

pub use error::InputError;
