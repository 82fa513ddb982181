//! The `water` tables.

use std::sync::Arc;

use bevy::math::{DVec2, Vec3Swizzles};
use limpid_core::format::{Preset, Table, Value};
use limpid_core::{Atlas, Course, Ground, Inland, InputError, NoWater, Outline, Plan, Region, SeaState, Wind};

use super::{MAX_COORDINATE, point};
use crate::failure::Failure;
use crate::scene::{InlandWater, Object, Ocean, Shape};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Ocean,
    Lake,
    River,
    Mesh,
}

const FORMS: [(&str, Form); 4] =
    [("ocean", Form::Ocean), ("lake", Form::Lake), ("river", Form::River), ("mesh", Form::Mesh)];
const COMMON_KEYS: [&str; 5] = ["shape", "seed", "preset", "waves", "optics"];

/// A scene's bodies, before they have met the terrain.
#[derive(Default)]
pub(super) struct Bodies<'a> {
    pub ocean: Option<Ocean>,
    inland: Vec<(Table<'a>, InlandWater)>,
}

impl<'a> Bodies<'a> {
    pub fn read(list: Value<'a>, wind: Wind) -> Result<Self, InputError> {
        let mut bodies = Self::default();
        for table in list.tables(Ok)? {
            let form = table.read("shape", |value| value.choice(&FORMS))?.unwrap_or(Form::Ocean);
            let Preset { waves, optics } = Preset::from_body(table)?;
            let (seed, optics) = (table.read("seed", Value::whole_number)?.unwrap_or(1), optics.optics());
            let body = match form {
                Form::Ocean if bodies.ocean.is_some() => {
                    let remedy = "give this [[water]] a `shape`, such as \"lake\", or remove it";
                    return Err(table.error("this is a second ocean, and a scene has room for one", remedy));
                }
                Form::Ocean => {
                    allow(table, &["level"])?;
                    bodies.ocean = Some(Ocean {
                        level: level(table)?.unwrap_or(0.0),
                        seed,
                        state: SeaState { wind, waves },
                        optics,
                    });
                    continue;
                }
                Form::Lake => lake(table)?,
                Form::River => river(table)?,
                Form::Mesh => mesh(table)?,
            };
            table.locate(body.validate())?;
            if !waves.swell.is_empty() || waves.buoy.is_some() {
                eprintln!(
                    "warning: {}",
                    table.error("only an ocean has swell or a buoy's waves", "use `gerstner` waves here")
                );
            }
            bodies
                .inland
                .push((table, InlandWater { body: Arc::new(body), region: Region::EVERYWHERE, waves, optics }));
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

fn no_water(table: Table, fault: &NoWater) -> InputError {
    let remedy = match fault {
        NoWater::NoGround => "give it a `radius`, or put `center` over a [terrain]",
        NoWater::NoHollow => "move it over a hollow, or give it a `level`",
        NoWater::UnderGround(_) | NoWater::OutOfRange(_) => "raise its `level`, or move it",
    };
    table.error(format!("this lake holds no water: {fault}"), remedy)
}

fn allow(table: Table, own_keys: &[&str]) -> Result<(), InputError> {
    if let (None, Some(key)) =
        (table.get("shape"), ["center", "radius", "outline", "path", "model"].iter().find_map(|key| table.get(key)))
    {
        return Err(key.error(
            "an ocean has no bounds, and this water names no `shape`",
            "add `shape = \"lake\"`, \"river\" or \"mesh\"",
        ));
    }
    table.allow_only(&[&COMMON_KEYS, own_keys].concat())
}

fn level(table: Table) -> Result<Option<f32>, InputError> {
    table.read("level", |value| value.number_in(-1e5..=1e5))
}

fn depth(table: Table) -> Result<f32, InputError> {
    Ok(table.read("depth", Value::number)?.unwrap_or(Inland::DEFAULT_DEPTH))
}

fn lake(table: Table) -> Result<Inland, InputError> {
    allow(table, &["center", "radius", "outline", "level", "depth"])?;
    table.allow_one_of(&[&["center", "radius"], &["outline"]])?;
    let place = |value: Value| value.pair(-MAX_COORDINATE..=MAX_COORDINATE);
    let center = table.read("center", place)?.unwrap_or(DVec2::ZERO);
    let outline = match (table.read("outline", |list| list.each(place))?, table.read("radius", Value::number)?) {
        (Some(corners), _) => Outline::polygon(corners),
        (None, Some(radius)) => Outline::Circle { center, radius },
        (None, None) => Outline::Basin(center),
    };
    Ok(Inland::Lake { outline, level: level(table)?, depth: depth(table)? })
}

fn river(table: Table) -> Result<Inland, InputError> {
    allow(table, &["path", "width", "speed"])?;
    let (path, default) = (table.require("path", "[[0, 2, -50], [10, 1, 0], [0, 0, 50]]")?, Course::default());
    let course = Course {
        path: path.each(point)?,
        width: table.read("width", Value::number)?.unwrap_or(default.width),
        speed: table.read("speed", Value::number)?.unwrap_or(default.speed),
    };
    if course.path.first().zip(course.path.last()).is_some_and(|(source, mouth)| mouth.y > source.y) {
        return Err(path.error("this river ends higher than it starts", "list `path` from the source to the mouth"));
    }
    Ok(Inland::River(course))
}

fn mesh(table: Table) -> Result<Inland, InputError> {
    allow(table, &["model", "position", "level", "depth"])?;
    let file = table.require("model", "\"pool.glb\"")?;
    let (model, position) =
        (Object::plain(Shape::Model(file.file()?)), table.read("position", point)?.unwrap_or_default());
    let triangles = crate::stage::triangles_of(&[&model]).map_err(|failure| match failure {
        Failure::Input(error) => file.adopt(error),
        other => file.error(other.to_string(), "export it again as uncompressed glTF 2.0"),
    })?;
    let top = triangles.iter().flatten().flatten().map(|corner| corner.y).fold(f32::MIN, f32::max);
    let outline = Outline::of_triangles(
        triangles.iter().flatten().map(|it| it.map(|corner| position.xz() + corner.xz().as_dvec2())),
    );
    if outline == Outline::Edges(Vec::new()) {
        return Err(file.error("seen from above, this model covers nothing", "lay it flat, with Y up"));
    }
    Ok(Inland::Lake { outline, level: level(table)?.or(Some(top + position.y as f32)), depth: depth(table)? })
}
