//! The first screen: pick a level, the crows or a quick-save.

mod banner;
mod cards;

use std::path::Path;

use eframe::egui::{
    Button, CentralPanel, Frame, Key, Label, Margin, Panel, Rect, RichText, Ui, pos2, vec2,
};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::crows::Settings;
use watchkeep_games::history::History;

use super::dialog::{Choice, open_in_this_frame};
use super::navigation::{Go, Next, Outset};
use super::picker::Picker;
use super::shared::Shared;
use super::theme;
use super::walls_dialog::WallsDialog;
use super::widgets::{self, bar_frame, button, key_hints, key_presses, main_button};
use crate::authoring::OpenFile;
use crate::files::IN_BROWSER;
use crate::output::printable;
use crate::quick_save::{self, QUICK_CROWS, QUICK_SENTRY};
use crate::source::{Opened, Origin};
use banner::{MOTTO_NEEDS, banner};
use cards::{CAPTION_HEIGHT, Card, Target};

/// A page cannot close itself.
const CAN_QUIT: bool = !IN_BROWSER;
const LEAST_COLUMNS: usize = 5;
const MOST_ROWS: usize = 4;
const CARD_GAP: f32 = 10.0;
/// Under the cards.
const BUTTONS_HEIGHT: f32 = 62.0;

pub struct Menu {
    cards: Vec<Card>,
    selected: usize,
    /// Such as why `map.txt` has no card.
    complaint: String,
    picker: Option<Picker>,
    /// For a map that was named on the command line.
    question: Option<Box<(WallsDialog, Next)>>,
}

impl Menu {
    pub fn new(folder: &Path) -> Self {
        let (cards, failure) = cards::all(folder);
        let has_own_level = matches!(cards[LEVELS.len()].target, Target::Level(_));
        let selected = if has_own_level { LEVELS.len() } else { 0 };
        let complaint = failure.map(|failure| printable(&failure.to_string())).unwrap_or_default();
        Self { cards, selected, complaint, picker: None, question: None }
    }

    pub fn asking(self, dialog: WallsDialog, next: Next) -> Self {
        Self { question: Some(Box::new((dialog, next))), ..self }
    }

    pub fn complaining(self, cause: &impl ToString) -> Self {
        Self { complaint: printable(&cause.to_string()), ..self }
    }

    /// Selects the level that was just played, or with none the crows.
    pub fn select(&mut self, origin: Option<&Origin>) {
        let card = self.cards.iter().position(|card| match &card.target {
            Target::Level(opened) => origin == Some(&opened.origin),
            Target::Crows => origin.is_none(),
            Target::QuickSave(..) | Target::MoreLevels => false,
        });
        self.selected = card.unwrap_or(self.selected);
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let was_picking = self.picker.is_some() || self.question.is_some();
        let presses = if was_picking { Vec::new() } else { key_presses(ui.ctx()) };
        let mut keys = Vec::from_iter(presses.iter().filter(|it| !it.is_repeat).map(|it| it.key));
        // The arrows choose a card, wherever Tab has led.
        let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
        if keys.iter().any(|key| arrows.contains(key)) {
            widgets::keep_the_keyboard(ui.ctx());
        }
        Panel::bottom("menu hints").frame(bar_frame()).show(ui, |ui| {
            let mut hints = vec![
                ("←↑↓→", "choose"),
                ("T", "switch the stealth game's pace"),
                ("C", "crows"),
                ("F9", "load the quick-save"),
            ];
            hints.extend(CAN_QUIT.then_some(("Q", "quit")));
            key_hints(ui, &hints);
        });
        CentralPanel::default()
            .frame(Frame::new().fill(theme::NIGHT).inner_margin(Margin::symmetric(24, 12)))
            .show(ui, |ui| keys.extend(self.page(ui, shared)));

        match self.picker.as_mut().map(|picker| picker.open_any(ui.ctx())) {
            Some(Choice::Made(go)) => return Some(go),
            // A browser's dialog can remove levels.
            Some(Choice::Cancelled) if IN_BROWSER => *self = Self::new(&shared.folder),
            Some(Choice::Cancelled) => self.picker = None,
            Some(Choice::Pending) | None => {}
        }
        if let Some(mut question) = self.question.take() {
            let (dialog, next) = &mut *question;
            match dialog.show(ui.ctx()).map(next) {
                Choice::Made(Ok(go)) => return Some(go),
                Choice::Made(Err(failure)) => self.complaint = printable(&failure.to_string()),
                Choice::Pending => self.question = Some(question),
                Choice::Cancelled => {}
            }
        }
        let go = keys.into_iter().filter(|_| !was_picking).find_map(|key| self.press(key, shared));
        if !was_picking && self.picker.is_some() {
            open_in_this_frame(ui.ctx());
        }
        go
    }

    fn press(&mut self, key: Key, shared: &mut Shared) -> Option<Go> {
        let count = self.cards.len();
        match (key, &self.cards[self.selected].target) {
            (Key::ArrowLeft, _) => self.selected = (self.selected + count - 1) % count,
            (Key::ArrowRight, _) => self.selected = (self.selected + 1) % count,
            (Key::ArrowUp, _) => {
                self.selected = self.selected.checked_sub(self.columns()).unwrap_or(self.selected)
            }
            (Key::ArrowDown, _) => self.selected = (self.selected + self.columns()).min(count - 1),
            (Key::T, _) => shared.choose_pace(!shared.turn_based),
            (Key::O, _) | (Key::Enter | Key::Space, Target::MoreLevels) => {
                self.picker = Some(Picker::new(&shared.folder, ""))
            }
            (Key::Enter | Key::Space, Target::Level(opened)) => {
                return Some(Go::Play(opened.clone()));
            }
            (Key::C, _) | (Key::Enter | Key::Space, Target::Crows) => {
                return Some(Go::Crows(Outset::random(Settings::default())));
            }
            (Key::Enter | Key::Space | Key::F9, Target::QuickSave(file, _)) => {
                return quick_load(file, shared);
            }
            (Key::F9, Target::Crows) => return quick_load(QUICK_CROWS, shared),
            (Key::F9, _) => {
                // The stealth game's card comes first, if it has one.
                let first = self.cards.iter().find_map(|card| match card.target {
                    Target::QuickSave(file, _) => Some(file),
                    _ => None,
                });
                return quick_load(first.unwrap_or(QUICK_SENTRY), shared);
            }
            (Key::E, Target::Level(opened)) => return Some(Go::Edit(opened.clone())),
            (Key::E, Target::QuickSave(_, Some(game))) => {
                return Some(Go::Edit(Opened::of(game.level())));
            }
            (Key::E, _) => return Some(Go::Edit(Opened::builtin(0))),
            (Key::B, _) => {
                return Some(Go::EditBehavior(Box::new(OpenFile::extending(
                    &shared.folder,
                    "guard",
                ))));
            }
            (Key::A, _) => return Some(Go::Explain(None)),
            (Key::Q, _) if CAN_QUIT => return Some(Go::Quit),
            _ => {}
        }
        None
    }

    fn columns(&self) -> usize {
        self.cards.len().div_ceil(MOST_ROWS).max(LEAST_COLUMNS)
    }

    /// Gives the key that does what was clicked.
    fn page(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Key> {
        let room = ui.max_rect();
        let columns = self.columns();
        let (count, rows) = (columns as f32, self.cards.len().div_ceil(columns) as f32);
        let card_width = ((room.width() - CARD_GAP * (count - 1.0)) / count).min(300.0);
        // A fourth row of cards takes the place of the motto, if room is short.
        let least_banner = if rows > 3.0 && room.height() < 600.0 { 52.0 } else { MOTTO_NEEDS };
        let card_height = ((room.height() - least_banner - 8.0 - BUTTONS_HEIGHT) / rows - CARD_GAP)
            .min(card_width * 0.45 + CAPTION_HEIGHT);
        let (card_size, cards_height) =
            (vec2(card_width, card_height), rows * (card_height + CARD_GAP) - CARD_GAP);
        let banner_height =
            (room.height() - cards_height - BUTTONS_HEIGHT - 8.0).clamp(least_banner, 210.0);
        let top = room.center().y - (banner_height + cards_height + BUTTONS_HEIGHT + 8.0) / 2.0;
        banner(
            ui,
            shared,
            Rect::from_min_size(pos2(room.left(), top), vec2(room.width(), banner_height)),
        );

        let mut clicked = None;
        let left = room.center().x - (card_width * count + CARD_GAP * (count - 1.0)) / 2.0;
        let cards_top = top + banner_height + 8.0;
        for (index, card) in self.cards.iter().enumerate() {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            let corner = pos2(left, cards_top) + place * (card_size + vec2(CARD_GAP, CARD_GAP));
            let rect = Rect::from_min_size(corner, card_size);
            let response = card.show(ui, shared, rect, index == self.selected);
            if response.gained_focus() {
                self.selected = index;
            }
            if response.clicked() {
                (self.selected, clicked) = (index, Some(Key::Enter));
            }
        }

        let size = vec2((room.width() / 7.0 - 10.0).min(170.0), 36.0);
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
                (button("Behaviours", "B"), Some(Key::B)),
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
}

fn quick_load(file: &str, shared: &mut Shared) -> Option<Go> {
    let game = quick_save::load(&shared.folder, file).map_err(|cause| shared.tell(cause)).ok()?;
    Some(Go::Resume(Box::new((game.clone(), History::new(game)))))
}
