//! All that a world has prepared for finding paths.
//!
//! Each part is built, or updated to match the map, when it is next used. That is safe because no
//! answer, and no count of work, depends on a part's history.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::task::Poll;

use super::access::Access;
use super::heading::{DIAGONAL, Heading, STRAIGHT};
use super::index::Admission;
use super::keyed::KeyedFinders;
use super::resumable::{ResumableSearch, ResumableWavefront};
use super::shared_index::SharedIndex;
use super::{Mover, Path, Pathfinder};
use crate::checksum::Checksum;
use crate::door::Keys;
use crate::format::{Field, record, require};
use crate::grid::{Grid, LinkEdge, Permits, linked_regions};
use crate::math::Cell;
use crate::space::Space;
use crate::work::Work;

/// The work of taking up a path, and the cells of it that add one unit more.
const PATH_WORK: u64 = 80;
const CELLS_PER_UNIT: u64 = 2;
/// It forgets where links lead when it knows that for this many travelers and components.
const MAX_LINKED: usize = 4096;
/// An estimate cannot pause, so it may overspend by this much.
const ESTIMATE_OVERDRAFT: u64 = 12_000;

record! {
    /// What decides where an agent can walk.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Traveler {
        pub is_diagonal: bool = 1,
        /// Its width in cells.
        pub size: u8 = 2,
        pub keys: Keys = 3,
        pub barred_kinds: u64 = 4,
    }
    on_load = |it, _| require((1..=8).contains(&it.size), "a search");
}

impl Traveler {
    /// Keys make no difference while nothing is locked.
    pub fn new(space: &Space, is_diagonal: bool, size: i32, permits: Permits) -> Self {
        let needs_keys =
            space.has_locks() || space.link_edges().is_some_and(|edges| edges.has_keys);
        let Permits { keys, barred_kinds } = permits;
        Self {
            is_diagonal,
            size: size as u8,
            keys: if needs_keys { keys } else { Keys(0) },
            barred_kinds,
        }
    }

    pub fn permits(self) -> Permits {
        Permits { keys: self.keys, barred_kinds: self.barred_kinds }
    }

    pub fn mover(self) -> Mover {
        let mover = if self.is_diagonal { Mover::EIGHT_WAY } else { Mover::FOUR_WAY };
        mover.with_size(self.size.into()).unwrap_or(mover)
    }

    pub fn is_admitted(self, space: &Space, anchor: Cell) -> bool {
        space.admits_body(anchor, self.size.into(), self.keys)
    }
}

/// A search, and how far it has got.
pub(crate) struct Query<'a> {
    pub space: &'a Space,
    pub traveler: Traveler,
    pub start: Cell,
    pub goal: Cell,
    pub progress: &'a mut u32,
    /// One that may not pause has buffers of its own, and may overspend.
    pub may_pause: bool,
}

impl Query<'_> {
    fn id(&self, start: Option<Cell>) -> Option<u64> {
        self.may_pause.then(|| {
            let sum = &mut Checksum::default();
            ((self.space.layout(), self.traveler), (start, self.goal)).digest(sum);
            sum.finish()
        })
    }

    fn overdraft(&self) -> u64 {
        if self.may_pause { 0 } else { ESTIMATE_OVERDRAFT }
    }
}

/// Clones share what has been prepared, until one of them follows an edit.
#[derive(Default)]
pub(crate) struct PathfinderCache {
    access: Vec<Arc<Access>>,
    indexes: Vec<Arc<SharedIndex>>,
    keyed: KeyedFinders,
    /// The size of the grid that all this was prepared for.
    size: (u32, u32),
    /// For one layout, the components that links lead to from some others.
    linked: (u64, BTreeMap<(Traveler, u32), BTreeSet<u32>>),
    /// For searches that may not pause, and for those that may.
    buffers: [(ResumableSearch, ResumableWavefront); 2],
}

impl PathfinderCache {
    /// Does now what the first searches of this traveler would.
    pub fn prepare(&mut self, space: &Space, traveler: Traveler) {
        let Some((grid, index)) = space.terrain().zip(self.index_for(space, traveler)) else {
            return;
        };
        for (search, field) in &mut self.buffers {
            search.prepare(&self.indexes[index].index);
            field.prepare(grid.size());
        }
    }

    /// The number of the part of the map that the traveler can walk to from there, if it fits there.
    #[inline]
    pub fn component(&mut self, space: &Space, traveler: Traveler, anchor: Cell) -> Option<u32> {
        let (grid, size, keys) = (self.grid_of(space)?, traveler.size.into(), traveler.keys);
        if size == 1 && !space.has_locks() {
            return grid.region(anchor);
        }
        let index = self.access.iter().position(|it| it.size == size).unwrap_or_else(|| {
            self.access.push(Arc::new(Access::new(space, grid, size)));
            self.access.len() - 1
        });
        let access = &mut self.access[index];
        if !access.is_for(space) {
            Arc::make_mut(access).update(space, grid);
        }
        if !access.has_joined(keys) {
            Arc::make_mut(access).join(keys);
        }
        access.component(keys, anchor)
    }

    pub fn can_reach(&mut self, space: &Space, traveler: Traveler, from: Cell, to: Cell) -> bool {
        let [here, there] = [from, to].map(|cell| self.component(space, traveler, cell));
        here.zip(there).is_some_and(|(here, there)| self.leads_to(space, traveler, here, there))
    }

    /// Whether the traveler can get from one component to another, by links if they differ.
    #[inline]
    pub fn leads_to(&mut self, space: &Space, traveler: Traveler, from: u32, to: u32) -> bool {
        let Some(grid) = space.terrain().filter(|grid| from != to && grid.link_edges().is_some())
        else {
            return from == to;
        };
        if self.linked.0 != space.layout() || self.linked.1.len() == MAX_LINKED {
            self.linked = (space.layout(), BTreeMap::new());
        }
        if !self.linked.1.contains_key(&(traveler, from)) {
            let links = traveler.mover().place_links(grid);
            let allowed = links.iter().filter(|link| traveler.permits().allows(link));
            let reached =
                linked_regions(from, allowed, |cell| self.component(space, traveler, cell));
            self.linked.1.insert((traveler, from), reached);
        }
        self.linked.1[&(traveler, from)].contains(&to)
    }

    /// From inside a wall, nothing counts as out of reach.
    pub fn is_out_of_reach(
        &mut self,
        space: &Space,
        permits: Permits,
        from: Cell,
        to: Cell,
    ) -> bool {
        let traveler = Traveler::new(space, false, 1, permits);
        let Some(here) = self.component(space, traveler, from) else { return false };
        self.component(space, traveler, to)
            .is_none_or(|there| !self.leads_to(space, traveler, here, there))
    }

    /// Follows that share of the edits to the map in each index, from 0 to 1.
    pub fn repair(&mut self, space: &Space, share: f64) {
        self.grid_of(space);
        (0..self.indexes.len()).for_each(|index| self.repair_index(index, space, share));
    }

    /// Goes on toward the shortest path, whatever its floor costs. The goal must be within reach.
    pub fn shortest(&mut self, query: Query<'_>, work: &mut Work) -> Poll<Option<Path>> {
        let Query { space, traveler, start, goal, .. } = query;
        let Some(index) = self.index_for(space, traveler) else { return Poll::Ready(None) };
        let (index, id) = (&self.indexes[index].index, query.id(Some(start)));
        if ![start, goal].iter().all(|&cell| index.walkability.region(cell).is_some()) {
            return Poll::Ready(None);
        }
        let (search, overdraft) =
            (&mut self.buffers[usize::from(query.may_pause)].0, query.overdraft());
        let admits = |anchor| traveler.is_admitted(space, anchor);
        let admission =
            Admission { admits: &admits, allows: &|link| traveler.permits().allows(link) };
        let path =
            search.run((id, index), [start, goal], admission, query.progress, (work, overdraft));
        charge(path, work)
    }

    /// Goes on toward the cheapest path. It searches outward from the goal, so one search serves
    /// any number of starts.
    pub fn cheapest(&mut self, query: Query<'_>, work: &mut Work) -> Poll<Option<Path>> {
        let Query { space, traveler, start, goal, .. } = query;
        let Some((grid, index)) = space.terrain().zip(self.index_for(space, traveler)) else {
            return Poll::Ready(None);
        };
        let (shared, mover) = (&self.indexes[index], traveler.mover());
        let walkability = &shared.index.walkability;
        if walkability.region(goal).is_none() {
            return Poll::Ready(None);
        }
        let (field, overdraft) =
            (&mut self.buffers[usize::from(query.may_pause)].1, query.overdraft());
        field.select(query.id(None), grid.size(), goal);
        let (has_locks, admits) = (space.has_locks(), |anchor| traveler.is_admitted(space, anchor));
        let steps = |cell| {
            let steps = walkability.steps(cell).and(mover.headings());
            let is_allowed =
                |heading: Heading| super::is_step_allowed(cell, heading.walk(cell, 1), admits);
            let steps = if has_locks && walkability.is_portal(cell) {
                steps.filter(is_allowed)
            } else {
                steps
            };
            // The agent walks the other way, so it pays for the cell that the search leaves.
            let cost = u32::from(grid.cost_at(walkability.index(cell)));
            (steps, [cost * STRAIGHT, cost * DIAGONAL])
        };
        let cost = field.reach(start, query.progress, (work, overdraft), |it| {
            let ring = it.expand(u64::MAX, steps, |_, _, _| 0)?;
            let is_allowed = |link: &LinkEdge| traveler.permits().allows(link) && admits(link.to);
            it.cross_links(ring, u64::MAX, &shared.backward_links, |link| {
                is_allowed(link).then_some(0)
            });
            Some(ring)
        });
        let next = |cell| Some((field.wavefront.parent(cell)?, field.wavefront.link_to(cell)));
        let path = |cost: u64| Path {
            cost: cost as f64 / f64::from(STRAIGHT),
            ..Path::trace(start, false, grid, next)
        };
        charge(cost.map(|cost| cost.map(path)), work)
    }

    /// For movement by cells, which keeps a pathfinder for each set of keys.
    pub fn finder(
        &mut self,
        space: &Space,
        is_diagonal: bool,
        permits: Permits,
    ) -> Option<&mut Pathfinder> {
        self.grid_of(space)?;
        let traveler = Traveler::new(space, is_diagonal, 1, permits);
        self.keyed.finder(space, traveler.mover(), traveler.permits())
    }

    /// The map's grid. A new floor changes its size, and then nothing that was prepared is of use.
    #[inline]
    fn grid_of<'s>(&mut self, space: &'s Space) -> Option<&'s Grid> {
        let grid = space.terrain()?;
        if self.size != grid.size() {
            *self = Self { size: grid.size(), ..Self::default() };
        }
        Some(grid)
    }

    fn index_for(&mut self, space: &Space, traveler: Traveler) -> Option<usize> {
        let (grid, mover) = (self.grid_of(space)?, traveler.mover());
        let index = self.indexes.iter().position(|it| it.mover() == mover).unwrap_or_else(|| {
            self.indexes.push(Arc::new(SharedIndex::new(space, grid, mover)));
            self.indexes.len() - 1
        });
        self.repair_index(index, space, 1.0);
        Some(index)
    }

    fn repair_index(&mut self, index: usize, space: &Space, share: f64) {
        if let Some(grid) = space.terrain().filter(|_| !self.indexes[index].is_for(space)) {
            Arc::make_mut(&mut self.indexes[index]).repair(space, grid, share);
            self.buffers.iter_mut().for_each(|(search, _)| search.forget());
        }
    }
}

fn charge(path: Poll<Option<Path>>, work: &mut Work) -> Poll<Option<Path>> {
    if let Poll::Ready(Some(path)) = &path {
        work.spend(PATH_WORK + path.cells.len() as u64 / CELLS_PER_UNIT);
    }
    path
}

impl Clone for PathfinderCache {
    fn clone(&self) -> Self {
        let Self { access, indexes, keyed, size, linked: _, buffers: _ } = self;
        Self {
            size: *size,
            access: access.clone(),
            indexes: indexes.clone(),
            keyed: keyed.clone(),
            ..Self::default()
        }
    }
}
