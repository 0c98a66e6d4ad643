//! The words round the game: status, controls, the sentries' minds, and the cards that stop play.

use eframe::egui::{
    Align, Align2, Area, Color32, Frame, Id, Key, Label, Layout, Panel, RichText, ScrollArea, Ui,
    vec2,
};
use watchkeep::{Agent, StimulusKind};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Game, Mood, Outcome};

use crate::load::Origin;
use crate::output::{counted, printable};
use crate::session::Session;
use crate::window::app::Shared;
use crate::window::art::{Art, Sprite};
use crate::window::widgets::{bar_frame, button, key_hints, main_button};
use crate::window::{figures, theme};

/// The last step and its sound play out before the card comes up.
const CARD_DELAY: f32 = 0.7;
const MINDS_LISTED: usize = 50;
const LEADS_LISTED: usize = 8;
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
        legend(ui, &shared.art);
        let mut hints = vec![("←↑↓→", "move")];
        hints.extend(session.turn_based.then_some(("Space", "wait")));
        hints.extend([
            ("V", "read their minds"),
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
    if session.shows_minds {
        Panel::right("minds").frame(bar_frame()).resizable(false).exact_size(230.0).show(
            ui,
            |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| minds(ui, session.game(), &shared.art));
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
    let steps_to_bell = || {
        let running = game.sentries().filter(|sentry| Mood::of(sentry.state()) == Mood::Alarmed);
        counted(running.map(|sentry| sentry.path().len()).min().unwrap_or(0), "step")
    };
    let (sprite, color, words) = match (game.outcome(), game.mood()) {
        (Outcome::Won, _) => (Sprite::Gem, theme::ICE, "You have the gem".into()),
        (Outcome::Lost, _) => (Sprite::Exclamation, theme::RED, "The bell is ringing".into()),
        (_, Mood::Calm) => (Sprite::CalmSentry, theme::DIM, "All quiet".into()),
        (_, Mood::Suspicious) => (Sprite::Question, theme::AMBER, "Investigating".into()),
        (_, Mood::Alarmed) => {
            (Sprite::Exclamation, theme::RED, format!("Spotted! {} to the bell", steps_to_bell()))
        }
    };
    ui.label(RichText::new(words).size(17.0).color(color));
    ui.add(art.image(sprite, 26.0));
}

fn legend(ui: &mut Ui, art: &Art) {
    let lit = theme::FLOOR.blend(theme::LIGHT);
    ui.horizontal(|ui| {
        for (image, meaning) in [
            (art.image(Sprite::Creaky, 18.0), "Creaks: every sentry hears it"),
            (art.image(Sprite::Solid, 18.0).tint(lit), "Seen from afar: he comes to look"),
            (
                art.image(Sprite::Hatch, 18.0).tint(theme::RED),
                "Seen up close: he runs for the bell",
            ),
        ] {
            ui.add(image);
            ui.weak(RichText::new(meaning).size(14.0));
            ui.add_space(12.0);
        }
    });
}

fn minds(ui: &mut Ui, game: &Game, art: &Art) {
    for (number, sentry) in game.sentries().take(MINDS_LISTED).enumerate() {
        mind(ui, number, sentry, art);
        ui.separator();
    }
    match game.sentries().count() {
        0 => _ = ui.weak("This level has no sentries."),
        count if count > MINDS_LISTED => _ = ui.weak(format!("and {} more", count - MINDS_LISTED)),
        _ => {}
    }
}

fn mind(ui: &mut Ui, number: usize, sentry: Agent<'_>, art: &Art) {
    let mood = Mood::of(sentry.state());
    ui.horizontal(|ui| {
        ui.add(art.image(figures::sentry_sprite(mood), 28.0));
        ui.label(format!("Sentry {number}"));
        ui.colored_label(theme::mood_color(mood), printable(sentry.state()));
    });
    if let Some(destination) = sentry.destination().filter(|_| sentry.path().len() > 0) {
        ui.weak(format!("{} to {destination}", counted(sentry.path().len(), "step")));
    }
    if sentry.leads().len() == 0 {
        ui.weak("No places to check");
    }
    for (lead, depth) in sentry.leads().take(LEADS_LISTED).zip(1..) {
        let kind = if lead.kind == StimulusKind::Noise { "noise" } else { "figure" };
        let color = if depth == 1 { theme::AMBER } else { theme::TEXT };
        ui.label(
            RichText::new(format!("{depth}. {kind} at {}", lead.cell)).monospace().color(color),
        );
    }
    if sentry.leads().len() > LEADS_LISTED {
        ui.weak(format!("and {} older", sentry.leads().len() - LEADS_LISTED));
    }
}

/// The pause, won or lost card, if one is due. Gives the key that does what was clicked.
pub fn card(ui: &Ui, session: &Session, since_turn: f32, shared: &Shared) -> Option<Key> {
    let game = session.game();
    let turns = counted(game.turns(), "turn");
    let (color, title, ending, go_on) = match game.outcome() {
        Outcome::Playing if session.is_paused() => (theme::TEXT, "Paused", None, "Go on"),
        Outcome::Playing => return None,
        _ if since_turn < CARD_DELAY => return None,
        Outcome::Lost => {
            let tip = if session.turn_based { "" } else { "\nToo quick? T plays turn by turn." };
            let detail =
                format!("A sentry saw you up close and reached the bell, after {turns}.{tip}");
            (theme::RED, "The alarm rang", Some((Sprite::AlarmedSentry, detail)), "Try again")
        }
        Outcome::Won => {
            let manner = if game.mood() == Mood::Alarmed {
                "just ahead of the bell"
            } else {
                "and nobody saw your face"
            };
            let is_last = session.opened().origin == Origin::Builtin(LEVELS.len() - 1);
            let more = if is_last {
                "\nThat was the last level. Press E to make it your own."
            } else {
                ""
            };
            let go_on = if session.next_level().is_some() { "Next level" } else { "Play again" };
            let detail = format!("In {turns}, {manner}.{more}");
            (theme::ICE, "The gem is yours!", Some((Sprite::Gem, detail)), go_on)
        }
    };

    // A paused board stays clear, since players pause to study it.
    let board = ui.max_rect();
    let (pivot, place) = if session.is_paused() {
        (Align2::CENTER_BOTTOM, board.center_bottom() - vec2(0.0, 10.0))
    } else {
        ui.painter().rect_filled(board, 0.0, Color32::from_black_alpha(90));
        (Align2::CENTER_CENTER, board.center())
    };
    let mut buttons = vec![(main_button(go_on, "Enter"), Key::Enter)];
    if session.is_paused() || session.next_level().is_some() {
        buttons.push((button("Restart", "R"), Key::R));
    }
    buttons.push((button(if shared.editor_waits { "Editor" } else { "Menu" }, "Esc"), Key::Escape));

    let mut clicked = None;
    let frame = Frame::popup(ui.style()).inner_margin(18).corner_radius(14).stroke((1.5, color));
    Area::new(Id::unique(title)).pivot(pivot).fixed_pos(place).show(ui.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_width(430.0);
            ui.vertical_centered(|ui| {
                if let Some((sprite, _)) = ending {
                    ui.add(shared.art.image(sprite, 76.0));
                }
                ui.label(RichText::new(title).size(30.0).color(color));
                if let Some((_, detail)) = ending {
                    ui.weak(detail);
                }
            });
            ui.add_space(8.0);
            ui.columns(buttons.len(), |columns| {
                for (ui, (button, key)) in columns.iter_mut().zip(buttons) {
                    if ui.add_sized([ui.available_width(), 34.0], button).clicked() {
                        clicked = Some(key);
                    }
                }
            });
        });
    });
    clicked
}
