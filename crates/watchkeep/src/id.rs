//! Ids that go stale when their owner is removed, and the table that hands them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::format::{Loaded, require, v1};
use crate::reuse::clone_into_buffers;

const MAX_SLOTS: usize = 4_000_000;

/// Names an agent in the [`World`](crate::World) that added it, and in that world's clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) Key);

/// Names a target: a body that agents can see but that has no behaviour, such as the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TargetId(pub(crate) Key);

/// Names a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LampId(pub(crate) Key);

macro_rules! as_bits {
    ($($id:ident),*) => {$(
        impl $id {
            /// As a number, to put in a save of your own.
            pub fn to_bits(self) -> u64 {
                self.0.bits()
            }

            /// The id that gave that number. Any other number gives one that is most likely stale.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    )*};
}
as_bits!(AgentId, TargetId, LampId);

impl AgentId {
    /// What explanations call it. Agents count from 0 as they are added, and a new one takes the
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

    /// A number that no other key has.
    pub fn bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }
}

#[derive(Clone, Debug)]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

/// A new value takes the lowest free slot, so the slots alone decide every future id.
#[derive(Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    free: BinaryHeap<Reverse<u32>>,
}

clone_into_buffers!(Slots<T> { slots, free });

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> Slots<T> {
    pub fn save<F>(&self, mut save: impl FnMut(Key, &T) -> F) -> v1::Slots<F> {
        let slot = |(&Slot { generation, ref value }, index): (&Slot<T>, u32)| {
            (generation, value.as_ref().map(|value| save(Key { index, generation }, value)))
        };
        self.slots.iter().zip(0..).map(slot).collect()
    }

    pub fn load<F>(file: v1::Slots<F>, mut load: impl FnMut(F) -> Loaded<T>) -> Loaded<Self> {
        require(file.len() <= MAX_SLOTS, "a count")?;
        let free = file.iter().zip(0..).filter(|(slot, _)| slot.1.is_none());
        let free = free.map(|(_, index)| Reverse(index)).collect();
        let slot = |(generation, value): (u32, Option<F>)| {
            Ok(Slot { generation, value: value.map(&mut load).transpose()? })
        };
        Ok(Self { slots: file.into_iter().map(slot).collect::<Loaded<_>>()?, free })
    }

    pub fn key_at(&self, index: usize) -> Option<Key> {
        Some(Key { index: index as u32, generation: self.slots.get(index)?.generation })
    }

    /// Room for so many more, and for all to be removed, without allocating.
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
        (self.slots.get(key.index as usize))
            .filter(|slot| slot.generation == key.generation)
            .and_then(|slot| slot.value.as_ref())
            .ok_or(Error::StaleId)
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Result<&mut T, Error> {
        (self.slots.get_mut(key.index as usize))
            .filter(|slot| slot.generation == key.generation)
            .and_then(|slot| slot.value.as_mut())
            .ok_or(Error::StaleId)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        self.slots.iter().zip(0..).filter_map(|(Slot { generation, value }, index)| {
            Some((Key { index, generation: *generation }, value.as_ref()?))
        })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        self.slots.iter_mut().zip(0..).filter_map(|(Slot { generation, value }, index)| {
            Some((Key { index, generation: *generation }, value.as_mut()?))
        })
    }
}

impl Digest for AgentId {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0.bits());
    }
}

impl<T: Digest> Digest for Slot<T> {
    fn digest(&self, sum: &mut Checksum) {
        let Self { generation, value } = self;
        sum.add(generation).add(value);
    }
}

impl<T: Digest> Digest for Slots<T> {
    fn digest(&self, sum: &mut Checksum) {
        // `free` follows from the slots.
        let Self { slots, free: _ } = self;
        sum.add(slots);
    }
}
