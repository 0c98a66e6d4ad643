//! A snapshot as bytes.
//!
//! The file is an ordinary save. Its attachment is `HEADER`, one line of RON, and the game's own
//! bytes. The RON has the names of fields, here and in the settings, so those must not be renamed.

use bevy_ecs::entity::Entity;
use serde::{Deserialize, Serialize};
use watchkeep::{AgentId, Error, Relation, TargetId, World};

use super::{Components, Record, Snapshot};
use crate::Relations;
use crate::members::{AgentMember, AgentSettings, TargetMember, TargetSettings};

const HEADER: &[u8] = b"bevy_watchkeep 1\n";

/// A file holds an index into this.
const RELATIONS: [Relation; 3] = [Relation::Hostile, Relation::Neutral, Relation::Friendly];

#[derive(Serialize, Deserialize)]
struct Saved {
    relations: Vec<((u32, u32), usize)>,
    records: Vec<SavedRecord>,
}

#[derive(Serialize, Deserialize)]
struct SavedRecord {
    entity: u64,
    agent: Option<(Option<u64>, AgentSettings)>,
    target: Option<(u64, TargetSettings)>,
    components: Components,
}

impl Snapshot {
    /// It as a [save](World::save), with an `attachment` of your own data.
    ///
    /// # Errors
    /// [`Error::FileTooLarge`].
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, Error> {
        let relations = self.relations.pairs.iter().filter_map(|(&teams, relation)| {
            Some((teams, RELATIONS.iter().position(|it| it == relation)?))
        });
        let records = self.records.iter().map(SavedRecord::new).collect();
        let text = ron::to_string(&Saved { relations: relations.collect(), records })
            .expect("RON can hold any numbers, texts and lists");
        self.world.save(&[HEADER, text.as_bytes(), b"\n", attachment].concat())
    }

    /// The snapshot that was [saved](Self::save), and the attachment. Its agents keep the behaviours
    /// that they were saved with, until their assets next change.
    ///
    /// # Errors
    /// Those of [`World::load`]. A save that the plugin did not write is [`Error::WrongFile`].
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), Error> {
        let (world, attachment) = World::load(bytes)?;
        Self::parse(world, &attachment).ok_or_else(wrong_file)
    }

    fn parse(world: World, attachment: &[u8]) -> Option<(Self, Vec<u8>)> {
        let mut parts = attachment.strip_prefix(HEADER)?.splitn(2, |&byte| byte == b'\n');
        let Saved { relations, records } = ron::de::from_bytes(parts.next()?).ok()?;
        let pairs = relations.into_iter().map(|(teams, it)| Some((teams, *RELATIONS.get(it)?)));
        let relations = Relations { pairs: pairs.collect::<Option<_>>()? };
        let records = records.into_iter().map(SavedRecord::into_record).collect::<Option<_>>()?;
        Some((Self { world, relations, records, is_from_file: true }, parts.next()?.to_vec()))
    }
}

impl SavedRecord {
    fn new(Record { entity, agent, target, components }: &Record) -> Self {
        let path = components.behavior.as_ref().and_then(|it| it.path()).map(ToString::to_string);
        let behavior_path = path.or_else(|| components.behavior_path.clone());
        Self {
            entity: entity.to_bits(),
            agent: agent.as_ref().map(|it| (it.id.map(AgentId::to_bits), it.settings.clone())),
            target: target.as_ref().map(|it| (it.id.to_bits(), it.settings.clone())),
            components: Components { behavior_path, ..components.clone() },
        }
    }

    fn into_record(self) -> Option<Record> {
        let agent = self.agent.map(|(id, settings)| AgentMember {
            id: id.map(AgentId::from_bits),
            asset: None,
            behavior: None,
            settings,
            is_placed: true,
            is_restored: false,
        });
        let target = self
            .target
            .map(|(id, settings)| TargetMember { id: TargetId::from_bits(id), settings });
        let entity = Entity::try_from_bits(self.entity)?;
        Some(Record { entity, agent, target, components: self.components })
    }
}

/// Only the library can construct this variant, so one of its errors is reworded.
fn wrong_file() -> Error {
    let mut error = World::load(HEADER).err().unwrap_or(Error::TruncatedFile);
    if let Error::WrongFile { wanted, .. } = &mut error {
        *wanted = "a save from the Bevy plugin";
    }
    error
}
