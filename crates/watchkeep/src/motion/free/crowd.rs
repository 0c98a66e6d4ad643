//! The pass that steers all free bodies.

use super::following::{MAX_FRUSTRATION_MICROS, Preference};
use super::neighbors::{Activity, Disc, DiscIndex, Neighbor, Solid};
use super::passages::{self, Request};
use super::{CELL, Floor, SECOND, Steerer, yielding};
use crate::door::Keys;
use crate::grid::Grid;
use crate::id::{AgentId, TargetId};
use crate::math::{Cell, ONE, Point, square_root};
use crate::motion::{BodyDef, Occupancy, StuckCause};
use crate::nav::CellSearch;
use crate::space::Space;

/// A body this near a target touches it.
const TOUCH: i32 = ONE / 16;
/// A body that is pushed looks for a way aside after this long in a corridor, or on open floor.
const YIELDS_IN_CORRIDOR_MICROS: u32 = 50_000;
const YIELDS_IN_OPEN_MICROS: u32 = 2_000_000;
/// A body settles this near one who has arrived at the same goal, and stays while it is this near.
const SETTLE_GAP: i32 = ONE / 4;
const STAY_GAP: i32 = ONE;

/// A steerer, with what the crowd needs to know about its agent.
pub(crate) struct Member {
    pub id: AgentId,
    pub steerer: Box<Steerer>,
    pub position: Point,
    pub body: BodyDef,
    pub speed: u32,
    pub keys: Keys,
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
    preferences: Vec<Preference>,
    index: DiscIndex,
    requests: Vec<Request>,
    /// For each body that has arrived: its goal's cell, and the square of the width that it needs.
    gathered: Vec<(Cell, u64)>,
    taken: Occupancy,
    search: CellSearch,
}

impl FreeCrowd {
    /// Adds an obstacle or a solid target for this tick, and notes where it is.
    pub fn add_solid(
        &mut self,
        position: Point,
        solid: &mut Solid,
        target: Option<TargetId>,
        micros: u32,
    ) {
        let moved = position - solid.last_position.replace(position).unwrap_or(position);
        // A jump is not a velocity.
        let velocity =
            if moved.is_within(CELL) { moved.ratio(SECOND, micros.into()) } else { Point::ZERO };
        self.solids.push(Disc {
            position,
            radius: solid.radius,
            velocity,
            target,
            ..Disc::default()
        });
    }

    /// `sees` tells whether the member at that index has that target in sight.
    pub fn steer(
        &mut self,
        space: &Space,
        grid: &Grid,
        micros: u32,
        sees: impl Fn(&Member, TargetId) -> bool,
    ) {
        let floor_of = |member: &Member| Floor {
            space,
            grid,
            keys: member.keys,
            size: member.body.size(),
            radius: member.body.radius,
        };
        self.discs.clear();
        self.preferences.clear();
        for who in 0..self.members.len() {
            let floor = floor_of(&self.members[who]);
            yielding::update(&mut self.members, who, &floor, micros);
            let (disc, preference) = self.members[who].prepare(&floor, micros);
            self.discs.push(disc);
            self.preferences.push(preference);
        }
        passages::take_turns(&mut self.members, &mut self.discs, &mut self.requests, micros);
        self.rank();
        self.discs.append(&mut self.solids);
        self.index.rebuild(&self.discs, grid);
        self.gathered.clear();

        for who in 0..self.members.len() {
            let (member, disc) = (&self.members[who], self.discs[who]);
            let is_known =
                |other: &Disc, gap| other.target.is_none_or(|it| gap <= TOUCH || sees(member, it));
            let neighbors =
                self.index.find(&self.discs, who, disc.activity == Activity::Moving, is_known);
            self.steer_one(who, &neighbors, &floor_of(member), micros);
        }
        self.name_next_cells(grid);
    }

    #[inline]
    fn steer_one(&mut self, who: usize, neighbors: &[Neighbor], floor: &Floor<'_>, micros: u32) {
        let (disc, preference) = (self.discs[who], self.preferences[who]);
        let is_moving = disc.activity == Activity::Moving;
        let has_settled =
            (is_moving || self.members[who].steerer.has_settled) && self.settles(who, neighbors);
        let member = &mut self.members[who];
        member.steerer.has_settled = has_settled;
        let is_plain = member.steerer.aside.is_none();
        if member.steerer.micros_to_detour == 0
            && is_plain
            && (member.has_bumped() || (is_moving && !neighbors.is_empty()))
        {
            member.plan_detour(who, (&self.discs, &self.index, neighbors), floor, &mut self.search);
        }

        let wanted = if is_moving || member.has_bumped() { disc.preferred } else { Point::ZERO };
        let (mut velocity, mut urge, mut pusher) = (wanted, wanted, None);
        if (!neighbors.is_empty() || member.steerer.must_mind_walls()) && member.speed > 0 {
            let own = std::mem::replace(
                &mut self.discs[who].activity,
                if member.has_bumped() { Activity::Moving } else { disc.activity },
            );
            let decision = member.avoid(who, &self.discs, neighbors, floor, micros);
            (velocity, urge, pusher, self.discs[who].activity) =
                (decision.velocity, decision.urge, decision.pusher, own);
            member.steerer.congestion = decision.congestion;
        } else {
            member.steerer.congestion = 0;
        }
        member.steerer.is_avoiding = !(velocity - wanted).is_within(CELL / 16);
        member.steerer.is_queuing = passages::is_queuing(member, &disc, &self.discs, neighbors);
        member.newly_stuck =
            member.pass_time(preference, disc.activity == Activity::Waiting, micros);
        member.finish(velocity, urge, (wanted, preference.remaining));

        let steerer = &mut member.steerer;
        steerer.inherited = pusher.map(|pusher| self.discs[pusher].priority + 1);
        steerer.pushed_micros = match pusher {
            Some(_) => steerer.pushed_micros.saturating_add(micros),
            None => steerer.pushed_micros.saturating_sub(micros / 4),
        };
        if let Some(pusher) =
            pusher.filter(|_| steerer.aside.as_ref().is_none_or(|aside| aside.is_there))
        {
            let other = &self.discs[pusher];
            let is_against = (!is_moving || disc.preferred.dot(other.urge) <= 0)
                && !disc.shares_goal_with(other);
            let patience = if floor.is_open(steerer.corridor.at) {
                YIELDS_IN_OPEN_MICROS
            } else {
                YIELDS_IN_CORRIDOR_MICROS
            };
            let (has_lost_patience, id) = (steerer.pushed_micros >= patience, member.id);
            let its_aside = self.members.get(pusher).and_then(|it| it.steerer.aside.as_ref());
            let makes_way_for_it =
                its_aside.is_some_and(|it| it.passer == id && !it.leads && !it.is_there);
            if is_against && has_lost_patience && !makes_way_for_it {
                yielding::give_way(
                    &mut self.members,
                    [who, pusher],
                    (&self.discs, &self.index),
                    floor,
                );
            }
        }
    }

    /// Gives each body its priority, once it is known who waits.
    fn rank(&mut self) {
        for (member, (disc, preference)) in
            self.members.iter().zip(self.discs.iter_mut().zip(&self.preferences))
        {
            let steerer = &member.steerer;
            let passage = steerer.passage.filter(|it| it.is_granted).map(|it| it.steps_to_leave);
            let leads = steerer.aside.as_ref().is_some_and(|aside| aside.leads && !aside.is_there);
            let fields = [
                (1, u32::from(!leads)),
                (2, [0, 3, 2, 1][disc.activity as usize]),
                (1, u32::from(steerer.has_been_there)),
                (3, 8 - member.body.size() as u32),
                (9, passage.unwrap_or(u32::MAX)),
                (18, preference.remaining / (CELL / 8)),
                (22, member.id.number()),
                // These last bits count how often a priority has been passed on.
                (8, 0),
            ];
            let own = fields
                .iter()
                .fold(0, |all, &(bits, value)| all << bits | u64::from(value.min((1 << bits) - 1)));
            disc.priority = own.min(steerer.inherited.unwrap_or(u64::MAX));
        }
        // One who makes way goes just before its passer, who may have to step back to let it.
        for (who, member) in self.members.iter().enumerate() {
            if let Some(aside) =
                member.steerer.aside.as_ref().filter(|aside| !aside.leads && !aside.is_there)
                && let Ok(passer) = self.members.binary_search_by_key(&aside.passer, |it| it.id)
            {
                self.discs[who].priority =
                    self.discs[who].priority.min(self.discs[passer].priority.saturating_sub(1));
            }
        }
    }

    /// Whether a body is as near its goal as those who have arrived there allow. They fill a disc.
    fn settles(&mut self, who: usize, neighbors: &[Neighbor]) -> bool {
        let (own, has_settled) = (&self.discs[who], self.members[who].steerer.has_settled);
        let Some(goal) = own.goal.filter(|_| self.members[who].steerer.aside.is_none()) else {
            return false;
        };
        let is_before_it = |neighbor: &Neighbor| {
            let other = &self.discs[neighbor.index];
            // A faster body needs the goal itself, for example to ring an alarm.
            neighbor.gap < if has_settled { STAY_GAP } else { SETTLE_GAP }
                && other.has_arrived
                && other.speed >= own.speed
                && other.shares_goal_with(own)
                && (other.position - goal).length_squared() < (own.position - goal).length_squared()
        };
        if !neighbors.iter().any(is_before_it) {
            return false;
        }
        if self.gathered.is_empty() {
            let arrived = self.discs.iter().filter(|disc| disc.has_arrived);
            self.gathered.extend(
                arrived.filter_map(|it| {
                    Some((it.goal?.cell(), u64::from(it.radius + CELL / 6).pow(2)))
                }),
            );
            self.gathered.sort_unstable();
            self.gathered
                .dedup_by(|next, first| (next.0 == first.0).then(|| first.1 += next.1).is_some());
        }
        let area = self
            .gathered
            .binary_search_by_key(&goal.cell(), |it| it.0)
            .map_or(0, |it| self.gathered[it].1);
        let radius = square_root(area * 6 / 5) + 2 * own.radius + CELL / 4;
        // Walls may leave no room for a disc.
        let cannot_go_on = own.frustration_micros == MAX_FRUSTRATION_MICROS
            && self.members[who].steerer.patience.has_waited();
        has_settled || cannot_go_on || self.preferences[who].remaining <= radius
    }

    /// For a host that steps from cell to cell anyway, no two bodies are given the same cell.
    fn name_next_cells(&mut self, grid: &Grid) {
        self.taken.reset(grid);
        self.members.iter().for_each(|member| self.taken.add(member.position.cell()));
        for (member, disc) in self.members.iter_mut().zip(&self.discs) {
            let (at, here) = (member.steerer.corridor.at, member.position.cell());
            let next = member
                .steerer
                .upcoming()
                .find(|&cell| cell != at)
                .filter(|it| it.manhattan(at) == 1);
            let next = next.map(|next| here.offset(next.x - at.x, next.y - at.y));
            member.steerer.next_cell = next
                .filter(|&cell| disc.activity == Activity::Moving && self.taken.is_empty_at(cell));
            member.steerer.next_cell.into_iter().for_each(|cell| self.taken.add(cell));
        }
    }
}

impl Member {
    /// Does all that needs no other body.
    #[inline]
    fn prepare(&mut self, floor: &Floor<'_>, micros: u32) -> (Disc, Preference) {
        let steerer = &mut *self.steerer;
        steerer.inertia.observe(self.position, micros);
        steerer.micros_to_detour = steerer.micros_to_detour.saturating_sub(micros);
        steerer.firm_micros = steerer.firm_micros.saturating_sub(micros);
        let preference = self.prefer(floor, micros);
        self.note_arrival(micros);
        let steerer = &mut *self.steerer;
        let path = (steerer.corridor.at, steerer.corridor.cells.len() as u32);
        if std::mem::replace(&mut steerer.searched_passage, path) != path {
            self.find_passage(floor);
        }

        let steerer = &*self.steerer;
        let activity = match &steerer.aside {
            _ if self.speed == 0 || self.has_bumped() || steerer.firm_micros > 0 => Activity::Fixed,
            Some(aside) if aside.is_there => Activity::Waiting,
            Some(_) => Activity::Moving,
            None if steerer.has_settled || preference.velocity == Point::ZERO => Activity::Idle,
            None => Activity::Moving,
        };
        // One that is pushed, or makes way, pushes others at once.
        let is_urgent = steerer.inherited.is_some()
            || (steerer.aside.is_some() && activity == Activity::Moving);
        let disc = Disc {
            position: self.position,
            radius: self.body.radius,
            velocity: steerer.inertia.velocity,
            preferred: preference.velocity,
            free_way: preference.free_way,
            urge: steerer.urge,
            priority: 0,
            activity,
            frustration_micros: if is_urgent {
                MAX_FRUSTRATION_MICROS
            } else {
                steerer.patience.frustration_micros
            },
            goal: steerer.corridor.end.map(|(_, goal)| goal),
            has_arrived: steerer.has_arrived,
            speed: self.speed,
            target: None,
        };
        (disc, preference)
    }

    /// Sets the results. `wanted` is the velocity that it would take alone.
    #[inline]
    fn finish(&mut self, velocity: Point, urge: Point, (wanted, remaining): (Point, u32)) {
        (self.velocity, self.steerer.inertia.intent, self.steerer.urge) =
            (velocity, velocity, urge);
        // It does not turn for a last small correction, or when it is pushed back.
        let is_on_its_way =
            wanted != Point::ZERO && (remaining > CELL / 4 || self.steerer.aside.is_some());
        let is_forward = velocity.dot(wanted) > wanted.length_squared() as i64 / 4;
        self.going = is_on_its_way.then_some(if is_forward { velocity } else { wanted });
        self.steerer.heading = self.going.unwrap_or(self.steerer.heading);
    }
}
