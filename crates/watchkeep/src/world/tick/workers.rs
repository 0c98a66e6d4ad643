//! Splits the passes in which each agent works alone over the host's threads.

use std::ops::Range;

use super::flocks::NeighborQuery;
use crate::behavior::Outbox;
use crate::id::Key;
use crate::motion::Member;
use crate::sense::PerceptBuffer;
use crate::threads::{Threads, for_each_part, max_tasks, task_length};
use crate::world::pool::{AgentPool, PoolPart};

/// A task has at most this many agents on one thread, or on several. They stay in the processor's
/// cache from one pass to the next. The size never changes a result.
const BLOCK: usize = 64;
const PARALLEL_BLOCK: usize = 512;

/// What one task writes, besides its own agents.
#[derive(Default)]
#[repr(align(128))]
pub(in crate::world) struct Worker {
    /// The percepts of its agents in the current block. A replay keeps those of every awake agent.
    pub percepts: PerceptBuffer,
    pub outbox: Outbox,
    /// The agents for `check_reachability`, each with its index in `awake`.
    pub(super) checks: Vec<(usize, Key)>,
    /// The agents for `search_paths`.
    pub(super) path_requests: Vec<Key>,
    /// The agents for `answer_claims`, and for `open_hiding_places`.
    pub(super) claimants: Vec<Key>,
    pub(super) openers: Vec<Key>,
    pub(super) neighbors: NeighborQuery,
    /// Its agents with bodies that move by cells, and those that move freely.
    pub(super) walking: Vec<Key>,
    pub(super) members: Vec<Member>,
    lent_members: usize,
}

impl Worker {
    /// Appends its members to the crowd's.
    pub(super) fn lend_members(&mut self, crowd: &mut Vec<Member>) {
        self.lent_members = self.members.len();
        if crowd.is_empty() {
            std::mem::swap(crowd, &mut self.members)
        } else {
            crowd.append(&mut self.members)
        }
    }

    /// The workers must take them back in reverse order.
    pub(super) fn take_back_members(&mut self, crowd: &mut Vec<Member>) {
        match crowd.len() - self.lent_members {
            0 => std::mem::swap(crowd, &mut self.members),
            first => self.members.extend(crowd.drain(first..)),
        }
    }
}

/// The first collects the results of all, in the order of the agents.
pub(in crate::world) struct Workers(Vec<Worker>);

impl Default for Workers {
    fn default() -> Self {
        Self(vec![Worker::default()])
    }
}

/// Splits the awake agents into the blocks that go through the passes together.
pub(super) fn blocks(
    agents: usize,
    threads: &dyn Threads,
) -> impl Iterator<Item = Range<usize>> + use<> {
    let size = match max_tasks(threads) {
        1 => BLOCK,
        tasks => agents.div_ceil(agents.div_ceil(tasks * PARALLEL_BLOCK).max(1)).max(1),
    };
    (0..agents).step_by(size).map(move |first| first..agents.min(first + size))
}

impl Workers {
    pub fn first(&self) -> &Worker {
        &self.0[0]
    }

    pub fn first_mut(&mut self) -> &mut Worker {
        &mut self.0[0]
    }

    pub(super) fn all_mut(&mut self) -> &mut [Worker] {
        &mut self.0
    }

    /// Gives each worker the same part of the block in every pass, with that part's first index in `awake`.
    #[inline]
    pub(super) fn run(
        &mut self,
        (agents, awake, block): (&mut AgentPool, &[Key], Range<usize>),
        threads: &dyn Threads,
        pass: impl Fn(&mut Worker, usize, PoolPart<'_>) + Sync,
    ) {
        let length = task_length(threads, block.len());
        self.0.resize_with(self.0.len().max(block.len().div_ceil(length)), Worker::default);
        let parts =
            agents.split(&awake[block.clone()], length).zip(block.step_by(length)).zip(&mut self.0);
        for_each_part(threads, parts, |((part, first), worker)| pass(worker, first, part));
    }

    /// Moves what the others have written to the first.
    pub(super) fn collect(&mut self) {
        let (first, others) = self.0.split_at_mut(1);
        for Worker { outbox, path_requests, claimants, openers, percepts, .. } in others {
            first[0].outbox.events.append(&mut outbox.events);
            first[0].outbox.messages.append(&mut outbox.messages);
            first[0].outbox.signals.append(&mut outbox.signals);
            first[0].path_requests.append(path_requests);
            first[0].outbox.scales.append(&mut outbox.scales);
            first[0].outbox.tellings.append(&mut outbox.tellings);
            first[0].claimants.append(claimants);
            first[0].openers.append(openers);
            percepts.reset(0);
        }
    }
}
