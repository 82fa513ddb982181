//! `limpid probe` from files to numbers.

use std::f64::consts::TAU;
use std::fs::File;
use std::process::Stdio;

use crate::{Folder, stderr};

const HEADER: &str = "x,z,t,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z,depth";

fn probe(scene: &str, points: &str) -> Vec<String> {
    let output = Folder::with(&[("sea.toml", scene), ("points.csv", points)]).succeed("probe sea.toml points.csv");
    assert_eq!(output.lines().next(), Some(HEADER));
    output.lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn still_water_lies_flat_at_its_level_and_points_are_echoed_in_full() {
    let rows = probe("weather.wind_speed = 0\n[[water]]\nlevel = 2.5", "z,x\n100000.0000001,-1.25");
    assert_eq!(rows, ["-1.25,100000.0000001,0,2.500000,0.000000,1.000000,0.000000,0.000000,0.000000,0.000000,"]);
}

#[test]
fn with_no_water_the_fields_are_empty() {
    assert_eq!(probe("format = 1", "1,2,3"), ["1,2,3,,,,,,,,"]);
}

#[test]
fn a_westerly_crest_travels_east_at_the_speed_of_its_wavelength() {
    let scene = "weather.wind_speed = 0\n[[water]]\nwaves.gerstner = [{ wavelength = 60, steepness = 0.05 }]";
    let wavenumber = TAU / 60.0;
    let speed = (9.81 / wavenumber).sqrt();
    let rows = probe(scene, &format!("{},7,2", 2.0 * speed));
    let fields: Vec<f64> = rows[0].split_terminator(',').map(|field| field.parse().unwrap()).collect();
    let expected = [0.05 / wavenumber, 0.0, 1.0, 0.0, 0.05 * speed, 0.0, 0.0];
    assert_eq!(fields.len(), 10);
    assert!(fields[3..].iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-3), "{rows:?}");
}

#[test]
fn rows_keep_their_order_and_do_not_affect_each_other() {
    let points = ["5,0,9", "1,2,0", "7,7,9", "1,2,-4", "1,2,0"];
    let together = probe("[[water]]", &points.join("\n"));
    assert_eq!(together, points.map(|point| probe("[[water]]", point).remove(0)));
    assert_ne!(together[1], probe("[[water]]\nseed = 2", points[1])[0]);
}

#[test]
fn points_come_from_standard_input_by_default() {
    let folder = Folder::with(&[("points.csv", "x,z,t\n1,2,3\n")]);
    let input = File::open(folder.0.path().join("points.csv")).unwrap();
    let output = folder.limpid("probe storm").stdin(input).output().unwrap();
    assert_eq!(stderr(&output), "");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), folder.succeed("probe storm points.csv"));
}

#[test]
fn a_time_column_under_another_name_gets_a_warning() {
    let output = Folder::with(&[("points.csv", "x,z,when\n1,2,3")]).limpid("probe calm points.csv").output().unwrap();
    assert!(output.status.success() && stderr(&output).contains("time 0"), "{}", stderr(&output));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    // Far more output than a pipe holds.
    let folder = Folder::with(&[("points.csv", &"1,2,3\n".repeat(20_000))]);
    let mut command = folder.limpid("probe calm points.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
}

#[test]
fn a_dry_object_has_no_water_in_it_wherever_it_has_moved_to() {
    let scene =
        "weather.beaufort = 1\n[[water]]\n[[object]]\nshape = 'cylinder'\nsize = 2\nvelocity = [5, 0, 0]\ndry = true";
    let folder = Folder::with(&[("sea.toml", scene), ("points.csv", "x,z,t\n0,0,0\n0.9,0.9,0\n0,0,1\n5.5,0,1\n")]);
    let output = folder.succeed("probe sea.toml points.csv");
    let is_dry: Vec<bool> = output.lines().skip(1).map(|row| row.ends_with(",,,,,,,")).collect();
    assert_eq!(is_dry, [true, false, false, true]);
}

#[test]
fn depth_comes_from_the_terrain_with_north_first_and_is_empty_on_land_and_in_holes() {
    let grid = "ncols 3\nnrows 4\ncellsize 10\nnodata_value 999\n-8 -8 -8\n-4 -4 999\n-2 -2 -2\n6 6 6\n";
    let scene = "weather.beaufort = 0\nterrain.file = 'bed.asc'\n[[water]]\nlevel = 1";
    let points = "x,z\n0,-15\n-5,0\n10,-5\n0,14\n0,-40";
    let output = Folder::with(&[("sea.toml", scene), ("bed.asc", grid), ("points.csv", points)])
        .succeed("probe sea.toml points.csv");
    let fields =
        output.lines().skip(1).map(|row| [3, 10].map(|column| row.split(',').nth(column).unwrap().parse::<f32>().ok()));
    let expected = [[Some(1.0), Some(9.0)], [Some(1.0), Some(4.0)], [Some(1.0), None], [None, None], [Some(1.0), None]];
    assert_eq!(fields.collect::<Vec<_>>(), expected);
}

#[test]
fn a_model_shapes_a_pool() {
    let model = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[-4,0,-4],"max":[4,0,4]}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"pool.bin","byteLength":36}]}"#;
    let scene = "weather.beaufort = 0\n[[water]]\nshape = 'mesh'\nmodel = 'pool.gltf'\nposition = [10, 7, 0]";
    let folder = Folder::with(&[("sea.toml", scene), ("pool.gltf", model), ("points.csv", "x,z\n9,-1\n11,1")]);
    let corners: [f32; 9] = [-4.0, 0.0, -4.0, -4.0, 0.0, 4.0, 4.0, 0.0, -4.0];
    std::fs::write(folder.0.path().join("pool.bin"), corners.map(f32::to_le_bytes).as_flattened()).unwrap();
    let output = folder.succeed("probe sea.toml points.csv");
    assert_eq!(output.lines().skip(1).map(|row| row.split(',').nth(3).unwrap()).collect::<Vec<_>>(), ["7.000000", ""]);
}

#[test]
fn what_is_logged_to_a_pipe_has_no_colour_codes() {
    // Loading a model starts Bevy, which logs.
    let folder = Folder::with(&[
        ("sea.toml", "[[water]]\n[[object]]\nmodel = 'a.gltf'\ndry = true"),
        ("a.gltf", "{}"),
        ("points.csv", "0,0,0"),
    ]);
    let output = folder.limpid("probe sea.toml points.csv").env("RUST_LOG", "debug").env_remove("NO_COLOR").output();
    let log = stderr(&output.unwrap());
    assert!(log.contains("DEBUG") && !log.contains('\u{1b}'), "{log}");
}
