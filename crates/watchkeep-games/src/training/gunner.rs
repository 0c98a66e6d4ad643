//! Scripted pilots, who press the same keys as a player.

use std::collections::VecDeque;

use watchkeep::Random;

use crate::crows::{BULLET_SPEED, Control, NOSE, Object, Sky};

/// From the plane's centre, a bullet flies about so far.
const REACH: f32 = 290.0;
/// He fires three shots, and then holds off for most of a second.
const BURST_TICKS: u64 = 30;
const PAUSE_TICKS: u64 = 55;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Sits close on the crow's tail, at its height.
    Stalker,
    /// Hangs back, and aims where the crow will be.
    Sniper,
    /// Weaves across the crow's height and fires without aiming.
    Sprayer,
    /// Never slows, and comes round again after each pass.
    Charger,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Stalker, Self::Sniper, Self::Sprayer, Self::Charger];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stalker => "stalker",
            Self::Sniper => "sniper",
            Self::Sprayer => "sprayer",
            Self::Charger => "charger",
        }
    }
}

pub(super) struct Gunner {
    style: Style,
    /// Once in so many ticks he presses one key for each axis.
    key_ticks: u64,
    /// Like a person, he acts on how the crow flew so many ticks ago.
    lag_ticks: usize,
    seen: VecDeque<Object>,
    /// How far behind the crow he likes to be.
    standoff: f32,
    weave_ticks: u64,
    /// The tick in which he last began a burst.
    burst_began: Option<u64>,
}

impl Gunner {
    pub fn new(style: Style, random: &mut Random) -> Self {
        let standoff = match style {
            Style::Stalker => 110..=150,
            Style::Sniper => 160..=200,
            Style::Sprayer => 120..=180,
            Style::Charger => 0..=0,
        };
        Self {
            style,
            key_ticks: random.range(5..=9) as u64,
            lag_ticks: random.range(14..=22) as usize,
            seen: VecDeque::new(),
            standoff: random.range(standoff) as f32,
            weave_ticks: random.range(30..=60) as u64,
            burst_began: None,
        }
    }

    pub fn keys(&mut self, sky: &Sky, crow: &Object) -> impl Iterator<Item = Control> + use<> {
        let (plane, tick) = (sky.plane(), sky.ticks());
        self.seen.push_front(*crow);
        self.seen.truncate(1 + self.lag_ticks);
        let (crow, lag) = (&self.seen[self.seen.len() - 1], (self.seen.len() - 1) as f32);
        let ahead = -sky.right_of_plane(crow) - lag * crow.speed().x;
        let ahead = ahead.rem_euclid(sky.settings().width as f32);
        let flight_ticks =
            (ahead - NOSE as f32).clamp(0.0, REACH) / (crow.speed().x - BULLET_SPEED as f32);
        let aim = crow.position().y - plane.position().y
            + match self.style {
                Style::Sniper => crow.next_step().y * (lag + flight_ticks.min(40.0)),
                Style::Sprayer => [-30.0, 30.0][(tick / self.weave_ticks % 2) as usize],
                Style::Stalker | Style::Charger => 0.0,
            };
        let wanted_vx = match self.style {
            Style::Charger => -3.0,
            _ => crow.speed().x - (ahead - self.standoff) / 30.0,
        };
        let wanted_vy = aim / self.key_ticks as f32;
        let nudge = |gap: f32, less, more| {
            let is_due = tick.is_multiple_of(self.key_ticks) && gap.abs() > 0.5;
            is_due.then_some(if gap < 0.0 { less } else { more })
        };
        self.burst_began.take_if(|began| tick - *began >= BURST_TICKS + PAUSE_TICKS);
        if ahead < REACH && (self.style == Style::Sprayer || aim.abs() < 20.0) {
            self.burst_began.get_or_insert(tick);
        }
        let fires = self.burst_began.is_some_and(|began| tick - began < BURST_TICKS);
        [
            nudge(wanted_vx - plane.speed().x, Control::Left, Control::Right),
            nudge(wanted_vy - plane.speed().y, Control::Up, Control::Down),
            fires.then_some(Control::Fire),
        ]
        .into_iter()
        .flatten()
    }
}
