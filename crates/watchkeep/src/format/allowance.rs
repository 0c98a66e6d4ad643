//! The limit on the memory that a file takes as it loads.
//!
//! The file's size is no such limit: two bytes can stand for a record of hundreds, and a short
//! behaviour can compile to megabytes. So whatever grows with the file is paid for before it is made.

use crate::error::Error;

/// With what is held only for a while, such as the unpacked file, loading stays within the 3 GiB that
/// `World::load` states.
const MAX_MIB: usize = 2048;
/// An allocator's own share of each allocation, and the counts of an `Arc`.
const OVERHEAD: u64 = 32;

/// The memory that a file may still take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    spent: u64,
}

impl Allowance {
    /// One that has only so many bytes left.
    pub fn of(bytes: u64) -> Self {
        Self { spent: ((MAX_MIB as u64) << 20) - bytes }
    }

    /// Pays for one allocation.
    #[inline]
    pub fn spend(&mut self, bytes: u64) -> Result<(), Error> {
        let spent = self.spent.saturating_add(bytes).saturating_add(OVERHEAD);
        if spent > (MAX_MIB as u64) << 20 {
            return Err(too_large());
        }
        self.spent = spent;
        Ok(())
    }

    /// Pays for one allocation of so many items.
    #[inline]
    pub fn spend_on<T>(&mut self, count: usize) -> Result<(), Error> {
        self.spend((count as u64).saturating_mul(size_of::<T>() as u64))
    }

    /// Checks that there is room for something that is soon freed again.
    pub fn require(mut self, bytes: u64) -> Result<(), Error> {
        self.spend(bytes)
    }

    /// Takes back the payment for an allocation that was freed.
    pub fn refund(&mut self, bytes: u64) {
        self.spent = self.spent.saturating_sub(bytes + OVERHEAD);
    }

    /// Makes room in a list for `more` items. While it grows, it may be in memory twice.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Error> {
        let (old, needed) = (list.capacity(), list.len().saturating_add(more));
        if needed > old {
            let new = needed.max(old + old / 4);
            self.spend_on::<T>(new)?;
            list.reserve_exact(new - list.len());
            if old > 0 {
                self.refund((old * size_of::<T>()) as u64);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.reserve(list, 1).map(|()| list.push(item))
    }
}

#[cold]
fn too_large() -> Error {
    Error::TooMany { what: "MiB of loaded data in a save or a recording", limit: MAX_MIB }
}
