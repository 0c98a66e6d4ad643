//! The names that a behaviour declares. The interpreter uses their indices, and files the names.

use std::num::NonZeroU64;
use std::ops::{Deref, Index};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer, damaged, field_as};

/// The most names that a behaviour may have in one namespace, and the most kinds in a world.
pub(crate) const MAX_NAMES: usize = 1000;
/// In characters.
pub(crate) const MAX_NAME_LENGTH: usize = 64;

/// A name as a number: a hash of its text, which is the same in every world, run and release.
///
/// Make one once, and then use it in each tick in place of the name of a
/// [signal](crate::World::set_agent_signal_by_id) or a [place](crate::World::set_agent_place_by_id),
/// or to tell the [kind](crate::Stimulus::named_kind) of what an agent noticed.
#[doc(alias("hashed string", "key", "handle"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameId(NonZeroU64);

impl NameId {
    /// The id of that name.
    pub fn of(name: &str) -> Self {
        Self(NonZeroU64::new(xxh3_64(name.as_bytes())).unwrap_or(NonZeroU64::MIN))
    }

    /// The error for an id that names nothing in a behaviour. Its text is not known.
    pub(crate) fn unknown(self, kind: &'static str) -> Error {
        Error::UnknownName { kind, name: format!("{self:?}") }
    }
}

field_as!(
    NameId as u64,
    save = |id| id.0.get(),
    load = |bits| NonZeroU64::new(bits).map(NameId).ok_or(damaged("a name"))
);

/// A name that the host gave. Unlike an `Arc<str>` it is not put in the file's table of names,
/// since every agent may have a different one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label(pub Arc<str>);

field_as!(
    Label as String,
    save = |label| label.0.to_string(),
    load = |text| Label::new("name", &text).ok().flatten().ok_or(damaged("a name"))
);

impl Label {
    /// An empty text gives `None`. `what` names it in the error.
    pub fn new(what: &'static str, text: &str) -> Result<Option<Self>, Error> {
        check_name(what, text).map(|()| (!text.is_empty()).then(|| Self(text.into())))
    }
}

pub(crate) fn check_name(what: &'static str, text: &str) -> Result<(), Error> {
    if text.chars().nth(MAX_NAME_LENGTH).is_none() && !text.chars().any(char::is_control) {
        return Ok(());
    }
    Err(Error::InvalidName { what, name: text.chars().take(2 * MAX_NAME_LENGTH).collect() })
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Namespace {
    State,
    Place,
    Timer,
    Signal,
    /// A number that an action keeps for itself. Using the action declares it.
    Variable,
    /// A level of suspicion.
    Level,
    SharedRules,
    Pattern,
    /// A way to score positions.
    Position,
    Token,
    Net,
}

impl Namespace {
    /// What errors and the schema call such a name.
    pub fn noun(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Place => "place",
            Self::Timer => "timer",
            Self::Signal => "signal",
            Self::Variable => "variable",
            Self::Level => "level",
            Self::SharedRules => "shared list",
            Self::Pattern => "pattern",
            Self::Net => "net",
            Self::Position => "position",
            Self::Token => "token",
        }
    }
}

const NAMESPACES: usize = Namespace::Net as usize + 1;

/// One list of names for each [`Namespace`].
#[derive(Debug, Default)]
pub(crate) struct Names(pub [Vec<Arc<str>>; NAMESPACES]);

impl Names {
    #[inline]
    pub fn of(&self, kind: Namespace) -> &[Arc<str>] {
        &self.0[kind as usize]
    }

    pub fn find(&self, kind: Namespace, name: &str) -> Option<u16> {
        self.of(kind).iter().position(|known| **known == *name).map(|index| index as u16)
    }

    /// The id here of the name that has `id` in `other`.
    pub fn translate<const SPACE: usize>(&self, other: &Self, id: Id<SPACE>) -> Option<Id<SPACE>> {
        self.0[SPACE].iter().position(|name| *name == other[id]).map(|index| Id(index as u16))
    }
}

impl<const SPACE: usize> Index<Id<SPACE>> for Names {
    type Output = Arc<str>;

    fn index(&self, id: Id<SPACE>) -> &Arc<str> {
        &self.0[SPACE][id.index()]
    }
}

/// An index into the names of one kind. It is saved as the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id<const SPACE: usize>(pub u16);

pub(crate) type StateId = Id<{ Namespace::State as usize }>;
pub(crate) type PlaceId = Id<{ Namespace::Place as usize }>;
pub(crate) type LevelId = Id<{ Namespace::Level as usize }>;
pub(crate) type PatternId = Id<{ Namespace::Pattern as usize }>;
pub(crate) type PositionId = Id<{ Namespace::Position as usize }>;
pub(crate) type TokenId = Id<{ Namespace::Token as usize }>;

impl<const SPACE: usize> Id<SPACE> {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl<const SPACE: usize> Field for Id<SPACE> {
    fn digest(&self, sum: &mut Checksum) {
        self.0.digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        let name = writer.behavior().program().names[*self].clone();
        writer.encode(&*name);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let (names, name) =
            (&reader.behavior()?.program().names.0[SPACE], reader.decode::<&str>()?);
        let index = names.iter().position(|known| **known == *name);
        index.map(|index| Self(index as u16)).ok_or(damaged("a name"))
    }
}

/// A list with one item for each name of one kind. It is saved as a map from the names.
#[derive(Debug, Default)]
pub(crate) struct ByName<const SPACE: usize, List>(pub List);

impl<const SPACE: usize, List: Clone> Clone for ByName<SPACE, List> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<const SPACE: usize, T, List> Field for ByName<SPACE, List>
where
    T: Field,
    List: Deref<Target = [T]> + From<Vec<T>> + Field,
{
    fn digest(&self, sum: &mut Checksum) {
        self.0.digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        writer.map(|writer| {
            for (item, index) in self.0.iter().zip(0..) {
                Id::<SPACE>(index).save(writer);
                item.save(writer);
            }
        });
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let names = &reader.behavior()?.program().names.0[SPACE];
        reader.allowance.spend_on::<Option<T>>(names.len())?;
        let mut items = Vec::from_iter(names.iter().map(|_| T::default_value()));
        reader.map(|reader| {
            let id = Id::<SPACE>::load(reader)?;
            T::load(reader).map(|item| items[id.index()] = Some(item))
        })?;
        let items = items.into_iter().collect::<Option<Vec<_>>>();
        items.map(|items| Self(items.into())).ok_or(damaged("a list of names"))
    }

    fn is_default(&self) -> bool {
        self.0.is_empty()
    }

    fn default_value() -> Option<Self> {
        Some(Self(Vec::new().into()))
    }
}
