//! Finds the turn of a lost game from which playing on could still have saved the thief.

use super::{History, Match, Reel};
use crate::solver::{Question, Verdict, Watch, find_a_win};

/// The last tick from which he can win without a new alarm, or failing that win at all. Each search
/// gets the `budget`. One that uses it all up has found so many ways to stay free that it counts too.
pub fn last_chance(history: &History, budget: Question, watch: Watch<'_>) -> Option<u64> {
    let (first, mut reel) = (history.start().tick(), Reel::new(history.clone()));
    let end = first + history.length();
    let alarm = history.decisive_moment().map_or(end, |(tick, _)| tick);
    [(true, alarm), (false, end)].into_iter().find_map(|(ghost, too_late)| {
        last_before(too_late, first, |tick| {
            reel.seek(tick);
            let Match::Sentry(game) = reel.game() else { return false };
            let answer = find_a_win(game, Question { ghost, ..budget }, watch);
            match answer.verdict {
                Verdict::Solved(_) => true,
                Verdict::Unsolvable => false,
                Verdict::Unknown => answer.states >= budget.max_states,
            }
        })
    })
}

/// The last tick from `first` on and before `too_late` for which `holds` is true, given that it is
/// true for all earlier ones. The answer is usually near the end, so it steps back in doubling strides
/// and then bisects.
fn last_before(mut too_late: u64, first: u64, mut holds: impl FnMut(u64) -> bool) -> Option<u64> {
    let mut stride = 1;
    let mut found = loop {
        if too_late <= first {
            return None;
        }
        let tick = too_late.saturating_sub(stride).max(first);
        if holds(tick) {
            break tick;
        }
        (too_late, stride) = (tick, stride * 2);
    };
    while too_late - found > 1 {
        let middle = found.midpoint(too_late);
        if holds(middle) { found = middle } else { too_late = middle }
    }
    Some(found)
}
