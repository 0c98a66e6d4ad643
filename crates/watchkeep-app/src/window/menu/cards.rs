//! The menu's cards: the campaign, the user's own levels, the crows and the quick-saves.

use std::path::{Path, PathBuf};

use eframe::egui::{
    Align, Align2, FontId, Label, Layout, Rect, Response, RichText, Role, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::history::Match;
use watchkeep_games::sentry::Game;
use watchkeep_levels::Severity;

use crate::failure::Failure;
use crate::files::{self, IN_BROWSER, short_name};
use crate::quick_save::{self, QUICK_CROWS, QUICK_SENTRY};
use crate::source::{Need, Opened, Origin, Source};
use crate::window::camera::{Camera, center_of};
use crate::window::canvas::Canvas;
use crate::window::caption::announce;
use crate::window::figures::{self, Guise, Stance};
use crate::window::shared::Shared;
use crate::window::{crows, props, terrain, theme};
use crate::words::counted;

pub const CAPTION_HEIGHT: f32 = 42.0;
const MOST_OWN_CARDS: usize = 3;

#[allow(clippy::large_enum_variant, reason = "most cards are levels")]
pub enum Target {
    Level(Opened),
    Crows,
    /// The file's name, and the game if it is a stealth game that could be read.
    QuickSave(&'static str, Option<Box<Game>>),
    /// The list of all the levels that a browser keeps.
    MoreLevels,
}

pub struct Card {
    pub target: Target,
    name: String,
    caption: String,
}

/// Also gives why one of the user's levels has no card, if one has none.
pub fn all(folder: &Path) -> (Vec<Card>, Option<Failure>) {
    let builtin = |index: usize| {
        Card::of_level(
            Opened::builtin(index),
            format!("{}. Par {}", index + 1, LEVELS[index].par()),
        )
    };
    let (mut cards, mut failure) = (Vec::from_iter((0..LEVELS.len()).map(builtin)), None);

    let own = own_levels(folder);
    let shown = if own.len() > MOST_OWN_CARDS { MOST_OWN_CARDS - 1 } else { own.len() };
    for path in &own[..shown] {
        match Card::of_own_level(path) {
            Ok(card) => cards.push(card),
            Err(cause) => failure = Some(cause),
        }
    }
    if shown < own.len() {
        let caption = format!("{} in this browser", counted(own.len(), "level"));
        cards.push(Card { target: Target::MoreLevels, name: "All your levels".into(), caption });
    }

    let (name, caption) = ("Crows".into(), "A flying shooter".into());
    cards.push(Card { target: Target::Crows, name, caption });
    let saved =
        [QUICK_SENTRY, QUICK_CROWS].into_iter().filter(|it| files::is_file(&folder.join(it)));
    cards.extend(saved.map(|file| Card::of_quick_save(folder, file)));
    (cards, failure)
}

#[cfg(target_family = "wasm")]
fn own_levels(_folder: &Path) -> Vec<PathBuf> {
    files::stored_levels().into_iter().filter(|it| !crate::authoring::is_a_behavior(it)).collect()
}

#[cfg(not(target_family = "wasm"))]
fn own_levels(folder: &Path) -> Vec<PathBuf> {
    Vec::from_iter(Some(folder.join(crate::source::DEFAULT_FILE)).filter(|it| files::is_file(it)))
}

impl Card {
    fn of_level(opened: Opened, caption: String) -> Self {
        Self { name: opened.name(), target: Target::Level(opened), caption }
    }

    fn of_own_level(path: &Path) -> Result<Self, Failure> {
        let (opened, _) = Source::file(path, "")?.open(Need::Editable)?;
        let state = match opened.level.problems().iter().any(|it| it.severity == Severity::Error) {
            true => ", unfinished",
            false if IN_BROWSER => "",
            false => ", in this folder",
        };
        Ok(Self::of_level(opened, format!("Your {}{state}", short_name(path))))
    }

    /// A save of the crows may hold millions of them, so it is read only when it is chosen.
    fn of_quick_save(folder: &Path, file: &'static str) -> Self {
        let (game, caption) = match (file != QUICK_CROWS).then(|| quick_save::load(folder, file)) {
            Some(Ok(Match::Sentry(game))) => {
                let caption =
                    format!("Turn {} of {}", game.turns(), Opened::of(game.level()).name());
                (Some(game.into()), caption)
            }
            Some(_) => (None, "The stealth game".into()),
            None => (None, "The crows".into()),
        };
        Self { target: Target::QuickSave(file, game), name: "Quick-save".into(), caption }
    }

    pub fn show(&self, ui: &mut Ui, shared: &Shared, rect: Rect, is_selected: bool) -> Response {
        let response = ui.allocate_rect(rect, Sense::click());
        let label = match self.target {
            Target::QuickSave(file, _) => format!("Load {file}"),
            Target::MoreLevels => self.name.clone(),
            Target::Level(_) | Target::Crows => format!("Play {}", self.name),
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let edge = match (is_selected, response.hovered()) {
            (true, _) => Stroke::new(2.5, theme::TEAL),
            (false, true) => Stroke::new(1.5, theme::STONE),
            (false, false) => Stroke::new(1.0, theme::RAISED),
        };
        ui.painter().rect(rect, 12.0, theme::PANEL, edge, StrokeKind::Inside);

        let (picture, words) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        self.draw_picture(ui, shared, picture);
        let words = UiBuilder::new()
            .max_rect(words.shrink2(vec2(8.0, 0.0)))
            .layout(Layout::top_down(Align::Center));
        let mut ui = ui.new_child(words);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(RichText::new(&self.name).size(16.0)).truncate());
        let caption = self.caption_with_best(shared);
        if is_selected {
            announce(ui.ctx(), &format!("{}: {}.", self.name, caption.text()));
        }
        ui.add(Label::new(caption.small()).truncate());
        response
    }

    fn draw_picture(&self, ui: &Ui, shared: &Shared, rect: Rect) {
        let (level, game) = match &self.target {
            Target::Level(opened) => (&opened.level, None),
            Target::QuickSave(_, Some(game)) => (game.level(), Some(&**game)),
            Target::Crows | Target::QuickSave(QUICK_CROWS, _) => {
                return crows::draw_poster(ui, &shared.art, rect.shrink(10.0));
            }
            Target::QuickSave(..) | Target::MoreLevels => {
                let font = FontId::proportional(30.0);
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, "…", font, theme::DIM);
                return;
            }
        };
        let number = game.map_or(0, |game| game.location().floor);
        let floor = &level.floors()[number];
        let view = Camera::default().view(rect.expand(6.0).translate(vec2(0.0, 2.0)), floor.grid());
        let mut canvas = Canvas::new(ui, &shared.art, view);
        terrain::draw(&mut canvas, floor);
        props::draw(&mut canvas, level, number, game);
        match game {
            Some(game) => {
                let (guise, spot) = (Guise::of_the_thief(game), center_of(game.player()));
                figures::thief(&mut canvas, Stance { guise, ..Stance::at(spot) })
            }
            None => figures::markers(&mut canvas, floor),
        }
    }

    fn caption_with_best(&self, shared: &Shared) -> RichText {
        let (caption, progress) = (&self.caption, &shared.progress);
        let best = match self.target {
            Target::Level(Opened { origin: Origin::Builtin(index), .. }) => {
                progress.best(LEVELS[index].name).map(|best| match best.ghost_turns {
                    Some(turns) => (format!("{caption}, best {turns} unseen"), theme::TEAL),
                    None => (format!("{caption}, best {} seen", best.turns), theme::AMBER),
                })
            }
            Target::Crows if progress.crows_score() > 0 => {
                Some((format!("Best score {}", progress.crows_score()), theme::TEAL))
            }
            _ => None,
        };
        best.map_or(RichText::new(caption).weak(), |(words, color)| {
            RichText::new(words).color(color)
        })
    }
}
