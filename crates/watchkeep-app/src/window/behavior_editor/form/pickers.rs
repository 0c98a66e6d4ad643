//! The menus from which conditions, actions, values and names are picked.

use eframe::egui::{
    Button, Key, Popup, PopupCloseBehavior, Response, RichText, Role, ScrollArea, TextEdit, Ui,
    WidgetInfo,
};

use super::controls::compact;
use crate::authoring::{Kind, Names, Offer, Schema, Value, offers};
use crate::output::printable;
use crate::window::theme;

/// A menu under the button, which closes when it gives something.
pub fn menu<T>(
    button: &Response,
    width: f32,
    show: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let popup = Popup::from_toggle_button_response(button).gap(3.0).width(width);
    let contents = |ui: &mut Ui| {
        compact(ui);
        ui.set_width(width);
        show(ui).inspect(|_| ui.close())
    };
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(contents)?.inner
}

/// A button for each offer. `key` begins the name that a screen reader gives each.
pub fn chips(ui: &mut Ui, key: &str, offers: Vec<Offer>, current: Option<&Value>) -> Option<Value> {
    let mut picked = None;
    for Offer { label, help, value } in offers {
        let label = printable(&label);
        let chip = ui.add(Button::new(&label).selected(current == Some(&value)));
        chip.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{key}: {label}")));
        if if help.is_empty() { chip } else { chip.on_hover_text(help) }.clicked() {
            picked = Some(value);
        }
    }
    picked
}

/// The text in a field that lives only as long as its menu or dialog.
fn field(ui: &mut Ui, hint: &str) -> (String, bool) {
    let (id, pass) = (ui.next_auto_id().with("text"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|it| it.0 + 1 >= pass);
    let mut text = kept.map(|it| it.1).unwrap_or_default();
    let response =
        ui.add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(f32::INFINITY));
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !is_entered && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, (pass, text.clone())));
    (text.trim().into(), is_entered)
}

/// A name that is typed, or picked from those given.
pub fn choose_a_name(ui: &mut Ui, noun: &str, names: Vec<String>) -> Option<String> {
    let (typed, is_entered) = field(ui, "Type a name, or pick one below");
    let own = (!typed.is_empty() && !names.contains(&typed)).then(|| typed.clone());
    let offer = |name: String| Offer { value: name.as_str().into(), label: name, help: "" };
    let offers = own.into_iter().chain(names).map(offer).collect();
    let picked = ui.horizontal_wrapped(|ui| chips(ui, noun, offers, None)).inner;
    let picked = picked.and_then(|name| name.text().map(String::from));
    picked.or((is_entered && !typed.is_empty()).then_some(typed))
}

/// Any value that the schema allows.
pub fn choose_a_value(
    ui: &mut Ui,
    key: &str,
    schema: &'static Schema,
    names: &Names,
    current: Option<&Value>,
) -> Option<Value> {
    let mut offers = offers(schema, names);
    if schema
        .forms()
        .iter()
        .any(|form| matches!(form.kind(), Kind::FreeName(_) | Kind::Declaration(_)))
    {
        let (typed, is_entered) = field(ui, "Type a name, or pick below");
        if !typed.is_empty() {
            let value = Value::from(typed.as_str());
            if is_entered {
                return Some(value);
            }
            offers.insert(0, Offer { label: typed, help: "", value });
        }
    }
    if offers.is_empty() {
        ui.weak(needs(schema));
    }
    ui.horizontal_wrapped(|ui| chips(ui, key, offers, current)).inner
}

/// Why there is nothing to offer.
fn needs(schema: &'static Schema) -> String {
    fn noun(schema: &'static Schema) -> Option<&'static str> {
        schema.forms().into_iter().find_map(|form| match form.kind() {
            Kind::Reference(noun) => Some(noun),
            Kind::Map { keys, .. } => noun(keys),
            _ => form.properties.values().find_map(noun),
        })
    }
    format!("First add a {} to the behaviour.", noun(schema).unwrap_or("name"))
}

/// A condition or an action, from a list of them all with their help. Gives a table with its one key,
/// or the word that an action without a value is.
pub fn choose_from_vocabulary(
    ui: &mut Ui,
    schema: &'static Schema,
    names: &Names,
) -> Option<Value> {
    let sought = field(ui, "Search").0.to_lowercase();
    let is_sought =
        |key: &str, help: &str| key.contains(&sought) || help.to_lowercase().contains(&sought);
    let mut picked = None;
    let list = |ui: &mut Ui| {
        let (tables, words): (Vec<_>, Vec<_>) =
            schema.forms().into_iter().partition(|it| matches!(it.kind(), Kind::Table));
        let words = words.into_iter().flat_map(|word| offers(word, names));
        let words = Vec::from_iter(words.filter(|word| is_sought(&word.label, word.help)));
        if !words.is_empty() {
            picked = ui.horizontal_wrapped(|ui| chips(ui, "do", words, None)).inner;
            ui.separator();
        }
        let keys = tables.into_iter().flat_map(|table| &table.properties);
        for (key, schema) in keys.filter(|(key, schema)| is_sought(key, &schema.description)) {
            let offers = offers(schema, names);
            let help = if offers.is_empty() {
                format!("{} {}", schema.description, needs(schema))
            } else {
                schema.description.clone()
            };
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(key).color(if offers.is_empty() {
                    theme::STONE
                } else {
                    theme::ICE
                }));
                picked = chips(ui, key, offers, None)
                    .map(|value| Value::pair(key, value))
                    .or(picked.take());
            });
            ui.label(RichText::new(help).size(12.0).weak());
            ui.separator();
        }
    };
    ScrollArea::vertical()
        .max_height(340.0)
        .min_scrolled_height(340.0)
        .auto_shrink(false)
        .show(ui, list);
    picked
}
