//! Vectors, cells, buffers, files and random numbers.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use watchkeep::{Cell, Random, Vec2};

use crate::boundary::{Outcome, WkResult, create, destroy, give, reference, slice, writable};
use crate::ids::WkBufferId;

/// Stands for no squad, team, key or floor, or for no limit.
pub const WK_NONE: u32 = 0xFFFF_FFFF;

/// A position or a direction in your units, with x to the right and y down.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkVec2 {
    pub x: f32,
    pub y: f32,
}

/// A cell of a grid, counted from 0 at the top left.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WkCell {
    pub x: i32,
    pub y: i32,
}

impl WkVec2 {
    pub(crate) const ZERO: Self = Self { x: 0.0, y: 0.0 };

    /// A direction that was left at zero is none.
    pub fn unless_zero(self) -> Option<Vec2> {
        Some(self.into()).filter(|&direction| direction != Vec2::ZERO)
    }
}

macro_rules! same_pairs {
    ($($from:ty => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(pair: $from) -> Self {
                Self { x: pair.x, y: pair.y }
            }
        }
    )*};
}
same_pairs!(Vec2 => WkVec2, WkVec2 => Vec2, Cell => WkCell, WkCell => Cell);

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn wk_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Bytes or text that you must give to `wk_buffer_destroy`. A NUL follows them, and is not counted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkBuffer {
    pub data: *const u8,
    pub size: usize,
    pub id: WkBufferId,
}

impl WkBuffer {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        bytes.push(0);
        Self { data: bytes.as_ptr(), size: bytes.len() - 1, id: create(bytes) }
    }

    /// For a result whose pointer may be null.
    pub unsafe fn give_if_wanted(result: *mut Self, bytes: Vec<u8>) -> Outcome {
        if !result.is_null() {
            writable(result, 1, "attachment")?;
            result.write(Self::new(bytes));
        }
        Ok(())
    }
}

/// Frees a buffer's bytes.
#[unsafe(no_mangle)]
pub extern "C" fn wk_buffer_destroy(buffer: WkBuffer) -> WkResult {
    destroy(buffer.id)
}

/// How the library asks you for a file that another refers to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkFiles {
    /// Sets `data` and `size` to the file's bytes, and returns whether it could. They must stay valid
    /// until it is called again, or the call that asked for them returns. It may be null.
    pub read: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            path: *const c_char,
            data: *mut *const u8,
            size: *mut usize,
        ) -> bool,
    >,
    /// Passed to `read`.
    pub context: *mut c_void,
}

impl WkFiles {
    pub(crate) const NONE: Self = Self { read: None, context: ptr::null_mut() };

    pub unsafe fn bytes_of(self, path: &str) -> Result<Vec<u8>, String> {
        let read = self.read.ok_or("no function to read files was given")?;
        let path = CString::new(path).map_err(|_| "its name has a NUL")?;
        let (mut data, mut size) = (ptr::null(), 0);
        if !read(self.context, path.as_ptr(), &raw mut data, &raw mut size) {
            return Err("the game could not read it".into());
        }
        slice(data, size, "file's bytes").map(<[u8]>::to_vec).map_err(|failure| failure.1)
    }
}

/// A random number generator that gives the same numbers on every platform and in every release. Copy
/// it to save it. It is not cryptographically secure.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkRandom {
    pub state: u64,
}

/// A new generator. Different `stream` numbers give unrelated streams from one seed.
#[unsafe(no_mangle)]
pub extern "C" fn wk_random_seeded(seed: u64, stream: u64) -> WkRandom {
    WkRandom { state: Random::new(seed, stream).to_bits() }
}

/// Draws a number from `low` to `high`, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_random_range(
    random: *mut WkRandom,
    low: i32,
    high: i32,
    number: *mut i32,
) -> WkResult {
    give(number, || {
        let mut generator = Random::from_bits(reference(random, "generator")?.state);
        let number = generator.range(low..=high);
        (*random).state = generator.to_bits();
        Ok(number)
    })
}
