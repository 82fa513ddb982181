use std::io::{self, Read};
use std::path::Path;

use limpid_core::InputError;

use super::points::Points;
use crate::mutation::mutants;

fn read(text: &str) -> Result<Vec<[f64; 3]>, InputError> {
    let points = Points::new(text.as_bytes(), Path::new("points.csv"))?;
    points.map(|point| point.map(|point| [point.position.x, point.position.y, point.seconds])).collect()
}

#[test]
fn every_spelling_gives_the_same_points() {
    for text in [
        "x,z,t\n1.5,-2,3\n4,5.125,6\n",
        "1.5,-2,3\n4,5.125,6",
        "\u{feff}1.5, −2, 3\r\n\r\n4, 5.125, 6\r\n",
        "x,z,t\r1.5,-2,3\r4,5.125,6\r",
        "T,name,Z,y,X\n3,\"a, b\nc\",-2,9,1.5\n6,,5.125,9,4",
        "Survey of 2020, north side\n,,\nx,z,t,\n1.5,-2,3,\n,,,\n4,5.125,6,\n",
        "x (m);z [m];Time (s)\n1,5;-2;3\n4;5,125;6",
        "x,z,t\nm,[m],s\n1.5,-2,3\n4,5.125,6",
        "x,z,t\n-,-,-\n1.5,-2,3\n4,5.125,6",
        "name;x;z;t\n[-];metres;\u{2013};sec\n----;---;---;---\na;1.5;-2;3\nb;4;5.125;6",
        "1,5\t-2\t3\n4\t5,125\t6",
        "x,z,t\n\"1,5\",-2,3\n4,\"5,125\",6",
        "# t,x,z\n3,1.5,-2\n# the second\n6,4,5.125e0",
        "time,x,z,t\n12:00,1.5,-2,3\n12:01,4,5.125,6",
    ] {
        assert_eq!(read(text), Ok(vec![[1.5, -2.0, 3.0], [4.0, 5.125, 6.0]]), "{text}");
    }
}

#[test]
fn three_decimals_are_a_fraction_where_the_file_says_nothing_else() {
    for text in ["x;z\n1,234;0", "x;z\n1.234;0", "x,z\n1.234,0"] {
        assert_eq!(read(text), Ok(vec![[1.234, 0.0, 0.0]]), "{text}");
    }
}

#[test]
fn a_file_may_have_no_points() {
    for text in ["", "\n\n", "x,z,t"] {
        assert_eq!(read(text), Ok(vec![]));
    }
}

#[test]
fn a_fault_is_reported_at_its_line() {
    for (text, line, cause) in [
        ("x,z,t\n\n\n1,two,3", 4, "`z` is `two`"),
        ("x,z,t\r\n1,2,3\r\n\r\n1,2,NaN\r\n", 4, "not a finite number"),
        ("x,z,t,note\n1,2,3,\"a\nb\"\ninf,2,3,\"c\nd\"", 4, "not a finite number"),
        ("x,z,t\n#N/A,2,3", 2, "not a finite number"),
        ("x,z,t\n1e30,2,3", 2, "out of range"),
        ("x,z,t\n1,2,1700000000000", 2, "out of range"),
        ("x,z,t\n1,2", 2, "`t` is missing"),
        ("x,z,t\n1,5,2,5,0", 2, "5 fields"),
        ("x\tz\n1,234\t0", 2, "fraction or thousands"),
        ("x;z\n1,5;1.234", 2, "fraction or thousands"),
        ("x,z,note\n1,2,\"open\n3,4,", 2, "never closed"),
        ("\"x,z\n1,2", 1, "never closed"),
        ("x,z,X\n1,2,3", 1, "more than one column"),
        ("\nx,y,t\n1,2,3", 2, "neither a header"),
        ("x (km),z (km)\n1,2", 1, "neither a header"),
        ("x,z\nft,ft\n1,2", 2, "`x` is `ft`"),
        ("x,z\n-,ft\n1,2", 2, "`x` is `-`"),
        ("x,z\n1,2\n-,-", 3, "`x` is `-`"),
        ("1,2,3,4", 1, "neither a header"),
        ("1,two,3\n1,2,3", 1, "`z` is `two`"),
        ("1,2,3\nx,z,t\n4,5,6", 2, "`x` is `x`"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn reading_goes_on_past_the_head() {
    let rows: String = (0..20_000).map(|row| format!("{row},0,0\r\n")).collect();
    assert!(read(&rows).unwrap().iter().map(|point| point[0]).eq((0..20_000).map(f64::from)));
    assert_eq!(read(&(rows + "?,0,0")).unwrap_err().line, Some(20_001));
}

#[test]
fn utf_16_is_named() {
    let wide: String = "x,z,t\n1,2,3\n".chars().flat_map(|character| [character, '\0']).collect();
    assert!(read(&wide).unwrap_err().cause.contains("UTF-16"));
}

#[test]
fn an_endless_row_is_refused() {
    let input = b"x,z,t\n1,2,3\n".as_slice().chain(io::repeat(b'1'));
    let error = Points::new(input, Path::new("points.csv")).unwrap().nth(1).unwrap().unwrap_err();
    assert!(error.line == Some(3) && error.cause.contains("4 MiB"), "{error}");
}

#[test]
fn a_mutated_file_gives_points_in_range_or_an_error_within_it() {
    let clean = ["x,z,t\n1.5,-2,3\n4,5.125,6\n", "Survey\r\nx (m);z;note\r\n1,5;2;\"a\nb\"\r\n", "1\t2\t3\n4\t5\t6"];
    let mut read_count = 0;
    for text in clean.into_iter().flat_map(|text| mutants(text, 1).take(200)) {
        match read(&text) {
            Ok(points) => {
                assert!(points.as_flattened().iter().all(|number| number.abs() <= 1e10), "{text}");
                read_count += 1;
            }
            Err(error) => assert!(error.line <= Some(text.split(['\n', '\r']).count()), "{text}\n{error}"),
        }
    }
    assert!(read_count > 10);
}
