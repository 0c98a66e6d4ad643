//! Generational ids, and the slot table that hands them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer, clone_fields, field_as, require, variants};

pub(crate) const MAX_SLOTS: usize = 4_000_000;

/// Names an agent in the [`World`](crate::World) that added it, and in that world's clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) Key);

/// Names a target: something that agents can see but that has no behaviour, such as the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TargetId(pub(crate) Key);

/// Something that an agent can see: a target, or another agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// A target.
    Target(TargetId),
    /// An agent.
    Agent(AgentId),
}

variants!(Subject { Target(id) = 0, Agent(id) = 1 });

impl Subject {
    /// Its id, if it is a target.
    pub fn target(self) -> Option<TargetId> {
        if let Self::Target(id) = self { Some(id) } else { None }
    }

    /// Its id, if it is an agent.
    pub fn agent(self) -> Option<AgentId> {
        if let Self::Agent(id) = self { Some(id) } else { None }
    }
}

/// Names an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) Key);

/// Names a [`Link`](crate::Link).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) Key);

/// Names a [`Collider`](crate::Collider) that was added to a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub(crate) Key);

/// Names a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LampId(pub(crate) Key);

/// Names a [spot](crate::SpotDef).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpotId(pub(crate) Key);

/// Names a [zone](crate::World::add_zone).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZoneId(pub(crate) Key);

macro_rules! as_bits {
    ($($id:ident),*) => {$(
        impl $id {
            /// The id as a number, to put in your own save data.
            pub fn to_bits(self) -> u64 {
                self.0.bits()
            }

            /// The id that gave that number. Any other number gives one that is most likely stale.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }

        field_as!($id as u64, save = |id| id.to_bits(), load = |bits| Ok($id::from_bits(bits)));
    )*};
}
as_bits!(AgentId, TargetId, LampId, ObstacleId, LinkId, ColliderId, SpotId, ZoneId);

impl AgentId {
    /// The number by which explanations name the agent. Agents count from 0 as they are added, and a new one takes the
    /// lowest number that a removal has freed.
    pub fn number(self) -> u32 {
        self.0.index
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    index: u32,
    generation: u32,
}

impl Key {
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The index and the generation in one number.
    pub fn bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Slot<T> {
    generation: u32,
    pub value: Option<T>,
}

/// A new value takes the lowest free slot, so the slots alone decide every future id.
#[derive(Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    free: BinaryHeap<Reverse<u32>>,
}

clone_fields!(Slots<T> { slots, free });

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> Slots<T> {
    /// Hashes each slot's generation, and calls `digest` for each value.
    #[inline]
    pub fn digest_with(&self, sum: &mut Checksum, digest: impl Fn(usize, &T, &mut Checksum)) {
        (self.slots.len() as u32).digest(sum);
        for (index, Slot { generation, value }) in self.slots.iter().enumerate() {
            (*generation, value.is_some()).digest(sum);
            value.iter().for_each(|value| digest(index, value, sum));
        }
    }

    /// Writes a pair for each slot: its generation, and then null or what `save` writes.
    pub fn save_with(&self, writer: &mut Writer, save: impl Fn(usize, &T, &mut Writer)) {
        writer.array(self.slots.len());
        for (index, Slot { generation, value }) in self.slots.iter().enumerate() {
            writer.array(2);
            generation.save(writer);
            match value {
                Some(value) => save(index, value, writer),
                None => _ = writer.encoder().null(),
            }
        }
    }

    /// `load` is given a value's index, and the number of slots.
    pub fn load_with(
        reader: &mut Reader<'_>,
        mut load: impl FnMut([usize; 2], &mut Reader<'_>) -> Result<T, Error>,
    ) -> Result<Self, Error> {
        let (count, mut loaded) = (reader.array()?, Self::default());
        require(count <= MAX_SLOTS, "a count")?;
        // The free list may have room for twice as many.
        reader.allowance.spend_on::<(Slot<T>, [u32; 2])>(count)?;
        loaded.slots.reserve_exact(count);
        for index in 0..count as u32 {
            reader.array_of(2)?;
            let generation = u32::load(reader)?;
            let value = reader.option(|reader| load([index as usize, count], reader))?;
            loaded.free.extend(value.is_none().then_some(Reverse(index)));
            loaded.slots.push(Slot { generation, value });
        }
        Ok(loaded)
    }

    pub fn key_at(&self, index: usize) -> Option<Key> {
        Some(Key { index: index as u32, generation: self.slots.get(index)?.generation })
    }

    /// Allocates room for `more` values, and for the free list that removing them all would need.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        if more > MAX_SLOTS {
            return Err(Error::Full { limit: MAX_SLOTS });
        }
        self.slots.reserve_exact(more);
        self.free.reserve_exact(self.slots.capacity() - self.free.len());
        Ok(())
    }

    /// The key that the next value will get.
    pub fn next_key(&self) -> Result<Key, Error> {
        match self.free.peek() {
            Some(&Reverse(index)) => {
                Ok(Key { index, generation: self.slots[index as usize].generation })
            }
            None if self.slots.len() == MAX_SLOTS => Err(Error::Full { limit: MAX_SLOTS }),
            None => Ok(Key { index: self.slots.len() as u32, generation: 0 }),
        }
    }

    /// Refuses if the table already has `limit` values.
    pub fn require_room(&self, what: &'static str, limit: usize) -> Result<(), Error> {
        if self.len() < limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn insert(&mut self, value: T) -> Result<Key, Error> {
        let key = self.next_key()?;
        match self.free.pop() {
            Some(_) => self.slots[key.index()].value = Some(value),
            None => self.slots.push(Slot { generation: 0, value: Some(value) }),
        }
        Ok(key)
    }

    pub fn remove(&mut self, key: Key) -> Result<(), Error> {
        self.get(key)?;
        self.slots[key.index as usize] =
            Slot { generation: key.generation.wrapping_add(1), value: None };
        self.free.push(Reverse(key.index));
        Ok(())
    }

    #[inline]
    pub fn get(&self, key: Key) -> Result<&T, Error> {
        let slot = self.slots.get(key.index()).filter(|it| it.generation == key.generation);
        present(slot.and_then(|slot| slot.value.as_ref()))
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Result<&mut T, Error> {
        let slot = self.slots.get_mut(key.index()).filter(|it| it.generation == key.generation);
        present(slot.and_then(|slot| slot.value.as_mut()))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        self.slots.iter().zip(0..).filter_map(|(Slot { generation, value }, index)| {
            Some((Key { index, generation: *generation }, value.as_ref()?))
        })
    }

    /// Every slot, whether it holds a value or not.
    pub fn slots_mut(&mut self) -> &mut [Slot<T>] {
        &mut self.slots
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        self.slots.iter_mut().zip(0..).filter_map(|(Slot { generation, value }, index)| {
            Some((Key { index, generation: *generation }, value.as_mut()?))
        })
    }
}

impl<T: Field> Field for Slots<T> {
    fn digest(&self, sum: &mut Checksum) {
        self.digest_with(sum, |_, value, sum| value.digest(sum));
    }

    fn save(&self, writer: &mut Writer) {
        self.save_with(writer, |_, value, writer| value.save(writer));
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        Self::load_with(reader, |_, reader| T::load(reader))
    }

    fn is_default(&self) -> bool {
        self.slots.is_empty()
    }

    fn default_value() -> Option<Self> {
        Some(Self::default())
    }
}

/// As `ok_or`, which would build and drop an error on every call.
#[inline]
pub(crate) fn present<T>(value: Option<T>) -> Result<T, Error> {
    let Some(value) = value else { return Err(Error::StaleId) };
    Ok(value)
}
