//! The `water` tables. [`Inland::validate`] has the limits that are not given here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::{DVec2, DVec3, Vec3Swizzles};
use limpid_core::format::Preset;
use limpid_core::keys::Table;
use limpid_core::{
    Atlas, Body, Catchment, Comfort, Course, Edges, FRESH_WATER, Ground, Inland, InputError, NoWater, Outline, Plan,
    Region, SEA_WATER, SeaState, Wind, choices, keys,
};

use super::flow::{FillKeys, SpringKeys};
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
        /// The centre of a lake or a flow, as x and z. With no `radius`, a lake fills the terrain's basin there.
        center: DVec2 = [0, 0], "m", coordinates(), way(1), only_for("shape", &["lake", "flow"]);
        /// Makes the lake a circle.
        radius: Option<f32>, "m", example("15"), usual(0.5, 2000.0), way(1), only_for("shape", &["lake"]);
        /// The lake's corners, each as x and z.
        outline: Option<Vec<DVec2>>, "m", example("[[-12, -8], [12, -8], [12, 8], [-12, 8]]"), coordinates(), way(2),
            only_for("shape", &["lake"]);
        /// How far down the water reaches, unless terrain stops it first. The default is 1,000 m for a lake or a mesh.
        /// By default a river reaches the ground, or high above the ground is half the square root of its width deep.
        /// A river can have one for each point.
        depth: Option<Vec<f32>>, "m", example("2"), usual(0.1, 1000.0), only_for("shape", &["lake", "mesh", "river"]);
        /// Points on the river's surface, from source to mouth. A step down that is steeper than 45° is a waterfall.
        path: Vec<DVec3>, "m", required("[[0, 1, -40], [6, 0.5, 0], [0, 0, 40]]"), coordinates(),
            only_for("shape", &["river"]);
        /// The river's width from bank to bank: one number, or one for each point.
        width: Vec<f32> = 10, "m", usual(0.5, 200.0), only_for("shape", &["river"]);
        /// The speed of the current in midstream: one number for its source, or one for each point.
        speed: Vec<f32> = 1, "m/s", usual(0.0, 6.0), only_for("shape", &["river"]);
        /// Cuts its bed and banks into the terrain. A lake needs a `radius` or an `outline` for that.
        carve: bool = false, only_for("shape", &["lake", "mesh", "river"]);
        /// The width of a flow's area along x and z. The default is the whole terrain.
        size: Option<DVec2>, "m", example("[200, 100]"), or_one_number(), usual(1.0, 2000.0), only_for("shape", &["flow"]);
        /// The side of a flow's cells. The default is the terrain's.
        cell: Option<f32>, "m", example("0.5"), usual(0.1, 10.0), only_for("shape", &["flow"]);
        /// The bed's roughness, as Manning's n: about 0.03 for gravel and 0.05 for boulders. 0 is none.
        manning: f32 = 0.03, usual(0.0, 0.15), only_for("shape", &["flow"]);
        /// Whether water leaves at the edges of the area, or is held in.
        edges: Edges = "open", only_for("shape", &["flow"]);
        /// Makes the flow steady at time 0. Otherwise it starts from `fill` alone.
        settled: bool = true, only_for("shape", &["flow"]);
        /// Where water comes in, or drains.
        spring: Vec<SpringKeys>, only_for("shape", &["flow"]);
        /// Water that stands there at time 0.
        fill: Vec<FillKeys>, only_for("shape", &["flow"]);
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
    Flow,
}
choices!(Form { "ocean" => Self::Ocean, "lake" => Self::Lake, "river" => Self::River, "mesh" => Self::Mesh, "flow" => Self::Flow });

/// A scene's bodies, before lakes are fitted to the terrain.
#[derive(Default)]
pub(super) struct Bodies<'a> {
    pub ocean: Option<Ocean>,
    inland: Vec<(Table<'a>, InlandWater)>,
    /// Those that cut into the terrain.
    pub carved: Vec<Arc<Inland>>,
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
            let points = if keys.shape == Form::River { keys.path.len() } else { 1 };
            let (depth, depths) = keys.depth.map(|all| one_or_each(table, "depth", all, points)).transpose()?.unzip();
            let (given_depth, depth) = (depth, depth.unwrap_or(Inland::DEFAULT_DEPTH));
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
                    let (width, widths) = one_or_each(table, "width", keys.width, points)?;
                    let (speed, speeds) = one_or_each(table, "speed", keys.speed, points)?;
                    let (path, depth, depths) = (keys.path, given_depth, depths.unwrap_or_default());
                    Inland::River(Course { path, width, depth, speed, widths, depths, speeds })
                }
                Form::Flow if keys.size.is_none() && keys.center != DVec2::ZERO => {
                    let remedy = "give it a `size`, or remove `center` to cover all the ground";
                    return Err(table.error_at("center", "this flow has a `center` and no `size`", remedy));
                }
                Form::Flow => Inland::Flow(Catchment {
                    center: keys.center,
                    size: keys.size,
                    cell: keys.cell,
                    manning: keys.manning,
                    edges: keys.edges,
                    settled: keys.settled,
                    springs: keys.spring.into_iter().map(Into::into).collect(),
                    fills: keys.fill.into_iter().map(Into::into).collect(),
                }),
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
            if keys.carve && matches!(body, Inland::Lake { outline: Outline::Basin(_), .. }) {
                return Err(table.error_at(
                    "carve",
                    "a lake that fills a basin has no shape to carve",
                    "give it a `radius` or an `outline`",
                ));
            }
            let body = Arc::new(body);
            bodies.carved.extend(keys.carve.then(|| body.clone()));
            bodies.inland.push((table, InlandWater { body, region: Region::EVERYWHERE, waves, optics, density, look }));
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
            if let Inland::Flow(catchment) = &*water.body {
                check_flow(table, catchment, &ground)?;
            }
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

/// The first number, and the whole list if it has one for each of a path's `points`.
fn one_or_each(
    table: Table,
    key: &'static str,
    numbers: Vec<f32>,
    points: usize,
) -> Result<(f32, Vec<f32>), InputError> {
    match numbers[..] {
        [only] => Ok((only, Vec::new())),
        [first, ..] if numbers.len() == points => Ok((first, numbers)),
        _ => {
            let each =
                if points > 1 { format!(", or one for each of the {points} points of `path`") } else { String::new() };
            Err(table.error_at(key, format!("`{key}` has {} numbers", numbers.len()), format!("give one number{each}")))
        }
    }
}

/// Refuses a flow with no ground, or with a spring that is off it.
fn check_flow(table: Table, catchment: &Catchment, ground: &Ground) -> Result<(), InputError> {
    let dry = Catchment { settled: false, fills: Vec::new(), ..catchment.clone() };
    let flow = limpid_core::FlowSimulation::new(dry, limpid_core::Surroundings::default().with_ground(ground.clone()));
    let remedy = "add a [terrain], or put `center` and `size` over it";
    let flow = flow.map_err(|fault| table.error(format!("this flow holds no water: {fault}"), remedy))?;
    let first = flow.shortfalls().next();
    first.map_or(Ok(()), |it| Err(table.error_at("spring", it.cause, it.remedy)))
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
