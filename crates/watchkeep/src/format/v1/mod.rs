//! Upgrades a file of version 1 to the contents of version 2. It knows none of the run-time structs.

mod layout;

use serde::Deserialize;

use super::{Contents, Field, FileKind, MAX_BYTES, Tables, Writer, damaged, require};
use crate::error::Error;
use crate::names::Namespace;
use layout::{CALLS, Entry, UNTAGGED, WORLD};

/// The type of a value in version 1.
#[derive(Clone, Copy)]
enum Type {
    Bool,
    U8,
    /// An integer of 16 bits or more.
    Unsigned,
    Signed,
    F32,
    Text,
    Bytes,
    Option(&'static Type),
    List(&'static Type),
    Tuple(&'static [Type]),
    /// The types of each variant's values.
    Enum(&'static [&'static [Type]]),
    Record(&'static [Entry]),
    /// Fields that go into the enclosing record.
    Inline(&'static [Entry]),
    /// An enum or an option, with the fields that each variant puts into the enclosing record.
    Parts(&'static [&'static [Entry]]),
    /// A list of items that are each this many integers. Version 2 keeps its bytes as they are.
    Packed(u64),
    /// The texts of behaviours, which replace those that `Behavior` refers to.
    Behaviors,
    /// An index into those behaviours. The types below are indices into that behaviour.
    Behavior,
    Name(Namespace),
    /// A list with an item for each name.
    ByName(Namespace, &'static Type),
    /// How many levels of suspicion have been reached.
    LevelCount,
    /// A pattern, and a step of it as `compile::patterns` numbers them. If that numbering changes,
    /// the old one must move here.
    PatternStep,
}

struct Upgrader<'a> {
    input: &'a [u8],
    output: Writer,
    /// Where the list of behaviours that was read last begins in the output's table.
    first_behavior: usize,
}

pub(super) fn upgrade(kind: FileKind, plain: &[u8]) -> Result<(Contents, Tables), Error> {
    let mut file = Upgrader { input: plain, output: Writer::default(), first_behavior: 0 };
    let mut contents = Contents::default();
    if kind == FileKind::Recording {
        contents.revision = file.take()?;
    }
    file.convert(WORLD)?;
    contents.world.0 = file.finish();
    if kind == FileKind::Recording {
        file.convert(Type::Behaviors)?;
        let calls = file.take()?;
        let rest = std::mem::replace(&mut file.input, calls);
        while !file.input.is_empty() {
            let (tag, arguments) = file.variant(CALLS)?;
            file.reserve(0)?;
            file.output.encode(tag);
            file.convert_all(arguments)?;
        }
        (file.input, contents.calls.0) = (rest, file.finish());
        contents.end_checksum = file.take()?;
    }
    let attachment = file.take::<&[u8]>()?;
    file.output.tables.allowance.spend_on::<u8>(attachment.len())?;
    contents.attachment.0 = attachment.into();
    require(file.input.is_empty(), "its layout")?;
    Ok((contents, file.output.tables))
}

impl<'a> Upgrader<'a> {
    /// Takes the output so far.
    fn finish(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output.bytes)
    }

    /// Pays for the output to grow by that much, and by a few numbers and names.
    fn reserve(&mut self, bytes: usize) -> Result<(), Error> {
        let Writer { bytes: output, tables, .. } = &mut self.output;
        if output.len() + bytes > MAX_BYTES {
            return Err(Error::FileTooLarge { limit: MAX_BYTES });
        }
        tables.allowance.reserve(output, bytes + 1024)
    }

    fn convert(&mut self, kind: Type) -> Result<(), Error> {
        self.reserve(0)?;
        match kind {
            Type::Bool => self.copy::<bool>()?,
            Type::U8 => self.copy::<u8>()?,
            Type::Unsigned => self.copy::<u64>()?,
            Type::Signed => self.copy::<i32>()?,
            Type::F32 => self.copy::<f32>()?,
            Type::Text => {
                let text = self.take::<&str>()?;
                self.reserve(text.len())?;
                self.output.encode(text);
            }
            Type::Bytes => self.take().and_then(|bytes| self.bytes(bytes))?,
            Type::Option(&item) if self.take()? => self.convert(item)?,
            Type::Option(_) => _ = self.output.encoder().null(),
            Type::List(&item) => {
                let length = self.take::<u32>()?;
                self.output.array(length as usize);
                (0..length).try_for_each(|_| self.convert(item))?;
            }
            Type::Tuple(items) => {
                self.output.array(items.len());
                self.convert_all(items)?;
            }
            Type::Enum(variants) => {
                let (tag, values) = self.variant(variants)?;
                self.output.array(1 + values.len());
                self.output.encode(tag);
                self.convert_all(values)?;
            }
            Type::Record(entries) => self.map(|file| file.convert(Type::Inline(entries)))?,
            Type::Inline(entries) => {
                for &(tag, kind) in entries {
                    if tag != UNTAGGED {
                        self.output.encode(tag);
                    }
                    self.convert(kind)?;
                }
            }
            Type::Parts(variants) => {
                let (_, entries) = self.variant(variants)?;
                self.convert(Type::Inline(entries))?;
            }
            Type::Packed(width) => {
                let start = self.input;
                let count = u64::from(self.take::<u32>()?) * width;
                (0..count).try_for_each(|_| self.take::<u32>().map(drop))?;
                self.bytes(&start[..start.len() - self.input.len()])?;
            }
            Type::Behaviors => {
                self.first_behavior = self.output.tables.behaviors.len();
                for _ in 0..self.take::<u32>()? {
                    let text = self.take()?;
                    self.output.tables.compile(text, &[])?;
                }
            }
            Type::Behavior => {
                let index = self.first_behavior.saturating_add(self.take::<u32>()? as usize);
                require(index < self.output.tables.behaviors.len(), "an agent's behaviour")?;
                self.output.behavior = index;
                self.output.encode(index as u32);
            }
            Type::Name(kind) => self.take().and_then(|index| self.name(kind, index))?,
            Type::ByName(kind, &item) => self.map(|file| {
                (0..file.take()?).try_for_each(|index| {
                    file.name(kind, index)?;
                    file.convert(item)
                })
            })?,
            Type::LevelCount => match self.take::<u16>()?.checked_sub(1) {
                Some(highest) => self.name(Namespace::Level, highest)?,
                None => _ = self.output.encoder().null(),
            },
            Type::PatternStep => {
                let (pattern, step) = self.take::<(u16, u32)>()?;
                self.output.array(2);
                self.name(Namespace::Pattern, pattern)?;
                let paths = &self.output.behavior().program().patterns[usize::from(pattern)].paths;
                let path = paths.get(step as usize).ok_or(damaged("a pattern's step"))?.clone();
                path.save(&mut self.output);
            }
        }
        Ok(())
    }

    fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        let (value, rest) =
            postcard::take_from_bytes(self.input).map_err(|_| damaged("its layout"))?;
        self.input = rest;
        Ok(value)
    }

    fn copy<T: Deserialize<'a> + Field>(&mut self) -> Result<(), Error> {
        self.take::<T>().map(|value| value.save(&mut self.output))
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.reserve(bytes.len()).map(|()| _ = self.output.encoder().bytes(bytes))
    }

    fn convert_all(&mut self, kinds: &[Type]) -> Result<(), Error> {
        kinds.iter().try_for_each(|&kind| self.convert(kind))
    }

    fn variant<T: Copy>(&mut self, variants: &[T]) -> Result<(u32, T), Error> {
        let tag = self.take::<u32>()?;
        Ok((tag, *variants.get(tag as usize).ok_or(damaged("its layout"))?))
    }

    fn map(&mut self, entries: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        _ = self.output.encoder().begin_map();
        entries(self).map(|()| _ = self.output.encoder().end())
    }

    fn name(&mut self, kind: Namespace, index: u16) -> Result<(), Error> {
        let names = self.output.behavior().program().names.of(kind);
        let name = names.get(usize::from(index)).ok_or(damaged("a name"))?.clone();
        self.output.encode(&*name);
        Ok(())
    }
}
