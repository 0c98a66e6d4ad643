//! Version 1 of the behaviour file, as it is written. Its keys and defaults are a public promise.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

pub type Name = Spanned<String>;

/// Read first, so that a newer file is refused for its version and not for a key we do not know.
#[derive(Deserialize)]
pub struct Header {
    pub version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "version")]
    pub _version: i64,
    pub name: Option<Name>,
    pub start: Name,
    #[serde(default)]
    pub places: Vec<Name>,
    #[serde(default)]
    pub optional_places: Vec<Name>,
    #[serde(default)]
    pub timers: Vec<Name>,
    #[serde(default)]
    pub signals: Vec<Name>,
    pub speed: Option<Spanned<f64>>,
    pub turn_speed: Option<Spanned<f64>>,
    #[serde(default)]
    pub on_birth: Vec<Action>,
    pub sight: Option<Sight>,
    pub hearing: Option<Hearing>,
    pub memory: Option<Memory>,
    pub suspicion: Option<Suspicion>,
    pub body: Option<Body>,
    pub squad: Option<Squad>,
    pub flock: Option<Flock>,
    #[serde(default)]
    pub patterns: BTreeMap<Name, Vec<Action>>,
    #[serde(default)]
    pub nets: BTreeMap<Name, Net>,
    #[serde(default)]
    pub shared: BTreeMap<Name, Vec<Spanned<Rule>>>,
    pub states: BTreeMap<Name, State>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `range` and `near`")]
pub struct Sight {
    pub range: Option<Spanned<f64>>,
    pub near: Option<Spanned<f64>>,
    pub angle: Option<Spanned<f64>>,
    pub peripheral: Option<Peripheral>,
    pub keep_range: Option<Spanned<f64>>,
    pub dark_range: Option<Spanned<f64>>,
    pub touch: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `angle` and `range`")]
pub struct Peripheral {
    pub angle: Spanned<f64>,
    pub range: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `range`")]
pub struct Hearing {
    pub range: Option<Spanned<f64>>,
    pub through_walls: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `capacity` and `drop`")]
pub struct Memory {
    pub capacity: Option<Spanned<i64>>,
    #[serde(default)]
    pub drop: Vec<DropWhen>,
    pub forget_after: Option<Spanned<f64>>,
    pub importance: Option<Importance>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `sighting`, `noise` and `door`")]
pub struct Importance {
    pub sighting: Option<Spanned<f64>>,
    pub noise: Option<Spanned<f64>>,
    pub door: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `sight`, `drain` and `levels`")]
pub struct Suspicion {
    pub sight: Option<Spanned<f64>>,
    pub noise: Option<Spanned<f64>>,
    pub door: Option<Spanned<f64>>,
    pub ceiling: Option<Spanned<f64>>,
    pub drain: Option<Spanned<f64>>,
    pub grace: Option<Spanned<f64>>,
    #[serde(default)]
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `name`, `enter` and `leave`")]
pub struct Level {
    pub name: Name,
    pub enter: Spanned<f64>,
    pub leave: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `radius`")]
pub struct Body {
    pub radius: Option<Spanned<f64>>,
    pub patience: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `shout` and `persistence`")]
pub struct Squad {
    pub shout: Option<Spanned<f64>>,
    pub radio_delay: Option<Spanned<f64>>,
    pub alarm: Option<Name>,
    pub target_speed: Option<Spanned<f64>>,
    pub range: Option<Spanned<f64>>,
    pub persistence: Option<Spanned<f64>>,
    pub thoroughness: Option<Spanned<f64>>,
    pub foresight: Option<Spanned<f64>>,
    pub cuts_off: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `range` and `spacing`")]
pub struct Flock {
    pub range: Spanned<f64>,
    pub spacing: Option<Spanned<f64>>,
    pub separation: Option<Spanned<f64>>,
    pub alignment: Option<Spanned<f64>>,
    pub cohesion: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a net: a table with `inputs`, `outputs` and `weights`")]
pub struct Net {
    pub inputs: Spanned<Vec<Port>>,
    #[serde(default)]
    pub hidden: Vec<Spanned<i64>>,
    pub outputs: Spanned<Vec<Port>>,
    pub weights: Spanned<Vec<Row>>,
}

pub type Row = Spanned<Vec<Spanned<f64>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { name = \"dx\", range = [-10, 10] }")]
pub struct Port {
    pub name: Name,
    pub range: Option<Spanned<[f64; 2]>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum DropWhen {
    Reached,
    Unreachable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a state: a table with `on_entry` and `rules`")]
pub struct State {
    pub remembers: Option<bool>,
    pub first: Option<Name>,
    pub speed: Option<Spanned<f64>>,
    #[serde(default)]
    pub on_entry: Vec<Action>,
    #[serde(default)]
    pub rules: Vec<Spanned<Rule>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a rule, such as { if = { hears = true }, enter = \"a\" }"
)]
pub struct Rule {
    #[serde(default, rename = "if")]
    pub conditions: Conditions,
    #[serde(default, rename = "do")]
    pub actions: Vec<Action>,
    pub enter: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "conditions, such as { hears = true }")]
pub struct Conditions {
    pub sees: Option<Sees>,
    pub hears: Option<bool>,
    pub has_lead: Option<bool>,
    pub arrived: Option<bool>,
    pub stuck: Option<bool>,
    pub no_way: Option<bool>,
    pub in_squad: Option<bool>,
    pub hunting: Option<bool>,
    pub has_news: Option<bool>,
    pub role: Option<Role>,
    pub suspicion: Option<Spanned<LevelBounds>>,
    pub after: Option<Spanned<f64>>,
    pub distance: Option<Spanned<Bounds>>,
    pub dx: Option<Spanned<Bounds>>,
    pub dy: Option<Spanned<Bounds>>,
    pub x_gap: Option<Spanned<Bounds>>,
    pub y_gap: Option<Spanned<Bounds>>,
    pub vx: Option<Spanned<Bounds>>,
    pub vy: Option<Spanned<Bounds>>,
    pub x: Option<Spanned<Bounds>>,
    pub y: Option<Spanned<Bounds>>,
    #[serde(default)]
    pub signal: BTreeMap<Name, Spanned<Bounds>>,
    pub playing: Option<Spanned<Playing>>,
    pub timer: Option<Name>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false or the name of a pattern")]
pub enum Playing {
    Any(bool),
    Named(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a comparison, such as { below = 200 }")]
pub struct Bounds {
    pub below: Option<Spanned<f64>>,
    pub equals: Option<Spanned<f64>>,
    pub above: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a comparison, such as { at_least = \"curious\" }")]
pub struct LevelBounds {
    pub at_least: Option<Name>,
    pub below: Option<Name>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Ahead,
    Lead,
    Around,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sees {
    Near,
    Anyone,
    Nobody,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    None,
    Check,
    StandBy,
    Alarm,
    Chase,
    Search,
    CutOff,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Check,
    Target,
    Done,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    GoTo(Name),
    Stop,
    Look(Look),
    Forget(Forget),
    Report(Topic),
    Emit(Name),
    ThinkEvery(Spanned<Amount>),
    SetTimer(BTreeMap<Name, Spanned<Amount>>),
    Vx(Spanned<Amount>),
    Vy(Spanned<Amount>),
    WantY(Spanned<Amount>),
    SeekY(Seek),
    Chase,
    Flee,
    Wander,
    Heading(Spanned<Amount>),
    Turn(Spanned<Amount>),
    Face(Spanned<Amount>),
    Flock(Spanned<bool>),
    SetSignal(BTreeMap<Name, Spanned<Amount>>),
    Net(Name),
    Play(Name),
    StopPattern,
    Wait(Spanned<Amount>),
    Repeat(Spanned<Repeat>),
    Choose(Spanned<Vec<Choice>>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `times` and `steps`")]
pub struct Repeat {
    pub times: Option<Spanned<Amount>>,
    pub steps: Vec<Action>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an option: a table with `weight` and `steps`")]
pub struct Choice {
    pub weight: Option<Spanned<f64>>,
    pub steps: Vec<Action>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a range such as [300, 600]")]
pub enum Amount {
    Exactly(f64),
    Between(Vec<f64>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `speed` and `slack`")]
pub struct Seek {
    pub speed: Spanned<f64>,
    pub slack: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Forget {
    Lead,
    All,
}
