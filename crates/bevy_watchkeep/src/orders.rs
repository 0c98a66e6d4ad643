//! Things that a game tells agents once, as opposed to the settings that components hold.

use bevy_ecs::prelude::*;
use watchkeep::{Error, TaskId, World};

use crate::{MapPoint, Simulation};

/// Write one to have it carried out before the next step, after any changes to components. One
/// that fails changes nothing, and comes back as an [`OrderRefused`].
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Makes an agent [enter a state](watchkeep::World::set_agent_state).
    SetAgentState {
        /// Which agent.
        agent: Entity,
        /// The state's name.
        state: String,
    },
    /// [Tells an agent of something](watchkeep::World::add_lead), as if it had perceived that.
    AddLead {
        /// Which agent.
        agent: Entity,
        /// The lead's kind, or `""` for none.
        kind: String,
        /// Where it is. If that names no floor, it is on the agent's.
        point: MapPoint,
    },
    /// [Clears an agent's memory](watchkeep::World::clear_agent_memory) and its suspicion.
    ClearAgentMemory {
        /// Which agent.
        agent: Entity,
    },
    /// [Answers a task](watchkeep::World::finish_task).
    FinishTask {
        /// The id of a [`RunningTask`](crate::RunningTask).
        task: TaskId,
        /// Whether rules find it `"done"`, or else `"failed"`.
        succeeded: bool,
    },
    /// Sets [an agent's signal](watchkeep::World::set_agent_signal).
    SetAgentSignal {
        /// Which agent.
        agent: Entity,
        /// The signal's name.
        name: String,
        /// Its value.
        value: f32,
    },
    /// Sets [a squad's signal](watchkeep::World::set_squad_signal).
    SetSquadSignal {
        /// The squad's number.
        squad: u32,
        /// The signal's name.
        name: String,
        /// Its value.
        value: f32,
    },
    /// Sets [a signal for every agent](watchkeep::World::set_signal).
    SetSignal {
        /// The signal's name.
        name: String,
        /// Its value.
        value: f32,
    },
    /// [Tells a squad](watchkeep::World::tip_off_with_age) where somebody was, which starts a hunt.
    TipOff {
        /// The squad's number.
        squad: u32,
        /// Where he was. If that names no floor, it is on the one that all the squad's members are
        /// on, or on floor 0 if they are on several.
        point: MapPoint,
        /// How long ago, from 0 to 3,600.
        age_seconds: f32,
    },
}

/// An [`Order`] that was not carried out. The plugin also logs it.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrderRefused {
    /// The order.
    pub order: Order,
    /// The cause. It is [`Error::StaleId`] for an entity that has not joined as an agent, and
    /// [`Error::NoGrid`] until the map is built.
    pub error: Error,
}

impl Order {
    fn apply(&self, simulation: &mut Simulation) -> Result<(), Error> {
        if !simulation.is_built {
            return Err(Error::NoGrid);
        }
        match *self {
            Self::SetAgentState { agent, ref state } => {
                simulation.world.set_agent_state(simulation.id_of(agent)?, state)
            }
            Self::AddLead { agent, ref kind, point } => {
                let agent = simulation.agent(agent).ok_or(Error::StaleId)?;
                let (id, floor) = (agent.id(), point.floor.unwrap_or(agent.floor().number()));
                let position = simulation.to_simulation(point.position);
                Simulation::on_floor(&mut simulation.world, floor, |world| {
                    world.add_lead(id, kind, position)
                })
            }
            Self::ClearAgentMemory { agent } => {
                simulation.world.clear_agent_memory(simulation.id_of(agent)?)
            }
            Self::FinishTask { task, succeeded } => simulation.world.finish_task(task, succeeded),
            Self::SetAgentSignal { agent, ref name, value } => {
                simulation.set_signal(agent, name, value)
            }
            Self::SetSquadSignal { squad, ref name, value } => {
                simulation.world.set_squad_signal(squad, name, value)
            }
            Self::SetSignal { ref name, value } => simulation.world.set_signal(name, value),
            Self::TipOff { squad, point, age_seconds } => {
                let floor = point.floor.unwrap_or_else(|| floor_of_squad(&simulation.world, squad));
                let position = simulation.to_simulation(point.position);
                Simulation::on_floor(&mut simulation.world, floor, |world| {
                    world.tip_off_with_age(squad, position, age_seconds)
                })
            }
        }
    }
}

/// The floor that all its members are on, or else floor 0.
fn floor_of_squad(world: &World, squad: u32) -> u32 {
    let members = world.agents().filter(|agent| agent.squad() == Some(squad));
    let mut floors = members.map(|agent| agent.floor().number());
    floors.next().filter(|&first| floors.all(|floor| floor == first)).unwrap_or(0)
}

pub(crate) fn report_orders(
    mut orders: MessageReader<Order>,
    mut refusals: MessageWriter<OrderRefused>,
    mut simulation: ResMut<Simulation>,
) {
    for order in orders.read() {
        if let Err(error) = order.apply(&mut simulation) {
            tracing::warn!("{order:?} is refused: {error}");
            refusals.write(OrderRefused { order: order.clone(), error });
        }
    }
}
