//! Kinds and teams: what a thing is, and how an observer stands toward it.

use std::sync::Arc;

use crate::error::Error;
use crate::format::{field_as, require, variants};
use crate::names::{Label, MAX_NAMES, NameId, check_name};
use crate::trail::TrailSense;
use crate::zone::Disguise;

/// How the members of two teams treat each other.
#[doc(alias("faction", "affiliation", "attitude"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// They are threats to each other: seeing one raises suspicion and leaves a lead.
    Hostile,
    /// They hear each other's noises, but see each other only where a rule asks for it.
    Neutral,
    /// They ignore each other's noises, and see each other only where a rule asks for it.
    Friendly,
}

variants!(Relation { Hostile = 0, Neutral = 1, Friendly = 2 });

/// The relations that the host has set, sorted by their two teams, the lower first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relations(Arc<Vec<((u32, u32), Relation)>>);

field_as!(
    Relations as Vec<((u32, u32), Relation)>,
    save = |relations| relations.0.to_vec(),
    load = |list| {
        require(list.is_sorted_by(|a, b| a.0 < b.0), "the order of the teams")?;
        Ok(Relations(Arc::new(list)))
    }
);

impl Relations {
    const MAX: usize = 100_000;

    pub fn set(&mut self, one: u32, other: u32, relation: Relation) -> Result<(), Error> {
        match self.find(one, other) {
            Ok(index) => Arc::make_mut(&mut self.0)[index].1 = relation,
            Err(_) if self.0.len() >= Self::MAX => {
                return Err(Error::TooMany {
                    what: "pairs of teams with a relation",
                    limit: Self::MAX,
                });
            }
            Err(index) => {
                let teams = (one.min(other), one.max(other));
                Arc::make_mut(&mut self.0).insert(index, (teams, relation));
            }
        }
        Ok(())
    }

    /// `None` for different teams whose relation the host has not set, and for a thing with no team.
    #[inline]
    pub fn between(&self, own: u32, other: Option<u32>) -> Option<Relation> {
        let stated = self.find(own, other?).ok().map(|index| self.0[index].1);
        stated.or((other == Some(own)).then_some(Relation::Friendly))
    }

    pub fn has_enemies(&self) -> bool {
        self.0.iter().any(|&(_, relation)| relation == Relation::Hostile)
    }

    #[inline]
    fn find(&self, one: u32, other: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(one.min(other), one.max(other)), |&(teams, _)| teams)
    }
}

/// The text of each kind that the host has used, sorted by id.
#[derive(Clone, Debug, Default)]
pub(crate) struct KindNames(Arc<Vec<(NameId, Label)>>);

field_as!(
    KindNames as Vec<Label>,
    save = |names| names.0.iter().map(|(_, name)| name.clone()).collect(),
    load = |list| {
        let mut names = KindNames::default();
        require(list.iter().all(|name| names.add(&name.0).is_ok()), "the number of kinds")?;
        Ok(names)
    }
);

impl KindNames {
    /// An empty text is no kind. Call this after the other checks of a call, since it changes state.
    pub fn add(&mut self, text: &str) -> Result<Option<NameId>, Error> {
        if text.is_empty() {
            return Ok(None);
        }
        let id = NameId::of(text);
        if let Err(index) = self.0.binary_search_by_key(&id, |&(id, _)| id) {
            check_name("kind", text)?;
            if self.0.len() == MAX_NAMES {
                return Err(Error::TooMany { what: "kinds in a world", limit: MAX_NAMES });
            }
            Arc::make_mut(&mut self.0).insert(index, (id, Label(text.into())));
        }
        Ok(Some(id))
    }

    pub fn text(&self, kind: NameId) -> Option<&str> {
        Some(&self.0[self.0.binary_search_by_key(&kind, |&(id, _)| id).ok()?].1.0)
    }
}

/// One `[kinds.NAME]` table of a behaviour. Where it gives no value, that of its sense applies.
#[derive(Debug)]
pub(crate) struct KindDef {
    pub id: NameId,
    /// In millionths of a point: for each second in sight of a threat, and otherwise at once.
    pub suspicion: Option<u32>,
    pub ceiling: Option<u32>,
    pub importance: Option<u32>,
    pub is_noticed_once: bool,
    pub can_threaten: bool,
    pub needs_light: bool,
    pub disguise: Option<Disguise>,
    pub trail: Option<TrailSense>,
}

/// The value of a condition on kinds, such as `sees = { kind = "body" }`.
#[derive(Debug, PartialEq)]
pub(crate) struct Filter {
    /// Any of these, or with none any kind.
    pub kinds: Vec<NameId>,
    pub relation: Option<Relation>,
}

impl Filter {
    pub fn has_kind(&self, kind: Option<NameId>) -> bool {
        self.kinds.is_empty() || kind.is_some_and(|kind| self.kinds.contains(&kind))
    }

    pub fn matches(&self, kind: Option<NameId>, relation: Relation) -> bool {
        self.has_kind(kind) && self.relation.is_none_or(|wanted| wanted == relation)
    }
}

/// What seeing something means to an observer. Sightings are sorted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Significance {
    /// It counts only for the conditions that ask for its kind or team.
    Bystander,
    /// It is noticed once, and then raises suspicion and leaves a lead.
    Evidence,
    Threat,
}

/// All that a behaviour says about kinds.
#[derive(Debug, Default)]
pub(crate) struct Kinds {
    pub defs: Vec<KindDef>,
    pub filters: Vec<Filter>,
}

impl Kinds {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.defs.is_empty() && self.filters.is_empty()
    }

    #[inline]
    pub fn def(&self, kind: Option<NameId>) -> Option<&KindDef> {
        kind.and_then(|kind| self.defs.iter().find(|def| def.id == kind))
    }

    pub fn is_disguise(&self, kind: Option<NameId>) -> bool {
        self.def(kind).is_some_and(|def| def.disguise.is_some())
    }

    /// `None` if the observer has no reason to look at such a thing.
    #[inline]
    pub fn significance(
        &self,
        kind: Option<NameId>,
        relation: Relation,
        is_enabled: bool,
        passes: impl FnOnce(&Disguise) -> bool,
    ) -> Option<Significance> {
        let def = self.def(kind);
        if def.is_some_and(|def| def.is_noticed_once) {
            Some(Significance::Evidence)
        } else if relation == Relation::Hostile
            && is_enabled
            && def.is_none_or(|it| it.can_threaten && !it.disguise.as_ref().is_some_and(passes))
        {
            Some(Significance::Threat)
        } else {
            let is_asked_for = self.filters.iter().any(|filter| filter.matches(kind, relation));
            is_asked_for.then_some(Significance::Bystander)
        }
    }
}
