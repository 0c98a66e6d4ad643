//! A value as a row of words and small widgets.

use eframe::egui::{Button, RichText, Role, Ui, WidgetInfo};

use super::Form;
use super::blocks::block_item;
use super::controls::{self, Icon, icon};
use super::pickers::{chips, choose_a_value, menu};
use crate::authoring::{Kind, Offer, Schema, Step, Value, initial, offers, wording};
use crate::output::printable;
use crate::window::theme;

const MENU_WIDTH: f32 = 270.0;
/// A longer list, such as a net's weights, is only counted.
const MOST_ITEMS: usize = 24;

impl Form<'_> {
    /// The last key of the path, which names a widget for screen readers.
    pub(super) fn key(&self) -> String {
        let key = self
            .path
            .iter()
            .rev()
            .find_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
        key.map(|key| printable(key)).unwrap_or_default()
    }

    pub(super) fn inline(&mut self, ui: &mut Ui, value: &mut Value, schema: &'static Schema) {
        let (key, form) = (self.key(), schema.form_of(value));
        match (form.map(|form| (form, form.kind())), &mut *value) {
            (Some((form, _)), Value::Number(number)) => controls::number(ui, number, form, &key),
            (Some((_, Kind::Interval(form))), Value::List(ends)) => {
                for (end, word) in ends.iter_mut().zip(["from", "to"]) {
                    (word == "to").then(|| ui.weak(word));
                    if let Value::Number(number) = end {
                        controls::number(ui, number, form, &format!("{key} {word}"));
                    }
                }
            }
            (Some((form, _)), Value::List(_)) if block_item(form).is_some() => return,
            (Some((_, Kind::List(item))), Value::List(items)) => self.inline_list(ui, items, item),
            (Some((form, _)), Value::Table(table)) => {
                for (key, value) in table {
                    let property = form.property(key);
                    if property.and_then(|it| it.form_of(value)).and_then(block_item).is_none()
                        || form.max_properties.is_some()
                    {
                        let color =
                            if form.max_properties.is_some() { theme::ICE } else { theme::DIM };
                        controls::key(ui, key, color, property.map_or("", |it| &it.description));
                    }
                    match property {
                        Some(property) => self
                            .within(key.as_str().into(), |this| this.inline(ui, value, property)),
                        None => _ = ui.colored_label(theme::RED, wording::plain(value)),
                    }
                }
            }
            _ => return self.choice(ui, value, schema),
        }
        if let Some(form) = form.filter(|form| form.max_properties.is_none()) {
            self.more(ui, value, schema, form);
        }
    }

    /// A word, a name or a flag, or a value that the schema does not allow.
    fn choice(&mut self, ui: &mut Ui, value: &mut Value, schema: &'static Schema) {
        let Some(picked) = self.pick(ui, Some(value), schema) else { return };
        match (schema.form_of(value).map(Schema::kind), value.text().zip(picked.text())) {
            (Some(Kind::Declaration(noun)), Some((old, new))) => {
                self.renaming = Some((noun, old.into(), new.into()))
            }
            _ => *value = converted(value, picked),
        }
    }

    /// A button that shows the value, or else the default, and opens a menu of the others.
    pub(super) fn pick(
        &self,
        ui: &mut Ui,
        value: Option<&Value>,
        schema: &'static Schema,
    ) -> Option<Value> {
        let shown = value
            .cloned()
            .or(schema.default_value())
            .map_or("not set".into(), |it| wording::plain(&it));
        let color = if value.is_none() { theme::STONE } else { theme::TEXT };
        let (key, button) = (self.key(), ui.add(Button::new(RichText::new(&shown).color(color))));
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{key} is {shown}")));
        let picked = menu(&button, MENU_WIDTH, |ui| {
            choose_a_value(ui, &key, schema, self.document.names(), value)
        });
        if let Some(form) =
            value.and_then(|it| schema.form_of(it)).filter(|it| !it.description.is_empty())
        {
            button.on_hover_text(&form.description);
        }
        picked
    }

    pub(super) fn inline_list(
        &mut self,
        ui: &mut Ui,
        items: &mut Vec<Value>,
        item: &'static Schema,
    ) {
        let count: usize = items.iter().map(|item| item.items().len().max(1)).sum();
        if count > MOST_ITEMS {
            ui.weak(format!("{count} values, which the tab Text shows"));
            return;
        }
        let mut removed = None;
        for (index, value) in items.iter_mut().enumerate() {
            self.within(Step::Index(index), |this| this.inline(ui, value, item));
            if icon(ui, Icon::Remove, &format!("Remove {}", wording::plain(value))).clicked() {
                removed = Some(index);
            }
        }
        removed.map(|index| items.remove(index));
        let (key, button) = (self.key(), controls::add_button(ui, "add"));
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add to {key}")));
        items.extend(menu(&button, MENU_WIDTH, |ui| {
            choose_a_value(ui, &key, item, self.document.names(), None)
        }));
    }

    /// A menu of the keys that a table can have, and of the other forms that the value can take.
    pub(super) fn more(
        &self,
        ui: &mut Ui,
        value: &mut Value,
        schema: &'static Schema,
        form: &'static Schema,
    ) {
        let (key, names) = (self.key(), self.document.names());
        let mut keys = Vec::from_iter(match form.kind() {
            Kind::Map { keys, .. } => offers(keys, names).into_iter().map(|it| it.label).collect(),
            _ => Vec::from_iter(
                form.properties.keys().filter(|it| !form.required.contains(it)).cloned(),
            ),
        });
        let odd = value.entries().map(|(key, _)| key.to_owned());
        keys.extend(Vec::from_iter(
            odd.filter(|key| !keys.contains(key) && !form.required.contains(key)),
        ));
        let others =
            Vec::from_iter(schema.forms().into_iter().filter(|&other| !std::ptr::eq(other, form)));
        if keys.is_empty() && others.is_empty() {
            return;
        }
        menu(&icon(ui, Icon::More, &format!("More for {key}")), MENU_WIDTH, |ui| {
            let mut is_done = false;
            for name in keys {
                let (Some(table), property) = (value.table_mut(), form.property(&name)) else {
                    break;
                };
                let (mut has, start) =
                    (table.contains_key(&name), property.and_then(|it| initial(it, names)));
                let toggle = ui.add_enabled(
                    has || start.is_some(),
                    eframe::egui::Checkbox::new(&mut has, printable(&name)),
                );
                property.map(|it| ui.label(RichText::new(&it.description).size(12.0).weak()));
                match start.filter(|_| has) {
                    _ if !toggle.changed() => continue,
                    Some(start) => form.set(table, &name, start),
                    None => _ = table.shift_remove(&name),
                }
                is_done = true;
            }
            let offers: Vec<Offer> =
                others.into_iter().flat_map(|other| offers(other, names)).collect();
            if !offers.is_empty() {
                ui.weak("In its place:");
            }
            if let Some(picked) = ui.horizontal_wrapped(|ui| chips(ui, &key, offers, None)).inner {
                (*value, is_done) = (converted(value, picked), true);
            }
            is_done.then_some(())
        });
    }
}

/// A value in a new form, which keeps the number or the name that the old form had.
fn converted(old: &Value, mut new: Value) -> Value {
    match (old, &mut new) {
        (Value::Number(_), Value::List(ends)) => ends.fill(old.clone()),
        (Value::List(ends), Value::Number(_))
            if ends.first().is_some_and(|it| it.number().is_some()) =>
        {
            return ends[0].clone();
        }
        (Value::Text(_), Value::Table(table)) => {
            let name = table.iter_mut().find(|(key, _)| ["name", "kind"].contains(&key.as_str()));
            name.into_iter()
                .filter(|_| !["near", "anyone", "nobody"].map(Value::from).contains(old))
                .for_each(|(_, name)| *name = old.clone());
        }
        _ => {}
    }
    new
}
