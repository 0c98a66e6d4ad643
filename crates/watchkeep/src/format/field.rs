//! The trait of everything that is hashed and saved, and its implementations for plain values.

use std::borrow::Cow;
use std::sync::Arc;

use minicbor::Decoder;

use super::{Reader, Writer, require};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::math::{Cell, MAX_COORDINATE, ONE, Point, Vec2};

/// An agent may be slightly past the last cell at which the host can report it.
const FARTHEST_CELL: u32 = MAX_COORDINATE as u32 + 2;

pub(crate) trait Field: Sized {
    /// The standard `Hash` is no substitute: its bytes differ between platforms and compilers.
    fn digest(&self, sum: &mut Checksum);

    fn save(&self, writer: &mut Writer);

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error>;

    /// Whether it equals [`Field::default_value`]. A record then neither saves nor hashes it.
    #[inline]
    fn is_default(&self) -> bool {
        false
    }

    /// Its value when a record lacks its tag, as older files do. With `None` the tag is required.
    fn default_value() -> Option<Self> {
        None
    }
}

/// The two last methods of [`Field`], for a type whose `Default` passes the given test.
macro_rules! default_if {
    (|$value:ident| $is_default:expr) => {
        #[inline]
        fn is_default(&self) -> bool {
            let $value = self;
            $is_default
        }

        fn default_value() -> Option<Self> {
            Some(Self::default())
        }
    };
}

macro_rules! numbers {
    ($($number:ty: $bytes:expr),*) => {$(
        impl Field for $number {
            #[inline]
            fn digest(&self, sum: &mut Checksum) {
                sum.push(&$bytes(*self));
            }

            #[inline]
            fn save(&self, writer: &mut Writer) {
                writer.encode(self);
            }

            #[inline]
            fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                reader.decode()
            }

            default_if!(|number| $bytes(*number) == [0; size_of::<Self>()]);
        }
    )*};
}
numbers!(
    bool: |flag| [u8::from(flag)], u8: u8::to_le_bytes, u16: u16::to_le_bytes, u32: u32::to_le_bytes,
    u64: u64::to_le_bytes, i32: i32::to_le_bytes, f32: f32::to_le_bytes
);

macro_rules! strings {
    ($($string:ty),*) => {$(
        impl Field for $string {
            fn digest(&self, sum: &mut Checksum) {
                sum.add_bytes(self.as_bytes());
            }

            fn save(&self, writer: &mut Writer) {
                writer.encode(&**self);
            }

            fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                let text = reader.decode::<&str>()?;
                reader.allowance.spend_on::<u8>(text.len()).map(|()| text.to_owned().into())
            }

            default_if!(|text| text.is_empty());
        }
    )*};
}
strings!(String, Cow<'static, str>);

/// For lists, with the number of times that one is in memory as it loads.
macro_rules! lists {
    ($($list:ty: $copies:literal),*) => {$(
        impl<T: Field> Field for $list {
            #[inline]
            fn digest(&self, sum: &mut Checksum) {
                (self.len() as u32).digest(sum);
                self.iter().for_each(|item| item.digest(sum));
            }

            fn save(&self, writer: &mut Writer) {
                writer.array(self.len());
                self.iter().for_each(|item| item.save(writer));
            }

            fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                let length = reader.array()?;
                reader.allowance.spend_on::<[T; $copies]>(length)?;
                let mut items = Vec::with_capacity(length);
                for _ in 0..length {
                    items.push(T::load(reader)?);
                }
                Ok(items.into())
            }

            default_if!(|list| list.is_empty());
        }
    )*};
}
lists!(Vec<T>: 1, Arc<[T]>: 2);

/// For pairs of coordinates, with the test that a loaded one must pass.
macro_rules! coordinates {
    ($($pair:ident: $is_valid:expr),*) => {$(
        impl Field for $pair {
            #[inline]
            fn digest(&self, sum: &mut Checksum) {
                sum.push([self.x.to_le_bytes(), self.y.to_le_bytes()].as_flattened());
            }

            fn save(&self, writer: &mut Writer) {
                (self.x, self.y).save(writer);
            }

            fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
                let (x, y) = Field::load(reader)?;
                require([x, y].into_iter().all($is_valid), "a position").map(|()| Self { x, y })
            }

            default_if!(|pair| pair.x.is_default() && pair.y.is_default());
        }
    )*};
}
coordinates!(
    Cell: |part: i32| part.unsigned_abs() <= FARTHEST_CELL,
    Point: |part: i32| part.unsigned_abs() <= 2 * FARTHEST_CELL * ONE as u32,
    Vec2: f32::is_finite
);

impl<T: Field> Field for Option<T> {
    #[inline]
    fn digest(&self, sum: &mut Checksum) {
        self.is_some().digest(sum);
        self.iter().for_each(|value| value.digest(sum));
    }

    fn save(&self, writer: &mut Writer) {
        match self {
            Some(value) => value.save(writer),
            None => _ = writer.encoder().null(),
        }
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.option(T::load)
    }

    default_if!(|option| option.is_none());
}

impl<T: Field> Field for Box<T> {
    fn digest(&self, sum: &mut Checksum) {
        T::digest(self, sum);
    }

    fn save(&self, writer: &mut Writer) {
        T::save(self, writer);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.allowance.spend_on::<T>(1)?;
        T::load(reader).map(Self::new)
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    #[inline]
    fn digest(&self, sum: &mut Checksum) {
        self.0.digest(sum);
        self.1.digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        writer.array(2);
        self.0.save(writer);
        self.1.save(writer);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.array_of(2)?;
        Ok((A::load(reader)?, B::load(reader)?))
    }
}

impl<const N: usize> Field for [u32; N] {
    #[inline]
    fn digest(&self, sum: &mut Checksum) {
        sum.push(self.map(u32::to_le_bytes).as_flattened());
    }

    fn save(&self, writer: &mut Writer) {
        writer.encode(self);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.decode()
    }
}

/// A name that a recording repeats often. The file holds its text once.
impl Field for Arc<str> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add_bytes(self.as_bytes());
    }

    fn save(&self, writer: &mut Writer) {
        writer.intern(self, |tables| &mut tables.names);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.interned(&reader.tables.names).cloned()
    }
}

/// A byte string. It is smaller and faster than a list of numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bytes(pub Vec<u8>);

impl Field for Bytes {
    fn digest(&self, sum: &mut Checksum) {
        sum.add_bytes(&self.0);
    }

    fn save(&self, writer: &mut Writer) {
        _ = writer.encoder().bytes(&self.0);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let bytes = reader.read(Decoder::bytes)?;
        reader.allowance.spend_on::<u8>(bytes.len()).map(|()| Self(bytes.into()))
    }

    default_if!(|bytes| bytes.0.is_empty());
}
