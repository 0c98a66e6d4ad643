//! Signals: the blackboard values that a host and behaviours share.
//!
//! An agent always reads its own blackboard. When a shared signal changes, the new value is copied
//! to each agent that has it.

use std::sync::Arc;

use super::{Agent, State, World};
use crate::behavior::{Sharing, SignalChange};
use crate::error::{Error, within};
use crate::format::{field_as, require};
use crate::id::AgentId;
use crate::math::{MAX_COORDINATE, ONE};
use crate::names::{NameId, Namespace, check_name};

/// The number of a squad or `None` for the world, and the signal's name.
type SharedKey = (Option<u32>, NameId);

/// The value of each signal of the world and of its squads, sorted by key.
#[derive(Clone, Debug, Default)]
pub(super) struct SharedSignals(Arc<Vec<(SharedKey, i32)>>);

field_as!(
    SharedSignals as Vec<(SharedKey, i32)>,
    save = |signals| signals.0.to_vec(),
    load = |list| {
        require(list.is_sorted_by(|a, b| a.0 < b.0), "the order of the signals")?;
        Ok(SharedSignals(Arc::new(list)))
    }
);

impl SharedSignals {
    /// The host's calls add no more than this. Behaviours may.
    const MAX: usize = 100_000;

    fn find(&self, key: SharedKey) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |&(key, _)| key)
    }

    fn get(&self, key: SharedKey) -> Option<i32> {
        self.find(key).ok().map(|index| self.0[index].1)
    }

    /// Gives that value to each squad that has one of that name. Returns whether that is a change.
    fn set_for_squads(&mut self, name: NameId, value: i32) -> bool {
        let differs = |&((_, own), old): &(SharedKey, i32)| own == name && old != value;
        let is_change = self.0.iter().any(differs);
        if is_change {
            Arc::make_mut(&mut self.0)
                .iter_mut()
                .filter(|it| differs(it))
                .for_each(|it| it.1 = value);
        }
        is_change
    }

    /// Returns whether that is a change.
    fn set(&mut self, key: SharedKey, value: i32) -> bool {
        match self.find(key) {
            Ok(index) if self.0[index].1 == value => return false,
            Ok(index) => Arc::make_mut(&mut self.0)[index].1 = value,
            Err(index) => Arc::make_mut(&mut self.0).insert(index, (key, value)),
        }
        true
    }
}

fn to_fixed(value: f32) -> Result<i32, Error> {
    Ok((within("the signal", value.into(), -MAX_COORDINATE, MAX_COORDINATE)? * f64::from(ONE))
        .round() as i32)
}

fn to_float(value: i32) -> f32 {
    value as f32 / ONE as f32
}

impl World {
    /// Sets a signal: a number on the agent's blackboard, such as its health. Its behaviour lists
    /// the name, and its rules and nets read it. A signal keeps its value, which is rounded to
    /// 1/1024. One in `squad_signals` or `world_signals` changes for all who share it.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::UnknownName`], and [`Error::OutOfRange`] beyond ±1,000,000.
    #[doc(alias = "blackboard")]
    pub fn set_agent_signal(&mut self, id: AgentId, name: &str, value: f32) -> Result<(), Error> {
        let signal = self.state.agents.get(id.0)?.1.program().names.find(Namespace::Signal, name);
        let unknown = || Error::UnknownName { kind: "signal", name: name.into() };
        self.set_own_signal(id, signal.ok_or_else(unknown)?, value)
    }

    /// The same without comparing any text, for a signal that is set in every tick.
    ///
    /// # Errors
    /// As for [`World::set_agent_signal`].
    #[inline]
    pub fn set_agent_signal_by_id(
        &mut self,
        id: AgentId,
        name: NameId,
        value: f32,
    ) -> Result<(), Error> {
        let signal = self.state.agents.get(id.0)?.1.program().find_signal(name);
        self.set_own_signal(id, signal.ok_or_else(|| name.unknown("signal"))?, value)
    }

    /// Sets a signal for every agent whose behaviour lists that name, and for those that are added
    /// later. It takes time in proportion to the number of agents.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] beyond ±1,000,000, [`Error::InvalidName`] and [`Error::TooMany`].
    #[doc(alias = "global blackboard")]
    pub fn set_signal(&mut self, name: &str, value: f32) -> Result<(), Error> {
        check_name("signal", name)?;
        self.set_signal_by_id(NameId::of(name), value)
    }

    /// The same without hashing the name.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::TooMany`].
    pub fn set_signal_by_id(&mut self, name: NameId, value: f32) -> Result<(), Error> {
        self.set_shared_signal(None, name, value)
    }

    /// Sets a signal for every member of a squad whose behaviour lists that name, and for those that
    /// join later. One in `world_signals` does not change.
    ///
    /// # Errors
    /// As for [`World::set_signal`].
    pub fn set_squad_signal(&mut self, squad: u32, name: &str, value: f32) -> Result<(), Error> {
        check_name("signal", name)?;
        self.set_shared_signal(Some(squad), NameId::of(name), value)
    }

    /// The value of a signal that was [set for the world](Self::set_signal), or that some behaviour
    /// lists in `world_signals`.
    pub fn signal(&self, name: &str) -> Option<f32> {
        self.state.signals.get((None, NameId::of(name))).map(to_float)
    }

    /// Likewise for a squad.
    pub fn squad_signal(&self, squad: u32, name: &str) -> Option<f32> {
        self.state.signals.get((Some(squad), NameId::of(name))).map(to_float)
    }

    #[inline]
    fn set_own_signal(&mut self, id: AgentId, signal: u16, value: f32) -> Result<(), Error> {
        let (fixed, agent) = (to_fixed(value)?, self.state.agents.get_mut(id.0)?.1);
        if agent.mind.blackboard.signal(signal) != fixed {
            agent.mind.blackboard.set_signal(signal, fixed);
            let name = &agent.program().names.of(Namespace::Signal)[usize::from(signal)];
            self.recorder.set_agent_signal(&id, name, &value);
            if let Some(key) = self.state.shared_key(id, signal) {
                self.state.signals.set(key, fixed);
                self.state.broadcast(key);
            }
        }
        Ok(())
    }

    pub(super) fn set_shared_signal(
        &mut self,
        squad: Option<u32>,
        name: NameId,
        value: f32,
    ) -> Result<(), Error> {
        let (key, fixed, signals) = ((squad, name), to_fixed(value)?, &mut self.state.signals);
        if signals.0.len() >= SharedSignals::MAX && signals.get(key).is_none() {
            return Err(Error::TooMany { what: "shared signals", limit: SharedSignals::MAX });
        }
        if signals.set(key, fixed) | self.state.broadcast(key) {
            self.recorder.set_shared_signal(&squad, &name, &value);
        }
        Ok(())
    }

    /// Gives an agent the values of the world and of its squad. If it is the first to declare a
    /// shared signal, that takes its value. Of the signals that it shares with nobody, one takes the value
    /// of a squad that it has just joined, and the world's only if the signal is new to it.
    pub(super) fn adopt_shared_signals(
        &mut self,
        id: AgentId,
        has_joined: bool,
        is_new: impl Fn(NameId) -> bool,
    ) {
        let State { agents, signals, .. } = &mut self.state;
        let Ok((_, agent)) = agents.get_mut(id.0) else { return };
        for (def, index) in agent.behavior.program().signals.iter().zip(0..) {
            let (squad, board) = (agent.mind.squad(), &mut agent.mind.blackboard);
            let key = def.sharing.key(squad).map(|scope| (scope, def.id));
            let value = match def.sharing {
                Sharing::World => signals.get((None, def.id)),
                _ if key.is_none() && !is_new(def.id) => {
                    squad.filter(|_| has_joined).and_then(|_| signals.get((squad, def.id)))
                }
                _ => signals.get((squad, def.id)).or(signals.get((None, def.id))),
            };
            board.set_signal(index, value.unwrap_or(board.signal(index)));
            key.into_iter().for_each(|key| _ = signals.set(key, board.signal(index)));
        }
    }
}

impl State {
    /// Applies the changes that minds made to shared signals, in order, and empties the list.
    pub(super) fn commit_signals(&mut self, changes: &mut Vec<(AgentId, u16, SignalChange)>) {
        let mut keys = Vec::new();
        for (agent, signal, change) in changes.drain(..) {
            if let Some(key) = self.shared_key(agent, signal) {
                self.signals.set(key, change.applied_to(self.signals.get(key).unwrap_or(0)));
                keys.push(key);
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().for_each(|key| _ = self.broadcast(key));
    }

    #[inline]
    fn shared_key(&self, id: AgentId, signal: u16) -> Option<SharedKey> {
        let agent = self.agents.get(id.0).ok()?.1;
        let def = &agent.program().signals[usize::from(signal)];
        Some((def.sharing.key(agent.mind.squad())?, def.id))
    }

    /// Copies a shared value to the agents that have a signal of its name. Returns whether any changed.
    fn broadcast(&mut self, key @ (squad, name): SharedKey) -> bool {
        let value = self.signals.get(key).unwrap_or(0);
        let mut has_changed = squad.is_none() && self.signals.set_for_squads(name, value);
        let mut copy = |agent: &mut super::agent_state::AgentState| {
            if let Some(signal) = agent.program().find_signal(name)
                && (squad.is_none()
                    || agent.program().signals[usize::from(signal)].sharing != Sharing::World)
            {
                has_changed |= agent.mind.blackboard.signal(signal) != value;
                agent.mind.blackboard.set_signal(signal, value);
            }
        };
        match squad.map(|number| Self::find_squad(&self.squads, number)) {
            None => self.agents.states_mut().for_each(copy),
            Some(Err(_)) => {}
            Some(Ok(index)) => {
                for member in self.squads[index].members() {
                    self.agents.get_mut(member.id.0).into_iter().for_each(|(_, agent)| copy(agent));
                }
            }
        }
        has_changed
    }
}

impl Agent<'_> {
    /// The value that the [host](World::set_agent_signal) or a behaviour last gave that signal, if
    /// it has one of that name.
    #[doc(alias = "blackboard")]
    pub fn signal(self, name: &str) -> Option<f32> {
        let signal = self.data.program().names.find(Namespace::Signal, name)?;
        Some(to_float(self.data.mind.blackboard.signal(signal)))
    }

    /// The same without comparing any text.
    #[inline]
    pub fn signal_by_id(self, name: NameId) -> Option<f32> {
        Some(to_float(self.data.mind.blackboard.signal(self.data.program().find_signal(name)?)))
    }
}
