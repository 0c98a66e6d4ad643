//! Draws the full-screen game. A cell is two characters wide, which makes it about square and
//! leaves room to show without colour who watches it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use watchkeep::{Cell, Closeness};
use watchkeep_games::sentry::{Game, Outcome, location, state_of};

use super::board::{Board, Frame, status_line, tricks_legend};
use crate::output::printable;
use crate::session::Session;
use crate::words::floor_label;

const LEGEND: &str = "P you  G gem  S sentry  A alarm  ~ creaks  : seen from afar  x seen up close";
const PROPS: &str = "+ door  & locked  k key  i lamp  = glass  % curtain";
const LINKS: &str = "F take the link that you stand on: < up  > down  O teleporter  o exit only";
const MINDS_LISTED: usize = 3;

pub fn draw(
    session: &Session,
    creak: Option<Cell>,
    notice: &str,
    is_muted: bool,
) -> io::Result<()> {
    // A terminal that was never given a size reports none.
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or((80, 24));
    let game = session.game();
    let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let bold = if has_color { Style::new().bold() } else { Style::new() };

    let fit = |line: &str| line.chars().take(usize::from(columns)).collect::<String>();
    let floor = floor_label(game.level(), game.location().floor).map(|it| format!("  {it}"));
    let name = session.opened().name() + &floor.unwrap_or_default();
    let mut lines = vec![format!("{bold}{}{bold:#}", fit(&name))];
    let mut footer = vec![format!("{bold}{}{bold:#}", fit(&status(session, creak)))];
    footer.extend(minds(game).filter(|_| session.shows_minds).map(|line| fit(&line)));
    let (wait, pace) = if session.turn_based {
        ("  Space wait  U undo", "real time")
    } else {
        ("", "turn by turn")
    };
    let sound = if is_muted { "unmute" } else { "mute" };
    footer.push(fit(&format!("Q quit  Arrows move{wait}  P pause  R restart")));
    let keys = format!("V minds  T {pace}  M {sound}  H hint  F5 save  F9 load");
    let keys = session.advice().unwrap_or(keys);
    match notice {
        "" => footer.extend(first_lines(&keys, columns)),
        _ => footer.extend(first_lines(&printable(notice), columns)),
    }
    if game.has_guards() || game.level().floors().iter().any(|it| it.props().next().is_some()) {
        let pebbles = game.thief().pebbles;
        footer.push(fit(&format!("C close  Shift+arrow throw ({pebbles})  {PROPS}")));
    }
    footer.extend((!game.level().links().is_empty()).then(|| fit(LINKS)));
    footer.extend(tricks_legend(game, 'X').iter().flat_map(|legend| first_lines(legend, columns)));

    // The board comes first. The legend and then the hint get the rows that it leaves.
    let room = usize::from(rows).saturating_sub(lines.len() + footer.len());
    let frame = Frame::around(
        game.floor().grid(),
        game.player(),
        i32::from(columns) / 2,
        room.max(3) as i32,
    );
    let board = board_lines(session, frame, has_color);
    let mut spare = room.saturating_sub(board.len());
    let mut wrapped = |text: &str| {
        let parts = textwrap::wrap(text, usize::from(columns));
        let fits = !text.is_empty() && parts.len() <= spare;
        spare -= if fits { parts.len() } else { 0 };
        parts.into_iter().filter(move |_| fits).map(String::from).collect::<Vec<_>>()
    };
    footer.extend(wrapped(LEGEND));
    lines.extend(wrapped(&printable(game.level().hint())));
    lines.extend(board.into_iter().chain(footer));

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

/// A message, wrapped into three lines at most.
fn first_lines(message: &str, columns: u16) -> Vec<String> {
    textwrap::wrap(message, usize::from(columns)).into_iter().take(3).map(String::from).collect()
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
        let stack: Vec<_> = sentry
            .leads()
            .take(6)
            .map(|lead| location(lead.floor, lead.cell).to_string())
            .collect();
        let stack = if stack.is_empty() { "empty".into() } else { stack.join(" ") };
        let suspicion =
            sentry.suspicion().map_or_else(String::new, |share| format!(" {:.0}%", share * 100.0));
        format!("Sentry {number}: {}{suspicion}, stack {stack}", printable(state_of(sentry)))
    })
}

fn board_lines(session: &Session, frame: Frame, has_color: bool) -> Vec<String> {
    let board = Board::new(session.game(), frame);
    let mut plans = BTreeMap::new();
    let floor = session.game().location().floor_id();
    for sentry in session.game().sentries().filter(|_| session.shows_minds) {
        plans.extend(sentry.path().filter(|_| sentry.floor() == floor).map(|cell| (cell, '*')));
        let leads = sentry.leads().zip('1'..='9').filter(|(lead, _)| lead.floor == floor);
        plans.extend(leads.map(|(lead, depth)| (lead.cell, depth)));
    }
    let draw_cell = |cell: Cell| {
        let (symbol, style) = board.glyph(cell);
        let style = if has_color { style } else { Style::new() };
        let [left, right] = match (symbol, plans.get(&cell), board.watched.get(&cell)) {
            ('#', ..) => ['#', '#'],
            ('?' | '!', ..) => [board.sentries[&cell].1, symbol],
            ('S' | 'D', ..) => [symbol, ' '],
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
