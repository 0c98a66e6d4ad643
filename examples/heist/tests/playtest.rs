//! The playtest must find the knock-out, and must not walk past the soldiers' guns.

use watchkeep::Replay;
use watchkeep_solver::{Missing, Step};

#[test]
fn the_vault_is_robbed_only_with_a_blackjack() {
    let findings = heist::playtest(true).unwrap();
    let win = &findings.wins[0];
    // No soldier goes to wake a mate in the win, or it would not have been reported.
    assert_eq!(findings.missing, [Missing::Task("wake".into())]);
    assert!(win.steps.iter().any(|(_, step)| matches!(step, Step::Act(_))));
    assert_eq!(Replay::new(win.recording.clone()).unwrap().diverged_at(), None);
    assert!(heist::playtest(false).unwrap().wins.is_empty());
}
