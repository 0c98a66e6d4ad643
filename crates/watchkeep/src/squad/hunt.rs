//! One search, by those of a squad who are in touch with each other.

use super::report::Group;
use super::{Mate, Member, PHASES, Surroundings};
use crate::checksum::{Checksum, Digest};
use crate::door::Keys;
use crate::grid::set_bits;
use crate::math::{Cell, ONE, Point};
use crate::memory::Now;
use crate::search::{SearchMap, Seeker};
use crate::stimulus::Stimulus;

/// How often the hunters' views are put on the map.
const LOOK_MICROS: u32 = 200_000;
/// The longest between plans. Planning at every look finds him no sooner.
const PLAN_MICROS: u32 = 600_000;

/// A chase can empty the map before the next report renews it, so no hunt ends sooner.
const SHORTEST_MICROS: u32 = 2_000_000;
/// He who has the target in sight is sent for the alarm only if that saves so many steps.
const WITNESS_STEPS: f64 = 15.0;
/// However long a tick is, the map takes no more steps in it.
const MOST_STEPS_A_TICK: u64 = 32;
/// One step, in fixed-point cells a second times microseconds.
const STEP: u64 = ONE as u64 * 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Hunt {
    /// Never empty between ticks. The first one's behaviour says how they hunt.
    pub hunters: Group,
    pub clue: Stimulus,
    pub map: SearchMap,
    pub has_sent_for_alarm: bool,
    /// Whether the work must be shared out at once, since the hunters have changed.
    pub is_unsettled: bool,
    /// The layout and the hunters' keys, as the map knows them.
    pub surveyed_for: (u64, Keys),
    /// How far the target has come that the map does not show yet.
    pub stride: u64,
    pub micros_to_look: u32,
    pub micros_to_plan: u32,
}

impl Hunt {
    pub fn new(
        clue: Stimulus,
        hunters: Group,
        phase: u32,
        mates: &[Mate],
        around: &Surroundings,
    ) -> Self {
        let (def, keys) = (mates[hunters.trailing_zeros() as usize].def, keys_of(hunters, mates));
        let (space, age) = (around.space, micros_since(&clue, around.now));

        Self {
            hunters,
            clue,
            map: SearchMap::begin(clue.cell, def.range, def.foresight, |cell| {
                space.admits(cell, keys)
            }),
            has_sent_for_alarm: false,
            is_unsettled: true,
            surveyed_for: (space.layout(), keys),
            // It is a step ahead, since he was last seen at the very edge of sight.
            stride: age
                .saturating_mul(def.target_speed.into())
                .saturating_add(STEP + STEP / u64::from(PHASES) * u64::from(phase)),
            micros_to_look: LOOK_MICROS - LOOK_MICROS / PHASES * phase,
            micros_to_plan: 0,
        }
    }

    /// Gives whether it goes on.
    pub fn pass_time(&mut self, mates: &[Mate], around: &mut Surroundings) -> bool {
        let Some(def) = set_bits(self.hunters).next().map(|first| mates[first].def) else {
            return false;
        };
        let (micros, age) = (around.now.tick_micros, micros_since(&self.clue, around.now));
        self.stride = self.stride.saturating_add(u64::from(def.target_speed) * u64::from(micros));
        self.micros_to_plan = self.micros_to_plan.saturating_sub(micros);
        self.micros_to_look = self.micros_to_look.saturating_sub(micros);
        let may_end = age >= u64::from(SHORTEST_MICROS) + u64::from(def.radio_micros);
        if self.micros_to_look == 0 {
            self.micros_to_look = LOOK_MICROS;
            set_bits(self.hunters).for_each(|who| self.look(&mates[who], around));
            if may_end && self.is_out_of_reach(mates, around) {
                return false;
            }
        }
        age < def.persistence_micros.into() && !(may_end && self.map.is_searched(def.thoroughness))
    }

    /// Spreads the map, and shares out the work if that is due. Each new route goes to `routes`.
    pub fn direct(
        &mut self,
        members: &mut [Member],
        mates: &[Mate],
        around: &mut Surroundings,
        routes: &mut [Vec<Cell>],
    ) {
        let (space, keys) = (around.space, keys_of(self.hunters, mates));
        let is_open = |cell| space.admits(cell, keys);
        if std::mem::replace(&mut self.surveyed_for, (space.layout(), keys)) != self.surveyed_for {
            self.map.survey(is_open);
            self.is_unsettled = true;
        }
        let steps = MOST_STEPS_A_TICK.min(self.stride / STEP);
        for _ in 0..steps {
            let cells = set_bits(self.hunters).map(|who| mates[who].eye.position.cell());
            self.map.step(cells, is_open);
        }
        self.stride = (self.stride - steps * STEP).min(u64::from(SearchMap::MAX_RANGE) * STEP);

        if self.is_unsettled && !self.has_sent_for_alarm {
            self.send_for_alarm(members, mates, around);
        }
        // Only just after a look, when the map is at its best.
        let has_finished = |who: usize| members[who].goal == Some(mates[who].start);
        let is_due = self.micros_to_look == LOOK_MICROS
            && (self.micros_to_plan < LOOK_MICROS || set_bits(self.hunters).any(has_finished));
        if std::mem::take(&mut self.is_unsettled) || is_due {
            self.micros_to_plan = PLAN_MICROS;
            self.share_out(members, mates, around, routes);
        }
    }

    /// As for a target who was seen through glass, with no way round.
    fn is_out_of_reach(&self, mates: &[Mate], around: &mut Surroundings) -> bool {
        let Some(goal) = self.map.likeliest() else { return false };
        set_bits(self.hunters).all(|who| {
            let Mate { keys, start, .. } = mates[who];
            around.ways.is_out_of_reach(around.space, keys, start, goal)
        })
    }

    /// Whoever has a target in sight cannot say that the ground before him is empty.
    fn look(&mut self, mate: &Mate, around: &Surroundings) {
        let Some((sight, view)) =
            mate.sight.zip(around.space.view()).filter(|_| !mate.sees_someone)
        else {
            return;
        };
        let (here, (min, max)) = (mate.eye.position.cell(), self.map.bounds());
        let (min, max) = sight.bounds(here, min, max);
        let is_centered = mate.eye.position == Point::center_of(here);
        let is_seen =
            |cell| sight.would_see(around.space, mate.eye, Point::center_of(cell), is_centered);
        self.map.clear_if(view.visible_cells(here, min, max), is_seen);
        self.map.rule_out([here]);
    }

    fn send_for_alarm(
        &mut self,
        members: &mut [Member],
        mates: &[Mate],
        around: &mut Surroundings,
    ) {
        let steps_for = |who: usize| {
            let Mate { eye, keys, alarms, sees_someone, can_move, .. } = mates[who];
            let (_, steps) =
                around.ways.nearest(around.space, keys, eye.position.cell(), alarms)?;
            can_move.then_some((who, steps + if sees_someone { WITNESS_STEPS } else { 0.0 }))
        };
        let runner =
            set_bits(self.hunters).filter_map(steps_for).min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((who, _)) = runner {
            (members[who].runs_for_alarm, self.has_sent_for_alarm) = (true, true);
        }
    }

    fn share_out(
        &self,
        members: &mut [Member],
        mates: &[Mate],
        around: &Surroundings,
        routes: &mut [Vec<Cell>],
    ) {
        let is_free = |&who: &usize| mates[who].can_move && !members[who].runs_for_alarm;
        let free: Vec<_> = set_bits(self.hunters).filter(is_free).collect();
        let seeker = |&who: &usize| {
            let Mate { start, heading, keys, .. } = mates[who];
            let doors = if keys == self.surveyed_for.1 { &[] } else { around.space.doors() };
            let barred = doors.iter().filter(|(_, door)| !door.admits(keys));
            Seeker { cell: start, heading, barred: barred.map(|&(cell, _)| cell).collect() }
        };
        let cuts_off = mates[self.hunters.trailing_zeros() as usize].def.cuts_off;
        let sweeps = self.map.share_out(&free.iter().map(seeker).collect::<Vec<_>>(), cuts_off);
        for (who, sweep) in free.into_iter().zip(sweeps) {
            let member = &mut members[who];
            member.goal = match sweep.route.first() {
                Some(&end) => Some(end),
                // What is left lies behind doors that he cannot open.
                None if sweep.is_on_the_ground => self.map.likeliest().map(|_| mates[who].start),
                // One who is still far off needs no new path for each change of the odds.
                None => (member.goal.filter(|&goal| self.map.chance(goal) > 0.0))
                    .or_else(|| self.map.likeliest()),
            };
            (member.cuts_off, routes[who]) = (sweep.cuts_off, sweep.route);
        }
    }
}

fn keys_of(hunters: Group, mates: &[Mate]) -> Keys {
    Keys(set_bits(hunters).fold(0, |all, who| all | mates[who].keys.0))
}

fn micros_since(clue: &Stimulus, now: Now) -> u64 {
    now.tick.saturating_sub(clue.tick).saturating_mul(now.tick_micros.into())
}

impl Digest for Hunt {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            hunters,
            clue,
            map,
            has_sent_for_alarm,
            is_unsettled,
            surveyed_for: (layout, keys),
            stride,
            micros_to_look,
            micros_to_plan,
        } = self;
        sum.add(hunters).add(clue).add(map).add(has_sent_for_alarm).add(is_unsettled);
        sum.add(layout).add(&keys.0).add(stride).add(micros_to_look).add(micros_to_plan);
    }
}
