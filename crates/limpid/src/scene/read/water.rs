//! The `water` tables.

use std::path::PathBuf;
use std::sync::Arc;

use limpid_core::format::{Control, Kind, Preset, Table, Value};
use limpid_core::{
    Atlas, Body, Comfort, Course, FRESH_WATER, Ground, Inland, InputError, NoWater, Plan, Region, SEA_WATER, SeaState,
    Wind,
};

use super::inland::{lake, level, mesh, river};
use super::paintings::Paintings;
use crate::scene::{InlandWater, Look, Ocean};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Ocean,
    Lake,
    River,
    Mesh,
}

const FORMS: [(&str, Form); 4] =
    [("ocean", Form::Ocean), ("lake", Form::Lake), ("river", Form::River), ("mesh", Form::Mesh)];
const LAKE: &[&str] = &["lake"];
const RIVER: &[&str] = &["river"];
pub(super) const WATER: &[Control] = &[
    Control::new(
        "shape",
        Kind::Choice(&["ocean", "lake", "river", "mesh"]),
        "\"ocean\"",
        "A scene has at most one ocean.",
    )
    .under("Shape"),
    Control::number(
        "level",
        "0",
        "The height of still water. Left out, a lake fills until it would spill, and a mesh to its top.",
    )
    .over(-20.0, 20.0, "m")
    .optional()
    .only_for("shape", &["ocean", "lake", "mesh"])
    .under("Shape"),
    Control::new(
        "center",
        Kind::Vector(2),
        "[0, 0]",
        "Its x and z. With no radius, it fills the terrain's basin there.",
    )
    .over(-50.0, 50.0, "m")
    .way(1)
    .only_for("shape", LAKE)
    .under("Shape"),
    Control::number("radius", "15", "Makes it a circle.")
        .over(0.5, 2000.0, "m")
        .optional()
        .way(1)
        .only_for("shape", LAKE)
        .under("Shape"),
    Control::new("outline", Kind::Points(2), "[[-12, -8], [12, -8], [12, 8], [-12, 8]]", "The x and z of its corners.")
        .over(-50.0, 50.0, "m")
        .optional()
        .way(2)
        .only_for("shape", LAKE)
        .under("Shape"),
    Control::number(
        "depth",
        "2",
        "How far down it reaches where no terrain stops it first. Left out, it is 1,000 m for a lake or a mesh. A river \
         then reaches the ground under it or, if it is carried high above that, half the square root of its width.",
    )
    .over(0.1, 1000.0, "m")
    .optional()
    .only_for("shape", &["lake", "mesh", "river"])
    .under("Shape"),
    Control::new(
        "path",
        Kind::Points(3),
        "[[0, 1, -40], [6, 0.5, 0], [0, 0, 40]]",
        "Points on its surface, from source to mouth.",
    )
    .over(-50.0, 50.0, "m")
    .required()
    .only_for("shape", RIVER)
    .under("Shape"),
    Control::number("width", "10", "From bank to bank.").over(0.5, 200.0, "m").only_for("shape", RIVER).under("Shape"),
    Control::number("speed", "1", "Of its current.").over(0.0, 6.0, "m/s").only_for("shape", RIVER).under("Shape"),
    Control::file("model", "A glTF file. The water covers what it does from above.")
        .required()
        .only_for("shape", &["mesh"])
        .under("Shape"),
    Control::point("position", "[0, 0, 0]", "The model's centre.").only_for("shape", &["mesh"]).under("Shape"),
    Control::number("density", "1025", "Decides how deep things float. Left out, an ocean's is 1,025 and any other's 1,000.")
        .over(900.0, 1300.0, "kg/m³")
        .optional()
        .under("Shape"),
    Control::new(
        "seed",
        Kind::Whole,
        "1",
        "Picks one of the seas that fit the description. Other bodies share the ocean's.",
    )
    .under("Shape"),
    Control::file("preset", "A `.water.toml` file of waves and a look. Keys here override it.").under("Shape"),
    Preset::CONTROLS[1],
    Preset::CONTROLS[2],
    Preset::CONTROLS[3],
    Preset::CONTROLS[4],
    Preset::CONTROLS[5],
];

/// A scene's bodies, before they have met the terrain.
#[derive(Default)]
pub(super) struct Bodies<'a> {
    pub ocean: Option<Ocean>,
    inland: Vec<(Table<'a>, InlandWater)>,
}

impl<'a> Bodies<'a> {
    pub fn read(
        list: Value<'a>,
        wind: Wind,
        comfort: Option<Comfort>,
        paintings: &mut Paintings,
    ) -> Result<Self, InputError> {
        let mut bodies = Self::default();
        for table in list.tables(Ok)? {
            let form = table.read("shape", |value| value.choice(&FORMS))?.unwrap_or(Form::Ocean);
            let preset = Preset::from_body(table)?;
            let (look, optics, waves) = (look(table, &preset, paintings)?, preset.optics.optics(), preset.waves);
            let seed = table.read("seed", Value::whole_number)?.unwrap_or(1);
            let density = density(table, form)?;
            let body = match form {
                Form::Ocean if bodies.ocean.is_some() => {
                    let remedy = "give this [[water]] a `shape`, such as \"lake\", or remove it";
                    return Err(table.error("this is a second ocean, and a scene has room for one", remedy));
                }
                Form::Ocean => {
                    allow(table, "ocean")?;
                    bodies.ocean = Some(Ocean {
                        level: level(table)?.unwrap_or(0.0),
                        seed,
                        state: SeaState { wind, waves, comfort },
                        optics,
                        density,
                        look,
                    });
                    continue;
                }
                Form::Lake => allow(table, "lake").and_then(|()| lake(table))?,
                Form::River => allow(table, "river").and_then(|()| river(table))?,
                Form::Mesh => allow(table, "mesh").and_then(|()| mesh(table))?,
            };
            table.locate(body.validate())?;
            if !waves.swell.is_empty() || waves.buoy.is_some() {
                eprintln!(
                    "warning: {}",
                    table.error("only an ocean has swell or a buoy's waves", "use `gerstner` waves here")
                );
            }
            bodies.inland.push((
                table,
                InlandWater { body: Arc::new(body), region: Region::EVERYWHERE, waves, optics, density, look },
            ));
        }
        Ok(bodies)
    }

    pub fn rivers(&self) -> Vec<Course> {
        let bodies = self.inland.iter().map(|(_, water)| &*water.body);
        bodies.filter_map(|body| if let Inland::River(course) = body { Some(course.clone()) } else { None }).collect()
    }

    /// Finds each lake's level and extent on `ground`, and refuses one that would hold no water.
    pub fn on(self, ground: Ground) -> Result<Vec<InlandWater>, InputError> {
        let each = self.inland.into_iter().map(|(table, water)| {
            let Inland::Lake { outline, depth, .. } = &*water.body else { return Ok(water) };
            let atlas = Atlas::new(Plan { ground: ground.clone(), ocean: None, inland: vec![water.body.clone()] });
            let Some(lake) = atlas.inland().next().transpose().map_err(|fault| no_water(table, &fault))? else {
                return Ok(water);
            };
            let body = Arc::new(Inland::Lake { outline: outline.clone(), level: Some(lake.level), depth: *depth });
            Ok(InlandWater { body, region: lake.region(), ..water })
        });
        each.collect()
    }
}

fn density(table: Table, form: Form) -> Result<f32, InputError> {
    let range = f64::from(*Body::DENSITIES.start())..=f64::from(*Body::DENSITIES.end());
    let usual = if form == Form::Ocean { SEA_WATER } else { FRESH_WATER };
    Ok(table.read("density", |value| value.number_in(range))?.unwrap_or(usual))
}

fn no_water(table: Table, fault: &NoWater) -> InputError {
    let remedy = match fault {
        NoWater::NoArea => "give it corners that do not all lie on one line",
        NoWater::NoGround => "give it a `radius`, or put `center` over a [terrain]",
        NoWater::NoHollow => "move it over a hollow, or give it a `level`",
        _ => "raise its `level`, or move it",
    };
    table.error(format!("this lake holds no water: {fault}"), remedy)
}

fn allow(table: Table, shape: &str) -> Result<(), InputError> {
    if let (None, Some(key)) =
        (table.get("shape"), ["center", "radius", "outline", "path", "model"].iter().find_map(|key| table.get(key)))
    {
        return Err(key.error(
            "an ocean has no bounds, and this water names no `shape`",
            "add `shape = \"lake\"`, \"river\" or \"mesh\"",
        ));
    }
    let own = WATER.iter().filter(|control| control.only_for.is_none_or(|(_, shapes)| shapes.contains(&shape)));
    table.allow(&own.copied().collect::<Vec<_>>())
}

fn look(table: Table, preset: &Preset, paintings: &mut Paintings) -> Result<Look, InputError> {
    let mut decoded = |path: &Option<PathBuf>| {
        path.as_deref()
            .map(|path| paintings.read(path).map_err(|(cause, remedy)| table.error(cause, remedy)))
            .transpose()
    };
    let (normal_map, caustic_map) = (decoded(&preset.normal_map)?, decoded(&preset.caustic_map)?);
    Ok(Look { overrides: preset.overrides, stylized: preset.stylized, normal_map, caustic_map })
}
