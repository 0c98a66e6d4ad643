//! Random sequences of calls on the C interface, which `calls.cpp` makes through the header.
//!
//! The fuzzer's panic hook ends the process before the boundary can turn a panic into a code.

#![no_main]
#![allow(unsafe_code, reason = "it calls C++")]

use c_interface as _;
use libfuzzer_sys::fuzz_target;

unsafe extern "C" {
    fn make_calls(input: *const u8, size: usize);
}

fuzz_target!(|input: &[u8]| {
    // SAFETY: it reads `size` bytes, and keeps no pointer to them.
    unsafe { make_calls(input.as_ptr(), input.len()) }
});
