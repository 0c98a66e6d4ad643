//! A grid's links, and the directed edges that searches follow.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::{Floors, Grid, Link};
use crate::door::Keys;
use crate::error::Error;
use crate::id::{LinkId, Slots};
use crate::math::Cell;
use crate::names::NameId;

/// A set of kinds has one bit for each.
const MAX_KINDS: usize = 64;

/// One direction of an open link, between packed cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkEdge {
    pub from: Cell,
    pub to: Cell,
    /// In cells.
    pub cost: u16,
    pub id: LinkId,
    /// The index of its kind among those of the grid.
    kind: Option<u8>,
    key: Option<u8>,
}

/// What decides which doors and links an agent may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Permits {
    pub keys: Keys,
    /// A bit for each of the grid's kinds of link that it does not take.
    pub barred_kinds: u64,
}

impl Permits {
    pub const ALL: Self = Self { keys: Keys(u64::MAX), barred_kinds: 0 };

    pub fn allows(self, edge: &LinkEdge) -> bool {
        edge.key.is_none_or(|key| self.keys.0 >> key & 1 == 1)
            && edge.kind.is_none_or(|kind| self.barred_kinds >> kind & 1 == 0)
    }
}

/// Sorted by the cell that they leave.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LinkEdges(Vec<LinkEdge>);

impl FromIterator<LinkEdge> for LinkEdges {
    fn from_iter<I: IntoIterator<Item = LinkEdge>>(edges: I) -> Self {
        let mut edges = Vec::from_iter(edges);
        edges.sort_unstable();
        Self(edges)
    }
}

impl std::ops::Deref for LinkEdges {
    type Target = [LinkEdge];

    fn deref(&self) -> &[LinkEdge] {
        &self.0
    }
}

impl LinkEdge {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub fn between(self, from: Cell, to: Cell) -> Self {
        Self { from, to, ..self }
    }
}

impl LinkEdges {
    /// The edges that leave the cell, each with its index.
    #[inline]
    pub fn leaving(&self, cell: Cell) -> impl Iterator<Item = (usize, &LinkEdge)> {
        let first = self.partition_point(|edge| edge.from < cell);
        (first..).zip(&self[first..]).take_while(move |(_, edge)| edge.from == cell)
    }

    pub fn reversed(&self) -> Self {
        self.iter().map(|edge| edge.reversed()).collect()
    }
}

/// The regions that these edges lead to from `start`, and that one.
pub(crate) fn linked_regions<'e>(
    start: u32,
    edges: impl IntoIterator<Item = &'e LinkEdge>,
    mut region: impl FnMut(Cell) -> Option<u32>,
) -> BTreeSet<u32> {
    let pairs = edges.into_iter().filter_map(|edge| region(edge.from).zip(region(edge.to)));
    let pairs = BTreeSet::from_iter(pairs.filter(|(from, to)| from != to));
    let (mut reached, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(from) = open.pop() {
        let next = pairs.range((from, 0)..=(from, u32::MAX)).map(|&(_, to)| to);
        open.extend(next.filter(|&to| reached.insert(to)));
    }
    reached
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// Their cells are in the coordinates of their own floors.
    pub(super) all: Slots<Link>,
    /// Built on first use after a change.
    edges: OnceLock<Arc<Edges>>,
}

/// Either end of an edge may have become a wall.
#[derive(Debug)]
pub(crate) struct Edges {
    pub forward: LinkEdges,
    pub backward: LinkEdges,
    /// The cost of these is the distance that sound travels.
    pub audible: LinkEdges,
    pub has_keys: bool,
    /// Sorted.
    kinds: Vec<NameId>,
}

impl Links {
    pub(super) fn new(all: Slots<Link>) -> Self {
        Self { all, edges: OnceLock::new() }
    }

    fn kinds(&self) -> BTreeSet<NameId> {
        let named = self.all.iter().filter(|(_, link)| !link.kind.is_empty());
        named.map(|(_, link)| NameId::of(&link.kind)).collect()
    }

    pub(super) fn are_within_limits(&self) -> bool {
        self.all.iter().count() <= Grid::MAX_LINKS && self.kinds().len() <= MAX_KINDS
    }

    fn find_edges(&self, floors: &Floors) -> Arc<Edges> {
        let (kinds, mut forward, mut audible) =
            (Vec::from_iter(self.kinds()), Vec::new(), Vec::new());
        for (id, link) in self.all.iter().filter(|(_, link)| link.is_open()) {
            let [from, to] = link.ends().map(|(floor, cell)| floors.repack(floor, cell));
            let kind = kinds.binary_search(&NameId::of(&link.kind)).ok().map(|index| index as u8);
            let edge =
                LinkEdge { from, to, cost: link.cost.into(), id: LinkId(id), kind, key: link.key };
            forward
                .extend([edge, edge.reversed()].into_iter().take(2 - usize::from(link.is_one_way)));
            let heard = link.muffling.map(|cells| LinkEdge { cost: 1 + u16::from(cells), ..edge });
            audible.extend(heard.into_iter().flat_map(|edge| [edge, edge.reversed()]));
        }
        let (forward, audible) = (LinkEdges::from_iter(forward), LinkEdges::from_iter(audible));
        let has_keys = forward.iter().any(|edge| edge.key.is_some());
        Arc::new(Edges { backward: forward.reversed(), forward, audible, has_keys, kinds })
    }
}

impl Edges {
    /// `kinds` are those that a behaviour takes, or `None` for all.
    pub fn permits(&self, keys: Keys, kinds: Option<&[NameId]>) -> Permits {
        let is_barred = |kind| kinds.is_some_and(|kinds| !kinds.contains(kind));
        let barred = self.kinds.iter().enumerate().filter(|(_, kind)| is_barred(kind));
        Permits { keys, barred_kinds: barred.map(|(index, _)| 1 << index).sum() }
    }
}

impl Grid {
    /// The most links that a grid, or all the floors of a world, may have. They may be of 64 kinds.
    pub const MAX_LINKS: usize = 4096;

    /// Joins two cells of floor. [`Grid::can_reach`] follows the link, and so does every search on
    /// this grid but the classic [`AStar`](crate::AStar). Only agents heed its key and its kind.
    ///
    /// It is of no use while one of its cells is a wall.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`] or [`Error::InWall`] for a cell, [`Error::LinkToItself`],
    /// [`Error::NoFloor`], [`Error::OutOfRange`] for its cost or key, [`Error::InvalidName`] for its
    /// kind, and [`Error::TooMany`].
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, Error> {
        self.check_link(&link)?;
        Ok(LinkId(self.links_mut().insert(link)?))
    }

    /// Opens or shuts a link.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_link_open(&mut self, id: LinkId, is_open: bool) -> Result<(), Error> {
        self.link(id).ok_or(Error::StaleId)?;
        self.links_mut().get_mut(id.0)?.is_shut = !is_open;
        Ok(())
    }

    /// Removes a link.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_link(&mut self, id: LinkId) -> Result<(), Error> {
        self.link(id).ok_or(Error::StaleId)?;
        self.links_mut().remove(id.0)
    }

    /// The link with that id, unless it has been removed.
    pub fn link(&self, id: LinkId) -> Option<&Link> {
        self.links.as_ref()?.all.get(id.0).ok()
    }

    /// Every link, in the order of their ids.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.links.iter().flat_map(|links| links.all.iter()).map(|(key, link)| (LinkId(key), link))
    }

    /// `None` if it has never had a link.
    #[inline]
    pub(crate) fn link_edges(&self) -> Option<&Edges> {
        let links = self.links.as_ref()?;
        Some(links.edges.get_or_init(|| links.find_edges(&self.floors)))
    }

    /// Takes the links of another grid, and shuts those that the permits do not allow.
    pub(crate) fn copy_links(&mut self, other: &Self, permits: Permits) {
        self.links.clone_from(&other.links);
        let edges = other.link_edges().into_iter().flat_map(|edges| edges.forward.iter());
        edges
            .filter(|edge| !permits.allows(edge))
            .for_each(|edge| _ = self.set_link_open(edge.id, false));
    }

    pub(crate) fn check_link(&self, link: &Link) -> Result<(), Error> {
        link.check()?;
        for (floor, cell) in link.ends() {
            self.require_walkable_on(floor, cell)?;
        }
        let is_new_kind = !link.kind.is_empty() && self.links().all(|(_, it)| it.kind != link.kind);
        if self.links().count() == Self::MAX_LINKS {
            Err(Error::TooMany { what: "links", limit: Self::MAX_LINKS })
        } else if is_new_kind && self.links.as_ref().is_some_and(|it| it.kinds().len() == MAX_KINDS)
        {
            Err(Error::TooMany { what: "kinds of link", limit: MAX_KINDS })
        } else {
            Ok(())
        }
    }

    pub(super) fn links_mut(&mut self) -> &mut Slots<Link> {
        let links = Arc::make_mut(self.links.get_or_insert_default());
        links.edges.take();
        &mut links.all
    }
}
