//! The keys of a file, as a page of the manual.

use limpid_core::keys::{Control, Kind, Presence};

pub(super) fn reference(title: &str, controls: &[Control]) -> String {
    format!(
        "# {title} reference\n\n\
         `limpid schema --markdown` prints this page from the types that read the files. The usual range is that of the\n\
         editor's sliders, and a file may go beyond it. [Scenes and presets](scenes.md) has the rules and the limits.\n{}",
        sections("", controls)
    )
}

/// The plain keys of the table at `path`, and then each table within it.
fn sections(path: &str, controls: &[Control]) -> String {
    let (tables, plain): (Vec<&Control>, Vec<&Control>) = controls.iter().partition(|it| !it.keys().is_empty());
    let inner = tables.into_iter().map(|control| {
        let path = format!("{path}{}", control.key);
        let level = if path.contains('.') { "###" } else { "##" };
        let heading = if matches!(control.kind, Kind::Tables(_)) { format!("[[{path}]]") } else { format!("[{path}]") };
        format!("\n{level} `{heading}`\n\n{}\n{}", control.help, sections(&(path + "."), control.keys()))
    });
    let rows = plain.into_iter().map(|control| row(control, controls));
    ["\n| Key | Default | Usual range | Meaning |\n|---|---|---|---|\n".to_owned()]
        .into_iter()
        .chain(rows)
        .chain(inner)
        .collect()
}

fn row(control: &Control, others: &[Control]) -> String {
    let quoted = |names: &[&str]| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    let (Control { key, value, help, unit, .. }, [low, high]) = (control, control.span());
    let default = match control.presence {
        Presence::Defaulted => format!("`{value}`"),
        Presence::Optional => String::new(),
        Presence::Required => "Required".to_owned(),
    };
    let range = match control.kind {
        Kind::Number | Kind::Numbers | Kind::Vector(_) | Kind::Sizes(_) | Kind::Points(_) => {
            format!("{low} to {high} {unit}")
        }
        Kind::Choice(names) => quoted(names),
        _ => String::new(),
    };
    let rivals: Vec<&str> = others.iter().filter(|it| it.conflicts_with(control)).map(|it| it.key).collect();
    let only = control
        .only_for
        .map(|(key, choices)| format!(" Only where `{key}` is {}.", quoted(choices).replace(", ", " or ")));
    let not_with = (!rivals.is_empty()).then(|| format!(" Not with {}.", quoted(&rivals)));
    let notes: String = only.into_iter().chain(not_with).collect();
    format!("| `{key}` | {default} | {} | {help}{notes} |\n", range.trim_end())
}
