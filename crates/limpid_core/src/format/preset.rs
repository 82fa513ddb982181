//! One body's waves and optics, from a `*.water.toml` file or a scene.

use std::path::Path;

use super::{Document, OpticsRecipe, Table, optics, read_text, waves};
use crate::{InputError, Waves};

/// One body's waves and optics, validated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// Its waves.
    pub waves: Waves,
    /// Its medium.
    pub optics: OpticsRecipe,
}

impl Preset {
    /// Reads a `*.water.toml` file.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(&read_text(path)?, path)
    }

    /// Reads the text of a preset. Errors name `path`, and the paths in the text are relative to it.
    pub fn parse(text: &str, path: &Path) -> Result<Self, InputError> {
        let document = Document::parse(text, path)?;
        let root = document.root();
        let preset = Self::default().overridden_by(root)?;
        root.allow_only(&["format", "waves", "optics"])?;
        Ok(preset)
    }

    /// Reads a scene's body: the file that its `preset` names, if any, and then its own `waves` and `optics`.
    ///
    /// The body's other keys are the caller's to check.
    pub fn from_body(body: Table) -> Result<Self, InputError> {
        let named = body.read("preset", |value| Self::read(&value.file()?).map_err(|error| value.adopt(error)))?;
        named.unwrap_or_default().overridden_by(body)
    }

    fn overridden_by(mut self, body: Table) -> Result<Self, InputError> {
        if let Some(stylized) = body.get("stylized") {
            return Err(stylized.unsupported("`stylized` water", "use `optics`, with `color` and `visibility`"));
        }
        if let Some(table) = body.get("waves") {
            self.waves = waves::read(table.table()?, self.waves)?;
        }
        if let Some(table) = body.get("optics") {
            self.optics = optics::read(table.table()?, self.optics)?;
        }
        Ok(self)
    }
}
