//! The editor's controls for floors and links.

use eframe::egui::{DragValue, Id, Panel, TextEdit, Ui};
use watchkeep_games::editor::LinkOptions;
use watchkeep_levels::{LevelLink, Prop};

use super::command::Command;
use super::state::EditorState;
use crate::window::caption::announce;
use crate::window::widgets::{bar_frame, floor_switch};

/// The room that the name's field leaves for the button after it.
const DELETE_WIDTH: f32 = 120.0;
const KINDS: [(&str, &str); 3] =
    [("stairs", "Stairs"), ("ladder", "Ladder"), ("teleporter", "Teleporter")];

pub const LINK_ADVICE: &str =
    "Click one end and then the other, on any floor. Click a link to remove it";

impl EditorState {
    /// The bar above the board, in a level with several floors.
    pub(super) fn floor_bar(&mut self, ui: &mut Ui) -> Option<Command> {
        let editor = &mut self.document.editor;
        let (number, count) = (editor.floor_number(), editor.level().floors().len());
        if count == 1 {
            return None;
        }
        announce(ui.ctx(), &format!("Floor {number}."));
        let contents = |ui: &mut Ui| {
            let command = floor_switch(ui, number, count).and_then(Command::for_floor_key);
            // The level trims the name, so the field keeps its own text while it is typed in.
            let mut name = self.typed_name.take().unwrap_or_else(|| editor.floor().name().into());
            let label = ui.weak("Name");
            let field = TextEdit::singleline(&mut name).id(Id::unique("floor name"));
            let width = (ui.available_width() - DELETE_WIDTH).clamp(40.0, 220.0);
            let field = ui.add(field.desired_width(width)).labelled_by(label.id);
            if field.changed() {
                _ = editor.type_floor_name(name.clone());
            }
            let command =
                command.or(ui.button("Delete floor").clicked().then_some(Command::RemoveFloor));
            self.typed_name = (field.has_focus() && command.is_none()).then_some(name);
            command
        };
        Panel::top("floors").frame(bar_frame()).show(ui, |ui| ui.horizontal(contents).inner).inner
    }
}

pub fn link_options(ui: &mut Ui, options: &mut LinkOptions) {
    ui.weak("The next link");
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 3.0);
        for (kind, name) in KINDS {
            ui.selectable_value(&mut options.kind, kind, name);
        }
    });
    ui.checkbox(&mut options.is_one_way, "One way");
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (5.0, 4.0);
        let label = ui.weak("Cost");
        let cost = DragValue::new(&mut options.cost).range(LevelLink::COSTS).speed(0.1);
        ui.add(cost).labelled_by(label.id);
        let (label, mut key) = (ui.weak("Key"), options.key.unwrap_or(0));
        let field = DragValue::new(&mut key).range(0..=*Prop::KEYS.end()).speed(0.05);
        let word = |key: f64, _| if key == 0.0 { "none".into() } else { key.to_string() };
        ui.add(field.custom_formatter(word)).labelled_by(label.id);
        options.key = (key > 0).then_some(key);
    });
}
