//! What `check` has the solver prove of a level.

use watchkeep_games::sentry::{Game, spell};
use watchkeep_games::solver::report::{self, Verdicts};
use watchkeep_games::solver::{Answer, Question, Verdict, Watch, find_a_win, solve, walk_straight};

use crate::cli::{Requirement, Requirements};
use crate::words::counted;

pub enum Breach {
    Proven(String),
    Undecided(String),
}

impl Requirements {
    pub(super) fn are_none(&self) -> bool {
        self.require.is_empty()
            && self.min_par.is_none()
            && self.max_par.is_none()
            && self.min_win_rate.is_none()
    }

    pub(super) fn breaches(
        &self,
        game: &Game,
        budget: Question,
        seed: u64,
        watch: Watch<'_>,
    ) -> Vec<Breach> {
        let (mut breaches, is_required) =
            (Vec::new(), |requirement| self.require.contains(&requirement));
        let mut expect =
            |answer: Answer, is_wanted: bool, what: &str| match (answer.verdict, is_wanted) {
                (Verdict::Unknown, _) => breaches
                    .push(Breach::Undecided(format!("whether it can be {what} is not known"))),
                (Verdict::Unsolvable, true) => {
                    breaches.push(Breach::Proven(format!("it cannot be {what}")))
                }
                (Verdict::Solved(moves), false) => {
                    breaches.push(Breach::Proven(format!("it can be {what}: {}", spell(&moves))))
                }
                _ => {}
            };
        if is_required(Requirement::Winnable) {
            expect(or_straight(find_a_win(game, budget, watch), game, budget, watch), true, "won");
        }
        if is_required(Requirement::Ghost) {
            let question = Question { ghost: true, ..budget };
            let answer = or_straight(find_a_win(game, question, watch), game, question, watch);
            expect(answer, true, "won unseen");
        }
        if is_required(Requirement::NotTrivial) {
            expect(walk_straight(game, budget, watch), false, "won by walking straight to the gem");
        }
        for (max_turns, is_wanted) in
            [(self.min_par.and_then(|par| par.checked_sub(1)), false), (self.max_par, true)]
        {
            if let Some(turns) = max_turns {
                let question = Question { max_turns, ..budget };
                expect(
                    or_straight(solve(game, question, watch), game, question, watch),
                    is_wanted,
                    &format!("won within {}", counted(turns, "turn")),
                );
            }
        }
        if is_required(Requirement::NoIdleGuards) || self.min_win_rate.is_some() {
            let verdicts = Verdicts::new(game, budget, watch);
            breaches.extend(
                self.min_win_rate.and_then(|least| too_unforgiving(game, &verdicts, least, seed)),
            );
            let sentries = is_required(Requirement::NoIdleGuards)
                .then(|| report::idle_sentries(game, &verdicts, budget, watch));
            breaches.extend(sentries.into_iter().flatten().filter_map(|(post, is_idle)| {
                match is_idle {
                    Some(is_idle) => is_idle.then(|| {
                        Breach::Proven(format!("removing the sentry at {post} changes nothing"))
                    }),
                    None => Some(Breach::Undecided(format!(
                        "whether the sentry at {post} matters is not known"
                    ))),
                }
            }));
        }
        breaches
    }
}

/// A straight walk takes few states to find, so it may answer a question that a search left open.
fn or_straight(answer: Answer, game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    let straight =
        (answer.verdict == Verdict::Unknown).then(|| walk_straight(game, question, watch));
    straight.filter(|straight| straight.moves().is_some()).unwrap_or(answer)
}

fn too_unforgiving(game: &Game, verdicts: &Verdicts, least: u8, seed: u64) -> Option<Breach> {
    if verdicts.any.verdict == Verdict::Unknown {
        return Some(Breach::Undecided("no win was found for a clumsy player to try".into()));
    }
    let percent =
        verdicts.finest_win().map_or(0.0, |plan| 100.0 * report::clumsy_win_rate(game, plan, seed));
    let breach = if game.missing().is_empty() { Breach::Proven } else { Breach::Undecided };
    (percent < least.into()).then(|| {
        breach(format!("a clumsy player wins {percent:.1}% of games, which is under {least}%"))
    })
}
