//! Ids that go stale when their owner is removed, and the table that hands them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::checksum::{Checksum, Digest};
use crate::error::Error;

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
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    free: BinaryHeap<Reverse<u32>>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> Slots<T> {
    /// A derived `clone_from` would allocate anew.
    pub fn copy_from(&mut self, Self { slots, free }: &Self)
    where
        T: Clone,
    {
        self.slots.clone_from(slots);
        self.free.clone_from(free);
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
