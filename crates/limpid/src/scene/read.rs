//! From a scene's TOML to a [`Scene`]. Each table's keys are declared in that table's file.

use std::path::Path;

use bevy_limpid::Tier;
use limpid_core::format::Preset;
use limpid_core::keys::{Control, Document, Kind, Table, Value};
use limpid_core::{Comfort, InputError};

use super::bodies::{Bodies, WaterKeys};
use super::influence::{self, InfluenceKeys};
use super::paintings::Paintings;
use super::quality::{self, QualityKeys};
use super::shore_patch::{self, ShorePatchKeys};
use super::terrain::{self, TerrainKeys};
use super::weather::{self, WeatherKeys};
use super::{Antialiasing, Camera, Light, Object, Scene, Sky, Sun, camera, lighting, object};

/// The most tables in each of a scene's lists.
const MAX_COUNTS: [(&str, usize); 5] =
    [("water", 10_000), ("influence", 10_000), ("shore_patch", 10_000), ("object", 100_000), ("light", 10_000)];

impl Scene {
    /// The keys of a scene.
    pub const CONTROLS: &[Control] = &[
        Preset::CONTROLS[0],
        Control::of::<Camera>("camera", "The point of view."),
        Control::of::<QualityKeys>("quality", "What the camera spends on drawing the water."),
        Control::of::<Option<Comfort>>("comfort", "Limits on the water's motion, for players in a headset."),
        Control::of::<Sky>("sky", "What surrounds and lights the scene."),
        Control::of::<Option<Sun>>("sun", "The sun. A scene without this table has none.").main(),
        Control {
            kind: Kind::Table(lighting::MOON),
            ..Control::of::<Option<Sun>>("moon", "The moon, which lights the scene as a second, faint sun.")
        },
        Control::of::<WeatherKeys>("weather", "Wind, cloud, rain and mist.").main(),
        Control::of::<Option<TerrainKeys>>("terrain", "The ground, centred on the origin.").main(),
        Control::of::<Vec<ShorePatchKeys>>("shore_patch", "Says what the shore is made of within a circle."),
        Control::of::<Vec<WaterKeys>>("water", "An ocean, a lake, a river or a flow."),
        Control::of::<Vec<InfluenceKeys>>("influence", "A volume that steers the water, calms it or adds foam to it."),
        Control::of::<Vec<Object>>("object", "A solid object.").main(),
        Control::of::<Vec<Light>>("light", "A point light or a spot light."),
    ];

    /// Reads the text of a scene. Errors name `path`, and the paths in the text are relative to it.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::parse_after(None, text, path.as_ref(), None)
    }

    /// Reads a scene as [`Self::parse`] does. It uses the heightmap of a `former` scene again if that would come out
    /// the same, and `tier` overrides the scene's own.
    pub fn parse_after(former: Option<&Self>, text: &str, path: &Path, tier: Option<Tier>) -> Result<Self, InputError> {
        let former = former.and_then(|scene| scene.terrain.as_ref());
        let document = Document::parse(text, path)?;
        let root = document.root();
        if let Some(misplaced) = Preset::CONTROLS[1..].iter().find_map(|control| root.get(control.key)) {
            return Err(misplaced.error(
                "in a scene, `waves`, `optics`, `stylized`, `overrides` and `look` belong to a body of water",
                "write [water.waves] or [water.optics] under [[water]]; if this is a preset, name it there as `preset`",
            ));
        }
        root.allow(Self::CONTROLS)?;
        check_counts(root)?;

        let mut paintings = Paintings::default();
        let table = |key| root.read(key, Value::table);
        let sky = Sky::from_table(root.table_or_empty("sky")?)?;
        let (weather, gusts) = weather::read(root.table_or_empty("weather")?, sky.kind, &mut paintings)?;
        let comfort = table("comfort")?.map(Comfort::from_table).transpose()?;
        let mut bodies = Bodies::read(root.tables("water", Ok)?, weather.wind, comfort, &mut paintings)?;
        let ocean = bodies.ocean.take();
        let mut scene = Self {
            camera: camera::read(root.table_or_empty("camera")?)?,
            sky,
            sun: table("sun")?.map(Sun::from_table).transpose()?,
            moon: table("moon")?.map(lighting::read_moon).transpose()?,
            quality: quality::read(root.table_or_empty("quality")?, tier)?,
            weather,
            comfort,
            gusts,
            inland: Vec::new(),
            influences: root.tables("influence", |table| influence::read(table, &mut paintings))?,
            terrain: table("terrain")?
                .map(|table| terrain::read(table, &bodies.rivers(), bodies.carved.clone(), ocean.as_ref(), former))
                .transpose()?,
            ocean,
            shore_patches: root.tables("shore_patch", shore_patch::read)?,
            objects: root.tables("object", object::read)?,
            lights: root.tables("light", lighting::read_light)?,
        };
        // A headset cannot have temporal anti-aliasing, which smears as the head moves.
        if (scene.quality.tier, scene.camera.antialiasing) == (Tier::Vr, Antialiasing::Taa) {
            scene.camera.antialiasing = Antialiasing::Msaa4;
        }
        Ok(Self { inland: bodies.on(scene.ground())?, ..scene })
    }
}

/// Refuses a list that is too long, before any time is spent on its items.
fn check_counts(root: Table) -> Result<(), InputError> {
    for (key, limit) in MAX_COUNTS {
        let tables = root.tables(key, Ok)?;
        if let Some(first_too_many) = tables.get(limit) {
            let cause = format!("the scene has {} [[{key}]] tables, but the limit is {limit}", tables.len());
            return Err(first_too_many.error(cause, "remove some, or split it into several scenes"));
        }
    }
    Ok(())
}
