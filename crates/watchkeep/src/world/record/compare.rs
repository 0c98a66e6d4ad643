//! Plays a recording under an edited behaviour, up to the first decision that differs.

use super::Recording;
use super::calls::Call;
use super::player::Player;
use crate::behavior::{Behavior, FiredRule};
use crate::error::Error;
use crate::event::Event;
use crate::id::{AgentId, Subject};
use crate::task::TaskArg;
use crate::world::debug::{Nouns, sentence};
use crate::world::{Agent, State, World};

/// The first decision that an edit to a behaviour changes in a recording. Past its tick the recorded
/// positions no longer apply, so nothing later can be known.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// When.
    pub tick: u64,
    /// Whose decision it is. Of several, this is the one that differs most plainly.
    pub agent: AgentId,
    /// The line of the rule behind it in the edited behaviour, if one of its rules is.
    pub line: Option<usize>,
    /// What the agent did and would do, and why, in sentences. They may quote a file.
    pub text: String,
}

/// A recording that is being played twice over: as it was, and under an edited behaviour.
///
/// ```
/// use watchkeep::{AgentDef, Behavior, Grid, Vec2, World, WorldDef};
///
/// let mut world = World::new(WorldDef::new(Grid::new(9, 9)?))?;
/// world.add_agent(AgentDef::new(&Behavior::guard(), Vec2::new(1.5, 1.5)))?;
/// world.start_recording();
/// world.make_noise(Vec2::new(6.5, 1.5))?;
/// world.step();
/// let recording = world.recording().expect("it was started");
///
/// let deaf = Behavior::from_toml("version = 1\nextends = 'guard'\nhearing.range = 2")?;
/// let mut comparison = recording.compare(&Behavior::guard(), &deaf)?;
/// comparison.run(u64::MAX)?;
/// assert!(comparison.change().is_some_and(|it| it.text.contains("would not enter \"notice\"")));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    recording: Recording,
    old: Behavior,
    new: Behavior,
    recorded: Player,
    edited: Player,
    /// The edited world's state just before its last step.
    before: State,
    change: Option<Change>,
}

/// What can differ between two agents, the plainest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    State,
    Actions,
    Destination,
    Movement,
}

impl Recording {
    /// Each behaviour that some agent has in it.
    pub fn behaviors(&self) -> &[Behavior] {
        &self.tables.behaviors
    }

    /// Begins to compare it with the same calls made on agents that have `new` in place of any
    /// behaviour that [acts like](Behavior::acts_like) `old`.
    ///
    /// # Errors
    /// [`Error::DamagedFile`], and those of [`World::set_agent_behavior`].
    pub fn compare(&self, old: &Behavior, new: &Behavior) -> Result<Comparison, Error> {
        let start = self.start()?;
        let mut edited = Player::new(start.clone(), self);
        for agent in start.agents().filter(|it| it.behavior().acts_like(old)) {
            edited.world.set_agent_behavior(agent.id(), new)?;
        }
        Ok(Comparison {
            recording: self.clone(),
            old: old.clone(),
            new: new.clone(),
            before: State::default(),
            recorded: Player::new(start, self),
            edited,
            change: None,
        })
    }
}

impl Comparison {
    /// Plays up to so many more ticks, and returns whether it has finished: it has found the
    /// [change](Self::change), or come to the end.
    ///
    /// # Errors
    /// That of a call by the game which the edited behaviour refuses, as for a signal that it lacks.
    pub fn run(&mut self, mut ticks: u64) -> Result<bool, Error> {
        while ticks > 0
            && self.change.is_none()
            && let Some(call) = self.recorded.next_call(&self.recording)
            && let Some(mut edited) = self.edited.next_call(&self.recording)
        {
            let is_step = matches!(call, Call::recorded_step { .. });
            match &mut edited {
                Call::add_agent { def } => self.replace(&mut def.behavior),
                Call::set_agent_behavior { behavior, .. } => self.replace(behavior),
                Call::recorded_step { .. } => self.before.clone_from(&self.edited.world.state),
                _ => {}
            }
            self.recorded.play(call)?;
            self.edited.play(edited)?;
            if is_step {
                ticks -= 1;
                self.change = self.find_change();
            }
        }
        Ok(self.change.is_some() || self.recorded.offset == self.recording.calls.len())
    }

    /// The first decision that differs, once that has been found.
    pub fn change(&self) -> Option<&Change> {
        self.change.as_ref()
    }

    fn replace(&self, behavior: &mut Behavior) {
        if behavior.acts_like(&self.old) {
            behavior.clone_from(&self.new);
        }
    }

    fn find_change(&self) -> Option<Change> {
        let (recorded, edited) = (&self.recorded.world, &self.edited.world);
        let (were_done, would_be_done) = (actions(recorded), actions(edited));
        let difference = |(was, is): (Agent<'_>, Agent<'_>)| {
            let difference = if was.state() != is.state() {
                Difference::State
            } else if !own(&were_done, was.id()).eq(own(&would_be_done, was.id())) {
                Difference::Actions
            } else if was.destination() != is.destination() {
                Difference::Destination
            } else {
                (was.intent() != is.intent()).then_some(Difference::Movement)?
            };
            // An agent whose behaviour is the same can only have been led to differ by another.
            Some((is.behavior() != &self.new, difference, is.id()))
        };
        let (_, difference, id) =
            recorded.agents().zip(edited.agents()).filter_map(difference).min()?;
        let (was, is) = (recorded.agent(id).ok()?, edited.agent(id).ok()?);
        let mut nouns = Nouns::default();
        let targets = recorded.targets().map(|it| Subject::Target(it.0));
        targets.chain([Subject::Agent(id)]).for_each(|subject| nouns.learn(recorded, subject));

        let list = |all: &[_]| match Vec::from_iter(own(all, id)).join(" and ") {
            text if text.is_empty() => "do nothing".into(),
            text => text,
        };
        let place =
            |it: Agent<'_>| it.destination().map_or("nowhere".into(), |cell| format!("for {cell}"));
        let entered = |world: &World| world.fired_rules(id).any(|it| it.changes_state());
        let what = match difference {
            Difference::State if entered(recorded) && !entered(edited) => {
                format!("would not enter \"{}\", and would stay in \"{}\"", was.state(), is.state())
            }
            Difference::State => {
                format!("would be in \"{}\", and not in \"{}\"", is.state(), was.state())
            }
            Difference::Actions => {
                format!("would {}, where it used to {}", list(&would_be_done), list(&were_done))
            }
            Difference::Destination => format!("would head {}, and not {}", place(is), place(was)),
            Difference::Movement => format!("would {}, in \"{}\"", movement(was, is), is.state()),
        };
        let (line, why) = self.reason(was, is, &nouns);
        let text = format!("{} {why}", sentence(&format!("{} {what}", nouns.agent_in_full(is))));
        Some(Change { tick: recorded.tick(), agent: id, line, text })
    }

    /// The rule that applied in only one of the worlds, with its line if it is in the edited behaviour.
    fn reason(&self, was: Agent<'_>, is: Agent<'_>, nouns: &Nouns) -> (Option<usize>, String) {
        let (recorded, edited) = (&self.recorded.world, &self.edited.world);
        let own_line = |line| Some(line).filter(|_| is.behavior() == &self.new);
        if let Some(rule) = only_in((edited, is), (recorded, was)) {
            let why = format!("With the edit, {}.", rule.reason(is.behavior()));
            return (own_line(rule.line(is.behavior())), why);
        }
        let Some(rule) = only_in((recorded, was), (edited, is)) else {
            return (
                None,
                "The same rules apply in this tick, so a setting or an action has changed.".into(),
            );
        };
        let why = format!("As recorded, {}.", rule.reason(was.behavior()));
        let failed = edited.why_not((is.id(), was.state()), Some(&self.before), nouns);
        match failed.unwrap_or_default().into_iter().find(|it| it.is_active) {
            Some(failed) => {
                (own_line(failed.line), format!("{why} With the edit: {}", failed.text))
            }
            None => (None, format!("{why} With the edit, no such rule applies.")),
        }
    }
}

/// The last rule that applied to the first agent, and had effects that no rule had on the second.
fn only_in<'w>(
    (world, agent): (&'w World, Agent<'_>),
    (other_world, other): (&World, Agent<'_>),
) -> Option<&'w FiredRule> {
    let theirs =
        Vec::from_iter(other_world.fired_rules(other.id()).map(|it| it.effects(other.behavior())));
    world
        .fired_rules(agent.id())
        .filter(|it| !theirs.contains(&it.effects(agent.behavior())))
        .last()
}

/// What agents asked of the host in the last tick, or did to the map.
fn actions(world: &World) -> Vec<(AgentId, String)> {
    let words = |event: &Event| {
        let words = match event {
            Event::Emitted { name, .. } => format!("emit \"{name}\""),
            Event::TaskStarted { name, args, .. } => {
                let args = args.iter().map(|(name, value)| match value {
                    TaskArg::Number(number) => format!(", {name} {number}"),
                    TaskArg::Text(text) => format!(", {name} \"{text}\""),
                    TaskArg::Flag(flag) => format!(", {name} {flag}"),
                });
                format!("start the task \"{name}\"{}", String::from_iter(args))
            }
            Event::TaskCancelled { name, .. } => format!("cancel the task \"{name}\""),
            Event::DoorUsed { cell, .. } => format!("use the door at {cell}"),
            Event::LinkEntered { .. } => "enter a link".into(),
            Event::HidingPlaceOpened { .. } => "open a hiding place".into(),
            _ => return None,
        };
        Some((event.agent(), words))
    };
    world.events().iter().filter_map(words).collect()
}

fn own(actions: &[(AgentId, String)], id: AgentId) -> impl Iterator<Item = &str> {
    actions.iter().filter(move |it| it.0 == id).map(|it| &*it.1)
}

fn movement(was: Agent<'_>, is: Agent<'_>) -> String {
    let speed = |it: Agent<'_>| format!("{:.2}", it.intent().velocity.length());
    let (before, after) = (was.intent(), is.intent());
    match after.next_cell {
        _ if speed(was) != speed(is) => format!("move at {}, and not at {}", speed(is), speed(was)),
        Some(cell) if after.next_cell != before.next_cell => format!("step to {cell}"),
        None if before.next_cell.is_some() => "take no step".into(),
        _ if before.velocity != after.velocity => "move another way".into(),
        _ => "face another way".into(),
    }
}
