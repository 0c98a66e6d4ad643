//! Saves and recordings as bytes: the envelope that both come in, and what they hold (`v1`).

mod saved;
pub(crate) mod v1;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use saved::{Loaded, Saved, require, saved_by_field, saved_by_name};

use crate::error::Error;

/// The most that a file may hold, packed or unpacked.
pub(crate) const MAX_BYTES: usize = 512 << 20;

const VERSION: u32 = 1;
const HEADER_BYTES: usize = 28;
const CHECKSUM_BYTES: usize = 8;
/// For a save, and for a recording past this size, speed matters more than size.
const PACKED_WELL_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Save,
    Recording,
}

impl Kind {
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"WKEEPSAV",
            Self::Recording => b"WKEEPREC",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Save => "a Watchkeep save",
            Self::Recording => "a Watchkeep recording",
        }
    }
}

/// Adds a value's bytes to others.
pub(crate) fn append(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes =
        postcard::to_extend(value, std::mem::take(bytes)).expect("every list has a known length");
}

/// The envelope is the same in every version, so that damage is never taken for a newer file.
pub(crate) fn seal(kind: Kind, contents: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut plain = Vec::new();
    append(contents, &mut plain);
    let effort = if kind == Kind::Save || plain.len() > PACKED_WELL_BYTES { 1 } else { 8 };
    let packed = miniz_oxide::deflate::compress_to_vec(&plain, effort);
    if plain.len().max(HEADER_BYTES + packed.len() + CHECKSUM_BYTES) > MAX_BYTES {
        return Err(Error::FileTooLarge { limit: MAX_BYTES });
    }
    let lengths = [packed.len(), plain.len()].map(|length| (length as u64).to_le_bytes());
    let mut bytes =
        [kind.magic(), &VERSION.to_le_bytes()[..], lengths.as_flattened(), &packed].concat();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Ok(bytes)
}

pub(crate) fn open<T: DeserializeOwned>(kind: Kind, bytes: &[u8]) -> Result<T, Error> {
    if !kind.magic().starts_with(&bytes[..bytes.len().min(8)]) {
        let other = [Kind::Save, Kind::Recording]
            .into_iter()
            .find(|other| bytes.starts_with(other.magic()));
        return Err(Error::WrongFile { wanted: kind.name(), found: other.map(Kind::name) });
    }
    let number = |at: usize, length: usize| {
        let digits = bytes.get(at..at + length).ok_or(Error::TruncatedFile)?;
        Ok(digits.iter().rfold(0, |number, &digit| number << 8 | u64::from(digit)))
    };
    let (version, packed_length, plain_length) = (number(8, 4)?, number(12, 8)?, number(20, 8)?);
    if bytes.len() > MAX_BYTES {
        return Err(Error::FileTooLarge { limit: MAX_BYTES });
    }
    require(packed_length.max(plain_length) <= MAX_BYTES as u64, "the length in its header")?;
    let end = HEADER_BYTES + packed_length as usize;
    require(number(end, CHECKSUM_BYTES)? == xxh3_64(&bytes[..end]), "its checksum")?;
    require(bytes.len() == end + CHECKSUM_BYTES, "its length")?;
    if version > VERSION.into() {
        return Err(Error::NewerFile { version: version as u32, newest: VERSION });
    }
    require(version == VERSION.into(), "its version")?;

    let unpack = miniz_oxide::inflate::decompress_to_vec_with_limit;
    let plain = unpack(&bytes[HEADER_BYTES..end], plain_length as usize).unwrap_or_default();
    require(plain.len() as u64 == plain_length, "its packing")?;
    match postcard::take_from_bytes(&plain) {
        Ok((contents, [])) => Ok(contents),
        _ => Err(Error::DamagedFile { part: "its layout" }),
    }
}
