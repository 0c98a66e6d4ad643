//! A hash of the simulation's state that is the same on every platform.

use xxhash_rust::xxh3::Xxh3Default;

use crate::math::{Cell, Point};

/// State that goes into a checksum. The standard `Hash` will not do: it writes `usize` lengths
/// in the machine's byte order.
///
/// Implementations destructure without `..`, so that a new field cannot be left out unnoticed.
pub(crate) trait Digest {
    fn digest(&self, sum: &mut Checksum);
}

/// Most of what is added is a few bytes, for which a call to the hasher would be the whole cost.
const PENDING_BYTES: usize = 1024;

/// For a hash that is the same whenever the future is: how much of a memory bears on that.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    /// Only where the leads are, as for the classic sentry.
    Places,
    /// Also what each was, and how long ago.
    Ages,
    /// Also how far off, which a squad compares.
    All,
}

pub(crate) struct Checksum {
    /// With the tick that it is now. Without it, everything counts.
    pub situation: Option<(u64, Detail)>,
    hasher: Xxh3Default,
    pending: [u8; PENDING_BYTES],
    length: usize,
}

impl Default for Checksum {
    fn default() -> Self {
        Self { situation: None, hasher: Xxh3Default::new(), pending: [0; _], length: 0 }
    }
}

impl Checksum {
    pub fn of(value: &impl Digest) -> u64 {
        Self::default().add(value).finish()
    }

    pub fn finish(&mut self) -> u64 {
        self.flush();
        self.hasher.digest()
    }

    pub fn finish_wide(&mut self) -> u128 {
        self.flush();
        self.hasher.digest128()
    }

    pub fn wants(&self, detail: Detail) -> bool {
        self.situation.is_none_or(|(_, wanted)| wanted >= detail)
    }

    pub fn add_tick(&mut self, tick: u64) -> &mut Self {
        self.add(&tick.wrapping_sub(self.situation.map_or(0, |(now, _)| now)))
    }

    #[inline]
    pub fn add(&mut self, value: &(impl Digest + ?Sized)) -> &mut Self {
        value.digest(self);
        self
    }

    pub fn add_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.add(&(bytes.len() as u64));
        bytes.chunks(PENDING_BYTES).for_each(|chunk| self.push(chunk));
        self
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        if self.length + bytes.len() > PENDING_BYTES {
            self.flush();
        }
        self.pending[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn flush(&mut self) {
        self.hasher.update(&self.pending[..std::mem::take(&mut self.length)]);
    }
}

macro_rules! digest_integers {
    ($($integer:ty),*) => {$(
        impl Digest for $integer {
            #[inline]
            fn digest(&self, sum: &mut Checksum) {
                sum.push(&self.to_le_bytes());
            }
        }
    )*};
}
digest_integers!(u8, u16, u32, u64, i32);

impl Digest for bool {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&u8::from(*self));
    }
}

impl Digest for str {
    fn digest(&self, sum: &mut Checksum) {
        sum.add_bytes(self.as_bytes());
    }
}

impl<T: Digest + ?Sized> Digest for std::sync::Arc<T> {
    fn digest(&self, sum: &mut Checksum) {
        (**self).digest(sum);
    }
}

impl<T: Digest> Digest for Box<T> {
    fn digest(&self, sum: &mut Checksum) {
        (**self).digest(sum);
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.is_some());
        if let Some(value) = self {
            sum.add(value);
        }
    }
}

impl<A: Digest, B: Digest> Digest for (A, B) {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.0).add(&self.1);
    }
}

impl<T: Digest> Digest for [T] {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.len() as u64));
        for item in self {
            sum.add(item);
        }
    }
}

impl<T: Digest> Digest for Vec<T> {
    fn digest(&self, sum: &mut Checksum) {
        self.as_slice().digest(sum);
    }
}

impl<K: Digest, V: Digest> Digest for std::collections::BTreeMap<K, V> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.len() as u64));
        for (key, value) in self {
            sum.add(key).add(value);
        }
    }
}

impl Digest for Cell {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.x).add(&self.y);
    }
}

impl Digest for Point {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.x).add(&self.y);
    }
}
