//! `limpid schema`: the JSON Schema of scenes or presets, from the [`Control`]s that their readers use.

mod reference;

use clap::{Args, ValueEnum};
use limpid_core::format::Preset;
use limpid_core::keys::{Control, Kind, Presence};
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::saving::print;
use crate::scene::Scene;

/// The arguments of `limpid schema`.
#[derive(Args, Debug)]
pub(crate) struct SchemaArgs {
    /// Which kind of file
    #[arg(value_enum, default_value_t)]
    pub file: FileKind,
    /// Prints the keys as Markdown tables instead
    #[arg(long)]
    pub markdown: bool,
}

/// A kind of file.
#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum FileKind {
    /// A scene
    #[default]
    Scene,
    /// A `.water.toml` preset
    Preset,
}

/// Prints the schema.
pub(crate) fn run(args: SchemaArgs) -> Result<(), Failure> {
    let (title, controls): (&str, &[Control]) = match args.file {
        FileKind::Scene => ("Limpid scene", Scene::CONTROLS),
        FileKind::Preset => ("Limpid preset", Preset::CONTROLS),
    };
    if args.markdown {
        return print(&reference::reference(title, controls));
    }
    let mut schema = table(controls);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    print(&format!("{schema:#}\n"))
}

fn table(controls: &[Control]) -> Value {
    let properties: Map<String, Value> = controls.iter().map(|it| (it.key.to_owned(), property(it))).collect();
    let required =
        controls.iter().filter(|it| it.presence == Presence::Required && it.only_for.is_none() && it.way == 0);
    let required: Vec<&str> = required.map(|it| it.key).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn property(control: &Control) -> Value {
    let number = json!({ "type": "number" });
    let vector = |length: usize| json!({ "type": "array", "items": number, "minItems": length, "maxItems": length });
    let mut schema = match control.kind {
        Kind::Number => number.clone(),
        Kind::Numbers => json!({ "anyOf": [{ "type": "array", "items": number }, number] }),
        Kind::Whole => json!({ "type": "integer", "minimum": 0 }),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Color => json!({ "anyOf": [{ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }, vector(3)] }),
        Kind::Vector(length) => vector(length),
        Kind::Sizes(length) => json!({ "anyOf": [vector(length), number] }),
        Kind::Points(length) => json!({ "type": "array", "items": vector(length) }),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::File | Kind::Time => json!({ "type": "string" }),
        Kind::Table(keys) => table(keys),
        Kind::Tables(keys) => json!({ "anyOf": [{ "type": "array", "items": table(keys) }, table(keys)] }),
    };
    let [low, high] = control.span();
    schema["description"] = match (control.kind, control.unit) {
        (Kind::Number, unit) => format!("{} Usually {low} to {}.", control.help, format!("{high} {unit}").trim_end()),
        (_, "") => control.help.to_owned(),
        (_, unit) => format!("{} In {unit}.", control.help),
    }
    .into();
    if let Ok(value) = control.value.parse::<toml::Value>() {
        match control.presence {
            Presence::Defaulted => schema["default"] = json!(value),
            Presence::Optional | Presence::Required => schema["examples"] = json!([value]),
        }
    }
    schema
}
