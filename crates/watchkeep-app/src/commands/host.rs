//! Turns the flags that describe a user's own game into a model, and says what that still lacks.

use serde_json::{Value, json};
use watchkeep::{Agent, Behavior};
use watchkeep_games::sentry::{Game, Host};
use watchkeep_solver::Missing;

use crate::cli::HostFlags;
use crate::failure::Failure;
use crate::output::printable;
use crate::source::Opened;

impl HostFlags {
    pub(super) fn are_none(&self) -> bool {
        self.behavior.is_none()
            && self.fatal_events.is_empty()
            && [&self.tasks, &self.fatal_tasks, &self.signals].iter().all(|it| it.is_empty())
    }

    pub(super) fn host(&self) -> Host {
        let Host { mut model, mut signals } = Host::default();
        for (name, seconds) in &self.tasks {
            model = model.with_task(name, seconds.unwrap_or(0.0));
        }
        for (name, seconds) in &self.fatal_tasks {
            model = model.with_fatal_task(name, seconds.unwrap_or(0.0));
        }
        for (name, value) in &self.signals {
            model = model.with_own_signal(name);
            signals.extend(value.map(|value| (name.clone(), value)));
        }
        let model =
            self.fatal_events.iter().fold(model, |model, name| model.with_fatal_event(name));
        Host { model, signals }
    }

    /// The level's game, under that model.
    pub(super) fn game(&self, opened: &Opened) -> Result<Game, Failure> {
        let game = opened.game_with_named(self.behavior.as_deref())?;
        self.check_names(&game)?;
        game.with_host(&self.host()).map_err(Failure::in_flag("--signal"))
    }

    /// A misspelt name would otherwise leave a deadly task harmless.
    fn check_names(&self, game: &Game) -> Result<(), Failure> {
        let refuse = |cause: String| Err(Failure::Message(cause));
        let is_unknown = |has: &dyn Fn(&Behavior) -> bool| {
            game.sentries().next().is_some() && !game.sentries().map(Agent::behavior).any(has)
        };
        let tasks = Vec::from_iter(self.tasks.iter().chain(&self.fatal_tasks).map(|it| &it.0));
        for (index, &name) in tasks.iter().enumerate() {
            if is_unknown(&|behavior| behavior.tasks().any(|it| it == name)) {
                return refuse(format!("no sentry's behaviour starts a task called \"{name}\""));
            } else if tasks[..index].contains(&name) {
                return refuse(format!("the task \"{name}\" is given twice"));
            }
        }
        for (name, _) in &self.signals {
            if is_unknown(&|behavior| behavior.signals().any(|it| it == name)) {
                return refuse(format!("no sentry's behaviour has a signal called \"{name}\""));
            }
        }
        for name in &self.fatal_events {
            if is_unknown(&|behavior| behavior.events().any(|it| it == name)) {
                return refuse(format!("no sentry's behaviour emits an event called \"{name}\""));
            }
        }
        Ok(())
    }
}

/// One sentence for each thing that is missing, with the flag that supplies it.
pub fn warnings(missing: &[Missing]) -> Vec<String> {
    let warning = |missing: &Missing| {
        let advice = match missing {
            Missing::Task(name) => format!("--task {name}=SECONDS or --fatal-task {name}=SECONDS"),
            Missing::Signal(name) => format!("--signal {name}=VALUE"),
            _ => "a flag".into(),
        };
        printable(&format!(
            "a sentry may wait for {missing}, which is not modelled, so no answer relies on play that \
             gets there; supply it with {advice}"
        ))
    };
    missing.iter().map(warning).collect()
}

pub fn warn(missing: &[Missing]) {
    warnings(missing).iter().for_each(|warning| crate::failure::warn(warning));
}

pub fn to_json(missing: &[Missing]) -> Value {
    let entry = |missing: &Missing| match missing {
        Missing::Task(name) => json!({ "kind": "task", "name": name }),
        Missing::Signal(name) => json!({ "kind": "signal", "name": name }),
        other => json!({ "kind": "other", "name": other.to_string() }),
    };
    missing.iter().map(entry).collect()
}
