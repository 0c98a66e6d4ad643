//! The editor's tools and settings for levels with guards.

use eframe::egui::{Button, DragValue, Grid, RichText, Slider, Ui, vec2};
use watchkeep_games::editor::{Tool, ignored_by_sentries};
use watchkeep_games::sentry::pebbles_of;
use watchkeep_levels::{Prop, SentryKind, Tile};

use super::floor_tools::{LINK_ADVICE, link_options};
use super::state::{EditorState, Options};
use crate::window::art::{Art, Sprite};
use crate::window::caption::announce;
use crate::window::theme;
use crate::window::widgets::listed;

impl EditorState {
    pub(super) fn guard_tools(&mut self, ui: &mut Ui, art: &Art) {
        let Options { key, lamp_radius, pause_millis, squad, has_radio, link } = self.options;
        let tools = [
            (Tool::Prop(Prop::Door), "Door", Sprite::Door, "Anyone can open it"),
            (
                Tool::Prop(Prop::LockedDoor(key)),
                "Locked",
                Sprite::Lock,
                "A door that needs its key. Guards have them all",
            ),
            (Tool::Prop(Prop::Key(key)), "Key", Sprite::Key, "For the player to pick up"),
            (
                Tool::Prop(Prop::Lamp(lamp_radius)),
                "Lamp",
                Sprite::Lamp,
                "It shows once the level's light is turned down",
            ),
            (
                Tool::Prop(Prop::Glass),
                "Glass",
                Sprite::Glass,
                "Blocks walking and sound, but not sight",
            ),
            (
                Tool::Prop(Prop::Curtain),
                "Curtain",
                Sprite::Curtain,
                "Blocks sight, but not walking or sound",
            ),
            (
                Tool::Route(pause_millis),
                "Route",
                Sprite::Post,
                "Click a guard, and then his stops. Click a stop again to drop it",
            ),
            (Tool::Face, "Facing", Sprite::Glow, "Click a guard, and then where he should look"),
            (
                Tool::Prop(Prop::Alarm),
                "Alarm +",
                Sprite::Alarm,
                "A further alarm. He runs for the nearest",
            ),
            (
                Tool::Enlist { squad, has_radio },
                "Squad",
                Sprite::AlarmedSentry,
                "Click the guards who hunt together. Click one again to take him out",
            ),
            (
                Tool::Camera,
                "Camera",
                Sprite::Camera,
                "It sweeps, and raises the alarm itself. Click one to make it a guard",
            ),
            (Tool::Link(link), "Link", Sprite::StairsUp, LINK_ADVICE),
            (Tool::Prop(Prop::Chest), "Chest", Sprite::Chest, "The player can hide in it"),
            (
                Tool::Prop(Prop::OilLamp(lamp_radius)),
                "Oil lamp",
                Sprite::OilLamp,
                "The player can put it out, and a guard lights it again",
            ),
            (
                Tool::Prop(Prop::Disguise),
                "Disguise",
                Sprite::Disguise,
                "For the player to put on. It fools guards only in a zone",
            ),
            (
                Tool::Zone,
                "Zone",
                Sprite::Carpet,
                "Where a disguise passes. Click two opposite corners, or click a zone to remove it",
            ),
            (
                Tool::Dog,
                "Dog",
                Sprite::Dog,
                "He follows the player's scent. Click one to make him a guard",
            ),
        ];
        ui.weak("For guards");
        let size = vec2((ui.available_width() - 6.0) / 2.0, 0.0);
        (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) =
            (vec2(3.0, 1.0), 22.0);
        Grid::new("guard tools").spacing([6.0, 3.0]).show(ui, |ui| {
            for row in tools.chunks(2) {
                for &(tool, name, sprite, advice) in row {
                    let button = Button::new((art.image(sprite, 20.0), name))
                        .selected(self.tool == tool)
                        .min_size(size);
                    if ui.add(button).on_hover_text(advice).clicked() {
                        self.choose_tool(tool, advice);
                    }
                }
                ui.end_row();
            }
        });
    }

    /// The number that the tool in hand needs, if any.
    pub(super) fn tool_option(&mut self, ui: &mut Ui) {
        match &mut self.tool {
            Tool::Prop(Prop::LockedDoor(key) | Prop::Key(key)) => {
                option(ui, "Number of the key", Slider::new(key, Prop::KEYS));
                self.options.key = *key;
            }
            Tool::Prop(Prop::Lamp(radius) | Prop::OilLamp(radius)) => {
                option(
                    ui,
                    "Radius of the lamp",
                    Slider::new(radius, Prop::LAMP_RADII).logarithmic(true),
                );
                self.options.lamp_radius = *radius;
            }
            Tool::Route(pause) => {
                option(ui, "Pause at a stop, in ms", Slider::new(pause, 0..=8000).step_by(400.0));
                self.options.pause_millis = *pause;
            }
            Tool::Enlist { squad, has_radio } => {
                option(ui, "Number of the squad", Slider::new(squad, 1..=9));
                ui.horizontal(|ui| {
                    ui.selectable_value(has_radio, false, "Shouts");
                    ui.selectable_value(has_radio, true, "Radio");
                });
                (self.options.squad, self.options.has_radio) = (*squad, *has_radio);
            }
            Tool::Toggle(Tile::Costly(cost)) => {
                option(ui, "Cost of the puddle", Slider::new(cost, 2..=9));
                self.cost = *cost;
            }
            Tool::Link(options) => {
                link_options(ui, options);
                self.options.link = *options;
            }
            _ => return,
        }
        ui.separator();
    }

    /// Says what the level's classic sentries ignore, or would of the tool in hand. Gives whether the
    /// user asked for guards instead.
    pub(super) fn classic_warning(&self, ui: &mut Ui) -> bool {
        let level = self.document.editor.level();
        let in_hand = match self.tool {
            _ if level.settings().sentries != SentryKind::Classic => return false,
            Tool::Route(_) => Some("routes"),
            Tool::Face => Some("facings"),
            Tool::Enlist { .. } => Some("squads"),
            Tool::Prop(Prop::Disguise) | Tool::Zone => Some("disguises"),
            _ => None,
        };
        let mut ignored = ignored_by_sentries(level);
        ignored.extend(in_hand.filter(|name| !ignored.contains(name)));
        let Some(things) = listed(&ignored) else { return false };
        let words = format!("Classic sentries ignore {things}.");
        announce(ui.ctx(), &words);
        ui.label(RichText::new(words).size(14.0).color(theme::AMBER));
        let is_asked = ui.button("Make them guards").clicked();
        ui.separator();
        is_asked
    }

    pub(super) fn level_settings(&mut self, ui: &mut Ui) {
        let editor = &mut self.document.editor;
        let mut settings = editor.level().settings();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.selectable_value(&mut settings.sentries, SentryKind::Classic, "Sentries")
                .on_hover_text("They see all round and hear everything");
            ui.selectable_value(&mut settings.sentries, SentryKind::Guard, "Guards")
                .on_hover_text("They have cones, routes and suspicion");
        });
        ui.spacing_mut().slider_width = 64.0;
        ui.add(Slider::new(&mut settings.light_percent, 0..=100).text("% light"));
        ui.horizontal(|ui| {
            let mut pebbles = pebbles_of(editor.level(), settings.sentries == SentryKind::Guard);
            let field = ui.add(DragValue::new(&mut pebbles).speed(0.1));
            settings.pebbles = if field.changed() { Some(pebbles) } else { settings.pebbles };
            field.labelled_by(ui.label("pebbles").id);
        });
        ui.checkbox(&mut settings.has_blackjack, "blackjack")
            .on_hover_text("The player can knock guards out from behind");
        if settings != editor.level().settings() {
            _ = editor.adjust(settings);
        }
    }
}

/// The name goes above the slider, since the panel has no room for both in one row.
fn option(ui: &mut Ui, name: &str, slider: Slider<'_>) {
    let label = ui.weak(name);
    ui.spacing_mut().slider_width = 104.0;
    ui.add(slider).labelled_by(label.id);
}
