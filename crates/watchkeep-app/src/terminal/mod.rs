//! The stealth game in a terminal.

mod board;
mod full_screen;
mod keys;
mod lines;
mod screen;

use std::io::{self, IsTerminal};

pub use board::{Frame, link_symbols, print_board, print_picture, status_line, tile_style};

use crate::failure::Failure;
use crate::session::Session;

/// Plays by keys if there is a terminal to do so in, and otherwise by lines of moves.
pub fn play(session: Session) -> Result<(), Failure> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        keys::play(session)
    } else {
        lines::play(session.opened(), session.game().clone())
    }
}
