//! Points of the scene that can be dragged in the picture.

use bevy::math::{DVec3, Vec3Swizzles, dvec3};
use bevy_egui::egui::{Color32, CursorIcon, Pos2, Sense, Shape, Stroke, Ui};
use toml_edit::Value;

use super::picture::Viewport;
use super::tree::{self, as_number, as_numbers};
use super::{Editor, Tab};

const COLOR: Color32 = Color32::from_rgb(255, 196, 64);
/// In points.
const RADIUS: f32 = 6.0;
/// The most handles of each kind.
const MOST_HANDLES: usize = 300;

/// Draws a handle, and returns where it has been dragged to. It moves horizontally, or vertically with Shift.
fn handle(ui: &Ui, view: &Viewport, id: impl std::hash::Hash, point: DVec3) -> Option<DVec3> {
    let at = view.project(point).filter(|at| view.rect.contains(*at))?;
    let area = bevy_egui::egui::Rect::from_center_size(at, [3.0 * RADIUS; 2].into());
    let response = ui.interact(area, ui.id().with(id), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    let radius = if response.hovered() || response.dragged() { 1.35 * RADIUS } else { RADIUS };
    ui.painter_at(view.rect).circle(at, radius, COLOR, Stroke::new(1.5, Color32::BLACK));
    let pointer = response.interact_pointer_pos().filter(|_| response.drag_delta().length() > 0.0)?;
    let (origin, direction) = view.ray(pointer);
    let is_lifting = ui.input(|it| it.modifiers.shift);
    let normal = if is_lifting { direction.with_y(0.0) } else { DVec3::Y };
    let distance = (point - origin).dot(normal) / direction.dot(normal);
    let moved = ((origin + direction * distance) * 100.0).round() / 100.0;
    let is_near = (0.0..20.0 * point.distance(origin)).contains(&distance);
    is_near.then(|| if is_lifting { point.with_y(moved.y) } else { moved.with_y(point.y) })
}

fn trace(ui: &Ui, view: &Viewport, points: impl Iterator<Item = DVec3>) {
    let points: Vec<Option<Pos2>> = points.map(|point| view.project(point)).collect();
    for run in points.split(Option::is_none) {
        ui.painter_at(view.rect).add(Shape::line(run.iter().flatten().copied().collect(), Stroke::new(1.5, COLOR)));
    }
}

impl Editor {
    pub(super) fn handles(&mut self, ui: &Ui, view: &Viewport) {
        match self.tab {
            Tab::Water if self.body_count() > 0 => self.body_handles(ui, view),
            Tab::Scene => {
                for key in ["object", "light", "influence", "shore_patch"] {
                    for index in 0..tree::count(self.document.given(&[], key)).min(MOST_HANDLES) {
                        self.position_handle(ui, view, (key, index));
                    }
                }
            }
            _ => {}
        }
    }

    fn position_handle(&mut self, ui: &Ui, view: &Viewport, step: (&'static str, usize)) {
        let point = self.document.value(&[step], "position").map(|it| DVec3::from_slice(&as_numbers(&it, 3)));
        if let Some(moved) = point.and_then(|point| handle(ui, view, step, point)) {
            self.document.set(&[step], "position", tree::list(moved.to_array()));
        }
    }

    fn body_handles(&mut self, ui: &Ui, view: &Viewport) {
        let place = [("water", self.body)];
        let given = |key: &str| self.document.given(&place, key).and_then(|it| it.as_value()).cloned();
        let (level, radius) =
            (given("level").and_then(|it| as_number(&it)), given("radius").and_then(|it| as_number(&it)));
        let point_of = |value: &Value, length: usize| match as_numbers(value, length)[..] {
            [x, z] => dvec3(x, level.unwrap_or(0.0), z),
            ref point => DVec3::from_slice(point),
        };
        let listed =
            [("path", 3), ("outline", 2)].into_iter().find_map(|(key, length)| Some((key, length, given(key)?)));
        if let Some((key, length, Value::Array(mut list))) = listed {
            let points: Vec<DVec3> = list.iter().map(|it| point_of(it, length)).collect();
            trace(ui, view, points.iter().chain(points.first().filter(|_| length == 2)).copied());
            for (index, point) in points.into_iter().enumerate().take(MOST_HANDLES) {
                let Some(moved) = handle(ui, view, index, point) else { continue };
                list.replace(
                    index,
                    if length == 3 { tree::list(moved.to_array()) } else { tree::list(moved.xz().to_array()) },
                );
                self.document.set(&place, key, list.clone());
                self.lift(length == 2 && moved.y != point.y, moved.y);
            }
        } else if self.document.shape_of(self.body) == "lake" {
            let centre = point_of(&given("center").unwrap_or(0.into()), 2);
            if let Some(moved) = handle(ui, view, "center", centre) {
                self.document.set(&place, "center", tree::list(moved.xz().to_array()));
                self.lift(moved.y != centre.y, moved.y);
            }
            let Some(radius) = radius else { return };
            let rim = |turns: f64| {
                centre + radius * bevy::math::DQuat::from_rotation_y(std::f64::consts::TAU * turns).mul_vec3(DVec3::X)
            };
            trace(ui, view, (0..=96).map(|step| rim(f64::from(step) / 96.0)));
            if let Some(moved) = (0..4)
                .filter_map(|side| handle(ui, view, ("rim", side), rim(f64::from(side) / 4.0)))
                .reduce(|first, _| first)
            {
                self.document.set(&place, "radius", tree::number(moved.xz().distance(centre.xz()).max(0.5)));
            }
        } else if self.document.shape_of(self.body) == "mesh" {
            self.position_handle(ui, view, place[0]);
        }
    }

    fn lift(&mut self, is_lifted: bool, level: f64) {
        if is_lifted {
            self.document.set(&[("water", self.body)], "level", tree::number(level));
        }
    }
}
