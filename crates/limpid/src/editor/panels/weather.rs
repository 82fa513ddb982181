//! The panel of the weather and the sky.

use bevy_egui::egui::Ui;
use bevy_limpid::Weather;
use limpid_core::format::Control;

use crate::editor::form::{labelled, title_of};
use crate::editor::tree::{self, Place};
use crate::editor::{Editor, Live, widgets};

const PLACE: &Place = &[("weather", 0)];
const KINDS: [&str; 4] = ["clear", "overcast", "rain", "storm"];
const FORCE: Control =
    Control::number("beaufort", "4", "The wind's force, on the Beaufort scale. It raises the sea.").over(0.0, 12.0, "");

fn numbers_of(weather: &Weather) -> [(&'static str, f32); 3] {
    [
        ("beaufort", weather.wind.force()),
        ("cloud_cover", weather.cloud_cover),
        ("rain_mm_per_hour", weather.rain_mm_per_hour),
    ]
}

impl Editor {
    pub(super) fn weather_panel(&mut self, ui: &mut Ui, live: &Live) {
        ui.horizontal(|ui| {
            for (kind, name) in KINDS.into_iter().enumerate() {
                if ui.button(title_of(name)).clicked() {
                    self.set_weather(kind);
                }
            }
        });
        // What the text leaves out may follow from its `kind`, and is shown as it came out.
        let is_by_speed = self.document.own(PLACE, "wind_speed").is_some();
        for (key, value) in numbers_of(&live.weather).into_iter().skip(is_by_speed.into()) {
            self.document.imply(PLACE, key, tree::number(value.into()));
        }
        self.entries(ui, &[], &["sun", "weather", "sky", "moon"]);
    }

    /// Changes the cloud and the rain. The wind changes too, unless the scene gives its own.
    pub(super) fn set_weather(&mut self, kind: usize) {
        self.document.set(PLACE, "kind", KINDS[kind]);
        ["cloud_cover", "rain_mm_per_hour"].into_iter().for_each(|key| self.document.reset(PLACE, key));
        if ["beaufort", "wind_speed"].iter().any(|key| self.document.own(PLACE, key).is_some()) {
            self.tell("The scene keeps its own wind. Reset that to take this weather's.".to_owned());
        }
    }

    /// A row for the wind, however the text gives it.
    pub(super) fn wind_force(&mut self, ui: &mut Ui, live: &Live) {
        let own = self.document.own(PLACE, FORCE.key).and_then(|it| tree::as_number(it.as_value()?));
        let slider = |ui: &mut Ui| {
            ui.set_max_width(ui.available_width() - 28.0);
            widgets::slider(ui, &FORCE, own.unwrap_or(live.weather.wind.force().into()))
        };
        if let Some(force) = labelled(ui, "Wind force", |ui| _ = ui.label(FORCE.help), |ui| ui.horizontal(slider).inner)
        {
            self.document.set(PLACE, FORCE.key, tree::number(force));
        }
    }
}
