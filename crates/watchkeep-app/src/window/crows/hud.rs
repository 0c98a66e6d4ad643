//! The score, the clock, the controls, and the words between waves.

use eframe::egui::{
    Align2, Color32, FontId, Key, Panel, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2,
};
use watchkeep_games::crows::{Breed, Phase, TICK_MILLIS, Waves};

use super::minds::{CALM, STARTLED};
use super::moment::STAGE;
use super::scene::frames_of;
use crate::window::art::Sprite;
use crate::window::canvas::Canvas;
use crate::window::card::{Card, Choices, pause_row};
use crate::window::shared::Shared;
use crate::window::theme;
use crate::window::widgets::{bar_frame, coverable_row, key_hints};
use crate::words::counted;

const TITLE_TICKS: u64 = 2500 / TICK_MILLIS as u64;
const SKY: Color32 = Color32::from_rgb(0x9c, 0xcf, 0xee);
const HURRY_SECONDS: u32 = 10;

/// Gives the key that does what was clicked.
pub fn controls(ui: &mut Ui, is_paused: bool, shared: &Shared) -> Option<Key> {
    let hints = |ui: &mut Ui| {
        key_hints(
            ui,
            &[
                ("↑ ↓", "climb, dive"),
                ("← →", "faster, slower"),
                ("Space", "fire"),
                ("V", "read their minds"),
                ("B", "debugger"),
                ("F5 F9", "save, load"),
                ("P", "pause"),
                ("R", "restart"),
                ("M", if shared.sound.is_muted() { "unmute" } else { "mute" }),
                ("Esc", "menu"),
            ],
        );
    };
    let bar = |ui: &mut Ui| pause_row(&mut coverable_row(ui, is_paused, hints)?, "Menu");
    Panel::bottom("crow controls").frame(bar_frame()).show(ui, bar).inner
}

pub fn side_panel(ui: &mut Ui, waves: &Waves, best_score: u64, shows_minds: bool, shared: &Shared) {
    Panel::left("crow score").frame(bar_frame()).resizable(false).exact_size(220.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                figures(ui, waves, best_score);
                ui.separator();
                if shows_minds {
                    legend(ui, shared);
                } else if waves.level() > 1 && waves.behavior().is_none() {
                    breeds(ui, shared, waves.level());
                } else {
                    ui.weak("Each press of an arrow changes your speed by a notch, and it stays so.");
                    ui.weak("Crows bolt when you come up behind them, but only think now and then. Be quick.");
                }
            });
        });
}

fn figures(ui: &mut Ui, waves: &Waves, best_score: u64) {
    let tally = waves.tally();
    let seconds = waves.seconds_left();
    let time = match waves.phase() {
        Phase::Cleared => "done".into(),
        Phase::Endless => "any".into(),
        _ => format!("{}:{:02}", seconds / 60, seconds % 60),
    };
    let is_urgent =
        !matches!(waves.phase(), Phase::Cleared | Phase::Endless) && seconds <= HURRY_SECONDS;
    let is_a_record = waves.score() > best_score;
    ui.label(RichText::new(format!("Wave {}", waves.level())).size(28.0).color(theme::AMBER));
    for (name, value, color) in [
        ("Time", time, if is_urgent { theme::RED } else { theme::TEXT }),
        ("Crows", waves.sky().crows().to_string(), theme::TEXT),
        ("Score", waves.score().to_string(), theme::TEXT),
        (
            "Best",
            best_score.max(waves.score()).to_string(),
            if is_a_record { theme::TEAL } else { theme::DIM },
        ),
        ("Accuracy", format!("{}%", tally.accuracy_percent()), theme::TEXT),
    ] {
        row(ui, name, |ui| _ = ui.label(RichText::new(value).monospace().size(21.0).color(color)));
    }
    let speed = waves.sky().plane().speed();
    row(ui, "Speed", |ui| notches(ui, 1..=3, |notch| notch <= -speed.x as i8));
    let climb = -speed.y as i8;
    let name = ["Diving", "Flying level", "Climbing"][(climb.signum() + 1) as usize];
    row(ui, name, |ui| notches(ui, 1..=4, |notch| notch <= climb.abs()));
}

pub fn banner(canvas: &mut Canvas, waves: &Waves, is_paused: bool) {
    let tally = waves.tally();
    let (title, words) = match waves.phase() {
        Phase::Flying if waves.sky().ticks() < TITLE_TICKS && !is_paused => {
            let crows = counted(waves.sky().settings().crows, "crow");
            let news = match waves.newcomer() {
                Some(Breed::Stunt) => "Some of these do stunts",
                Some(Breed::Flock) => "A flock has joined them",
                Some(Breed::Trained) => "Some of these were bred to survive",
                Some(Breed::Rules) | None => "Shoot them before the time is up",
            };
            (format!("Wave {}", waves.level()), format!("{crows}. {news}"))
        }
        Phase::Cleared => {
            let (percent, accuracy, time) =
                (tally.accuracy_percent(), tally.accuracy_bonus, tally.time_bonus);
            (
                "Wave cleared!".into(),
                format!("{percent}% accuracy +{accuracy}     Time left +{time}"),
            )
        }
        _ => return,
    };
    let (view, middle) = (canvas.view, STAGE.x / 2.0);
    canvas.fill(pos2(0.0, 56.0), pos2(STAGE.x, 124.0), theme::NIGHT.gamma_multiply(0.6));
    for (y, size, color, text) in
        [(79.0, 30.0, theme::AMBER, title), (108.0, 15.0, theme::TEXT, words)]
    {
        let font = FontId::proportional((size * view.cell).round().max(1.0));
        canvas.painter().text(
            view.to_screen(pos2(middle, y)),
            Align2::CENTER_CENTER,
            text,
            font,
            color,
        );
    }
}

pub fn card(waves: &Waves, best_score: u64) -> Option<Card> {
    if waves.phase() != Phase::GameOver {
        return None;
    }
    let bonus = waves.tally().accuracy_bonus;
    let left = counted(waves.sky().crows(), "crow");
    let best = match best_score {
        0 => String::new(),
        best if best < waves.score() => "\nThat is your best yet.".into(),
        best => format!("\nYour best is {best}."),
    };
    let (level, score) = (waves.level(), waves.score());
    let words = format!(
        "Time ran out in wave {level}, with {left} left.\nYou scored {score}, with a last accuracy bonus of {bonus}.{best}"
    );
    let choices = Choices {
        go_on: "Play again",
        offers_restart: false,
        look_back: Some("Debugger"),
        back: "Menu",
    };
    Some(Card { title: "Game over", color: theme::RED, picture: Sprite::Scarecrow, words, choices })
}

fn row(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    eframe::egui::Sides::new().height(28.0).show(ui, |ui| ui.weak(name), value);
}

fn notches(ui: &mut Ui, all: std::ops::RangeInclusive<i8>, is_lit: impl Fn(i8) -> bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(24.0 * all.len() as f32, 12.0), Sense::hover());
    for (notch, place) in all.zip(0_u8..) {
        let notch_rect = Rect::from_min_size(
            rect.min + vec2(24.0 * f32::from(place) + 4.0, 0.0),
            vec2(20.0, 12.0),
        );
        ui.painter().rect_filled(
            notch_rect,
            3.0,
            if is_lit(notch) { theme::TEAL } else { theme::RAISED },
        );
    }
}

fn breeds(ui: &mut Ui, shared: &Shared, level: u32) {
    for breed in Breed::ALL.into_iter().take(level as usize) {
        let advice = match breed {
            Breed::Rules => "It bolts, but thinks only now and then.",
            Breed::Stunt => "It loops when you line up. Fire as it comes out.",
            Breed::Flock => "They scatter when you are close. Fire from afar.",
            Breed::Trained => "It has learned to dodge. Spray it as it crosses.",
        };
        ui.horizontal_top(|ui| {
            let picture = shared.art.image(frames_of(breed)[0], 34.0).bg_fill(SKY).corner_radius(6);
            ui.add(picture);
            ui.add(eframe::egui::Label::new(RichText::new(advice).size(14.0).weak()).wrap());
        });
    }
}

fn legend(ui: &mut Ui, shared: &Shared) {
    for (sprite, tint, meaning) in [
        (Sprite::Disc, STARTLED, "Within 200, a crow ahead of you starts avoiding."),
        (Sprite::Disc, CALM, "Past 300 it cruises again."),
        (Sprite::Exclamation, Color32::WHITE, "It is avoiding you."),
        (Sprite::Sparkle, theme::AMBER, "It thinks. Its bar fills until the next time."),
    ] {
        ui.horizontal_top(|ui| {
            ui.add(shared.art.image(sprite, 18.0).tint(tint));
            ui.add(eframe::egui::Label::new(RichText::new(meaning).size(14.0).weak()).wrap());
        });
    }
    ui.label(
        RichText::new("A line leads from each crow to the height that it wants.").size(14.0).weak(),
    );
}
