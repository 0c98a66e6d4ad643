//! The pass that answers what minds have asked for: tokens, spots and positions. It runs for one agent
//! at a time, so no two get the same.

use std::cmp::Reverse;

use crate::behavior::{Answer, Claim, Program, Wanted};
use crate::id::Key;
use crate::memory::Now;
use crate::nav::Reach;
use crate::world::{State, World};

/// An agent defers to one who is nearer to its spot, and that one may defer in turn. With `near` or a
/// wall in the way that could go on for ever, so it stops after this many.
const MAX_DEFERRALS: usize = 3;

impl World {
    /// Those who have waited longest go first, and of equals whoever is nearest to the spot in question.
    /// When the budget is spent the rest wait, but one is answered in every tick.
    pub(super) fn answer_claims(&mut self, now: Now) {
        if self.scratch.workers.first().claimants.is_empty() {
            return;
        }
        let mut claimants = std::mem::take(&mut self.scratch.workers.first_mut().claimants);
        self.state.grant_tokens(&claimants, now);
        self.use_spots(&claimants, now);

        let mut waiting = Vec::new();
        self.state.agents.for_each(&claimants, |_, key, _, agent| {
            let (program, is_sent) = (agent.behavior.program(), agent.mind.order().is_some());
            let claim = agent.mind.claim_mut().filter(|_| !is_sent);
            waiting
                .extend(claim.and_then(|it| wait(it, program, now)).map(|it| (Reverse(it), key)));
        });
        waiting.sort_unstable();
        let mut index = 0;
        while index < waiting.len() && (index == 0 || self.scratch.work.left() > 0) {
            let waited = waiting[index].0;
            let mut answer = self.answer(waiting[index].1, &claimants, now);
            for _ in 0..MAX_DEFERRALS {
                let Some(Answer::Spot(_, _, seat)) = answer else { break };
                let equals = waiting[index..].iter().take_while(|it| it.0 == waited).map(|it| it.1);
                let Some(nearest @ 1..) = self.state.nearest_asker(seat.point, equals) else {
                    break;
                };
                waiting[index..=index + nearest].rotate_right(1);
                answer = self.answer(waiting[index].1, &claimants, now);
            }
            let key = waiting[index].1;
            if let Some(claim) =
                self.state.agents.get_mut(key).ok().and_then(|it| it.1.mind.claim_mut())
            {
                (claim.answer, claim.micros) = (answer.unwrap_or(Answer::Refused), 0);
            }
            index += 1;
        }
        claimants.clear();
        self.scratch.workers.first_mut().claimants = claimants;
    }

    fn answer(&mut self, key: Key, claimants: &[Key], now: Now) -> Option<Answer> {
        let (rules, state, work) = (self.path_rules(), &self.state, &mut self.scratch.work);
        let (State { space, path_queue, .. }, (header, agent)) =
            (state, state.agents.get(key).ok()?);
        work.spend(claimants.len() as u64);
        match agent.mind.claim()?.wanted {
            Wanted::Position(_) => {
                let (point, spent) = state.position_query(key, claimants, now)?.best();
                work.spend(spent);
                point.map(Answer::Position)
            }
            Wanted::Spot(kind, near, within) => {
                let (measure, permits) = (rules.measure(path_queue, space), agent.permits(space));
                let pathfinders = &mut self.pathfinders;
                let reach = &mut Reach {
                    pathfinders,
                    work,
                    measure,
                    space,
                    permits,
                    from: header.position,
                };
                state.find_spot((kind, near?, within), claimants, reach)
            }
        }
    }
}

/// Advances its time. Returns for how long an answer has been due, if one is.
fn wait(claim: &mut Claim, program: &Program, now: Now) -> Option<u32> {
    let due = match (claim.answer, claim.wanted) {
        (Answer::Waiting, _) => 0,
        (_, Wanted::Position(name)) if claim.owner.is_some() => {
            program.positions[name.index()].review_micros?
        }
        _ => return None,
    };
    claim.micros = claim.micros.saturating_add(now.tick_micros);
    claim.micros.checked_sub(due)
}
