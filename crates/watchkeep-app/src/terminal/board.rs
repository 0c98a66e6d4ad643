//! A level or a game drawn in characters.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use watchkeep::{Cell, Closeness, DoorState, Grid};
use watchkeep_games::sentry::{Game, Mood, Outcome, watched_cells};
use watchkeep_levels::{Level, LevelLink, Location, Marker, Prop, Tile};

use crate::output::{counted, floor_label};

/// The part of a floor that is drawn, both corners included.
#[derive(Clone, Copy)]
pub struct Frame {
    pub min: Cell,
    pub max: Cell,
}

impl Frame {
    /// As much of the grid as fits, with `focus` as near the middle as may be.
    pub fn around(grid: &Grid, focus: Cell, columns: i32, rows: i32) -> Self {
        let span = |middle: i32, room: i32, size: u32| {
            let shown = room.clamp(1, size as i32);
            let first = (middle - shown / 2).clamp(0, size as i32 - shown);
            (first, first + shown - 1)
        };
        let (left, right) = span(focus.x, columns, grid.width());
        let (top, bottom) = span(focus.y, rows, grid.height());
        Self { min: Cell::new(left, top), max: Cell::new(right, bottom) }
    }

    pub fn for_printing(grid: &Grid, focus: Cell) -> Self {
        Self::around(grid, focus, 160, 100)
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

/// Who stands where in a frame of the thief's floor, and what the sentries watch.
pub struct Board<'a> {
    game: &'a Game,
    sentries: BTreeMap<Cell, Mood>,
    pub watched: BTreeMap<Cell, Closeness>,
    links: BTreeMap<Cell, char>,
}

impl<'a> Board<'a> {
    pub fn new(game: &'a Game, frame: Frame) -> Self {
        let floor = game.location().floor;
        let mut sentries: Vec<_> =
            game.sentries_on(floor).map(|s| (s.cell(), Mood::of(s))).collect();
        // Of several on one cell, the gravest is shown.
        sentries.sort();
        Self {
            game,
            sentries: sentries.into_iter().collect(),
            watched: watched_cells(game.world(), floor, frame.min, frame.max),
            links: link_symbols(game.level(), floor),
        }
    }

    pub fn glyph(&self, cell: Cell) -> (char, Style) {
        let bold = |color: AnsiColor| color.on_default().bold();
        let (tile, marker) = (self.game.floor().tile(cell), self.game.floor().marker_at(cell));
        let (symbol, style) = match self.sentries.get(&cell) {
            _ if cell == self.game.player() => ('P', bold(AnsiColor::BrightGreen)),
            Some(Mood::Calm) => ('S', bold(AnsiColor::BrightWhite)),
            Some(Mood::Suspicious) => ('?', bold(AnsiColor::BrightYellow)),
            Some(Mood::Alarmed) => ('!', bold(AnsiColor::BrightRed)),
            None if marker == Some(Marker::Gem) => ('G', bold(AnsiColor::BrightCyan)),
            None if marker == Some(Marker::Alarm) => ('A', bold(AnsiColor::BrightMagenta)),
            None if let Some(&symbol) = self.links.get(&cell) => (symbol, bold(AnsiColor::Cyan)),
            None => self.prop_glyph(cell).unwrap_or((tile.symbol(), tile_style(tile))),
        };
        let (dark_red, dark_yellow) = (Ansi256Color(52), Ansi256Color(58));
        let shade = |&closeness| if closeness == Closeness::Near { dark_red } else { dark_yellow };
        (symbol, style.bg_color(self.watched.get(&cell).map(|closeness| shade(closeness).into())))
    }

    fn prop_glyph(&self, cell: Cell) -> Option<(char, Style)> {
        let door =
            self.game.door(Location { cell, ..self.game.location() }).map(|door| door.state());
        let (symbol, color) = match (self.game.floor().prop_at(cell)?, door) {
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

/// The ends of links on that floor: `<` leads up, `>` down, and `O` elsewhere on the floor. `o` is
/// the exit of a one-way link.
pub fn link_symbols(level: &Level, floor: usize) -> BTreeMap<Cell, char> {
    let crossings = || level.links().iter().rev().flat_map(LevelLink::crossings);
    let exits = crossings().map(|(_, exit)| (exit, 'o'));
    let entries = crossings().map(|(entry, exit)| match exit.floor.cmp(&entry.floor) {
        Ordering::Greater => (entry, '<'),
        Ordering::Less => (entry, '>'),
        Ordering::Equal => (entry, 'O'),
    });
    let here = exits.chain(entries).filter(|(end, _)| end.floor == floor);
    here.map(|(end, symbol)| (end.cell, symbol)).collect()
}

/// One character a cell, as in a level file.
pub fn print_picture(
    out: &mut impl Write,
    grid: &Grid,
    frame: Frame,
    glyph: impl Fn(Cell) -> (char, Style),
) -> io::Result<()> {
    for row in frame.rows() {
        for (symbol, style) in row.map(&glyph) {
            write!(out, "{style}{symbol}{style:#}")?;
        }
        writeln!(out)?;
    }
    let (width, height) = (grid.width(), grid.height());
    if (frame.min, frame.max) != (Cell::new(0, 0), Cell::new(width as i32 - 1, height as i32 - 1)) {
        writeln!(out, "Shown: {} to {} of {width} × {height} cells.", frame.min, frame.max)?;
    }
    Ok(())
}

pub fn print_board(out: &mut impl Write, game: &Game) -> io::Result<()> {
    if let Some(label) = floor_label(game.level(), game.location().floor) {
        writeln!(out, "{label}")?;
    }
    let frame = Frame::for_printing(game.floor().grid(), game.player());
    let board = Board::new(game, frame);
    print_picture(out, game.floor().grid(), frame, |cell| board.glyph(cell))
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
        (Outcome::Playing, Mood::Alarmed) if game.race_to_alarm().is_none() => {
            format!("After {turns}: they are hunting you.")
        }
        (Outcome::Playing, Mood::Alarmed) => format!("After {turns}: spotted! Race for the gem."),
    }
}
