//! The player's moves and their spelling.

use watchkeep::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Wait,
    Step(Direction),
    Throw(Direction),
    CloseDoors,
    /// Takes the stairs, ladder or teleporter on which he stands.
    TakeLink,
    /// Gets into a chest or out of it, or puts out an oil lamp. It is spelt `I`, for "interact".
    Use,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "character {position}, {symbol:?}, is no move; use U, R, D, L, or . to wait; C closes a door, F takes stairs, I uses a chest or a lamp, and T before a direction throws"
)]
pub struct BadMove {
    /// Counted from 1.
    position: usize,
    symbol: char,
}

/// As [`parse_moves`] reads them.
pub fn spell(moves: &[Move]) -> String {
    let letter = |way: &Direction| ['U', 'R', 'D', 'L'][*way as usize];
    let letters = |action: &Move| match action {
        Move::Wait => [None, Some('.')],
        Move::Step(way) => [None, Some(letter(way))],
        Move::Throw(way) => [Some('T'), Some(letter(way))],
        Move::CloseDoors => [None, Some('C')],
        Move::TakeLink => [None, Some('F')],
        Move::Use => [None, Some('I')],
    };
    moves.iter().flat_map(letters).flatten().collect()
}

/// Reads moves such as `RRU.LDCFTU`. Case and white space are ignored.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, BadMove> {
    let direction =
        |symbol: char| "URDL".find(symbol.to_ascii_uppercase()).map(|index| Direction::ALL[index]);
    let (mut symbols, mut moves) =
        (text.chars().zip(1..).filter(|(symbol, _)| !symbol.is_whitespace()), Vec::new());
    while let Some((symbol, position)) = symbols.next() {
        let action = match symbol {
            '.' => Some(Move::Wait),
            'C' | 'c' => Some(Move::CloseDoors),
            'F' | 'f' => Some(Move::TakeLink),
            'I' | 'i' => Some(Move::Use),
            'T' | 't' => symbols.next().and_then(|(next, _)| direction(next)).map(Move::Throw),
            _ => direction(symbol).map(Move::Step),
        };
        moves.push(action.ok_or(BadMove { position, symbol })?);
    }
    Ok(moves)
}
