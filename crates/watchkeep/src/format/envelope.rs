//! The header, compression and checksum that both kinds of file have in every version.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{Allowance, Bytes, Field, Reader, Tables, Writer, is_stream, record, require, v1};
use crate::behavior::Behavior;
use crate::error::Error;

/// The largest file, compressed or not.
pub(crate) const MAX_BYTES: usize = 512 << 20;

const VERSION: u32 = 2;
const HEADER_BYTES: usize = 28;
const CHECKSUM_BYTES: usize = 8;
/// Only a recording up to this size is compressed hard. For the rest, speed matters more.
const MAX_BYTES_TO_COMPRESS_HARD: usize = 1 << 20;

/// The most that a byte of a behaviour's text takes while it is parsed, as in the key `a.a.a`, where
/// every second byte makes a table.
const MEMORY_PER_PARSED_BYTE: u64 = 640;
/// The most that it takes afterwards, apart from the copies that the compiler counts.
const MEMORY_PER_COMPILED_BYTE: u64 = 64;
const MEMORY_PER_BEHAVIOR: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    Save,
    Recording,
}

impl FileKind {
    fn magic(self) -> &'static [u8; 8] {
        [b"WKEEPSAV", b"WKEEPREC"][self as usize]
    }

    fn name(self) -> &'static str {
        ["a Watchkeep save", "a Watchkeep recording"][self as usize]
    }
}

/// The error for a tag or a call that a later release has added.
pub(crate) fn unknown_feature() -> Error {
    Error::NewerFile { version: VERSION, newest: VERSION }
}

record! {
    /// The outermost record. A save has no revision, calls or checksum.
    #[derive(Default)]
    pub(crate) struct Contents {
        /// The source text of each behaviour in the [`Tables`].
        pub behaviors: Vec<String> = 1,
        pub names: Vec<String> = 2,
        /// The record of the world, which for a recording is its start.
        pub world: Bytes = 3,
        pub attachment: Bytes = 4,
        /// The revision of the simulation that made the recording.
        pub revision: u32 = 5,
        pub calls: Bytes = 6,
        pub end_checksum: u64 = 7,
        /// For each behaviour that extends others: its index, and their names and texts.
        pub bases: Vec<(u32, Vec<(String, String)>)> = 8,
        /// Of a recording that was streamed: worlds to seek from, each with the number of steps before it.
        pub keyframes: Vec<(u64, Bytes)> = 9,
        /// Of a chunk of a stream: the number of steps before its calls. Its `world`, if it has one, is a
        /// keyframe for their end. It has the tables only with a keyframe, or if they have grown.
        pub first_step: u64 = 10,
    }
}

impl Contents {
    pub fn new(tables: &Tables, world: Vec<u8>, attachment: &[u8]) -> Self {
        let bases = (0..).zip(&tables.behaviors).filter_map(|(index, behavior)| {
            let bases =
                Vec::from_iter(behavior.bases().map(|(name, text)| (name.into(), text.into())));
            (!bases.is_empty()).then_some((index, bases))
        });
        Self {
            bases: bases.collect(),
            behaviors: tables.behaviors.iter().map(|behavior| behavior.source().into()).collect(),
            names: tables.names.iter().map(|name| name.to_string()).collect(),
            world: Bytes(world),
            attachment: Bytes(attachment.into()),
            ..Self::default()
        }
    }

    pub fn to_file(&self, kind: FileKind) -> Result<Vec<u8>, Error> {
        let mut writer = Writer::default();
        self.save(&mut writer);
        let plain = writer.bytes;
        let is_fast = kind == FileKind::Save || plain.len() > MAX_BYTES_TO_COMPRESS_HARD;
        let packed = miniz_oxide::deflate::compress_to_vec(&plain, if is_fast { 1 } else { 8 });
        if plain.len().max(HEADER_BYTES + packed.len() + CHECKSUM_BYTES) > MAX_BYTES {
            return Err(Error::FileTooLarge { limit: MAX_BYTES });
        }
        let lengths = [packed.len(), plain.len()].map(|length| (length as u64).to_le_bytes());
        let mut bytes =
            [kind.magic(), &VERSION.to_le_bytes()[..], lengths.as_flattened(), &packed].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads a file of any version, and compiles its behaviours.
    pub fn from_file(kind: FileKind, bytes: &[u8]) -> Result<(Self, Tables), Error> {
        let (version, plain) = unpack(kind, bytes)?;
        if version == 1 {
            return v1::upgrade(kind, &plain);
        }
        let (contents, allowance) = Self::read(&plain, Allowance::default())?;
        drop(plain);
        let mut tables = Tables { allowance, ..Tables::default() };
        contents.extend(&mut tables)?;
        Ok((contents, tables))
    }

    /// Also returns what is left of the allowance.
    pub(super) fn read(plain: &[u8], allowance: Allowance) -> Result<(Self, Allowance), Error> {
        let tables = Tables { allowance, ..Tables::default() };
        let mut reader = Reader::new(plain, &tables);
        let contents = Self::load(&mut reader)?;
        require(reader.is_at_end(), "its layout").map(|()| (contents, reader.allowance))
    }

    /// Adds the behaviours and names that it has beyond those in the tables.
    pub fn extend(&self, tables: &mut Tables) -> Result<(), Error> {
        for name in self.names.iter().skip(tables.names.len()) {
            tables.allowance.spend_on::<u8>(name.len())?;
            tables.allowance.push(&mut tables.names, Arc::from(&**name))?;
        }
        let mut bases = self.bases.iter().peekable();
        for (index, text) in (0..).zip(&self.behaviors) {
            let bases = bases.next_if(|it| it.0 == index).map_or(&[][..], |it| &it.1);
            if index as usize == tables.behaviors.len() {
                tables.compile(text, bases)?;
            }
        }
        Ok(())
    }
}

impl Tables {
    /// Adds the behaviour with that text.
    pub(super) fn compile(&mut self, text: &str, bases: &[(String, String)]) -> Result<(), Error> {
        let texts = bases.iter().map(|base| &*base.1).chain([text]);
        let length = texts.map(|text| text.len() as u64).sum::<u64>();
        self.allowance.require(length * MEMORY_PER_PARSED_BYTE)?;
        let behavior =
            // The file has passed its checksum, so a text that does not compile has keys of a later release.
            Behavior::with_bases(text, bases).map_err(|_| unknown_feature())?;
        let copies = behavior.program().copied_bytes as u64;
        self.allowance.spend(MEMORY_PER_BEHAVIOR + length * MEMORY_PER_COMPILED_BYTE + copies)?;
        self.allowance.push(&mut self.behaviors, behavior)
    }
}

/// Returns the version and the uncompressed contents. The checksum is tested before the version,
/// so that a damaged file is never taken for a newer one.
fn unpack(kind: FileKind, bytes: &[u8]) -> Result<(u64, Vec<u8>), Error> {
    if !kind.magic().starts_with(&bytes[..bytes.len().min(8)]) {
        let kinds = [FileKind::Save, FileKind::Recording];
        let other = kinds.into_iter().find(|other| bytes.starts_with(other.magic()));
        let other = other.or(is_stream(bytes).then_some(FileKind::Recording));
        return Err(Error::WrongFile { wanted: kind.name(), found: other.map(FileKind::name) });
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
    require(version > 0, "its version")?;

    let inflate = miniz_oxide::inflate::decompress_to_vec_with_limit;
    let plain = inflate(&bytes[HEADER_BYTES..end], plain_length as usize).unwrap_or_default();
    require(plain.len() as u64 == plain_length, "its packing")?;
    Ok((version, plain))
}
