//! Lists whose items take a row each: actions, the steps of a pattern, options and levels.

use eframe::egui::{Role, Ui, WidgetInfo};

use super::Form;
use super::controls::{self, Icon, icon, row};
use super::pickers::{choose_from_vocabulary, menu};
use crate::authoring::{Kind, Schema, Step, Value, initial};
use crate::window::theme;

pub const VOCABULARY_WIDTH: f32 = 370.0;

/// What a button beside an item asks for.
#[derive(Clone, Copy)]
pub enum ListEdit {
    Move { from: usize, to: usize },
    Remove(usize),
}

impl ListEdit {
    pub fn buttons(ui: &mut Ui, noun: &str, index: usize, count: usize) -> Option<Self> {
        let name = format!("{noun} {}", index + 1);
        let mut step = |symbol, way: &str, to: Option<usize>| {
            let shown = ui.scope(|ui| {
                to.is_none().then(|| ui.set_invisible());
                icon(ui, symbol, &format!("Move {name} {way}")).clicked()
            });
            to.filter(|_| shown.inner).map(|to| Self::Move { from: index, to })
        };
        let up = step(Icon::Up, "up", index.checked_sub(1));
        let down = step(Icon::Down, "down", Some(index + 1).filter(|&next| next < count));
        icon(ui, Icon::Remove, &format!("Remove {name}"))
            .clicked()
            .then_some(Self::Remove(index))
            .or(up)
            .or(down)
    }

    pub fn apply(self, items: &mut Vec<Value>) {
        match self {
            Self::Move { from, to } => {
                let item = items.remove(from);
                items.insert(to, item);
            }
            Self::Remove(index) => _ = items.remove(index),
        }
    }
}

/// If this form is a list of such items, their schema.
pub fn block_item(form: &'static Schema) -> Option<&'static Schema> {
    let Kind::List(item) = form.kind() else { return None };
    item.forms().iter().any(|it| matches!(it.kind(), Kind::Table)).then_some(item)
}

fn is(schema: &'static Schema, definition: &str) -> bool {
    schema
        .forms()
        .first()
        .zip(Schema::defined(definition).forms().first())
        .is_some_and(|(a, b)| std::ptr::eq(*a, *b))
}

impl Form<'_> {
    pub fn list(&mut self, ui: &mut Ui, items: &mut Vec<Value>, item: &'static Schema) {
        if is(item, "rule") {
            return self.rules(ui, items);
        }
        let word = ["action", "step"].into_iter().find(|name| is(item, name));
        let (noun, count, mut edit) = (word.unwrap_or("item"), items.len(), None);
        for (index, value) in items.iter_mut().enumerate() {
            self.within(Step::Index(index), |this| {
                ui.push_id(index, |ui| {
                    let contents = |ui: &mut Ui| this.inline(ui, value, item);
                    edit = row(ui, 3, contents, |ui| ListEdit::buttons(ui, noun, index, count))
                        .or(edit);
                    this.blocks(ui, value, item);
                    this.report(ui);
                })
            });
        }
        edit.into_iter().for_each(|edit| edit.apply(items));

        let (key, names) = (self.key(), self.document.names());
        let button = controls::add_button(ui, word.unwrap_or(&format!("add to {key}")));
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add to {key}")));
        items.extend(match word {
            Some(_) => {
                menu(&button, VOCABULARY_WIDTH, |ui| choose_from_vocabulary(ui, item, names))
            }
            None => button.clicked().then(|| initial(item, names)).flatten(),
        });
    }

    /// The lists inside a value, which its row leaves out.
    pub(super) fn blocks(&mut self, ui: &mut Ui, value: &mut Value, schema: &'static Schema) {
        let Some(form) = schema.form_of(value) else { return };
        match (value, block_item(form)) {
            (Value::List(items), Some(item)) => {
                _ = ui.indent("list", |ui| self.list(ui, items, item))
            }
            (Value::Table(table), _) => {
                let lists = table.values().filter(|it| matches!(it, Value::List(_))).count();
                for (key, value) in table {
                    let Some(property) = form.property(key) else { continue };
                    if lists > 1 && property.form_of(value).and_then(block_item).is_some() {
                        controls::key(ui, key, theme::DIM, &property.description);
                    }
                    let has_lists = matches!(value, Value::List(_) | Value::Table(_))
                        && holds_blocks(value, property);
                    if has_lists {
                        ui.push_id(key, |ui| {
                            self.within(key.as_str().into(), |this| {
                                this.blocks(ui, value, property)
                            })
                        });
                    }
                }
            }
            _ => {}
        }
    }
}

fn holds_blocks(value: &Value, schema: &'static Schema) -> bool {
    schema.form_of(value).is_some_and(|form| {
        block_item(form).is_some()
            || value
                .entries()
                .any(|(key, it)| form.property(key).is_some_and(|its| holds_blocks(it, its)))
    })
}
