//! Who an agent is and what its host has told it, for `why` and the debugger.

use serde::Serialize;
use serde_json::{Map, Value};
use watchkeep::{Agent, Behavior, Replay, StuckCause, Subject, TaskArg, Vec2};
use watchkeep_games::sentry::location;
use watchkeep_levels::Location;

/// It is `profile` in the JSON of `why`. Its texts are the user's, and are not yet escaped.
#[derive(Serialize)]
pub struct Profile<'r> {
    name: Option<&'r str>,
    tag: u64,
    kind: Option<&'r str>,
    team: u32,
    enabled: bool,
    /// In a world with several.
    #[serde(skip_serializing_if = "Option::is_none")]
    floor: Option<u32>,
    /// The `name` in the behaviour that it has in this tick.
    behavior: Option<&'r str>,
    extends: Vec<&'r str>,
    /// The active states, the outermost first.
    states: Vec<&'r str>,
    target: Option<Target<'r>>,
    task: Option<Task<'r>>,
    sent_to: Option<At>,
    stuck: Option<&'static str>,
}

#[derive(Serialize)]
struct Target<'r> {
    name: Option<&'r str>,
    kind: Option<&'r str>,
    /// Its number, if it is an agent.
    agent: Option<u32>,
    /// Where it was last seen.
    at: At,
    in_sight: bool,
    unseen_seconds: f32,
}

#[derive(Serialize)]
struct Task<'r> {
    name: &'r str,
    args: Map<String, Value>,
}

#[derive(Clone, Copy, Serialize)]
struct At(#[serde(serialize_with = "crate::output::as_numbers")] Location);

impl<'r> Profile<'r> {
    /// For an agent of the replay's current tick.
    pub fn new(agent: Agent<'r>, replay: &'r Replay) -> Self {
        let (world, behavior) = (replay.world(), agent.behavior());
        let at = |floor, position: Vec2| At(location(floor, world.cell_at(position)));
        Self {
            name: replay.name_of(Subject::Agent(agent.id())),
            tag: agent.tag(),
            kind: agent.kind(),
            team: agent.team(),
            enabled: agent.is_enabled(),
            floor: (world.floors().len() > 1).then(|| agent.floor().number()),
            behavior: behavior.name(),
            extends: behavior.bases().map(|(name, _)| name).collect(),
            states: active_with(behavior, agent.state()),
            target: agent.target().map(|target| Target {
                name: replay.name_of(target.subject),
                kind: world.kind_of(target.subject),
                agent: target.subject.agent().map(|id| id.number()),
                at: at(target.floor, target.position),
                in_sight: target.is_in_sight,
                unseen_seconds: target.unseen_seconds,
            }),
            task: agent.task().map(|task| Task {
                name: &task.name,
                args: task.args.iter().map(|(name, arg)| (name.into(), to_json(arg))).collect(),
            }),
            sent_to: agent
                .sent_to()
                .map(|it| at(agent.destination_floor().unwrap_or(agent.floor()), it)),
            stuck: agent.stuck().map(stuck_name),
        }
    }

    /// A line for each fact that is not the default. An explanation's summary has the name and tag.
    pub fn lines(&self) -> Vec<String> {
        let extends = (!self.extends.is_empty())
            .then(|| format!("extends \"{}\"", self.extends.join("\", which extends \"")));
        let behavior = self.behavior.map(|name| format!("\"{name}\""));
        let behavior = Vec::from_iter(behavior.into_iter().chain(extends)).join(", which ");
        let lines = [
            (!self.enabled).then(|| "Disabled by the host".into()),
            self.floor.map(|floor| format!("On floor {floor}")),
            self.sent_to.map(|At(place)| format!("Sent by the host to {place}")),
            self.kind.map(|kind| format!("Kind: \"{kind}\"")),
            (self.team != 0).then(|| format!("Team: {}", self.team)),
            (!behavior.is_empty()).then(|| format!("Behaviour: {behavior}")),
            (self.states.len() > 1).then(|| format!("States: {}", self.states.join(" > "))),
            self.target.as_ref().map(Target::line),
            self.task.as_ref().map(Task::line),
        ];
        lines.into_iter().flatten().collect()
    }
}

impl Target<'_> {
    fn line(&self) -> String {
        let who = match (self.name, self.agent) {
            (Some(name), _) => format!("{name}, "),
            (None, Some(number)) => format!("agent {number}, "),
            (None, None) => String::new(),
        };
        let kind = self.kind.map(|kind| format!("of kind \"{kind}\", ")).unwrap_or_default();
        let seen = match self.in_sight {
            true => "in sight".into(),
            false => format!("last seen {:.1} s ago", self.unseen_seconds),
        };
        format!("Target: {who}{kind}{seen} at {}", self.at.0)
    }
}

impl Task<'_> {
    fn line(&self) -> String {
        let args = self.args.iter().map(|(name, value)| format!(", {name} = {value}"));
        format!("Task: \"{}\"{}", self.name, String::from_iter(args))
    }
}

/// The states in which this one is nested, the outermost first, and then itself.
fn active_with<'b>(behavior: &'b Behavior, state: &'b str) -> Vec<&'b str> {
    let mut states =
        Vec::from_iter(std::iter::successors(Some(state), |it| behavior.parent_of(it)));
    states.reverse();
    states
}

fn to_json(arg: &TaskArg) -> Value {
    match arg {
        // Through its text, so that 3 stays 3 and 0.1 does not become 0.10000000149.
        TaskArg::Number(number) => number.to_string().parse().unwrap_or_default(),
        TaskArg::Text(text) => (**text).into(),
        &TaskArg::Flag(flag) => flag.into(),
        _ => Value::Null,
    }
}

fn stuck_name(cause: StuckCause) -> &'static str {
    match cause {
        StuckCause::Unreachable => "unreachable",
        StuckCause::Blocked => "blocked",
        StuckCause::Held => "held",
        StuckCause::Oscillating => "oscillating",
        _ => "other",
    }
}
