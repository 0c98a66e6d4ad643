//! Guesses which of a recording's behaviours a user has edited.

use std::collections::BTreeSet;

use watchkeep::Behavior;

/// The one that `edited` most likely is an edit of. It has the same `name` or else the most states in common, and
/// then the most lines.
pub fn original_of<'b>(edited: &Behavior, recorded: &'b [Behavior]) -> Option<&'b Behavior> {
    let lines = |it: &'_ Behavior| {
        let texts = it.bases().map(|base| base.1).chain([it.source()]);
        BTreeSet::from_iter(texts.flat_map(str::lines).map(|line| line.trim().to_owned()))
    };
    let states = |it: &Behavior| BTreeSet::from_iter(it.states().map(String::from));
    let shared = |one: &BTreeSet<String>, other: BTreeSet<String>| {
        1000 * one.intersection(&other).count() / one.union(&other).count().max(1)
    };
    let (own_states, own_lines) = (states(edited), lines(edited));
    // Of equals, the first counts.
    recorded.iter().rev().max_by_key(|it| {
        let has_name = it.name().is_some() && it.name() == edited.name();
        (has_name, shared(&own_states, states(it)), shared(&own_lines, lines(it)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_matched_with_the_behavior_that_it_extends() {
        let recorded = [Behavior::dog(), Behavior::guard(), Behavior::soldier()];
        for (name, original) in ["dog", "guard", "soldier"].into_iter().zip(&recorded) {
            let edited =
                Behavior::from_toml(&format!("version = 1\nextends = '{name}'\nspeed = 1"));
            assert_eq!(original_of(&edited.unwrap(), &recorded), Some(original));
        }
    }
}
