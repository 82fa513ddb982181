//! Presets: one body's waves and look, in a `*.water.toml` file. `docs/reference.md` lists the keys.

mod blend;
mod optics;
mod preset;
#[cfg(test)]
mod tests;

pub use optics::OpticsRecipe;
pub use preset::Preset;

pub use crate::keys::{MAX_FILE_MIB, VERSION};
