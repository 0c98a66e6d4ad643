//! The small widgets of the forms.

use std::ops::RangeInclusive;

use eframe::egui::{
    Button, Color32, DragValue, FontId, Response, RichText, Role, Sense, Slider, SliderClamping,
    Stroke, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};

use crate::authoring::{Kind, Schema};
use crate::output::printable;
use crate::window::theme;

const ICON: Vec2 = vec2(17.0, 21.0);

#[derive(Clone, Copy)]
pub enum Icon {
    Remove,
    Up,
    Down,
    More,
}

/// The words are its tooltip, and what a screen reader says.
pub fn icon(ui: &mut Ui, icon: Icon, words: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(ICON, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, printable(words)));
    if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, theme::FLOOR);
    }
    let stroke = Stroke::new(1.4, if response.hovered() { theme::TEXT } else { theme::STONE });
    let at = |x: f32, y: f32| rect.center() + vec2(x, y);
    let lines = match icon {
        Icon::Remove => {
            vec![vec![at(-3.5, -3.5), at(3.5, 3.5)], vec![at(-3.5, 3.5), at(3.5, -3.5)]]
        }
        Icon::Up => vec![vec![at(-4.0, 2.0), at(0.0, -2.5), at(4.0, 2.0)]],
        Icon::Down => vec![vec![at(-4.0, -2.0), at(0.0, 2.5), at(4.0, -2.0)]],
        Icon::More => {
            for y in [-4.0, 0.0, 4.0] {
                ui.painter().circle_filled(at(0.0, y), 1.3, stroke.color);
            }
            Vec::new()
        }
    };
    lines.into_iter().for_each(|line| _ = ui.painter().line(line, stroke));
    response.on_hover_text(printable(words))
}

/// A row whose contents wrap, with room at its right for so many icons.
pub fn row<T>(
    ui: &mut Ui,
    icons: u8,
    contents: impl FnOnce(&mut Ui),
    end: impl FnOnce(&mut Ui) -> T,
) -> T {
    let width = ui.available_width() - f32::from(icons) * ICON.x - 2.0;
    let show = |ui: &mut Ui| {
        let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.x);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            ui.set_width(width.max(40.0));
            ui.horizontal_wrapped(contents);
        });
        end(ui)
    };
    ui.horizontal_top(show).inner
}

/// A key of the file, with its help.
pub fn key(ui: &mut Ui, key: &str, color: Color32, help: &str) -> Response {
    let label =
        ui.add(eframe::egui::Label::new(RichText::new(printable(key)).color(color)).extend());
    if help.is_empty() { label } else { label.on_hover_text(help) }
}

pub fn add_button(ui: &mut Ui, what: &str) -> Response {
    let text = RichText::new(format!("+ {what}")).color(theme::TEAL).size(13.0);
    ui.add(Button::new(text).frame_when_inactive(false))
}

/// The unit as it follows a number, the step of a drag, and the end of a slider for usual values.
fn scale(form: &'static Schema) -> (&'static str, f64, f64) {
    let (suffix, step, usual) = match form.unit.as_str() {
        "milliseconds" => (" ms", 50.0, 10_000.0),
        "degrees" => ("°", 1.0, 360.0),
        "degrees a second" => ("°/s", 5.0, 1000.0),
        "percent" => ("%", 1.0, 100.0),
        "cells" | "cells a second" | "cells a second squared" => ("", 0.1, 20.0),
        "points" if form.maximum > 100.0 => ("", 0.1, 10.0),
        "points" | "points a second" | "steps" => ("", 1.0, 200.0),
        "times" if form.maximum > 10.0 => ("", 1.0, 20.0),
        _ => ("", 0.1, 20.0),
    };
    (suffix, if matches!(form.kind(), Kind::Number { is_whole: true }) { 1.0 } else { step }, usual)
}

/// To the nearest step, without the noise of binary fractions.
fn snapped(number: f64, step: f64) -> f64 {
    ((number / step).round() * step * 1e6).round() / 1e6
}

/// A number to drag or type. One that is out of range is left alone until it is touched.
pub fn number(ui: &mut Ui, number: &mut f64, form: &'static Schema, label: &str) {
    let ((suffix, step, _), mut shown) = (scale(form), *number);
    let field =
        DragValue::new(&mut shown).speed(step / 4.0).suffix(suffix).update_while_editing(false);
    let field = field.custom_formatter(move |it, _| it.to_string()).max_decimals(6);
    let response = ui.add(field.range(form.minimum..=form.maximum).clamp_existing_to_range(false));
    response.widget_info(|| WidgetInfo {
        label: Some(printable(label)),
        ..WidgetInfo::drag_value(true, *number)
    });
    if response.changed() {
        let is_stepped =
            response.dragged() || matches!(form.kind(), Kind::Number { is_whole: true });
        *number =
            if is_stepped { snapped(shown, step) } else { shown }.clamp(form.minimum, form.maximum);
    }
    if !form.unit.is_empty() {
        response.on_hover_text(format!("In {}. Drag it, or click to type.", form.unit));
    }
}

/// Gives the number that it was moved to.
pub fn slider(ui: &mut Ui, mut number: f64, form: &'static Schema, label: &str) -> Option<f64> {
    let (id, (_, step, usual)) = (ui.next_auto_id(), scale(form));
    // It grows to hold a large value, but holds still under the pointer.
    let fitting = std::iter::successors(Some(usual), |end| Some(end * 5.0))
        .find(|&end| end >= number.min(form.maximum));
    let held =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.input(|input| input.pointer.any_down()));
    let end: f64 = held.or(fitting).unwrap_or(usual).min(form.maximum);
    ui.data_mut(|data| data.insert_temp(id, end));
    // A long slider has too few points to land on a tenth.
    let step = if end >= 10.0 { step.max(0.5) } else { step };
    let range: RangeInclusive<f64> = form.minimum.max(-end)..=end;
    let slider = Slider::new(&mut number, range).clamping(SliderClamping::Never);
    let response = ui.add(slider.show_value(false).trailing_fill(true));
    response.widget_info(|| WidgetInfo::slider(true, number, label));
    response.changed().then(|| snapped(number, step).clamp(form.minimum, form.maximum))
}

/// Makes the widgets small enough for a side panel.
pub fn compact(ui: &mut Ui) {
    let style = ui.style_mut();
    for text in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(text, FontId::proportional(13.5));
    }
    style.spacing.item_spacing = vec2(5.0, 4.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(30.0, 21.0);
}
