//! Reading whole files. All of them are made up.

use std::fs::{self, File};

use super::*;
use crate::InputError;
use crate::buoy::BuoyDirection;
use crate::mutation::mutants;

const REAL_TIME: &str = "\
#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) spec_3 (freq_3) ... >
2021 03 04 06 00 0.150 2.500 (0.100) 7.000 (0.200) 0.500 (0.300)
2021 03 04 05 00 9.999 1.000 (0.100) 1.250 (0.200) 0.250 (0.300)
";
const HISTORICAL: &str = "\
#YY  MM DD hh mm  .1000  .2000  .3000
2021 03 04 06 00   2.50   7.00   0.50
2021 03 04 05 00   1.00   1.25   0.25
";

fn time(text: &str) -> RecordTime {
    text.parse().unwrap()
}

/// Writes the files to a new folder and reads the first.
fn read(files: &[(&str, &str)], at: Option<&str>) -> Result<BuoySpectrum, InputError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    BuoySpectrum::read(&folder.path().join(files[0].0), at.map(time))
}

fn read_all(bytes: impl AsRef<[u8]>) -> Result<Vec<BuoySpectrum>, InputError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    BuoySpectrum::read_all(file.path())
}

/// The first record of both samples, with these directions.
fn first_record(directions: [Option<BuoyDirection>; 3]) -> BuoySpectrum {
    let bands = [(0.1, 2.5), (0.2, 7.0), (0.3, 0.5)].into_iter().zip(directions);
    let bands = bands.map(|((frequency_hz, density), direction)| BuoyBand { frequency_hz, density, direction });
    BuoySpectrum::new(time("2021-03-04T06:00"), bands.collect()).unwrap()
}

fn direction(alpha1_deg: f64, r1: Option<f64>, alpha2_deg: Option<f64>, r2: Option<f64>) -> Option<BuoyDirection> {
    Some(BuoyDirection { alpha1_deg, r1, alpha2_deg, r2 })
}

/// A real-time direction file of one record, at the samples' first time.
fn real_time(quantity: &str, [a, b, c]: [f64; 3]) -> String {
    format!("#YY MM DD hh mm {quantity}_1 (freq_1) ... >\n2021 03 04 06 00 {a} (0.100) {b} (0.200) {c} (0.300)\n")
}

/// A historical file of one record, at the samples' first time.
fn historical(values: &str) -> String {
    format!("#YY MM DD hh mm .1000 .2000 .3000\n2021 03 04 06 00 {values}\n")
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, InputError>, line: Option<usize>, cause: &str) -> InputError {
    let error = result.unwrap_err();
    assert!(error.line == line && error.cause.contains(cause), "{error}");
    error
}

#[test]
fn both_layouts_give_their_records_in_file_order() {
    for text in [REAL_TIME, HISTORICAL] {
        let heights: Vec<f64> = read_all(text).unwrap().iter().map(BuoySpectrum::significant_height).collect();
        assert!(heights.len() == 2 && (heights[0] - 4.0).abs() < 1e-9 && (heights[1] - 2.0).abs() < 1e-9);
        assert_eq!(read(&[("a", text)], None).unwrap(), first_record([None; 3]));
        assert_eq!(read(&[("a", text)], Some("2021-03-04T05:00")).unwrap().density(0.2), 1.25);
    }
}

#[test]
fn older_headers_are_read() {
    for (text, expected) in [
        ("YY MM DD hh .10 .20\n96 01 02 03 1.0 2.0", "1996-01-02T03:00"),
        ("YYYY MM DD hh .10 .20\n2003 01 02 03 1.0 2.0", "2003-01-02T03:00"),
        ("YYYY MM DD hh mm .10 .20\n2005 01 02 03 50 1.0 2.0", "2005-01-02T03:50"),
        ("#YY MM DD hh mm .10 .20\n#yr mo dy hr mn Hz Hz\n2008 01 02 03 50 1.0 2.0", "2008-01-02T03:50"),
        ("YY MM DD hh .10 .20\nyr mo dy hr Hz Hz\n08 01 02 03 1.0 2.0", "2008-01-02T03:00"),
    ] {
        let spectrum = read(&[("a", text)], None).unwrap();
        assert_eq!((spectrum.time(), spectrum.density(0.1), spectrum.density(0.2)), (time(expected), 1.0, 2.0));
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    for text in [REAL_TIME, HISTORICAL] {
        let separated = |by: &str| -> String {
            text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(by) + "\n").collect()
        };
        for saved in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            text.to_uppercase(),
            text.replace('.', ","),
            text.replace('(', "-").replace(')', ""),
            format!("2021 storm, station 7\n\n{}", text.replace('\n', "\n \n")),
            text.replace('\n', ",\n"),
            separated(",").replace("2021,", "2021.0,").replacen('\n', "\n-,,,,-,m2/Hz\n", 1),
            separated("\t"),
            separated(", "),
            separated(",").replace('\n', ",,\n,,,\n"),
            separated(";").replace('.', ","),
            separated("\",\"").lines().map(|line| format!("\"{line}\"\n")).collect(),
        ] {
            assert_eq!(read_all(&saved), Ok(read_all(text).unwrap()), "{saved}");
        }
    }
}

#[test]
fn joined_files_keep_their_own_bands() {
    let records = read_all(format!("YY MM DD hh .05 .15\n96 01 02 03 1.0 2.0\n{HISTORICAL}")).unwrap();
    assert_eq!(records.iter().map(BuoySpectrum::peak_frequency).collect::<Vec<_>>(), [0.15, 0.2, 0.2]);
}

#[test]
fn real_time_directions_are_found_in_any_case_and_may_have_gaps() {
    let files = [
        ("7.DATA_SPEC", REAL_TIME),
        ("7.SWDIR", &real_time("alpha1", [999.0, 200.0, 99.0])),
        ("7.swdir2", &real_time("alpha2", [999.0, 210.0, 999.0])),
        ("7.Swr1", &real_time("r1", [999.0, 0.75, 1.01])),
        ("7.swr2", &real_time("r2", [999.0, 0.5, 999.0])),
    ];
    let all = [None, direction(200.0, Some(0.75), Some(210.0), Some(0.5)), direction(99.0, Some(1.0), None, None)];
    assert_eq!(read(&files, None).unwrap(), first_record(all));
    let mean_only = [None, direction(200.0, None, None, None), direction(99.0, None, None, None)];
    assert_eq!(read(&files[..2], None).unwrap(), first_record(mean_only));
    assert_eq!(read(&files, Some("2021-03-04T05:00")).unwrap().spreading(0.2, 0.0), None);
}

#[test]
fn directions_are_matched_by_time_and_frequency() {
    let alpha1 = "YYYY MM DD hh .05 .1005 .25 .30\n2021 03 04 05 1 2 3 4\n2021 03 04 06 10 20 30 40\n";
    let expected = [direction(20.0, None, None, None), None, direction(40.0, None, None, None)];
    assert_eq!(read(&[("swden.txt", HISTORICAL), ("swdir.txt", alpha1)], None).unwrap(), first_record(expected));
}

#[test]
fn historical_directions_follow_both_namings_and_are_in_hundredths() {
    let expected = first_record([None, direction(200.0, Some(0.75), Some(210.0), Some(0.5)), None]);
    for (names, r1) in [
        (["99901w2021.txt", "99901d2021.txt", "99901i2021.txt", "99901j2021.txt", "99901k2021.txt"], "999 75 999"),
        (["a_swden_1.txt", "a_swdir_1.txt", "a_swdir2_1.txt", "a_swr1_1.txt", "a_swr2_1.txt"], "999 0.75 999"),
    ] {
        let texts = ["2.5 7 0.5", "999 200 999", "999 210 999", r1, "999 50 999"].map(historical);
        let files: Vec<(&str, &str)> = names.into_iter().zip(texts.iter().map(String::as_str)).collect();
        assert_eq!(read(&files, None).unwrap(), expected);
    }
}

#[test]
fn a_broken_direction_file_is_named() {
    for (text, line, cause) in [
        (real_time("alpha1", [10.0, 400.0, 30.0]), 2, "400, outside 0 to 360"),
        (real_time("r1", [0.1, 0.2, 0.3]), 1, "(r1), not mean direction"),
    ] {
        let error = assert_refused(read(&[("7.data_spec", REAL_TIME), ("7.swdir", &text)], None), Some(line), cause);
        assert!(error.file.ends_with("7.swdir"));
    }
}

#[test]
fn missing_records_are_skipped_and_cannot_be_asked_for() {
    for gap in ["999.00 999.00 999.00", "MM MM MM", "1.0 999.00 0.1", "9999 9999 9999", "99.00 99.00 99.00"] {
        let text = historical(gap) + "2021 03 04 07 00 1.0 99.00 0.1\n2021 03 04 01 00 1.0 2.0 0.1\n";
        assert_eq!(read(&[("a", &text)], None).unwrap().time(), time("2021-03-04T07:00"));
        assert_eq!(read_all(&text).unwrap().len(), 2);
        let error = assert_refused(read(&[("a", &text)], Some("2021-03-04T06:00")), Some(2), "missing");
        assert!(error.remedy.ends_with("2021-03-04T07:00 or 2021-03-04T01:00"), "{error}");
        assert_refused(read_all(historical(gap)), None, "every record");
    }
}

#[test]
fn an_absent_time_names_the_nearest_record_and_the_span() {
    let result = read(&[("a", REAL_TIME)], Some("2022-01-01T00:00"));
    let error = assert_refused(result, None, "from 2021-03-04T05:00 to 2021-03-04T06:00");
    assert!(error.remedy.ends_with(": 2021-03-04T06:00"), "{error}");
}

#[test]
fn a_broken_row_is_refused_at_its_line() {
    for (text, line, cause) in [
        (HISTORICAL.replace("   0.25", ""), 3, "2 values, but the header has 3"),
        (HISTORICAL.replace("7.00", "-7.00"), 2, "negative"),
        (HISTORICAL.replace("7.00", "NaN"), 2, "`NaN`"),
        (HISTORICAL.replace(".2000", ".4000"), 1, "0.3 Hz follows 0.4 Hz"),
        (HISTORICAL.replace(".3000", "1.7e308"), 1, "1.7e308 Hz"),
        (HISTORICAL.replace("7.00", &"7 ".repeat(40_000)), 2, "longer than 64 KiB"),
        (HISTORICAL.replace("03 04 05", "02 30 05"), 3, "the day is 30"),
        (HISTORICAL.replace("#YY", "#"), 2, "no header"),
        (REAL_TIME.replace(" 0.250 (0.300)", ""), 3, "2 of the 3 bands"),
        (REAL_TIME.replace(" 0.500 (0.300)", ""), 2, "2 of the 3 bands"),
        (REAL_TIME.replace("0.250 (0.300)", "0.250"), 3, "cut short"),
        (REAL_TIME.replace("0.250 (0.300)", "0.250 (0.3"), 3, "`(0.3`"),
        (REAL_TIME.replace("1.250 (0.200)", "1.250 (0.100)"), 3, "must rise"),
    ] {
        assert_refused(read_all(text), Some(line), cause);
    }
}

#[test]
fn another_kind_of_file_is_refused() {
    assert_refused(read_all("#YY MM DD hh mm WVHT SwH\n2021 03 04 06 00 1.5 1.0\n"), Some(1), "summary");
    assert_refused(read_all(real_time("alpha1", [1.0, 2.0, 3.0])), Some(1), "mean direction");
    assert_refused(read_all(historical("180 190 200")), None, "looks like a direction file");
    assert_refused(read(&[("99901k2021.txt", HISTORICAL)], None), None, "(r2)");
    assert_refused(read(&[("swdir2_2021.txt", HISTORICAL)], None), None, "(alpha2)");
    assert_refused(read_all([0x1f, 0x8b, 8, 0]), None, "gzip");
    assert_refused(read_all(b"\xff\xfe#\0Y\0Y\0"), None, "UTF-16");
    assert_refused(read_all("<html>Not found</html>"), None, "no header");
    assert_refused(read_all(""), None, "empty");
    assert!(read(&[("seabed2021.txt", HISTORICAL)], None).is_ok(), "not every d before a year means direction");
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn any_of_the_files_may_be_gzipped_on_disk_or_in_memory() {
    let expected = first_record([180.0, 190.0, 200.0].map(|alpha1| direction(alpha1, None, None, None)));
    let stored = |name: &str, text: &str| if name.ends_with(".gz") { gzip(text) } else { text.into() };
    for (density, alpha1) in [("txt.gz", "txt.gz"), ("txt", "txt.gz"), ("txt.gz", "txt")] {
        let (density, alpha1) = (format!("99901w2021.{density}"), format!("99901D2021.{alpha1}"));
        let (densities, directions) = (stored(&density, HISTORICAL), stored(&alpha1, &historical("180 190 200")));
        assert_eq!(BuoySpectrum::all_from_bytes(&density, &densities, &[(&alpha1, &directions)]).unwrap()[0], expected);

        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(&density), densities).unwrap();
        fs::write(folder.path().join(&alpha1), directions).unwrap();
        assert_eq!(BuoySpectrum::read(&folder.path().join(&density), None).unwrap(), expected);
    }
}

#[test]
fn a_gzip_whose_members_add_up_past_the_limit_is_refused() {
    assert_refused(read_all(gzip(&" ".repeat(1 << 20)).repeat(2000)), None, "more than 64 MiB");
}

#[test]
fn an_absent_or_oversized_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("7.data_spec");
    assert_refused(BuoySpectrum::read(&path, None), None, "cannot be read");
    assert_refused(BuoySpectrum::read(folder.path(), None), None, "not a regular file");
    File::create(&path).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_refused(BuoySpectrum::read(&path, None), None, "64 MiB");
}

#[test]
fn a_download_cut_anywhere_gives_true_records_or_an_error() {
    let whole = read_all(REAL_TIME).unwrap();
    let second_row = REAL_TIME.rfind("2021").unwrap();
    for end in 0..REAL_TIME.len() {
        // A lone row that is cut between bands has no neighbour to give it away.
        if let Ok(records) = read_all(&REAL_TIME[..end])
            && end >= second_row
        {
            assert!(whole.starts_with(&records), "cut at byte {end}");
        }
    }
}

#[test]
fn a_mutated_file_is_a_finite_sea_or_an_error_within_it() {
    let mut read_count = 0;
    for text in [REAL_TIME, HISTORICAL].into_iter().flat_map(|text| mutants(text, 1).take(150)) {
        match read_all(&text) {
            Ok(records) => {
                assert!(records.iter().all(|record| record.significant_height().is_finite()), "{text}");
                read_count += 1;
            }
            Err(error) => assert!(error.line <= Some(text.split(['\n', '\r']).count()), "{text}\n{error}"),
        }
    }
    assert!(read_count > 5);
}
