//! Every key of a scene, changed through the editor's document while one renderer draws.

use std::fs::{self, File};

use image::codecs::hdr::HdrEncoder;
use image::{GrayImage, Rgb, RgbImage};
use limpid::editor::{Document, Editor};
use limpid::failure::Failure;
use limpid::render::{Renderer, Size};
use limpid::scene::Scene;
use limpid_core::keys::{Control, Kind, Presence};
use toml_edit::Value;

use crate::Folder;
use crate::flip::flip;
use crate::tolerance::assert_within;

/// Bevy's atmosphere is slow on a software driver, so it is only one of the changes.
const BASE: &str = "sky.kind = 'uniform'\n[sun]\n[[water]]\n[[object]]\n";
const TETRAHEDRON: &str = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":12,"type":"VEC3","min":[0,0,0],"max":[2,2,2]}],
    "bufferViews":[{"buffer":0,"byteLength":144}],"buffers":[{"uri":"model.bin","byteLength":144}]}"#;

type Place = Vec<(&'static str, usize)>;

fn folder_of_files() -> Folder {
    let buoy = "#YY MM DD hh mm .1000 .2000 .3000\n2020 06 08 02 50 1 2 0.5\n2020 06 08 03 50 2.5 3 0.5\n";
    let folder = Folder::with(&[
        ("sea.toml", BASE),
        ("a.water.toml", "optics.jerlov = '5C'"),
        ("buoy.txt", buoy),
        ("model.gltf", TETRAHEDRON),
    ]);
    let path = |name| folder.0.path().join(name);
    let corners = [[0.0_f32, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 2.0]];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].map(|corner| corners[corner].map(f32::to_le_bytes));
    fs::write(path("model.bin"), faces.as_flattened().as_flattened()).unwrap();
    RgbImage::from_fn(4, 4, |x, y| Rgb([60 * x as u8, 60 * y as u8, 255])).save(path("map.png")).unwrap();
    GrayImage::from_fn(9, 9, |x, _| [25 * x as u8].into()).save(path("ground.png")).unwrap();
    for (name, [red, green, blue]) in [("terrarium.png", [127, 255, 0]), ("mapbox.png", [1, 134, 150])] {
        RgbImage::from_fn(9, 9, |x, _| Rgb([red, green, blue + 10 * x as u8])).save(path(name)).unwrap();
    }
    for (name, bytes) in [("u8.raw", 1), ("u16.raw", 2), ("i16.raw", 2), ("f32.raw", 4)] {
        fs::write(path(name), vec![0; 9 * 9 * bytes]).unwrap();
    }
    HdrEncoder::new(File::create(path("sky.hdr")).unwrap()).encode(&[Rgb([0.0, 1.0, 0.0]); 32], 8, 4).unwrap();
    folder
}

/// The values to try: every choice, or else one that is not the default.
fn values_of(table: &str, control: &Control) -> Vec<Value> {
    let ([low, high], start) = (control.span().map(f64::from), control.value.parse::<Value>());
    let moved = |value: &Value| {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap();
        Value::from(number + 0.02 * (if number < high { high } else { low } - number))
    };
    vec![match (control.kind, table, control.key) {
        (Kind::Choice(names), ..) => return names.iter().map(|&name| name.into()).collect(),
        (Kind::Flag, ..) => return vec![true.into(), false.into()],
        (Kind::File, "sky", _) => "sky.hdr".into(),
        (Kind::File, "terrain", _) => "ground.png".into(),
        (Kind::File, "buoy", _) => "buoy.txt".into(),
        (Kind::File, _, "model") => "model.gltf".into(),
        (Kind::File, _, "preset") => "a.water.toml".into(),
        (Kind::File, ..) => "map.png".into(),
        (_, "terrain", "samples") => Value::from_iter([9, 9]),
        (Kind::Whole, _, "seed") => 2.into(),
        (Kind::Color, ..) => "#336699".into(),
        (Kind::Number | Kind::Vector(_) | Kind::Sizes(_), ..) => match start.unwrap() {
            Value::Array(all) => all.iter().map(moved).collect(),
            one => moved(&one),
        },
        _ => start.unwrap(),
    }]
}

/// Sets a key, and the others that it needs, for which the panels would ask.
fn set_with_needs(document: &mut Document, place: &Place, controls: &[Control], control: &Control, value: &Value) {
    let table = place.last().map_or("", |step| step.0);
    if let Some((key, choices)) = control.only_for {
        document.set(place, key, choices[0]);
    }
    document.set(place, control.key, value.clone());
    let choice = control.only_for.map(|(_, choices)| choices[0]).or(value.as_str()).unwrap_or_default();
    let applies = |other: &Control| other.only_for.is_none_or(|(_, choices)| choices.contains(&choice));
    let needed = match (table, control.key, choice) {
        ("terrain", "procedural" | "seed", _) => vec!["procedural"],
        ("terrain", ..) => vec!["file", "heights"],
        ("water", key, "lake") if key != "outline" => vec!["radius"],
        ("optics", "absorption" | "scattering", _) => vec!["absorption", "scattering"],
        ("object", "moored", _) => vec!["density"],
        ("influence", "flow_speed", _) => vec!["flow_map"],
        _ => controls.iter().filter(|it| it.presence == Presence::Required && applies(it)).map(|it| it.key).collect(),
    };
    for other in controls.iter().filter(|other| other.key != control.key && needed.contains(&other.key)) {
        document.set(place, other.key, values_of(table, other).remove(0));
    }
    match control.key {
        "encoding" => document.set(place, "file", format!("{choice}.png")),
        "sample_type" => document.set(place, "file", format!("{choice}.raw")),
        "byte_order" => document.set(place, "file", "u16.raw"),
        _ => {}
    }
    if choice == "flow" || ["spring", "fill"].contains(&table) {
        document.set(&[("water", 0)], "shape", "flow");
        document.set(&[("terrain", 0)], "file", "ground.png");
        document.set(&[("terrain", 0)], "heights", Value::from_iter([0, 1]));
    }
    if choice == "valley" {
        document.set(&[("water", 0)], "shape", "river");
    }
}

/// Adds the document's text after each change to each key under `place`. Each is undone before the next is made.
fn change_every_key(document: &mut Document, place: &Place, controls: &[Control], texts: &mut Vec<String>) {
    let table = place.last().map_or("", |step| step.0);
    for control in controls {
        if !control.keys().is_empty() {
            change_every_key(document, &[&place[..], &[(control.key, 0)]].concat(), control.keys(), texts);
            continue;
        }
        for value in values_of(table, control) {
            set_with_needs(document, place, controls, control, &value);
            texts.push(document.text().to_owned());
            document.undo();
        }
    }
}

struct Studio {
    renderer: Renderer,
    scene: Scene,
}

impl Studio {
    /// Changes the scene as the editor does, and draws a whole frame.
    fn show(&mut self, mut scene: Scene) -> Result<(), Failure> {
        self.renderer.change(&self.scene, &mut scene)?;
        self.scene = scene;
        self.renderer.advance_to(self.renderer.time() + 1.0 / 60.0);
        self.renderer.draw()
    }
}

#[test]
fn every_key_can_be_changed_live_and_each_sky_is_the_same_whatever_came_before() {
    let folder = folder_of_files();
    let path = folder.0.path().join("sea.toml");
    let (mut document, mut texts) = (Editor::open(&path).unwrap().document, Vec::new());
    change_every_key(&mut document, &Vec::new(), Scene::CONTROLS, &mut texts);
    let parse = |text: &str| Scene::parse(text, &path).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut scenes: Vec<(Scene, &String)> = texts.iter().map(|text| (parse(text), text)).collect();
    scenes.dedup_by(|a, b| a.0 == b.0);

    let scene = parse(BASE);
    let mut studio = Studio { renderer: Renderer::new(&scene, Size::new(32, 18).unwrap()).unwrap(), scene };
    crate::shadows::plugin(studio.renderer.app_mut());
    for (scene, text) in scenes {
        // A panic within Bevy does not say which change it came from.
        println!("{text:?}");
        studio.show(scene).unwrap();
    }

    // The mirror's camera has an atmosphere of its own to lose.
    document.set(&[("quality", 0)], "reflections", "planar");
    let kinds = ["uniform", "atmosphere", "hdr", "atmosphere", "uniform", "hdr"];
    let pictures = kinds.map(|kind| {
        document.set(&[("sky", 0)], "kind", kind);
        if kind == "hdr" {
            document.set(&[("sky", 0)], "file", "sky.hdr");
        }
        studio.show(parse(document.text())).unwrap();
        studio.renderer.set_time(0.0);
        studio.renderer.picture().unwrap()
    });
    for (later, picture) in pictures.iter().enumerate() {
        for earlier in 0..later {
            let error = flip(&pictures[earlier], picture)[0];
            let range = if kinds[earlier] == kinds[later] { 0.0..=0.02 } else { 0.1..=1.0 };
            assert_within(&format!("FLIP of pictures {earlier} and {later}"), error, range);
        }
    }
}
