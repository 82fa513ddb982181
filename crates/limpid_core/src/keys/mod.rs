//! Declares the keys of scenes and presets, and reads them from TOML.
//!
//! One line of [`keys!`](crate::keys!) makes a key's field, rustdoc, default, reader, range check and blend. It also
//! makes a [`Control`], from which the editor's form, the JSON Schema and the manual's reference are built. A
//! [`Document`] is read as [`Table`]s of [`Value`]s that know their lines, so every fault becomes an
//! [`InputError`](crate::InputError) with a line, a cause and a remedy.
//!
//! `serde` and `schemars` do not serve here. A derived reader cannot lay a scene's keys over its preset's one by one,
//! and its errors have no remedy and no nearest spelling. Ranges, keys that conflict and keys that depend on others
//! would need a second pass that has lost the lines. And these structs' `serde` form, through `Reflect`, is that of
//! saved games, in which a colour is not `"#rrggbb"`.

mod color;
mod control;
mod declare;
mod document;
mod field;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub use color::hex_of;
pub use control::{Control, Kind, MAX_COORDINATE, Presence};
pub use declare::parse_default;
pub use document::{Document, MAX_FILE_MIB, VERSION, read_text};
pub use field::Field;
pub(crate) use field::rounded;
pub use table::Table;
pub use value::{Value, excerpt};
