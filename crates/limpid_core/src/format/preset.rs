//! One body's waves and look, from a `*.water.toml` file or a scene.

use std::path::{Path, PathBuf};

use super::{Control, Document, Kind, OpticsRecipe, Table, Value, optics, read_text, waves};
use crate::look::{Overrides, Stylized};
use crate::{InputError, Waves};

/// One body's waves and look, validated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// Its waves.
    pub waves: Waves,
    /// Its medium.
    pub optics: OpticsRecipe,
    /// Departures from the physical look.
    pub overrides: Overrides,
    /// The painted look, which replaces `optics` and `overrides`.
    pub stylized: Option<Stylized>,
    /// The image of the painted look's normals, in place of the generated one. It may not exist.
    pub normal_map: Option<PathBuf>,
    /// Likewise for its caustics.
    pub caustic_map: Option<PathBuf>,
}

/// As files spell them, with whether each is painted.
const LOOKS: [(&str, bool); 2] = [("physical", false), ("stylized", true)];

impl Preset {
    /// The keys of a preset. A scene's body has them too, but for the first.
    pub const CONTROLS: &[Control; 6] = &[
        Control::new("format", Kind::Whole, "1", "The version of the file's format."),
        Control::table("optics", optics::OPTICS, "What the water is made of, which gives it its colour.").main(),
        Control::table("stylized", Stylized::CONTROLS, "Paints the water, in place of `optics` and `overrides`.")
            .optional()
            .main(),
        Control::table("waves", waves::WAVES, "Its waves, beyond those that the wind makes.").main(),
        Control::table("overrides", Overrides::CONTROLS, "Departures from the physical look."),
        Control::new(
            "look",
            Kind::Choice(&["physical", "stylized"]),
            "\"physical\"",
            "Chooses a look, and leaves the other's keys unused. Left out, a `stylized` table makes it stylized.",
        )
        .optional(),
    ];

    /// Reads a `*.water.toml` file.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(&read_text(path)?, path)
    }

    /// Reads the text of a preset. Errors name `path`, and the paths in the text are relative to it.
    pub fn parse(text: &str, path: &Path) -> Result<Self, InputError> {
        Layers::of_file(text, path).map(Layers::into_preset)
    }

    /// Reads a scene's body: the file that its `preset` names, if any, and then its own [tables](Self::CONTROLS).
    ///
    /// The body's other keys are the caller's to check.
    pub fn from_body(body: Table) -> Result<Self, InputError> {
        let named = body.read("preset", |value| {
            let path = value.file()?;
            read_text(&path).and_then(|text| Layers::of_file(&text, &path)).map_err(|error| value.adopt(error))
        })?;
        named.unwrap_or_default().overridden_by(body).map(Layers::into_preset)
    }
}

/// A preset being read. It holds its stylised values even while its look is physical, since a body may choose them.
#[derive(Default)]
struct Layers {
    preset: Preset,
    is_painted: bool,
}

impl Layers {
    fn of_file(text: &str, path: &Path) -> Result<Self, InputError> {
        let document = Document::parse(text, path)?;
        let root = document.root();
        let layers = Self::default().overridden_by(root)?;
        root.allow(Preset::CONTROLS)?;
        Ok(layers)
    }

    fn overridden_by(self, body: Table) -> Result<Self, InputError> {
        let Self { mut preset, mut is_painted } = self;
        if let Some(table) = body.read("waves", Value::table)? {
            preset.waves = waves::read(table, preset.waves)?;
        }
        if let Some(table) = body.read("overrides", Value::table)? {
            preset.overrides = preset.overrides.overridden_by(table)?;
        }
        if let Some(table) = body.read("optics", Value::table)? {
            preset.optics = optics::read(table, preset.optics)?;
            // A body that names only a medium wants it seen, whatever its preset is.
            is_painted = false;
        }
        if let Some(table) = body.read("stylized", Value::table)? {
            preset.stylized = Some(preset.stylized.unwrap_or_default().overridden_by(table)?);
            preset.normal_map = table.read("normal_map", Value::path)?.or(preset.normal_map);
            preset.caustic_map = table.read("caustic_map", Value::path)?.or(preset.caustic_map);
            is_painted = true;
        }
        Ok(Self { preset, is_painted: body.read("look", |value| value.choice(&LOOKS))?.unwrap_or(is_painted) })
    }

    fn into_preset(self) -> Preset {
        match self.is_painted {
            true => Preset { stylized: Some(self.preset.stylized.unwrap_or_default()), ..self.preset },
            false => Preset { stylized: None, normal_map: None, caustic_map: None, ..self.preset },
        }
    }
}
