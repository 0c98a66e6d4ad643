//! Draws a game in progress, on the floor where the thief is.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Stroke, Vec2, vec2};
use watchkeep_games::sentry::{Game, Mood, Move, Outcome, Refusal, SCENT, Use, floor_of};
use watchkeep_levels::Marker;

use super::animation::{Animation, RING_SECONDS};
use super::squads;
use crate::session::Session;
use crate::window::art::Sprite;
use crate::window::camera::center_of;
use crate::window::canvas::{Canvas, Pose};
use crate::window::figures::Guise;
use crate::window::sight::SightLayer;
use crate::window::{figures, plan, props, terrain, theme};

/// More would give the whole level away.
const TURNS_HINTED: usize = 6;

pub fn draw(canvas: &mut Canvas, sight: &mut SightLayer, session: &Session, animation: &Animation) {
    let (game, view) = (session.game(), canvas.view);
    let (level, floor, number) = (game.level(), game.floor(), game.location().floor);
    terrain::draw(canvas, floor);
    sight.draw(canvas, level, number, game.world());
    if session.shows_minds {
        squads::draw_maps(canvas, game);
    }
    let here = floor_of(game.world(), number);
    animation.gazes().for_each(|(spot, angle)| figures::gaze(canvas, here, spot, angle));
    for (at, strength) in here.trail(SCENT) {
        let (spot, sway) = (Pos2::new(at.x, at.y), (animation.clock() * 2.0 + at.x + at.y).sin());
        let pose =
            Pose::tinted(0.35 + 0.3 * strength, theme::SCENT.gamma_multiply(0.15 + 0.6 * strength));
        canvas.sprite(Sprite::Scent, spot + vec2(0.0, 0.04 * sway), pose);
    }
    props::draw(canvas, level, number, Some(game));
    for post in floor.cells_of(Marker::Sentry).map(center_of).filter(|&post| view.shows(post)) {
        canvas.sprite(Sprite::Post, post, Pose::tinted(1.0, theme::DIM.gamma_multiply(0.7)));
    }
    if session.shows_minds {
        level
            .locations_of(Marker::Sentry)
            .filter(|_| game.has_guards())
            .for_each(|post| props::route(canvas, level, number, post, theme::DIM));
        draw_paths(canvas, game);
    }

    let ended_for = |outcome| (game.outcome() == outcome).then(|| animation.since_turn());
    let is_rung =
        |alarm| !game.is_caught() && game.sentries_on(number).any(|sentry| sentry.cell() == alarm);
    for cell in floor.alarms() {
        let alarm = center_of(cell);
        if game.mood() == Mood::Alarmed {
            let glow = theme::RED.gamma_multiply(0.6 + 0.25 * (animation.clock() * 8.0).sin());
            canvas.sprite(Sprite::Glow, alarm, Pose::tinted(3.0, glow));
        }
        figures::bell(canvas, alarm, ended_for(Outcome::Lost).filter(|_| is_rung(cell)));
    }
    let hinted = session.hint.moves();
    if !hinted.is_empty() {
        plan::draw(canvas, number, &plan::stops(game, &hinted[..hinted.len().min(TURNS_HINTED)]));
    }
    if let Some(Refusal::Locked { door, .. }) = session.refusal()
        && door.floor == number
    {
        canvas.outline(door.cell, theme::AMBER);
    }
    draw_people(canvas, animation);
    if game.outcome() == Outcome::Playing && game.heads_for(Move::TakeLink).is_some() {
        figures::badge(canvas, animation.player().spot + vec2(0.0, -0.95), theme::TEAL, "F");
    }
    if let (Outcome::Playing, Ok(usable)) = (game.outcome(), game.usable()) {
        let cell = if let Use::PutOut(lamp) = usable { lamp.cell } else { game.player() };
        // Beside the middle, which is for the F of any stairs.
        figures::badge(canvas, center_of(cell) + vec2(0.5, -0.7), theme::TEAL, "X");
    }
    if let Some(spot) = animation.puff() {
        draw_puff(canvas, spot, animation.since_turn());
    }
    if let Some(pebble) = animation.pebble() {
        canvas.sprite(Sprite::Disc, pebble, Pose::tinted(0.3, theme::NIGHT));
        canvas.sprite(Sprite::Disc, pebble, Pose::tinted(0.22, theme::TEXT));
    }
    if let Some(gem) = floor.cells_of(Marker::Gem).next().map(center_of) {
        let raised = ended_for(Outcome::Won).map_or(0.0, |time| (time * 4.0).min(0.95));
        figures::gem(canvas, gem - vec2(0.0, raised), animation.clock());
        if let Some(time) = ended_for(Outcome::Won) {
            draw_sparkles(canvas, gem, time);
        }
    }
    if session.shows_minds {
        draw_stacks(canvas, game);
        let spots = animation.spots();
        squads::draw_reports(canvas, animation.legs(), &spots, animation.progress());
        squads::draw_roles(canvas, game, &spots);
    }
    for (spot, age) in animation.rings() {
        draw_rings(canvas, spot, age, theme::TEXT);
    }
    let lost_at = floor.alarms().find(|&alarm| is_rung(alarm)).unwrap_or(game.player());
    if let Some(time) = ended_for(Outcome::Lost) {
        for peal in [0.0, 0.5, 1.0] {
            draw_rings(canvas, center_of(lost_at), time - peal, theme::RED);
        }
    }
}

/// Back to front, with the player above a sentry on his own row and the bubbles above all.
fn draw_people(canvas: &mut Canvas, animation: &Animation) {
    let (view, player) = (canvas.view, animation.player());
    let mut sentries: Vec<_> =
        animation.sentries().filter(|(stance, ..)| view.shows(stance.spot)).collect();
    for (body, ..) in sentries.extract_if(.., |(stance, ..)| stance.guise == Guise::Body) {
        figures::sentry(canvas, body, Mood::Calm);
        figures::stars(canvas, body, animation.clock());
    }
    sentries.sort_by(|(a, ..), (b, ..)| a.spot.y.total_cmp(&b.spot.y));
    let (behind, in_front) =
        sentries.split_at(sentries.partition_point(|(s, ..)| s.spot.y <= player.spot.y));
    behind.iter().for_each(|&(stance, mood, _)| figures::sentry(canvas, stance, mood));
    figures::thief(canvas, player);
    in_front.iter().for_each(|&(stance, mood, _)| figures::sentry(canvas, stance, mood));
    for (stance, mood, mood_age) in sentries {
        figures::bubble(canvas, stance.spot, mood, mood_age);
    }
    for ((stance, mood, _), suspicion) in animation.sentries().zip(animation.suspicions()) {
        figures::meter(canvas, stance.spot, suspicion, mood);
    }
}

fn draw_paths(canvas: &mut Canvas, game: &Game) {
    let view = canvas.view;
    for sentry in game.sentries_on(game.location().floor) {
        let color = theme::mood_color(Mood::of(sentry));
        let mut last = center_of(sentry.cell());
        for next in sentry.path().map(center_of) {
            for dot in [last.lerp(next, 0.5), next].into_iter().filter(|&dot| view.shows(dot)) {
                canvas.sprite(Sprite::Disc, dot, Pose::tinted(0.26, theme::NIGHT));
                canvas.sprite(Sprite::Disc, dot, Pose::tinted(0.18, color));
            }
            last = next;
        }
    }
}

/// Numbers each place by its depth in a stack, and each sentry as the side panel does.
fn draw_stacks(canvas: &mut Canvas, game: &Game) {
    let (mut depths, floor) = (BTreeMap::new(), game.location().floor_id());
    let leads = game.sentries().flat_map(|sentry| sentry.leads().zip(1..));
    for (lead, depth) in leads.filter(|(lead, _)| lead.floor == floor) {
        let least = depths.entry(lead.cell).or_insert(depth);
        *least = depth.min(*least);
    }
    for (cell, depth) in depths {
        let fill = if depth == 1 { theme::AMBER } else { theme::TEXT };
        figures::badge(canvas, center_of(cell) + vec2(0.26, -0.26), fill, &format!("{depth}"));
    }
    let here = game.sentries().enumerate().filter(|(_, sentry)| sentry.floor() == floor);
    for (number, sentry) in here.filter(|_| game.sentries().nth(1).is_some()) {
        figures::badge(
            canvas,
            center_of(sentry.cell()) + vec2(-0.4, 0.36),
            theme::DIM,
            &format!("S{number}"),
        );
    }
}

fn draw_rings(canvas: &mut Canvas, spot: Pos2, age: f32, color: Color32) {
    let (center, cell) = (canvas.view.to_screen(spot), canvas.view.cell);
    for delay in [0.0, 0.12, 0.24] {
        let spread = (age - delay) / (RING_SECONDS - 0.24);
        if (0.0..1.0).contains(&spread) {
            let stroke =
                Stroke::new((cell * 0.09).max(1.5), color.gamma_multiply(0.8 * (1.0 - spread)));
            canvas.painter().circle_stroke(center, cell * (0.4 + 7.0 * spread), stroke);
        }
    }
}

fn draw_puff(canvas: &mut Canvas, spot: Pos2, time: f32) {
    const SECONDS: f32 = 0.4;
    let share = (time / SECONDS).min(1.0);
    let pose = Pose::tinted(0.4 - 0.2 * share, theme::TEXT.gamma_multiply(0.8 * (1.0 - share)));
    for eighth in 0..8_u8 {
        let offset = Vec2::angled(f32::from(eighth) * TAU / 8.0) * (0.25 + 0.5 * share.sqrt());
        canvas.sprite(Sprite::Disc, spot + offset, pose);
    }
}

fn draw_sparkles(canvas: &mut Canvas, spot: Pos2, time: f32) {
    const COUNT: u8 = 14;
    let size = 0.6 * (1.0 - time / 1.6).max(0.0);
    for index in 0..COUNT {
        let (reach, color) = if index % 2 == 0 { (2.6, theme::ICE) } else { (1.7, theme::TEXT) };
        let offset = Vec2::angled(f32::from(index) / f32::from(COUNT) * TAU) * reach * time.sqrt();
        canvas.sprite(Sprite::Sparkle, spot + offset, Pose::tinted(size, color));
    }
}
