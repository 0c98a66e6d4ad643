//! A hash of the simulation's state that is the same on every platform.

use xxhash_rust::xxh3::Xxh3Default;

/// Values are buffered, because most are only a few bytes and each call to the hasher is slow.
const BUFFER_BYTES: usize = 1024;

/// How much of an agent's state a hash includes. Each level includes those before it.
///
/// [`World::situation`](crate::World::situation) hashes each agent only up to the level that its
/// behaviour reads, so that the solver can merge states which have the same future.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Of its memory, only the cells of its leads. This is enough for the classic sentry.
    #[default]
    Places,
    /// Also the kind and age of each memory, its sightings, and its velocity and facing.
    Ages,
    /// Also the distance and direction of each memory, which squads compare.
    Distances,
    /// Also values that are only displayed. A checksum includes these.
    Displayed,
}

pub(crate) struct Checksum {
    pub detail: Detail,
    /// Tick numbers are hashed relative to this one.
    now: u64,
    hasher: Xxh3Default,
    buffer: [u8; BUFFER_BYTES],
    length: usize,
}

impl Default for Checksum {
    fn default() -> Self {
        Self::new(Detail::Displayed, 0)
    }
}

impl Checksum {
    pub fn new(detail: Detail, now: u64) -> Self {
        Self { detail, now, hasher: Xxh3Default::new(), buffer: [0; _], length: 0 }
    }

    pub fn finish(&mut self) -> u64 {
        self.flush();
        self.hasher.digest()
    }

    pub fn finish_wide(&mut self) -> u128 {
        self.flush();
        self.hasher.digest128()
    }

    /// The value to hash for a tick number.
    pub fn relative_tick(&self, tick: u64) -> u64 {
        tick.wrapping_sub(self.now)
    }

    /// Adds the length and then the bytes.
    #[inline]
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        self.push(&(bytes.len() as u64).to_le_bytes());
        bytes.chunks(BUFFER_BYTES).for_each(|chunk| self.push(chunk));
    }

    /// Adds up to `BUFFER_BYTES` bytes.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        if self.length + bytes.len() > BUFFER_BYTES {
            self.flush();
        }
        self.buffer[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.hasher.update(&self.buffer[..std::mem::take(&mut self.length)]);
    }
}
