//! The presets that the editor carries.

use std::path::Path;

use limpid_core::format::Preset;
use limpid_core::keys::Control;
use toml_edit::DocumentMut;

use super::document::{Document, LOOK};
use super::tree;

/// A preset, with its picture and the wind that suits it.
pub struct Sample {
    /// The name of its files in `presets`.
    pub name: &'static str,
    /// The text of the preset.
    pub text: &'static str,
    /// A JPEG.
    pub(super) thumbnail: &'static [u8],
    /// The wind that suits it, on the Beaufort scale.
    pub force: f32,
}

macro_rules! samples {
    ($($name:literal: $force:literal),*) => {
        [$(Sample {
            name: $name,
            text: include_str!(concat!("../../presets/", $name, ".water.toml")),
            thumbnail: include_bytes!(concat!("../../presets/", $name, ".jpg")),
            force: $force,
        }),*]
    };
}

/// In the order shown.
pub static LIBRARY: [Sample; 8] = samples![
    "calm-lake": 1.0, "moderate-sea": 4.0, "storm": 9.0, "tropical-lagoon": 2.0,
    "muddy-river": 2.0, "swamp": 0.3, "pool": 0.6, "stylized": 2.0
];

impl Sample {
    pub(super) fn title(&self) -> String {
        super::form::title_of(self.name)
    }
}

/// How much of a preset a body takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Taking {
    /// Only the look. The scene keeps its own waves and wind.
    Look,
    LookAndSea,
}

impl Taking {
    /// The keys that it replaces.
    pub fn keys(self) -> Vec<Control> {
        LOOK.iter().copied().filter(|control| self == Self::LookAndSea || control.key != "waves").collect()
    }
}

impl Document {
    pub(super) fn apply(&mut self, body: usize, sample: &Sample, taking: Taking) {
        self.apply_text(body, sample.text, sample.force, taking);
    }

    /// Gives a body the blend of two samples.
    pub(super) fn apply_blend(&mut self, body: usize, [from, to]: [&Sample; 2], share: f32, taking: Taking) {
        if let [Ok(a), Ok(b)] = [from, to].map(|it| Preset::parse(it.text, Path::new(it.name))) {
            self.apply_text(body, &a.blend(&b, share).to_toml(), from.force + share * (to.force - from.force), taking);
        }
    }

    fn apply_text(&mut self, body: usize, text: &str, force: f32, taking: Taking) {
        let mut preset: DocumentMut = text.parse().unwrap_or_default();
        let is_ocean = self.shape_of(body) == "ocean";
        if let Some(waves) = tree::reach(preset.as_table_mut(), &[("waves", 0)]).filter(|_| !is_ocean) {
            waves.remove("swell");
        }
        self.take_preset_in(body);
        self.edit(&[("water", body)], |table| tree::lay(preset.as_table(), table, &taking.keys(), true));
        if taking == Taking::LookAndSea {
            self.set(&[("weather", 0)], "beaufort", tree::number(force.into()));
        }
    }

    pub(super) fn shape_of(&self, body: usize) -> String {
        let shape = self.value(&[("water", body)], "shape");
        shape.and_then(|it| Some(it.as_str()?.trim().to_lowercase())).unwrap_or_default()
    }
}
