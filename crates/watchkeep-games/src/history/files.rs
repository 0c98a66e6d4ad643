//! Saves and recordings of the two games: the library's files, with the game's own part attached.

use serde::Serialize;
use serde::de::DeserializeOwned;
use watchkeep::{Error, Recording, World};

use super::{History, Match, v1};
use crate::crows::Waves;
use crate::sentry::Game;

/// What an attachment of ours begins with, before a byte for its version.
const MARK: &[u8] = b"watchkeep-games";
const VERSION: u8 = 1;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    File(#[from] Error),
    #[error("the file is damaged: {0} is wrong")]
    Damaged(&'static str),
    #[error("its game is version {0}, and this Watchkeep reads up to {VERSION}; use a newer one")]
    Newer(u8),
    #[error("this save is another game's, and only that game can go on from it")]
    Foreign,
}

pub(crate) fn require(holds: bool, part: &'static str) -> Result<(), Unreadable> {
    if holds { Ok(()) } else { Err(Unreadable::Damaged(part)) }
}

/// `game` is the one that is saved, or with which a recording starts.
fn attach(part: &impl Serialize, game: &Match) -> Vec<u8> {
    let head = [MARK, &[VERSION]].concat();
    let bytes = match game {
        Match::Sentry(game) => postcard::to_extend(&(part, game.save_additions()), head),
        Match::Crows(_) => postcard::to_extend(part, head),
    };
    bytes.expect("every list has a known length")
}

/// `None` for another game's.
fn detach<T: DeserializeOwned>(
    attachment: &[u8],
) -> Result<Option<(T, v1::Additions)>, Unreadable> {
    let damaged = |_| Unreadable::Damaged("the game's layout");
    match attachment.strip_prefix(MARK) {
        Some([VERSION, bytes @ ..]) => match postcard::take_from_bytes(bytes).map_err(damaged)? {
            (part, []) => Ok(Some((part, v1::Additions::default()))),
            (part, rest) => Ok(Some((part, postcard::from_bytes(rest).map_err(damaged)?))),
        },
        Some(&[version, ..]) => Err(Unreadable::Newer(version)),
        _ => Ok(None),
    }
}

impl Match {
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.world().save(&attach(&self.to_v1(), self))
    }

    pub fn load(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (world, attachment) = World::load(bytes)?;
        let (file, additions) = detach(&attachment)?.ok_or(Unreadable::Foreign)?;
        Self::from_v1(file, additions, world)
    }

    fn to_v1(&self) -> v1::Match {
        match self {
            Self::Sentry(game) => v1::Match::Sentry(game.save()),
            Self::Crows(waves) => v1::Match::Crows(waves.save()),
        }
    }

    fn from_v1(
        file: v1::Match,
        additions: v1::Additions,
        world: World,
    ) -> Result<Self, Unreadable> {
        match file {
            v1::Match::Sentry(game) => Game::load(game, additions, world).map(Self::Sentry),
            v1::Match::Crows(waves) => Waves::load(waves, world).map(Self::Crows),
        }
    }
}

/// A recording of any game.
pub struct Recorded {
    pub recording: Recording,
    /// If the game is one of ours: how it went, and its checksum at the end.
    pub game: Option<(History, u64)>,
}

impl Recorded {
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        let part = self.game.as_ref().map(|&(History { ref start, ref inputs }, end_checksum)| {
            attach(
                &v1::Recording { start: start.to_v1(), inputs: inputs.clone(), end_checksum },
                start,
            )
        });
        self.recording.save(&part.unwrap_or_default())
    }

    pub fn load(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (recording, attachment) = Recording::load(bytes)?;
        let Some((v1::Recording { start, inputs, end_checksum }, additions)) = detach(&attachment)?
        else {
            return Ok(Self { recording, game: None });
        };
        let start = Match::from_v1(start, additions, recording.start()?)?;
        Ok(Self { recording, game: Some((History { start, inputs }, end_checksum)) })
    }
}
