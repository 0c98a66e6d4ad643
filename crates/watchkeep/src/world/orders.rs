//! The host's calls that direct a living agent. None of them changes its id or ends its hunt.

use super::outgoing::Outgoing;
use super::{Agent, State, World};
use crate::behavior::{Behavior, Order, Program, action};
use crate::error::Error;
use crate::id::AgentId;
use crate::math::{Point, Vec2};
use crate::names::{Id, Namespace};
use crate::sense::HostLead;
use crate::stimulus::{Stimulus, StimulusKind};

impl World {
    /// Suspends an agent, or wakes it. A disabled agent perceives, thinks and intends nothing, and
    /// its task is cancelled and its claims end. Others walk through it, and see it only by its
    /// [kind](Self::set_agent_kind). It keeps its state, memory, order and place in a hunt.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    #[doc(alias("pause", "sleep", "knock out"))]
    pub fn set_agent_enabled(&mut self, id: AgentId, is_enabled: bool) -> Result<(), Error> {
        let (has_grid, (header, agent)) = (self.has_grid(), self.state.agents.get_mut(id.0)?);
        if header.is_disabled != is_enabled {
            return Ok(());
        }
        (header.is_disabled, header.ticks_to_sleep, agent.velocity) = (!is_enabled, 0, Point::ZERO);
        agent.locomotion = agent.new_locomotion(has_grid, header.position);
        agent.end_crossing_if(|_| true);
        agent.mind.renew_claim();
        agent.mind.renew_tokens();
        agent.mind.navigation.iter_mut().for_each(|navigation| navigation.opening = None);
        if let Some(awareness) = &mut agent.mind.awareness {
            awareness.memory.resume();
            awareness
                .targeting
                .chosen
                .iter_mut()
                .for_each(|it| it.unseen_micros = it.unseen_micros.max(1));
        }
        let task = agent.mind.end_task(false);
        self.publish_cancelled(id, task);
        self.share_out_work(id);
        self.recorder.set_agent_enabled(&id, &is_enabled);
        Ok(())
    }

    /// Sends an agent to an exact point, or as near as its body fits. It stays there until it is
    /// [released](Self::release_agent), and [`Event::Arrived`](crate::Event::Arrived) comes once.
    ///
    /// Its behaviour goes on meanwhile, but does not move it. Rules can test `sent = true`.
    ///
    /// The point is on the ground floor, wherever the agent is, unless you make the call
    /// [on another](Self::on_floor).
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::OutOfRange`], [`Error::OutsideGrid`] and [`Error::InWall`].
    #[doc(alias("move to", "go to", "cutscene"))]
    pub fn send_agent(&mut self, id: AgentId, position: Vec2) -> Result<(), Error> {
        let old = self.state.agents.get(id.0)?.1.mind.order();
        let point = self.coordinates().walkable_off_the_wall(position)?;
        if old.is_none_or(|order| order.point != point) {
            self.set_order(id, Some(Order { point, has_arrived: false }))?;
            self.recorder.send_agent(&id, &position);
        }
        Ok(())
    }

    /// Lets an agent that was [sent](Self::send_agent) somewhere go where its behaviour wants again.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn release_agent(&mut self, id: AgentId) -> Result<(), Error> {
        if self.state.agents.get(id.0)?.1.mind.order().is_some() {
            self.set_order(id, None)?;
            self.recorder.release_agent(&id);
        }
        Ok(())
    }

    /// Makes an agent enter that state in the next tick, as a rule would. If it is in that state
    /// already, the state restarts.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::UnknownName`].
    pub fn set_agent_state(&mut self, id: AgentId, state: &str) -> Result<(), Error> {
        let (header, agent) = self.state.agents.get_mut(id.0)?;
        let program = agent.behavior.program();
        let unknown = || Error::UnknownName { kind: "state", name: state.into() };
        agent.mind.force_state(
            program,
            Id(program.names.find(Namespace::State, state).ok_or_else(unknown)?),
        );
        header.ticks_to_sleep = 0;
        self.recorder.set_agent_state(&id, &state.into());
        Ok(())
    }

    /// Tells an agent of something, as if it had perceived that. It gets a lead of that kind at once.
    /// In the next tick its suspicion rises as for a noise, and both `hears` and `sees` hold for the kind.
    ///
    /// # Errors
    /// [`Error::StaleId`]; [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for the
    /// position; and for the kind as for [`World::set_target_kind`].
    pub fn add_lead(&mut self, id: AgentId, kind: &str, position: Vec2) -> Result<(), Error> {
        let at = self.config.to_place_point(self.coordinates().walkable_off_the_wall(position)?);
        let State { agents, kinds, leads, tick, .. } = &mut self.state;
        let (agent, named_kind) = (agents.get_mut(id.0)?.1, kinds.add(kind)?);
        leads.push(HostLead { agent: id, kind: named_kind, at });
        let lead = Stimulus { named_kind, ..Stimulus::at(StimulusKind::Lead, at.0, *tick) };
        agent.mind.add_lead(agent.behavior.program(), lead);
        self.recorder.add_lead(&id, &kind.into(), &position);
        Ok(())
    }

    /// Makes an agent forget its leads, its sightings, its target, its suspicion and the evidence
    /// that it has noticed. To take it off a hunt too, [take it out of its squad](Self::set_agent_squad).
    ///
    /// # Errors
    /// [`Error::StaleId`].
    #[doc(alias = "forget")]
    pub fn clear_agent_memory(&mut self, id: AgentId) -> Result<(), Error> {
        let mind = &mut self.state.agents.get_mut(id.0)?.1.mind;
        mind.has_heard = false;
        mind.awareness.iter_mut().for_each(|awareness| awareness.forget_everything());
        self.state.leads.retain(|lead| lead.agent != id);
        self.recorder.clear_agent_memory(&id);
        Ok(())
    }

    /// Gives a living agent another behaviour, or an edited one.
    ///
    /// It keeps its id, memory, suspicion, squad, hunt, route, order and places, and each signal and
    /// timer of the same name. It keeps its state and task if the new file has that state, and
    /// otherwise starts in the first. An `on_entry` or `on_birth` that differs runs in the next tick.
    /// Without a `[squad]` table it leaves its squad, and joins again when it next has one.
    ///
    /// # Errors
    /// [`Error::StaleId`], and [`Error::MissingPlace`] for one of the new `places` that the agent has
    /// never been given.
    #[doc(alias("reload", "hot reload"))]
    pub fn set_agent_behavior(&mut self, id: AgentId, behavior: &Behavior) -> Result<(), Error> {
        let (has_grid, (header, agent)) = (self.has_grid(), self.state.agents.get_mut(id.0)?);
        if agent.behavior == *behavior {
            return Ok(());
        }
        let (old, program) = (agent.behavior.clone(), behavior.program());
        self.config.require_body_fits(program, agent.subdivision())?;
        let navigation = agent.navigation_under(program, has_grid, header.position)?;
        let from = old.program().names[agent.mind.state].clone();
        agent.facing = agent.facing.unit();
        let task = agent.mind.swap_program(
            old.program(),
            (program, program.parts(has_grid)),
            navigation,
            agent.facing,
        );
        agent.behavior = behavior.clone();
        // What the new behaviour could never undo is undone now.
        let lacks = |entry| !program.actions().any(|it| it.is(entry));
        if lacks(const { action("set_route") }) {
            agent.mind.navigation.iter_mut().for_each(|navigation| navigation.resume_own_route());
        }
        if lacks(const { action("scale") }) {
            agent.settings.iter_mut().for_each(|settings| settings.own_scales.clear());
        }
        agent.scale_senses();
        let size =
            |program: &Program| program.body.map(|it| it.subdivided(agent.subdivision()).size());
        if size(old.program()) != size(program) || old.program().links != program.links {
            agent.reset_locomotion(agent.new_locomotion(has_grid, header.position));
        }
        agent.refit(header, has_grid);
        if agent.mind.has_pending_actions()
            || header.ticks_to_sleep >= agent.mind.ticks_per_think(self.config.tick_micros)
        {
            header.ticks_to_sleep = 0;
        }
        let to = program.names[agent.mind.state].clone();
        let squad = agent.mind.squad().or(agent.settings.as_ref().and_then(|it| it.waiting_squad));

        self.publish_cancelled(id, task);
        self.state.outgoing.extend((from != to).then_some(Outgoing::StateChanged(id, from, to)));
        // A squad that has filled up meanwhile is not joined.
        let has_joined = self.move_to_squad(id, squad) == Ok(true);
        self.adopt_shared_signals(id, has_joined, |name| old.program().find_signal(name).is_none());
        self.recorder.set_agent_behavior(&id, behavior);
        Ok(())
    }

    fn set_order(&mut self, id: AgentId, order: Option<Order>) -> Result<(), Error> {
        let (has_grid, (header, agent)) = (self.has_grid(), self.state.agents.get_mut(id.0)?);
        let old = std::mem::replace(&mut agent.navigation(header.position).order, order);
        agent.refit(header, has_grid);
        if old.is_some() != order.is_some() {
            // An agent that sleeps between thinks must not keep the velocity that took it there.
            header.ticks_to_sleep *= u32::from(header.is_always_awake);
            agent.mind.renew_claim();
            self.share_out_work(id);
        }
        Ok(())
    }
}

impl Agent<'_> {
    /// Whether it is [enabled](World::set_agent_enabled).
    pub fn is_enabled(self) -> bool {
        !self.header.is_disabled
    }

    /// The point that it has been [sent](World::send_agent) to, until it is released.
    pub fn sent_to(self) -> Option<Vec2> {
        self.data.mind.order().map(|order| self.position_of(order.point))
    }
}
