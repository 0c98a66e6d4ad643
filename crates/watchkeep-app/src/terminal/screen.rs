//! Draws the full-screen game. A cell is two characters wide, which makes it about square and
//! leaves room to show without colour who watches it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use watchkeep::{Cell, Closeness};
use watchkeep_games::sentry::{Game, Outcome};

use super::board::{Board, Frame, status_line};
use crate::output::printable;
use crate::session::Session;

const LEGEND: &str = "P you  G gem  S sentry  A alarm  ~ creaks  : seen from afar  x seen up close";
const MINDS_LISTED: usize = 3;
const HINT_LINES: usize = 3;

pub fn draw(session: &Session, creak: Option<Cell>, is_muted: bool) -> io::Result<()> {
    // A terminal that was never given a size reports none.
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or((80, 24));
    let game = session.game();
    let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let bold = if has_color { Style::new().bold() } else { Style::new() };

    let mut lines = vec![format!("{bold}{}{bold:#}", session.opened().name())];
    let hint = printable(game.level().hint());
    let hint = textwrap::wrap(&hint, usize::from(columns)).into_iter().take(HINT_LINES);
    lines.extend(hint.filter(|line| !line.is_empty()).map(String::from));
    lines.push(String::new());

    let mut footer = vec![String::new(), format!("{bold}{}{bold:#}", status(session, creak))];
    if session.shows_minds {
        footer.extend(minds(game));
    }
    let pace = if session.turn_based { "real time" } else { "turn-based" };
    let sound = if is_muted { "unmute" } else { "mute" };
    footer.push(LEGEND.into());
    footer.push("Arrows move  Space wait  P pause  R restart  Q quit".into());
    footer.push(format!("V minds  T {pace}  M {sound}"));

    let room = i32::from(rows) - (lines.len() + footer.len()) as i32;
    let frame = Frame::around(game.level(), game.player(), i32::from(columns) / 2, room.max(3));
    lines.extend(board_lines(session, frame, has_color));
    lines.append(&mut footer);

    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for (line, row) in lines.iter().zip(0..rows) {
        queue!(out, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
        out.write_all(line.as_bytes())?;
    }
    if lines.len() < usize::from(rows) {
        queue!(out, cursor::MoveTo(0, lines.len() as u16), Clear(ClearType::FromCursorDown))?;
    }
    out.flush()
}

fn status(session: &Session, creak: Option<Cell>) -> String {
    let aside = match session.game().outcome() {
        Outcome::Playing if session.is_paused() => " Paused: P goes on.",
        Outcome::Playing if creak.is_some() => " Creak!",
        Outcome::Playing => "",
        _ if session.next_level().is_some() => " Enter for the next level.",
        _ => " Enter to play again.",
    };
    status_line(session.game()) + aside
}

fn minds(game: &Game) -> impl Iterator<Item = String> {
    game.sentries().take(MINDS_LISTED).enumerate().map(|(number, sentry)| {
        let stack: Vec<_> = sentry.leads().take(6).map(|lead| lead.cell.to_string()).collect();
        let stack = if stack.is_empty() { "empty".into() } else { stack.join(" ") };
        format!("Sentry {number}: {}, stack {stack}", printable(sentry.state()))
    })
}

fn board_lines(session: &Session, frame: Frame, has_color: bool) -> Vec<String> {
    let board = Board::new(session.game(), frame);
    let mut plans = BTreeMap::new();
    for sentry in session.game().sentries().filter(|_| session.shows_minds) {
        plans.extend(sentry.path().map(|cell| (cell, '*')));
        plans.extend(sentry.leads().map(|lead| lead.cell).zip('1'..='9'));
    }
    let draw_cell = |cell: Cell| {
        let (symbol, style) = board.glyph(cell);
        let style = if has_color { style } else { Style::new() };
        let [left, right] = match (symbol, plans.get(&cell), board.watched.get(&cell)) {
            ('#', ..) => ['#', '#'],
            ('?' | '!', ..) => ['S', symbol],
            ('S', ..) => ['S', ' '],
            (_, Some(&plan), _) => [symbol, plan],
            (.., Some(Closeness::Near)) => [symbol, 'x'],
            (.., Some(_)) => [symbol, ':'],
            _ => [symbol, ' '],
        };
        let left = if left == '.' && right != ' ' { ' ' } else { left };
        format!("{style}{left}{right}{style:#}")
    };
    frame.rows().map(|row| row.map(draw_cell).collect()).collect()
}
