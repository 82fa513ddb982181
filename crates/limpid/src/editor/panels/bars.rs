//! The bars above and below the picture, and the keys that do the same.

use std::time::Duration;

use bevy_egui::egui::{Align, Button, DragValue, Key, Layout, MenuBar, Modifiers, Popup, Ui};

use crate::editor::browser::Purpose;
use crate::editor::dialogs::Leaving;
use crate::editor::{Editor, Live, Request, Tool, tree};
use crate::scene::Scene;

const NOTICE_TIME: Duration = Duration::from_secs(6);
/// How far one step turns the wind.
const TURN_DEG: f32 = 15.0;
const HELP: [(&str, &str); 11] = [
    ("Drag", "Orbit, or look round when flying"),
    ("Wheel", "Zoom, or set the flying speed"),
    ("W A S D, Q E", "Move, and go down and up. Shift is faster"),
    ("F", "Fly or orbit"),
    ("R", "Go back to the scene's camera"),
    ("Shift + drag a handle", "Move it up or down"),
    ("Space", "Pause"),
    ("Arrows", "The wind's force and direction"),
    ("1 2 3 4", "Clear, overcast, rain, storm"),
    ("H", "Hide or show the panels"),
    ("Esc", "Quit"),
];

impl Editor {
    pub(in crate::editor) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("Open", |ui| {
                if ui.add(Button::new("A file…").shortcut_text("Ctrl+O")).clicked() {
                    self.browse(Purpose::Open);
                }
                ui.separator();
                for (name, _) in Scene::BUILT_IN {
                    if ui.button(name).clicked() {
                        self.ask_to_leave(Leaving::Open(name.into()));
                    }
                }
            });
            if ui.button("Save").on_hover_text("Ctrl+S").clicked() {
                self.save();
            }
            if ui.button("Save scene as…").clicked() {
                self.browse(Purpose::SaveScene);
            }
            let help = "Writes this water's waves and look to a file that a game can load.";
            if ui.add_enabled(self.body_count() > 0, Button::new("Save preset…")).on_hover_text(help).clicked() {
                self.browse(Purpose::SavePreset);
            }
            ui.separator();
            if ui.add_enabled(!self.document.earlier.is_empty(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked()
            {
                self.document.undo();
            }
            if ui.add_enabled(!self.document.undone.is_empty(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
                self.document.redo();
            }
            ui.separator();
            ui.menu_button("Keys", |ui| {
                bevy_egui::egui::Grid::new("keys").spacing([16.0, 4.0]).show(ui, |ui| {
                    for (keys, action) in HELP {
                        ui.strong(keys);
                        ui.label(action);
                        ui.end_row();
                    }
                });
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(self.name() + if self.document.is_unsaved() { " (not saved)" } else { "" });
                if let Some((notice, _)) = self.notice.as_ref().filter(|(_, since)| since.elapsed() < NOTICE_TIME) {
                    ui.separator();
                    ui.strong(notice);
                }
            });
        });
    }

    pub(in crate::editor) fn tool_bar(&mut self, ui: &mut Ui, live: &mut Live) {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            self.is_paused ^=
                ui.add_sized([54.0, 20.0], Button::new(if self.is_paused { "Play" } else { "Pause" })).clicked();
            let clock =
                DragValue::new(&mut live.clock.seconds).range(-1e9..=1e9).speed(0.1).fixed_decimals(1).suffix(" s");
            ui.add_sized([70.0, 20.0], clock.update_while_editing(false))
                .on_hover_text("The water's clock. Drag it, or click and type.");
            ui.add(DragValue::new(&mut self.speed).range(0.0..=8.0).speed(0.01).prefix("× "))
                .on_hover_text("The clock's speed.");
            ui.separator();
            ui.label("Click to");
            for (tool, text) in [(Tool::Splash, "Splash"), (Tool::Crate, "Drop a crate"), (Tool::Nothing, "Do nothing")]
            {
                ui.selectable_value(&mut self.tool, tool, text);
            }
            if ui.button("Clear").on_hover_text("Takes the stones and crates away.").clicked() {
                self.requests.push(Request::ClearToys);
            }
            ui.separator();
            ui.selectable_value(&mut self.is_flying, false, "Orbit");
            ui.selectable_value(&mut self.is_flying, true, "Fly").on_hover_text("A flying camera can dive.");
            if ui.button("Reset view").clicked() {
                self.requests.push(Request::ResetCamera);
            }
        });
    }

    pub(in crate::editor) fn shortcuts(&mut self, ui: &Ui, live: &Live) {
        let pressed = |modifiers: Modifiers, key: Key| ui.input_mut(|it| it.consume_key(modifiers, key));
        if self.dialog.is_some() {
            return;
        }
        if pressed(Modifiers::COMMAND, Key::S) {
            self.save();
        } else if pressed(Modifiers::COMMAND, Key::O) {
            self.browse(Purpose::Open);
        }
        if ui.ctx().text_edit_focused() {
            return;
        }
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
            self.document.redo();
        } else if pressed(Modifiers::COMMAND, Key::Z) {
            self.document.undo();
        }
        self.steering.has_keys = !ui.input(|it| it.modifiers.command);
        // Escape takes the focus from a widget before this sees it, so the frame before counts too.
        let is_busy = ui.ctx().egui_wants_keyboard_input() || Popup::is_any_open(ui.ctx());
        let was_busy = ui.data_mut(|it| std::mem::replace(it.get_temp_mut_or_default("busy".into()), is_busy));
        if is_busy || was_busy {
            return;
        }
        let pressed = |key: Key| pressed(Modifiers::NONE, key);
        self.is_paused ^= pressed(Key::Space);
        self.is_flying ^= pressed(Key::F);
        self.are_panels_hidden ^= pressed(Key::H);
        self.requests.extend(pressed(Key::R).then_some(Request::ResetCamera));
        if let Some(kind) = [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter().position(pressed) {
            self.set_weather(kind);
        }
        let (wind, axis) = (live.weather.wind, |less, more| f32::from(pressed(more)) - f32::from(pressed(less)));
        for (key, step, value) in [
            (
                "beaufort",
                axis(Key::ArrowDown, Key::ArrowUp),
                (|step, wind| (wind.force().round() + step).clamp(0.0, 12.0)) as fn(f32, limpid_core::Wind) -> f32,
            ),
            ("wind_from_deg", axis(Key::ArrowLeft, Key::ArrowRight), |step, wind| {
                (wind.from_deg + TURN_DEG * step).rem_euclid(360.0)
            }),
        ] {
            if step != 0.0 {
                self.document.set(&[("weather", 0)], key, tree::number(value(step, wind).into()));
            }
        }
        if pressed(Key::Escape) {
            self.ask_to_quit();
        }
    }
}
