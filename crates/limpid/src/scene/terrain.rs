//! The `terrain` table.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use bevy::math::{UVec2, Vec2};
use limpid_core::internal::can_allocate;
use limpid_core::keys::Table;
use limpid_core::{
    ByteOrder, Course, FirstRow, Guess, HeightEncoding, HeightUnit, Heightmap, HeightmapLayout, Inland, InputError,
    SampleType, choices, keys,
};

use super::Ocean;
use crate::landform;

keys! {
    #[derive(Clone)]
    pub(super) struct TerrainKeys {
        /// Generates the ground. A valley is carved along the scene's rivers, and a gully is a dry one for a flow.
        procedural: Option<Landform>, required("\"beach\""), way(1);
        /// Varies the generated ground.
        seed: u64 = 1, way(1);
        /// A heightmap, which may be gzipped.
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
        /// The edge that the file starts from: the south for Unity's RAW export. The default is the north.
        first_row: Option<FirstRow>, example("\"south\""), way(2);
        /// The unit of the file's heights, and of `heights`. It overrides the file's.
        height_unit: Option<HeightUnit>, example("\"m\""), way(2);
        /// How a web map's tile packs heights into its colours.
        encoding: Option<HeightEncoding>, example("\"terrarium\""), way(2);
        /// What a RAW file's samples are. By default the file's length and bytes tell.
        sample_type: Option<SampleType>, example("\"u16\""), way(2);
        /// The order of a RAW file's bytes. The default is the one that gives smooth ground.
        byte_order: Option<ByteOrder>, example("\"little\""), way(2);
        /// The slope of the bed that is made up where the file stores the sea as 0 or as no-data. 0 makes none.
        sea_slope: Option<f32>, example("0.02"), limits(0.0, 1.0), usual(0.0, 0.2), way(2);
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
    Gully,
    Harbour,
    Port,
    Reef,
}
choices!(Landform {
    "beach" => Self::Beach,
    "lake" => Self::Lake,
    "valley" => Self::Valley,
    "gully" => Self::Gully,
    "harbour" => Self::Harbour,
    "port" => Self::Port,
    "reef" => Self::Reef,
});

/// Everything that decides a heightmap. An edit that leaves it the same need not make the heightmap again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Recipe {
    Generated(Landform, u64, Vec<Course>),
    Read(PathBuf, Option<SystemTime>, HeightmapLayout),
}

impl Recipe {
    fn make(&self, table: Table) -> Result<Heightmap, InputError> {
        match self {
            Self::Generated(Landform::Beach, seed, _) => Ok(landform::beach(*seed)),
            Self::Generated(Landform::Harbour, seed, _) => Ok(landform::harbour(*seed)),
            Self::Generated(Landform::Port, seed, _) => Ok(landform::port(*seed)),
            Self::Generated(Landform::Reef, seed, _) => Ok(landform::reef(*seed)),
            Self::Generated(Landform::Lake, seed, _) => Ok(landform::lake(*seed)),
            Self::Generated(Landform::Gully, seed, _) => Ok(landform::gully(*seed)),
            Self::Generated(Landform::Valley, seed, rivers) => landform::valley(*seed, rivers).ok_or_else(|| {
                let remedy = "add a [[water]] with `shape = \"river\"` whose `path` passes within 150 m of the origin";
                table.error_at("procedural", "a procedural valley is carved along a river, and none crosses it", remedy)
            }),
            Self::Read(path, _, layout) => {
                let heightmap = Heightmap::read(path, *layout).map_err(|error| table.adopt("file", error))?;
                heightmap.guesses.iter().for_each(|guess| eprintln!("warning: {} {guess}", path.display()));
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
    /// What the recipe gave, and the bodies that have been cut into that.
    uncarved: Arc<Heightmap>,
    pub(crate) carved: Vec<Arc<Inland>>,
    /// What the reader of its file had to assume.
    pub(crate) guesses: Vec<Guess>,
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
pub(super) fn read(
    table: Table,
    rivers: &[Course],
    carved: Vec<Arc<Inland>>,
    ocean: Option<&Ocean>,
    former: Option<&Terrain>,
) -> Result<Terrain, InputError> {
    let keys = TerrainKeys::from_table(table)?;
    let (recipe, own_shore) = match (keys.procedural, keys.file) {
        (Some(form), _) => {
            let rivers = if form == Landform::Valley { rivers.to_vec() } else { Vec::new() };
            let shore = if form == Landform::Beach { Shore::Sand } else { Shore::Shingle };
            (Recipe::Generated(form, keys.seed, rivers), Some(shore))
        }
        (_, Some(path)) => {
            let layout = HeightmapLayout {
                samples: keys.samples,
                cell: keys.cell,
                heights: keys.heights.map(Into::into),
                no_data: keys.no_data,
                height_unit: keys.height_unit,
                first_row: keys.first_row,
                encoding: keys.encoding,
                sample_type: keys.sample_type,
                byte_order: keys.byte_order,
                sea_slope: keys.sea_slope,
                // An ocean at another level may be a tide over a map, or may lie over a picture's flat floor.
                has_sea_at_zero: ocean.map_or(Some(false), |ocean| (ocean.level == 0.0).then_some(true)),
            };
            let changed = path.metadata().and_then(|it| it.modified()).ok();
            (Recipe::Read(path, changed, layout), None)
        }
        _ => {
            let remedy = "add `file = \"ground.png\"`, or `procedural = \"beach\"`";
            return Err(table.error("`terrain` has neither `file` nor `procedural`", remedy));
        }
    };
    let former = former.filter(|former| former.recipe == recipe);
    let (guesses, uncarved) = match former {
        Some(former) => (former.guesses.clone(), former.uncarved.clone()),
        None => {
            let mut heightmap = recipe.make(table)?;
            // They have been printed, and the plugin would log them again.
            (std::mem::take(&mut heightmap.guesses), Arc::new(heightmap))
        }
    };
    let heightmap = match former.filter(|former| former.carved == carved) {
        Some(former) => former.heightmap.clone(),
        None if carved.is_empty() => uncarved.clone(),
        None => Arc::new(uncarved.carved(carved.iter().map(|body| &**body))),
    };
    Ok(Terrain {
        heightmap,
        shore: keys.shore.or(own_shore),
        snow_line: keys.snow_line,
        recipe,
        uncarved,
        carved,
        guesses,
    })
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
    fn a_sea_stored_as_zero_gets_a_bed_only_under_an_ocean() {
        let folder = tempfile::tempdir().unwrap();
        let grid = "ncols 3\nnrows 2\ncellsize 100\n0 0 10\n0 0 20\n";
        std::fs::write(folder.path().join("coast.asc"), grid).unwrap();
        for (keys, west, east, guesses) in [
            ("", 0.0, 10.0, 0),
            ("[[water]]", -3.0, 10.0, 1),
            ("sea_slope = 0\n[[water]]", 0.0, 10.0, 0),
            ("sea_slope = 0.04\nfirst_row = 'south'\nheight_unit = 'ft'", -6.0, 6.0, 0),
        ] {
            let text = format!("[terrain]\nfile = 'coast.asc'\n{keys}");
            let terrain = Scene::parse(&text, folder.path().join("scene.toml")).unwrap().terrain.unwrap();
            let heights = terrain.heightmap.heights();
            assert_eq!((heights[0].round(), heights[2].round(), terrain.guesses.len()), (west, east, guesses));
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
