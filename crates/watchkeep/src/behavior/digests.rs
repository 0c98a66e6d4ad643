//! A program's part in a checksum. Recordings hold checksums, so what is new is added only where a
//! file uses it, and under a new number.

use super::program::{Action, Condition, Draw, Goal, Program, Quantity, Rule, State};
use crate::checksum::{Checksum, Digest};

impl Digest for Program {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            name: _,
            senses,
            memory,
            suspicion,
            body,
            squad,
            skills,
            places,
            required_places,
            states,
            shared,
            start,
            on_birth,
            timers,
        } = self;
        sum.add(senses).add(memory).add(suspicion).add(body).add(places).add(required_places);
        sum.add(squad).add(states).add(shared).add(start).add(on_birth).add(&(timers.len() as u16));
        skills.iter().for_each(|skills| _ = sum.add(skills));
    }
}

impl Digest for State {
    fn digest(&self, sum: &mut Checksum) {
        let Self { name, offset: _, remembers, speed, longest_wait, on_entry, first, rules } = self;
        sum.add(name)
            .add(remembers)
            .add(speed)
            .add(longest_wait)
            .add(on_entry)
            .add(first)
            .add(rules);
    }
}

impl Digest for Rule {
    fn digest(&self, sum: &mut Checksum) {
        let Self { conditions, actions, enter, offset: _ } = self;
        sum.add(conditions).add(actions).add(enter);
    }
}

impl Digest for Condition {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Is(fact, expected) => sum.add(&0_u8).add(&(*fact as u8)).add(expected),
            Self::Compares(quantity, order, bound) => {
                sum.add(&1_u8).add(quantity).add(&(*order as i32)).add(bound)
            }
            Self::Fires(timer) => sum.add(&2_u8).add(timer),
            Self::HasLevel(level, expected) => sum.add(&3_u8).add(level).add(expected),
            Self::After(micros) => sum.add(&4_u8).add(micros),
            Self::HasRole(role) => sum.add(&5_u8).add(&role.map(|role| role as u8)),
            Self::Plays(pattern) => sum.add(&6_u8).add(pattern),
        };
    }
}

impl Digest for Quantity {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Distance => sum.add(&0_u8),
            Self::Dx => sum.add(&1_u8),
            Self::Dy => sum.add(&2_u8),
            Self::XGap => sum.add(&3_u8),
            Self::YGap => sum.add(&4_u8),
            Self::Vx => sum.add(&5_u8),
            Self::Vy => sum.add(&6_u8),
            Self::X => sum.add(&7_u8),
            Self::Y => sum.add(&8_u8),
            Self::Signal(signal) => sum.add(&9_u8).add(signal),
        };
    }
}

impl Digest for Draw {
    fn digest(&self, sum: &mut Checksum) {
        let Self { low, high, step } = self;
        sum.add(low).add(high).add(step);
    }
}

impl Digest for Action {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::GoTo(goal) => sum.add(&0_u8).add(goal),
            Self::ForgetLead => sum.add(&1_u8),
            Self::ForgetAll => sum.add(&2_u8),
            Self::Emit(name) => sum.add(&3_u8).add(name),
            Self::ThinkEvery(time) => sum.add(&4_u8).add(time),
            Self::SetTimer(timer, time) => sum.add(&5_u8).add(timer).add(time),
            Self::SetVx(speed) => sum.add(&6_u8).add(speed),
            Self::SetVy(speed) => sum.add(&7_u8).add(speed),
            Self::WantY(y) => sum.add(&8_u8).add(y),
            Self::SeekY { speed, slack } => sum.add(&9_u8).add(speed).add(slack),
            Self::Look(look) => sum.add(&10_u8).add(&(*look as u8)),
            Self::ReportCheck => sum.add(&11_u8),
            Self::ReportTarget => sum.add(&12_u8),
            Self::ReportDone => sum.add(&13_u8),
            Self::Chase => sum.add(&14_u8),
            Self::Flee => sum.add(&15_u8),
            Self::Wander => sum.add(&16_u8),
            Self::Heading(degrees) => sum.add(&17_u8).add(degrees),
            Self::Turn(degrees) => sum.add(&18_u8).add(degrees),
            Self::Face(degrees) => sum.add(&19_u8).add(degrees),
            Self::Flock(joins) => sum.add(&20_u8).add(joins),
            Self::SetSignal(signal, value) => sum.add(&21_u8).add(signal).add(value),
            Self::RunNet(net) => sum.add(&22_u8).add(net),
            Self::Play(pattern) => sum.add(&23_u8).add(pattern),
            Self::StopPattern => sum.add(&24_u8),
        };
    }
}

impl Digest for Goal {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Nowhere => sum.add(&0_u8),
            Self::Post => sum.add(&1_u8),
            Self::Lead => sum.add(&2_u8),
            Self::Place(place) => sum.add(&3_u8).add(place),
            Self::Route => sum.add(&4_u8),
            Self::Hunt => sum.add(&5_u8),
            Self::Spot(cell) => sum.add(&6_u8).add(cell),
        };
    }
}
