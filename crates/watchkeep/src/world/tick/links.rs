//! The pass in which agents who have come to a link enter it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::event::Event;
use crate::id::{AgentId, Key, LinkId};
use crate::math::{Cell, Direction, ONE, Point};
use crate::motion::StuckCause;
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

/// For this long an agent waits for others to leave the entrance or the exit. Then it does without.
const PATIENCE_MICROS: u32 = 1_500_000;
/// An agent that the host leaves standing on a link for this long is stuck, and gives the link up.
const HELD_MICROS: u32 = 30_000_000;
/// How far from a taken entrance it may enter, and from a taken exit come out, in tiles.
const ENTRANCE_REACH: usize = 2;
const EXIT_REACH: u32 = 12;

/// A place that a body takes up, or is about to.
struct Taken {
    agent: Key,
    center: Point,
    radius: u32,
    /// The link that it waits for.
    awaits: Option<LinkId>,
}

impl World {
    pub(super) fn enter_links(&mut self) {
        let (rules, State { space, agents, .. }) = (self.path_rules(), &mut self.state);
        let Some(grid) = space.terrain().filter(|grid| grid.link_edges().is_some()) else { return };
        let (config, events) = (&*self.config, &mut self.scratch.events);
        let (mut in_use, mut waiting) = (BTreeSet::new(), Vec::new());
        agents.for_each(&self.scratch.awake, |_, key, header, agent| {
            let is_at_entrance = agent.nearness_to_entrance(space);
            let Some(crossing) = &mut agent.crossing else { return };
            let has_moved = crossing
                .carried
                .as_mut()
                .is_some_and(|it| std::mem::replace(&mut it.1, header.position) != header.position);
            let waits = !has_moved && (crossing.is_carried() || is_at_entrance.is_some());
            crossing.waited_micros = if waits {
                crossing.waited_micros.saturating_add(config.tick_micros).min(HELD_MICROS)
            } else {
                0
            };
            let (link, waited) = (crossing.link, crossing.waited_micros);
            match is_at_entrance {
                _ if crossing.is_carried()
                    && waited == HELD_MICROS
                    && config.tick_micros < HELD_MICROS =>
                {
                    events.push(Event::Stuck { agent: AgentId(key), cause: StuckCause::Held });
                    agent.crossing = None;
                }
                _ if crossing.is_carried() => _ = in_use.insert(link),
                Some(is_there) if is_there || waited >= PATIENCE_MICROS => {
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
                Vec::from_iter(
                    agents
                        .iter()
                        .filter(|it| !it.1.is_disabled)
                        .flat_map(|(key, header, agent)| agent.takes_up(key, header.position)),
                )
            });
            let Ok((header, agent)) = agents.get_mut(key) else { continue };
            let may_shift = link.is_wide || waited >= PATIENCE_MICROS;
            let Some(exit) = agent.free_exit(key, (taken, config.moves_by_cells), may_shift, space)
            else {
                continue;
            };

            agent
                .crossing
                .iter_mut()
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

impl AgentState {
    /// `true` at the entrance of its link, and `false` if it has stopped behind others who are there.
    fn nearness_to_entrance(&self, space: &Space) -> Option<bool> {
        let entrance = self.crossing.as_ref().filter(|it| it.is_approaching())?.entrance;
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
        let crossing = self.crossing.as_deref();
        let step = self.locomotion.walker().and_then(|walker| walker.step).map(Point::center_of);
        let places = [Some(position), step, self.carried_to()];
        let (radius, awaits) = (
            self.body().map(|body| body.radius),
            crossing.filter(|it| it.is_approaching()).map(|it| it.link),
        );
        places.into_iter().filter_map(move |center| {
            Some(Taken { agent, center: center?, radius: radius?, awaits })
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
        let crossing = self.crossing.as_ref()?;
        let Some(map) = self.body_map(space) else { return Some(self.center_at(crossing.exit)) };
        let reach = EXIT_REACH * space.subdivision();
        let is_near = |it: &&Taken| {
            it.agent != key
                && (it.center - self.center_at(crossing.exit)).is_within((reach + 8) * ONE as u32)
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
