//! The CBOR of Watchkeep's files as a tree, so that an edit keeps every length right.

use minicbor::data::{Int, Type};
use minicbor::{Decoder, Encoder};

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Null,
    Flag(bool),
    Integer(i128),
    Float(f32),
    Text(String),
    Bytes(Vec<u8>),
    /// A byte string that holds CBOR itself, as a world and a list of calls do.
    Nested(Vec<Item>),
    Array(Vec<Item>),
    /// Keys and values by turns.
    Map(Vec<Item>),
}

pub fn decode(bytes: &[u8]) -> Option<Vec<Item>> {
    sequence(bytes, 0)
}

pub fn encode(items: &[Item]) -> Vec<u8> {
    let mut encoder = Encoder::new(Vec::new());
    items.iter().for_each(|item| item.write(&mut encoder));
    encoder.into_writer()
}

fn sequence(bytes: &[u8], depth: usize) -> Option<Vec<Item>> {
    let (mut decoder, mut items) = (Decoder::new(bytes), Vec::new());
    while decoder.position() < bytes.len() {
        items.push(Item::read(&mut decoder, depth)?);
    }
    Some(items)
}

impl Item {
    fn read(decoder: &mut Decoder<'_>, depth: usize) -> Option<Self> {
        let depth = (depth < MAX_DEPTH).then_some(depth + 1)?;
        Some(match decoder.datatype().ok()? {
            Type::Null => decoder.null().map(|()| Self::Null).ok()?,
            Type::Bool => Self::Flag(decoder.bool().ok()?),
            Type::F32 => Self::Float(decoder.f32().ok()?),
            Type::String => Self::Text(decoder.str().ok()?.into()),
            Type::Bytes => {
                let bytes = decoder.bytes().ok()?;
                // The cells of a map often read as a row of integers.
                let is_nested = |items: &Vec<Self>| {
                    !items.iter().all(|it| matches!(it, Self::Integer(_))) && encode(items) == bytes
                };
                let nested = sequence(bytes, depth).filter(is_nested);
                nested.map_or_else(|| Self::Bytes(bytes.into()), Self::Nested)
            }
            Type::Array => {
                let items = (0..decoder.array().ok()??).map(|_| Self::read(decoder, depth));
                Self::Array(items.collect::<Option<_>>()?)
            }
            Type::MapIndef => {
                decoder.map().ok()?;
                let mut items = Vec::new();
                while decoder.datatype().ok()? != Type::Break {
                    items.push(Self::read(decoder, depth)?);
                }
                decoder.set_position(decoder.position() + 1);
                Self::Map(items)
            }
            _ => Self::Integer(decoder.int().ok()?.into()),
        })
    }

    fn write(&self, encoder: &mut Encoder<Vec<u8>>) {
        // Writing to a `Vec` cannot fail.
        match self {
            Self::Null => _ = encoder.null(),
            Self::Flag(flag) => _ = encoder.bool(*flag),
            Self::Integer(number) => _ = encoder.int(Int::try_from(*number).unwrap_or(0.into())),
            Self::Float(number) => _ = encoder.f32(*number),
            Self::Text(text) => _ = encoder.str(text),
            Self::Bytes(bytes) => _ = encoder.bytes(bytes),
            Self::Nested(items) => _ = encoder.bytes(&encode(items)),
            Self::Array(items) => {
                _ = encoder.array(items.len() as u64);
                items.iter().for_each(|item| item.write(encoder));
            }
            Self::Map(items) => {
                _ = encoder.begin_map();
                items.iter().for_each(|item| item.write(encoder));
                _ = encoder.end();
            }
        }
    }

    pub fn children(&mut self) -> &mut [Self] {
        match self {
            Self::Nested(items) | Self::Array(items) | Self::Map(items) => items,
            _ => &mut [],
        }
    }
}
