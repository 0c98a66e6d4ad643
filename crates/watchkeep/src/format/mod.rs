//! Saves and recordings as bytes.
//!
//! Each piece of state is a [`Field`], which can be hashed, saved and loaded. A struct becomes one
//! by giving each of its fields a tag in [`state!`] or [`record!`].

mod allowance;
mod cbor;
mod envelope;
mod field;
mod macros;
mod record;
mod stream;
mod v1;

pub(crate) use allowance::Allowance;
pub(crate) use cbor::{Reader, Tables, Writer};
pub(crate) use envelope::{Contents, FileKind, MAX_BYTES, unknown_feature};
pub(crate) use field::{Bytes, Field};
pub(crate) use macros::{clone_fields, field_as, record, record_field, state, variants};
pub(crate) use record::{Fields, Record, Tags};
pub(crate) use stream::{Chunk, RingWriter, is_stream, runs, whole_chunks};

use crate::error::Error;

pub(crate) fn damaged(part: &'static str) -> Error {
    Error::DamagedFile { part }
}

/// A file with a valid checksum may still have been made by hand, so loading checks everything
/// that a tick relies on.
pub(crate) fn require(holds: bool, part: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(damaged(part)) }
}
