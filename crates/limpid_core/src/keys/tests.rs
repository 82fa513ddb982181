use std::path::Path;

use glam::DVec2;

use super::*;
use crate::{InputError, choices, keys};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Lake,
    River,
}
choices!(Shape { "lake" => Self::Lake, "river" => Self::River });

keys! {
    #[derive(Clone, Debug, PartialEq)]
    struct Spring {
        /// Where
        /// it is.
        position: DVec2, "m", required("[3, 4]"), coordinates();
    }
}

keys! {
    #[derive(Clone, Debug, PartialEq)]
    struct Water {
        /// Its kind.
        shape: Shape = "lake";
        ["Flow"]
        /// At each point.
        width: Vec<f32> = 10, "m", limits(0.1, 50.0), only_for("shape", &["river"]);
        /// Its sources.
        springs: Vec<Spring>, key("spring");
    }
}

fn read(text: &str) -> Result<Water, InputError> {
    Water::from_table(Document::parse(text, Path::new("a.toml"))?.root())
}

#[test]
fn a_declaration_makes_its_controls() {
    let [shape, width, spring] = Water::CONTROLS;
    assert_eq!((shape.kind, shape.value, shape.group), (Kind::Choice(&["lake", "river"]), "\"lake\"", ""));
    assert_eq!((width.kind, width.unit, width.span(), width.group), (Kind::Numbers, "m", [0.1, 50.0], "Flow"));
    assert_eq!((spring.key, spring.keys()[0].help), ("spring", "Where it is."));
}

#[test]
fn one_number_or_one_table_is_a_list_of_one() {
    assert_eq!(read("").unwrap().width, [10.0]);
    assert_eq!(read("shape = 'River'\nwidth = [6, 8]").unwrap().width, [6.0, 8.0]);
    assert_eq!(read("spring.position = [1, 2]").unwrap().springs, [Spring { position: DVec2::new(1.0, 2.0) }]);
}

#[test]
fn a_declarations_rules_hold_for_files_and_for_programs() {
    for (text, line, message) in [
        ("shape = 'river'\nwidth = [6,\n51]", 3, "from 0.1 to 50"),
        ("\nwidth = 6", 2, "add `shape = \"river\"`"),
        ("shape = 'lake'\nwidth = 6", 2, "set `shape` to \"river\""),
        ("spring = [\n{ position = [0, 0] },\n{},\n]", 3, "add `position = [3, 4]`"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line == Some(line) && error.to_string().contains(message), "{error}");
    }
    assert_eq!(Water { width: vec![1.0, f32::NAN], ..Water::default() }.validate().unwrap_err().field, "width");
    let springs = vec![Spring { position: DVec2::splat(2e9) }];
    assert_eq!(Water { springs, ..Water::default() }.validate().unwrap_err().field, "position");
}
