//! Searches for the paths of agents that move freely, within the tick's budget.
//!
//! An agent first gets the shortest path, which is quick to find. If that crosses costly floor, it
//! follows it while it waits for the cheapest. That search spreads outward from the goal, so it also
//! serves a horde, and it does not matter how far the agents have walked when it reaches them.

use std::cmp::Reverse;
use std::task::Poll;

use super::repairs::Repairs;
use super::requests::{Priority, Request, Requests};
use crate::format::{record, state};
use crate::id::AgentId;
use crate::math::Cell;
use crate::motion::{BodyMap, FoundPath, PathRequest};
use crate::nav::{Measure, Path, PathfinderCache, Query, Traveler};
use crate::space::Space;
use crate::work::Work;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::pool::AgentPool;
use crate::world::{State, World};

/// The work of a request that needs no search.
const REQUEST_WORK: u64 = 10;
/// A request that has waited this long may go before more urgent ones, if those get three times its work.
const OVERDUE_MICROS: u32 = 500_000;
const URGENT_SHARE: u64 = 3;
/// A group must be this large to share a search.
const MIN_HORDE: usize = 4;
/// An estimate of the work of one search for a shortest path: this much, and this much for each cell.
const SEARCH_WORK: u64 = 60;
const WORK_A_CELL: u64 = 5;
/// So many requests of a group are looked at for one unit of work.
const REQUESTS_A_UNIT: u64 = 8;

state! {
    /// The requests themselves are kept by their agents.
    #[derive(Debug, Default)]
    pub(in crate::world) struct PathQueue {
        paused: Option<Box<Job>> = 24,
        pub repairs: Repairs = flatten,
        /// The work that must go to the most urgent requests before another overdue one is served.
        urgent_work: u64 = 26,
    }
}

record! {
    /// One search.
    #[derive(Clone, Debug)]
    struct Job {
        /// Who still waits for it, the next one last.
        agents: Vec<AgentId> = 1,
        traveler: Traveler = 2,
        /// With a start it finds the shortest path from there, and without one the cheapest from anywhere.
        start: Option<Cell> = 3,
        goal: Cell = 4,
        /// The cell that the agents asked for. A wide body may have to stop beside it.
        destination: Cell = 5,
        progress: u32 = 6,
        is_overdue: bool = 7,
        /// The map as it was when the search first paused.
        space: Option<Space> = 8,
    }
}

impl PathQueue {
    /// The map that searches see.
    pub fn searched<'a>(&'a self, space: &'a Space) -> &'a Space {
        self.paused.as_ref().and_then(|job| job.space.as_ref()).unwrap_or(space)
    }

    /// How the lengths of paths are found now, with free movement.
    pub fn measure<'a>(&'a self, space: &'a Space) -> Measure<'a> {
        match self.paused.is_some() || self.repairs.waiting() == 0 {
            true => Measure::Freely(self.searched(space)),
            false => Measure::Roughly,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }
}

struct Server<'a> {
    space: &'a Space,
    agents: &'a mut AgentPool,
    pathfinders: &'a mut PathfinderCache,
    work: &'a mut Work,
    requests: &'a mut Requests,
}

impl World {
    pub(super) fn serve_path_queue(&mut self) {
        let State { space, agents, path_queue: queue, .. } = &mut self.state;
        let (work, requests) = (&mut self.scratch.work, &mut self.scratch.requests);
        let server =
            &mut Server { space, agents, pathfinders: &mut self.pathfinders, work, requests };
        server.requests.sort();
        while server.work.left() > 0 {
            let next = |queue: &mut PathQueue, server: &mut Server<'_>| {
                let Server { space, agents, pathfinders, work, .. } = server;
                queue
                    .repairs
                    .pay(space, agents, pathfinders, work)
                    .then(|| server.next_job(queue.urgent_work == 0))?
            };
            let job = queue.paused.take().map(|job| *job).or_else(|| next(queue, server));
            // Those who have just been given the shortest path may get the cheapest in the same tick.
            let retry =
                || server.requests.renew(server.agents, space).then(|| next(queue, server))?;
            let Some(mut job) = job.or_else(retry) else { break };
            let before = server.work.left();
            let is_finished = server.run(&mut job).is_ready();
            let spent = before - server.work.left();
            queue.urgent_work = match job.is_overdue {
                true => queue.urgent_work.saturating_add(URGENT_SHARE * spent),
                false => queue.urgent_work.saturating_sub(spent),
            };
            if !is_finished {
                job.space.get_or_insert_with(|| space.frozen());
                queue.paused = Some(Box::new(job));
                break;
            }
        }

        let mut waiting = 0;
        for request in &server.requests.list {
            let agent = server.agents.get_mut(request.agent).ok();
            if let Some(own) = agent.and_then(|(_, agent)| agent.locomotion.request_mut()) {
                own.waited_micros = own.waited_micros.saturating_add(self.config.tick_micros);
                waiting += 1;
            }
        }
        queue.urgent_work *= u64::from(waiting > 0);
        self.scratch.waiting_paths = waiting + server.requests.choosing;
    }
}

impl Server<'_> {
    /// Takes the next request that needs a search, with any others that can share it.
    fn next_job(&mut self, may_serve_overdue: bool) -> Option<Job> {
        while self.work.left() > 0 {
            let [urgent, oldest] = self.requests.next()?;
            let (first, old) = (self.requests.list[urgent], self.requests.list[oldest]);
            let is_overdue = may_serve_overdue
                && old.priority > first.priority
                && old.waited_micros >= OVERDUE_MICROS;
            let index = if is_overdue { oldest } else { urgent };
            self.requests.list[index].is_served = true;
            self.work.spend(REQUEST_WORK);
            let Request { agent, traveler, destination, priority, .. } = self.requests.list[index];
            let Some([start, goal]) = self.ends(AgentId(agent), traveler) else { continue };

            // Each search for a shortest path costs about its length, and a shared one the area that it covers.
            let area = self.space.terrain().map_or(0, |grid| grid.area() as u64);
            let group = self.requests.group(index);
            let is_member = |it: &&mut Request| !it.is_served || it.agent == agent;
            let distances = group
                .iter_mut()
                .filter(is_member)
                .map(|it| u64::from(it.from.manhattan(destination)));
            let (count, apart, farthest) = distances.fold((0, 0, 0), |(n, sum, most), it| {
                (n + 1, sum + SEARCH_WORK + WORK_A_CELL * it, it.max(most))
            });
            self.work.spend(group.len() as u64 / REQUESTS_A_UNIT);
            let is_shared = (count >= MIN_HORDE && apart >= area.min(2 * farthest * farthest))
                || (priority == Priority::Improvement && self.space.has_costs());
            let mut agents = vec![AgentId(agent)];
            if is_shared {
                let mut members = Vec::from_iter(group.iter_mut().filter(is_member));
                members.sort_by_key(|it| Reverse(it.from.manhattan(destination)));
                members.iter_mut().for_each(|it| it.is_served = true);
                agents = members.iter().map(|it| AgentId(it.agent)).collect();
            }
            let start = (!is_shared).then_some(start);
            return Some(Job {
                agents,
                traveler,
                start,
                goal,
                destination,
                progress: 0,
                is_overdue,
                space: None,
            });
        }
        None
    }

    /// The start and the goal of an agent's path. If there is no path, this tells the agent so.
    fn ends(&mut self, id: AgentId, traveler: Traveler) -> Option<[Cell; 2]> {
        let (space, (_, agent)) = (self.space, self.agents.get_mut(id.0).ok()?);
        let map = agent.body_map(space);
        agent.locomotion.request()?;
        let mut can_reach = |from, to| self.pathfinders.can_reach(space, traveler, from, to);
        let ends = match &agent.locomotion {
            Locomotion::Free(steerer) => steerer.find_ends(&map?, &mut can_reach),
            other => other.ends().filter(|&[from, to]| can_reach(from, to)),
        };
        if ends.is_none() {
            agent.locomotion.give_up_path();
        }
        ends
    }

    fn run(&mut self, job: &mut Job) -> Poll<()> {
        let (space, traveler, goal) =
            (job.space.as_ref().unwrap_or(self.space), job.traveler, job.goal);
        while let Some(&id) = job.agents.last() {
            let agent = self.agents.get(id.0).ok();
            let agent = agent
                .filter(|(header, agent)| !header.is_disabled && agent.traveler(space) == traveler);
            let now = agent.map(|(_, agent)| agent.traveler(self.space));
            let start =
                now.and_then(|now| self.ends(id, now)).map(|[start, _]| job.start.unwrap_or(start));
            if let Some(start) = start {
                let query = Query {
                    space,
                    traveler,
                    start,
                    goal,
                    progress: &mut job.progress,
                    may_pause: true,
                };
                let Poll::Ready(path) = (match job.start {
                    Some(_) => self.pathfinders.shortest(query, self.work),
                    None => self.pathfinders.cheapest(query, self.work),
                }) else {
                    return Poll::Pending;
                };
                let is_costly = |path: &Path| {
                    space
                        .terrain()
                        .is_some_and(|grid| space.has_costs() && path.crosses_costly_floor(grid))
                };
                // The cheapest path may take other links, so the agent waits for that.
                if job.start.is_some()
                    && path.as_ref().is_some_and(|it| !it.links.is_empty() && is_costly(it))
                {
                    (job.start, job.progress) = (None, 0);
                    continue;
                }
                if let Some(path) = path {
                    self.deliver(
                        id,
                        &path,
                        space,
                        (job.start.is_some() && is_costly(&path), job.destination),
                    );
                }
            }
            job.agents.pop();
            // If it still waits, it goes to the back of the queue.
            let agent = self.agents.get_mut(id.0).ok();
            agent
                .and_then(|it| it.1.locomotion.request_mut())
                .into_iter()
                .for_each(|it| it.waited_micros = 0);
            self.work.spend(REQUEST_WORK);
            if self.work.left() == 0 && !job.agents.is_empty() {
                return Poll::Pending;
            }
        }
        Poll::Ready(())
    }

    /// `searched` is the map on which the path was found, and `destination` the cell that was asked for.
    fn deliver(
        &mut self,
        id: AgentId,
        path: &Path,
        searched: &Space,
        (may_be_cheaper, destination): (bool, Cell),
    ) {
        let (Ok((_, agent)), Some(grid)) = (self.agents.get_mut(id.0), searched.terrain()) else {
            return;
        };
        let (Some(request), Some([_, wanted])) =
            (agent.locomotion.request(), agent.locomotion.ends())
        else {
            return;
        };
        let request = match () {
            // It is of use only if the destination has not moved far.
            () if wanted.manhattan(destination) as usize > path.cells.len() => return,
            () if !path.links.is_empty() => None,
            () if wanted != destination => Some(request),
            () if may_be_cheaper => Some(PathRequest { is_for_cheaper: true, waited_micros: 0 }),
            () => None,
        };
        let found = FoundPath {
            start: path.cells[0],
            cells: path.four_way_in_reverse(grid),
            request,
            layout: searched.layout(),
        };
        agent.head_for_link(path, searched);
        let (map, keys) = (agent.body_map(self.space), agent.mind.keys());
        match (&mut agent.locomotion, map) {
            (Locomotion::Free(steerer), Some(map)) => steerer.take_path(found, &map),
            (Locomotion::Path(follower), _) => follower.take_path(found, self.space, keys),
            _ => {}
        }
    }
}

impl AgentState {
    pub(super) fn body_map<'a>(&self, space: &'a Space) -> Option<BodyMap<'a>> {
        BodyMap::new(space, &self.body()?, self.mind.keys())
    }

    /// How its paths are searched for, if it moves freely.
    pub(in crate::world) fn traveler(&self, space: &Space) -> Traveler {
        Traveler::new(space, self.program().body.is_some(), self.size(), self.permits(space))
    }
}
