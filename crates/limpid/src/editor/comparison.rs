//! Two presets in the same view, with a wipe between them.

use std::fs::OpenOptions;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use bevy_egui::egui::{ComboBox, Ui};

use super::browser::Purpose;
use super::document::Document;
use super::form::labelled;
use super::{Editor, LIBRARY, Tab};
use crate::failure::Failure;

/// Picks are added to this file, beside the scene.
const LOG: &str = "limpid-picks.jsonl";

#[derive(Clone, PartialEq)]
enum Entrant {
    Edited,
    Sample(usize),
    File(PathBuf),
}

pub(super) struct Comparison {
    entrants: [Entrant; 2],
    /// The share of the picture's width that shows the left side.
    pub wipe: f32,
    is_blind: bool,
    is_swapped: bool,
    /// How many times each of the two presets was picked.
    wins: [u32; 2],
}

impl Default for Comparison {
    fn default() -> Self {
        Self {
            entrants: [Entrant::Edited, Entrant::Sample(3)],
            wipe: 0.5,
            is_blind: false,
            is_swapped: false,
            wins: [0; 2],
        }
    }
}

impl Entrant {
    fn name(&self) -> String {
        match self {
            Self::Edited => "As edited".to_owned(),
            Self::Sample(index) => LIBRARY[*index].title(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }
}

impl Comparison {
    pub fn choose_file(&mut self, side: usize, path: PathBuf) {
        (self.entrants[side], self.wins) = (Entrant::File(path), [0; 2]);
    }

    /// The index of the preset shown on a side. Side 0 is the left, and 1 the right.
    pub fn entrant_on(&self, side: usize) -> usize {
        side ^ usize::from(self.is_swapped)
    }

    pub fn caption(&self, side: usize) -> String {
        if self.is_blind { ["Left", "Right"][side].to_owned() } else { self.entrants[side].name() }
    }

    fn shuffle(&mut self) {
        self.is_swapped = self.is_blind && RandomState::new().hash_one(()).is_multiple_of(2);
    }
}

impl Editor {
    /// Whether the picture is two stills.
    pub(crate) fn is_comparing(&self) -> bool {
        self.tab == Tab::Compare && self.body_count() > 0
    }

    /// The text of the scene to draw: the document's, or during a comparison that of one of the two presets.
    pub fn text_to_show(&self, entrant: usize) -> String {
        let copy = self.is_comparing().then(|| Document::new(self.document.text.clone(), self.document.disk.clone()));
        let Some(Ok(mut copy)) = copy else { return self.document.text.clone() };
        match &self.comparison.entrants[entrant] {
            Entrant::Edited => {}
            Entrant::Sample(index) => copy.apply(self.body, &LIBRARY[*index], self.taking),
            Entrant::File(path) => copy.link(self.body, path, self.taking),
        }
        copy.text
    }

    pub(super) fn comparison_panel(&mut self, ui: &mut Ui) {
        ui.label("Two presets at the same moment. Drag the line in the picture to wipe between them.");
        ui.add_space(4.0);
        for (side, title) in ["A", "B"].into_iter().enumerate() {
            let before = self.comparison.entrants[side].clone();
            labelled(
                ui,
                title,
                |ui| _ = ui.label("One of the two presets."),
                |ui| {
                    ComboBox::from_id_salt(title).selected_text(before.name()).height(400.0).show_ui(ui, |ui| {
                        for entrant in [Entrant::Edited].into_iter().chain((0..LIBRARY.len()).map(Entrant::Sample)) {
                            let name = entrant.name();
                            ui.selectable_value(&mut self.comparison.entrants[side], entrant, name);
                        }
                        if ui.selectable_label(false, "A file…").clicked() {
                            self.browse(Purpose::Side(side));
                        }
                    });
                },
            );
            if self.comparison.entrants[side] != before {
                self.comparison.wins = [0; 2];
            }
        }
        self.choose_taking(ui);
        if ui.checkbox(&mut self.comparison.is_blind, "Blind: hide and shuffle the sides").changed() {
            self.comparison.shuffle();
        }
        if self.comparison.is_blind {
            ui.horizontal(|ui| {
                for (side, text) in ["Left is better", "Right is better"].into_iter().enumerate() {
                    if ui.button(text).clicked() {
                        let recorded = self.record_pick(side);
                        self.report(recorded);
                    }
                }
            });
            ui.weak(format!(
                "{} picks so far, added to {LOG}. Untick Blind for the score.",
                self.comparison.wins.iter().sum::<u32>()
            ));
        } else if self.comparison.wins != [0; 2] {
            for (entrant, wins) in self.comparison.entrants.iter().zip(self.comparison.wins) {
                ui.label(format!("{}: picked {wins} times", entrant.name()));
            }
        }
    }

    fn record_pick(&mut self, side: usize) -> Result<(), Failure> {
        let (comparison, path) = (&mut self.comparison, self.document.path().with_file_name(LOG));
        let name = |side: usize| comparison.entrants[comparison.entrant_on(side)].name();
        let line = serde_json::json!({
            "unix_seconds": UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            "scene": self.document.path().file_name().unwrap_or_default().to_string_lossy(),
            "left": name(0), "right": name(1), "picked": name(side),
        });
        let log = OpenOptions::new().create(true).append(true).open(&path);
        let written = log.and_then(|mut log| log.write_all(format!("{line}\n").as_bytes()));
        written.map_err(|error| Failure::other(format!("cannot write `{}`: {error}", path.display())))?;
        comparison.wins[comparison.entrant_on(side)] += 1;
        comparison.shuffle();
        Ok(())
    }
}
