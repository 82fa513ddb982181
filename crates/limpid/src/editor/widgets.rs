//! The widget for each kind of value. Each gives the new value, if the user has changed it.

use bevy::math::Vec3;
use bevy_egui::egui::{Color32, ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use limpid_core::keys::{Control, Kind, hex_of};
use toml_edit::{Array, Value};

use super::form::MOST_LISTED;
use super::tree::{as_number, as_numbers, list, number};

/// The width of the box that shows a slider's number, in points.
const NUMBER_WIDTH: f32 = 72.0;

fn suffix(control: &Control) -> String {
    if matches!(control.unit, "" | "°") {
        control.unit.to_owned()
    } else {
        format!(" {}", control.unit.trim_start_matches('1'))
    }
}

pub(super) fn value(ui: &mut Ui, control: &Control, value: &Value) -> Option<Value> {
    match control.kind {
        Kind::Number => slider(ui, control, as_number(value).unwrap_or(0.0)).map(number),
        Kind::Whole => {
            let mut whole = value.as_integer().unwrap_or(0);
            ui.add(DragValue::new(&mut whole).speed(0.05)).changed().then(|| whole.max(0).into())
        }
        Kind::Flag => {
            let mut flag = value.as_bool().unwrap_or(false);
            ui.checkbox(&mut flag, "").changed().then(|| flag.into())
        }
        Kind::Color => color(ui, control, value),
        Kind::Vector(length) | Kind::Sizes(length) => vector(ui, control, as_numbers(value, length)),
        Kind::Numbers => vector(ui, control, as_numbers(value, value.as_array().map_or(1, Array::len))),
        Kind::Points(length) => ui.vertical(|ui| points(ui, control, value.as_array()?, length)).inner,
        Kind::Choice(names) => {
            let before = value.as_str().unwrap_or_default();
            let mut chosen = before;
            ComboBox::from_id_salt(control.key).selected_text(before).show_ui(ui, |ui| {
                names.iter().for_each(|name| _ = ui.selectable_value(&mut chosen, name, *name));
            });
            (chosen != before).then(|| chosen.into())
        }
        Kind::Time => {
            let mut text = value.as_str().map_or_else(|| value.to_string().trim().to_owned(), str::to_owned);
            ui.add(TextEdit::singleline(&mut text)).changed().then(|| text.into())
        }
        Kind::File | Kind::Table(_) | Kind::Tables(_) => None,
    }
}

/// A number can be typed past the slider's ends.
pub(super) fn slider(ui: &mut Ui, control: &Control, mut value: f64) -> Option<f64> {
    let [low, high] = control.span().map(f64::from);
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 8.0).max(30.0);
    let slider = Slider::new(&mut value, low..=high).logarithmic(low > 0.0 && high / low >= 100.0);
    let is_slid = ui.add(slider.clamping(SliderClamping::Edits).show_value(false).trailing_fill(true)).changed();
    let speed = if low > 0.0 { value.abs().max(low) } else { high - low } / 200.0;
    let typed = DragValue::new(&mut value).speed(speed).suffix(suffix(control)).custom_formatter(|it, _| shown(it));
    (ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], typed).changed() || is_slid).then_some(value)
}

/// To three figures.
fn shown(value: f64) -> String {
    let decimals = (2.0 - value.abs().max(1e-4).log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$}").parse().unwrap_or(value).to_string()
}

fn vector(ui: &mut Ui, control: &Control, mut values: Vec<f64>) -> Option<Value> {
    let width = ui.available_width() / values.len() as f32 - 3.0;
    let (speed, mut is_changed) = (f64::from(control.span()[1] - control.span()[0]) / 1000.0, false);
    ui.spacing_mut().item_spacing.x = 3.0;
    for value in &mut values {
        let unit = if control.unit.chars().count() > 1 { String::new() } else { suffix(control) };
        let field = DragValue::new(value).speed(speed).suffix(unit).custom_formatter(|it, _| shown(it));
        is_changed |= ui.add_sized([width, ui.spacing().interact_size.y], field).changed();
    }
    is_changed.then(|| list(values))
}

fn points(ui: &mut Ui, control: &Control, all: &Array, length: usize) -> Option<Value> {
    if all.len() > MOST_LISTED {
        ui.weak(format!("{} points are in the file.", all.len()));
        return None;
    }
    let mut changed: Option<Array> = None;
    for (index, point) in all.iter().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                let here = as_numbers(point, length);
                if ui.small_button("+").on_hover_text("Add a point after this one").clicked() {
                    let (other, share) =
                        all.get(index + 1).map_or((all.get(index.max(1) - 1), -0.5), |it| (Some(it), 0.5));
                    let other = as_numbers(other.unwrap_or(point), length);
                    let between = here.iter().zip(other).map(|(here, other)| here + share * (other - here));
                    changed.insert(all.clone()).insert(index + 1, list(between));
                }
                if all.len() > 5 - length && ui.small_button("−").on_hover_text("Remove this point").clicked() {
                    changed.insert(all.clone()).remove(index);
                }
                if let Some(moved) = vector(ui, control, here) {
                    changed.insert(all.clone()).replace(index, moved);
                }
            })
        });
    }
    changed.map(Value::from)
}

/// A colour that can be brighter than white has a brightness beside it.
fn color(ui: &mut Ui, control: &Control, value: &Value) -> Option<Value> {
    let from_hex = value.as_str().and_then(|hex| Color32::from_hex(hex.trim()).ok());
    let linear = match from_hex {
        Some(color) => Vec3::from_slice(&bevy_egui::egui::Rgba::from(color).to_array()),
        None => bevy::math::DVec3::from_slice(&as_numbers(value, 3)).as_vec3(),
    };
    if control.span()[1] <= 1.0 {
        let mut rgb = linear.to_array();
        let is_changed = ui.color_edit_button_rgb(&mut rgb).changed();
        let (before, mut typed) = (hex_of(linear), ui.data(|it| it.get_temp::<String>(ui.id())));
        let field = ui.add(TextEdit::singleline(typed.get_or_insert(before.clone())).desired_width(NUMBER_WIDTH));
        let typed = typed.unwrap_or_default();
        if field.has_focus() {
            ui.data_mut(|it| it.insert_temp(ui.id(), typed.clone()));
        } else {
            ui.data_mut(|it| it.remove::<String>(ui.id()));
        }
        let hex = format!("#{}", typed.trim().trim_start_matches('#'));
        let is_typed = field.changed() && hex.len() == 7 && Color32::from_hex(&hex).is_ok();
        return is_changed.then(|| hex_of(rgb.into())).or(is_typed.then_some(hex)).map(Value::from);
    }
    let (mut hue, brightness) = (
        if linear.max_element() > 0.0 { linear / linear.max_element() } else { Vec3::ONE }.to_array(),
        linear.max_element(),
    );
    let is_tinted = ui.color_edit_button_rgb(&mut hue).changed();
    let brightness = slider(ui, control, brightness.into()).or(is_tinted.then_some(brightness.into()))?;
    Some(list(hue.map(|channel| f64::from(channel) * brightness)))
}
