//! The TOML that scenes and presets share.
//!
//! A [`Document`] is read as [`Table`]s of [`Value`]s, each of which knows its line, so that every fault becomes an
//! [`InputError`](crate::InputError) with a line, a cause and a remedy. A [`Preset`] is one body's waves and look.
//! `docs/scenes.md` lists the keys.

mod blend;
mod color;
mod control;
mod document;
mod optics;
mod pair;
mod preset;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod waves;

pub use color::hex_of;
pub(crate) use color::linear_from_hex;
pub use control::{Control, Kind, Presence};
pub use document::{Document, MAX_FILE_MIB, VERSION, read_text};
pub use optics::OpticsRecipe;
pub use preset::Preset;
pub use table::Table;
pub use value::{Value, excerpt};
