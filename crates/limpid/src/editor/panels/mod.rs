//! The panels round the picture.

mod bars;
mod quality;
mod water;
mod weather;

use bevy_egui::egui::{self, Color32, ColorImage, Context, ScrollArea, TextStyle, TextureOptions, Theme, Ui, vec2};

use super::{Editor, LIBRARY, Live, Tab, tree};

const TABS: [(Tab, &str); 5] = [
    (Tab::Water, "Water"),
    (Tab::Weather, "Weather"),
    (Tab::Scene, "Scene"),
    (Tab::Quality, "Quality"),
    (Tab::Compare, "Compare"),
];

impl Editor {
    /// Sets the style and loads the thumbnails.
    pub(super) fn dress(&mut self, context: &Context) {
        context.set_theme(Theme::Dark);
        // A slow frame would turn every click into a long press.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        context.all_styles_mut(|style| {
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.button_padding = vec2(6.0, 2.0);
            style.spacing.indent = 12.0;
            style.spacing.interact_size.y = 20.0;
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.visuals.panel_fill = Color32::from_rgb(28, 31, 36);
            style.visuals.window_fill = Color32::from_rgb(36, 40, 46);
            style.visuals.selection.bg_fill = Color32::from_rgb(22, 106, 140);
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(178);
            style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(205);
            style.text_styles.entry(TextStyle::Small).and_modify(|font| font.size = 11.0);
        });
        for sample in &LIBRARY {
            let image = image::load_from_memory(sample.thumbnail).unwrap_or_default().into_rgb8();
            let image = ColorImage::from_rgb([image.width() as usize, image.height() as usize], &image);
            self.thumbnails.push(context.load_texture(sample.name, image, TextureOptions::LINEAR));
        }
    }

    pub(super) fn side_panel(&mut self, ui: &mut Ui, live: &Live) {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            TABS.into_iter().for_each(|(tab, title)| _ = ui.selectable_value(&mut self.tab, tab, title))
        });
        ui.separator();
        let scrolled = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
        scrolled.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible).show(ui, |ui| match self
            .tab
        {
            Tab::Water => self.water_panel(ui, live),
            Tab::Weather => self.weather_panel(ui, live),
            Tab::Scene => self.scene_panel(ui, live),
            Tab::Quality => self.quality_panel(ui, live),
            Tab::Compare => self.comparison_panel(ui),
        });
    }

    fn scene_panel(&mut self, ui: &mut Ui, live: &Live) {
        ui.horizontal(|ui| {
            let help = "Adds a model, a heightmap or a sky. You can also drop its file on the window.";
            if ui.button("Add a file…").on_hover_text(help).clicked() {
                self.browse(super::browser::Purpose::Import);
            }
            if ui.button("Keep this view").on_hover_text("Makes it the scene's camera.").clicked() {
                self.document.set(&[("camera", 0)], "position", tree::list(live.eye.to_array()));
                self.document.set(&[("camera", 0)], "look_at", tree::list(live.focus.to_array()));
            }
        });
        self.entries(ui, &[], &["camera", "terrain", "shore_patch", "object", "light", "influence"]);
    }
}
