//! A level or a game drawn in characters.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use watchkeep::{Cell, Closeness, DoorState};
use watchkeep_games::sentry::{Game, Mood, Outcome, watched_cells};
use watchkeep_levels::{Level, Prop, Tile};

use crate::output::counted;

/// The part of a level that is drawn, both corners included.
#[derive(Clone, Copy)]
pub struct Frame {
    pub min: Cell,
    pub max: Cell,
}

impl Frame {
    /// As much of the level as fits, with `focus` as near the middle as may be.
    pub fn around(level: &Level, focus: Cell, columns: i32, rows: i32) -> Self {
        let span = |middle: i32, room: i32, size: u32| {
            let shown = room.clamp(1, size as i32);
            let first = (middle - shown / 2).clamp(0, size as i32 - shown);
            (first, first + shown - 1)
        };
        let (left, right) = span(focus.x, columns, level.grid().width());
        let (top, bottom) = span(focus.y, rows, level.grid().height());
        Self { min: Cell::new(left, top), max: Cell::new(right, bottom) }
    }

    pub fn for_printing(level: &Level, focus: Cell) -> Self {
        Self::around(level, focus, 160, 100)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let row = move |y| (self.min.x..=self.max.x).map(move |x| Cell::new(x, y));
        (self.min.y..=self.max.y).map(row)
    }
}

pub fn tile_style(tile: Tile) -> Style {
    match tile {
        Tile::Wall => AnsiColor::Blue.on_default(),
        Tile::Creaky => AnsiColor::Yellow.on_default(),
        _ => Style::new().dimmed(),
    }
}

/// Who stands where in a frame, and what the sentries watch.
pub struct Board<'a> {
    game: &'a Game,
    sentries: BTreeMap<Cell, Mood>,
    pub watched: BTreeMap<Cell, Closeness>,
    gem: Option<Cell>,
    alarm: Option<Cell>,
}

impl<'a> Board<'a> {
    pub fn new(game: &'a Game, frame: Frame) -> Self {
        let mut sentries: Vec<_> = game.sentries().map(|s| (s.cell(), Mood::of(s))).collect();
        // Of several on one cell, the gravest is shown.
        sentries.sort();
        Self {
            game,
            sentries: sentries.into_iter().collect(),
            watched: watched_cells(game.world(), frame.min, frame.max),
            gem: game.level().gem(),
            alarm: game.level().alarm(),
        }
    }

    pub fn glyph(&self, cell: Cell) -> (char, Style) {
        let bold = |color: AnsiColor| color.on_default().bold();
        let tile = self.game.level().tile(cell);
        let (symbol, style) = match self.sentries.get(&cell) {
            _ if cell == self.game.player() => ('P', bold(AnsiColor::BrightGreen)),
            Some(Mood::Calm) => ('S', bold(AnsiColor::BrightWhite)),
            Some(Mood::Suspicious) => ('?', bold(AnsiColor::BrightYellow)),
            Some(Mood::Alarmed) => ('!', bold(AnsiColor::BrightRed)),
            None if Some(cell) == self.gem => ('G', bold(AnsiColor::BrightCyan)),
            None if Some(cell) == self.alarm => ('A', bold(AnsiColor::BrightMagenta)),
            None => self.prop_glyph(cell).unwrap_or((tile.symbol(), tile_style(tile))),
        };
        let (dark_red, dark_yellow) = (Ansi256Color(52), Ansi256Color(58));
        let shade = |&closeness| if closeness == Closeness::Near { dark_red } else { dark_yellow };
        (symbol, style.bg_color(self.watched.get(&cell).map(|closeness| shade(closeness).into())))
    }

    fn prop_glyph(&self, cell: Cell) -> Option<(char, Style)> {
        let door = self.game.world().door(cell).map(|door| door.state());
        let (symbol, color) = match (self.game.level().prop_at(cell)?, door) {
            (_, Some(DoorState::Open)) => ('/', AnsiColor::Yellow),
            (_, Some(DoorState::Locked)) => ('&', AnsiColor::Red),
            (_, Some(_)) => ('+', AnsiColor::Yellow),
            (Prop::Key(key), _) if !self.game.thief().has_key(key) => {
                ('k', AnsiColor::BrightYellow)
            }
            (Prop::Lamp(_), _) => ('i', AnsiColor::BrightWhite),
            (Prop::Alarm, _) => ('A', AnsiColor::BrightMagenta),
            (Prop::Glass, _) => ('=', AnsiColor::Cyan),
            (Prop::Curtain, _) => ('%', AnsiColor::Magenta),
            _ => return None,
        };
        Some((symbol, color.on_default()))
    }
}

/// One character a cell, as in a level file.
pub fn print_picture(
    out: &mut impl Write,
    level: &Level,
    frame: Frame,
    glyph: impl Fn(Cell) -> (char, Style),
) -> io::Result<()> {
    for row in frame.rows() {
        for (symbol, style) in row.map(&glyph) {
            write!(out, "{style}{symbol}{style:#}")?;
        }
        writeln!(out)?;
    }
    let (width, height) = (level.grid().width(), level.grid().height());
    if (frame.min, frame.max) != (Cell::new(0, 0), Cell::new(width as i32 - 1, height as i32 - 1)) {
        writeln!(out, "Shown: {} to {} of {width} × {height} cells.", frame.min, frame.max)?;
    }
    Ok(())
}

pub fn print_board(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let frame = Frame::for_printing(game.level(), game.player());
    let board = Board::new(game, frame);
    print_picture(out, game.level(), frame, |cell| board.glyph(cell))
}

pub fn status_line(game: &Game) -> String {
    let turns = counted(game.turns(), "turn");
    match (game.outcome(), game.mood()) {
        (Outcome::Won, _) => format!("You won: the gem is yours after {turns}."),
        (Outcome::Lost, _) if game.is_caught() => {
            format!("You lost: a guard caught you after {turns}.")
        }
        (Outcome::Lost, _) => format!("You lost: the alarm rang after {turns}."),
        (Outcome::Playing, Mood::Calm) => format!("After {turns}: all is quiet."),
        (Outcome::Playing, Mood::Suspicious) => {
            format!("After {turns}: a sentry is investigating.")
        }
        (Outcome::Playing, Mood::Alarmed) if game.steps_to_alarm().is_none() => {
            format!("After {turns}: they are hunting you.")
        }
        (Outcome::Playing, Mood::Alarmed) => format!("After {turns}: spotted! Race for the gem."),
    }
}
