//! Saves a world as bytes, and loads it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::config::Config;
use super::locomotion::Locomotion;
use super::{State, World};
use crate::error::Error;
use crate::format::{self, Contents, FileKind, Reader, Record, Tables, Tags, Writer, require};
use crate::id::AgentId;
use crate::space::Space;

/// Far more than any game runs, and far enough from overflowing.
const LAST_TICK: u64 = 1 << 62;
/// The tag of `State::tick`.
const TICK_TAG: u8 = 6;

impl World {
    /// The most bytes that a save or a recording may have, packed or unpacked.
    pub const MAX_FILE_BYTES: usize = format::MAX_BYTES;

    /// Serialises everything in the world, with an `attachment` of your own data. The save needs no
    /// other file, and opens in every later release.
    ///
    /// ```
    /// use watchkeep::{Grid, World, WorldDef};
    ///
    /// let world = World::new(WorldDef::new(Grid::new(8, 8)?))?;
    /// let bytes = world.save(b"score: 12")?;
    ///
    /// let (loaded, attachment) = World::load(&bytes)?;
    /// assert_eq!((loaded.checksum(), &attachment[..]), (world.checksum(), &b"score: 12"[..]));
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::FileTooLarge`].
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, Error> {
        let Writer { bytes, tables, .. } = self.write();
        Contents::new(&tables, bytes, attachment).to_file(FileKind::Save)
    }

    /// The world that was [saved](Self::save), and the attachment. It goes on exactly as the
    /// original would, and the same ids name the same things.
    ///
    /// Whatever the bytes are, loading takes at most 3 GiB of memory besides them. It refuses a file
    /// whose data would take more than 2 GiB. Stepping the world then costs what any world of that
    /// size does.
    ///
    /// # Errors
    /// [`Error::WrongFile`], [`Error::TruncatedFile`], [`Error::DamagedFile`],
    /// [`Error::NewerFile`], [`Error::FileTooLarge`], and [`Error::TooMany`] for too much data.
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Error> {
        let (contents, tables) = Contents::from_file(FileKind::Save, bytes)?;
        Ok((Self::read(&contents.world.0, &tables)?, contents.attachment.0))
    }

    pub(super) fn write(&self) -> Writer {
        self.write_into(Writer::default())
    }

    /// For a file whose tables have begun.
    pub(super) fn write_with(&self, tables: &mut Tables) -> Vec<u8> {
        let writer =
            self.write_into(Writer { tables: std::mem::take(tables), ..Writer::default() });
        *tables = writer.tables;
        writer.bytes
    }

    fn write_into(&self, mut writer: Writer) -> Writer {
        writer.map(|writer| {
            self.config.save_fields(writer);
            self.state.save_fields(writer);
        });
        writer
    }

    pub(super) fn read(bytes: &[u8], tables: &Tables) -> Result<Self, Error> {
        const TAGS: Tags = Config::TAGS.and(State::TAGS);
        let mut reader = Reader::new(bytes, tables);
        let (mut config, state) = reader.record(TAGS, |fields| {
            fields.reader.now = fields.get(TICK_TAG)?;
            fields.reader.has_grid = fields.has(Space::GRID_TAG);
            Ok((Config::load_fields(fields)?, State::load_fields(fields)?))
        })?;
        config.torus = state.space.torus;
        require(reader.is_at_end(), "its layout")?;
        state.check(&config)?;
        Ok(Self::from_parts(Arc::new(config), state))
    }
}

impl State {
    /// Checks that the loaded parts agree with each other.
    fn check(&self, config: &Config) -> Result<(), Error> {
        require(self.tick < LAST_TICK, "the tick")?;
        require(self.positions().all(|point| config.is_valid(point)), "a position")?;
        let mut covered = self.colliders.iter().flat_map(|(_, collider)| collider.cells.iter());
        require(
            covered.all(|it| self.space.terrain().is_some_and(|grid| grid.contains(it.0))),
            "a collider",
        )?;
        let size = |space: &Space| space.terrain().map(|grid| grid.size());
        require(size(self.path_queue.searched(&self.space)) == size(&self.space), "a search")?;
        require(self.space.terrain().is_none_or(|grid| self.sound_queue.fits(grid)), "a sound")?;
        for (_, header, agent) in self.agents.iter() {
            let is_free = matches!(agent.locomotion, Locomotion::Free(_));
            require(
                config.require_body_fits(agent.program(), agent.subdivision()).is_ok()
                    && agent.subdivision() == self.space.subdivision()
                    && !(is_free && config.moves_by_cells),
                "a body",
            )?;
            require(
                header.ticks_to_sleep < agent.mind.ticks_per_think(config.tick_micros),
                "an agent",
            )?;
        }
        // The squads list exactly the agents that are in them, and each once.
        let listed = self
            .squads
            .iter()
            .flat_map(|it| it.members().iter().map(|member| (member.id, it.number)));
        let joined = self
            .agents
            .iter()
            .filter_map(|(key, _, agent)| Some((AgentId(key), agent.mind.squad()?)));
        let joined = BTreeSet::from_iter(joined);
        let agree = listed.clone().count() == joined.len() && BTreeSet::from_iter(listed) == joined;
        require(agree && self.squads.is_sorted_by(|a, b| a.number < b.number), "a squad's members")
    }
}
