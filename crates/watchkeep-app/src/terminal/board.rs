//! A level or a game drawn in characters.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use watchkeep::{Agent, Cell, Closeness, DoorState, Grid};
use watchkeep_games::sentry::{
    Game, Mood, Outcome, SCENT, floor_of, has_prop, is_dog, watched_cells, zone_at,
};
use watchkeep_levels::{Level, LevelLink, Location, Marker, Prop, Tile};

use crate::words::{counted, floor_label, use_of_x};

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
    /// Each with the letter that he has while he is calm.
    pub sentries: BTreeMap<Cell, (Mood, char)>,
    scent: BTreeSet<Cell>,
    pub watched: BTreeMap<Cell, Closeness>,
    links: BTreeMap<Cell, char>,
}

impl<'a> Board<'a> {
    pub fn new(game: &'a Game, frame: Frame) -> Self {
        let floor = game.location().floor;
        let letter = |sentry: Agent<'_>| match () {
            _ if !sentry.is_enabled() => 'z',
            _ if is_dog(sentry) => 'D',
            _ => 'S',
        };
        let mut sentries: Vec<_> =
            game.sentries_on(floor).map(|s| (s.cell(), (Mood::of(s), letter(s)))).collect();
        // Of several on one cell, the gravest is shown.
        sentries.sort_by_key(|&(_, (mood, letter))| (mood, letter != 'z'));
        let scent = floor_of(game.world(), floor).trail(SCENT);
        Self {
            game,
            sentries: sentries.into_iter().collect(),
            watched: watched_cells(game.world(), game.level(), floor, frame.min, frame.max),
            scent: scent.map(|(at, _)| game.world().cell_at(at)).collect(),
            links: link_symbols(game.level(), floor),
        }
    }

    pub fn glyph(&self, cell: Cell) -> (char, Style) {
        let bold = |color: AnsiColor| color.on_default().bold();
        let (tile, marker) = (self.game.floor().tile(cell), self.game.floor().marker_at(cell));
        let (symbol, style) = match self.sentries.get(&cell) {
            _ if cell == self.game.player() => {
                (if self.game.is_hidden() { 'p' } else { 'P' }, bold(AnsiColor::BrightGreen))
            }
            Some(&(Mood::Calm, letter)) => (letter, bold(AnsiColor::BrightWhite)),
            Some((Mood::Suspicious, _)) => ('?', bold(AnsiColor::BrightYellow)),
            Some((Mood::Alarmed, _)) => ('!', bold(AnsiColor::BrightRed)),
            None if marker == Some(Marker::Gem) => ('G', bold(AnsiColor::BrightCyan)),
            None if marker == Some(Marker::Alarm) => ('A', bold(AnsiColor::BrightMagenta)),
            None if let Some(&symbol) = self.links.get(&cell) => (symbol, bold(AnsiColor::Cyan)),
            None => self.prop_glyph(cell).unwrap_or_else(|| self.floor_glyph(cell, tile)),
        };
        let (dark_red, dark_yellow) = (Ansi256Color(52), Ansi256Color(58));
        let shade = |&closeness| if closeness == Closeness::Near { dark_red } else { dark_yellow };
        (symbol, style.bg_color(self.watched.get(&cell).map(|closeness| shade(closeness).into())))
    }

    fn floor_glyph(&self, cell: Cell, tile: Tile) -> (char, Style) {
        let is_in_a_zone = || zone_at(self.game.floor(), cell).is_some();
        match tile {
            Tile::Floor if self.scent.contains(&cell) => ('"', AnsiColor::BrightGreen.on_default()),
            Tile::Floor if is_in_a_zone() => ('_', AnsiColor::Green.on_default()),
            _ => (tile.symbol(), tile_style(tile)),
        }
    }

    fn prop_glyph(&self, cell: Cell) -> Option<(char, Style)> {
        let at = Location { cell, ..self.game.location() };
        let door = self.game.door(at).map(|door| door.state());
        let (symbol, color) = match (self.game.floor().prop_at(cell)?, door) {
            (_, Some(DoorState::Open)) => ('/', AnsiColor::Yellow),
            (_, Some(DoorState::Locked)) => ('&', AnsiColor::Red),
            (_, Some(_)) => ('+', AnsiColor::Yellow),
            (Prop::Key(key), _) if !self.game.thief().has_key(key) => {
                ('k', AnsiColor::BrightYellow)
            }
            (Prop::Lamp(_), _) => ('i', AnsiColor::BrightWhite),
            (Prop::OilLamp(_), _) if self.game.is_lit(at) => ('Y', AnsiColor::BrightYellow),
            (Prop::OilLamp(_), _) => ('y', AnsiColor::White),
            (Prop::Chest, _) => ('H', AnsiColor::Yellow),
            (Prop::Disguise, _) if !self.game.is_disguised() => ('[', AnsiColor::BrightGreen),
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

/// The keys and symbols for those of the thief's tricks that the level has.
pub fn tricks_legend(game: &Game, use_key: char) -> Option<String> {
    let level = game.level();
    let has = |is_it| has_prop(level, is_it);
    let symbols = [
        (has(|it| it == Prop::Chest), "H chest  p you in it"),
        (has(|it| matches!(it, Prop::OilLamp(_))), "Y oil lamp  y out"),
        (has(|it| it == Prop::Disguise), "[ disguise  _ where it passes"),
        (level.settings().has_blackjack, "Walk into a guard's back: z knocked out"),
        (game.sentries().any(is_dog), "D dog  \" your scent"),
    ];
    let symbols = symbols.into_iter().filter(|&(has, _)| has).map(|(_, words)| words.into());
    let parts = Vec::from_iter(
        use_of_x(level).map(|it| format!("{use_key} {it}")).into_iter().chain(symbols),
    );
    (!parts.is_empty()).then(|| parts.join("  "))
}

pub fn status_line(game: &Game) -> String {
    let turns = counted(game.turns(), "turn");
    let guise = match () {
        _ if game.outcome() != Outcome::Playing => "",
        _ if game.is_hidden() => " You are hidden.",
        _ if game.is_disguised() => " You are disguised.",
        _ => "",
    };
    let status = match (game.outcome(), game.mood()) {
        (Outcome::Lost, _) if game.captor().is_some_and(is_dog) => {
            format!("You lost: a dog caught you after {turns}.")
        }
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
    };
    status + guise
}
