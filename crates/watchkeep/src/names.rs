//! The names that a behaviour declares. The interpreter uses their indices, and files the names.

use std::ops::{Deref, Index};
use std::sync::Arc;

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer, damaged};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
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
    Net,
}

const KINDS: usize = Kind::Net as usize + 1;

/// One list of names for each [`Kind`].
#[derive(Debug, Default)]
pub(crate) struct Names(pub [Vec<Arc<str>>; KINDS]);

impl Names {
    #[inline]
    pub fn of(&self, kind: Kind) -> &[Arc<str>] {
        &self.0[kind as usize]
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<u16> {
        self.of(kind).iter().position(|known| **known == *name).map(|index| index as u16)
    }
}

impl<const KIND: usize> Index<Id<KIND>> for Names {
    type Output = Arc<str>;

    fn index(&self, id: Id<KIND>) -> &Arc<str> {
        &self.0[KIND][id.index()]
    }
}

/// An index into the names of one kind. It is saved as the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id<const KIND: usize>(pub u16);

pub(crate) type StateId = Id<{ Kind::State as usize }>;
pub(crate) type PlaceId = Id<{ Kind::Place as usize }>;
pub(crate) type LevelId = Id<{ Kind::Level as usize }>;
pub(crate) type PatternId = Id<{ Kind::Pattern as usize }>;

impl<const KIND: usize> Id<KIND> {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl<const KIND: usize> Field for Id<KIND> {
    fn digest(&self, sum: &mut Checksum) {
        self.0.digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        let name = writer.behavior().program().names[*self].clone();
        writer.encode(&*name);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let (names, name) = (&reader.behavior()?.program().names.0[KIND], reader.decode::<&str>()?);
        let index = names.iter().position(|known| **known == *name);
        index.map(|index| Self(index as u16)).ok_or(damaged("a name"))
    }
}

/// A list with one item for each name of one kind. It is saved as a map from the names.
#[derive(Debug, Default)]
pub(crate) struct ByName<const KIND: usize, List>(pub List);

impl<const KIND: usize, List: Clone> Clone for ByName<KIND, List> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<const KIND: usize, T, List> Field for ByName<KIND, List>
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
                Id::<KIND>(index).save(writer);
                item.save(writer);
            }
        });
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let names = &reader.behavior()?.program().names.0[KIND];
        let mut items = Vec::from_iter(names.iter().map(|_| T::default_value()));
        reader.map(|reader| {
            let id = Id::<KIND>::load(reader)?;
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
