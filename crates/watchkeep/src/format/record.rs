//! Records: maps from small numbers, called tags, to fields.

use minicbor::Decoder;
use minicbor::data::Type;

use super::envelope::unknown_feature;
use super::{Field, Reader, Writer, damaged};
use crate::checksum::Checksum;
use crate::error::Error;

/// Tags run from 1 to one less than this.
const TAG_LIMIT: usize = u128::BITS as usize;

/// A set of tags.
#[derive(Clone, Copy)]
pub(crate) struct Tags(u128);

impl Tags {
    pub const NONE: Self = Self(0);

    pub const fn one(tag: u8) -> Self {
        assert!(tag > 0 && (tag as usize) < TAG_LIMIT, "a tag is from 1 to 127");
        Self(1 << tag)
    }

    /// It runs at compile time, so a tag that is used twice stops the build.
    pub const fn and(self, other: Self) -> Self {
        assert!(self.0 & other.0 == 0, "two fields of one record have the same tag");
        Self(self.0 | other.0)
    }
}

/// A group of tagged fields. Several groups can share one record in a file, so moving a field from
/// one struct to another does not change the file.
pub(crate) trait Record: Sized {
    const TAGS: Tags;

    fn digest_fields(&self, sum: &mut Checksum);

    fn save_fields(&self, writer: &mut Writer);

    fn load_fields(fields: &mut Fields<'_, '_>) -> Result<Self, Error>;

    /// Whether the agent that is being loaded has this part, where the part is optional.
    fn is_needed(_: &mut Fields<'_, '_>) -> Result<bool, Error> {
        Ok(true)
    }
}

/// An optional part of an agent.
impl<T: Record> Record for Option<Box<T>> {
    const TAGS: Tags = T::TAGS;

    #[inline]
    fn digest_fields(&self, sum: &mut Checksum) {
        self.iter().for_each(|part| part.digest_fields(sum));
    }

    fn save_fields(&self, writer: &mut Writer) {
        self.iter().for_each(|part| part.save_fields(writer));
    }

    fn load_fields(fields: &mut Fields<'_, '_>) -> Result<Self, Error> {
        if !T::is_needed(fields)? {
            return Ok(None);
        }
        fields.reader.allowance.spend_on::<T>(1)?;
        T::load_fields(fields).map(|part| Some(Box::new(part)))
    }
}

impl Checksum {
    /// Defaults are skipped, so a new field changes no checksum until it is used.
    #[inline]
    pub fn field(&mut self, tag: u8, value: &impl Field) {
        if !value.is_default() {
            tag.digest(self);
            value.digest(self);
        }
    }

    pub fn end_record(&mut self) {
        0_u8.digest(self);
    }
}

impl Writer {
    pub fn field(&mut self, tag: u8, value: &impl Field) {
        if !value.is_default() {
            self.encode(tag);
            value.save(self);
        }
    }
}

/// A record that is being loaded. Its fields can be read in any order.
pub(crate) struct Fields<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    /// The offset of each tag's value, or 0 if the record lacks that tag.
    offsets: [u32; TAG_LIMIT],
}

impl<'a> Reader<'a> {
    /// Reads a record with `load`. An unknown tag is an error, since skipping it would lose state.
    pub fn record<T>(
        &mut self,
        known: Tags,
        load: impl FnOnce(&mut Fields<'_, 'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut offsets = [0; _];
        self.map(|reader| {
            let tag = reader.decode::<u32>()?;
            if known.0.checked_shr(tag).is_none_or(|bits| bits & 1 == 0) {
                return Err(unknown_feature());
            }
            offsets[tag as usize] = reader.decoder.position() as u32;
            reader.read(Decoder::skip)
        })?;
        let end = self.decoder.position();
        let value = load(&mut Fields { reader: self, offsets })?;
        self.decoder.set_position(end);
        Ok(value)
    }
}

impl Fields<'_, '_> {
    /// Whether the record has a value for that tag, other than null.
    pub fn has(&mut self, tag: u8) -> bool {
        self.seek(tag) && self.reader.decoder.datatype().is_ok_and(|it| it != Type::Null)
    }

    pub fn get<T: Field>(&mut self, tag: u8) -> Result<T, Error> {
        match self.seek(tag) {
            true => T::load(self.reader),
            false => T::default_value().ok_or(damaged("the list of its fields")),
        }
    }

    fn seek(&mut self, tag: u8) -> bool {
        let offset = self.offsets[usize::from(tag)];
        self.reader.decoder.set_position(offset as usize);
        offset != 0
    }
}
