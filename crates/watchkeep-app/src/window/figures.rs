//! Draws the thief, the sentries, the gem and the bell.

use std::f32::consts::{FRAC_PI_2, TAU};

use eframe::egui::{Color32, Pos2, Vec2, vec2};
use watchkeep::{Agent, Cell, Door, Floor};
use watchkeep_games::sentry::{Game, Mood, is_camera, is_dog};
use watchkeep_levels::{LevelFloor, Marker};

use super::art::Sprite;
use super::camera::center_of;
use super::canvas::{Canvas, Pose};
use super::theme;

/// Figures are never drawn smaller, so that they can be found on a level seen whole.
const SMALLEST_FIGURE: f32 = 12.0;

/// What someone is drawn as, if not as himself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Guise {
    #[default]
    Usual,
    Servant,
    /// The chest shows that he is in it.
    Hidden,
    Dog,
    Body,
}

impl Guise {
    pub fn of(sentry: Agent<'_>) -> Self {
        match () {
            _ if !sentry.is_enabled() => Self::Body,
            _ if is_dog(sentry) => Self::Dog,
            _ => Self::Usual,
        }
    }

    pub fn of_the_thief(game: &Game) -> Self {
        match () {
            _ if game.is_hidden() => Self::Hidden,
            _ if game.is_disguised() => Self::Servant,
            _ => Self::Usual,
        }
    }
}

/// How someone stands in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub spot: Pos2,
    pub faces_left: bool,
    pub faces_away: bool,
    /// From -1 to 1: which foot is raised, and how far.
    pub stride: f32,
    /// For a camera, the angle at which it looks.
    pub lens: Option<f32>,
    pub guise: Guise,
}

impl Stance {
    pub fn at(spot: Pos2) -> Self {
        Self { spot, ..Self::default() }
    }
}

fn scale(canvas: &Canvas) -> f32 {
    (SMALLEST_FIGURE / canvas.view.cell).max(1.0)
}

fn shadow(canvas: &mut Canvas, spot: Pos2) {
    let pose = Pose { size: vec2(0.66, 0.22), ..Pose::tinted(1.0, Color32::from_black_alpha(90)) };
    canvas.sprite(Sprite::Disc, spot + vec2(0.0, 0.33), pose);
}

fn person(canvas: &mut Canvas, sprite: Sprite, Stance { spot, faces_left, stride, .. }: Stance) {
    let size = 1.12 * scale(canvas);
    let body = spot - vec2(0.0, 0.14);
    shadow(canvas, spot);
    for side in [-1.0_f32, 1.0] {
        let lift = (side * stride).max(0.0) * 0.11;
        canvas.sprite(Sprite::Boot, body + vec2(side * 0.12, -lift) * size, Pose::sized(size));
    }
    let width = if faces_left { -size } else { size };
    let pose = Pose { size: vec2(width, size), angle: stride * 0.07, ..Pose::PLAIN };
    canvas.sprite(sprite, body - vec2(0.0, 0.02 + stride.abs() * 0.05), pose);
}

pub fn thief(canvas: &mut Canvas, stance: Stance) {
    let sprite = match (stance.guise, stance.faces_away) {
        (Guise::Hidden, _) => return,
        (Guise::Servant, true) => Sprite::ServantFromBehind,
        (Guise::Servant, false) => Sprite::Servant,
        (_, true) => Sprite::ThiefFromBehind,
        (_, false) => Sprite::Thief,
    };
    person(canvas, sprite, stance);
}

pub fn sentry_sprite(guise: Guise, mood: Mood) -> Sprite {
    match (guise, mood) {
        (Guise::Body, _) => Sprite::Body,
        (Guise::Dog, Mood::Calm) => Sprite::Dog,
        (Guise::Dog, Mood::Suspicious) => Sprite::SniffingDog,
        (Guise::Dog, Mood::Alarmed) => Sprite::BarkingDog,
        (_, Mood::Calm) => Sprite::CalmSentry,
        (_, Mood::Suspicious) => Sprite::SuspiciousSentry,
        (_, Mood::Alarmed) => Sprite::AlarmedSentry,
    }
}

/// The stars that circle the head of a guard who has been knocked out.
pub fn stars(canvas: &mut Canvas, stance: Stance, time: f32) {
    let head = stance.spot + vec2(if stance.faces_left { -0.26 } else { 0.26 }, -0.12);
    for third in [0.0, 1.0, 2.0] {
        let round = Vec2::angled(time * 3.0 + third * TAU / 3.0) * vec2(0.32, 0.11);
        canvas.sprite(Sprite::Sparkle, head + round, Pose::tinted(0.3 + round.y, theme::AMBER));
    }
}

pub fn sentry(canvas: &mut Canvas, stance: Stance, mood: Mood) {
    if let Some(angle) = stance.lens {
        let size = 1.1 * scale(canvas);
        canvas.sprite(Sprite::Camera, stance.spot, Pose { angle, ..Pose::sized(size) });
        let light = stance.spot - Vec2::angled(angle) * size * 0.1875;
        return canvas.sprite(
            Sprite::Disc,
            light,
            Pose::tinted(0.15 * size, theme::mood_color(mood)),
        );
    }
    if stance.guise != Guise::Usual {
        let (size, Stance { spot, faces_left, stride, guise, .. }) = (1.1 * scale(canvas), stance);
        // A guard falls forward, so his head lies the way that he faced.
        let width = if faces_left == (guise == Guise::Body) { size } else { -size };
        let pose = Pose { size: vec2(width, size), angle: stride * 0.1, ..Pose::PLAIN };
        shadow(canvas, spot);
        let lift = 0.1 + stride.abs() * 0.08;
        return canvas.sprite(sentry_sprite(guise, mood), spot - vec2(0.0, lift), pose);
    }
    if mood == Mood::Suspicious {
        let lantern = stance.spot + vec2(if stance.faces_left { -0.42 } else { 0.42 }, 0.1);
        canvas.sprite(Sprite::Glow, lantern, Pose::tinted(1.5, theme::AMBER.gamma_multiply(0.5)));
    }
    person(canvas, sentry_sprite(Guise::Usual, mood), stance);
}

/// The `?` or `!` over a sentry's head, which pops up when his mood is new.
pub fn bubble(canvas: &mut Canvas, spot: Pos2, mood: Mood, mood_age: f32) {
    let (sprite, size) = match mood {
        Mood::Calm => return,
        Mood::Suspicious => (Sprite::Question, 0.68),
        Mood::Alarmed => (Sprite::Exclamation, 0.82),
    };
    let (scale, pop) = (scale(canvas), 1.0 + 0.7 * (-mood_age * 9.0).exp());
    // On the top row there may be no room above his head, so it goes beside it.
    let above = spot - vec2(0.0, 0.98 * scale);
    let has_room = canvas.view.to_screen(above - vec2(0.0, 0.3)).y > canvas.view.rect.top();
    let place = if has_room { above } else { spot + vec2(0.65, -0.2) * scale };
    canvas.sprite(sprite, place, Pose::sized(size * scale * pop));
}

/// Which way a guard looks. The shaded floor shows how far he sees.
pub fn gaze(canvas: &mut Canvas, floor: Floor<'_>, spot: Pos2, angle: f32) {
    let is_clear = |spot: Pos2| {
        let cell = Cell::new(spot.x.floor() as i32, spot.y.floor() as i32);
        floor.grid().is_some_and(|grid| !grid.terrain(cell).blocks_sight())
            && floor.door(cell).is_none_or(Door::is_open)
    };
    if canvas.view.shows(spot) {
        canvas.fan(spot, angle, 2.2, theme::TEXT.gamma_multiply(0.8), is_clear);
    }
}

/// A guard's suspicion, from 0 to 1, as a bar under his feet.
pub fn meter(canvas: &mut Canvas, spot: Pos2, suspicion: f32, mood: Mood) {
    if suspicion > 0.0 {
        let (corner, size, rim) = (spot + vec2(-0.42, 0.46), vec2(0.84, 0.14), vec2(0.04, 0.04));
        canvas.fill(corner - rim, corner + size + rim, theme::NIGHT);
        canvas.fill(corner, corner + size, theme::RAISED);
        canvas.fill(corner, corner + vec2(size.x * suspicion, size.y), theme::mood_color(mood));
    }
}

pub fn gem(canvas: &mut Canvas, spot: Pos2, time: f32) {
    let scale = scale(canvas);
    let floating = spot + vec2(0.0, -0.08 + 0.04 * (time * 2.2).sin());
    canvas.sprite(Sprite::Glow, spot, Pose::tinted(2.0 * scale, theme::ICE.gamma_multiply(0.5)));
    canvas.sprite(Sprite::Gem, floating, Pose::sized(0.86 * scale));
    let twinkle = 0.36 * (time * 2.9 + 1.0).sin().max(0.0);
    canvas.sprite(Sprite::Sparkle, floating + vec2(-0.2, -0.2), Pose::sized(twinkle));
}

/// `rung_for` is the time since it began to ring, if it has.
pub fn bell(canvas: &mut Canvas, spot: Pos2, rung_for: Option<f32>) {
    let scale = scale(canvas);
    let angle = rung_for.map_or(0.0, |time| 0.6 * (time * TAU * 3.0).sin() * (-time * 0.7).exp());
    canvas.sprite(Sprite::BellFrame, spot - vec2(0.0, 0.06), Pose::sized(scale));
    canvas.sprite(
        Sprite::Bell,
        spot - vec2(0.0, 0.38 * scale),
        Pose { angle, ..Pose::sized(scale) },
    );
}

/// A floor's markers, as they stand before the first turn.
pub fn markers(canvas: &mut Canvas, floor: &LevelFloor) {
    let view = canvas.view;
    floor.alarms().for_each(|alarm| bell(canvas, center_of(alarm), None));
    for (cell, marker) in floor.markers().filter(|&(cell, _)| view.shows(center_of(cell))) {
        let spot = center_of(cell);
        match marker {
            Marker::Start => thief(canvas, Stance::at(spot)),
            Marker::Sentry => {
                let angle = || (f32::from(floor.facing_of(cell) as u8) - 1.0) * FRAC_PI_2;
                let lens = floor.has_camera_at(cell).then(angle);
                let guise = if floor.has_dog_at(cell) { Guise::Dog } else { Guise::Usual };
                sentry(canvas, Stance { lens, guise, ..Stance::at(spot) }, Mood::Calm)
            }
            Marker::Gem => gem(canvas, spot, 0.0),
            _ => {}
        }
    }
}

/// Whether it matters which way he looks.
pub fn has_a_gaze(sentry: Agent<'_>) -> bool {
    sentry.suspicion().is_some() || is_camera(sentry)
}

/// What his meter shows.
pub fn suspicion_of(sentry: Agent<'_>) -> f32 {
    sentry.suspicion().filter(|_| sentry.is_enabled()).unwrap_or(0.0)
}

/// The angle at which he looks.
pub fn gaze_of(sentry: Agent<'_>) -> f32 {
    let facing = sentry.intent().facing;
    facing.y.atan2(facing.x)
}

/// A character or two on a disc, where the cells are large enough to read them.
pub fn badge(canvas: &mut Canvas, spot: Pos2, fill: Color32, text: &str) {
    if canvas.view.shows(spot) && canvas.view.cell >= 12.0 {
        canvas.sprite(Sprite::Disc, spot, Pose::tinted(0.62, theme::NIGHT));
        canvas.sprite(Sprite::Disc, spot, Pose::tinted(0.52, fill));
        canvas.text(spot, if text.len() > 1 { 0.3 } else { 0.38 }, theme::NIGHT, text);
    }
}
