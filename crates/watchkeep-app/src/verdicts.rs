//! The solver's answers in words, for the terminal, the editor and the picture alike.

use watchkeep_games::solver::report::Verdicts;
use watchkeep_games::solver::{Answer, Verdict};

use crate::words::counted;

/// Such as `28 turns`, or `49 turns, or as few as 34`.
pub fn length(answer: &Answer) -> Option<String> {
    let turns = counted(answer.moves()?.len(), "turn");
    Some(if answer.is_shortest() {
        turns
    } else {
        format!("{turns}, or perhaps as few as {}", answer.at_least)
    })
}

pub fn sentences(Verdicts { any, ghost, straight }: &Verdicts) -> [String; 3] {
    let say = |answer: &Answer,
               solved: &dyn Fn(String) -> String,
               [unsolvable, unknown]: [&str; 2]| match length(answer) {
        Some(length) => solved(length),
        None if answer.verdict == Verdict::Unsolvable => unsolvable.into(),
        None => unknown.into(),
    };
    [
        say(
            any,
            &|length| format!("Par: {length}."),
            ["It cannot be won.", "No win was found, though there may be one."],
        ),
        say(
            ghost,
            &|length| format!("Unseen: {length}."),
            ["It cannot be won unseen.", "No unseen win was found, though there may be one."],
        ),
        say(
            straight,
            &|_| "Trivial: walking straight to the gem wins.".into(),
            [
                "Walking straight to the gem does not win.",
                "Whether a straight walk wins is not known.",
            ],
        ),
    ]
}
