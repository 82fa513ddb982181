//! One body's waves and look, from a `*.water.toml` file or a scene.

use std::path::{Path, PathBuf};

use super::OpticsRecipe;
use super::optics::{self, OpticsKeys};
use crate::files::Files;
use crate::keys::{Control, Document, Table, Value, read_text};
use crate::look::{Overrides, Stylized};
use crate::{InputError, Waves, choices};

/// One body's waves and look, validated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// Its waves.
    pub waves: Waves,
    /// Its medium.
    pub optics: OpticsRecipe,
    /// Adjustments to the physical look.
    pub overrides: Overrides,
    /// The painted look, which replaces `optics` and `overrides`.
    pub stylized: Option<Stylized>,
    /// The painted look's normal map, in place of the generated one. The file may not exist.
    pub normal_map: Option<PathBuf>,
    /// The painted look's caustic map, in place of the generated one. The file may not exist.
    pub caustic_map: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
enum Look {
    #[default]
    Physical,
    Stylized,
}
choices!(Look { "physical" => Self::Physical, "stylized" => Self::Stylized });

const LOOK: Control = Control::of::<Look>(
    "look",
    "Which look to use; the other's keys are ignored. By default it is stylized if there is a `stylized` table.",
)
.example("\"physical\"");

impl Preset {
    /// The keys of a preset. A scene's body has all but the first.
    pub const CONTROLS: &[Control; 6] = &[
        Control { value: "1", ..Control::of::<u64>("format", "The version of the file's format.") },
        Control::of::<OpticsKeys>("optics", "How the water absorbs and scatters light, which gives it its colour.")
            .main(),
        Control::of::<Option<Stylized>>("stylized", "A painted look, in place of `optics` and `overrides`.").main(),
        Control::of::<Waves>("waves", "Limits on the wind's waves, and waves that add to them.").main(),
        Control::of::<Overrides>("overrides", "Adjustments to the physical look."),
        LOOK,
    ];

    /// The key by which a scene's body names a preset.
    pub const FILE: Control =
        Control::of::<Option<PathBuf>>("preset", "A `.water.toml` file of waves and a look. Keys here override it.");

    /// Reads a `*.water.toml` file.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(&read_text(path)?, path)
    }

    /// Reads the text of a preset. Errors name `path`, and the paths in the text are relative to it.
    pub fn parse(text: &str, path: &Path) -> Result<Self, InputError> {
        Layers::of_file(Files::Disk, text, path).map(Layers::into_preset)
    }

    /// As [`parse`](Self::parse), but a buoy's files are taken from these names and bytes, and not from the disk.
    pub fn parse_with_files(text: &str, path: &Path, files: &[(&str, &[u8])]) -> Result<Self, InputError> {
        Layers::of_file(Files::Memory(files), text, path).map(Layers::into_preset)
    }

    /// The buoy's file that the text of a preset names, as it is written there.
    #[doc(hidden)]
    pub fn buoy_file(text: &str) -> Option<String> {
        let document = Document::parse(text, Path::new("")).ok()?;
        let buoy = document.root().get("waves")?.table().ok()?.get("buoy")?.table().ok()?;
        buoy.get("file")?.as_text().map(str::to_owned)
    }

    /// Reads a scene's body: the file that its `preset` names, if any, and then its own [tables](Self::CONTROLS).
    ///
    /// The body's other keys are the caller's to check.
    pub fn from_body(body: Table) -> Result<Self, InputError> {
        let named = body.read(Self::FILE.key, |value| {
            let path = value.file()?;
            read_text(&path)
                .and_then(|text| Layers::of_file(Files::Disk, &text, &path))
                .map_err(|error| value.adopt(error))
        })?;
        named.unwrap_or_default().overridden_by(body).map(Layers::into_preset)
    }
}

/// A preset being read. It holds its stylised values even while its look is physical, since a body may choose them.
#[derive(Default)]
struct Layers {
    preset: Preset,
    look: Look,
}

impl Layers {
    fn of_file(files: Files, text: &str, path: &Path) -> Result<Self, InputError> {
        let document = Document::parse_among(files, text, path)?;
        let root = document.root();
        let layers = Self::default().overridden_by(root)?;
        root.allow(Preset::CONTROLS)?;
        Ok(layers)
    }

    fn overridden_by(self, body: Table) -> Result<Self, InputError> {
        let Self { mut preset, mut look } = self;
        if let Some(table) = body.read("waves", Value::table)? {
            preset.waves = preset.waves.overridden_by(table)?;
        }
        if let Some(table) = body.read("overrides", Value::table)? {
            preset.overrides = preset.overrides.overridden_by(table)?;
        }
        if let Some(table) = body.read("optics", Value::table)? {
            preset.optics = optics::read(table, preset.optics)?;
            // A body that gives `optics` and no `stylized` is physical, whatever its preset is.
            look = Look::Physical;
        }
        if let Some(table) = body.read("stylized", Value::table)? {
            preset.stylized = Some(preset.stylized.unwrap_or_default().overridden_by(table)?);
            preset.normal_map = table.read("normal_map", Value::path)?.or(preset.normal_map);
            preset.caustic_map = table.read("caustic_map", Value::path)?.or(preset.caustic_map);
            look = Look::Stylized;
        }
        Ok(Self { preset, look: body.field(&LOOK)?.unwrap_or(look) })
    }

    fn into_preset(self) -> Preset {
        match self.look {
            Look::Stylized => Preset { stylized: Some(self.preset.stylized.unwrap_or_default()), ..self.preset },
            Look::Physical => Preset { stylized: None, normal_map: None, caustic_map: None, ..self.preset },
        }
    }
}
