//! The `water` tables. [`Inland::validate`] has the limits that are not given here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::{DVec2, DVec3, Vec3Swizzles};
use limpid_core::format::Preset;
use limpid_core::keys::Table;
use limpid_core::{
    Atlas, Body, Comfort, Course, FRESH_WATER, Ground, Inland, InputError, NoWater, Outline, Plan, Region, SEA_WATER,
    SeaState, Wind, choices, keys,
};

use super::paintings::Paintings;
use super::{InlandWater, Look, Ocean};
use crate::engine::models;
use crate::failure::Failure;

keys! {
    #[derive(Clone)]
    pub(super) struct WaterKeys {
        ["Shape"]
        /// The kind of water. A scene has at most one ocean.
        shape: Form = "ocean";
        /// The height of still water. By default an ocean is at 0, a lake fills until it would spill, and a mesh fills
        /// to its top.
        level: Option<f32>, "m", example("0"), limits(-1e5, 1e5), usual(-20.0, 20.0),
            only_for("shape", &["ocean", "lake", "mesh"]);
        /// The lake's centre, as x and z. With no `radius`, the lake fills the terrain's basin there.
        center: DVec2 = [0, 0], "m", coordinates(), way(1), only_for("shape", &["lake"]);
        /// Makes the lake a circle.
        radius: Option<f32>, "m", example("15"), usual(0.5, 2000.0), way(1), only_for("shape", &["lake"]);
        /// The lake's corners, each as x and z.
        outline: Option<Vec<DVec2>>, "m", example("[[-12, -8], [12, -8], [12, 8], [-12, 8]]"), coordinates(), way(2),
            only_for("shape", &["lake"]);
        /// How far down the water reaches, unless terrain stops it first. The default is 1,000 m for a lake or a mesh.
        /// By default a river reaches the ground, or high above the ground is half the square root of its width deep.
        depth: Option<f32>, "m", example("2"), usual(0.1, 1000.0), only_for("shape", &["lake", "mesh", "river"]);
        /// Points on the river's surface, from source to mouth.
        path: Vec<DVec3>, "m", required("[[0, 1, -40], [6, 0.5, 0], [0, 0, 40]]"), coordinates(),
            only_for("shape", &["river"]);
        /// The river's width from bank to bank.
        width: f32 = 10, "m", usual(0.5, 200.0), only_for("shape", &["river"]);
        /// The speed of the current in midstream.
        speed: f32 = 1, "m/s", usual(0.0, 6.0), only_for("shape", &["river"]);
        /// A glTF file. The water has the model's outline, as seen from above.
        model: PathBuf, required("\"pool.glb\""), only_for("shape", &["mesh"]);
        /// The model's centre.
        position: DVec3 = [0, 0, 0], "m", coordinates(), only_for("shape", &["mesh"]);
        /// Decides how deep objects float. The default is 1,025 for an ocean and 1,000 for other water.
        density: Option<f32>, "kg/m³", example("1025"), limits(*Body::DENSITIES.start(), *Body::DENSITIES.end()),
            usual(900.0, 1300.0);
        /// Picks the random waves. Lakes and rivers use the ocean's seed.
        seed: u64 = 1;
    }
    also
        Preset::FILE.under("Shape"),
        Preset::CONTROLS[1], Preset::CONTROLS[2], Preset::CONTROLS[3], Preset::CONTROLS[4], Preset::CONTROLS[5];
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Ocean,
    Lake,
    River,
    Mesh,
}
choices!(Form { "ocean" => Self::Ocean, "lake" => Self::Lake, "river" => Self::River, "mesh" => Self::Mesh });

/// A scene's bodies, before lakes are fitted to the terrain.
#[derive(Default)]
pub(super) struct Bodies<'a> {
    pub ocean: Option<Ocean>,
    inland: Vec<(Table<'a>, InlandWater)>,
}

impl<'a> Bodies<'a> {
    pub fn read(
        tables: Vec<Table<'a>>,
        wind: Wind,
        comfort: Option<Comfort>,
        paintings: &mut Paintings,
    ) -> Result<Self, InputError> {
        let mut bodies = Self::default();
        for table in tables {
            let (keys, preset) = (WaterKeys::from_table(table)?, Preset::from_body(table)?);
            let look = Look {
                overrides: preset.overrides,
                stylized: preset.stylized,
                normal_map: paintings.named_by(table, "stylized", preset.normal_map)?,
                caustic_map: paintings.named_by(table, "stylized", preset.caustic_map)?,
            };
            let (optics, waves) = (preset.optics.optics(), preset.waves);
            let density = keys.density.unwrap_or(if keys.shape == Form::Ocean { SEA_WATER } else { FRESH_WATER });
            let depth = keys.depth.unwrap_or(Inland::DEFAULT_DEPTH);
            let body = match keys.shape {
                Form::Ocean if bodies.ocean.is_some() => {
                    let remedy = "give this [[water]] a `shape`, such as \"lake\", or remove it";
                    return Err(table.error("this is a second ocean, and a scene has room for one", remedy));
                }
                Form::Ocean => {
                    let (level, state) = (keys.level.unwrap_or(0.0), SeaState { wind, waves, comfort });
                    bodies.ocean = Some(Ocean { level, seed: keys.seed, state, optics, density, look });
                    continue;
                }
                Form::Lake => {
                    let circle = keys.radius.map(|radius| Outline::Circle { center: keys.center, radius });
                    let outline = keys.outline.map(Outline::polygon).or(circle).unwrap_or(Outline::Basin(keys.center));
                    Inland::Lake { outline, level: keys.level, depth }
                }
                Form::River if keys.path.first().zip(keys.path.last()).is_some_and(|(from, to)| to.y > from.y) => {
                    let remedy = "list `path` from the source to the mouth";
                    return Err(table.error_at("path", "this river ends higher than it starts", remedy));
                }
                Form::River => {
                    Inland::River(Course { path: keys.path, width: keys.width, speed: keys.speed, depth: keys.depth })
                }
                Form::Mesh => {
                    let (outline, top) = footprint(table, &keys.model, keys.position)?;
                    Inland::Lake { outline, level: keys.level.or(Some(top)), depth }
                }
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

/// A model's outline from above, and the height of its top, when its centre is at `position`.
fn footprint(table: Table, model: &Path, position: DVec3) -> Result<(Outline, f32), InputError> {
    let triangles = models::triangles(&[(model, None)]).map_err(|failure| match failure {
        Failure::Input(error) => table.adopt("model", error),
        other => table.error_at("model", other.to_string(), "export it again as uncompressed glTF 2.0"),
    })?;
    let top = triangles.iter().flatten().flatten().map(|corner| corner.y).fold(f32::MIN, f32::max);
    let from_above = triangles.iter().flatten().map(|it| it.map(|corner| position.xz() + corner.xz().as_dvec2()));
    let outline = Outline::of_triangles(from_above);
    if outline == Outline::Edges(Vec::new()) {
        return Err(table.error_at("model", "seen from above, this model covers nothing", "lay it flat, with Y up"));
    }
    Ok((outline, top + position.y as f32))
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
