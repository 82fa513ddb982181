//! The description of the keys, which the editor and the schema share with the readers.

use limpid::scene::Scene;
use limpid_core::keys::{Control, Kind, Presence};

use crate::Folder;

/// Each key that has a value, with the headings and keys that it needs before it.
fn cases(heading: &str, before: &str, controls: &[Control]) -> Vec<(String, Control)> {
    let each = controls.iter().flat_map(|control| {
        let name = format!("{heading}.{}", control.key);
        let mut before = before.to_owned();
        if let Some((key, choices)) = control.only_for {
            before += &format!("{key} = '{}'\n", choices[choices.len() - 1].replace("mesh", "lake"));
        }
        match control.kind {
            Kind::Table(keys) | Kind::Tables(keys) => cases(&name, &format!("{before}[{}]\n", &name[1..]), keys),
            _ => vec![(before, *control)],
        }
    });
    each.collect()
}

#[test]
fn writing_a_default_changes_nothing() {
    let mut compared = 0;
    for (before, control) in
        cases("", "", Scene::CONTROLS).into_iter().filter(|it| it.1.presence == Presence::Defaulted)
    {
        let needs = [
            ("'lake'", "radius = 5\n"),
            ("'river'", "path = [[0, 0, 0], [9, 0, 0]]\n"),
            ("[terrain]", "procedural = 'harbour'\n"),
        ];
        let before =
            needs.iter().filter(|(sign, _)| before.contains(sign)).fold(before.clone(), |text, (_, key)| text + key);
        let ground = if before.contains("'flow'") { "terrain.procedural = 'gully'\n" } else { "" };
        let before = format!("{ground}{before}");
        // These two need files.
        if !["position", "flow_speed"].contains(&control.key) || control.only_for.is_none() && control.way == 0 {
            let before = before.replace("'hdr'", "'uniform'");
            if control.only_for == Some(("kind", &["hdr"])) {
                continue;
            }
            let [without, with] = [before.clone(), format!("{before}{} = {}", control.key, control.value)];
            assert!(Scene::parse(&with, "a.toml").unwrap() == Scene::parse(&without, "a.toml").unwrap(), "{with}");
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn the_schema_has_each_keys_type_default_and_unit() {
    let folder = Folder::with(&[]);
    let [scene, preset] =
        ["schema", "schema preset"].map(|it| serde_json::from_str::<serde_json::Value>(&folder.succeed(it)).unwrap());
    let range = &preset["properties"]["stylized"]["properties"]["caustic_range"];
    assert!(
        range["type"] == "number"
            && range["default"] == 6.76
            && range["description"].as_str().unwrap().ends_with("30 m.")
    );
    let water = &scene["properties"]["water"]["anyOf"][0]["items"];
    assert!(
        water["properties"]["stylized"] == preset["properties"]["stylized"] && water["additionalProperties"] == false
    );
    assert_eq!(water["properties"]["shape"]["enum"][2], "river");
}

#[test]
fn the_manuals_reference_is_up_to_date() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference.md")).unwrap();
    assert!(Folder::with(&[]).succeed("schema --markdown").lines().eq(page.lines()), "run `cargo xtask gallery`");
}
