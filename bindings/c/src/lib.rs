//! Watchkeep's C interface. `include/watchkeep.h` is generated from this crate, comments included.
//!
//! `boundary` holds what every call shares: the checks of pointers, the table of objects, and the
//! conversion of errors and panics to codes. The other modules only translate arguments and results.
//!
//! # Safety
//! Every `unsafe fn` here has the same contract. Each pointer, also inside a struct, is null or points to
//! as many values as its count says, and each text ends in a NUL. They stay so during the call.

#![allow(unsafe_code, reason = "C calls it with pointers")]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "one contract covers all")]

mod boundary;

// The header lists the calls in this order.
mod basics;
mod ids;

mod grid;

mod behavior;

mod world;

mod agent;
mod event;

mod level;
mod map_object;

mod paths;
mod replay;
