//! Finds the first decision that an edit changes in a recording, a little in each frame.

use std::time::Duration;

use eframe::egui::Context;
use watchkeep::{Behavior, Change, Comparison, Error, Replay};
use web_time::Instant;

/// A frame spends half as long on it as the last frame took, within these bounds.
const SECONDS_A_FRAME: (f32, f32) = (0.008, 0.04);
/// It begins once the edits have paused for so long, since beginning copies the recording.
const PAUSE_SECONDS: f64 = 0.2;
/// A recording that has grown is compared again after so long.
const REPEAT_SECONDS: f64 = 3.0;

#[derive(Default)]
pub enum Outcome {
    #[default]
    Unknown,
    /// The two behaviours act alike.
    Unedited,
    /// Up to this tick.
    NoChange(u64),
    Change(Change),
    Refused(Error),
}

#[derive(Default)]
pub struct Preview {
    /// The recorded behaviour and the edited one.
    pair: Option<(Behavior, Behavior)>,
    /// The first and last tick that were compared, or are being.
    ticks: Option<(u64, u64)>,
    comparison: Option<Comparison>,
    outcome: Outcome,
    /// The time before which no comparison begins.
    earliest: f64,
}

impl Preview {
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn work(&mut self, ctx: &Context, replay: &Replay, old: &Behavior, new: &Behavior) {
        let (now, (first, last)) =
            (ctx.input(|input| input.time), (replay.first_tick(), replay.last_tick()));
        if self.pair.as_ref().is_none_or(|pair| (&pair.0, &pair.1) != (old, new)) {
            let outcome = if old.acts_like(new) { Outcome::Unedited } else { Outcome::Unknown };
            *self = Self {
                pair: Some((old.clone(), new.clone())),
                outcome,
                earliest: now + PAUSE_SECONDS,
                ..Self::default()
            };
        }
        let is_stale = match (&self.outcome, self.ticks) {
            (Outcome::Unedited, _) => false,
            // Later ticks cannot alter it, but the game may have begun again or dropped its oldest ticks.
            (Outcome::Change(_), Some(compared)) => compared.0 != first || last < compared.1,
            (_, compared) => compared != Some((first, last)),
        };
        if is_stale && self.comparison.is_none() {
            if now < self.earliest {
                return ctx.request_repaint_after_secs((self.earliest - now) as f32);
            }
            self.ticks = Some((first, last));
            match replay.recording().compare(old, new) {
                Ok(comparison) => self.comparison = Some(comparison),
                Err(cause) => {
                    (self.outcome, self.earliest) = (Outcome::Refused(cause), now + REPEAT_SECONDS)
                }
            }
        }

        if self.comparison.is_some() {
            ctx.request_repaint();
        }
        let seconds = (ctx.input(|input| input.unstable_dt) / 2.0)
            .clamp(SECONDS_A_FRAME.0, SECONDS_A_FRAME.1);
        let deadline = Instant::now() + Duration::from_secs_f32(seconds);
        while let Some(comparison) = self.comparison.as_mut().filter(|_| Instant::now() < deadline)
        {
            self.outcome =
                match comparison.run(1).map(|is_done| is_done.then(|| comparison.change())) {
                    Ok(None) => continue,
                    Ok(Some(Some(change))) => Outcome::Change(change.clone()),
                    Ok(Some(None)) => Outcome::NoChange(self.ticks.map_or(last, |ticks| ticks.1)),
                    Err(cause) => Outcome::Refused(cause),
                };
            (self.comparison, self.earliest) = (None, now + REPEAT_SECONDS);
        }
    }
}
