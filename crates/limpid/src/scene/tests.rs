use bevy::math::{DVec3, Quat, Vec3};
use bevy_limpid::{Reflections, WaterInfluence, WaterQuality, Weather, WindField};
use limpid_core::{Course, Inland, InputError, Jerlov, Optics, SeaState, Wind};

use crate::mutation::mutants;
use crate::scene::*;

/// Paths in the text are relative to the crate's folder, so `Cargo.toml` is a file that exists.
const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/test.toml");

fn parse(text: &str) -> Result<Scene, InputError> {
    Scene::parse(text, PATH)
}

#[test]
fn an_empty_scene_has_no_sun_and_no_water() {
    let scene = parse("").unwrap();
    assert_eq!((scene.sky.kind, scene.sun, scene.ocean), (SkyKind::Atmosphere, None, None));
    assert_eq!((scene.weather.wind, scene.camera.antialiasing), (Wind::beaufort(4.0), Antialiasing::Msaa4));
}

#[test]
fn the_ocean_gets_the_scenes_wind() {
    let ocean = |weather: &str| {
        let water = "[[water]]\nlevel = -2\nseed = 18446744073709551615\noptics.jerlov = 'III'";
        parse(&format!("{water}\n[weather]\n{weather}")).unwrap().ocean.unwrap()
    };
    let state = SeaState { wind: Wind::beaufort(4.0).coming_from(10.0), ..SeaState::default() };
    let expected = Ocean {
        level: -2.0,
        seed: u64::MAX,
        state,
        optics: Optics::jerlov(Jerlov::III),
        density: 1025.0,
        look: Default::default(),
    };
    assert_eq!(ocean("wind_from_deg = 10\nrain_mm_per_hour = 0"), expected);
    assert_eq!(ocean("beaufort = 7.5").state.wind, Wind::beaufort(7.5));
    assert_eq!(ocean("wind_speed = 0").state.wind, Wind { speed: 0.0, from_deg: 270.0 });
}

#[test]
fn the_camera_keeps_millimetres_far_from_the_origin() {
    let text = "[camera]\nposition = [100000.001, 9, 0]\nlook_at = [100000.001, 0, 0]
        orthographic_height = 40\nantialiasing = 'TAA'\nexposure_ev100 = 12";
    let expected = Camera {
        position: DVec3::new(100_000.001, 9.0, 0.0),
        look_at: DVec3::new(100_000.001, 0.0, 0.0),
        fov_deg: 45.0,
        orthographic_height: Some(40.0),
        antialiasing: Antialiasing::Taa,
        exposure_ev100: Some(12.0),
    };
    assert_eq!(parse(text).unwrap().camera, expected);
}

#[test]
fn skies_and_lights_are_read() {
    let file = std::path::Path::new(PATH).with_file_name("Cargo.toml");
    let hdr = parse("sky = { kind = 'hdr', file = 'Cargo.toml', luminance = 0, rotation_deg = 90 }").unwrap();
    assert_eq!(hdr.sky, Sky { kind: SkyKind::Hdr, file, luminance: 0.0, rotation_deg: 90.0, ..Sky::default() });

    let text = "sky = { kind = 'uniform', color = '#00ff00' }\nsun = { elevation_deg = 0, azimuth_deg = 90 }
        [[light]]\nlook_at = [1, 0, 0]\nlumens = 7";
    let scene = parse(text).unwrap();
    assert_eq!(scene.sky, Sky { kind: SkyKind::Uniform, luminance: 1000.0, color: Vec3::Y, ..Sky::default() });
    assert!(scene.sun.unwrap().direction().abs_diff_eq(Vec3::X, 1e-6));
    let spot = Light { position: 3.0 * DVec3::Y, look_at: Some(DVec3::X), lumens: 7.0, color: Vec3::ONE };
    assert_eq!(scene.lights, [spot]);
}

#[test]
fn every_object_key_reaches_its_field() {
    let text = "[[object]]\nshape = 'sphere'\nsize = 2\nposition = [0, 1, 0]\nvelocity = [5, 0, 0]
        color = [0, 0, 1]\nroughness = 0.3\nemissive = [1000, 0, 0]\nopacity = 0.5
        [[object]]\nmodel = 'Cargo.toml'\n[[object]]\nrotation_deg = [90, 90, 0]";
    let [sphere, model, turned] = parse(text).unwrap().objects.try_into().unwrap();
    let expected = Object {
        shape: Shape::Sphere,
        model: None,
        size: Some(Vec3::splat(2.0)),
        position: DVec3::Y,
        rotation: Quat::IDENTITY,
        velocity: 5.0 * DVec3::X,
        color: Some(Vec3::Z),
        roughness: Some(0.3),
        emissive: 1000.0 * Vec3::X,
        opacity: 0.5,
        is_dry: false,
        is_ground: false,
        density: None,
        is_moored: false,
        disturbs: None,
    };
    assert_eq!(sphere, expected);
    assert!(matches!((model.shape, model.size), (Shape::Model(_), None)));
    assert_eq!((turned.shape, turned.size), (Shape::Box, Some(Vec3::ONE)));
    // About X, up goes to south; then about Y, south goes to east.
    assert!((turned.rotation * Vec3::Y).abs_diff_eq(Vec3::X, 1e-6));
}

#[test]
fn a_fault_is_reported_at_its_line() {
    for (text, line, message) in [
        ("[camera]\nfov = 30", 2, "nearest known key is `fov_deg`"),
        ("[[water]]\n[[objects]]", 2, "nearest known key is `object`"),
        ("[[water]]\n[waves]", 2, "[water.waves]"),
        ("[camera]\nfov_deg = 180", 2, "from 0.01 to 179"),
        ("[camera]\nfov_deg = 30\northographic_height = 9", 3, "conflicts"),
        ("[camera]\nposition = [1, 2, 3]\nlook_at = [1, 2, 3]", 3, "some other point"),
        ("[[camera]]", 1, "single brackets"),
        ("[[light]]\nlook_at = [0, 3, 0]", 2, "some other point"),
        ("[weather]\nwind_speed = 3\nbeaufort = 2", 3, "conflicts"),
        ("[weather]\nbeaufort = 13", 2, "from 0 to 12"),
        ("[weather]\n\nwind_speed = -1", 3, "from 0 to 100"),
        ("[sky]\nluminance = 5", 2, "add `kind = \"hdr\"` or `kind = \"uniform\"`"),
        ("[sky]\nkind = 'uniform'\nrotation_deg = 5", 3, "set `kind` to \"hdr\""),
        ("[quality]\nplanar_resolution = 0.5", 2, "add `reflections"),
        ("\n[sky]\nkind = 'hdr'", 2, "`file` is missing"),
        ("[sky]\nkind = 'hdr'\nfile = 'none.hdr'", 3, "none.hdr"),
        ("[[object]]\nmodel = 'src'", 2, "not a regular file"),
        ("[[object]]\nshape = 'box'\nmodel = 'Cargo.toml'", 3, "conflicts"),
        ("[[object]]\n[[object]]\nsize = [1, 0, 1]", 3, "out of range"),
        ("[[water]]\nseed = -1", 2, "whole number"),
        ("[[water]]\npreset = 'none.water.toml'", 2, "none.water.toml"),
        ("[[water]]\n\n[[water]]\nlevel = 2", 3, "second ocean"),
        ("[[water]]\nradius = 5", 2, "add `shape"),
        ("[[water]]\nshape = 'lake'\nradius = 0", 3, "out of range"),
        ("[[water]]\nshape = 'lake'\noutline = [[0, 0], [1, 1]]", 3, "out of range"),
        ("[[water]]\nshape = 'lake'\ncenter = [0, 0]", 1, "no basin"),
        ("[[water]]\nshape = 'river'", 1, "`path` is missing"),
        ("[[water]]\nshape = 'river'\npath = [[0, 0, 0], [9, 1, 0]]", 3, "from the source to the mouth"),
        ("[[water]]\nshape = 'flow'", 1, "holds no water"),
        ("[[water]]\nshape = 'flow'\ncenter = [5, 0]", 3, "no `size`"),
        ("terrain.procedural = 'gully'\n[[water]]\nshape = 'flow'\nspring = [{ position = [9e3, 0] }]", 4, "off the"),
        ("[[water]]\nshape = 'mesh'\nmodel = 'Cargo.toml'", 3, "cannot be used as a model"),
        ("[[shore_patch]]\nmaterial = 'ruble'", 2, "rubble"),
        ("[[influence]]\ncalm = 2", 2, "out of range"),
        ("[[influence]]\nmap = 'Cargo.toml'", 2, "cannot be used as a map"),
        ("[[water]]\n[water.stylized]\nfoam_range = -1", 3, "`foam_range` is -1"),
        ("[[object]]\ndensity = 0", 2, "out of range"),
        ("[[object]]\nmoored = true", 2, "a `density`"),
        ("[weather]\nrain_mm_per_hour = -5", 2, "out of range"),
        ("[weather]\nkind = 'fog'", 2, "\"overcast\""),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.line == Some(line) && error.to_string().contains(message), "{text}\n{error}");
    }
}

#[test]
fn a_list_may_reach_its_limit_but_not_pass_it() {
    assert_eq!(parse(&"[[light]]\n".repeat(10_000)).unwrap().lights.len(), 10_000);
    for (key, limit) in
        [("water", 10_000), ("influence", 10_000), ("shore_patch", 10_000), ("object", 100_000), ("light", 10_000)]
    {
        let error = parse(&format!("[[{key}]]\n").repeat(limit + 1)).unwrap_err();
        assert!(error.line == Some(limit + 1) && error.cause.contains(&format!("limit is {limit}")), "{error}");
    }
}

#[test]
fn a_mutated_scene_holds_no_nan_or_is_an_error_within_it() {
    let inland = "[[water]]\nshape='lake'\nradius=4\n[[water]]\nshape='river'\npath=[[0,2,-9],[3,1,0]]\nwidth=2
[[influence]]\nsize=9\nflow=[1,0]";
    // Ground takes too long to generate.
    let built_in = Scene::BUILT_IN.into_iter().map(|(_, text)| text).filter(|text| !text.contains("procedural"));
    let mut read_count = 0;
    for text in built_in.chain([inland]).flat_map(|text| mutants(text, 1).take(200)) {
        match parse(&text) {
            Ok(scene) => {
                // NaN is unequal to itself.
                assert_eq!(scene.clone(), scene, "{text}");
                read_count += 1;
            }
            Err(error) => assert!(error.line.is_some_and(|line| line <= text.lines().count()), "{text}\n{error}"),
        }
    }
    assert!(read_count > 50);
}

#[test]
fn only_a_box_that_stays_put_can_be_ground() {
    assert!(parse("[[object]]\nground = true").unwrap().objects[0].is_ground);
    assert!(parse("[[object]]\nground = false\nshape = 'sphere'").is_ok());
    for other in ["shape = 'sphere'", "density = 500", "velocity = [1, 0, 0]"] {
        let error = parse(&format!("[[object]]\nground = true\n{other}")).unwrap_err().to_string();
        assert!(error.contains("`ground` is for a box"), "{error}");
    }
}

#[test]
fn a_bodys_density_and_a_rivers_depth_reach_its_water() {
    let river = "[[water]]\nshape = 'river'\npath = [[0, 9, -20], [0, 8, 20]]";
    for (keys, densities, is_wet) in [("", [1025.0, 1000.0], true), ("density = 1240", [1240.0; 2], false)] {
        let depth = if is_wet { 4 } else { 1 };
        let scene = Scene::parse(&format!("[[water]]\n{keys}\n{river}\n{keys}\ndepth = {depth}"), "a.toml").unwrap();
        let waters = scene.waters().unwrap();
        assert!(waters.bodies().map(|(_, body, _)| body.density).eq(densities));
        assert_eq!(waters.at(0.0).depth(bevy::math::dvec3(0.0, 6.0, 0.0)).is_some(), is_wet);
    }
}

#[test]
fn a_scenes_defaults_are_those_of_the_plugin() {
    let scene = parse("[[water]]\nshape = 'river'\npath = [[0, 0, 0], [9, 0, 0]]\n[[influence]]").unwrap();
    let Inland::River(course) = &*scene.inland[0].body else { panic!() };
    assert_eq!(*course, Course { path: course.path.clone(), ..Course::default() });
    let (wind, influence) = (WindField::default(), WaterInfluence::default());
    assert_eq!((scene.gusts.gustiness, scene.gusts.size), (wind.gustiness, wind.size));
    assert_eq!(scene.influences[0].feather, influence.feather);
    assert_eq!((scene.weather, scene.quality), (Weather::default().over(0.0), WaterQuality::default()));
}

#[test]
fn a_headset_has_planar_reflections_to_set_the_resolution_of() {
    let quality = parse("quality = { tier = 'vr', planar_resolution = 0.5 }").unwrap().quality;
    assert!(matches!(quality.reflections, Reflections::Planar { resolution: 0.5, .. }));
}
