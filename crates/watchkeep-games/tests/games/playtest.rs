//! The stealth game's rules in real time.

use watchkeep::Replay;
use watchkeep_games::sentry::{Host, PlaytestSettings, ThiefAction, Use, behavior_of};
use watchkeep_games::solver::playtest::LevelTest;
use watchkeep_levels::Level;
use watchkeep_solver::{Step, Win};

use crate::support::{builtin, level};

fn win(level: Level, settings: PlaytestSettings) -> Option<Win<ThiefAction>> {
    let behavior = behavior_of(&level);
    let test =
        LevelTest::new(&level, &behavior, &Host::default(), settings, 1500, 1 << 30).unwrap();
    test.playtest().run(&mut |_| true).unwrap().wins.pop()
}

#[test]
fn he_does_the_trick_that_a_lesson_is_about() {
    let does = |name, is_it: fn(&Step<ThiefAction>) -> bool| {
        let win = win(
            builtin(name).level(),
            PlaytestSettings { ghost: true, forbids_touch: true, ..PlaytestSettings::USUAL },
        );
        assert!(win.unwrap().steps.iter().any(|(_, step)| is_it(step)), "{name}");
    };
    does("lamp", |step| matches!(step, Step::Act(ThiefAction::Use(Use::PutOut(_)))));
    does("blackjack", |step| matches!(step, Step::Act(ThiefAction::KnockOut(_))));
    does("hound", |step| matches!(step, Step::TakeLink(_)));
}

#[test]
fn the_bell_a_sure_sentry_and_a_touch_each_lose_when_the_settings_say_so() {
    let wins = |text, settings| win(level(text), settings).is_some();
    let far_bell = "A..................P....S.G";
    assert!(wins(far_bell, PlaytestSettings::USUAL));
    assert!(!wins(far_bell, PlaytestSettings { ghost: true, ..PlaytestSettings::USUAL }));
    assert!(!wins("P....SA.........G", PlaytestSettings::USUAL));
    assert!(!wins(far_bell, PlaytestSettings { forbids_touch: true, ..PlaytestSettings::USUAL }));
}

#[test]
fn a_creaky_floor_is_heard() {
    let is_heard = |text| {
        let mut replay =
            Replay::new(win(level(text), PlaytestSettings::USUAL).unwrap().recording).unwrap();
        replay.seek(replay.last_tick());
        replay.world().agents().any(|sentry| sentry.leads().len() > 0)
    };
    assert!(is_heard("G.~.P./#####./A.S..."));
    assert!(!is_heard("G...P./#####./A.S..."));
}
