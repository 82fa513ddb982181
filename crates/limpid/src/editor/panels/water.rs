//! The panel of one body of water: presets first, and then its keys.

use bevy_egui::egui::{CollapsingHeader, ComboBox, Image, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use limpid_core::keys::Control;

use crate::editor::form::labelled;
use crate::editor::library::Taking;
use crate::editor::{Editor, LIBRARY, Live, tree, widgets};

/// Columns in the grid of the library's thumbnails.
const COLUMNS: usize = 4;
const SHARE: Control = Control::of::<f32>("share", "From the first preset, at 0, to the second.").limits(0.0, 1.0);

impl Editor {
    pub(super) fn water_panel(&mut self, ui: &mut Ui, live: &Live) {
        self.choose_body(ui);
        if self.body_count() == 0 {
            return;
        }
        let place = [("water", self.body)];
        self.library(ui);
        self.choose_taking(ui);
        self.blender(ui);
        ui.separator();

        let is_stylized = self.document.is_painted(self.body);
        labelled(
            ui,
            "Look",
            |ui| _ = ui.label("Light that is simulated, or colours that are painted."),
            |ui| {
                for (name, is_painted) in [("Physical", false), ("Stylized", true)] {
                    if ui.selectable_label(is_painted == is_stylized, name).clicked() && is_painted != is_stylized {
                        self.document.set_painted(self.body, is_painted);
                    }
                }
            },
        );
        self.wind_force(ui, live);
        let look = if self.document.is_painted(self.body) { "stylized" } else { "optics" };
        self.form(ui, &tree::within(&place, look, 0));
        ui.separator();
        self.entries(ui, &place, if look == "optics" { &["waves", "overrides"] } else { &["waves"] });
        let is_bounded = self.document.shape_of(self.body) != "ocean";
        CollapsingHeader::new(RichText::new("Shape").strong()).id_salt(is_bounded).default_open(is_bounded).show(
            ui,
            |ui| {
                for control in self.keys_shown(ui, &place, |it| it.group == "Shape") {
                    self.entry(ui, &place, &control);
                }
            },
        );
    }

    fn choose_body(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (count, document) = (self.body_count(), &self.document);
            let name = |body: usize| format!("{}. {}", body + 1, document.shape_of(body));
            if count > 0 {
                ComboBox::from_id_salt("body").show_index(ui, &mut self.body, count, name);
            }
            let has_ocean = (0..count).any(|body| self.document.shape_of(body) == "ocean");
            ui.menu_button("Add water", |ui| {
                for shape in ["ocean", "lake", "river", "flow"].into_iter().skip(has_ocean.into()) {
                    let has_ground = self.document.own(&[], "terrain").is_some();
                    let button = ui.add_enabled(shape != "flow" || has_ground, bevy_egui::egui::Button::new(shape));
                    if button.on_disabled_hover_text("A flow needs a terrain to run over.").clicked() {
                        self.add_body(shape);
                    }
                }
            });
            if count > 0 && ui.button("Remove").clicked() {
                self.document.remove_item(&[], "water", self.body);
                self.body = 0;
            }
        });
    }

    /// Adds a body where the camera looks, a little above any water there.
    fn add_body(&mut self, shape: &str) {
        let (place, at) = (self.add_item(&[], "water"), self.focus.round().with_y(self.focus.y.max(0.0).round() + 1.0));
        self.body = place[0].1;
        self.document.set(&place, "shape", shape);
        if shape == "lake" {
            self.document.set(&place, "center", tree::list([at.x, at.z]));
            self.document.set(&place, "radius", 8);
            self.document.set(&place, "level", tree::number(at.y));
        } else if shape == "river" {
            let path = [[0.0, 0.5, -30.0], [5.0, 0.0, 0.0], [0.0, -0.5, 30.0]]
                .map(|it| tree::list((at + bevy::math::DVec3::from(it)).to_array()));
            self.document.set(&place, "path", toml_edit::Value::from_iter(path));
        } else if shape == "flow" {
            let spring =
                toml_edit::InlineTable::from_iter([("position", tree::list([at.x, at.z])), ("discharge", 2.into())]);
            self.document.set(&place, "spring", toml_edit::Value::from_iter([spring]));
        }
    }

    fn library(&mut self, ui: &mut Ui) {
        for row in 0..LIBRARY.len() / COLUMNS {
            ui.columns(COLUMNS, |columns| {
                for (ui, index) in columns.iter_mut().zip(row * COLUMNS..) {
                    let (sample, width) = (&LIBRARY[index], ui.available_width());
                    ui.spacing_mut().item_spacing.y = 1.0;
                    let image = Image::new((self.thumbnails[index].id(), vec2(width, 0.625 * width))).corner_radius(4);
                    let image = ui.add(image.sense(Sense::click()));
                    if image.hovered() {
                        ui.painter().rect_stroke(
                            image.rect,
                            4,
                            Stroke::new(2.0, ui.visuals().strong_text_color()),
                            StrokeKind::Inside,
                        );
                    }
                    let caption =
                        bevy_egui::egui::Label::new(RichText::new(sample.title()).small()).sense(Sense::click());
                    let help = match self.taking {
                        Taking::Look => "Replaces this water's look. Its waves and the wind stay.".to_owned(),
                        Taking::LookAndSea => {
                            format!(
                                "Replaces this water's waves and look, and sets the wind to force {}.",
                                sample.force
                            )
                        }
                    };
                    if (image | ui.vertical_centered(|ui| ui.add(caption.selectable(false))).inner)
                        .on_hover_text(help)
                        .clicked()
                    {
                        self.document.apply(self.body, sample, self.taking);
                    }
                }
            });
        }
    }

    pub(in crate::editor) fn choose_taking(&mut self, ui: &mut Ui) {
        let mut takes_sea = self.taking == Taking::LookAndSea;
        ui.checkbox(&mut takes_sea, "With the preset's waves and wind")
            .on_hover_text("Without this, a preset changes only the look, and the scene keeps its own sea.");
        self.taking = if takes_sea { Taking::LookAndSea } else { Taking::Look };
    }

    fn blender(&mut self, ui: &mut Ui) {
        CollapsingHeader::new("Blend two presets").show(ui, |ui| {
            let before = self.blend;
            ui.horizontal(|ui| {
                for (end, chosen) in self.blend.0.iter_mut().enumerate() {
                    ui.label(["From", "to"][end]);
                    ComboBox::from_id_salt(end)
                        .width(120.0)
                        .show_index(ui, chosen, LIBRARY.len(), |it| LIBRARY[it].title());
                }
            });
            if let Some(share) = ui.horizontal(|ui| widgets::slider(ui, &SHARE, self.blend.1.into())).inner {
                self.blend.1 = share.clamp(0.0, 1.0) as f32;
            }
            if self.blend != before {
                self.document.apply_blend(self.body, self.blend.0.map(|it| &LIBRARY[it]), self.blend.1, self.taking);
            }
        });
    }
}
