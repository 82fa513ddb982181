use std::fs;
use std::path::Path;

use glam::Vec3;

use super::*;
use crate::keys::{Document, excerpt};
use crate::mutation::mutants;
use crate::{Gerstner, InputError, Jerlov, Optics, Swell, Waves};

const BUOY: &str = "#YY MM DD hh mm .05 .10 .15\n2020 06 08 02 50 0.1 1.0 0.2\n2020 06 08 03 50 0.2 4.0 0.4\n";

fn parse(text: &str) -> Result<Preset, InputError> {
    Preset::parse(text, Path::new("test.water.toml"))
}

/// Reads `text` as a scene's body, in a folder whose `presets/` holds `preset` as `a.water.toml`, and `buoy.txt`.
fn body(text: &str, preset: &str) -> Result<Preset, InputError> {
    let folder = tempfile::tempdir().unwrap();
    let presets = folder.path().join("presets");
    fs::create_dir(&presets).unwrap();
    fs::write(presets.join("a.water.toml"), preset).unwrap();
    fs::write(presets.join("buoy.txt"), BUOY).unwrap();
    let text = format!("preset = 'presets/a.water.toml'\n{text}");
    Preset::from_body(Document::parse(&text, &folder.path().join("scene.toml"))?.root())
}

#[test]
fn every_wave_key_reaches_its_field() {
    let text = "[waves]\nfetch_km = 5_0\nchoppiness = 0.5
plunge = 2
        swell = [{ height = 2, period = 12, from_deg = 250, bandwidth = 0.1, spread_deg = 20 }, {}]
        gerstner = { wavelength = 60, steepness = 0.05, from_deg = -90, phase_deg = 45 }";
    let swell = Swell { height: 2.0, period: 12.0, from_deg: Some(250.0), bandwidth: 0.1, spread_deg: 20.0 };
    let expected = Waves {
        fetch_km: Some(50.0),
        swell: vec![swell, Swell::default()],
        gerstner: vec![Gerstner { wavelength: 60.0, steepness: 0.05, from_deg: Some(-90.0), phase_deg: 45.0 }],
        buoy: None,
        choppiness: 0.5,
        plunge: 2.0,
    };
    assert_eq!(parse(text).unwrap().waves, expected);
}

#[test]
fn optics_can_be_given_three_ways() {
    let optics = |keys: &str| parse(&format!("[optics]\n{keys}")).unwrap().optics.optics();
    assert_eq!(optics("jerlov = '3c'"), Optics::jerlov(Jerlov::Coastal3));
    assert_eq!(
        optics("absorption = [0.3, 0.2, 0.1]\nscattering = 0"),
        Optics { absorption: Vec3::new(0.3, 0.2, 0.1), scattering: Vec3::ZERO }
    );
    assert_eq!(optics("color = [0, 0.2, 0.3]\nvisibility = 4"), Optics::from_color(Vec3::new(0.0, 0.2, 0.3), 4.0));
}

#[test]
fn the_default_appearance_is_the_default_water() {
    let given = parse("optics.visibility = 20").unwrap().optics.optics();
    let ratio = |optics: Optics| optics.backscattering() / optics.absorption;
    assert!((ratio(given) / ratio(Optics::default())).abs_diff_eq(Vec3::ONE, 0.05));
    assert!((given.absorption.z / Optics::default().absorption.z - 1.0).abs() < 0.05);
}

#[test]
fn the_extremes_of_appearance_are_valid_optics() {
    for color in ["[0, 0, 0]", "[1, 1, 1]", "[1, 0, 0]"] {
        for visibility in [0.01, 10_000.0] {
            let preset = parse(&format!("optics = {{ color = {color}, visibility = {visibility} }}")).unwrap();
            assert_eq!(preset.optics.optics().validate(), Ok(()));
        }
    }
}

#[test]
fn hex_colours_are_srgb() {
    let OpticsRecipe::Appearance { color, .. } = parse("optics.color = '#Ff8004'").unwrap().optics else { panic!() };
    assert!(color.abs_diff_eq(Vec3::new(1.0, 0.21586, 0.00121), 1e-5), "{color}");
}

#[test]
fn a_fault_gives_its_line_its_cause_and_a_remedy() {
    for (text, line, cause, remedy) in [
        ("[waves]\n\nfetch = 5", 3, "unknown key `fetch` in `waves`", "nearest known key is `fetch_km`"),
        ("[optics]\nzz = 1\nColour = 1", 2, "`zz`", "jerlov, color"),
        ("[optics]\nColour = 1", 2, "`Colour`", "is `color`"),
        ("\n[wave]", 2, "at the top level", "is `waves`"),
        ("[waves]\nswell = [\n{},\n{ period = 99 },\n]", 4, "`period` is 99", "from 0.4 to 30"),
        ("\n[[waves.swell]]\nperiod = 1", 2, "`height` is 1", "from 0 to 0.22"),
        ("[waves]\nchoppiness = nan", 2, "not a finite number", "0.5"),
        ("[waves]\nfetch_km = -inf", 2, "not a finite number", "0.5"),
        ("[waves]\nfetch_km = 1e300", 2, "out of range", "from 0 to 100000"),
        ("[waves]\nfetch_km = '50 km'", 2, "'50 km'", "no unit"),
        ("[waves]\nswell = 2", 2, "must be a table", "{ and }"),
        ("[waves]\nbuoy = { at = '2020-06-08T03:50' }", 2, "`file` is missing", "add `file"),
        ("[waves.buoy]\nfile = 'none.txt'", 2, "none.txt", "relative to this file"),
        ("[waves.buoy]\nfile = 'Cargo.toml'\nat = 2020-06-08", 3, "time of day", "2020-06-08T03:50"),
        ("[optics]\njerlov = 'IV'", 2, "'IV'", "\"III\""),
        ("[optics]\nvisibility = 3\njerlov = 'II'", 3, "`jerlov` conflicts with `visibility`", "remove"),
        ("[optics]\nabsorption = [1, 2]", 2, "three numbers", "[1.0"),
        ("[stylized]\nnormal_speed = 'fast'", 2, "two numbers, or one number", "[2, 16]"),
        ("[optics]\nscattering = [1,\n-2, 3]", 3, "-2", "from 0 to"),
        ("[optics]\ncolor = [255, 128, 0]", 2, "255", "from 0 to 1"),
        ("[optics]\ncolor = '#12345é'", 2, "not a colour", "#3080a0"),
        ("[stylized]\ndeep_colour = '#003050'", 2, "unknown key", "`deep_color`"),
        ("[stylized]\nshallow_range = -1", 2, "out of range", "`shallow_range`"),
        ("[overrides]\nfoam = nan", 2, "`foam`", ""),
        ("future = 1\nformat = 2", 2, "format 2 is newer", "update"),
        ("format = 0", 1, "no format 0", "format = 1"),
        ("[waves]\nchoppiness = 0,5", 2, "`choppiness = 0,5` is not valid TOML", "0.5"),
        ("[waves]\n[waves]", 2, "duplicate", "once"),
        ("[waves]\nswell = [\n\n", 2, "`swell = [`", "lists"),
        ("[waves.buoy]\nfile = \"C:\\data\"", 2, "not valid TOML", "forward slashes"),
        ("[waves]\nchoppiness\u{a0}= 1", 2, "no-break", "plain spaces"),
        ("[waves]\rchoppiness = 1\r", 1, "carriage return", "LF or CRLF"),
        ("[\0w\0]\0", 1, "UTF-16", "UTF-8"),
        ("[waves]\r\nchoppiness\r\n", 2, "not valid TOML", "key = value"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause) && error.remedy.contains(remedy), "{error}");
    }
}

#[test]
fn too_many_swells_are_refused_at_the_list() {
    let error = parse(&format!("[waves]\n\nswell = [{}]", "{},".repeat(Waves::MAX_SWELLS + 1))).unwrap_err();
    assert_eq!(error.line, Some(3), "{error}");
}

#[test]
fn too_many_tables_are_refused_before_they_are_parsed() {
    for table in ["{},", "[[a]]\n"] {
        assert!(parse(&table.repeat(200_001)).unwrap_err().cause.contains("more than 200000 tables"));
    }
}

#[test]
fn too_many_points_are_refused_before_they_are_parsed() {
    let error = parse(&format!("format = 1\noutline = [{}", "[0,0],".repeat(1_050_001))).unwrap_err();
    assert!(error.cause.contains("more than 2100000 items") && error.line == Some(2), "{error}");
}

#[test]
fn a_mutated_preset_is_an_error_within_it_or_is_valid_and_can_be_written() {
    let mut read_count = 0;
    for text in [
        "format=1\n[waves]\nfetch_km=5\nswell=[{height=2,period=12}]\ngerstner={wavelength=60,from_deg=9}",
        "[optics]\nabsorption=[0.3,0.2,0.1]\nscattering=1\n[overrides]\nfoam=2",
        "optics={color=[0,0.2,0.3],visibility=4}\n[stylized]\ndeep_color='#003050'\nshallow_range=2",
    ] {
        for text in mutants(text, 1).take(3000) {
            match parse(&text) {
                Ok(preset) => {
                    assert_eq!(preset.waves.validate().and(preset.optics.optics().validate()), Ok(()), "{text}");
                    let written = preset.to_toml();
                    assert_eq!(parse(&written).map(|again| again.to_toml()), Ok(written), "{text}");
                    read_count += 1;
                }
                Err(error) => {
                    let is_within = error.line.is_some_and(|line| line <= text.lines().count());
                    assert!(is_within && !error.to_string().contains(['\0', '\r']), "{text}\n{error}");
                }
            }
        }
    }
    assert!(read_count > 100);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    assert_eq!(parse("\u{feff}[waves]\r\nfetch_km = 5\r\n").unwrap().waves.fetch_km, Some(5.0));
    let error = parse("\u{feff}[waves]\r\n\r\nfetch_km = true\r\n").unwrap_err();
    assert!(error.line == Some(3) && error.cause.contains("value true,"), "{error}");
}

#[test]
fn a_body_overrides_its_preset_key_by_key() {
    let preset =
        "waves = { fetch_km = 5, choppiness = 0.2, swell = [{}] }\noptics = { color = [0, 1, 0], visibility = 3 }";
    let merged = body("waves = { choppiness = 0.7, swell = [] }\noptics.visibility = 9", preset).unwrap();
    assert_eq!(merged.waves, Waves { fetch_km: Some(5.0), choppiness: 0.7, ..Waves::default() });
    assert_eq!(merged.optics, OpticsRecipe::Appearance { color: Vec3::Y, visibility: 9.0 });

    assert_eq!(body("optics.jerlov = 'IB'", preset).unwrap().optics, OpticsRecipe::Jerlov(Jerlov::IB));
    let clear = body("optics.scattering = 0", "optics.jerlov = '5C'").unwrap().optics.optics();
    assert_eq!(clear, Optics { scattering: Vec3::ZERO, ..Optics::jerlov(Jerlov::Coastal5) });
}

#[test]
fn a_fault_in_a_preset_names_the_preset() {
    let error = body("", "\n\nwaves.fetch_km = -1").unwrap_err();
    assert!(error.file.ends_with("a.water.toml") && error.line == Some(3), "{error}");
}

#[test]
fn a_buoy_lies_beside_the_file_that_names_it_and_its_time_may_be_bare() {
    let buoy = |at: &str| body("", &format!("\nwaves.buoy = {{ file = 'buoy.txt'{at} }}")).map(|body| body.waves.buoy);
    let second = buoy(", at = '2020-06-08T03:50'").unwrap();
    assert_ne!(buoy("").unwrap(), second);
    for at in ["2020-06-08T03:50", "2020-06-08 03:50:00", "2020-06-08T03:50:00Z"] {
        assert_eq!(buoy(&format!(", at = {at}")).unwrap(), second);
    }
    let error = buoy(", at = 2021-01-01T00:00").unwrap_err();
    assert!(error.line == Some(2) && error.cause.contains("buoy.txt: there is no record"), "{error}");
}

#[test]
fn files_that_are_not_small_utf8_text_are_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(Preset::read(file.path()).unwrap_err().cause, "is empty");
    fs::write(&file, b"\xff\xfef\0").unwrap();
    assert!(Preset::read(file.path()).unwrap_err().remedy.contains("UTF-8"));
    file.as_file().set_len((MAX_FILE_MIB << 20) + 1).unwrap();
    assert!(Preset::read(file.path()).unwrap_err().cause.contains("larger than 16 MiB"));
}

#[test]
fn excerpts_are_short_and_printable() {
    assert_eq!(excerpt(" a\n\tb\u{1b}"), "a b\u{fffd}");
    assert_eq!(excerpt(&"é".repeat(99)), "é".repeat(60) + "…");
}

#[test]
fn a_blend_runs_from_one_preset_to_the_other_and_is_written_as_it_is() {
    let parse = |text: &str| Preset::parse(text, std::path::Path::new("test.water.toml")).unwrap();
    let sea = parse("waves.swell = [{ height = 2 }]\noptics.jerlov = 'IB'\noverrides.foam = 3");
    let pond = parse("waves = { fetch_km = 0.1, gerstner = [{ steepness = 0.2 }] }\noptics.absorption = 4");
    let [pale, dark] =
        ["#ffffff", "#000000"].map(|hex| parse(&format!("stylized = {{ deep_color = '{hex}', unlit = true }}")));
    assert_eq!((sea.blend(&pond, 0.0), sea.blend(&pond, 1.0)), (sea.clone(), pond.clone()));
    let half = parse(&sea.blend(&pond, 0.5).to_toml());
    assert_eq!((half.waves.swell[0].height, half.waves.gerstner[0].steepness, half.overrides.foam), (1.414, 0.1, 2.0));
    assert!((half.optics.optics().absorption.x - (0.335_f32 * 4.0).sqrt()).abs() < 0.01);
    assert!((parse(&pale.blend(&dark, 0.25).to_toml()).stylized.unwrap().deep_color.x - 0.75).abs() < 0.01);
    for preset in [sea, pond, pale] {
        assert_eq!(parse(&preset.to_toml()), preset);
    }
}
