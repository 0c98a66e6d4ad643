//! Whole numbers in the section, which are refused with their range.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, Visitor};

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Default)]
pub(super) struct Whole<const LEAST: u16, const MOST: u16>(pub u16);

impl<const LEAST: u16, const MOST: u16> Whole<LEAST, MOST> {
    pub fn byte(self) -> u8 {
        const { assert!(MOST <= u8::MAX as u16) };
        self.0 as u8
    }
}

impl<'de, const LEAST: u16, const MOST: u16> Deserialize<'de> for Whole<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Self(0))
    }
}

impl<const LEAST: u16, const MOST: u16> Visitor<'_> for Whole<LEAST, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {LEAST} to {MOST}")
    }

    fn visit_i128<E: Error>(self, number: i128) -> Result<Self, E> {
        let fitting = u16::try_from(number).ok().filter(|it| (LEAST..=MOST).contains(it));
        fitting.map(Self).ok_or_else(|| {
            E::custom(format_args!("{number} is out of range; it must be from {LEAST} to {MOST}"))
        })
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        self.visit_i128(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        self.visit_i128(number.into())
    }
}
