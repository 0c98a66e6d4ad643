//! Draws what squads know: their maps, each guard's role, and the reports on their way.

use std::collections::BTreeMap;

use eframe::egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, vec2};
use watchkeep::{Agent, Cell, Event, Report, Role, SearchMap};
use watchkeep_games::sentry::Game;

use crate::window::art::Sprite;
use crate::window::camera::center_of;
use crate::window::canvas::{Canvas, Pose};
use crate::window::theme;

/// The stretch of its way that a report covers in one turn.
pub struct Leg {
    /// The sentries' numbers.
    from: usize,
    to: usize,
    by_radio: bool,
    /// How much of the way lies behind it, before and after the turn.
    progress: [f32; 2],
}

/// Those that arrived in the last turn, and those still on the air.
pub fn legs(game: &Game) -> Vec<Leg> {
    let (world, now) = (game.world(), game.world().tick());
    let arrived = world.events().iter().filter_map(|event| match *event {
        Event::Told { agent, report, .. } => Some((agent, report)),
        _ => None,
    });
    let on_the_air = world.agents().flat_map(|sender| {
        let listens = move |mate: &Agent<'_>| {
            mate.has_radio() && mate.squad() == sender.squad() && mate.id() != sender.id()
        };
        let to_each =
            move |report| world.agents().filter(listens).map(move |mate| (mate.id(), report));
        sender.reports().flat_map(to_each)
    });
    let number = |id| world.agents().position(|sentry| sentry.id() == id);
    let leg = |(to, Report { from, by_radio, sent, due, .. })| {
        let progress = [now - 1, now].map(|tick| (tick - sent) as f32 / (due - sent) as f32);
        Some(Leg { from: number(from)?, to: number(to)?, by_radio, progress })
    };
    arrived.chain(on_the_air).filter_map(leg).collect()
}

pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Check => "checks",
        Role::StandBy => "stands by",
        Role::Alarm => "to the bell",
        Role::Chase => "chases",
        Role::CutOff => "cuts off",
        _ => "searches",
    }
}

/// Wherever any guard thinks that the player could be. The likelier, the larger the dot, so that
/// it reads without colour too.
pub fn draw_maps(canvas: &mut Canvas, game: &Game) {
    let mut maps: Vec<&SearchMap> = Vec::new();
    for map in game.sentries().filter_map(Agent::search_map) {
        if !maps.iter().any(|&known| std::ptr::eq(known, map)) {
            maps.push(map);
        }
    }
    let mut heats = BTreeMap::<Cell, f32>::new();
    for map in maps {
        let everywhere = game.world().floors().flat_map(|floor| map.cells_on(floor));
        let highest = everywhere.map(|(_, chance)| chance).fold(0.0, f32::max);
        for (cell, chance) in map.cells_on(game.location().floor_id()) {
            let heat = heats.entry(cell).or_default();
            *heat = heat.max((chance / highest).powf(0.4));
        }
    }
    for (cell, heat) in heats {
        let spot = center_of(cell);
        if canvas.view.shows(spot) {
            canvas.tile(Sprite::Solid, cell, theme::VIOLET.gamma_multiply(0.12 + 0.4 * heat));
            canvas.sprite(Sprite::Disc, spot, Pose::tinted(0.1 + 0.55 * heat, theme::VIOLET));
        }
    }
}

/// `spots` are where the sentries are drawn, and `progress` how far the turn has played.
pub fn draw_reports(canvas: &mut Canvas, legs: &[Leg], spots: &[Option<Pos2>], progress: f32) {
    let view = canvas.view;
    for &Leg { from, to, by_radio, progress: [before, after] } in legs {
        let (Some(from), Some(to)) = (spots[from], spots[to]) else { continue };
        let [from, to] = [from, to].map(|spot| spot - vec2(0.0, 0.3));
        let (color, head) = (
            if by_radio { theme::ICE } else { theme::TEXT },
            from.lerp(to, before + (after - before) * progress),
        );
        let (ends, stroke) =
            ([from, head].map(|spot| view.to_screen(spot)), Stroke::new(2.0, color));
        if by_radio {
            canvas.painter().extend(Shape::dashed_line(&ends, stroke, 7.0, 6.0));
        } else {
            canvas.painter().line_segment(ends, stroke);
        }
        canvas.sprite(Sprite::Glow, head, Pose::tinted(1.1, color));
        canvas.sprite(Sprite::Disc, head, Pose::tinted(0.3, color));
    }
}

pub fn draw_roles(canvas: &mut Canvas, game: &Game, spots: &[Option<Pos2>]) {
    let view = canvas.view;
    for (sentry, spot) in game.sentries().zip(spots) {
        let Some((role, spot)) = sentry.role().zip(spot.filter(|&spot| view.shows(spot))) else {
            continue;
        };
        let (painter, top) = (canvas.painter(), view.to_screen(spot + vec2(0.0, 0.7)));
        let color = if role == Role::Alarm { theme::RED } else { theme::TEXT };
        let words =
            painter.layout_no_wrap(role_name(role).into(), FontId::proportional(13.0), color);
        let rect = Align2::CENTER_TOP.anchor_size(top, words.size());
        painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4.0, theme::NIGHT.gamma_multiply(0.9));
        painter.galley(rect.min, words, Color32::PLACEHOLDER);
    }
}
