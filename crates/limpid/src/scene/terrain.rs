//! The `terrain` table.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use bevy::math::{UVec2, Vec2};
use limpid_core::internal::can_allocate;
use limpid_core::keys::Table;
use limpid_core::{Course, Heightmap, HeightmapLayout, InputError, choices, keys};

use crate::landform;

keys! {
    #[derive(Clone)]
    pub(super) struct TerrainKeys {
        /// Generates the ground. A valley is carved along the scene's rivers.
        procedural: Option<Landform>, required("\"beach\""), way(1);
        /// Varies the generated ground.
        seed: u64 = 1, way(1);
        /// A heightmap. Its first row is the northern edge.
        file: Option<PathBuf>, way(2);
        /// The heightmap's columns and rows, where the file does not say.
        samples: Option<UVec2>, example("[513, 513]"), limits(2.0, Heightmap::MAX_SIDE as f32), usual(2.0, 8192.0),
            way(2);
        /// The distance between samples, where the file does not say.
        cell: Option<Vec2>, "m", example("[1, 1]"), or_one_number(), limits(1e-3, 1e4), usual(0.01, 30.0), way(2);
        /// The heights that the file's lowest and highest possible values stand for.
        heights: Option<Vec2>, "m", example("[-16, 16]"), limits(-Heightmap::MAX_HEIGHT, Heightmap::MAX_HEIGHT),
            usual(-100.0, 100.0), way(2);
        /// The value that marks a hole in the file.
        no_data: Option<f32>, example("-9999"), usual(-32_768.0, 65_535.0), way(2);
        /// What lies along the water. The default is sand for `"beach"`, or for a heightmap with an ocean.
        shore: Option<Shore>, example("\"sand\"");
        /// The height above the water at which snow starts to lie.
        snow_line: f32 = 650, "m", limits(0.0, 1e5), usual(0.0, 3000.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Landform {
    Beach,
    Lake,
    Valley,
    Harbour,
}
choices!(Landform {
    "beach" => Self::Beach,
    "lake" => Self::Lake,
    "valley" => Self::Valley,
    "harbour" => Self::Harbour,
});

/// Everything that decides a heightmap. An edit that leaves it the same need not make the heightmap again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Recipe {
    Generated(Landform, u64, Vec<Course>),
    Read(PathBuf, Option<SystemTime>, HeightmapLayout),
}

impl Recipe {
    pub(crate) fn looks_byte_swapped(&self) -> bool {
        matches!(self, Self::Read(path, _, layout) if Heightmap::looks_byte_swapped(path, *layout))
    }

    fn make(&self, table: Table) -> Result<Heightmap, InputError> {
        match self {
            Self::Generated(Landform::Beach, seed, _) => Ok(landform::beach(*seed)),
            Self::Generated(Landform::Harbour, seed, _) => Ok(landform::harbour(*seed)),
            Self::Generated(Landform::Lake, seed, _) => Ok(landform::lake(*seed)),
            Self::Generated(Landform::Valley, seed, rivers) => landform::valley(*seed, rivers).ok_or_else(|| {
                let remedy = "add a [[water]] with `shape = \"river\"` whose `path` passes within 150 m of the origin";
                table.error_at("procedural", "a procedural valley is carved along a river, and none crosses it", remedy)
            }),
            Self::Read(path, _, layout) => {
                let heightmap = Heightmap::read(path, *layout).map_err(|error| table.adopt("file", error))?;
                if self.looks_byte_swapped() {
                    let path = path.display();
                    eprintln!("warning: {path} looks big-endian, so its ground is noise; export it as little-endian");
                }
                Ok(heightmap)
            }
        }
    }
}

/// The ground, centred on the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Its shape.
    pub heightmap: Arc<Heightmap>,
    /// What lies along the water. `None` is sand in a scene with an ocean, and shingle in any other.
    pub shore: Option<Shore>,
    /// The height above the nearest water at which snow starts to lie, m.
    pub snow_line: f32,
    pub(crate) recipe: Recipe,
}

/// What lies along the water and under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shore {
    /// A coast: a wide beach, with dunes behind it.
    Sand,
    /// Inland: a narrow strip of pebbles, with mud below it.
    Shingle,
}
choices!(Shore { "sand" => Self::Sand, "shingle" => Self::Shingle });

impl Terrain {
    /// Refuses a heightmap that has left too little memory to draw with, where a graphics driver would crash.
    pub(crate) fn require_room_to_draw(&self) -> Result<(), InputError> {
        /// A smaller heightmap is not what has used the memory up.
        const LARGE_BYTES: usize = 64 << 20;
        /// What the engine and a software driver take for a small picture, with some to spare.
        const DRAWING_BYTES: u64 = 1 << 30;
        let bytes = size_of_val(self.heightmap.heights());
        match &self.recipe {
            Recipe::Read(path, ..) if bytes > LARGE_BYTES && !can_allocate(DRAWING_BYTES) => {
                let cause = format!(
                    "takes {} MiB, which leaves less than the {} MiB of free memory that drawing needs",
                    bytes >> 20,
                    DRAWING_BYTES >> 20
                );
                Err(InputError::new(
                    path,
                    cause,
                    "crop it or resample it to larger cells, or raise the limit on memory",
                ))
            }
            _ => Ok(()),
        }
    }
}

/// A procedural valley is carved along `rivers`. The heightmap of `former` is used again if its recipe is the same.
pub(super) fn read(table: Table, rivers: &[Course], former: Option<&Terrain>) -> Result<Terrain, InputError> {
    let keys = TerrainKeys::from_table(table)?;
    let (recipe, own_shore) = match (keys.procedural, keys.file) {
        (Some(form), _) => {
            let rivers = if form == Landform::Valley { rivers.to_vec() } else { Vec::new() };
            let shore = if form == Landform::Beach { Shore::Sand } else { Shore::Shingle };
            (Recipe::Generated(form, keys.seed, rivers), Some(shore))
        }
        (_, Some(path)) => {
            let heights = keys.heights.map(Into::into);
            let layout = HeightmapLayout { samples: keys.samples, cell: keys.cell, heights, no_data: keys.no_data };
            let changed = path.metadata().and_then(|it| it.modified()).ok();
            (Recipe::Read(path, changed, layout), None)
        }
        _ => {
            let remedy = "add `file = \"ground.png\"`, or `procedural = \"beach\"`";
            return Err(table.error("`terrain` has neither `file` nor `procedural`", remedy));
        }
    };
    let heightmap = match former.filter(|former| former.recipe == recipe) {
        Some(former) => former.heightmap.clone(),
        None => Arc::new(recipe.make(table)?),
    };
    Ok(Terrain { heightmap, shore: keys.shore.or(own_shore), snow_line: keys.snow_line, recipe })
}

#[cfg(test)]
mod tests {
    use bevy::math::{dvec2, uvec2, vec2};

    use crate::scene::{Scene, Shore};

    #[test]
    fn a_files_keys_reach_the_heightmap() {
        let folder = tempfile::tempdir().unwrap();
        let samples = [0, 0, u16::MAX, 0, 0, 0].map(u16::to_le_bytes);
        std::fs::write(folder.path().join("ground.r16"), samples.as_flattened()).unwrap();
        for (cell, size) in [("2", vec2(2.0, 2.0)), ("[2, 5]", vec2(2.0, 5.0))] {
            let keys = "file = 'ground.r16'\nsamples = [3, 2]\nheights = [-4, 8]\nshore = 'shingle'\nsnow_line = 90";
            let text = format!("[terrain]\n{keys}\ncell = {cell}");
            let terrain = Scene::parse(&text, folder.path().join("scene.toml")).unwrap().terrain.unwrap();
            assert_eq!((terrain.heightmap.samples(), terrain.heightmap.cell()), (uvec2(3, 2), size));
            assert_eq!(terrain.heightmap.height_at(dvec2(2.0, 0.0)), Some(2.0));
            assert_eq!((terrain.shore, terrain.snow_line), (Some(Shore::Shingle), 90.0));
        }
    }

    #[test]
    fn a_fault_is_reported_at_its_line() {
        for (keys, line, message) in [
            ("", 1, "neither `file` nor `procedural`"),
            ("cells = 2", 2, "nearest known key is `cell`"),
            ("procedural = 'alps'", 2, "\"beach\", \"lake\", \"valley\""),
            ("procedural = 'valley'", 2, "along a river"),
            ("procedural = 'beach'\ncell = 2", 3, "conflicts"),
            ("file = 'none.r16'", 2, "none.r16"),
            ("file = 'Cargo.toml'", 2, "Cargo.toml"),
            ("file = 'Cargo.toml'\nsamples = [2.5, 4]", 3, "two whole numbers"),
            ("file = 'Cargo.toml'\ncell = 0", 3, "out of range"),
            ("file = 'Cargo.toml'\nheights = 16", 3, "list of two numbers"),
        ] {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/test.toml");
            let error = Scene::parse(&format!("[terrain]\n{keys}"), path).unwrap_err();
            assert!(error.line == Some(line) && error.to_string().contains(message), "{keys}\n{error}");
        }
    }
}
