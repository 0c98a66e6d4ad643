//! Things that a game tells agents once, as opposed to the settings that components hold.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use watchkeep::{Error, TaskId};

use crate::Simulation;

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
        /// Where it is.
        position: Vec2,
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
        /// Where he was.
        position: Vec2,
        /// How long ago, from 0 to 3,600.
        age_seconds: f32,
    },
    /// An order whose position is on that floor. [`Order::on_floor`] makes one.
    OnFloor {
        /// The floor's number.
        floor: u32,
        /// The order.
        order: Box<Order>,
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
    /// Says which floor the order's position is on. Otherwise that is floor 0.
    #[must_use]
    pub fn on_floor(self, floor: u32) -> Self {
        Self::OnFloor { floor, order: Box::new(self) }
    }

    fn apply(&self, simulation: &mut Simulation, floor: u32) -> Result<(), Error> {
        if !simulation.is_built {
            return Err(Error::NoGrid);
        }
        match *self {
            Self::SetAgentState { agent, ref state } => {
                simulation.world.set_agent_state(simulation.id_of(agent)?, state)
            }
            Self::AddLead { agent, ref kind, position } => {
                let (id, position) = (simulation.id_of(agent)?, simulation.to_simulation(position));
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
            Self::TipOff { squad, position, age_seconds } => {
                let position = simulation.to_simulation(position);
                Simulation::on_floor(&mut simulation.world, floor, |world| {
                    world.tip_off_with_age(squad, position, age_seconds)
                })
            }
            Self::OnFloor { floor, ref order } => order.apply(simulation, floor),
        }
    }
}

pub(crate) fn report_orders(
    mut orders: MessageReader<Order>,
    mut refusals: MessageWriter<OrderRefused>,
    mut simulation: ResMut<Simulation>,
) {
    for order in orders.read() {
        if let Err(error) = order.apply(&mut simulation, 0) {
            tracing::warn!("{order:?} is refused: {error}");
            refusals.write(OrderRefused { order: order.clone(), error });
        }
    }
}
