//! Between run-time values and their `v1` forms.
//!
//! A file with a good checksum may still have been made by hand. So loading checks all that a tick
//! relies on.

use std::sync::Arc;

use crate::door::{Door, DoorState, Keys};
use crate::error::Error;
use crate::id::{AgentId, TargetId};
use crate::math::{Cell, MAX_COORDINATE, ONE, Point};
use crate::random::Random;
use crate::stimulus::{Stimulus, StimulusKind};

/// A body may be a little way past the last cell at which the host can report it.
const FARTHEST_CELL: u32 = MAX_COORDINATE as u32 + 2;

pub(crate) type Loaded<T> = Result<T, Error>;

pub(crate) trait Saved: Sized {
    type V1;

    fn save(&self) -> Self::V1;

    /// `now` is the tick at which it was saved.
    fn load(file: Self::V1, now: u64) -> Loaded<Self>;
}

pub(crate) fn require(holds: bool, part: &'static str) -> Loaded<()> {
    if holds { Ok(()) } else { Err(Error::DamagedFile { part }) }
}

/// For a struct whose namesake in `v1` has the same fields. Each field must be named, so one that
/// is not saved does not compile. Those `without` start afresh.
macro_rules! saved_by_field {
    (
        $own:ident { $($field:ident),* $(,)? }
        $(without { $($fresh:ident),* })?
        $(, $part:literal if |$it:ident, $now:pat_param| $is_sound:expr)?
    ) => {
        impl $crate::format::Saved for $own {
            type V1 = $crate::format::v1::$own;

            fn save(&self) -> Self::V1 {
                let Self { $($field,)* $($($fresh: _,)*)? } = self;
                $crate::format::v1::$own { $($field: $crate::format::Saved::save($field)),* }
            }

            fn load(file: Self::V1, now: u64) -> $crate::format::Loaded<Self> {
                let $crate::format::v1::$own { $($field),* } = file;
                let loaded = Self {
                    $($field: $crate::format::Saved::load($field, now)?,)*
                    $($($fresh: Default::default(),)*)?
                };
                $(
                    let ($it, $now) = (&loaded, now);
                    $crate::format::require($is_sound, $part)?;
                )?
                Ok(loaded)
            }
        }
    };
}
pub(crate) use saved_by_field;

/// For an enum whose namesake in `v1` has the same variants.
macro_rules! saved_by_name {
    ($own:ident { $($variant:ident $(($($value:ident),*))?),* $(,)? }) => {
        impl $crate::format::Saved for $own {
            type V1 = $crate::format::v1::$own;

            fn save(&self) -> Self::V1 {
                match self {
                    $(Self::$variant $(($($value),*))? => {
                        $crate::format::v1::$own::$variant $(($($crate::format::Saved::save($value)),*))?
                    })*
                }
            }

            fn load(file: Self::V1, _now: u64) -> $crate::format::Loaded<Self> {
                Ok(match file {
                    $($crate::format::v1::$own::$variant $(($($value),*))? => {
                        Self::$variant $(($($crate::format::Saved::load($value, _now)?),*))?
                    })*
                })
            }
        }
    };
}
pub(crate) use saved_by_name;

/// For values of which every form is sound.
macro_rules! saved_as {
    ($($own:ty => $file:ty: $save:expr, $load:expr;)*) => {$(
        impl Saved for $own {
            type V1 = $file;

            fn save(&self) -> $file {
                $save(self.clone())
            }

            fn load(file: $file, _now: u64) -> Loaded<Self> {
                Ok($load(file))
            }
        }
    )*};
}

saved_as! {
    bool => bool: bool::from, bool::from;
    u8 => u8: u8::from, u8::from;
    u16 => u16: u16::from, u16::from;
    u32 => u32: u32::from, u32::from;
    u64 => u64: u64::from, u64::from;
    i32 => i32: i32::from, i32::from;
    [u32; 4] => [u32; 4]: <[u32; 4]>::from, <[u32; 4]>::from;
    [u32; 8] => [u32; 8]: <[u32; 8]>::from, <[u32; 8]>::from;
    Keys => u64: |Keys(bits)| bits, Keys;
    Random => u64: |random: Random| random.to_bits(), Random::from_bits;
    AgentId => u64: AgentId::to_bits, AgentId::from_bits;
    TargetId => u64: TargetId::to_bits, TargetId::from_bits;
}

impl<T: Saved> Saved for Option<T> {
    type V1 = Option<T::V1>;

    fn save(&self) -> Self::V1 {
        self.as_ref().map(T::save)
    }

    fn load(file: Self::V1, now: u64) -> Loaded<Self> {
        file.map(|file| T::load(file, now)).transpose()
    }
}

impl<T: Saved> Saved for Box<T> {
    type V1 = Box<T::V1>;

    fn save(&self) -> Self::V1 {
        Box::new(T::save(self))
    }

    fn load(file: Self::V1, now: u64) -> Loaded<Self> {
        T::load(*file, now).map(Box::new)
    }
}

impl<T: Saved> Saved for Vec<T> {
    type V1 = Vec<T::V1>;

    fn save(&self) -> Self::V1 {
        self.iter().map(T::save).collect()
    }

    fn load(file: Self::V1, now: u64) -> Loaded<Self> {
        file.into_iter().map(|file| T::load(file, now)).collect()
    }
}

impl<T: Saved> Saved for Arc<[T]> {
    type V1 = Vec<T::V1>;

    fn save(&self) -> Self::V1 {
        self.iter().map(T::save).collect()
    }

    fn load(file: Self::V1, now: u64) -> Loaded<Self> {
        Vec::load(file, now).map(Self::from)
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    type V1 = (A::V1, B::V1);

    fn save(&self) -> Self::V1 {
        (self.0.save(), self.1.save())
    }

    fn load((a, b): Self::V1, now: u64) -> Loaded<Self> {
        Ok((A::load(a, now)?, B::load(b, now)?))
    }
}

saved_by_field!(Cell { x, y }, "a cell" if |cell, _| {
    cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= FARTHEST_CELL
});
saved_by_field!(Point { x, y }, "a position" if |point, _| {
    point.x.unsigned_abs().max(point.y.unsigned_abs()) <= 2 * FARTHEST_CELL * ONE as u32
});
saved_by_name!(StimulusKind { Noise, Sighting, OpenDoor });
saved_by_field!(
    Stimulus { kind, cell, comes_from, target, tick, distance },
    "the time of a memory" if |stimulus, now| stimulus.tick <= now
);
saved_by_name!(DoorState { Open, Shut, Locked });
saved_by_field!(
    Door { usual, left, held_by, is_noticed, key, muffling },
    "a door's key" if |door, _| door.key.is_none_or(|key| key <= Door::MAX_KEY)
);
