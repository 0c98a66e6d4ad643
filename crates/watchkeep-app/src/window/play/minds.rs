//! The side panel that lists what each sentry has in mind.

use eframe::egui::{RichText, Ui};
use watchkeep::{Agent, Stimulus, StimulusKind};
use watchkeep_games::sentry::{
    Game, Mood, destination_of, is_bound_for_a_link, is_camera, location, state_of,
};
use watchkeep_levels::Level;

use super::squads::role_name;
use crate::output::printable;
use crate::window::art::{Art, Sprite};
use crate::window::figures::Guise;
use crate::window::{figures, theme};
use crate::words::counted;

const MINDS_LISTED: usize = 50;
const LEADS_LISTED: usize = 8;

pub fn list(ui: &mut Ui, game: &Game, art: &Art) {
    if game.sentries().any(|guard| guard.squad().is_some()) {
        for (color, meaning) in [
            (theme::VIOLET, "Where they think you are"),
            (theme::TEXT, "A shout"),
            (theme::ICE, "A radio call, dashed"),
        ] {
            ui.horizontal(|ui| {
                ui.add(art.image(Sprite::Disc, 14.0).tint(color));
                ui.weak(meaning);
            });
        }
        ui.separator();
    }
    for (number, sentry) in game.sentries().take(MINDS_LISTED).enumerate() {
        mind(ui, number, sentry, game.level(), art);
        if game.level().floors().len() > 1 {
            ui.weak(format!("On {}", sentry.floor()));
        }
        ui.separator();
    }
    match game.sentries().count() {
        0 => _ = ui.weak("This level has no sentries."),
        count if count > MINDS_LISTED => _ = ui.weak(format!("and {} more", count - MINDS_LISTED)),
        _ => {}
    }
}

fn mind(ui: &mut Ui, number: usize, sentry: Agent<'_>, level: &Level, art: &Art) {
    let mood = Mood::of(sentry);
    ui.horizontal(|ui| {
        let sprite = if is_camera(sentry) {
            Sprite::Camera
        } else {
            figures::sentry_sprite(Guise::of(sentry), mood)
        };
        ui.add(art.image(sprite, 28.0));
        ui.label(format!("Sentry {number}"));
        ui.colored_label(theme::mood_color(mood), printable(state_of(sentry)));
    });
    if !sentry.is_enabled() {
        return;
    }
    if let Some(pattern) = sentry.pattern() {
        ui.weak(format!("Plays \"{}\"", printable(pattern)));
    }
    if let Some(squad) = sentry.squad() {
        let means = if sentry.has_radio() { "radio" } else { "shouts" };
        let role = sentry.role().map(|role| format!(": {}", role_name(role))).unwrap_or_default();
        ui.weak(format!("Squad {squad}, {means}{role}"));
    }
    if let Some(clue) = sentry.clue() {
        ui.colored_label(theme::VIOLET, format!("Hunts from {}", describe(clue)));
    }
    if let Some(suspicion) = sentry.suspicion() {
        ui.weak(format!(
            "Suspicion {:.0} {}",
            suspicion * 100.0,
            printable(sentry.suspicion_level().unwrap_or(""))
        ));
    }
    if let Some(destination) = destination_of(sentry).filter(|_| sentry.path().len() > 0) {
        let way = if is_bound_for_a_link(sentry, level) { "a link, for " } else { "" };
        ui.weak(format!("{} to {way}{destination}", counted(sentry.path().len(), "step")));
    }
    if sentry.leads().len() == 0 && sentry.clue().is_none() && !is_camera(sentry) {
        ui.weak("No places to check");
    }
    for (lead, depth) in sentry.leads().take(LEADS_LISTED).zip(1..) {
        let color = if depth == 1 { theme::AMBER } else { theme::TEXT };
        ui.label(RichText::new(format!("{depth}. {}", describe(lead))).monospace().color(color));
    }
    if sentry.leads().len() > LEADS_LISTED {
        ui.weak(format!("and {} older", sentry.leads().len() - LEADS_LISTED));
    }
}

fn describe(stimulus: Stimulus) -> String {
    let kind = match stimulus.kind {
        StimulusKind::Noise => "noise",
        StimulusKind::OpenDoor => "open door",
        StimulusKind::Evidence => "evidence",
        StimulusKind::Trail => "scent",
        _ => "figure",
    };
    format!("{kind} at {}", location(stimulus.floor, stimulus.cell))
}
