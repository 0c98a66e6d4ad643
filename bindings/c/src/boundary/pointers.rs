//! Checked reads and writes through the caller's pointers. `what` names the argument in a message.

use std::ffi::{CStr, c_char};

use super::{Failure, Outcome, WkResult, run};

fn check<T>(pointer: *const T, count: usize, what: &str) -> Outcome {
    if count == 0 {
        Ok(())
    } else if pointer.is_null() {
        Err(Failure(WkResult::NullPointer, format!("the pointer to the {what} is null")))
    } else if !pointer.is_aligned() {
        Err(Failure::invalid(format!("the pointer to the {what} is not aligned")))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure(WkResult::OutOfRange, format!("{count} is no possible length of the {what}")))
    } else {
        Ok(())
    }
}

/// Checks that `count` results can be written there.
pub fn writable<T>(pointer: *mut T, count: usize, what: &str) -> Outcome {
    check(pointer, count, what)
}

pub unsafe fn reference<'a, T>(pointer: *const T, what: &str) -> Outcome<&'a T> {
    Ok(&slice(pointer, 1, what)?[0])
}

pub unsafe fn slice<'a, T>(pointer: *const T, count: usize, what: &str) -> Outcome<&'a [T]> {
    check(pointer, count, what)?;
    Ok(if count == 0 { &[] } else { std::slice::from_raw_parts(pointer, count) })
}

pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Outcome<&'a str> {
    check(pointer, 1, what)?;
    CStr::from_ptr(pointer).to_str().map_err(|error| {
        let byte = error.valid_up_to();
        Failure(WkResult::BadUtf8, format!("the {what} is not UTF-8, from byte {byte} on"))
    })
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Outcome<Option<&'a str>> {
    (!pointer.is_null()).then(|| text(pointer, what)).transpose()
}

/// Runs a call that has one result. The pointer is checked first, so that a refusal changes nothing.
pub unsafe fn give<T, R: Into<T>>(result: *mut T, body: impl FnOnce() -> Outcome<R>) -> WkResult {
    run(|| {
        check(result, 1, "result")?;
        result.write(body()?.into());
        Ok(())
    })
}

/// The caller's room for a list: the items, how many fit, and where their count goes.
pub struct List<T>(pub *mut T, pub usize, pub *mut usize);

impl<T> List<T> {
    /// Writes the items that fit, and the count of all.
    pub unsafe fn fill<I: Into<T>>(self, items: impl IntoIterator<Item = I>) -> Outcome {
        let Self(room, capacity, count) = self;
        check(room, capacity, "list")?;
        check(count, 1, "count")?;
        let mut needed = 0;
        for item in items {
            if needed < capacity {
                room.add(needed).write(item.into());
            }
            needed += 1;
        }
        count.write(needed);
        if needed <= capacity {
            return Ok(());
        }
        let message = format!("the list has {needed} items, and there is room for {capacity}");
        Err(Failure(WkResult::ShortBuffer, message))
    }
}
