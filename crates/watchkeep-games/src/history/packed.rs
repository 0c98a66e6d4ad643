//! A behaviour as bytes for an attachment, with every behaviour that it extends.
//!
//! Its text alone is not enough: a base file may be gone, and a stock behaviour may have changed.
//! The library's saves hold the bases, so these bytes are the save of a world with one agent.

use watchkeep::{AgentDef, Behavior, Error, Vec2, World, WorldDef, Wrap};

use super::Unreadable;

pub(super) fn pack(behavior: &Behavior) -> Result<Vec<u8>, Error> {
    let (mut world, at) = (World::new(WorldDef::without_grid(Wrap::x(1.0)))?, Vec2::default());
    let agent = AgentDef::new(behavior, at);
    world.add_agent(behavior.places().fold(agent, |agent, name| agent.with_place(name, at)))?;
    world.save(&[])
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Behavior, Unreadable> {
    let (world, _) = World::load(bytes)?;
    let behavior = world.agents().next().map(|agent| agent.behavior().clone());
    behavior.ok_or(Unreadable::Damaged("the behaviour"))
}
