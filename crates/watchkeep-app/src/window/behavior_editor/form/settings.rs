//! Tables of settings: a row for every key that the schema lists, whether the file gives it or not.

use eframe::egui::{CollapsingHeader, RichText, Role, Ui, WidgetInfo};

use super::Form;
use super::blocks::block_item;
use super::controls::{self, Icon, icon, row};
use super::pickers::{choose_a_value, menu};
use crate::authoring::{Kind, Schema, Table, Value, initial, wording};
use crate::output::printable;
use crate::window::behavior_editor::cone;
use crate::window::theme;

const KEY_WIDTH: f32 = 92.0;
const NUMBER_WIDTH: f32 = 78.0;

impl Form<'_> {
    /// These keys of a table, in this order.
    pub fn settings(
        &mut self,
        ui: &mut Ui,
        table: &mut Table,
        schema: &'static Schema,
        keys: &[&str],
    ) {
        for (key, property) in keys.iter().filter_map(|&key| Some((key, schema.property(key)?))) {
            ui.push_id(key, |ui| self.setting(ui, table, (schema, key), property));
        }
    }

    /// The keys that the schema does not know, so that they can be removed.
    pub fn unknown_keys(&mut self, ui: &mut Ui, table: &mut Table, schema: &'static Schema) {
        table.retain(|key, value| {
            schema.property(key).is_some()
                || !self.within(key.as_str().into(), |this| this.key_row(ui, key, value, None))
        });
    }

    /// Shows a list or a table that the file may leave out. Emptying it leaves it out.
    pub(super) fn optional(
        &mut self,
        table: &mut Table,
        schema: &'static Schema,
        key: &str,
        empty: Value,
        show: impl FnOnce(&mut Self, &mut Value),
    ) {
        let mut value = table.get(key).unwrap_or(&empty).clone();
        self.within(key.into(), |this| show(this, &mut value));
        match table.get(key).unwrap_or(&empty) {
            old if *old == value => {}
            _ if value == empty && !schema.required.iter().any(|it| it == key) => {
                _ = table.shift_remove(key)
            }
            _ => schema.set(table, key, value),
        }
    }

    fn setting(
        &mut self,
        ui: &mut Ui,
        table: &mut Table,
        (schema, key): (&'static Schema, &str),
        property: &'static Schema,
    ) {
        let form = table
            .get(key)
            .map_or(property.forms().first().copied(), |value| property.form_of(value));
        match form.map(|form| (form, form.kind())) {
            Some((form, Kind::Table)) => self.section(ui, table, (schema, key), form),
            Some((_, Kind::Map { keys, values })) => {
                self.optional(table, schema, key, Value::default(), |this, value| {
                    this.heading(ui, key, property);
                    value
                        .table_mut()
                        .into_iter()
                        .for_each(|entries| this.map(ui, entries, keys, values));
                })
            }
            Some((form, Kind::List(item))) => {
                self.optional(table, schema, key, Value::List(Vec::new()), |this, value| {
                    let Some(items) = value.list_mut() else { return };
                    if block_item(form).is_some() {
                        this.heading(ui, key, property);
                        this.list(ui, items, item);
                    } else {
                        ui.horizontal_wrapped(|ui| {
                            this.label(ui, key, property, !items.is_empty());
                            this.inline_list(ui, items, item);
                        });
                    }
                })
            }
            _ => self.within(key.into(), |this| this.single(ui, table, (schema, key), property)),
        }
        let inherited = self.document.inherited_declarations(key).filter(|_| self.path.is_empty());
        for names in inherited.map(wording::plain) {
            ui.label(
                RichText::new(format!("Inherited {key}: {names}")).size(12.5).color(theme::STONE),
            );
        }
        self.within(key.into(), |this| this.report(ui));
    }

    fn label(&self, ui: &mut Ui, key: &str, property: &Schema, is_given: bool) {
        let (color, origin) = match (is_given, self.is_inherited()) {
            (true, true) => (theme::VIOLET, " This value is inherited."),
            (true, false) => (theme::TEXT, ""),
            (false, _) => (theme::STONE, ""),
        };
        let label = controls::key(ui, key, color, &format!("{}{origin}", property.description));
        ui.add_space((KEY_WIDTH - label.rect.width()).max(0.0));
    }

    fn heading(&self, ui: &mut Ui, key: &str, property: &Schema) {
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            controls::key(ui, key, theme::AMBER, &property.description);
            if self.is_inherited() {
                ui.label(RichText::new("inherited").size(12.0).color(theme::VIOLET));
            }
        });
    }

    /// A number with a slider, or a value with a menu.
    fn single(
        &mut self,
        ui: &mut Ui,
        table: &mut Table,
        (schema, key): (&'static Schema, &str),
        property: &'static Schema,
    ) {
        let (given, mut new) = (table.get(key), None);
        let is_removable =
            given.is_some() && !self.is_inherited() && !schema.required.iter().any(|it| it == key);
        let name = Vec::from_iter(self.path.iter().map(|step| step.to_string())).join(".");
        let contents = |ui: &mut Ui| {
            self.label(ui, key, property, given.is_some());
            let number = given.cloned().or(property.default_value()).map(|it| it.number());
            if !matches!(property.kind(), Kind::Number { .. })
                || property.forms().len() > 1
                || number == Some(None)
            {
                new = self.pick(ui, given, property);
                return;
            }
            ui.spacing_mut().slider_width =
                (ui.available_size_before_wrap().x - NUMBER_WIDTH).max(40.0);
            new =
                controls::slider(ui, number.flatten().unwrap_or(property.minimum), property, &name)
                    .map(Value::Number);
            let Some(old) = number.flatten() else {
                ui.label(RichText::new("not set").color(theme::STONE));
                return;
            };
            let mut typed = old;
            controls::number(ui, &mut typed, property, key);
            new = new.take().or((typed != old).then_some(Value::Number(typed)));
        };
        let reset = |ui: &mut Ui| {
            is_removable && icon(ui, Icon::Remove, &format!("Reset {name}")).clicked()
        };
        if row(ui, 1, contents, reset) {
            table.shift_remove(key);
        }
        new.into_iter().for_each(|value| schema.set(table, key, value));
    }

    /// A table that can be switched on and off.
    fn section(
        &mut self,
        ui: &mut Ui,
        table: &mut Table,
        (schema, key): (&'static Schema, &str),
        form: &'static Schema,
    ) {
        let mut is_on = table.contains_key(key);
        ui.add_space(if self.path.is_empty() { 4.0 } else { 0.0 });
        if ui
            .checkbox(&mut is_on, RichText::new(key).color(theme::AMBER))
            .on_hover_text(&form.description)
            .changed()
        {
            match initial(form, self.document.names()).filter(|_| is_on) {
                Some(value) => schema.set(table, key, value),
                None => _ = table.shift_remove(key),
            }
        }
        match table.get_mut(key) {
            Some(value) => self.within(key.into(), |this| {
                if this.path == ["sight".into()] {
                    cone::show(ui, value);
                }
                ui.indent(key, |ui| this.whole_table(ui, value, form));
            }),
            None if std::ptr::eq(schema, Schema::root()) => {
                _ = ui.label(RichText::new(&form.description).size(12.0).weak())
            }
            None => {}
        }
    }

    fn whole_table(&mut self, ui: &mut Ui, value: &mut Value, form: &'static Schema) {
        let Some(table) = value.table_mut() else { return };
        self.settings(ui, table, form, &Vec::from_iter(form.properties.keys().map(String::as_str)));
        self.unknown_keys(ui, table, form);
    }

    /// A table whose keys are names, such as the patterns.
    fn map(
        &mut self,
        ui: &mut Ui,
        entries: &mut Table,
        keys: &'static Schema,
        values: &'static Schema,
    ) {
        let (title, is_short, mut renamed) = (self.key(), entries.len() < 3, None);
        entries.retain(|name, value| {
            self.within(name.as_str().into(), |this| {
                let form = values
                    .form_of(value)
                    .filter(|_| matches!(value, Value::Table(_) | Value::List(_)));
                let mut heading = |this: &mut Self, ui: &mut Ui, value: &mut Value| {
                    let contents = |ui: &mut Ui| {
                        form.is_some().then(|| ui.weak("name"));
                        let new = this.pick(ui, Some(&name.as_str().into()), keys);
                        renamed = new
                            .and_then(|it| Some((name.clone(), it.text()?.to_owned())))
                            .or(renamed.take());
                        form.is_none().then(|| this.inline(ui, value, values));
                    };
                    row(ui, 1, contents, |ui| {
                        icon(ui, Icon::Remove, &format!("Remove {name}")).clicked()
                    })
                };
                let Some(form) = form else { return !heading(this, ui, value) };
                let origin = if this.is_inherited() { "  (inherited)" } else { "" };
                let is_empty = value.items().is_empty() && value.entries().next().is_none();
                let header = CollapsingHeader::new(printable(name) + origin)
                    .id_salt(name)
                    .default_open(is_short || is_empty);
                let body = header.show(ui, |ui| {
                    let is_removed = heading(this, ui, value);
                    match (block_item(form), value.list_mut()) {
                        (Some(item), Some(items)) => this.list(ui, items, item),
                        _ => this.whole_table(ui, value, form),
                    }
                    is_removed
                });
                this.report(ui);
                body.body_returned != Some(true)
            })
        });
        match (renamed, keys.kind()) {
            (Some((old, new)), Kind::Declaration(noun)) => self.renaming = Some((noun, old, new)),
            (Some((old, new)), _) => {
                _ = entries.get_index_of(&old).map(|index| entries.replace_index(index, new))
            }
            (None, _) => {}
        }
        let (names, button) = (self.document.names(), controls::add_button(ui, "add"));
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add to {title}")));
        let name = menu(&button, 270.0, |ui| choose_a_value(ui, &title, keys, names, None));
        if let Some((name, value)) = name.as_ref().and_then(Value::text).zip(initial(values, names))
        {
            entries.entry(name.into()).or_insert(value);
        }
    }
}
