//! The pass that steers all free bodies.

use super::decision::{Conflict, Scene};
use super::following::MAX_FRUSTRATION_MICROS;
use super::gathering::Gatherings;
use super::neighbors::{Activity, Disc, DiscIndex, Solid};
use super::passages::{self, Request};
use super::{BodyMap, CELL, SECOND, Steerer, yielding};
use crate::door::Keys;
use crate::grid::Grid;
use crate::id::{AgentId, TargetId};
use crate::math::{Cell, Point};
use crate::memory::Now;
use crate::motion::{BodyDef, Occupancy, StuckCause};
use crate::nav::CellSearch;
use crate::space::Space;
use crate::threads::{Threads, for_each_part, task_length};

/// A body in a queue that has been pushed for this long and does not move is wedged, and pushes those behind it.
const PASSES_PUSH_ON_MICROS: u32 = 1_000_000;

/// A steerer, with what the crowd needs to know about its agent.
pub(crate) struct Member {
    pub id: AgentId,
    pub steerer: Box<Steerer>,
    pub position: Point,
    pub body: BodyDef,
    pub speed: u32,
    pub keys: Keys,
    /// Whether it may be making way, queuing or at a passage. The passes that run on one thread skip
    /// the others, and so need not fetch their steerers from memory.
    pub is_involved: bool,
    /// The next cell of its path, if it is free.
    pub next_cell: Option<Cell>,
    /// The results: its velocity, the direction to face if it is on its way, and any new stuck cause.
    pub velocity: Point,
    pub going: Option<Point>,
    pub newly_stuck: Option<StuckCause>,
}

/// The steerers are moved here for one pass, in the order of their agents.
#[derive(Default)]
pub(crate) struct FreeCrowd {
    pub members: Vec<Member>,
    /// One for each member, and then the obstacles and targets.
    discs: Vec<Disc>,
    solids: Vec<Disc>,
    index: DiscIndex,
    requests: Vec<Request>,
    gatherings: Gatherings,
    /// One list for each task.
    conflicts: Vec<Vec<Conflict>>,
    taken: Occupancy,
    search: CellSearch,
}

impl FreeCrowd {
    /// Allocates the buffers that grow with the map.
    pub fn prepare(&mut self, grid: &Grid, subdivision: u32) {
        self.taken.reset(grid);
        self.search.reset(grid);
        self.index.rebuild(&[], grid, subdivision);
    }

    /// Adds an obstacle or a solid target for this tick, and notes where it is.
    pub fn add_solid(
        &mut self,
        position: Point,
        solid: &mut Solid,
        target: Option<TargetId>,
        (micros, subdivision): (u32, u32),
    ) {
        let moved = position - solid.last_position.replace(position).unwrap_or(position);
        // A jump is not a velocity.
        let velocity = if moved.is_within(CELL * subdivision) {
            moved.ratio(SECOND, micros.into())
        } else {
            Point::ZERO
        };
        self.solids.push(Disc {
            position,
            radius: solid.radius,
            velocity,
            target,
            subdivision,
            ..Disc::default()
        });
    }

    /// `sees` tells whether that member has that target in sight.
    pub fn steer(
        &mut self,
        space: &Space,
        grid: &Grid,
        now: Now,
        threads: &dyn Threads,
        sees: &(dyn Fn(&Member, TargetId) -> bool + Sync),
    ) {
        let micros = now.tick_micros;
        for who in 0..self.members.len() {
            if self.members[who].is_involved {
                let map = self.members[who].body_map(space, grid);
                yielding::update(&mut self.members, who, &map, micros);
            }
        }
        let length = task_length(threads, self.members.len());
        self.discs.resize(self.members.len(), Disc::default());
        for_each_part(
            threads,
            self.members.chunks_mut(length).zip(self.discs.chunks_mut(length)),
            |(members, discs)| {
                for (member, disc) in members.iter_mut().zip(discs) {
                    *disc = member.prepare(&member.body_map(space, grid), micros);
                    disc.priority = member.priority(disc);
                }
            },
        );
        passages::take_turns(&mut self.members, &mut self.discs, &mut self.requests, micros);
        self.rank();
        self.discs.append(&mut self.solids);
        self.index.rebuild(&self.discs, grid, space.subdivision());
        self.gatherings.rebuild(&self.discs);
        for (member, disc) in self.members.iter_mut().zip(&mut self.discs) {
            self.gatherings.spread(member, disc, &member.body_map(space, grid));
        }

        let Self { members, discs, index, gatherings, conflicts, search, .. } = self;
        let scene = Scene { space, grid, discs, index, gatherings, sees, now };
        conflicts.resize_with(conflicts.len().max(members.len().div_ceil(length)), Vec::new);
        for_each_part(
            threads,
            members.chunks_mut(length).enumerate().zip(&mut *conflicts),
            |((part, members), conflicts)| {
                (members.iter_mut().zip(part * length..))
                    .for_each(|(member, who)| member.steer(who, &scene, conflicts));
            },
        );
        for conflict in conflicts.iter_mut().flat_map(|it| it.drain(..)) {
            let (Conflict::Obstructed { who, .. } | Conflict::Pushed { who, .. }) = conflict;
            conflict.resolve(members, &scene, search);
            members[who].find_next_cell();
        }
        self.name_next_cells(grid);
    }

    /// Gives each body its priority, once it is known who waits.
    fn rank(&mut self) {
        for (member, disc) in self.members.iter().zip(&mut self.discs).filter(|it| it.0.is_involved)
        {
            disc.priority = member.priority(disc);
        }
        // One who makes way goes just before its passer, who may have to step back to let it.
        for (who, member) in self.members.iter().enumerate().filter(|it| it.1.is_involved) {
            if let Some(aside) =
                member.steerer.aside.as_ref().filter(|aside| !aside.leads && !aside.is_there)
                && let Ok(passer) = self.members.binary_search_by_key(&aside.passer, |it| it.id)
            {
                self.discs[who].priority =
                    self.discs[who].priority.min(self.discs[passer].priority.saturating_sub(1));
            }
        }
    }

    /// For a host that steps from cell to cell anyway, no two bodies are given the same cell.
    fn name_next_cells(&mut self, grid: &Grid) {
        self.taken.reset(grid);
        self.members.iter().for_each(|member| self.taken.add(member.position.cell()));
        for (member, disc) in self.members.iter_mut().zip(&self.discs) {
            member.next_cell.take_if(|cell| {
                disc.activity != Activity::Moving || !self.taken.is_empty_at(*cell)
            });
            member.next_cell.into_iter().for_each(|cell| self.taken.add(cell));
        }
    }
}

impl Member {
    #[inline]
    pub(super) fn find_next_cell(&mut self) {
        let (at, here) = (self.steerer.corridor.at, self.position.cell());
        let next =
            self.steerer.upcoming().find(|&cell| cell != at).filter(|it| it.manhattan(at) == 1);
        self.next_cell = next.map(|next| here.offset(next.x - at.x, next.y - at.y));
    }

    /// Lower goes first.
    #[inline]
    fn priority(&self, disc: &Disc) -> u64 {
        let steerer = &self.steerer;
        let passage = steerer.passage.filter(|it| it.is_granted).map(|it| it.steps_to_leave);
        let leads = steerer.aside.as_ref().is_some_and(|aside| aside.leads && !aside.is_there);
        let fields = [
            (1, u32::from(!leads)),
            (2, [0, 3, 2, 1][disc.activity as usize]),
            (1, u32::from(steerer.has_been_there)),
            (3, 8 - self.body.size() as u32),
            (9, passage.unwrap_or(u32::MAX)),
            (18, disc.remaining / (CELL / 8)),
            (22, self.id.number()),
            // These last bits count how often a priority has been passed on.
            (8, 0),
        ];
        let own = fields
            .iter()
            .fold(0, |all, &(bits, value)| all << bits | u64::from(value.min((1 << bits) - 1)));
        own.min(steerer.inherited.unwrap_or(u64::MAX))
    }

    #[inline]
    pub(super) fn body_map<'a>(&self, space: &'a Space, grid: &'a Grid) -> BodyMap<'a> {
        BodyMap { space, grid, keys: self.keys, size: self.body.size(), radius: self.body.radius }
    }

    /// Does all that needs no other body.
    #[inline]
    fn prepare(&mut self, map: &BodyMap<'_>, micros: u32) -> Disc {
        let steerer = &mut *self.steerer;
        steerer.inertia.observe(self.position, micros, self.body.subdivision);
        steerer.micros_to_detour = steerer.micros_to_detour.saturating_sub(micros);
        steerer.immovable_micros = steerer.immovable_micros.saturating_sub(micros);
        let preference = self.prefer(map, micros);
        self.note_arrival(micros);
        let steerer = &mut *self.steerer;
        let path = (steerer.corridor.at, steerer.corridor.cells.len() as u32);
        if std::mem::replace(&mut steerer.searched_passage, path) != path {
            self.find_passage(map);
        }

        let steerer = &*self.steerer;
        self.is_involved = steerer.is_involved();
        let activity = match &steerer.aside {
            _ if self.speed == 0 || self.has_bumped() || steerer.immovable_micros > 0 => {
                Activity::Fixed
            }
            Some(aside) if aside.is_there => Activity::Waiting,
            Some(_) => Activity::Moving,
            None if steerer.has_settled || preference.velocity == Point::ZERO => Activity::Idle,
            None => Activity::Moving,
        };
        // One that is pushed, or makes way, pushes others at once.
        let is_urgent = steerer.inherited.is_some()
            || (steerer.aside.is_some() && activity == Activity::Moving);
        let is_wedged = steerer.pushed_micros >= PASSES_PUSH_ON_MICROS
            && steerer.inherited.is_some()
            && steerer.inertia.intent.is_within(self.body.tile() / 16);
        Disc {
            position: self.position,
            radius: self.body.radius,
            velocity: steerer.inertia.velocity,
            preferred: preference.velocity,
            free_way: preference.free_way,
            remaining: preference.remaining,
            pushing_velocity: steerer.pushing_velocity,
            priority: 0,
            activity,
            frustration_micros: if is_urgent {
                MAX_FRUSTRATION_MICROS
            } else {
                steerer.patience.frustration_micros
            },
            goal: if steerer.is_outdated() {
                steerer.wanted
            } else {
                steerer.corridor.end.map(|(_, goal)| goal)
            },
            has_arrived: steerer.has_arrived,
            breaks_jam: steerer.patience.has_waited() && (!steerer.is_in_line || is_wedged),
            speed: self.speed,
            subdivision: self.body.subdivision,
            target: None,
        }
    }
}
