//! The side panel's tabs: the selected state, the settings, the definitions and the text.

use eframe::egui::{Button, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use super::chart_panel::node_menu;
use super::command::Command;
use super::form::Form;
use super::selection::Selection;
use crate::authoring::{Document, Kind, Owner, Path, Schema, Step, Value, states};
use crate::output::printable;
use crate::window::theme;

/// A state's keys in the order in which a designer thinks of them. Any others follow.
const STATE_KEYS: [&str; 4] = ["on_entry", "first", "rules", "on_exit"];
/// The chart shows these.
const CHARTED: [&str; 3] = ["version", "states", "shared"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    State,
    Settings,
    Definitions,
    Text,
}

impl Tab {
    /// The tab that shows the value with that path.
    pub fn of(path: &[Step]) -> Self {
        let Some(Step::Key(key)) = path.first() else { return Self::Text };
        let is_a_collection =
            |form: &&'static Schema| matches!(form.kind(), Kind::List(_) | Kind::Map { .. });
        match Schema::root().property(key) {
            _ if key == "version" => Self::Text,
            _ if CHARTED.contains(&key.as_str()) => Self::State,
            Some(schema) if schema.forms().iter().any(is_a_collection) => Self::Definitions,
            _ => Self::Settings,
        }
    }
}

/// An error is why an edit was refused.
pub fn show(
    ui: &mut Ui,
    tab: &mut Tab,
    document: &mut Document,
    selection: &mut Selection,
    commands: &mut Vec<Command>,
) -> Result<(), String> {
    ui.horizontal(|ui| {
        let tabs = [
            (Tab::State, "State"),
            (Tab::Settings, "Settings"),
            (Tab::Definitions, "Definitions"),
            (Tab::Text, "Text"),
        ];
        let width = (ui.available_width() - 15.0) / 4.0;
        for (each, name) in tabs {
            if ui.add_sized([width, 25.0], Button::selectable(*tab == each, name)).clicked() {
                *tab = each;
            }
        }
    });
    ui.separator();
    if *tab == Tab::Text || !document.is_toml() {
        *tab = Tab::Text;
        text(ui, document);
        return Ok(());
    }
    let (mut values, owner) =
        (document.values().clone(), selection.owner.as_ref().filter(|_| *tab == Tab::State));
    let mut form = Form::new(document, owner.map_or(Path::new(), Owner::path), &mut selection.rule);
    let area = ScrollArea::vertical().id_salt((*tab as u8, owner)).auto_shrink(false);
    area.show(ui, |ui| {
        // This keeps the icons clear of the scroll bar.
        ui.set_max_width(ui.available_width() - 8.0);
        match (*tab, owner) {
            (Tab::State, Some(owner)) => {
                commands.extend(node(ui, &mut form, &mut values, owner, document))
            }
            (Tab::State, None) => hints(ui),
            _ => top_level(ui, &mut form, &mut values, *tab),
        }
    });
    match form.renaming {
        Some((noun, old, new)) => document.rename(noun, &old, &new),
        None if values != *document.values() => document.set_values(&values),
        None => Ok(()),
    }
}

fn node(
    ui: &mut Ui,
    form: &mut Form<'_>,
    values: &mut Value,
    owner: &Owner,
    document: &Document,
) -> Option<Command> {
    ui.horizontal(|ui| {
        ui.add(Label::new(RichText::new(printable(owner.name())).size(19.0)).truncate());
        let origin = if document.is_inherited(&owner.path()) { ", inherited" } else { "" };
        ui.weak(format!("{}{origin}", owner.noun()));
    });
    let command = ui.horizontal(|ui| node_menu(ui, owner)).inner;
    match (owner, values.at_mut(&owner.path())?) {
        (Owner::State(_), Value::Table(state)) => {
            let schema = states::schema();
            let others = schema
                .properties
                .keys()
                .map(String::as_str)
                .filter(|key| !STATE_KEYS.contains(key));
            form.settings(ui, state, schema, &STATE_KEYS);
            ui.separator();
            form.settings(ui, state, schema, &Vec::from_iter(others));
            form.unknown_keys(ui, state, schema);
        }
        (Owner::Shared(_), Value::List(rules)) => {
            ui.weak("A state that has this list as \"first\" tries these rules before its own.");
            form.rules(ui, rules);
        }
        _ => {}
    }
    form.report(ui);
    command
}

fn top_level(ui: &mut Ui, form: &mut Form<'_>, values: &mut Value, tab: Tab) {
    let (schema, Some(table)) = (Schema::root(), values.table_mut()) else { return };
    let keys = schema.properties.keys().map(String::as_str);
    let mut keys = Vec::from_iter(keys.filter(|&key| Tab::of(&[key.into()]) == tab));
    // Patterns are what is defined most often.
    keys.sort_by_key(|&key| key != "patterns");
    let is_a_table =
        |key: &&str| matches!(schema.properties[*key].kind(), Kind::Table | Kind::Map { .. });
    let (tables, singles): (Vec<_>, Vec<_>) = keys.into_iter().partition(is_a_table);
    if table.contains_key("extends") && tab == Tab::Settings {
        ui.label(
            RichText::new("The keys in this colour are inherited.").size(12.5).color(theme::VIOLET),
        );
    }
    form.settings(ui, table, schema, &tables);
    ui.separator();
    form.settings(ui, table, schema, &singles);
    if tab == Tab::Settings {
        form.unknown_keys(ui, table, schema);
    }
}

fn text(ui: &mut Ui, document: &mut Document) {
    let mut text = document.text().to_owned();
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let font = TextStyle::Monospace.resolve(ui.style());
        let mut unwrapped = |ui: &Ui, text: &dyn eframe::egui::TextBuffer, _: f32| {
            ui.painter().layout_no_wrap(text.as_str().into(), font.clone(), theme::TEXT)
        };
        ui.add(
            TextEdit::multiline(&mut text)
                .code_editor()
                .desired_rows(24)
                .desired_width(f32::INFINITY)
                .layouter(&mut unwrapped),
        );
    });
    document.set_text(text);
}

fn hints(ui: &mut Ui) {
    for (gesture, effect) in [
        ("Click a state or an arrow", "to edit its rules."),
        ("Drag the dot of a state", "to another state, for a rule that enters it."),
        ("Drag a state", "onto another to nest it, or out again."),
        ("Double-click the background", "to add a state."),
        ("Turn the wheel, or drag the background,", "to zoom and to look about."),
    ] {
        ui.add_space(4.0);
        ui.label(RichText::new(gesture).color(theme::TEAL));
        ui.weak(effect);
    }
}
