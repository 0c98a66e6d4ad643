//! One search, by members of a squad that can communicate with each other.

use super::report::Group;
use super::{Member, MemberStatus, SquadContext, SquadDef, UPDATE_SLOTS};
use crate::door::Keys;
use crate::format::record;
use crate::grid::{Permits, set_bits};
use crate::math::{Cell, ONE, Point};
use crate::nav::Reach;
use crate::search::{Opener, SearchMap, SearchPlan, Searcher, Walkable};
use crate::stimulus::{Stimulus, StimulusKind};

/// How often the cells that the hunters see are cleared from the map.
const LOOK_MICROS: u32 = 200_000;
/// The longest time between plans. Planning at every look finds the target no sooner.
const PLAN_MICROS: u32 = 600_000;

/// No hunt ends sooner, because a chase can clear the map before the next report renews it.
const MIN_DURATION_MICROS: u32 = 2_000_000;
/// A tip may be inexact. If it is ruled out before the map has spread this far, the
/// map starts again, and spreads by `WIDENING_STEPS` more than it had.
const MAX_REACH_TO_WIDEN: u32 = 24;
const WIDENING_STEPS: u32 = 16;
/// A hunter that sees the target is sent to the alarm only if that saves this many steps.
const WITNESS_STEPS: f64 = 15.0;
/// However long a tick is, the map spreads by no more steps in it.
const MAX_STEPS_PER_TICK: u64 = 32;
/// About the work of one hunter's look.
const LOOK_WORK: u64 = 150;
/// The length of one step, as a fixed-point speed times microseconds.
const STEP: u64 = ONE as u64 * 1_000_000;

record! {
    #[derive(Clone, Debug)]
    pub(super) struct Hunt {
        /// Never empty between ticks. The hunt uses the `[squad]` settings of the first hunter.
        pub hunters: Group = 1,
        pub clue: Stimulus = 2,
        pub map: SearchMap = 3,
        pub has_sent_for_alarm: bool = 4,
        /// Whether paths must be planned at once, because the hunters or the walls have changed.
        pub needs_plan: bool = 5,
        /// The layout and the hunters' keys for which the map's area was built.
        built_for: (u64, Keys) = 6,
        /// How far the target may have moved beyond what the map shows, in the unit of `STEP`.
        pending_distance: u64 = 7,
        micros_to_look: u32 = 8,
        micros_to_plan: u32 = 9,
        has_widened: bool = 10,
    }
}

impl Hunt {
    pub fn new(
        clue: Stimulus,
        hunters: Group,
        update_slot: u32,
        statuses: &[MemberStatus],
        context: &mut SquadContext,
    ) -> Self {
        let (def, keys) =
            (statuses[hunters.trailing_zeros() as usize].def, keys_of(hunters, statuses));
        let (space, age) = (context.space, context.now.micros_since(clue.tick));

        let walkable = &mut walkable(hunters, statuses, context, keys);
        let mut map = SearchMap::begin(clue.cell, def.range, def.foresight, walkable);
        clue.hiding_place.into_iter().for_each(|spot| map.saw_enter(spot, walkable));
        context.work.spend(walkable.work());
        Self {
            hunters,
            clue,
            map,
            has_sent_for_alarm: false,
            needs_plan: true,
            built_for: (space.layout(), keys),
            // It starts one step ahead, because the target was last seen at the edge of sight.
            pending_distance: age
                .saturating_mul(def.target_speed.into())
                .saturating_add(STEP + STEP / u64::from(UPDATE_SLOTS) * u64::from(update_slot)),
            micros_to_look: LOOK_MICROS - LOOK_MICROS / UPDATE_SLOTS * update_slot,
            micros_to_plan: 0,
            has_widened: false,
        }
    }

    /// Lets the target have moved for this much longer.
    pub fn give_head_start(&mut self, micros: u32, statuses: &[MemberStatus]) {
        let speed = statuses[self.hunters.trailing_zeros() as usize].def.target_speed;
        self.pending_distance =
            self.pending_distance.saturating_add(u64::from(speed) * u64::from(micros));
    }

    /// Advances its timers over the ticks that its squad had to skip.
    pub fn make_up_for(&mut self, micros: u32, statuses: &[MemberStatus]) {
        self.give_head_start(micros, statuses);
        self.micros_to_plan = self.micros_to_plan.saturating_sub(micros);
        self.micros_to_look = self.micros_to_look.saturating_sub(micros);
    }

    /// Searches farther out if the hunters can see that nobody is where a tip said.
    fn widen(&mut self, def: &SquadDef, statuses: &[MemberStatus], context: &mut SquadContext) {
        let reach = self.map.reach();
        let is_tip = self.clue.kind == StimulusKind::Sighting && self.clue.subject().is_none();
        if self.has_widened
            || !is_tip
            || reach > MAX_REACH_TO_WIDEN
            || !self.map.is_searched(def.thoroughness)
        {
            return;
        }
        let walkable = &mut walkable(self.hunters, statuses, context, self.built_for.1);
        self.map = SearchMap::begin(self.clue.cell, def.range, def.foresight, walkable);
        (0..reach + WIDENING_STEPS).for_each(|_| self.map.step(std::iter::empty(), walkable));
        context.work.spend(
            u64::from(reach + WIDENING_STEPS) * self.step_work(context) / 2 + walkable.work(),
        );
        (self.has_widened, self.needs_plan) = (true, true);
    }

    /// Advances its timers and clears what the hunters see. Returns whether the hunt goes on.
    pub fn pass_time(&mut self, statuses: &[MemberStatus], context: &mut SquadContext) -> bool {
        let Some(def) = set_bits(self.hunters).next().map(|first| statuses[first].def) else {
            return false;
        };
        let (micros, age) = (context.now.tick_micros, context.now.micros_since(self.clue.tick));
        self.pending_distance =
            self.pending_distance.saturating_add(u64::from(def.target_speed) * u64::from(micros));
        self.micros_to_plan = self.micros_to_plan.saturating_sub(micros);
        self.micros_to_look = self.micros_to_look.saturating_sub(micros);
        let may_end = age >= u64::from(MIN_DURATION_MICROS) + u64::from(def.radio_micros);
        if self.micros_to_look == 0 {
            self.micros_to_look = LOOK_MICROS;
            let awake = set_bits(self.hunters).filter(|&who| statuses[who].is_enabled);
            awake.for_each(|who| self.look(&statuses[who], context));
            context.work.spend(u64::from(self.hunters.count_ones()) * LOOK_WORK);
            if may_end && self.is_out_of_reach(statuses, context) {
                return false;
            }
        }
        if may_end && context.widens {
            self.widen(def, statuses, context);
        }
        age < def.persistence_micros.into() && !(may_end && self.map.is_searched(def.thoroughness))
    }

    /// Spreads the map, and plans if that is due. Each new search path goes to `paths`.
    pub fn update(
        &mut self,
        members: &mut [Member],
        statuses: &[MemberStatus],
        context: &mut SquadContext,
        paths: &mut [SearchPlan],
    ) {
        let (space, keys) = (context.space, keys_of(self.hunters, statuses));
        let walkable = &mut walkable(self.hunters, statuses, context, keys);
        if std::mem::replace(&mut self.built_for, (space.layout(), keys)) != self.built_for {
            self.map.rebuild_area(walkable);
            context.work.spend(2 * self.map.work());
            self.needs_plan = true;
        }
        let (due, mut steps) = (MAX_STEPS_PER_TICK.min(self.pending_distance / STEP), 0);
        while steps < due && (steps == 0 || context.work.left() > 0) {
            let cells = set_bits(self.hunters).map(|who| statuses[who].observer.position.cell());
            let area_before = self.map.work();
            self.map.step(cells, walkable);
            // An area that has grown was built anew.
            let rebuilding = if self.map.work() == area_before { 0 } else { 2 * self.map.work() };
            context.work.spend(self.step_work(context) + rebuilding);
            steps += 1;
        }
        context.work.spend(walkable.work());
        self.pending_distance =
            (self.pending_distance - steps * STEP).min(u64::from(SearchMap::MAX_RANGE) * STEP);

        if self.needs_plan && !self.has_sent_for_alarm {
            self.send_for_alarm(members, statuses, context);
        }
        // Plan only just after a look, when the map is most accurate.
        let has_finished =
            |who: usize| members[who].goal == Some(self.map.node_cell(statuses[who].start));
        let is_due = self.micros_to_look == LOOK_MICROS
            && (self.micros_to_plan < LOOK_MICROS || set_bits(self.hunters).any(has_finished));
        if std::mem::take(&mut self.needs_plan) || is_due {
            self.micros_to_plan = PLAN_MICROS;
            self.plan_paths(members, statuses, context, paths);
            context.work.spend((2 + u64::from(self.hunters.count_ones())) * self.map.work() / 3);
        }
    }

    /// About the work of one step of its map, which also looks at every spot.
    fn step_work(&self, context: &SquadContext) -> u64 {
        self.map.work() + context.space.spots.len() as u64
    }

    /// This happens when the target was seen through glass, with no way round.
    fn is_out_of_reach(&self, statuses: &[MemberStatus], context: &mut SquadContext) -> bool {
        let Some(goal) = self.map.likeliest_anywhere() else { return false };
        set_bits(self.hunters).all(|who| {
            let MemberStatus { permits, start, .. } = statuses[who];
            context.pathfinders.is_out_of_reach(context.space, permits, start, goal)
        })
    }

    /// A hunter that has a target in sight clears no cells.
    fn look(&mut self, status: &MemberStatus, context: &SquadContext) {
        let Some((sight, view)) =
            status.sight.zip(context.space.view()).filter(|_| !status.sees_someone)
        else {
            return;
        };
        let (here, (min, max)) = (status.observer.position.cell(), self.map.bounds());
        let (min, max) = sight.bounds(here, min, max);
        let is_plain = context.space.subdivision() == 1;
        let is_centered = is_plain && status.observer.position == Point::center_of(here);
        let is_seen = |cell| {
            sight.would_see(context.space, status.observer, Point::center_of(cell), is_centered)
                && sight
                    .low_wall(context.space, status.observer.position, Point::center_of(cell))
                    .is_none()
        };
        let cells = if is_plain {
            view.visible_cells(here, min, max)
        } else {
            let (width, height) = view.size();
            self.map.node_cells(
                Cell::new(min.x.max(0), min.y.max(0)),
                Cell::new(max.x.min(width as i32), max.y.min(height as i32)),
            )
        };
        self.map.clear_if(cells, is_seen);
        self.map.rule_out([self.map.node_cell(here)]);
    }

    fn send_for_alarm(
        &mut self,
        members: &mut [Member],
        statuses: &[MemberStatus],
        context: &mut SquadContext,
    ) {
        let steps_for = |who: usize| {
            let MemberStatus { observer, permits, alarms, sees_someone, can_move, .. } =
                statuses[who];
            let SquadContext { space, pathfinders, work, measure, .. } = context;
            let mut reach = Reach {
                pathfinders,
                work,
                measure: *measure,
                space,
                permits,
                from: observer.position,
            };
            let (_, steps) = reach.nearest(alarms)?;
            can_move.then_some((
                who,
                steps
                    + if sees_someone {
                        WITNESS_STEPS * f64::from(space.subdivision())
                    } else {
                        0.0
                    },
            ))
        };
        let runner =
            set_bits(self.hunters).filter_map(steps_for).min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((who, _)) = runner {
            (members[who].runs_for_alarm, self.has_sent_for_alarm) = (true, true);
        }
    }

    /// Takes those whom it sends to open a hiding place out of `free`.
    fn assign_hiding_places(
        &self,
        free: &mut Vec<usize>,
        members: &mut [Member],
        statuses: &[MemberStatus],
        context: &mut SquadContext,
    ) {
        let opener = |&who: &usize| {
            let MemberStatus { start: cell, opening, .. } = statuses[who];
            Opener { cell, heading_for: members[who].hiding_place, opening }
        };
        let (openers, space) = (Vec::from_iter(free.iter().map(opener)), context.space);
        let can_reach = |index: usize, cell| {
            let MemberStatus { permits, start, .. } = statuses[free[index]];
            !context.pathfinders.is_out_of_reach(space, permits, start, cell)
        };
        let assigned = self.map.assign_hiding_places(&openers, can_reach, context.work);
        set_bits(self.hunters).for_each(|who| members[who].hiding_place = None);
        for (index, spot, cell) in assigned {
            let member = &mut members[free[index]];
            (member.hiding_place, member.goal, member.cuts_off) = (Some(spot), Some(cell), false);
        }
        free.retain(|&who| members[who].hiding_place.is_none());
    }

    fn plan_paths(
        &self,
        members: &mut [Member],
        statuses: &[MemberStatus],
        context: &mut SquadContext,
        paths: &mut [SearchPlan],
    ) {
        let is_free = |&who: &usize| statuses[who].can_move && !members[who].runs_for_alarm;
        let mut free: Vec<_> = set_bits(self.hunters).filter(is_free).collect();
        self.assign_hiding_places(&mut free, members, statuses, context);
        let searcher = |&who: &usize| {
            let MemberStatus { start, heading, permits: permits @ Permits { keys, .. }, .. } =
                statuses[who];
            let links =
                context.space.link_edges().into_iter().flat_map(|edges| edges.forward.iter());
            let doors = if keys == self.built_for.1 { &[] } else { context.space.doors() };
            let locked_doors = doors.iter().filter(|(_, door)| !door.admits(keys));
            Searcher {
                cell: start,
                heading,
                locked_doors: locked_doors.map(|&(cell, _)| cell).collect(),
                barred_links: links
                    .filter(|link| !permits.allows(link))
                    .map(|link| link.id)
                    .collect(),
            }
        };
        let cuts_off = statuses[self.hunters.trailing_zeros() as usize].def.cuts_off;
        let plans = self.map.plan_paths(&free.iter().map(searcher).collect::<Vec<_>>(), cuts_off);
        for (who, plan) in free.into_iter().zip(plans) {
            let member = &mut members[who];
            member.goal = match plan.path.first() {
                Some(&end) => Some(end),
                // Only hiding places remain, or cells behind doors that this hunter cannot open.
                None if plan.is_in_area => (self.map.likeliest_hiding_place())
                    .or_else(|| self.map.likeliest_anywhere().map(|_| statuses[who].start)),
                // A hunter that is still far away needs no new path for each change of the map.
                None => (member.goal.filter(|&goal| self.map.chance(goal) > 0.0))
                    .or_else(|| self.map.likeliest_anywhere()),
            };
            (member.cuts_off, paths[who]) = (plan.cuts_off, plan);
        }
    }
}

fn keys_of(hunters: Group, statuses: &[MemberStatus]) -> Keys {
    Keys(set_bits(hunters).fold(0, |all, who| all | statuses[who].permits.keys.0))
}

/// The target is taken to be as wide as the first hunter.
fn walkable<'a>(
    hunters: Group,
    statuses: &[MemberStatus],
    context: &SquadContext<'a>,
    keys: Keys,
) -> Walkable<'a> {
    Walkable::new(
        context.space,
        context.grid,
        keys,
        statuses[hunters.trailing_zeros() as usize].size,
    )
}
