//! The words round the game: status, controls, and the cards that stop play.

use eframe::egui::{
    Align, Align2, Area, Frame, Id, Label, Layout, Panel, RichText, ScrollArea, Ui, vec2,
};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Game, Mood, Outcome, is_camera};
use watchkeep_levels::Prop;

use crate::load::Origin;
use crate::output::{counted, printable};
use crate::session::Session;
use crate::window::art::{Art, Sprite};
use crate::window::card::Card;
use crate::window::shared::Shared;
use crate::window::widgets::{bar_frame, key_hints};
use crate::window::{props, theme};

/// The last step and its sound play out before the card comes up.
const CARD_DELAY: f32 = 0.7;
const HINT_CHARACTERS: usize = 400;

pub fn bars(ui: &mut Ui, session: &Session, shared: &Shared) {
    Panel::top("status").frame(bar_frame()).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                status(ui, session, &shared.art);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(session.opened().name()).heading()).truncate());
                });
            });
        });
        let hint: String = session.game().level().hint().chars().take(HINT_CHARACTERS).collect();
        if !hint.is_empty() {
            ui.weak(printable(&hint.replace('\n', " ")));
        }
    });
    Panel::bottom("controls").frame(bar_frame()).show(ui, |ui| {
        let game = session.game();
        legend(ui, game, &shared.art);
        let mut hints = vec![("←↑↓→", "move")];
        hints.extend(session.turn_based.then_some(("Space", "wait")));
        hints.extend(session.turn_based.then_some(("U", "undo")));
        hints.extend((game.thief().pebbles > 0).then_some(("Shift+arrow", "throw")));
        hints.extend(game.world().doors().next().map(|_| ("C", "close a door")));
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
    if let Some(words) = session.hint.words() {
        // Over the board, which would jump if a panel grew.
        let place = ui.available_rect_before_wrap().center_top() + vec2(0.0, 6.0);
        let area = Area::new(Id::unique("hint"))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(place)
            .interactable(false);
        let label = Label::new(RichText::new(words).size(16.0).color(theme::TEAL)).extend();
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| ui.add(label))
        });
    }
    if session.shows_minds {
        Panel::right("minds").frame(bar_frame()).resizable(false).exact_size(230.0).show(
            ui,
            |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| super::minds::list(ui, session.game(), &shared.art));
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
            let race = |steps| format!("Spotted! {} to the bell", counted(steps, "step"));
            (Sprite::Exclamation, theme::RED, game.steps_to_alarm().map_or("Hunted!".into(), race))
        }
    };
    ui.label(RichText::new(words).size(17.0).color(color));
    ui.add(art.image(sprite, 26.0));
    ui.add_space(14.0);
    if game.thief().pebbles > 0 {
        ui.label(counted(game.thief().pebbles, "pebble"));
    }
    for key in Prop::KEYS.filter(|&key| game.thief().has_key(key)) {
        ui.label(key.to_string());
        ui.add(art.image(Sprite::Key, 24.0).tint(props::key_color(key)));
    }
}

fn legend(ui: &mut Ui, game: &Game, art: &Art) {
    let has_squads = game.sentries().any(|guard| guard.squad().is_some());
    let [creaks, afar, near] = if game.has_guards() {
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
        for (image, meaning) in [
            (art.image(Sprite::Creaky, 18.0), creaks),
            (art.image(Sprite::Solid, 18.0).tint(lit), afar),
            (art.image(Sprite::Hatch, 18.0).tint(theme::RED), near),
        ] {
            ui.add(image);
            ui.weak(RichText::new(meaning).size(14.0));
            ui.add_space(12.0);
        }
    });
}

/// The pause, won or lost card, if one is due.
pub fn card(session: &Session, since_turn: f32, shared: &Shared) -> Option<Card> {
    let game = session.game();
    let turns = counted(game.turns(), "turn");
    let back = if shared.editor_waits { "Editor" } else { "Menu" };
    let has_next = session.next_level().is_some();
    let (title, color, ending, go_on) = match game.outcome() {
        Outcome::Playing => return session.is_paused().then(|| Card::paused(back)),
        _ if since_turn < CARD_DELAY => return None,
        Outcome::Lost if game.is_caught() => {
            let words =
                format!("The squad ran you down, after {turns}.\nV shows where they look for you.");
            ("Caught", theme::RED, (Sprite::AlarmedSentry, words), "Try again")
        }
        Outcome::Lost => {
            let tip = if session.turn_based {
                "\nU takes a turn back."
            } else {
                "\nToo quick? T plays turn by turn."
            };
            let who = if game.has_guards() {
                "A guard made sure of you"
            } else {
                "A sentry saw you up close"
            };
            let ending = match game.is_lost_from_afar() {
                true => {
                    (Sprite::Camera, format!("You stayed in sight too long, after {turns}.{tip}"))
                }
                false => (
                    Sprite::AlarmedSentry,
                    format!("{who} and reached the bell, after {turns}.{tip}"),
                ),
            };
            ("The alarm rang", theme::RED, ending, "Try again")
        }
        Outcome::Won => {
            let manner = match (game.mood(), game.steps_to_alarm()) {
                (Mood::Alarmed, Some(_)) => "just ahead of the bell",
                (Mood::Alarmed, None) => "with the hunt still on",
                _ => "and nobody is the wiser",
            };
            let is_last = session.opened().origin == Origin::Builtin(LEVELS.len() - 1);
            let more = if is_last {
                "\nThat was the last level. Press E to make it your own."
            } else {
                ""
            };
            let par = if let Origin::Builtin(index) = session.opened().origin {
                format!(" Par is {}.", LEVELS[index].par())
            } else {
                String::new()
            };
            let words = format!("In {turns}, {manner}.{par}{more}");
            let go_on = if has_next { "Next level" } else { "Play again" };
            ("The gem is yours!", theme::ICE, (Sprite::Gem, words), go_on)
        }
    };
    Some(Card {
        title,
        color,
        picture_and_words: Some(ending),
        go_on,
        offers_restart: has_next,
        look_back: (game.outcome() == Outcome::Lost).then_some("How was I caught?"),
        back,
    })
}
