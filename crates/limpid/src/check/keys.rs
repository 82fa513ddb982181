//! Checks every key of a file. The scene's reader stops at the first fault, and this does not.

use limpid_core::keys::{Control, Kind, Table, Value};

use super::Findings;
use super::textures::Uses;

/// The tables in which a number outside its usual range gets a warning. A position or a size can be anything.
const JUDGED_TABLES: [&str; 7] = ["optics", "stylized", "overrides", "waves", "swell", "quality", "weather"];

pub(super) fn check(table: Table, controls: &[Control], findings: &mut Findings, uses: &mut Uses) {
    for (control, value) in controls.iter().filter_map(|control| Some((control, table.get(control.key)?))) {
        match control.kind {
            Kind::File => match value.file() {
                Ok(path) if control.key.ends_with("map") => uses.add_map(&path),
                Ok(path) if control.key == "preset" => {
                    if let Err(error) = super::check_preset(&path, findings, uses) {
                        findings.refuse("invalid", error);
                    }
                }
                Ok(_) => {}
                Err(error) => findings.refuse("missing-file", error),
            },
            Kind::Table(keys) | Kind::Tables(keys) => {
                for inner in table.tables(control.key, Ok).unwrap_or_default() {
                    check(inner, keys, findings, uses);
                    if JUDGED_TABLES.contains(&control.key) {
                        keys.iter().for_each(|key| _ = inner.get(key.key).map(|it| check_range(it, key, findings)));
                    }
                }
            }
            _ => {}
        }
    }
}

fn check_range(value: Value, control: &Control, findings: &mut Findings) {
    let ([low, high], key) = (control.span(), control.key);
    let is_judged = control.kind == Kind::Number && control.unit != "°";
    if let Some(number) = value.number().ok().filter(|number| is_judged && !(low..=high).contains(number)) {
        let remedy = format!("keep it from {low} to {high} {}", control.unit);
        findings.warn("range", value.error(format!("`{key}` is {number}, outside its usual range"), remedy.trim_end()));
    }
}
