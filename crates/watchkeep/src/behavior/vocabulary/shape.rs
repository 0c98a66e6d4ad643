//! How the keys of a table, and their values, are described.

use crate::behavior::units::Unit;
use crate::names::Namespace;

/// One key of a table in a behaviour file.
pub(crate) struct Setting {
    pub key: &'static str,
    pub shape: Shape,
    pub fallback: Fallback,
    /// For the designer. It says what an absent value means, unless `fallback` does.
    pub help: &'static str,
}

pub(super) const fn setting(
    key: &'static str,
    shape: Shape,
    fallback: Fallback,
    help: &'static str,
) -> Setting {
    Setting { key, shape, fallback, help }
}

/// What holds when a key is left out.
#[derive(Clone, Copy)]
pub(crate) enum Fallback {
    Required,
    /// No constant stands in for it.
    Unset,
    /// In the file's units.
    Is(f64),
    Switch(bool),
    /// The first of its words.
    FirstWord,
}

/// How a value is written.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Flag,
    /// Only `true`.
    True,
    Words(&'static [&'static str]),
    Number(Unit),
    Whole(Unit),
    /// A number, or a list of two to draw one from.
    Random(Unit),
    /// A list of two numbers.
    Interval(Unit),
    /// A name that the file declares elsewhere.
    Name(Namespace),
    /// A name that this value declares.
    NewName(Namespace),
    /// A name that needs no declaration, with the noun for what it names.
    Text(&'static str),
    List(&'static Shape),
    Table(&'static [Setting]),
    /// A table with at least one of its keys.
    SomeOf(&'static [Setting]),
    /// A table whose keys are names. The first shape is theirs.
    Map(&'static Shape, &'static Shape),
    Either(&'static [Shape]),
    /// These shapes follow from other tables of the vocabulary.
    Derived(Derived),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Derived {
    Conditions,
    Action,
    /// An action, or one of the steps that only a pattern has.
    Step,
    Rule,
    /// What a rule's choice can score.
    ScoreInput,
    /// What a position can be scored by.
    Measure,
    /// What a position can be required to have.
    Requirements,
    NetInput,
    NetOutput,
}

impl Shape {
    pub fn unit(&self) -> Option<Unit> {
        match *self {
            Self::Number(unit) | Self::Whole(unit) | Self::Random(unit) | Self::Interval(unit) => {
                Some(unit)
            }
            Self::Either(shapes) => shapes.iter().find_map(Self::unit),
            _ => None,
        }
    }

    /// The words that it, or each item of it, may be.
    pub fn words(&self) -> &'static [&'static str] {
        match *self {
            Self::Words(words) => words,
            Self::List(item) => item.words(),
            Self::Either(shapes) => {
                shapes.iter().map(Self::words).find(|it| !it.is_empty()).unwrap_or_default()
            }
            _ => &[],
        }
    }
}
