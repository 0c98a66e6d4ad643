//! Writes and reads CBOR, and keeps the context that some values need.

use std::convert::Infallible;
use std::sync::Arc;

use minicbor::data::Type;
use minicbor::{Decode, Decoder, Encode, Encoder};

use super::{Allowance, damaged, require};
use crate::behavior::Behavior;
use crate::error::Error;

/// Values that a file holds once, and refers to by index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub behaviors: Vec<Behavior>,
    pub names: Vec<Arc<str>>,
    /// Of a file that was read: what is left for each world or call in it.
    pub allowance: Allowance,
}

#[derive(Default)]
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
    pub tables: Tables,
    /// The index of the behaviour that was written last. Its names are used until the next one.
    pub behavior: usize,
}

/// As the encoder's own way to write to a `Vec`, but inlined. Most writes are of one to three bytes.
pub(crate) struct Appender<'a>(&'a mut Vec<u8>);

impl minicbor::encode::Write for Appender<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

impl Writer {
    #[inline]
    pub fn encode(&mut self, value: impl Encode<()>) {
        _ = self.encoder().encode(value);
    }

    /// It writes to a `Vec`, so its errors cannot occur.
    #[inline]
    pub fn encoder(&mut self) -> Encoder<Appender<'_>> {
        Encoder::new(Appender(&mut self.bytes))
    }

    /// Begins an array. The caller writes its items next.
    pub fn array(&mut self, length: usize) {
        _ = self.encoder().array(length as u64);
    }

    /// `entries` writes each key and then its value.
    pub fn map(&mut self, entries: impl FnOnce(&mut Self)) {
        _ = self.encoder().begin_map();
        entries(self);
        _ = self.encoder().end();
    }

    /// Writes the value's index in a table, to which it is added if need be. Returns the index.
    pub fn intern<T: Clone + PartialEq>(
        &mut self,
        value: &T,
        table: impl FnOnce(&mut Tables) -> &mut Vec<T>,
    ) -> usize {
        let table = table(&mut self.tables);
        let index = table.iter().rposition(|known| known == value).unwrap_or_else(|| {
            table.push(value.clone());
            table.len() - 1
        });
        self.encode(index as u32);
        index
    }

    pub fn behavior(&self) -> &Behavior {
        &self.tables.behaviors[self.behavior]
    }
}

pub(crate) struct Reader<'a> {
    pub decoder: Decoder<'a>,
    pub tables: &'a Tables,
    /// The behaviour that was read last. Its names are used until the next one.
    pub behavior: Option<&'a Behavior>,
    /// The tick of the world that is being loaded.
    pub now: u64,
    /// Whether that world has a grid.
    pub has_grid: bool,
    pub allowance: Allowance,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], tables: &'a Tables) -> Self {
        let (decoder, allowance) = (Decoder::new(bytes), tables.allowance);
        Self { decoder, tables, behavior: None, now: 0, has_grid: false, allowance }
    }

    pub fn is_at_end(&self) -> bool {
        self.decoder.position() == self.decoder.input().len()
    }

    #[inline]
    pub fn read<T>(
        &mut self,
        read: impl FnOnce(&mut Decoder<'a>) -> Result<T, minicbor::decode::Error>,
    ) -> Result<T, Error> {
        read(&mut self.decoder).map_err(|_| damaged("its layout"))
    }

    #[inline]
    pub fn decode<T: Decode<'a, ()>>(&mut self) -> Result<T, Error> {
        self.read(Decoder::decode)
    }

    /// Begins an array, and returns its length.
    pub fn array(&mut self) -> Result<usize, Error> {
        let length = self.read(Decoder::array)?;
        // Each item takes at least a byte.
        let most = (self.decoder.input().len() - self.decoder.position()) as u64;
        Ok(length.filter(|&length| length <= most).ok_or(damaged("its layout"))? as usize)
    }

    pub fn array_of(&mut self, length: usize) -> Result<(), Error> {
        require(self.array()? == length, "the length of a list")
    }

    /// Calls `entry` to read each key and its value.
    pub fn map(
        &mut self,
        mut entry: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        require(self.read(Decoder::map)?.is_none(), "its layout")?;
        while !self.skip_if(Type::Break) {
            entry(self)?;
        }
        Ok(())
    }

    /// Reads a null as `None`, and anything else with `load`.
    pub fn option<T>(
        &mut self,
        load: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        (!self.skip_if(Type::Null)).then(|| load(self)).transpose()
    }

    /// Skips the next item if it has this type, which must be one that takes a single byte.
    #[inline]
    fn skip_if(&mut self, wanted: Type) -> bool {
        let is_next = self.decoder.datatype().is_ok_and(|next| next == wanted);
        self.decoder.set_position(self.decoder.position() + usize::from(is_next));
        is_next
    }

    /// Reads an index into one of the file's tables.
    pub fn interned<T>(&mut self, table: &'a [T]) -> Result<&'a T, Error> {
        table.get(self.decode::<u32>()? as usize).ok_or(damaged("an index"))
    }

    pub fn behavior(&self) -> Result<&'a Behavior, Error> {
        self.behavior.ok_or(damaged("an agent's behaviour"))
    }
}
