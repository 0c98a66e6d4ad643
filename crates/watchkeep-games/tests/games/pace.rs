use watchkeep::Direction::{Left, Right, Up};
use watchkeep_games::sentry::{Move, Pace, TURN_SECONDS};

fn begun() -> Pace {
    let mut pace = Pace::default();
    pace.tap(Move::Step(Up));
    assert_eq!(pace.advance(0.01, None), Some(Move::Step(Up)), "the first key starts the game");
    pace
}

#[test]
fn the_rate_does_not_depend_on_the_frame_rate() {
    for frames_a_second in [12, 30, 60, 144] {
        let mut pace = begun();
        let frames = 0..frames_a_second * 101 / 10;
        let turns = frames.filter_map(|_| pace.advance(1.0 / frames_a_second as f32, None));
        assert_eq!(turns.count(), 50, "at {frames_a_second}");
    }
}

#[test]
fn the_last_tap_counts_once_and_then_the_held_key() {
    let mut pace = begun();
    pace.tap(Move::Step(Up));
    pace.tap(Move::Step(Left));
    assert_eq!(pace.advance(TURN_SECONDS, Some(Right)), Some(Move::Step(Left)));
    assert_eq!(pace.advance(TURN_SECONDS, Some(Right)), Some(Move::Step(Right)));
    assert_eq!(pace.advance(TURN_SECONDS, None), Some(Move::Wait));
}

#[test]
fn a_stall_costs_one_turn() {
    let mut pace = begun();
    assert_eq!(pace.advance(5.0, None), Some(Move::Wait));
    assert_eq!(pace.advance(0.01, None), None);
}

#[test]
fn the_game_begins_without_a_key_after_a_moment() {
    let mut pace = Pace::default();
    assert_eq!(pace.advance(1.0, None), None);
    assert_eq!(pace.advance(1.0, None), Some(Move::Wait));
}
