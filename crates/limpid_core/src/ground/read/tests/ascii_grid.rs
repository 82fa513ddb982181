use super::*;
use crate::mutation::mutants;

const HEADER: &str = "ncols 53\nnrows 37\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\nNODATA_value -9999\n";

fn lines(values: &[f32], length: usize) -> String {
    let line = |values: &[f32]| values.iter().map(|value| format!("{value:.1}")).collect::<Vec<_>>().join(" ") + "\n";
    values.chunks(length).map(line).collect()
}

pub(super) fn text(values: &[f32]) -> String {
    HEADER.to_owned() + &lines(values, COLUMNS)
}

#[test]
fn a_grid_is_read_however_it_is_saved() {
    let text = text(&terrain());
    for variant in [
        format!("\u{feff}{}", text.to_uppercase().replace('\n', "\r\n")),
        format!("Survey of the bay\n\n# metres\n{text}\n\n").replace('\n', "\r"),
        text.replace("ncols 53\nnrows 37", "nrows\t37\n  ncols   53").replace("corner", "center"),
        text.replace(' ', ","),
        text.replace(".0", "").replace(' ', ", "),
        text.replace('.', ","),
        text.replace('.', ",").replace(' ', ";"),
        HEADER.to_owned() + &lines(&terrain(), 10),
    ] {
        assert_terrain(read("a.asc", variant, NO_KEYS), [2.5, 2.5]);
    }
    assert_terrain(read("a.asc", text.replace("cellsize 2.5", "dy 3\ndx 2"), NO_KEYS), [2.0, 3.0]);
}

#[test]
fn every_mark_of_no_data_makes_a_hole() {
    for (line, mark) in [("NODATA_value +999", 999.0), ("nodata_value nan", f32::NAN), ("", -9999.0)] {
        let marked = |values: &[f32]| text(values).replace("NODATA_value -9999", line);
        let mut values = terrain();
        (values[0], values[500]) = (mark, mark);
        let map = read("a.asc", marked(&values), NO_KEYS).unwrap();
        assert_eq!(holes(&map), [0, 500]);
        assert!((map.heights()[500] - terrain()[500]).abs() < 1.0);
        assert_refused(read("a.asc", marked(&[mark; COLUMNS * ROWS]), NO_KEYS), "no ground", "no-data value");
    }
}

#[test]
fn tiny_cells_are_degrees_unless_the_grid_is_a_model() {
    let at = |x: &str, y: &str, cell| text(&terrain()).replace("500000", x).replace("4000000", y).replace("2.5", cell);
    // A second of arc at 60° north.
    assert_terrain(read("a.asc", at("10", "60", "0.000277778"), NO_KEYS), [15.5, 30.95]);
    assert_terrain(read("a.asc", at("0", "0", "0.02"), NO_KEYS), [0.02, 0.02]);
}

#[test]
fn a_prj_file_gives_the_unit() {
    let folder = tempfile::tempdir().unwrap();
    let system = r#"PROJCS["Zone_3",GEOGCS["NAD83",UNIT["Degree",0.01745]],UNIT["Foot_US",0.3048006]]"#;
    fs::write(folder.path().join("a.prj"), system).unwrap();
    fs::write(folder.path().join("a.asc"), text(&[100.0; COLUMNS * ROWS])).unwrap();
    let map = Heightmap::read(&folder.path().join("a.asc"), NO_KEYS).unwrap();
    assert!((map.cell().x - 0.762).abs() < 1e-3 && (map.heights()[0] - 30.48).abs() < 1e-3);
}

#[test]
fn faults_are_named_with_their_line() {
    let changed = |from, to| read("a.asc", text(&terrain()).replacen(from, to, 1), NO_KEYS);
    assert_refused(changed("ncols 53", "ncols 99999"), "limit is 16385", "crop");
    assert_refused(changed("ncols 53\nnrows 37", "ncols 37\nnrows 53"), "37 lines of 53", "swap");
    assert_refused(changed("nrows 37", "nrows 38"), "1961 values", "`nrows`");
    assert_refused(changed("nrows 37", "nrows 2"), "1961 values", "`nrows`");
    assert_refused(changed("61.0", "\0\0"), "UTF-16, binary or half written", "UTF-8");
    assert_refused(changed("cellsize 2.5\n", ""), "no size of a cell", "`cell`");
    assert_eq!(changed("cellsize", "celsize").unwrap_err().line, Some(5));
    assert_eq!(changed(" 61.0", " 6l.0").unwrap_err().line, Some(7));
    assert_eq!(changed("\n59.0 ", "\n").unwrap_err().line, Some(8));
}

#[test]
fn an_endless_line_is_refused() {
    let error = read("a.asc", HEADER.to_owned() + &"1 ".repeat(32 << 20), NO_KEYS).unwrap_err();
    assert!(error.line == Some(7) && error.cause.contains("64 MiB"), "{error}");
}

#[test]
fn a_mutated_grid_is_ground_or_an_error() {
    let small = HEADER.replace("53", "3").replace("37", "2") + "1.5 -9999 3\n4 5.25 6\n";
    let maps = mutants(&small, 1).take(200).filter_map(|text| read("a.asc", text, NO_KEYS).ok());
    let maps: Vec<_> = maps.collect();
    assert!(maps.len() > 5);
    for map in maps {
        assert!(map.size().is_finite() && map.heights().iter().all(|height| height.abs() <= Heightmap::MAX_HEIGHT));
    }
}

#[test]
fn every_dialect_of_prj_is_understood() {
    let mercator = r#"PROJCS["a",GEOGCS["b",UNIT["Degree",0.01745]],PROJECTION["Mercator"],
        PARAMETER["False_Northing",-4362652],PARAMETER["Standard_Parallel_1",0.0],UNIT["Meter",1.0]]"#;
    let utm = r#"PROJCS["a",GEOGCS["b",UNIT["Degree",0.01745]],PROJECTION["Transverse_Mercator"],UNIT["Meter",1.0]]"#;
    let second = r#"COMPOUNDCRS["a", PROJCRS["b", BASEGEOGCRS["c", ANGLEUNIT["degree",0.01745]], CS[Cartesian,2],
        LENGTHUNIT["foot",0.3048]], VERTCRS["d", CS[vertical,1], AXIS["depth (D)",down, LENGTHUNIT["metre",1]]]]"#;
    for (system, cell, height, guesses) in [
        ("Projection  STATEPLANE\r\nUnits  FEET\r\nZunits  FEET\r\n", 0.762, 30.48, &[][..]),
        ("Projection UTM\nUnits METERS\nZunits 100\n", 2.5, 1.0, &[]),
        ("Projection UTM\nUnits FEET\nZunits NO\n", 0.762, 30.48, &["height-unit"]),
        (&format!(r#"{utm},VERTCS["c",PARAMETER["Direction",-1.0],UNIT["Foot",0.3048]]"#), 2.5, -30.48, &[]),
        (second, 0.762, -100.0, &[]),
        // At 60° north.
        (mercator, 1.253, 100.0, &[]),
        ("Who knows", 2.5, 100.0, &["cell"]),
    ] {
        let grid = text(&[100.0; COLUMNS * ROWS]);
        let map = Heightmap::from_bytes("a.asc", grid.as_bytes(), &[("A.PRJ", system.as_bytes())], NO_KEYS).unwrap();
        let is_right = map.cell().abs_diff_eq(Vec2::splat(cell), 1e-3) && (map.heights()[0] - height).abs() < 1e-3;
        assert!(is_right && rules(&map) == guesses, "{system}: {map:?}, {} m high", map.heights()[0]);
    }
}
