//! The readers, on files that the tests write.

mod ascii_grid;
mod images;
mod packed;
mod raw;
mod sea_bed;
mod tiff;

use std::fs;

use glam::{UVec2, Vec2};

use crate::files::Files;
use crate::{FirstRow, HeightUnit, Heightmap, HeightmapLayout, InputError};

const COLUMNS: usize = 53;
const ROWS: usize = 37;
const SAMPLES: UVec2 = UVec2::new(COLUMNS as u32, ROWS as u32);
const NO_KEYS: HeightmapLayout = HeightmapLayout {
    samples: None,
    cell: None,
    heights: None,
    no_data: None,
    height_unit: None,
    first_row: None,
    encoding: None,
    sample_type: None,
    byte_order: None,
    sea_slope: None,
    has_sea_at_zero: None,
};
/// Makes a level of an 8-bit image a metre, and 257 levels of a 16-bit one.
const IN_METRES: HeightmapLayout = HeightmapLayout { heights: Some([0.0, 255.0]), ..NO_KEYS };

/// Hills with no symmetry, from 12 to 142 m.
fn hill(x: usize, z: usize) -> f32 {
    let (x, z) = (x as f32, z as f32);
    50.0 + 30.0 * (x / 9.0).sin() + 1.5 * z + 8.0 * (z / 4.0 + x / 7.0).cos()
}

/// The hills in whole metres, which every format holds exactly.
fn terrain() -> Vec<f32> {
    (0..ROWS * COLUMNS).map(|index| hill(index % COLUMNS, index / COLUMNS).round()).collect()
}

fn levels() -> Vec<u16> {
    terrain().iter().map(|&height| height as u16 * 257).collect()
}

fn read(name: &str, bytes: impl AsRef<[u8]>, layout: HeightmapLayout) -> Result<Heightmap, InputError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    Heightmap::read(&path, layout).inspect_err(|error| assert_eq!(error.file, path))
}

#[track_caller]
fn assert_terrain(result: Result<Heightmap, InputError>, cell: [f32; 2]) {
    let map = result.unwrap();
    assert_eq!(map.samples(), SAMPLES);
    assert!(map.cell().abs_diff_eq(cell.into(), 0.01), "{map:?}");
    for (found, expected) in map.heights().iter().zip(terrain()) {
        assert!((found - expected).abs() < 1e-4, "{found} for {expected}");
    }
}

#[track_caller]
fn assert_refused(result: Result<Heightmap, InputError>, cause: &str, remedy: &str) {
    let error = result.unwrap_err();
    assert!(error.cause.contains(cause) && error.remedy.contains(remedy), "{error}");
}

fn holes(map: &Heightmap) -> Vec<usize> {
    assert!(map.heights().iter().all(|height| height.is_finite()));
    (0..map.is_guessed.len()).filter(|&index| map.is_guessed[index]).collect()
}

fn rules(map: &Heightmap) -> Vec<&str> {
    map.guesses.iter().map(|guess| guess.rule).collect()
}

fn every_format() -> [(&'static str, Vec<u8>); 5] {
    [
        ("a.R16", raw::bytes(&levels())),
        ("a.Png", images::grey_png(&levels())),
        ("a.EXR", images::exr(&[("Y", terrain())])),
        ("a.TIF", tiff::floats(&terrain(), &[tiff::pixel_scale(2.0, 3.0)])),
        ("a.ASC", ascii_grid::text(&terrain()).into_bytes()),
    ]
}

#[test]
fn every_format_gives_the_same_terrain_with_the_cell_given() {
    let layout = HeightmapLayout { samples: Some(SAMPLES), cell: Some(Vec2::new(5.0, 7.0)), ..IN_METRES };
    for (name, bytes) in every_format() {
        assert_terrain(read(name, bytes, layout), [5.0, 7.0]);
    }
}

#[test]
fn every_format_refuses_another_size_and_a_file_cut_short() {
    for (name, bytes) in every_format() {
        let sized = |samples| HeightmapLayout { samples: Some(samples), ..IN_METRES };
        assert_refused(read(name, &bytes, sized(UVec2::new(50, 37))), "", "[53, 37]");
        assert_refused(read(name, &bytes[..bytes.len() / 2], sized(SAMPLES)), "", "download it again");
        assert_refused(read(name, [], sized(SAMPLES)), "is empty", "download it again");
    }
}

#[test]
fn no_damage_causes_a_panic() {
    for (name, bytes) in every_format() {
        for place in (0..bytes.len()).filter(|&place| place < 400 || place + 200 > bytes.len()) {
            let mut damaged = bytes.clone();
            damaged[place] ^= [0xff, 0x01, 0x10][place % 3];
            if let Ok(map) = read(name, damaged, HeightmapLayout { samples: Some(SAMPLES), ..IN_METRES }) {
                assert!(map.heights().iter().all(|height| height.is_finite()));
            }
        }
    }
}

#[test]
fn a_want_of_memory_is_an_error() {
    let source = super::Source::new(Files::Memory(&[("a.png", &[0])]), "a.png".as_ref(), NO_KEYS).unwrap();
    assert_eq!(source.check_memory(1 << 20), Ok(()));
    assert!(source.check_memory(1 << 60).unwrap_err().cause.contains("MiB to decode"));
}

#[test]
fn heights_are_needed_for_levels_and_must_not_contradict_metres() {
    let sized = HeightmapLayout { samples: Some(SAMPLES), ..NO_KEYS };
    for (name, bytes) in &every_format()[..2] {
        assert_refused(read(name, bytes, sized), "0 to 65535", "set `heights");
    }
    for (name, bytes) in &every_format()[2..] {
        let layout = HeightmapLayout { heights: Some([-16.0, 16.0]), ..sized };
        assert_refused(read(name, bytes, layout), "holds its own heights", "remove `heights`");
    }
}

#[test]
fn keys_out_of_range_and_unknown_formats_are_refused() {
    let png = images::grey_png(&levels());
    assert_refused(read("a.png", &png, HeightmapLayout { cell: Some(Vec2::ZERO), ..IN_METRES }), "is 0", "`cell`");
    let layout = HeightmapLayout { heights: Some([0.0, f32::NAN]), ..NO_KEYS };
    assert_refused(read("a.png", &png, layout), "is NaN", "`heights`");
    assert_refused(read("a.jpg", &png, IN_METRES), "extension", ".png");
}

#[test]
fn first_row_and_height_unit_apply_to_every_format() {
    let layout = HeightmapLayout {
        samples: Some(SAMPLES),
        first_row: Some(FirstRow::South),
        height_unit: Some(HeightUnit::Feet),
        ..IN_METRES
    };
    for (name, bytes) in every_format() {
        let map = read(name, bytes, layout).unwrap();
        let mut pairs = map.heights().rchunks(COLUMNS).flatten().zip(terrain());
        assert!(pairs.all(|(metres, feet)| (metres - 0.3048 * feet).abs() < 1e-4), "{name}");
    }
}
