//! Settings structs that can grow.
//!
//! Each begins with its size in the caller's header. The library knows that many bytes of it, and takes
//! the defaults for the rest. So a new field goes at the end, and must begin at or after the struct's old
//! size on every platform: an old program leaves garbage in its padding.

use std::ptr;

use super::{Failure, Outcome, WkResult, reference, run, writable};
use crate::basics::WK_NONE;

/// A `#[repr(C)]` struct whose first field is `size: usize`.
pub trait Settings: Copy {
    const NAME: &str;
    const DEFAULT: Self;
    /// Where the last field of its first release ends. This never changes.
    const FIRST_SIZE: usize;

    unsafe fn read(pointer: *const Self) -> Outcome<Self> {
        let size = *reference(pointer.cast::<usize>(), Self::NAME)?;
        check_size::<Self>(size)?;
        let mut settings = Self::DEFAULT;
        ptr::copy_nonoverlapping(pointer.cast::<u8>(), (&raw mut settings).cast(), size);
        Ok(settings)
    }

    /// For a call that takes null for the defaults.
    unsafe fn read_or_default(pointer: *const Self) -> Outcome<Self> {
        if pointer.is_null() { Ok(Self::DEFAULT) } else { Self::read(pointer) }
    }
}

fn check_size<S: Settings>(size: usize) -> Outcome {
    let (name, known) = (S::NAME, size_of::<S>());
    let advice = "begin with its wk_default_ function";
    if size < S::FIRST_SIZE {
        Err(Failure::invalid(format!("the size of the {name} is only {size}; {advice}")))
    } else if size > known {
        let message = format!(
            "the size of the {name} is {size}, and this library knows {known} bytes of it; \
             use a library as new as the header, and {advice}"
        );
        Err(Failure(WkResult::TooNew, message))
    } else {
        Ok(())
    }
}

/// Writes the defaults into the `size` bytes that the caller has.
pub unsafe fn init<S: Settings>(settings: *mut S, size: usize) -> WkResult {
    run(|| {
        writable(settings.cast::<usize>(), 1, S::NAME)?;
        // If the size is refused here, any call that is given the struct refuses it for the same reason.
        if size >= size_of::<usize>() {
            settings.cast::<usize>().write(size);
        }
        check_size::<S>(size)?;
        let defaults = S::DEFAULT;
        ptr::copy_nonoverlapping((&raw const defaults).cast::<u8>(), settings.cast(), size);
        settings.cast::<usize>().write(size);
        Ok(())
    })
}

pub fn optional(number: u32) -> Option<u32> {
    (number != WK_NONE).then_some(number)
}

/// Narrows a number that C would otherwise cut short without a word.
pub fn small(number: u32, what: &str) -> Outcome<u8> {
    let refusal =
        |_| Failure(WkResult::OutOfRange, format!("the {what} is {number}, which is too large"));
    number.try_into().map_err(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown {
        size: usize,
        old: usize,
        new: usize,
    }

    impl Settings for Grown {
        const NAME: &str = "Grown";
        const DEFAULT: Self = Self { size: 0, old: 1, new: 2 };
        const FIRST_SIZE: usize = std::mem::offset_of!(Self, new);
    }

    #[test]
    fn a_program_with_an_older_header_gets_the_defaults_of_new_fields() {
        let mut memory = Grown { size: 0, old: 0, new: 99 };
        // SAFETY: the struct is larger than the size that is given.
        let read = unsafe {
            assert_eq!(init(&raw mut memory, Grown::FIRST_SIZE), WkResult::Ok);
            memory.old += 10;
            Grown::read(&raw const memory).unwrap()
        };
        assert_eq!((memory.new, read.old, read.new), (99, 11, 2));
    }
}
