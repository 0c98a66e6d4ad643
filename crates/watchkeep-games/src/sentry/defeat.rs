//! How the thief loses: to the alarm, or by being caught.

use watchkeep::{Agent, Event};

use super::floors::{destination_of, is_bound_for_a_link, is_within, location_of};
use super::{Game, Mood, Outcome};

/// An agent that emits this ends the game from wherever it is.
const RAISE_ALARM: &str = "raise_alarm";

/// How far a sentry who runs for an alarm has to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Race {
    pub steps: usize,
    /// Whether his way goes on past a link, where he has not planned it yet.
    pub is_longer: bool,
}

impl Game {
    /// Whether the sentries' last step has ended the game.
    pub(super) fn has_just_lost(&self) -> bool {
        let is_raised =
            |event: &Event| matches!(event, Event::Emitted { name, .. } if &**name == RAISE_ALARM);
        self.world.events().iter().any(is_raised) || self.is_at_the_bell_or_the_thief()
    }

    fn is_at_the_bell_or_the_thief(&self) -> bool {
        self.sentries().any(|sentry| self.rings_the_alarm(sentry) || self.catches(sentry))
    }

    fn rings_the_alarm(&self, sentry: Agent<'_>) -> bool {
        self.alarms.contains(&location_of(sentry)) && Mood::of(sentry) == Mood::Alarmed
    }

    /// Only guards in a squad lay hands on him. From the next cell they must see him to do so.
    fn catches(&self, guard: Agent<'_>) -> bool {
        let lays_hands =
            is_within(u32::from(self.is_seen_by(guard)), location_of(guard), self.location())
                && guard.squad().is_some()
                && Mood::of(guard) == Mood::Alarmed;
        (lays_hands && !self.is_hidden()) || self.attacks(guard)
    }

    pub(super) fn is_seen_by(&self, sentry: Agent<'_>) -> bool {
        sentry.last_seen(self.player_id).is_some_and(|seen| seen.tick == self.world.tick())
    }

    /// Whether the game was lost to a guard's hands or a dog's teeth, and not to the alarm.
    pub fn is_caught(&self) -> bool {
        self.captor().is_some()
    }

    pub fn captor(&self) -> Option<Agent<'_>> {
        self.sentries().find(|&guard| self.outcome == Outcome::Lost && self.catches(guard))
    }

    /// Whether the game was lost to an alarm that nobody had to run to.
    pub fn is_lost_from_afar(&self) -> bool {
        self.outcome == Outcome::Lost && !self.is_at_the_bell_or_the_thief()
    }

    /// How far the nearest sentry who is running for an alarm has to go.
    pub fn race_to_alarm(&self) -> Option<Race> {
        let is_running = |sentry: &Agent<'_>| {
            Mood::of(*sentry) == Mood::Alarmed
                && destination_of(*sentry).is_some_and(|goal| self.alarms.contains(&goal))
        };
        let race = |sentry: Agent<'_>| {
            let is_longer = is_bound_for_a_link(sentry, &self.level);
            Race { steps: sentry.path().len() + usize::from(is_longer), is_longer }
        };
        self.sentries().filter(is_running).map(race).min()
    }
}
