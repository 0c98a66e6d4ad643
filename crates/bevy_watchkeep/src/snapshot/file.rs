//! A snapshot as bytes.
//!
//! The file is an ordinary save. Its attachment is a line with `MAGIC` and the version, one line of
//! RON, and the game's own bytes.
//!
//! The RON has the names of fields, here and in the settings and components, so those must not be
//! renamed. A struct may gain a field that has a default: older files lack it, and older releases skip
//! it. Raise `VERSION` if they must not skip it, and keep reading every earlier version.

use bevy_ecs::entity::Entity;
use serde::{Deserialize, Serialize};
use watchkeep::{AgentId, Relation, TargetId, World};

use super::{Components, Record, Snapshot, SnapshotError};
use crate::Relations;
use crate::members::{AgentMember, AgentSettings, TargetMember, TargetSettings};

const MAGIC: &str = "bevy_watchkeep ";
const VERSION: u32 = 1;

/// A file holds an index into this.
const RELATIONS: [Relation; 3] = [Relation::Hostile, Relation::Neutral, Relation::Friendly];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    relations: Vec<SavedRelation>,
    records: Vec<SavedRecord>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedRelation {
    teams: (u32, u32),
    relation: usize,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedRecord {
    entity: u64,
    agent: Option<SavedAgent>,
    target: Option<SavedTarget>,
    components: Components,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedAgent {
    id: Option<u64>,
    settings: AgentSettings,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedTarget {
    id: u64,
    settings: TargetSettings,
}

impl Snapshot {
    /// It as a [save](World::save), with an `attachment` of your own data.
    ///
    /// # Errors
    /// [`SnapshotError::Library`] if the file would be too large.
    pub fn save(&self, attachment: &[u8]) -> Result<Vec<u8>, SnapshotError> {
        let relations = self.relations.pairs.iter().filter_map(|(&teams, relation)| {
            Some(SavedRelation { teams, relation: RELATIONS.iter().position(|it| it == relation)? })
        });
        let records = self.records.iter().map(SavedRecord::new).collect();
        let text = ron::to_string(&Saved { relations: relations.collect(), records })
            .expect("RON can hold any numbers, texts and lists");
        let lines = format!("{MAGIC}{VERSION}\n{text}\n");
        self.world.save(&[lines.as_bytes(), attachment].concat()).map_err(SnapshotError::of_library)
    }

    /// The snapshot that was [saved](Self::save), and the attachment. Its agents keep the behaviours
    /// that they were saved with, until their assets next change.
    ///
    /// # Errors
    /// [`SnapshotError::WrongFile`], [`SnapshotError::DamagedFile`] and [`SnapshotError::NewerFile`];
    /// and [`SnapshotError::Library`] for a file beyond the limits of [`World::load`].
    pub fn load(bytes: &[u8]) -> Result<(Self, Vec<u8>), SnapshotError> {
        let (world, attachment) = World::load(bytes).map_err(SnapshotError::of_library)?;
        let rest = attachment.strip_prefix(MAGIC.as_bytes()).ok_or(SnapshotError::WrongFile)?;
        let mut parts = rest.splitn(3, |&byte| byte == b'\n');
        match parts.next().and_then(|digits| str::from_utf8(digits).ok()?.parse::<u32>().ok()) {
            None | Some(0) => Err(SnapshotError::damaged("the Bevy plugin's version")),
            Some(1..=VERSION) => (parts.next().zip(parts.next()))
                .and_then(|(text, own)| Some((Self::parse(world, text)?, own.to_vec())))
                .ok_or_else(|| SnapshotError::damaged("the Bevy plugin's data")),
            Some(version) => Err(SnapshotError::NewerFile {
                cause: format!(
                    "the file is version {version}, and this Bevy plugin reads up to {VERSION}; \
                     use a newer one"
                ),
            }),
        }
    }

    fn parse(world: World, text: &[u8]) -> Option<Self> {
        let Saved { relations, records } = ron::de::from_bytes(text).ok()?;
        let pairs = relations.into_iter().map(|it| Some((it.teams, *RELATIONS.get(it.relation)?)));
        let relations = Relations { pairs: pairs.collect::<Option<_>>()? };
        let records = records.into_iter().map(SavedRecord::into_record).collect::<Option<_>>()?;
        Some(Self { world, relations, records, is_from_file: true })
    }
}

impl SavedRecord {
    fn new(Record { entity, agent, target, components }: &Record) -> Self {
        let path = components.behavior.as_ref().and_then(|it| it.path()).map(ToString::to_string);
        let behavior_path = path.or_else(|| components.behavior_path.clone());
        Self {
            entity: entity.to_bits(),
            agent: agent.as_ref().map(|it| SavedAgent {
                id: it.id.map(AgentId::to_bits),
                settings: it.settings.clone(),
            }),
            target: target
                .as_ref()
                .map(|it| SavedTarget { id: it.id.to_bits(), settings: it.settings.clone() }),
            components: Components { behavior_path, ..components.clone() },
        }
    }

    fn into_record(self) -> Option<Record> {
        let agent = self.agent.map(|SavedAgent { id, settings }| AgentMember {
            id: id.map(AgentId::from_bits),
            asset: None,
            behavior: None,
            settings,
            is_placed: true,
            is_restored: false,
        });
        let target = self.target.map(|SavedTarget { id, settings }| TargetMember {
            id: TargetId::from_bits(id),
            settings,
        });
        let entity = Entity::try_from_bits(self.entity)?;
        Some(Record { entity, agent, target, components: self.components })
    }
}
