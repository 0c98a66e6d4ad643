//! A squad, and its hunts.

use serde::{Deserialize, Serialize};

use super::{Cell, Stimulus};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Squad {
    pub members: Vec<Member>,
    pub reports: Vec<Report>,
    pub hunts: Vec<Hunt>,
    pub tip: Option<Cell>,
    pub micros_to_roll_call: u32,
    pub is_resting: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub id: u64,
    pub said: Vec<Word>,
    pub offer: Option<Stimulus>,
    pub leaves_it_to: Option<u64>,
    pub news: Option<Stimulus>,
    pub is_news_unsent: bool,
    pub micros_to_next_report: u32,
    pub runs_for_alarm: bool,
    pub goal: Option<Cell>,
    pub cuts_off: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Word {
    Check(Stimulus),
    Target(Stimulus),
    Done,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Role {
    Check,
    StandBy,
    Alarm,
    Chase,
    Search,
    CutOff,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Briefing {
    pub is_in_squad: bool,
    pub role: Option<Role>,
    pub clue: Option<Stimulus>,
    pub goal: Option<Cell>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Topic {
    Check,
    Target,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub from: u64,
    pub topic: Topic,
    pub about: Stimulus,
    pub by_radio: bool,
    pub sent: u64,
    pub due: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hunt {
    pub hunters: u64,
    pub clue: Stimulus,
    pub map: SearchMap,
    pub has_sent_for_alarm: bool,
    pub is_unsettled: bool,
    pub surveyed_for: (u64, u64),
    pub stride: u64,
    pub micros_to_look: u32,
    pub micros_to_plan: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchMap {
    /// The floor that it knows, the nearest to its origin first.
    pub cells: Vec<Cell>,
    pub is_origin_open: bool,
    pub radius: u32,
    pub range: u32,
    pub odds: Vec<Odds>,
    pub reach: u32,
    /// Where the seekers were when his flight was worked out, and the steps for which it holds.
    pub flight: Option<(Vec<u16>, u32)>,
    pub unsearched: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Odds {
    pub fleeing: u32,
    pub running: [u32; 4],
    pub hiding: u32,
}
