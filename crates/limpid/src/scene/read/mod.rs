//! From a scene's TOML to a [`Scene`]. `docs/scenes.md` lists the keys.

mod camera;
mod comfort;
mod influence;
mod inland;
mod lighting;
mod object;
mod paintings;
mod quality;
mod terrain;
#[cfg(test)]
mod tests;
mod water;
mod weather;

use std::path::Path;

use bevy::math::DVec3;
use bevy_limpid::{Tier, WaterQuality, Weather, WindField};
use limpid_core::InputError;
use limpid_core::format::{Control, Document, Preset, Table, Value};

use self::paintings::Paintings;
pub(crate) use self::paintings::decode_map;
pub(crate) use self::quality::{REFLECTIONS, TIERS, features};
pub(crate) use self::terrain::Recipe;
use super::{Antialiasing, Camera, Gusts, MAX_COORDINATE, Scene, Sky};

/// The brightest surface or sky, cd/m²: a few times the sun's disc.
const MAX_LUMINANCE: f64 = 1e10;
/// Nearer than this, m, a target gives no direction to look in.
const MIN_AIM_DISTANCE: f64 = 1e-6;
/// The most tables in each of a scene's lists.
const MAX_COUNTS: [(&str, usize); 4] =
    [("water", 10_000), ("influence", 10_000), ("object", 100_000), ("light", 10_000)];

impl Scene {
    /// The keys of a scene.
    pub const CONTROLS: &[Control] = &[
        Preset::CONTROLS[0],
        Control::table("camera", camera::CAMERA, "The point of view."),
        Control::table("quality", quality::QUALITY, "What the camera spends on the water."),
        Control::table("comfort", comfort::COMFORT, "Limits on the water's motion, for players in a headset.")
            .optional(),
        Control::table("sky", lighting::SKY, "What surrounds and lights the scene."),
        Control::table("sun", lighting::SUN, "With no table there is none.").optional().main(),
        Control::table("moon", lighting::MOON, "A second, faint sun.").optional(),
        Control::table("weather", weather::WEATHER, "Wind, cloud, rain and mist.").main(),
        Control::table("terrain", terrain::TERRAIN, "The ground, centred on the origin.").optional().main(),
        Control::tables("water", water::WATER, "An ocean, a lake or a river."),
        Control::tables("influence", influence::INFLUENCE, "A volume that steers, calms or adds foam to the water."),
        Control::tables("object", object::OBJECT, "A solid thing.").main(),
        Control::tables("light", lighting::LIGHT, "A lamp or a spot."),
    ];

    /// Reads the text of a scene. Errors name `path`, and the paths in the text are relative to it.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::parse_after(None, text, path.as_ref(), None)
    }

    /// Likewise, but with the heightmap of a `former` scene where that would come out the same, and
    /// with any `tier` in place of its own.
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
        let sky = root.read("sky", |value| lighting::sky(value.table()?))?.unwrap_or(Sky::Atmosphere);
        let weather = root.read("weather", |value| weather::weather(value.table()?, &sky))?;
        let weather = weather.unwrap_or(Weather::clear().over(0.0));
        let WindField { gustiness, size, .. } = WindField::default();
        let comfort = root.read("comfort", |value| comfort::comfort(value.table()?))?;
        let mut bodies = root
            .read("water", |list| water::Bodies::read(list, weather.wind, comfort, &mut paintings))?
            .unwrap_or_default();
        let mut scene = Self {
            comfort,
            camera: root.read("camera", |value| camera::camera(value.table()?))?.unwrap_or(Camera::DEFAULT),
            sky,
            sun: root.read("sun", |value| lighting::sun(value.table()?, 120_000.0))?,
            moon: root.read("moon", |value| lighting::sun(value.table()?, 0.25))?,
            gusts: root.read("weather", |value| weather::gusts(value.table()?, &mut paintings))?.unwrap_or(Gusts {
                gustiness,
                map: None,
                size,
            }),
            quality: root
                .read("quality", |value| quality::quality(value.table()?, tier))?
                .unwrap_or_else(|| WaterQuality::of(tier.unwrap_or_default())),
            weather,
            ocean: bodies.ocean.take(),
            inland: Vec::new(),
            influences: root
                .read("influence", |list| list.tables(|table| influence::influence(table, &mut paintings)))?
                .unwrap_or_default(),
            terrain: root.read("terrain", |value| terrain::terrain(value.table()?, &bodies.rivers(), former))?,
            objects: root.read("object", |list| list.tables(object::object))?.unwrap_or_default(),
            lights: root.read("light", |list| list.tables(lighting::light))?.unwrap_or_default(),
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
        let tables = root.read(key, |list| list.tables(Ok))?.unwrap_or_default();
        if let Some(first_too_many) = tables.get(limit) {
            let cause = format!("the scene has {} [[{key}]] tables, but the limit is {limit}", tables.len());
            return Err(first_too_many.error(cause, "remove some, or split it into several scenes"));
        }
    }
    Ok(())
}

fn point(value: Value) -> Result<DVec3, InputError> {
    value.vector(-MAX_COORDINATE..=MAX_COORDINATE)
}

/// An angle, which may wind round many times.
fn degrees(value: Value) -> Result<f32, InputError> {
    value.number_in(-1e6..=1e6)
}

/// Refuses a camera or a spot that looks at itself.
fn check_aim(table: Table, position: DVec3, look_at: DVec3) -> Result<(), InputError> {
    match table.get("look_at").or(table.get("position")) {
        Some(value) if position.distance(look_at) < MIN_AIM_DISTANCE => {
            Err(value
                .error(format!("`position` and `look_at` are both {position}"), "set `look_at` to some other point"))
        }
        _ => Ok(()),
    }
}
