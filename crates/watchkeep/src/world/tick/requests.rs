//! The agents that wait for a path in one tick, and the order in which they are served.

use std::cmp::Reverse;

use crate::behavior::Goal;
use crate::id::Key;
use crate::math::Cell;
use crate::nav::Traveler;
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::pool::AgentPool;

/// A path is still of use if it ends within this fraction of its length from the destination.
const USABLE_DIVISOR: usize = 4;
/// When more agents than this wait, those whose paths end within the second fraction do not.
const CROWD: usize = 32;
const GOOD_ENOUGH_DIVISOR: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    Urgent,
    /// It is on patrol, or going back to its post.
    Routine,
    /// It has a path that will do for now.
    Improvement,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub agent: Key,
    pub priority: Priority,
    pub waited_micros: u32,
    pub traveler: Traveler,
    pub from: Cell,
    pub destination: Cell,
    pub is_served: bool,
    is_good_enough: bool,
}

#[derive(Default)]
pub(super) struct Requests {
    /// After `sort`, those who could share a search are together.
    pub list: Vec<Request>,
    /// Indices into `list`, with the next one last: by priority, and by waiting time alone.
    by_priority: Vec<u32>,
    by_age: Vec<u32>,
    /// How many more wait to choose among several destinations.
    pub choosing: u32,
    is_renewed: bool,
}

impl Requests {
    pub fn clear(&mut self) {
        self.list.clear();
        (self.choosing, self.is_renewed) = (0, false);
    }

    pub fn add(&mut self, key: Key, agent: &AgentState, space: &Space) {
        let (Some(request), Some([from, destination])) =
            (agent.locomotion.request(), agent.locomotion.ends())
        else {
            return;
        };
        let path = agent.locomotion.cells_left();
        let is_within = |divisor| {
            path.first()
                .is_some_and(|end| end.manhattan(destination) as usize * divisor <= path.len())
        };
        let priority = match agent.mind.goal() {
            _ if request.is_for_cheaper || is_within(USABLE_DIVISOR) => Priority::Improvement,
            Goal::Route | Goal::Post if agent.mind.order().is_none() => Priority::Routine,
            _ => Priority::Urgent,
        };
        self.list.push(Request {
            agent: key,
            priority,
            waited_micros: request.waited_micros,
            traveler: agent.traveler(space),
            from,
            destination,
            is_served: false,
            is_good_enough: !request.is_for_cheaper
                && path.first() != Some(&destination)
                && is_within(GOOD_ENOUGH_DIVISOR),
        });
    }

    pub fn sort(&mut self) {
        let Self { list, by_priority, by_age, .. } = self;
        if list.len() > CROWD {
            list.retain(|request| !request.is_good_enough);
        }
        list.sort_unstable_by_key(|it| (it.destination, it.traveler, it.agent));
        by_age.splice(.., 0..list.len() as u32);
        by_age.sort_unstable_by_key(|&it| (list[it as usize].waited_micros, Reverse(it)));
        by_priority.clone_from(by_age);
        by_priority.sort_by_key(|&it| Reverse(list[it as usize].priority));
    }

    /// The indices of the unserved request that is most urgent, and of the oldest.
    pub fn next(&mut self) -> Option<[usize; 2]> {
        let next = |order: &mut Vec<u32>| {
            while order.pop_if(|it| self.list[*it as usize].is_served).is_some() {}
            order.last().map(|&it| it as usize)
        };
        Some([next(&mut self.by_priority)?, next(&mut self.by_age)?])
    }

    /// The requests that could share a search with that one, and itself.
    pub fn group(&mut self, index: usize) -> &mut [Request] {
        let key = |it: &Request| (it.destination, it.traveler);
        let own = key(&self.list[index]);
        let (first, end) = (
            self.list.partition_point(|it| key(it) < own),
            self.list.partition_point(|it| key(it) <= own),
        );
        &mut self.list[first..end]
    }

    /// Lists again those who still wait, once all have been served. Returns whether there are any.
    pub fn renew(&mut self, agents: &AgentPool, space: &Space) -> bool {
        if std::mem::replace(&mut self.is_renewed, true) || self.next().is_some() {
            return false;
        }
        let served = self.list.len();
        for index in 0..served {
            let key = self.list[index].agent;
            agents.get(key).into_iter().for_each(|(_, agent)| self.add(key, agent, space));
        }
        self.list.drain(..served);
        self.sort();
        !self.list.is_empty()
    }
}
