//! The object manager: a fixed number of slots that own everything in the sky.

use super::Object;
use super::free_slots::FreeSlots;

#[derive(Clone, Debug)]
pub(super) struct Objects {
    slots: Vec<Option<Object>>,
    free: FreeSlots,
}

impl Objects {
    pub fn new(slots: usize) -> Self {
        Self { slots: vec![None; slots], free: FreeSlots::all(slots) }
    }

    pub fn from_slots(slots: Vec<Option<Object>>) -> Self {
        let mut free = FreeSlots::all(slots.len());
        (0..slots.len()).filter(|&slot| slots[slot].is_some()).for_each(|slot| free.take(slot));
        Self { slots, free }
    }

    pub fn copy_from(&mut self, Self { slots, free }: &Self) {
        self.slots.clone_from(slots);
        self.free = free.clone();
    }

    /// Puts an object in the lowest free slot. With none free, `make` is not even called.
    pub fn create(&mut self, make: impl FnOnce() -> Object) -> Option<u32> {
        let slot = self.free.lowest()?;
        self.free.take(slot);
        self.slots[slot] = Some(make());
        Some(slot as u32)
    }

    /// Replaces a slot's object, or with `None` frees the slot.
    pub fn replace(&mut self, slot: u32, object: Option<Object>) {
        self.slots[slot as usize] = object;
        if object.is_none() {
            self.free.release(slot as usize);
        }
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<&Object> {
        self.slots[slot as usize].as_ref()
    }

    pub fn get_mut(&mut self, slot: u32) -> Option<&mut Object> {
        self.slots[slot as usize].as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Object)> {
        self.slots.iter().zip(0..).filter_map(|(object, slot)| Some((slot, object.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Object> {
        self.slots.iter_mut().flatten()
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }
}
