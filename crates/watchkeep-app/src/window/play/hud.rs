//! The words round the game: status, advice and controls.

use eframe::egui::{
    Align, Align2, FontId, Key, Label, Layout, Panel, RichText, Role, ScrollArea, Ui, WidgetInfo,
    vec2,
};
use watchkeep_games::sentry::{Game, Mood, Outcome, Race, is_camera, is_dog, pebbles_of};
use watchkeep_levels::Prop;

use super::minds;
use crate::output::printable;
use crate::session::Session;
use crate::window::art::{Art, Sprite};
use crate::window::caption::announce;
use crate::window::card::pause_row;
use crate::window::shared::Shared;
use crate::window::widgets::{bar_frame, coverable_row, key_hints};
use crate::window::{props, theme};
use crate::words::{counted, floor_label, use_of_x};

const HINT_CHARACTERS: usize = 400;

/// Gives the key that does what was clicked.
pub fn bars(ui: &mut Ui, session: &Session, shared: &Shared) -> Option<Key> {
    Panel::top("status").frame(bar_frame()).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                status(ui, session, &shared.art);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(session.opened().name()).heading()).truncate());
                    let game = session.game();
                    if let Some(label) = floor_label(game.level(), game.location().floor) {
                        announce(ui.ctx(), &format!("{label}."));
                        let label = RichText::new(label).size(17.0).color(theme::AMBER);
                        ui.add(Label::new(label).truncate());
                    }
                });
            });
        });
        advice(ui, session);
    });
    let mut clicked = None;
    Panel::bottom("controls").frame(bar_frame()).show(ui, |ui| {
        let game = session.game();
        let cover = coverable_row(ui, session.is_paused(), |ui| legend(ui, game, &shared.art));
        let back = if shared.editor_waits { "Editor" } else { "Menu" };
        clicked = cover.and_then(|mut ui| pause_row(&mut ui, back));
        let mut hints = vec![("←↑↓→", "move")];
        hints.extend(session.turn_based.then_some(("Space", "wait")));
        hints.extend(session.turn_based.then_some(("U", "undo")));
        hints.extend(began_with_pebbles(game).then_some(("Shift+arrow", "throw")));
        hints.extend(game.doors().next().map(|_| ("C", "close a door")));
        hints.extend(game.level().links().first().map(|_| ("F", "take stairs")));
        hints.extend(use_of_x(game.level()).map(|words| ("X", words)));
        hints.extend([
            ("V", "read their minds"),
            ("H", "hint"),
            ("B", "debugger"),
            ("F5 F9", "save, load"),
            ("P", "pause"),
            ("R", "restart"),
            ("T", if session.turn_based { "real time" } else { "turn by turn" }),
            ("M", if shared.sound.is_muted() { "unmute" } else { "mute" }),
            ("+ - 0", "zoom"),
            ("E", "edit"),
            ("Esc", if shared.editor_waits { "editor" } else { "menu" }),
        ]);
        key_hints(ui, &hints);
    });
    clicked
}

/// The level's own hint, or over it the solver's or the reason why a move was refused.
fn advice(ui: &mut Ui, session: &Session) {
    let advice = session.advice();
    let hint: String = session.game().level().hint().chars().take(HINT_CHARACTERS).collect();
    let cover = coverable_row(ui, advice.is_some(), |ui| {
        ui.add_space(3.0);
        ui.weak(printable(&hint.replace('\n', " ")));
    });
    if let Some((mut ui, words)) = cover.zip(advice) {
        announce(ui.ctx(), &words);
        let color = if session.refusal().is_some() { theme::AMBER } else { theme::TEAL };
        ui.painter().rect_filled(ui.max_rect(), 6.0, color.gamma_multiply(0.16));
        let label = Label::new(RichText::new(words).size(16.0).color(color)).truncate();
        ui.centered_and_justified(|ui| ui.add(label));
    }
}

pub fn minds_panel(ui: &mut Ui, session: &Session, art: &Art) {
    if session.shows_minds {
        Panel::right("minds").frame(bar_frame()).resizable(false).exact_size(230.0).show(
            ui,
            |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| minds::list(ui, session.game(), art));
            },
        );
    }
}

/// Laid out from the right.
fn status(ui: &mut Ui, session: &Session, art: &Art) {
    let game = session.game();
    let pace = if session.turn_based { "Turn by turn" } else { "Real time" };
    ui.weak(RichText::new(format!("turn {:<4}", game.turns())).monospace());
    ui.weak(pace);
    ui.add_space(14.0);
    let (sprite, color, words) = match (game.outcome(), game.mood()) {
        (Outcome::Won, _) => (Sprite::Gem, theme::ICE, "You have the gem".into()),
        (Outcome::Lost, _) if game.is_caught() => {
            (Sprite::Exclamation, theme::RED, "Caught".into())
        }
        (Outcome::Lost, _) => (Sprite::Exclamation, theme::RED, "The bell is ringing".into()),
        (_, Mood::Calm) => (Sprite::CalmSentry, theme::DIM, "All quiet".into()),
        (_, Mood::Suspicious) => (Sprite::Question, theme::AMBER, "Investigating".into()),
        (_, Mood::Alarmed) => {
            let race = |Race { steps, is_longer }| {
                let bound = if is_longer { "At least " } else { "" };
                format!("Spotted! {bound}{} to the bell", counted(steps, "step"))
            };
            (Sprite::Exclamation, theme::RED, game.race_to_alarm().map_or("Hunted!".into(), race))
        }
    };
    ui.label(RichText::new(words).size(17.0).color(color));
    ui.add(art.image(sprite, 26.0));
    ui.add_space(14.0);
    if began_with_pebbles(game) {
        let pebbles = game.thief().pebbles;
        ui.label(if pebbles == 0 { "No pebbles".into() } else { counted(pebbles, "pebble") });
        ui.add_space(14.0);
    }
    for (is_had, sprite, name) in [
        (game.level().settings().has_blackjack, Sprite::Blackjack, "Blackjack"),
        (game.is_disguised(), Sprite::Servant, "Disguised"),
        (game.is_hidden(), Sprite::OccupiedChest, "Hidden"),
    ] {
        if is_had {
            ui.label(name);
            ui.add(art.image(sprite, 26.0));
            ui.add_space(14.0);
        }
    }
    for key in Prop::KEYS.rev().filter(|&key| game.thief().has_key(key)) {
        key_icon(ui, art, key);
    }
}

fn began_with_pebbles(game: &Game) -> bool {
    pebbles_of(game.level(), game.has_guards()) > 0
}

/// The number is on the key, so that it cannot be read as part of the words beside it.
fn key_icon(ui: &mut Ui, art: &Art, key: u8) {
    let color = props::key_color(key);
    let icon = ui.add(art.image(Sprite::Key, 30.0).tint(color));
    icon.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Key {key}")));
    let bow = icon.rect.center() - vec2(7.0, 0.0);
    ui.painter().circle_filled(bow, 8.5, color);
    ui.painter().text(bow, Align2::CENTER_CENTER, key, FontId::proportional(14.0), theme::NIGHT);
    ui.add_space(-6.0);
}

fn legend(ui: &mut Ui, game: &Game, art: &Art) {
    let has_squads = game.sentries().any(|guard| guard.squad().is_some());
    let [creaks, afar, near] = if game.sentries().next().is_some() && game.sentries().all(is_dog) {
        [
            "Creaks: heard within 12 steps",
            "Seen from afar: he comes to look",
            "Seen up close: one look, and he is after you",
        ]
    } else if game.has_guards() {
        [
            "Creaks: heard within 8 steps",
            "Glimpsed: his suspicion creeps up",
            if has_squads {
                "Seen up close: it soars, and when it is full he calls his squad"
            } else {
                "Seen up close: it soars, and when it is full he runs for the bell"
            },
        ]
    } else if game.sentries().next().is_some() && game.sentries().all(is_camera) {
        [
            "Creaks: no camera hears it",
            "Seen from afar",
            "In view: three turns running ring the alarm",
        ]
    } else {
        [
            "Creaks: every sentry hears it",
            "Seen from afar: he comes to look",
            "Seen up close: he runs for the bell",
        ]
    };
    let lit = theme::FLOOR.blend(theme::LIGHT);
    ui.horizontal_wrapped(|ui| {
        let first = match () {
            _ if game.sentries().any(is_dog) => {
                (art.image(Sprite::Scent, 18.0).tint(theme::SCENT), "Your scent: a dog follows it")
            }
            _ if !game.floor().zones().is_empty() => {
                (art.image(Sprite::Carpet, 18.0), "Carpet: a disguise passes here")
            }
            _ => (art.image(Sprite::Creaky, 18.0), creaks),
        };
        for (image, meaning) in [
            first,
            (art.image(Sprite::Solid, 18.0).tint(lit), afar),
            (art.image(Sprite::Hatch, 18.0).tint(theme::RED), near),
        ] {
            ui.add(image);
            ui.weak(RichText::new(meaning).size(14.0));
            ui.add_space(12.0);
        }
    });
}
