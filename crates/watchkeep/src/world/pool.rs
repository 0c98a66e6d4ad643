//! All the agents. Their headers are stored apart from the rest, so a sleeping agent costs a tick
//! only a few bytes of memory traffic.

use std::hint::black_box;

use super::agent_state::{AgentHeader, AgentState};
use super::locomotion::Locomotion;
use crate::checksum::{Checksum, Detail};
use crate::error::Error;
use crate::format::{Field, Reader, Record, Tags, Writer, clone_fields};
use crate::id::{Key, Slot, Slots, present};
use crate::math::Point;

#[derive(Debug, Default)]
pub(super) struct AgentPool {
    pub headers: Slots<AgentHeader>,
    /// At the index of each header's key.
    agents: Vec<Option<AgentState>>,
}

clone_fields!(AgentPool { headers, agents });

impl AgentPool {
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        self.headers.reserve(more)?;
        self.agents.reserve_exact(more);
        Ok(())
    }

    pub fn add(
        &mut self,
        position: Point,
        agent: AgentState,
        has_grid: bool,
    ) -> Result<Key, Error> {
        let mut header = AgentHeader { position, ..AgentHeader::default() };
        header.set_flags(&agent, has_grid);
        let key = self.headers.insert(header)?;
        self.put(key.index(), agent);
        Ok(key)
    }

    fn put(&mut self, index: usize, agent: AgentState) {
        self.agents.resize_with(self.agents.len().max(index + 1), || None);
        self.agents[index] = Some(agent);
    }

    pub fn remove(&mut self, key: Key) -> Result<(), Error> {
        self.headers.remove(key)?;
        self.agents[key.index()] = None;
        Ok(())
    }

    #[inline]
    pub fn get(&self, key: Key) -> Result<(&AgentHeader, &AgentState), Error> {
        Ok((self.headers.get(key)?, present(self.agents[key.index()].as_ref())?))
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Result<(&mut AgentHeader, &mut AgentState), Error> {
        Ok((self.headers.get_mut(key)?, present(self.agents[key.index()].as_mut())?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &AgentHeader, &AgentState)> {
        self.headers.iter().map(|(key, header)| (key, header, self.at(key.index())))
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut AgentState> {
        self.agents.iter_mut().flatten()
    }

    pub fn select(&self, keys: &[Key]) -> impl Iterator<Item = (Key, &AgentHeader, &AgentState)> {
        keys.iter()
            .filter_map(|&key| self.get(key).ok().map(|(header, agent)| (key, header, agent)))
    }

    /// Calls `pass` for each of these agents, with its index in `keys`.
    #[inline]
    pub fn for_each(
        &mut self,
        keys: &[Key],
        mut pass: impl FnMut(usize, Key, &mut AgentHeader, &mut AgentState),
    ) {
        for (index, &key) in keys.iter().enumerate() {
            if let Ok((header, agent)) = self.get_mut(key) {
                pass(index, key, header, agent);
            }
        }
    }

    /// Splits these agents, which are in the order of their slots, into parts of that length.
    pub fn split<'a>(
        &'a mut self,
        keys: &'a [Key],
        length: usize,
    ) -> impl ExactSizeIterator<Item = PoolPart<'a>> {
        let (mut headers, mut agents, mut next) =
            (self.headers.slots_mut(), &mut self.agents[..], 0);
        keys.chunks(length).map(move |keys| {
            let first = std::mem::replace(&mut next, keys[keys.len() - 1].index() + 1);
            let headers = headers.split_off_mut(..next - first).unwrap_or_default();
            PoolPart {
                keys,
                first,
                headers,
                agents: agents.split_off_mut(..next - first).unwrap_or_default(),
            }
        })
    }

    /// Returns the old position.
    #[inline]
    pub fn set_position(&mut self, key: Key, position: Point) -> Result<Point, Error> {
        let header = self.headers.get_mut(key)?;
        if header.is_always_awake
            && let Some(AgentState { locomotion: Locomotion::Path(follower), .. }) =
                &mut self.agents[key.index()]
        {
            follower.report(position.cell());
        }
        Ok(std::mem::replace(&mut header.position, position))
    }

    #[inline]
    fn at(&self, index: usize) -> &AgentState {
        self.agents[index].as_ref().expect("each header has its agent")
    }
}

/// Some agents, which one thread may change.
pub(super) struct PoolPart<'a> {
    keys: &'a [Key],
    /// The index of the first slot in the two lists below.
    first: usize,
    headers: &'a mut [Slot<AgentHeader>],
    agents: &'a mut [Option<AgentState>],
}

impl PoolPart<'_> {
    /// Calls `pass` for each of its agents, with its index among them.
    #[inline]
    pub fn for_each(self, mut pass: impl FnMut(usize, Key, &mut AgentHeader, &mut AgentState)) {
        for (index, &key) in self.keys.iter().enumerate() {
            let slot = key.index() - self.first;
            if let (Some(header), Some(agent)) =
                (&mut self.headers[slot].value, &mut self.agents[slot])
            {
                pass(index, key, header, agent);
            }
        }
    }

    /// Reads a little of each part of its agents. The cache misses of these reads overlap, while
    /// those of a pass would come one at a time.
    pub fn prefetch(&self) {
        for agent @ AgentState { mind, .. } in
            self.keys.iter().flat_map(|key| &self.agents[key.index() - self.first])
        {
            black_box((agent.team, mind.destination(), mind.keys(), mind.suspicion().value));
            let next = agent.locomotion.cells_left().last().copied();
            black_box((mind.top_lead().map(|lead| lead.tick), next, agent.next_cell()));
        }
    }
}

impl Field for AgentPool {
    fn digest(&self, sum: &mut Checksum) {
        let outer = sum.detail;
        self.headers.digest_with(sum, |index, header, sum| {
            let agent = self.at(index);
            if outer < Detail::Displayed {
                sum.detail = agent.program().parts(agent.locomotion.follows_paths()).detail;
            }
            header.digest_fields(sum);
            agent.digest(sum);
        });
        sum.detail = outer;
    }

    fn save(&self, writer: &mut Writer) {
        self.headers.save_with(writer, |index, header, writer| {
            writer.map(|writer| {
                header.save_fields(writer);
                self.at(index).save_fields(writer);
            });
        });
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        const TAGS: Tags = AgentHeader::TAGS.and(AgentState::TAGS);
        let mut pool = Self::default();
        pool.headers = Slots::load_with(reader, |[index, slots], reader| {
            if pool.agents.is_empty() {
                reader.allowance.reserve(&mut pool.agents, slots)?;
            }
            reader.record(TAGS, |fields| {
                let (mut header, agent) =
                    (AgentHeader::load_fields(fields)?, AgentState::load_fields(fields)?);
                header.set_flags(&agent, fields.reader.has_grid);
                pool.put(index, agent);
                Ok(header)
            })
        })?;
        Ok(pool)
    }
}
