//! The player's moves and their spelling.

use watchkeep::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Wait,
    Step(Direction),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("character {position}, {symbol:?}, is no move; use U, R, D, L, or . to wait")]
pub struct BadMove {
    /// Counted from 1.
    position: usize,
    symbol: char,
}

/// Reads moves such as `RRU.LD`. Case and white space are ignored.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, BadMove> {
    let symbols = text.chars().zip(1..).filter(|(symbol, _)| !symbol.is_whitespace());
    symbols
        .map(|(symbol, position)| match symbol.to_ascii_uppercase() {
            'U' => Ok(Move::Step(Direction::Up)),
            'R' => Ok(Move::Step(Direction::Right)),
            'D' => Ok(Move::Step(Direction::Down)),
            'L' => Ok(Move::Step(Direction::Left)),
            '.' => Ok(Move::Wait),
            _ => Err(BadMove { position, symbol }),
        })
        .collect()
}
