//! A list of rules as cards. Each reads as a sentence, and one at a time is unfolded for editing.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Color32, CursorIcon, FontId, Frame, Label, Rect, Sense, Stroke, TextFormat, Ui,
};

use super::Form;
use super::blocks::{ListEdit, VOCABULARY_WIDTH};
use super::controls::{self, Icon, icon, row};
use super::pickers::{chips, choose_from_vocabulary, menu};
use crate::authoring::{Schema, Step, Table, Value, offers, wording};
use crate::window::theme;

/// The keys with which a rule changes the state. It may have only one.
const TRANSITIONS: [&str; 4] = ["enter", "interrupt", "resume", "choose"];

impl Form<'_> {
    pub fn rules(&mut self, ui: &mut Ui, rules: &mut Vec<Value>) {
        let (count, mut edit, mut cards, mut dragged) = (rules.len(), None, Vec::new(), None);
        for (index, rule) in rules.iter_mut().enumerate() {
            self.within(Step::Index(index), |this| {
                let is_open = this.open_rule.as_ref() == Some(&this.path);
                let edge = if is_open { theme::TEAL } else { theme::RAISED };
                let fill = if this.is_inherited() { theme::PANEL } else { theme::NIGHT };
                let card =
                    Frame::new().fill(fill).stroke((1.0, edge)).corner_radius(7).inner_margin(6);
                let contents = |ui: &mut Ui| {
                    let heading = |ui: &mut Ui| {
                        dragged = this.headline(ui, rule, index).map(|it| (index, it)).or(dragged)
                    };
                    edit = row(ui, 3, heading, |ui| ListEdit::buttons(ui, "rule", index, count))
                        .or(edit);
                    if is_open && let Some(rule) = rule.table_mut() {
                        this.unfolded(ui, rule);
                    }
                    this.report(ui);
                };
                cards.push(ui.push_id(index, |ui| card.show(ui, contents)).response.rect);
            });
        }
        if let Some(edit) = edit.or(dragged
            .and_then(|(from, is_dropped)| drop_place(ui, &cards, from).filter(|_| is_dropped)))
        {
            edit.apply(rules);
            let to = if let ListEdit::Move { to, .. } = edit { Some(to) } else { None };
            *self.open_rule = to.filter(|_| self.open_rule.is_some()).map(|to| self.path_of(to));
        }
        if controls::add_button(ui, "rule")
            .on_hover_text("Or drag from a state's dot to another state")
            .clicked()
        {
            *self.open_rule = Some(self.path_of(rules.len()));
            rules.push(Value::default());
        }
    }

    fn path_of(&self, index: usize) -> Vec<Step> {
        [&self.path[..], &[Step::Index(index)]].concat()
    }

    /// The sentence, which unfolds on a click. While it is dragged, gives whether it has been dropped.
    fn headline(&mut self, ui: &mut Ui, rule: &Value, index: usize) -> Option<bool> {
        let sentence = Label::new(sentence(rule, index, self.is_inherited()))
            .sense(Sense::CLICK | Sense::DRAG);
        let text = ui
            .vertical(|ui| ui.add(sentence.wrap()))
            .inner
            .on_hover_cursor(CursorIcon::PointingHand);
        if text.clicked() {
            *self.open_rule =
                Some(self.path.clone()).filter(|path| self.open_rule.as_ref() != Some(path));
        }
        (text.dragged() || text.drag_stopped()).then(|| text.drag_stopped())
    }

    fn unfolded(&mut self, ui: &mut Ui, rule: &mut Table) {
        let schema = Schema::defined("rule");
        let part = |ui: &mut Ui, title: &str, help: &str, show: &mut dyn FnMut(&mut Ui)| {
            ui.separator();
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(30.0);
                    ui.add_space(2.0);
                    controls::key(ui, title, theme::AMBER, help);
                });
                ui.vertical(show);
            });
        };
        part(ui, "if", &schema.properties["if"].description, &mut |ui| {
            self.optional(rule, schema, "if", Value::default(), |this, value| {
                this.conditions(ui, value)
            });
        });
        part(ui, "do", &schema.properties["do"].description, &mut |ui| {
            self.optional(rule, schema, "do", Value::List(Vec::new()), |this, value| {
                value
                    .list_mut()
                    .into_iter()
                    .for_each(|items| this.list(ui, items, Schema::defined("action")));
            });
        });
        part(ui, "then", "How the rule changes the state, if it does.", &mut |ui| {
            self.transition(ui, rule)
        });
    }

    fn conditions(&mut self, ui: &mut Ui, conditions: &mut Value) {
        let schema = Schema::defined("conditions");
        let Some(table) = conditions.table_mut() else { return };
        self.rows(ui, table, schema, |_| true);
        let button = controls::add_button(ui, "condition");
        let picked = menu(&button, VOCABULARY_WIDTH, |ui| {
            choose_from_vocabulary(ui, schema, self.document.names())
        });
        table.extend(
            picked.iter().flat_map(Value::entries).map(|(key, value)| (key.into(), value.clone())),
        );
    }

    fn transition(&mut self, ui: &mut Ui, rule: &mut Table) {
        let (schema, names) = (Schema::defined("rule"), self.document.names());
        self.rows(ui, rule, schema, |key| !["if", "do"].contains(&key));
        let has_choice = rule.contains_key("choose");
        let keys = match TRANSITIONS.iter().any(|key| rule.contains_key(*key)) {
            true if has_choice && !rule.contains_key("bonus") => &["bonus"][..],
            true => return,
            false => &TRANSITIONS,
        };
        let button = controls::add_button(ui, if has_choice { "bonus" } else { "change of state" });
        let picked = menu(&button, VOCABULARY_WIDTH, |ui| {
            let pick = |&key: &&'static str| {
                let property = &schema.properties[key];
                let picked = ui.horizontal_wrapped(|ui| {
                    controls::key(ui, key, theme::ICE, "");
                    chips(ui, key, offers(property, names), None)
                });
                ui.weak(&property.description);
                picked.inner.map(|value| (key, value))
            };
            keys.iter().filter_map(pick).last()
        });
        picked.into_iter().for_each(|(key, value)| schema.set(rule, key, value));
    }

    /// A row for each of those keys that the table has.
    fn rows(
        &mut self,
        ui: &mut Ui,
        table: &mut Table,
        schema: &'static Schema,
        is_shown: fn(&str) -> bool,
    ) {
        table.retain(|key, value| {
            !is_shown(key)
                || !self.within(key.as_str().into(), |this| {
                    ui.push_id(key, |ui| this.key_row(ui, key, value, schema.property(key))).inner
                })
        });
    }

    /// Gives whether the key is to be removed.
    pub(super) fn key_row(
        &mut self,
        ui: &mut Ui,
        key: &str,
        value: &mut Value,
        schema: Option<&'static Schema>,
    ) -> bool {
        let contents = |ui: &mut Ui| match schema {
            Some(schema) => {
                controls::key(ui, key, theme::ICE, &schema.description);
                self.inline(ui, value, schema);
            }
            None => _ = controls::key(ui, key, theme::RED, "There is no such key."),
        };
        let is_removed =
            row(ui, 1, contents, |ui| icon(ui, Icon::Remove, &format!("Remove {key}")).clicked());
        schema.into_iter().for_each(|schema| self.blocks(ui, value, schema));
        self.report(ui);
        is_removed
    }
}

/// Marks the gap between cards that the pointer is nearest to, and gives the move to there.
fn drop_place(ui: &Ui, cards: &[Rect], from: usize) -> Option<ListEdit> {
    let y = ui.ctx().pointer_latest_pos()?.y;
    let gap = cards.iter().filter(|card| card.center().y < y).count();
    let line = cards.get(gap).map_or(cards.last()?.bottom() + 2.0, |card| card.top() - 2.0);
    ui.painter().hline(cards[from].x_range(), line, Stroke::new(2.5, theme::TEAL));
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    Some(ListEdit::Move { from, to: gap - usize::from(gap > from) })
}

fn sentence(rule: &Value, index: usize, is_inherited: bool) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, color: Color32| {
        let color = if is_inherited { color.gamma_multiply(0.75) } else { color };
        job.append(text, 0.0, TextFormat::simple(FontId::proportional(13.5), color));
    };
    add(&format!("{}  ", index + 1), theme::STONE);
    match wording::conditions(rule) {
        conditions if conditions.is_empty() => add("always", theme::AMBER),
        conditions => {
            add("if ", theme::AMBER);
            add(&conditions.join(", "), theme::TEXT);
        }
    }
    for (key, value) in rule.entries().filter(|(key, _)| *key == "do" || TRANSITIONS.contains(key))
    {
        let states =
            value.items().iter().filter_map(|option| option.get("enter")).map(wording::plain);
        let (words, color) = match key {
            "do" => (wording::plain(value), theme::ICE),
            "choose" => (Vec::from_iter(states).join(" or "), theme::TEAL),
            "resume" => (String::new(), theme::TEAL),
            _ => (wording::plain(value), theme::TEAL),
        };
        add(&format!("  {key} "), theme::AMBER);
        add(&words, color);
    }
    if is_inherited {
        add("  (inherited)", theme::STONE);
    }
    job
}
