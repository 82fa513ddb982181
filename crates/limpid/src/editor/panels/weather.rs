//! The panel of the weather and the sky.

use bevy_egui::egui::Ui;
use bevy_limpid::Weather;
use limpid_core::keys::Control;

use crate::editor::form::{labelled, title_of};
use crate::editor::tree::{self, Place};
use crate::editor::{Editor, Live, widgets};
use crate::scene::{WeatherKeys, WeatherKind};

const PLACE: &Place = &[("weather", 0)];
const FORCE: Control = WeatherKeys::CONTROLS[1];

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
            for (kind, (name, _)) in WeatherKind::NAMED.iter().enumerate() {
                if ui.button(title_of(name)).clicked() {
                    self.set_weather(kind);
                }
            }
        });
        // The defaults of these keys depend on `kind`, so show the values that the scene ended up with.
        let is_by_speed = self.document.own(PLACE, "wind_speed").is_some();
        for (key, value) in numbers_of(&live.weather).into_iter().skip(is_by_speed.into()) {
            self.document.imply(PLACE, key, tree::number(value.into()));
        }
        self.entries(ui, &[], &["sun", "weather", "sky", "moon"]);
    }

    /// Changes the cloud and the rain. The wind changes too, unless the scene gives its own.
    pub(super) fn set_weather(&mut self, kind: usize) {
        self.document.set(PLACE, "kind", WeatherKind::NAMED[kind].0);
        ["cloud_cover", "rain_mm_per_hour"].into_iter().for_each(|key| self.document.reset(PLACE, key));
        if ["beaufort", "wind_speed"].iter().any(|key| self.document.own(PLACE, key).is_some()) {
            self.tell("The scene keeps its own wind. Reset that to take this weather's.".to_owned());
        }
    }

    /// A slider for the wind's force, whether the text gives a force or a speed.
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
