//! Draws the sky round the plane. Spots are the pixels of the 640 × 480 view.

use eframe::egui::{Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};
use watchkeep_games::crows::{Breed, Kind, Object, STAMINA, Sky};

use super::moment::{Moment, STAGE};
use super::{farm, minds};
use crate::window::art::{Art, Sprite};
use crate::window::camera::View;
use crate::window::canvas::{Canvas, Pose};
use crate::window::theme;

/// The nose, 60 ahead of the centre, is at the sprite's edge.
const PLANE_SIZE: f32 = 120.0;
const CROW_SIZE: f32 = 46.0;
/// More than this only blacken a sky that is black already.
const MOST_DRAWN: usize = 20_000;

/// The radar shows so many pixels to either side, which is all of the usual world.
const RADAR_REACH: f32 = 640.0;
const RADAR_SCALE: Vec2 = vec2(0.15, 0.075);
const MOST_BLIPS: usize = 3000;

pub fn draw(canvas: &mut Canvas, moment: Moment<'_>, shows_minds: bool) {
    farm::draw(canvas, moment.flown);
    let (mut in_view, mut blips) = (Vec::new(), Vec::new());
    for (_, object) in moment.sky.objects().filter(|(_, object)| object.kind() != Kind::Plane) {
        let offset = moment.sky.right_of_plane(object);
        if offset.abs() <= RADAR_REACH
            && matches!(object.kind(), Kind::Crow(_))
            && blips.len() < MOST_BLIPS
        {
            blips.push(vec2(offset, object.position().y));
        }
        let is_one_too_many = in_view.len() >= MOST_DRAWN && matches!(object.kind(), Kind::Crow(_));
        if offset.abs() < STAGE.x / 2.0 + CROW_SIZE && !is_one_too_many {
            in_view.push(object);
        }
    }
    draw_radar(canvas, moment, &blips);
    for object in in_view.iter().copied().chain([moment.sky.plane()]) {
        draw_object(canvas, moment.sky, object, moment.spot(object));
    }
    if shows_minds {
        minds::draw(canvas, moment, &in_view);
    }
}

fn draw_radar(canvas: &mut Canvas, moment: Moment<'_>, blips: &[Vec2]) {
    let on_radar = |offset: Vec2| pos2(STAGE.x / 2.0, 6.0) + offset * RADAR_SCALE;
    let mut area = |reach: f32, color| {
        canvas.fill(on_radar(vec2(-reach, 0.0)), on_radar(vec2(reach, STAGE.y)), color)
    };
    area(RADAR_REACH, theme::NIGHT.gamma_multiply(0.55));
    area(STAGE.x / 2.0, Color32::from_white_alpha(30));
    for &blip in blips {
        canvas.sprite(Sprite::Disc, on_radar(blip), Pose::tinted(3.0, theme::TEXT));
    }
    let plane = on_radar(vec2(0.0, moment.sky.plane().position().y));
    canvas.sprite(Sprite::Plane0, plane, Pose::sized(18.0));
}

pub fn frames_of(breed: Breed) -> &'static [Sprite] {
    match breed {
        Breed::Rules => &Sprite::CROW,
        Breed::Stunt => &Sprite::STUNT,
        Breed::Flock => &Sprite::FLOCK,
        Breed::Trained => &Sprite::TRAINED,
    }
}

pub fn draw_object(canvas: &mut Canvas, sky: &Sky, object: &Object, spot: Pos2) {
    let mind = sky.mind(object);
    let breed = mind.map_or(Breed::Rules, |mind| Breed::of(mind.behavior()));
    let (frames, size): (&[Sprite], f32) = match object.kind() {
        Kind::Plane => (&Sprite::PLANE, PLANE_SIZE),
        Kind::Crow(_) => (frames_of(breed), CROW_SIZE),
        Kind::Explosion => (&Sprite::EXPLOSION, 62.0),
        Kind::Carcass => (&[Sprite::Carcass], CROW_SIZE),
        Kind::Bullet => (&[Sprite::Bullet], 24.0),
    };
    let (speed, mut pose) = (object.speed(), Pose::sized(size));
    if breed == Breed::Stunt {
        // It points the way that it flies, upside down if need be.
        pose.angle = (-speed.y / 2.0).atan2(-speed.x);
    } else if object.kind() != Kind::Carcass {
        // Whatever climbs lifts its nose.
        let side = if speed.x > 0.0 { -1.0 } else { 1.0 };
        (pose.size.x, pose.angle) = (side * size, (-0.035 * side * speed.y).clamp(-0.5, 0.5));
    }
    canvas.sprite(frames[object.frame() as usize], spot, pose);
    if let Some(stamina) = mind.and_then(|mind| mind.signal(STAMINA)) {
        let (corner, bar, rim) = (spot + vec2(-12.0, 12.0), vec2(24.0, 2.5), Vec2::splat(0.8));
        canvas.fill(corner - rim, corner + bar + rim, theme::NIGHT);
        canvas.fill(corner, corner + vec2(bar.x * stamina / 100.0, bar.y), theme::TEAL);
    }
}

/// The game in one picture, for the menu.
pub fn draw_poster(ui: &Ui, art: &Art, rect: Rect) {
    let height = rect.width() * STAGE.y / STAGE.x;
    let mut view = View::of_stage(
        Rect::from_min_max(pos2(rect.left(), rect.bottom() - height), rect.max),
        STAGE,
    );
    view.rect = view.rect.intersect(rect);
    let mut canvas = Canvas::new(ui, art, view);
    farm::draw(&mut canvas, 0.0);
    canvas.sprite(Sprite::Plane0, pos2(450.0, 335.0), Pose::sized(2.0 * PLANE_SIZE));
    for (sprite, spot) in Sprite::CROW.into_iter().zip([
        (70.0, 315.0),
        (250.0, 345.0),
        (140.0, 365.0),
        (180.0, 305.0),
    ]) {
        canvas.sprite(sprite, spot.into(), Pose::sized(1.8 * CROW_SIZE));
    }
}
