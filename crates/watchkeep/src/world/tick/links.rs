//! The pass in which agents who have come to a link enter it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::event::Event;
use crate::id::{AgentId, Key, LinkId};
use crate::math::{Cell, Direction, ONE, Point};
use crate::motion::{Crossing, StuckCause};
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

/// For this long an agent waits for others to leave the entrance or the exit. Then it does without.
const PATIENCE_MICROS: u32 = 1_500_000;
/// An agent that stands at a link's entrance or on the link for this long is stuck.
const STUCK_MICROS: u32 = 30_000_000;
/// How far from a taken entrance it may enter, and from a taken exit come out, in tiles.
const ENTRANCE_REACH: usize = 2;
const EXIT_REACH: u32 = 12;

/// A place that a body takes up, or is about to.
struct Taken {
    /// `None` for a target or an obstacle.
    agent: Option<Key>,
    center: Point,
    radius: u32,
    /// The link that it waits for.
    awaits: Option<LinkId>,
}

impl World {
    pub(super) fn enter_links(&mut self) {
        let (rules, State { space, agents, targets, obstacles, .. }) =
            (self.path_rules(), &mut self.state);
        let Some(grid) = space.terrain().filter(|grid| grid.link_edges().is_some()) else { return };
        let (config, events) = (&*self.config, &mut self.scratch.events);
        let (mut in_use, mut waiting) = (BTreeSet::new(), Vec::new());
        agents.for_each(&self.scratch.awake, |_, key, header, agent| {
            let is_at_entrance = agent.nearness_to_entrance(space);
            let Some(crossing) = agent.crossing_mut() else { return };
            let micros = config.tick_micros;
            let stuck = crossing.pass_time(header.position, is_at_entrance.is_some(), micros);
            events.extend(stuck.map(|cause| Event::Stuck { agent: AgentId(key), cause }));
            let (link, waited) = (crossing.link, crossing.waited_micros);
            // One that has been left on the link gives its behaviour time to choose another goal.
            let may_hurry = crossing.stuck != Some(StuckCause::Held);
            match is_at_entrance {
                _ if crossing.is_carried() => _ = in_use.insert(link),
                Some(is_there) if (is_there && may_hurry) || waited >= PATIENCE_MICROS => {
                    waiting.push((!is_there, Reverse(waited), key, link))
                }
                _ => {}
            }
        });

        waiting.sort_unstable();
        let mut taken = None;
        for (_, Reverse(waited), key, id) in waiting {
            let Some(link) = grid
                .link(id)
                .filter(|link| link.is_open() && (link.is_wide || !in_use.contains(&id)))
            else {
                continue;
            };
            let taken = taken.get_or_insert_with(|| {
                let enabled = agents.iter().filter(|it| !it.1.is_disabled);
                let bodies =
                    enabled.flat_map(|(key, header, agent)| agent.takes_up(key, header.position));
                let targets = targets
                    .iter()
                    .filter(|it| it.1.is_solid())
                    .map(|(_, it)| (it.position, it.solid.radius));
                let solids =
                    targets.chain(obstacles.iter().map(|(_, it)| (it.position, it.solid.radius)));
                let solids = solids.filter(|it| it.1 > 0).map(|(center, radius)| Taken {
                    agent: None,
                    center,
                    radius,
                    awaits: None,
                });
                Vec::from_iter(bodies.chain(solids))
            });
            let Ok((header, agent)) = agents.get_mut(key) else { continue };
            let may_shift = link.is_wide || waited >= PATIENCE_MICROS;
            let Some(exit) = agent.free_exit(key, (taken, config.moves_by_cells), may_shift, space)
            else {
                continue;
            };

            agent
                .crossing_mut()
                .into_iter()
                .for_each(|it| (it.carried, it.waited_micros) = (Some((exit, header.position)), 0));
            agent.update_path(header.position.cell(), space, rules);
            taken.extend(agent.takes_up(key, header.position));
            in_use.insert(id);
            let (floor, exit) =
                (grid.floors().of(exit.cell()), config.to_units(grid.floors().unpack_point(exit)));
            events.push(Event::LinkEntered { agent: AgentId(key), link: id, exit, floor });
        }
    }
}

impl Crossing {
    /// Advances its timer. Returns the cause if the agent has just become stuck.
    fn pass_time(
        &mut self,
        position: Point,
        is_at_entrance: bool,
        micros: u32,
    ) -> Option<StuckCause> {
        let has_moved = self
            .carried
            .as_mut()
            .is_some_and(|it| std::mem::replace(&mut it.1, position) != position);
        let waits = !has_moved && (self.is_carried() || is_at_entrance);
        self.waited_micros =
            if waits { self.waited_micros.saturating_add(micros).min(STUCK_MICROS) } else { 0 };
        let was = self.stuck;
        self.stuck = match self.waited_micros == STUCK_MICROS && micros < STUCK_MICROS {
            true if self.is_carried() => {
                (self.carried, self.waited_micros) = (None, 0);
                Some(StuckCause::Held)
            }
            true => Some(StuckCause::Blocked),
            false => was.filter(|&cause| cause == StuckCause::Held && !has_moved),
        };
        self.stuck.filter(|_| self.stuck != was)
    }
}

impl AgentState {
    /// `true` at the entrance of its link, and `false` if it has stopped behind others who are there.
    fn nearness_to_entrance(&self, space: &Space) -> Option<bool> {
        let entrance = self.crossing().filter(|it| it.is_approaching())?.entrance;
        let (is_there, has_stopped) = match &self.locomotion {
            Locomotion::Direct => return None,
            Locomotion::Path(follower) => (follower.ends() == Some([entrance; 2]), false),
            Locomotion::Body(walker) => (walker.is_at(entrance), walker.progress().has_arrived),
            Locomotion::Free(steerer) => (steerer.is_at_end(), steerer.progress().has_arrived),
        };
        let is_near =
            self.locomotion.cells_left().len() <= ENTRANCE_REACH * space.subdivision() as usize;
        (is_there || (has_stopped && is_near)).then_some(is_there)
    }

    /// Where its body is, the cell that it is stepping into, and the exit that it is carried to.
    fn takes_up(&self, agent: Key, position: Point) -> impl Iterator<Item = Taken> + use<> {
        let crossing = self.crossing();
        let step = self.locomotion.walker().and_then(|walker| walker.step).map(Point::center_of);
        let places = [Some(position), step, self.carried_to()];
        let (radius, awaits) = (
            self.body().map(|body| body.radius),
            crossing.filter(|it| it.is_approaching()).map(|it| it.link),
        );
        places.into_iter().filter_map(move |center| {
            Some(Taken { agent: Some(agent), center: center?, radius: radius?, awaits })
        })
    }

    /// The link's exit if no body is there. Otherwise it is the nearest free place, if the agent
    /// `may_shift` or those at the exit wait for the same link.
    fn free_exit(
        &self,
        key: Key,
        (taken, is_by_cells): (&[Taken], bool),
        may_shift: bool,
        space: &Space,
    ) -> Option<Point> {
        let crossing = self.crossing()?;
        let Some(map) = self.body_map(space) else { return Some(self.center_at(crossing.exit)) };
        let reach = EXIT_REACH * space.subdivision();
        let is_near = |it: &&Taken| {
            it.agent != Some(key)
                && (it.center - self.center_at(crossing.exit))
                    .is_within((reach + 4) * ONE as u32 + it.radius)
        };
        let nearby = Vec::from_iter(taken.iter().filter(is_near));
        let blockers = |anchor: Cell| {
            nearby.iter().filter(move |it| match is_by_cells {
                true => it.center.cell() == anchor,
                false => (it.center - self.center_at(anchor))
                    .is_within((it.radius + map.radius).saturating_sub(1)),
            })
        };
        if !may_shift && blockers(crossing.exit).any(|it| it.awaits != Some(crossing.link)) {
            return None;
        }
        let (mut found, mut seen, mut next) =
            (vec![crossing.exit], BTreeSet::from([crossing.exit]), 0);
        while let Some(&anchor) = found.get(next) {
            if blockers(anchor).next().is_none() {
                return Some(self.center_at(anchor));
            }
            let beside = Direction::ALL.map(|way| anchor.step(way)).into_iter();
            found.extend(beside.filter(|&it| {
                it.manhattan(crossing.exit) <= reach && map.fits(it) && seen.insert(it)
            }));
            next += 1;
        }
        None
    }
}
