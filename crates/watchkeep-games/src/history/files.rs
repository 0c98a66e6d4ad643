//! Saves and recordings of the two games: the library's files, with the game's own part attached.

use serde::Serialize;
use serde::de::DeserializeOwned;
use watchkeep::{Error, Recording, World};

use super::packed::{pack, unpack};
use super::{History, Match, Reload, v1};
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
fn attach(part: &impl Serialize, game: &Match, reloads: &[Reload]) -> Result<Vec<u8>, Error> {
    let reloads = reloads.iter().map(|it| Ok((it.after as u32, pack(&it.behavior)?)));
    let mut behaviors =
        v1::Behaviors { reloads: reloads.collect::<Result<_, Error>>()?, ..Default::default() };
    let additions = match game {
        Match::Sentry(game) => {
            behaviors.has_changed = game.has_changed_behavior();
            Some(game.save_additions())
        }
        Match::Crows(waves) => {
            let extending = waves.behavior().filter(|behavior| behavior.bases().len() > 0);
            behaviors.of_crows = extending.map(pack).transpose()?;
            None
        }
    };
    let head = [MARK, &[VERSION]].concat();
    let bytes = match additions {
        _ if behaviors != v1::Behaviors::default() => {
            postcard::to_extend(&(part, additions.unwrap_or_default(), behaviors), head)
        }
        Some(additions) => postcard::to_extend(&(part, additions), head),
        None => postcard::to_extend(part, head),
    };
    Ok(bytes.expect("every list has a known length"))
}

/// `None` for another game's.
fn detach<T: DeserializeOwned>(
    attachment: &[u8],
) -> Result<Option<(T, v1::Additions, v1::Behaviors)>, Unreadable> {
    match attachment.strip_prefix(MARK) {
        Some([VERSION, bytes @ ..]) => {
            let (part, rest) = take(bytes)?;
            let (additions, rest) = take_or_default(rest)?;
            Ok(Some((part, additions, take_or_default(rest)?.0)))
        }
        Some(&[version, ..]) => Err(Unreadable::Newer(version)),
        _ => Ok(None),
    }
}

/// A value, and the bytes after it.
fn take<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), Unreadable> {
    postcard::take_from_bytes(bytes).map_err(|_| Unreadable::Damaged("the game's layout"))
}

/// The same for a part that a file may end without.
fn take_or_default<T: DeserializeOwned + Default>(bytes: &[u8]) -> Result<(T, &[u8]), Unreadable> {
    if bytes.is_empty() { Ok((T::default(), bytes)) } else { take(bytes) }
}

impl Match {
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.world().save(&attach(&self.to_v1(), self, &[])?)
    }

    pub fn load(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (world, attachment) = World::load(bytes)?;
        let (file, additions, behaviors) = detach(&attachment)?.ok_or(Unreadable::Foreign)?;
        Self::from_v1(file, additions, &behaviors, world)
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
        behaviors: &v1::Behaviors,
        world: World,
    ) -> Result<Self, Unreadable> {
        match file {
            v1::Match::Sentry(game) => {
                Game::load(game, additions, behaviors.has_changed, world).map(Self::Sentry)
            }
            v1::Match::Crows(waves) => {
                let resolved = behaviors.of_crows.as_deref().map(unpack).transpose()?;
                Waves::load(waves, resolved, world).map(Self::Crows)
            }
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
        let Some((History { ref start, ref inputs, ref reloads }, end_checksum)) = self.game else {
            return self.recording.save(&[]);
        };
        let part = v1::Recording { start: start.to_v1(), inputs: inputs.clone(), end_checksum };
        self.recording.save(&attach(&part, start, reloads)?)
    }

    pub fn load(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (recording, attachment) = Recording::load(bytes)?;
        let Some((v1::Recording { start, inputs, end_checksum }, additions, behaviors)) =
            detach(&attachment)?
        else {
            return Ok(Self { recording, game: None });
        };
        let start = Match::from_v1(start, additions, &behaviors, recording.start()?)?;
        let reload = |(after, bytes): &(u32, Vec<u8>)| {
            unpack(bytes).map(|behavior| Reload { after: *after as usize, behavior })
        };
        let reloads: Vec<_> = behaviors.reloads.iter().map(reload).collect::<Result<_, _>>()?;
        require(reloads.iter().map(|it| it.after).chain([inputs.len()]).is_sorted(), "a reload")?;
        Ok(Self { recording, game: Some((History { start, inputs, reloads }, end_checksum)) })
    }
}
