//! The file of a streamed recording: a header, and then checksummed chunks in a ring.
//!
//! A chunk that would pass the size limit goes just after the header again, over the oldest. Each has
//! a sequence number, so a reader finds the order, and a checksum, so it skips what is half written.

use std::io::{self, Read, Seek, SeekFrom, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::{Allowance, Contents, Field, MAX_BYTES, Writer, require};
use crate::error::Error;

const MAGIC: &[u8; 8] = b"WKEEPSTR";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 12;

/// A chunk is this marker, its contents' length in 4 bytes, its number in 8, the contents, and a checksum.
const MARKER: &[u8; 4] = b"\x89WKc";
const PREFIX_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 8;
/// No chunk is written that is above a fifth of the largest file.
const MAX_CHUNK_BYTES: usize = MAX_BYTES / 5;

pub(crate) trait Sink: Write + Seek + Send {}
impl<T: Write + Seek + Send> Sink for T {}

pub(crate) fn is_stream(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub(crate) struct RingWriter {
    sink: Box<dyn Sink>,
    pub max_bytes: u64,
    offset: u64,
    next_number: u64,
    /// Kept to save allocations.
    chunk: Writer,
}

impl RingWriter {
    pub fn new(mut sink: Box<dyn Sink>, max_bytes: u64) -> io::Result<Self> {
        // Old chunks would be taken for ours.
        if sink.seek(SeekFrom::End(0))? != 0 {
            return Err(io::Error::other("the file is not empty"));
        }
        Ok(Self { sink, max_bytes, offset: HEADER_BYTES, next_number: 0, chunk: Writer::default() })
    }

    /// Whether the file is shorter than this writer has made it, as after it was created anew.
    pub fn is_cut(&mut self) -> bool {
        let length = self.sink.seek(SeekFrom::End(0)).unwrap_or(0);
        self.sink.seek(SeekFrom::Start(self.offset)).is_err() || length < self.offset
    }

    /// Gives the chunk's size. It refuses one above a fifth of the limit.
    pub fn write(&mut self, contents: &Contents) -> io::Result<u64> {
        self.chunk.bytes.clear();
        self.chunk.bytes.extend([0; PREFIX_BYTES]);
        contents.save(&mut self.chunk);
        let bytes = &mut self.chunk.bytes;
        let (length, size) = (bytes.len() - PREFIX_BYTES, (bytes.len() + CHECKSUM_BYTES) as u64);
        if size > self.max_bytes / 5 {
            let (limit, needed) = (self.max_bytes, size * 5);
            let cause =
                format!("its limit is {limit} bytes, and this world needs at least {needed}");
            return Err(io::Error::other(cause));
        }
        bytes[..4].copy_from_slice(MARKER);
        bytes[4..8].copy_from_slice(&(length as u32).to_le_bytes());
        bytes[8..PREFIX_BYTES].copy_from_slice(&self.next_number.to_le_bytes());
        bytes.extend(xxh3_64(bytes).to_le_bytes());
        // The header waits for the first chunk, so that a refusal leaves the file empty.
        if self.next_number == 0 {
            self.sink.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        }
        if self.offset + size > self.max_bytes {
            self.offset = self.sink.seek(SeekFrom::Start(HEADER_BYTES))?;
        }
        self.sink.write_all(bytes)?;
        self.sink.flush()?;
        (self.offset, self.next_number) = (self.offset + size, self.next_number + 1);
        Ok(size)
    }
}

/// Where a whole chunk lies in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chunk {
    number: u64,
    start: u64,
    end: u64,
    checksum: u64,
}

/// The chunk's number, and its whole size.
fn read_prefix(bytes: &[u8]) -> Option<(u64, usize)> {
    let (length, rest) = bytes.strip_prefix(MARKER)?.split_first_chunk()?;
    let length = Some(u32::from_le_bytes(*length) as usize).filter(|&it| it <= MAX_CHUNK_BYTES)?;
    Some((u64::from_le_bytes(*rest.first_chunk()?), PREFIX_BYTES + length + CHECKSUM_BYTES))
}

impl Chunk {
    /// The one with which `bytes` begin, if it is whole. They lie at `start` in the file.
    fn parse(bytes: &[u8], start: u64) -> Option<Self> {
        let (number, size) = read_prefix(bytes)?;
        let (covered, checksum) = bytes.get(..size)?.split_last_chunk()?;
        let checksum = u64::from_le_bytes(*checksum);
        (xxh3_64(covered) == checksum).then_some(Self {
            number,
            start,
            end: start + size as u64,
            checksum,
        })
    }

    pub fn contents(self, file: &[u8]) -> Result<Contents, Error> {
        read_contents(&file[self.start as usize..self.end as usize])
    }

    /// Whether the file still has it, and so is the same file, and has not been cut or written over.
    pub fn is_still_in(self, file: &mut (impl Read + Seek)) -> io::Result<bool> {
        let checksum = read_at(file, self.end - CHECKSUM_BYTES as u64, CHECKSUM_BYTES)?;
        Ok(checksum == self.checksum.to_le_bytes())
    }

    /// The next chunk, once that has been written whole.
    pub fn next_in(self, file: &mut (impl Read + Seek)) -> Result<Option<(Self, Contents)>, Error> {
        for start in [self.end, HEADER_BYTES] {
            let prefix =
                read_prefix(&read_at(file, start, PREFIX_BYTES).map_err(Error::of_stream)?);
            let is_next = |&(number, _): &(u64, usize)| number == self.number.wrapping_add(1);
            let Some((_, size)) = prefix.filter(is_next) else { continue };
            let bytes = read_at(file, start, size).map_err(Error::of_stream)?;
            if let Some(chunk) = Self::parse(&bytes, start) {
                return Ok(Some((chunk, read_contents(&bytes)?)));
            }
        }
        Ok(None)
    }
}

/// Gives fewer bytes where the file ends.
fn read_at(file: &mut (impl Read + Seek), offset: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_contents(chunk: &[u8]) -> Result<Contents, Error> {
    // They are soon dropped again, so they have an allowance of their own.
    let allowance = Allowance::of(2 * MAX_CHUNK_BYTES as u64);
    Ok(Contents::read(&chunk[PREFIX_BYTES..chunk.len() - CHECKSUM_BYTES], allowance)?.0)
}

/// In the order of their numbers.
pub(crate) fn whole_chunks(file: &[u8], allowance: &mut Allowance) -> Result<Vec<Chunk>, Error> {
    let version = file.get(MAGIC.len()..).and_then(<[u8]>::first_chunk);
    let version = u32::from_le_bytes(*version.ok_or(Error::TruncatedFile)?);
    if version > VERSION {
        return Err(Error::NewerFile { version, newest: VERSION });
    } else if file.len() > MAX_BYTES {
        return Err(Error::FileTooLarge { limit: MAX_BYTES });
    }
    let (mut chunks, mut offset, mut hashed_in_vain) = (Vec::new(), HEADER_BYTES as usize, 0);
    while offset < file.len() {
        if let Some(chunk) = Chunk::parse(&file[offset..], offset as u64) {
            allowance.push(&mut chunks, chunk)?;
            offset = chunk.end as usize;
            continue;
        }
        // A file full of false markers would otherwise take quadratic time.
        let size = read_prefix(&file[offset..]).map_or(0, |(_, size)| size);
        hashed_in_vain += if size <= file.len() - offset { size as u64 } else { 0 };
        require(hashed_in_vain <= 4 * file.len() as u64, "its layout")?;
        let rest = &file[offset + 1..];
        offset += 1 + rest.iter().position(|&byte| byte == MARKER[0]).unwrap_or(rest.len());
    }
    chunks.sort_unstable_by_key(|chunk| (chunk.number, chunk.start));
    Ok(chunks)
}

/// The runs of chunks with consecutive numbers, the newest run first.
pub(crate) fn runs(chunks: &[Chunk]) -> impl Iterator<Item = &[Chunk]> {
    chunks.chunk_by(|one, next| one.number.checked_add(1) == Some(next.number)).rev()
}
