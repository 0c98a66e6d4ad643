//! Reads the values of a TOML document.
//!
//! A method that finds something wrong records an error and returns `None` or an empty list. The
//! compiler then goes on, so one run finds all of a file's errors.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::errors::{Errors, Stage, nearest};
use super::extends::INHERITED;
use crate::behavior::program::RandomRange;
use crate::behavior::units::Unit;
use crate::behavior::vocabulary::{Fallback, Setting};
use crate::checksum::Checksum;
use crate::format::Field;

/// A value in the file, or the absence of one under some key.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    content: Content<'a>,
    /// Its byte offset. For an absent value, that of its table.
    pub offset: usize,
    pub errors: &'a Errors,
    /// The vocabulary's entry for its key, or for the key of the list that it is in.
    setting: Option<&'static Setting>,
}

/// A key and its value.
pub(super) type Entry<'a> = (Value<'a>, Value<'a>);

#[derive(Clone, Copy)]
enum Content<'a> {
    Given(&'a Spanned<DeValue<'a>>),
    /// A key of a table, which reads as a string.
    Key(&'a str),
    Absent(&'static str),
    /// Absent because of an error that has been recorded, such as a misspelling of its key.
    Broken,
}

impl<'a> Value<'a> {
    pub fn new(value: &'a Spanned<DeValue<'a>>, errors: &'a Errors) -> Self {
        Self { content: Content::Given(value), offset: value.span().start, errors, setting: None }
    }

    /// The unit that the vocabulary gives this key.
    pub fn unit(self) -> Unit {
        self.setting.and_then(|it| it.shape.unit()).expect("the vocabulary gives it a unit")
    }

    fn fallback(self) -> Fallback {
        self.setting.map_or(Fallback::Unset, |it| it.fallback)
    }

    /// The same key with no value, which then has its default.
    pub fn left_out(self) -> Self {
        Self { content: Content::Broken, ..self }
    }

    pub fn is_given(self) -> bool {
        matches!(self.content, Content::Given(_) | Content::Key(_))
    }

    /// Whether the file does not even try to give it.
    pub fn is_absent(self) -> bool {
        matches!(self.content, Content::Absent(_))
    }

    pub fn given(self) -> Option<Self> {
        self.is_given().then_some(self)
    }

    pub fn required(self) -> Self {
        if let Content::Absent(key) = self.content {
            self.error::<()>(format!("missing field `{key}`"));
        }
        self
    }

    pub fn span(self) -> Range<usize> {
        if let Content::Given(value) = self.content {
            value.span()
        } else {
            self.offset..self.offset
        }
    }

    pub fn error<T>(self, message: impl AsRef<str>) -> Option<T> {
        self.errors.add(self.offset, Stage::Meaning, message.as_ref());
        None
    }

    pub fn form_error<T>(self, message: impl AsRef<str>) -> Option<T> {
        self.errors.add(self.offset, Stage::Form, message.as_ref());
        None
    }

    /// Records the error unless the condition holds, and returns the condition.
    pub fn check(self, holds: bool, message: &str) -> bool {
        holds || self.error(message).unwrap_or(false)
    }

    /// Records that this word is none of the known ones, and returns the one that was likely meant.
    pub fn unknown<'k>(self, kind: &str, word: &str, known: &[&'k str]) -> Option<&'k str> {
        (!self.errors.is_full()).then_some(())?;
        let (meant, all) = (nearest(word, known.iter().copied()), known.join("`, `"));
        let advice =
            meant.map_or(", expected".into(), |it| format!("; did you mean `{it}`? It takes"));
        self.form_error(format!("unknown {kind} `{word}`{advice} one of `{all}`")).or(meant)
    }

    pub fn raw(self) -> Option<&'a DeValue<'a>> {
        if let Content::Given(value) = self.content { Some(value.get_ref()) } else { None }
    }

    /// Converts a given value, or records that it is not what was `expected`.
    pub fn read<T>(
        self,
        expected: &str,
        convert: impl FnOnce(&'a DeValue<'a>) -> Option<T>,
    ) -> Option<T> {
        let value = self.raw()?;
        convert(value).or_else(|| {
            let found = match value {
                DeValue::String(_) => "text in quotes",
                DeValue::Integer(_) | DeValue::Float(_) => "a number",
                DeValue::Boolean(_) => "true or false",
                DeValue::Datetime(_) => "a date",
                DeValue::Array(_) => "a list",
                DeValue::Table(_) => "a table",
            };
            self.form_error(format!("expected {expected}, but this is {found}"))
        })
    }

    pub fn flag(self) -> Option<bool> {
        self.read("true or false", DeValue::as_bool)
    }

    pub fn flag_or_default(self) -> bool {
        self.flag().unwrap_or(matches!(self.fallback(), Fallback::Switch(true)))
    }

    /// One of the words that the vocabulary gives this key.
    pub fn choice(self) -> Option<&'static str> {
        let words = self.setting?.shape.words();
        self.word(words).map(|index| words[index])
    }

    pub fn text(self) -> Option<&'a str> {
        match self.content {
            Content::Key(key) => Some(key),
            _ => self.read("a name in quotes", DeValue::as_str),
        }
    }

    /// One of these words. Returns its index.
    pub fn word(self, words: &[&str]) -> Option<usize> {
        let word = self.read("a word in quotes, as in sees = \"anyone\"", as_word)?;
        let index = words.iter().position(|&known| known == word);
        index.or_else(|| self.unknown("variant", word, words).and(None))
    }

    pub fn whole(self) -> Option<i64> {
        self.read("a whole number", as_whole)
    }

    /// A number within the unit's limits, as it is written.
    pub fn exact(self, unit: Unit) -> Option<f64> {
        self.within(unit, self.read("a number", as_number)?)
    }

    pub fn within(self, Unit { name, min, max, .. }: Unit, number: f64) -> Option<f64> {
        let message = || format!("this must be from {min} to {max} {name}");
        if (min..=max).contains(&number) { Some(number) } else { self.error(message().trim_end()) }
    }

    pub fn fixed(self, unit: Unit) -> Option<i32> {
        self.exact(unit).map(|number| unit.to_fixed(number))
    }

    /// The number in the key's own unit, or else its default, or else 0.
    pub fn exact_or_default(self) -> f64 {
        let default = if let Fallback::Is(number) = self.fallback() { number } else { 0.0 };
        self.exact(self.unit()).unwrap_or(default)
    }

    pub fn fixed_or_default(self) -> i32 {
        self.unit().to_fixed(self.exact_or_default())
    }

    /// In the key's own unit, which is never negative.
    pub fn unsigned(self) -> Option<u32> {
        self.fixed(self.unit()).map(i32::unsigned_abs)
    }

    pub fn unsigned_or_default(self) -> u32 {
        self.fixed_or_default().unsigned_abs()
    }

    /// A number, or a list of two.
    pub fn range(self, unit: Unit) -> Option<RandomRange> {
        let ends = self.read("a number, or a range such as [300, 600]", |value| match value {
            DeValue::Array(ends) => ends.iter().map(|end| as_number(end.get_ref())).collect(),
            _ => as_number(value).map(|number| vec![number; 2]),
        })?;
        let (low, high) = match ends[..] {
            [low, high] if low <= high || low.is_nan() => {
                (self.within(unit, low)?, self.within(unit, high)?)
            }
            _ => return self.error("a range is two numbers, the lower first"),
        };
        let step = if low.fract() == 0.0 && high.fract() == 0.0 { unit.scale } else { 1 };
        Some(RandomRange { low: unit.to_fixed(low) / step, high: unit.to_fixed(high) / step, step })
    }

    pub fn list(self) -> Vec<Self> {
        let items = self.read("a list in [ ]", DeValue::as_array).into_iter().flatten();
        items.map(|item| Self { setting: self.setting, ..Self::new(item, self.errors) }).collect()
    }

    /// A list of rules or actions. A mark for inherited items that is still in it is an error.
    pub fn inheritable_list(self) -> Vec<Self> {
        let mut items = self.list();
        let message =
            "\"...\" stands, once, for the list that `extends` brings, and there is none here";
        items.retain(|item| {
            item.raw().and_then(DeValue::as_str) != Some(INHERITED)
                || item.form_error(message).unwrap_or(false)
        });
        items
    }

    /// The keys and values of a table, sorted by key.
    pub fn entries(self, expected: &str) -> Vec<Entry<'a>> {
        let entry = |(key, value): (&'a Spanned<toml::de::DeString<'a>>, _)| {
            let (content, offset) = (Content::Key(key.get_ref()), key.span().start);
            (Self { content, offset, ..self }, Self::new(value, self.errors))
        };
        let mut entries =
            Vec::from_iter(self.read(expected, DeValue::as_table).into_iter().flatten().map(entry));
        entries.sort_by_key(|(key, _)| key.text());
        entries
    }

    /// The value under each of these keys. Any other key is an error, and so is a required one that
    /// is missing.
    pub fn fields<const N: usize>(self, settings: &'static [Setting; N]) -> [Self; N] {
        self.fields_or_list(0, settings)
    }

    /// The same for a table of the first release, which may also be written as a list of the values of
    /// the keys that it had then: the first `released`. With 0 it may not.
    pub fn fields_or_list<const N: usize>(
        self,
        released: usize,
        settings: &'static [Setting; N],
    ) -> [Self; N] {
        let values = self.field_list(released, &settings.each_ref().map(|it| it.key));
        std::array::from_fn(|index| {
            let value = Self { setting: Some(&settings[index]), ..values[index] };
            if matches!(value.fallback(), Fallback::Required) { value.required() } else { value }
        })
    }

    pub fn field_list(self, released: usize, keys: &[&'static str]) -> Vec<Self> {
        if released > 0
            && self.raw().and_then(DeValue::as_array).is_some_and(|list| list.len() >= released)
        {
            let later =
                keys[released..].iter().map(|key| Self { content: Content::Absent(key), ..self });
            return self.list().into_iter().take(released).chain(later).collect();
        }
        let is_table = self.raw().is_some_and(DeValue::is_table);
        let absent = |&key| if is_table { Content::Absent(key) } else { Content::Broken };
        let mut values =
            Vec::from_iter(keys.iter().map(|key| Self { content: absent(key), ..self }));
        let index = |key: &str| keys.iter().position(|&known| known == key);
        for (key, value) in self.entries(&format!("a table with a key such as `{}`", keys[0])) {
            let name = key.text().unwrap_or_default();
            if let Some(index) = index(name) {
                values[index] = value;
            } else if let Some(meant) = key.unknown("field", name, keys).and_then(index)
                && values[meant].is_absent()
            {
                values[meant].content = Content::Broken;
            }
        }
        values
    }

    /// Hashes the value so that the order of keys and the spelling of numbers make no difference.
    pub fn digest(self, sum: &mut Checksum) {
        match self.raw() {
            Some(DeValue::Table(table)) => {
                (0_u8, table.len() as u32).digest(sum);
                self.entries("").into_iter().flat_map(<[_; 2]>::from).for_each(|it| it.digest(sum));
            }
            Some(DeValue::Array(list)) => {
                (1_u8, list.len() as u32).digest(sum);
                self.list().into_iter().for_each(|item| item.digest(sum));
            }
            Some(&DeValue::Boolean(flag)) => (2_u8, flag).digest(sum),
            Some(number @ (DeValue::Integer(_) | DeValue::Float(_))) => {
                (3_u8, as_number(number).map(f64::to_bits)).digest(sum);
            }
            _ => (4_u8, self.text().map(String::from)).digest(sum),
        }
    }
}

fn as_whole(value: &DeValue<'_>) -> Option<i64> {
    value.as_integer().and_then(|whole| i64::from_str_radix(whole.as_str(), whole.radix()).ok())
}

fn as_number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Float(float) => float.as_str().parse().ok(),
        // One that is too large for an `i64` is outside every unit's limits.
        DeValue::Integer(_) => Some(as_whole(value).map_or(f64::INFINITY, |whole| whole as f64)),
        _ => None,
    }
}

/// `"word"`, or `{ word = {} }`, which the first release also took.
pub(super) fn as_word<'a>(value: &'a DeValue<'a>) -> Option<&'a str> {
    let Some(table) = value.as_table().filter(|table| table.len() == 1) else {
        return value.as_str();
    };
    table.iter().find(|(_, value)| is_empty(value.get_ref())).map(|(key, _)| &**key.get_ref())
}

pub(super) fn is_empty(value: &DeValue<'_>) -> bool {
    value.as_table().is_some_and(|it| it.is_empty())
        || value.as_array().is_some_and(|it| it.is_empty())
}
