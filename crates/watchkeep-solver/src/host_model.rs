//! A stand-in for the host that answers tasks and sets signals.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use watchkeep::{Agent, AgentId, Behavior, Error, Event, Subject, TaskId, World};
use xxhash_rust::xxh3::Xxh3Default;

use crate::game::Outcome;

/// Something that a behaviour asks of its host, and that a [`HostModel`] does not supply.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Missing {
    /// A task of that name.
    Task(String),
    /// A value of the signal of that name, which only the host can set.
    Signal(String),
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Task(name) => write!(f, "the task \"{name}\""),
            Self::Signal(name) => write!(f, "the signal \"{name}\""),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Answering {
    ByGame,
    After { seconds: f32, is_fatal: bool },
}

#[derive(Clone, Debug, Default)]
struct Supplied {
    tasks: BTreeMap<String, Answering>,
    signals: BTreeSet<String>,
    fatal_events: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug)]
struct Timer {
    agent: AgentId,
    task: TaskId,
    ticks_left: u32,
}

/// Says what the host does about each task and signal, for a search that runs without the host.
///
/// An agent that waits for anything else would stand still for ever, and make the level look easy.
/// So play that gets there has an [unknown outcome](Outcome::Unknown).
///
/// It times the tasks that are running, so keep it in your state, beside the world. Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct HostModel {
    supplied: Arc<Supplied>,
    timers: Vec<Timer>,
}

impl HostModel {
    /// A model that supplies nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The task of that name is done after so many seconds, and has no other effect. A negative
    /// time or NaN counts as 0.
    pub fn with_task(self, name: &str, seconds: f32) -> Self {
        self.answering(name, Answering::After { seconds, is_fatal: false })
    }

    /// The same, and the game is then lost, unless the task was aimed at another agent. A task that is
    /// cancelled before then does no harm.
    pub fn with_fatal_task(self, name: &str, seconds: f32) -> Self {
        self.answering(name, Answering::After { seconds, is_fatal: true })
    }

    /// The game is lost when an agent [emits](watchkeep::Event::Emitted) the event of that name.
    pub fn with_fatal_event(mut self, name: &str) -> Self {
        Arc::make_mut(&mut self.supplied).fatal_events.insert(name.into());
        self
    }

    /// Your own rules answer the task of that name.
    pub fn with_own_task(self, name: &str) -> Self {
        self.answering(name, Answering::ByGame)
    }

    /// Your own rules set the signal of that name, or it rightly stays as it is.
    pub fn with_own_signal(mut self, name: &str) -> Self {
        Arc::make_mut(&mut self.supplied).signals.insert(name.into());
        self
    }

    fn answering(mut self, name: &str, answering: Answering) -> Self {
        Arc::make_mut(&mut self.supplied).tasks.insert(name.into(), answering);
        self
    }

    /// Whether the model itself answers the task of that name.
    pub fn answers_task(&self, task: &str) -> bool {
        matches!(self.supplied.tasks.get(task), Some(Answering::After { .. }))
    }

    /// What the world's behaviours may ask for and the model does not supply, in order. The tasks of
    /// [spots](watchkeep::SpotDef) are not listed, though [`update`](Self::update) notices them too.
    pub fn missing(&self, world: &World) -> Vec<Missing> {
        let (mut missing, mut read) = (BTreeSet::new(), Vec::<&Behavior>::new());
        for behavior in world.agents().map(Agent::behavior) {
            if !read.contains(&behavior) {
                read.push(behavior);
                let tasks = behavior.tasks().filter(|&it| !self.supplied.tasks.contains_key(it));
                missing.extend(tasks.map(|name| Missing::Task(name.into())));
                let signals = behavior.states().flat_map(|it| self.missing_signals(behavior, it));
                missing.extend(signals.map(|(name, _)| Missing::Signal(name.into())));
            }
        }
        missing.into_iter().collect()
    }

    fn missing_signals<'b>(
        &self,
        behavior: &'b Behavior,
        state: &str,
    ) -> impl Iterator<Item = (&'b str, RangeInclusive<f32>)> {
        behavior.awaited_signals(state).filter(|(name, _)| !self.supplied.signals.contains(*name))
    }

    /// Call it once before the first tick, and after each. It answers the tasks whose time is up.
    /// The outcome is lost after a fatal task or event, and unknown if an agent waits for something missing.
    ///
    /// # Errors
    /// Those of [`World::finish_task`].
    pub fn update(&mut self, world: &mut World) -> Result<Outcome, Error> {
        let is_running = |timer: &Timer| {
            world
                .agent(timer.agent)
                .ok()
                .and_then(Agent::task)
                .is_some_and(|it| it.id == timer.task)
        };
        self.timers.retain(is_running);
        let mut is_lost = world.events().iter().any(|event| {
            matches!(event, Event::Emitted { name, .. } if self.supplied.fatal_events.contains(&**name))
        });
        let (mut is_unknown, mut done) = (false, Vec::new());
        for agent in world.agents().filter(|agent| agent.is_enabled()) {
            is_unknown |= self
                .missing_signals(agent.behavior(), agent.state())
                .any(|(name, values)| !agent.signal(name).is_some_and(|it| values.contains(&it)));
            let Some(task) = agent.task() else { continue };
            match self.supplied.tasks.get(&*task.name) {
                None => is_unknown = true,
                Some(Answering::ByGame) => {}
                Some(&Answering::After { seconds, is_fatal }) => {
                    let ticks = (seconds / world.tick_seconds()).round() as u32;
                    if self.count_down(agent.id(), task.id, ticks) {
                        is_lost |= is_fatal && task.target.and_then(Subject::agent).is_none();
                        done.push(task.id);
                    }
                }
            }
        }
        self.timers.retain(|timer| timer.ticks_left > 0);
        done.into_iter().try_for_each(|task| world.finish_task(task, true))?;
        Ok(match (is_lost, is_unknown) {
            (true, _) => Outcome::Lost,
            (_, true) => Outcome::Unknown,
            _ => Outcome::Playing,
        })
    }

    /// Returns whether the time is up of a task that takes so many ticks.
    fn count_down(&mut self, agent: AgentId, task: TaskId, ticks: u32) -> bool {
        match self.timers.binary_search_by_key(&agent, |timer| timer.agent) {
            Ok(index) => {
                self.timers[index].ticks_left -= 1;
                self.timers[index].ticks_left == 0
            }
            Err(index) => {
                self.timers.insert(index, Timer { agent, task, ticks_left: ticks });
                ticks == 0
            }
        }
    }

    /// A hash of the time that each task has left, for your game's
    /// [exact hash](crate::Game::exact_hash). It is 0 while none is running.
    pub fn exact_hash(&self) -> u128 {
        if self.timers.is_empty() {
            return 0;
        }
        let mut sum = Xxh3Default::new();
        for timer in &self.timers {
            sum.update(&timer.agent.to_bits().to_le_bytes());
            sum.update(&timer.ticks_left.to_le_bytes());
        }
        sum.digest128()
    }
}
