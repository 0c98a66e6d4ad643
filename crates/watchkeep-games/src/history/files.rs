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

fn attach(part: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(part, [MARK, &[VERSION]].concat()).expect("every list has a known length")
}

/// `None` for another game's.
fn detach<T: DeserializeOwned>(attachment: &[u8]) -> Result<Option<T>, Unreadable> {
    match attachment.strip_prefix(MARK) {
        Some([VERSION, part @ ..]) => postcard::from_bytes(part)
            .map(Some)
            .map_err(|_| Unreadable::Damaged("the game's layout")),
        Some(&[version, ..]) => Err(Unreadable::Newer(version)),
        _ => Ok(None),
    }
}

impl Match {
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.world().save(&attach(&self.to_v1()))
    }

    pub fn load(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (world, attachment) = World::load(bytes)?;
        Self::from_v1(detach(&attachment)?.ok_or(Unreadable::Foreign)?, world)
    }

    fn to_v1(&self) -> v1::Match {
        match self {
            Self::Sentry(game) => v1::Match::Sentry(game.save()),
            Self::Crows(waves) => v1::Match::Crows(waves.save()),
        }
    }

    fn from_v1(file: v1::Match, world: World) -> Result<Self, Unreadable> {
        match file {
            v1::Match::Sentry(game) => Game::load(game, world).map(Self::Sentry),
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
            attach(&v1::Recording { start: start.to_v1(), inputs: inputs.clone(), end_checksum })
        });
        self.recording.save(&part.unwrap_or_default())
    }

    pub fn load(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (recording, attachment) = Recording::load(bytes)?;
        let Some(v1::Recording { start, inputs, end_checksum }) = detach(&attachment)? else {
            return Ok(Self { recording, game: None });
        };
        let start = Match::from_v1(start, recording.start()?)?;
        Ok(Self { recording, game: Some((History { start, inputs }, end_checksum)) })
    }
}
