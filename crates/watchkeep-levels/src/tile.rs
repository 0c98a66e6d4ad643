//! What a cell is made of, what may stand on it, and the characters for both.

use std::fmt;

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// `#`: blocks movement and sight.
    Wall,
    /// `.`
    Floor,
    /// `~`: floor that makes a noise when the player steps on it.
    Creaky,
    /// `2` to `9`: floor that costs a path so much to enter.
    Costly(u8),
}

impl Tile {
    pub(crate) const COSTS: std::ops::RangeInclusive<u8> = 2..=9;

    /// Its character in a level file.
    pub fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Creaky => '~',
            Self::Costly(cost) => char::from_digit(cost.into(), 10).unwrap_or('?'),
        }
    }

    #[inline]
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '#' => Some(Self::Wall),
            // Text copied from a web page has no-break spaces.
            '.' | ' ' | '\u{a0}' => Some(Self::Floor),
            '~' => Some(Self::Creaky),
            '2'..='9' => Some(Self::Costly(symbol as u8 - b'0')),
            _ => None,
        }
    }
}

/// What may stand on a floor cell. A level has any number of sentries, at most one alarm on each
/// floor, and at most one start and one gem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marker {
    /// `P`: where the player starts.
    Start,
    /// `G`: the gem.
    Gem,
    /// `S`: a sentry's post.
    Sentry,
    /// `A`: the alarm.
    Alarm,
}

impl Marker {
    /// Its character in a level file.
    pub fn symbol(self) -> char {
        match self {
            Self::Start => 'P',
            Self::Gem => 'G',
            Self::Sentry => 'S',
            Self::Alarm => 'A',
        }
    }

    pub(crate) fn is_one_to_a_level(self) -> bool {
        matches!(self, Self::Start | Self::Gem)
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let all = [Self::Start, Self::Gem, Self::Sentry, Self::Alarm];
        all.into_iter().find(|marker| marker.symbol() == symbol.to_ascii_uppercase())
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "the player's start",
            Self::Gem => "the gem",
            Self::Sentry => "a sentry's post",
            Self::Alarm => "the alarm",
        })
    }
}
