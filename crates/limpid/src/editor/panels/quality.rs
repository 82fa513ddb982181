//! The panel of quality settings, debug views and costs.

use std::mem::discriminant;

use bevy_egui::egui::{Align, CollapsingHeader, Grid, Layout, RichText, Ui};
use bevy_limpid::{DebugView, Reflections};

use crate::editor::form::labelled;
use crate::editor::{Editor, Live, tree};
use crate::scene::{Named, TIERS, features};

const VIEWS: [(Option<DebugView>, &str, &str); 9] = [
    (None, "Shaded", ""),
    (Some(DebugView::Wireframe), "Wireframe", "The mesh, in a colour for each level of detail."),
    (Some(DebugView::Normals), "Normals", "Red is the lean to the east, and blue that to the south."),
    (Some(DebugView::Depth), "Depth", "Pale shallows and dark depths, with a line at each metre."),
    (Some(DebugView::Foam), "Foam", "White from waves, and red from wakes."),
    (Some(DebugView::Flow), "Flow", "The current's direction as hue, and its speed as brightness, up to 3 m/s."),
    (
        Some(DebugView::Wind),
        "Wind",
        "Its direction as hue, and its speed as brightness. Local gusts and rain are white.",
    ),
    (
        Some(DebugView::ReflectionSource),
        "Reflection source",
        "Blue is the sky or a probe, green a screen ray, red the planar mirror and yellow an overhang.",
    ),
    (Some(DebugView::Caustics), "Caustics", "The light on the bed."),
];

fn figure(ui: &mut Ui, name: &str, value: String) {
    ui.label(name);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.monospace(value));
    ui.end_row();
}

impl Editor {
    pub(super) fn quality_panel(&mut self, ui: &mut Ui, live: &Live) {
        let (place, quality) = ([("quality", 0)], &live.quality);
        labelled(
            ui,
            "Tier",
            |ui| _ = ui.label("The way that it is drawn. The editor shows one eye of a headset."),
            |ui| {
                for &(name, Named(tier)) in TIERS {
                    if ui.selectable_label(quality.tier == tier, name).clicked() {
                        self.tier = None;
                        self.document.set(&place, "tier", name);
                    }
                }
            },
        );
        self.document.imply(&place, "mesh_detail", tree::number(quality.mesh_detail.into()));
        for (name, _) in Named::<Reflections>::NAMED
            .iter()
            .filter(|(_, it)| discriminant(&it.0) == discriminant(&quality.reflections))
        {
            self.document.imply(&place, "reflections", *name);
        }
        features(quality).into_iter().for_each(|(key, is_on)| self.document.imply(&place, key, is_on));
        for control in self.keys_shown(ui, &place, |it| it.is_main) {
            self.entry(ui, &place, &control);
        }
        CollapsingHeader::new(RichText::new("Features").strong()).show(ui, |ui| {
            self.entries(ui, &place, &features(quality).iter().map(|it| it.0).collect::<Vec<_>>());
        });
        self.entries(ui, &[], &["comfort"]);
        CollapsingHeader::new(RichText::new("Debug view").strong()).default_open(true).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                VIEWS.iter().for_each(|(view, name, _)| _ = ui.selectable_value(&mut self.debug, *view, *name))
            });
            VIEWS[1..].iter().filter(|(view, ..)| *view == self.debug).for_each(|(.., legend)| _ = ui.label(*legend));
        });
        CollapsingHeader::new(RichText::new("Cost").strong()).default_open(true).show(ui, |ui| {
            let (stats, mut passes) = (&live.stats, Vec::<&str>::new());
            for pass in &stats.passes {
                passes.extend(Some(pass).filter(|pass| !passes.contains(pass)));
            }
            let timed = |ms: Option<f64>| ms.map_or("not timed".to_owned(), |ms| format!("{ms:.2} ms"));
            let times = passes.iter().map(|pass| live.pass_ms.get(*pass).copied());
            Grid::new("cost").num_columns(2).striped(true).show(ui, |ui| {
                figure(ui, "The whole frame", format!("{:.1} ms", live.frame_ms));
                figure(ui, "Water on the CPU", format!("{:.2} ms", stats.cpu_ms));
                figure(ui, "Water's GPU memory", format!("{:.1} MiB", stats.gpu_bytes as f64 / f64::from(1 << 20)));
                figure(ui, "Draw calls", stats.draw_calls.to_string());
                figure(ui, "Triangles", stats.triangles.to_string());
                figure(ui, "Water on the GPU", timed(times.clone().flatten().reduce(|a, b| a + b)));
                passes.iter().zip(times).for_each(|(pass, ms)| figure(ui, &pass.replace("limpid_", "    "), timed(ms)));
            });
        });
    }
}
