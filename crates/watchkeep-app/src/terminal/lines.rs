//! The game for scripts and pipes: a line of moves in, a board out.

use std::io::{self, BufRead, Read, Write};

use watchkeep_games::sentry::{Game, Outcome, parse_moves};

use super::board::{print_board, status_line, tricks_legend};
use crate::failure::Failure;
use crate::output::{self, note, printable};
use crate::source::Opened;

/// A longer line is played in pieces, so input without line ends cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 20;

pub fn play(opened: &Opened, mut game: Game) -> Result<(), Failure> {
    let mut out = output::stdout();
    writeln!(out, "{}", opened.name())?;
    if !opened.level.hint().is_empty() {
        writeln!(out, "{}", printable(opened.level.hint()))?;
    }
    writeln!(
        out,
        "Take P to the gem G before a sentry S sees you up close and reaches the alarm A."
    )?;
    writeln!(out, "Type moves and press Enter: U, R, D, L, or . to wait. Q quits.")?;
    if game.has_guards() || game.doors().next().is_some() {
        writeln!(
            out,
            "Walk into a door + to open it; C closes it. TU, TR, TD or TL throws a pebble."
        )?;
    }
    if !game.level().links().is_empty() {
        writeln!(out, "Stand on stairs < > or a teleporter O, and F takes you across.")?;
    }
    if let Some(legend) = tricks_legend(&game, 'I') {
        writeln!(out, "{legend}")?;
    }
    show(&mut out, &game)?;

    let mut input = io::stdin().lock();
    for number in 1_u64.. {
        let mut line = Vec::new();
        let length = (input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line))
            .map_err(|error| Failure::Message(format!("cannot read the moves: {error}")))?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}');
        if length == 0 || ["q", "quit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word)) {
            break;
        }
        match parse_moves(line) {
            Ok(moves) if moves.is_empty() => {}
            Ok(moves) => {
                for action in moves {
                    game.play(action);
                }
                show(&mut out, &game)?;
            }
            Err(bad) => note(format_args!("Line {number} is skipped: {bad}.")),
        }
        if game.outcome() != Outcome::Playing {
            break;
        }
    }
    Ok(())
}

fn show(out: &mut impl Write, game: &Game) -> io::Result<()> {
    writeln!(out)?;
    print_board(out, game)?;
    writeln!(out, "{}", status_line(game))?;
    out.flush()
}
