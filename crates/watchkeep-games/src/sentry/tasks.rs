//! The tasks that sentries ask the game to carry out.

use watchkeep::{Agent, Error, Event, Subject, Task};

use watchkeep_solver::{HostModel, Missing, Outcome as Ending};

use super::game::OWN_IDS;
use super::{Game, Outcome};

/// What a sentry did that can be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stir {
    Sniff,
    OpenChest,
    Relight,
    Wake,
    Bark,
}

/// The tasks that the game knows.
const ATTACKS: [&str; 2] = ["bite", "shoot"];
const CHORES: [&str; 2] = ["relight", "wake"];

/// What a user's own game would do for the sentries.
#[derive(Clone, Debug)]
pub struct Host {
    pub model: HostModel,
    /// The values that signals start with.
    pub signals: Vec<(String, f32)>,
}

/// It has only the tasks that the stealth game answers.
impl Default for Host {
    fn default() -> Self {
        let model =
            ATTACKS.into_iter().chain(CHORES).fold(HostModel::new(), HostModel::with_own_task);
        Self { model, signals: Vec::new() }
    }
}

impl Game {
    /// The same game, for a solver that must claim nothing about tasks and signals which the host's
    /// model does not supply. The tasks that the model times are left to it.
    pub fn with_host(mut self, host: &Host) -> Result<Self, Error> {
        host.signals.iter().try_for_each(|(name, value)| self.world.set_signal(name, *value))?;
        self.model = Some(host.model.clone());
        self.update_model();
        Ok(self)
    }

    /// Whether a sentry has waited for something that the host's model does not supply, so that the
    /// real game might have gone otherwise.
    pub fn is_outcome_unknown(&self) -> bool {
        self.is_outcome_unknown
    }

    /// What the sentries may ask for and its model does not supply.
    pub fn missing(&self) -> Vec<Missing> {
        self.model.as_ref().map(|model| model.missing(&self.world)).unwrap_or_default()
    }

    pub(super) fn update_model(&mut self) {
        match self.model.as_mut().map(|model| model.update(&mut self.world).expect(OWN_IDS)) {
            Some(Ending::Lost) => self.outcome = Outcome::Lost,
            Some(Ending::Unknown) => self.is_outcome_unknown = true,
            _ => {}
        }
    }

    /// The sentry's task, unless the model answers it.
    fn task_of<'w>(&self, sentry: Agent<'w>) -> Option<&'w Task> {
        sentry
            .task()
            .filter(|task| !self.model.as_ref().is_some_and(|it| it.answers_task(&task.name)))
    }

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
        let tasks =
            self.sentries().filter(|&it| !self.attacks(it)).filter_map(|it| self.task_of(it));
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
            ATTACKS.contains(&&*task.name) && task.target == Some(Subject::Target(self.player_id))
        };
        self.task_of(sentry).is_some_and(is_an_attack) && self.is_seen_by(sentry)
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
