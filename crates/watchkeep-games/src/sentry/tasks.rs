//! The tasks that sentries ask the game to carry out.

use watchkeep::{Agent, Event, Subject, Task};

use super::Game;
use super::game::OWN_IDS;

/// What a sentry did that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stir {
    Sniff,
    OpenChest,
    Relight,
    Wake,
    Bark,
}

impl Game {
    /// Each task is answered in the turn in which it starts, and one that the game does not know
    /// fails. An attack that hits is left running, since it ends the game.
    pub(super) fn carry_out_tasks(&mut self) -> Option<Stir> {
        let heard = self.world.events().iter().filter_map(|event| match event {
            Event::Emitted { name, .. } if &**name == "sniff" => Some(Stir::Sniff),
            Event::Emitted { name, .. } if &**name == "bark" => Some(Stir::Bark),
            Event::HidingPlaceOpened { .. } => Some(Stir::OpenChest),
            _ => None,
        });
        let mut stir = heard.max();
        let tasks = self.sentries().filter(|&it| !self.attacks(it)).filter_map(Agent::task);
        for task in Vec::from_iter(tasks.cloned()) {
            let done = self.carry_out(&task);
            // A save that was made by hand may hold any task.
            _ = self.world.finish_task(task.id, done.is_some());
            stir = stir.max(done);
        }
        stir
    }

    /// Whether he bites or shoots a thief whom he sees.
    pub(super) fn attacks(&self, sentry: Agent<'_>) -> bool {
        let is_an_attack = |task: &Task| {
            matches!(&*task.name, "bite" | "shoot")
                && task.target == Some(Subject::Target(self.player_id))
        };
        sentry.task().is_some_and(is_an_attack) && self.is_seen_by(sentry)
    }

    fn carry_out(&mut self, task: &Task) -> Option<Stir> {
        match (&*task.name, task.target?) {
            ("wake", Subject::Agent(id)) if !self.world.agent(id).ok()?.is_enabled() => {
                self.world.set_agent_enabled(id, true).expect(OWN_IDS);
                self.world.set_agent_kind(id, "").expect(OWN_IDS);
                self.world.clear_agent_memory(id).expect(OWN_IDS);
                // A behaviour with no such state goes on where it was.
                _ = self.world.set_agent_state(id, "search");
                Some(Stir::Wake)
            }
            ("relight", Subject::Target(id)) => {
                let lamp = *self.furniture.oil_lamps.values().find(|lamp| lamp.target == id)?;
                lamp.set_lit(&mut self.world, true).ok().map(|()| Stir::Relight)
            }
            _ => None,
        }
    }
}
