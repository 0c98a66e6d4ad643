//! Draws doors, keys, lamps, glass, curtains, chests and disguises, and guards' routes and squads.

use eframe::egui::{Color32, Pos2, Stroke, vec2};
use watchkeep::{Cell, Direction, Door};
use watchkeep_games::sentry::Game;
use watchkeep_levels::{Level, LevelFloor, Location, Orders, Prop};

use super::art::Sprite;
use super::camera::center_of;
use super::canvas::{Canvas, Pose};
use super::{links, theme};

const KEY_COLORS: [Color32; 4] = [theme::AMBER, theme::ICE, theme::RED, theme::TEAL];

pub fn key_color(key: u8) -> Color32 {
    KEY_COLORS[usize::from(key.saturating_sub(1)) % KEY_COLORS.len()]
}

/// One floor's props and links, as they are in a game, or without one as they begin. Alarms are
/// drawn with the markers.
pub fn draw(canvas: &mut Canvas, level: &Level, number: usize, game: Option<&Game>) {
    let (view, floor) = (canvas.view, &level.floors()[number]);
    links::draw(canvas, level, number);
    lock_links(canvas, level, number);
    for (cell, prop) in floor.props().filter(|&(cell, _)| view.shows(center_of(cell))) {
        let spot = center_of(cell);
        let at = Location::new(number, cell);
        let is_open = game.and_then(|game| game.door(at)).is_some_and(Door::is_open);
        match prop {
            Prop::Door | Prop::LockedDoor(_) if is_open => {
                let is_side_on = floor.grid().is_wall(cell.step(Direction::Up));
                let angle = if is_side_on { std::f32::consts::FRAC_PI_2 } else { 0.0 };
                canvas.sprite(Sprite::OpenDoor, spot, Pose { angle, ..Pose::PLAIN });
            }
            Prop::Door => canvas.tile(Sprite::Door, cell, Color32::WHITE),
            Prop::LockedDoor(key) => {
                canvas.tile(Sprite::Door, cell, Color32::WHITE);
                numbered(canvas, Sprite::Lock, spot, key, vec2(0.0, 0.11), 1.0);
            }
            Prop::Key(key) if game.is_none_or(|game| !game.thief().has_key(key)) => {
                canvas.sprite(
                    Sprite::Glow,
                    spot,
                    Pose::tinted(1.6, key_color(key).gamma_multiply(0.4)),
                );
                numbered(canvas, Sprite::Key, spot, key, vec2(-0.18, 0.0), 1.0);
            }
            Prop::Lamp(_) => {
                canvas.sprite(
                    Sprite::Glow,
                    spot,
                    Pose::tinted(1.8, theme::TEXT.gamma_multiply(0.45)),
                );
                canvas.sprite(Sprite::Lamp, spot, Pose::sized(0.8));
            }
            Prop::OilLamp(_) if game.is_none_or(|game| game.is_lit(at)) => {
                let glow = Pose::tinted(2.0, theme::AMBER.gamma_multiply(0.55));
                canvas.sprite(Sprite::Glow, spot - vec2(0.0, 0.2), glow);
                canvas.sprite(Sprite::OilLamp, spot, Pose::sized(0.92));
            }
            Prop::OilLamp(_) => canvas.sprite(Sprite::DarkOilLamp, spot, Pose::sized(0.92)),
            Prop::Chest => {
                let sprite = match game {
                    Some(game) if game.is_being_opened(at) => Sprite::OpenChest,
                    Some(game) if game.location() == at && game.is_hidden() => {
                        Sprite::OccupiedChest
                    }
                    Some(game) if game.location() == at => Sprite::OpenChest,
                    _ => Sprite::Chest,
                };
                canvas.sprite(sprite, spot, Pose::PLAIN);
            }
            Prop::Disguise if game.is_none_or(|game| !game.is_disguised()) => {
                canvas.sprite(
                    Sprite::Glow,
                    spot,
                    Pose::tinted(1.6, theme::SCENT.gamma_multiply(0.4)),
                );
                canvas.sprite(Sprite::Disguise, spot, Pose::PLAIN);
            }
            Prop::Glass => canvas.tile(Sprite::Glass, cell, Color32::WHITE),
            Prop::Curtain => canvas.tile(Sprite::Curtain, cell, Color32::WHITE),
            _ => {}
        }
    }
}

/// A small lock on a corner of each entry that needs a key.
fn lock_links(canvas: &mut Canvas, level: &Level, floor: usize) {
    for (link, key) in level.links().iter().filter_map(|link| Some((link, link.key?))) {
        for (entry, _) in link.crossings().filter(|(entry, _)| entry.floor == floor) {
            let corner = center_of(entry.cell) + vec2(-0.28, 0.2);
            numbered(canvas, Sprite::Lock, corner, key, vec2(0.0, 0.11), 0.68);
        }
    }
}

/// The number tells keys apart where colour does not.
fn numbered(
    canvas: &mut Canvas,
    sprite: Sprite,
    spot: Pos2,
    key: u8,
    number_at: eframe::egui::Vec2,
    scale: f32,
) {
    canvas.sprite(sprite, spot, Pose::tinted(0.95 * scale, key_color(key)));
    if canvas.view.cell >= 20.0 {
        canvas.text(spot + number_at * scale, 0.3 * scale, theme::NIGHT, key);
    }
}

/// Those of a guard's stops that are on that floor, in their order, joined in a loop from his post.
pub fn route(canvas: &mut Canvas, level: &Level, floor: usize, post: Location, color: Color32) {
    let Some(orders) = level.floors()[post.floor].orders(post.cell) else { return };
    let view = canvas.view;
    let stops = || orders.route.iter().map(|stop| stop.location(post.floor));
    let corners = Vec::from_iter([post].into_iter().chain(stops()).chain([post]));
    for run in corners.split(|corner| corner.floor != floor).filter(|_| corners.len() > 2) {
        let points = run.iter().map(|corner| view.to_screen(center_of(corner.cell)));
        canvas.painter().line(points.collect(), Stroke::new(2.0, color.gamma_multiply(0.7)));
    }
    for (Location { cell, .. }, number) in stops().zip(1..).filter(|(it, _)| it.floor == floor) {
        canvas.sprite(Sprite::Disc, center_of(cell), Pose::tinted(0.46, color));
        canvas.text(center_of(cell), 0.32, theme::NIGHT, number);
    }
}

/// The number of a guard's squad, with an aerial if he has a radio.
pub fn squad_badge(canvas: &mut Canvas, floor: &LevelFloor, post: Cell) {
    let Some(&Orders { squad: Some(squad), has_radio, .. }) = floor.orders(post) else { return };
    let (spot, color) = (center_of(post) + vec2(0.36, 0.26), key_color(squad));
    if has_radio {
        canvas.fill(spot - vec2(0.04, 0.62), spot + vec2(0.04, 0.0), color);
        canvas.sprite(Sprite::Disc, spot - vec2(0.0, 0.62), Pose::tinted(0.18, color));
    }
    canvas.sprite(Sprite::Disc, spot, Pose::tinted(0.62, theme::NIGHT));
    canvas.sprite(Sprite::Disc, spot, Pose::tinted(0.52, color));
    canvas.text(spot, 0.36, theme::NIGHT, squad);
}
