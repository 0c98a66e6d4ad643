//! The stealth game's rules in real time.

use watchkeep::Replay;
use watchkeep_games::sentry::{Host, RealTime, Terms, Trick, Use, behavior_of};
use watchkeep_levels::Level;
use watchkeep_solver::{Step, Win};

use crate::support::{builtin, level};

fn win(level: Level, terms: Terms) -> Option<Win<Trick>> {
    let playtest = RealTime::playtest(level.clone(), &behavior_of(&level), &Host::default(), terms);
    playtest.unwrap().with_max_states(1500).run(&mut |_| true).unwrap().wins.pop()
}

#[test]
fn he_does_the_trick_that_a_lesson_is_about() {
    let does = |name, is_it: fn(&Step<Trick>) -> bool| {
        let win = win(builtin(name).level(), Terms { ghost: true, is_solid: true, ..Terms::USUAL });
        assert!(win.unwrap().steps.iter().any(|(_, step)| is_it(step)), "{name}");
    };
    does("lamp", |step| matches!(step, Step::Act(Trick::Use(Use::PutOut(_)))));
    does("blackjack", |step| matches!(step, Step::Act(Trick::KnockOut(_))));
    does("hound", |step| matches!(step, Step::TakeLink(_)));
}

#[test]
fn the_bell_a_sure_sentry_and_a_touch_each_lose_when_the_terms_say_so() {
    let wins = |text, terms| win(level(text), terms).is_some();
    let far_bell = "A..................P....S.G";
    assert!(wins(far_bell, Terms::USUAL));
    assert!(!wins(far_bell, Terms { ghost: true, ..Terms::USUAL }));
    assert!(!wins("P....SA.........G", Terms::USUAL));
    assert!(!wins(far_bell, Terms { is_solid: true, ..Terms::USUAL }));
}

#[test]
fn a_creaky_floor_is_heard() {
    let is_heard = |text| {
        let mut replay = Replay::new(win(level(text), Terms::USUAL).unwrap().recording).unwrap();
        replay.seek(replay.last_tick());
        replay.world().agents().any(|sentry| sentry.leads().len() > 0)
    };
    assert!(is_heard("G.~.P./#####./A.S..."));
    assert!(!is_heard("G...P./#####./A.S..."));
}
