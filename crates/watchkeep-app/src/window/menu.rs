//! The first screen: pick a level, or the crows.

use std::path::Path;

use eframe::egui::{
    Align, Align2, Button, CentralPanel, FontId, Frame, Key, Label, Layout, Panel, Rect, RichText,
    Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::crows::Settings;
use watchkeep_games::sentry::Mood;
use watchkeep_levels::Severity;

use super::camera::Camera;
use super::canvas::Canvas;
use super::dialog::Choice;
use super::figures::{self, Stance};
use super::navigation::Go;
use super::picker::Picker;
use super::seed::fresh_seed;
use super::shared::Shared;
use super::widgets::{bar_frame, button, key_hints, key_presses, main_button};
use super::{crows, props, terrain, theme};
use crate::load::{DEFAULT_FILE, Need, Opened, Origin, Source};
use crate::output::printable;

/// A page cannot close itself.
const CAN_QUIT: bool = !cfg!(target_family = "wasm");
const COLUMNS: usize = 5;
const CARD_GAP: f32 = 10.0;
const CAPTION_HEIGHT: f32 = 42.0;
/// Under the cards.
const BUTTONS_HEIGHT: f32 = 62.0;

struct Card {
    /// The crows game has none.
    opened: Option<Opened>,
    caption: String,
}

pub struct Menu {
    cards: Vec<Card>,
    selected: usize,
    /// Such as why `map.txt` has no card.
    complaint: String,
    picker: Option<Picker>,
}

impl Menu {
    pub fn new(folder: &Path) -> Self {
        let builtin = |index| Card {
            opened: Some(Opened::builtin(index)),
            caption: format!("{}. Par {}", index + 1, LEVELS[index].par()),
        };
        let cards = (0..LEVELS.len()).map(builtin).collect();
        let mut menu = Self { cards, selected: 0, complaint: String::new(), picker: None };
        let own = folder.join(DEFAULT_FILE);
        match crate::files::is_file(&own).then(|| Source::file(&own, "")?.open(Need::Editable)) {
            Some(Ok((opened, _))) => {
                let is_unfinished =
                    opened.level.problems().iter().any(|p| p.severity == Severity::Error);
                let state = if is_unfinished { "unfinished" } else { "in this folder" };
                menu.selected = menu.cards.len();
                menu.cards.push(Card {
                    opened: Some(opened),
                    caption: format!("Your {DEFAULT_FILE}, {state}"),
                });
            }
            Some(Err(failure)) => menu = menu.complaining(&failure),
            None => {}
        }
        menu.cards.push(Card { opened: None, caption: "A flying shooter".into() });
        menu
    }

    pub fn complaining(self, cause: &impl ToString) -> Self {
        Self { complaint: printable(&cause.to_string()), ..self }
    }

    /// Selects the level that was just played, or with none the crows.
    pub fn select(&mut self, origin: Option<&Origin>) {
        let card = self
            .cards
            .iter()
            .position(|card| card.opened.as_ref().map(|opened| &opened.origin) == origin);
        self.selected = card.unwrap_or(self.selected);
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let was_picking = self.picker.is_some();
        let mut keys: Vec<_> =
            key_presses(ui.ctx()).iter().filter(|p| !p.is_repeat).map(|p| p.key).collect();
        Panel::bottom("menu hints").frame(bar_frame()).show(ui, |ui| {
            key_hints(
                ui,
                &[
                    ("←↑↓→", "choose"),
                    ("T", "switch the stealth game's pace"),
                    ("C", "crows"),
                    ("Q", "quit"),
                ][..if CAN_QUIT { 4 } else { 3 }],
            );
        });
        CentralPanel::default().frame(Frame::new().fill(theme::NIGHT).inner_margin(24)).show(
            ui,
            |ui| {
                keys.extend(self.page(ui, shared));
            },
        );

        if let Some(picker) = &mut self.picker {
            match picker.open_any(ui.ctx()) {
                Choice::Made(go) => return Some(go),
                Choice::Cancelled => self.picker = None,
                Choice::Pending => {}
            }
        }
        keys.into_iter().filter(|_| !was_picking).find_map(|key| self.press(key, shared))
    }

    fn press(&mut self, key: Key, shared: &mut Shared) -> Option<Go> {
        let (count, chosen) = (self.cards.len(), self.cards[self.selected].opened.as_ref());
        let crows = || Go::Crows(Settings { seed: fresh_seed(), ..Settings::default() }.into());
        match key {
            Key::ArrowLeft => self.selected = (self.selected + count - 1) % count,
            Key::ArrowRight => self.selected = (self.selected + 1) % count,
            Key::ArrowUp => {
                self.selected = self.selected.checked_sub(COLUMNS).unwrap_or(self.selected)
            }
            Key::ArrowDown => self.selected = (self.selected + COLUMNS).min(count - 1),
            Key::T => shared.turn_based ^= true,
            Key::O => self.picker = Some(Picker::new(&shared.folder, "")),
            Key::Enter | Key::Space => {
                return Some(chosen.cloned().map_or_else(crows, Go::Play));
            }
            Key::C => return Some(crows()),
            Key::E => return Some(Go::Edit(chosen.cloned().unwrap_or_else(|| Opened::builtin(0)))),
            Key::A => return Some(Go::Explain(None)),
            Key::Q if CAN_QUIT => return Some(Go::Quit),
            _ => {}
        }
        None
    }

    /// Gives the key that does what was clicked.
    fn page(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Key> {
        let room = ui.max_rect();
        let (columns, count, rows) =
            (COLUMNS, COLUMNS as f32, self.cards.len().div_ceil(COLUMNS) as f32);
        let card_width = ((room.width() - CARD_GAP * (count - 1.0)) / count).min(300.0);
        let card_height = ((room.height() - 100.0 - BUTTONS_HEIGHT) / rows - CARD_GAP)
            .min(card_width * 0.45 + CAPTION_HEIGHT);
        let (card_size, cards_height) =
            (vec2(card_width, card_height), rows * (card_height + CARD_GAP) - CARD_GAP);
        let banner_height =
            (room.height() - cards_height - BUTTONS_HEIGHT - 8.0).clamp(92.0, 210.0);
        let top = room.center().y - (banner_height + cards_height + BUTTONS_HEIGHT + 8.0) / 2.0;
        banner(
            ui,
            shared,
            Rect::from_min_size(pos2(room.left(), top), vec2(room.width(), banner_height)),
        );

        let mut clicked = None;
        let left = room.center().x - (card_width * count + CARD_GAP * (count - 1.0)) / 2.0;
        let cards_top = top + banner_height + 8.0;
        for index in 0..self.cards.len() {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            let corner = pos2(left, cards_top) + place * (card_size + vec2(CARD_GAP, CARD_GAP));
            if self.card(ui, shared, index, Rect::from_min_size(corner, card_size)) {
                (self.selected, clicked) = (index, Some(Key::Enter));
            }
        }

        let size = vec2((room.width() / 6.0 - 10.0).min(170.0), 36.0);
        let mut row = |y: f32, buttons: Vec<(Button<'_>, Option<Key>)>| {
            let left = room.center().x - (size.x + 10.0) * (buttons.len() as f32 - 1.0) / 2.0;
            for ((button, key), place) in buttons.into_iter().zip(0_u8..) {
                let rect = Rect::from_center_size(
                    pos2(left + (size.x + 10.0) * f32::from(place), y),
                    size,
                );
                if ui.put(rect, button).clicked() {
                    clicked = key;
                }
            }
        };
        let pace =
            |name, is_set: bool| (Button::new(name).selected(is_set), (!is_set).then_some(Key::T));
        let y = cards_top + cards_height + 32.0;
        row(
            y,
            vec![
                pace("Real time", !shared.turn_based),
                pace("Turn by turn", shared.turn_based),
                (main_button("Play", "Enter"), Some(Key::Enter)),
                (button("Level editor", "E"), Some(Key::E)),
                (button("A* explained", "A"), Some(Key::A)),
                (button("Open a file", "O"), Some(Key::O)),
            ],
        );
        if !self.complaint.is_empty() {
            let rect =
                Rect::from_center_size(pos2(room.center().x, y + 34.0), vec2(room.width(), 30.0));
            ui.put(rect, Label::new(RichText::new(&self.complaint).small().color(theme::RED)));
        }
        clicked
    }

    fn card(&self, ui: &mut Ui, shared: &Shared, index: usize, rect: Rect) -> bool {
        let Card { opened, caption } = &self.cards[index];
        let name = opened.as_ref().map_or_else(|| "Crows".into(), Opened::name);
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Play {name}")));
        let edge = match (index == self.selected, response.hovered() || response.has_focus()) {
            (true, _) => Stroke::new(2.5, theme::TEAL),
            (false, true) => Stroke::new(1.5, theme::STONE),
            (false, false) => Stroke::new(1.0, theme::RAISED),
        };
        ui.painter().rect(rect, 12.0, theme::PANEL, edge, StrokeKind::Inside);

        let (picture, words) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        if let Some(Opened { level, .. }) = opened {
            let mut canvas = Canvas::new(
                ui,
                &shared.art,
                Camera::default().view(picture.expand(6.0).translate(vec2(0.0, 2.0)), level.grid()),
            );
            terrain::draw(&mut canvas, level);
            props::draw(&mut canvas, level, None);
            figures::markers(&mut canvas, level);
        } else {
            crows::draw_poster(ui, &shared.art, picture.shrink(10.0));
        }
        let words = UiBuilder::new()
            .max_rect(words.shrink2(vec2(12.0, 0.0)))
            .layout(Layout::top_down(Align::Center));
        let mut ui = ui.new_child(words);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(RichText::new(&name).size(16.0)).truncate());
        let best = opened.as_ref().and_then(|opened| match opened.origin {
            Origin::Builtin(index) => shared.progress.best(LEVELS[index].name),
            _ => None,
        });
        let caption = match best.map(|best| (best.ghost_turns, best.turns)) {
            Some((Some(turns), _)) => {
                RichText::new(format!("{caption}, best {turns} unseen")).color(theme::TEAL)
            }
            Some((None, turns)) => {
                RichText::new(format!("{caption}, best {turns} seen")).color(theme::AMBER)
            }
            None => RichText::new(caption).weak(),
        };
        ui.add(Label::new(caption.small()).truncate());
        response.clicked()
    }
}

/// The name, over the whole game in one picture.
fn banner(ui: &Ui, shared: &Shared, rect: Rect) {
    let painter = ui.painter();
    let (words, scene) = rect.split_top_bottom_at_y(rect.top() + (rect.height() * 0.58).max(92.0));
    let size = (words.height() * 0.56).round();
    painter.text(
        words.center_top(),
        Align2::CENTER_TOP,
        theme::TITLE,
        FontId::proportional(size),
        theme::AMBER,
    );
    let motto = "Sentries who hear every creak, and crows who see you coming.";
    painter.text(
        words.center_bottom() - vec2(0.0, 8.0),
        Align2::CENTER_BOTTOM,
        motto,
        FontId::proportional(17.0),
        theme::DIM,
    );

    let Ok(stage) = watchkeep::Grid::new(9, 1) else { return };
    if scene.height() >= 60.0 {
        let mut view = Camera::default().view(scene.translate(vec2(0.0, 8.0)), &stage);
        view.rect = ui.clip_rect();
        let mut canvas = Canvas::new(ui, &shared.art, view);
        let spot = |x: f32| pos2(x, 0.5);
        figures::bell(&mut canvas, spot(1.5), None);
        figures::sentry(
            &mut canvas,
            Stance { faces_left: true, ..Stance::at(spot(3.4)) },
            Mood::Suspicious,
        );
        figures::thief(&mut canvas, Stance { stride: 0.8, ..Stance::at(spot(5.6)) });
        figures::gem(&mut canvas, spot(7.5), 0.0);
    }
}
