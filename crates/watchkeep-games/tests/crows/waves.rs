use watchkeep::Behavior;
use watchkeep_games::crows::{Control, Kind, Phase, Settings, Waves};

fn waves(seed: u64) -> Waves {
    Waves::new(Settings { seed, ..Settings::default() }, Some(&Behavior::crow()), 1).unwrap()
}

/// A pilot with a person's hands: one arrow key every tenth of a second.
fn pilot(waves: &Waves) -> Vec<Control> {
    let sky = waves.sky();
    let crows = sky.objects().filter(|(_, object)| matches!(object.kind(), Kind::Crow(_)));
    let offsets = crows
        .map(|(_, crow)| (-sky.right_of_plane(crow), crow.position().y - sky.plane().position().y));
    let nearest = offsets
        .filter(|&(ahead, _)| ahead > 60.0)
        .min_by(|a, b| (a.0 + 2.0 * a.1.abs()).total_cmp(&(b.0 + 2.0 * b.1.abs())));
    let (ahead, below) = nearest.unwrap_or((640.0, 0.0));
    let climb = (below / 8.0).round().clamp(-4.0, 4.0) - sky.plane().speed().y;
    let arrow = if climb < 0.0 {
        Control::Up
    } else if climb > 0.0 {
        Control::Down
    } else if ahead > 110.0 {
        Control::Left
    } else {
        Control::Right
    };
    let arrow = sky.ticks().is_multiple_of(6).then_some(arrow);
    arrow
        .into_iter()
        .chain((ahead < 200.0 && below.abs() < 15.0).then_some(Control::Fire))
        .collect()
}

#[test]
fn the_first_waves_can_be_cleared_and_each_has_three_more_crows() {
    for seed in 0..5 {
        let mut waves = waves(seed);
        for level in 1..=3 {
            let (crows, score) = (5 + 3 * level, waves.score());
            assert_eq!((waves.level(), waves.sky().crows()), (level, crows));
            let mut seconds_left = 0;
            while waves.phase() == Phase::Flying {
                seconds_left = waves.seconds_left();
                waves.tick(pilot(&waves));
            }
            let tally = waves.tally();
            assert_eq!((waves.phase(), tally.hits), (Phase::Cleared, crows));
            assert_eq!(tally.accuracy_bonus, u64::from(crows * (100 * crows / tally.shots)));
            assert!(tally.time_bonus.abs_diff(10 * u64::from(seconds_left)) <= 10);
            assert_eq!(
                waves.score() - score,
                100 * u64::from(crows) + tally.accuracy_bonus + tally.time_bonus
            );
            while waves.phase() == Phase::Cleared {
                assert!(!waves.tick([Control::Fire]).fired);
            }
        }
    }
}

#[test]
fn the_game_is_over_when_the_clock_runs_out() {
    let mut waves = waves(0);
    let ticks = waves.seconds_left() * 1000 / 16;
    (1..ticks).for_each(|_| _ = waves.tick([]));
    assert_eq!(waves.phase(), Phase::Flying);
    (0..1000).for_each(|_| _ = waves.tick([]));
    assert_eq!((waves.phase(), waves.score(), waves.level()), (Phase::GameOver, 0, 1));
}
