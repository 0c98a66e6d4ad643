//! The level report, and the generator that leans on it.

use watchkeep::Cell;
use watchkeep_games::generator::{Difficulty, generate};
use watchkeep_games::sentry::parse_moves;
use watchkeep_games::solver::report::{Verdicts, clumsy_win_rate, heat_map, idle_sentries};
use watchkeep_games::solver::{Question, Verdict, replay, walk_straight};

use crate::support::{builtin, start};

fn verdicts(level: &str) -> [Option<usize>; 3] {
    let Verdicts { any, ghost, straight } =
        Verdicts::new(&start(level), Question::ANY_WIN, &mut |_| true);
    assert!(
        [&any, &ghost, &straight]
            .iter()
            .all(|answer| answer.is_shortest() || answer.verdict == Verdict::Unsolvable)
    );
    [any, ghost, straight].map(|answer| answer.moves().map(<[_]>::len))
}

#[test]
fn the_par_the_ghosts_win_and_the_straight_walk_are_told_apart() {
    assert_eq!(verdicts(builtin("lure").text), [Some(28), Some(28), None]);
    assert_eq!(verdicts("A.........S.P.G"), [Some(2), None, Some(2)]);
    assert_eq!(verdicts("P.AS...G"), [None; 3]);
    assert_eq!(
        verdicts("..P.G/---/doors = [{ at = [3, 0], key = 1 }]/keys = [{ at = [0, 0], key = 1 }]"),
        [Some(7); 3]
    );
}

#[test]
fn a_sentry_who_changes_nothing_is_named() {
    // The one in the south is too far off to matter.
    let game = start("P.AS...G/###.####/........./.########/........S");
    let verdicts = Verdicts::new(&game, Question::ANY_WIN, &mut |_| true);
    let idle = |max_states| {
        idle_sentries(&game, &verdicts, Question { max_states, ..Question::ANY_WIN }, &mut |_| true)
    };
    assert_eq!(
        idle(100_000),
        [(Cell::new(3, 0).into(), Some(false)), (Cell::new(8, 4).into(), Some(true))]
    );
    assert_eq!(idle(0), [(Cell::new(3, 0).into(), None), (Cell::new(8, 4).into(), None)]);
}

#[test]
fn the_heat_map_follows_a_patrol_and_pays_no_heed_to_the_thief() {
    assert_eq!(heat_map(&start("AS.P#.G"))[0], [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    let heat = heat_map(&start(builtin("rounds").text));
    let at = |x: usize, y: usize| heat[0][y * 23 + x];
    // He sees 8 cells of a round of 40, and pauses where he sees the south side.
    assert!(at(1, 8) == 0.0 && (0.15..0.2).contains(&at(12, 2)) && at(12, 6) > 0.25);
}

#[test]
fn a_clumsy_player_wins_less_where_there_is_no_turn_to_spare() {
    let rate =
        |level: &str, plan: &str| clumsy_win_rate(&start(level), &parse_moves(plan).unwrap(), 0);
    assert_eq!(rate("P.....G/---/doors = [{ at = [3, 0] }]", "RRRRRRR"), 1.0);
    // Any slip loses this race of ten turns, and 0.95¹⁰ is 0.6.
    assert!((0.53..0.68).contains(&rate("A.........SP.........G", "RRRRRRRRRR")));
}

#[test]
fn a_generated_level_is_proven_and_the_same_each_time() {
    for (seed, difficulty) in
        [(0, Difficulty::Easy), (1, Difficulty::Medium), (2, Difficulty::Hard)]
    {
        let made = |seed| generate(seed, [12, 9], difficulty, &mut || {}).unwrap();
        let (level, moves) = made(seed);
        let game = start(&level.to_text());
        assert_eq!(
            (replay(&game, &moves, true), level.grid().width(), level.problems()),
            (Ok(()), 12, vec![])
        );
        assert_eq!(
            walk_straight(&game, Question::ANY_WIN, &mut |_| true).verdict,
            Verdict::Unsolvable
        );
        assert!(made(seed).0 == level && made(seed + 10).0.grid() != level.grid());
    }
}

#[test]
fn a_straight_walk_may_go_round_doors_that_cost_more_turns_than_they_save() {
    let level = "########/#......#/#.####.#/#P....G#/####.###/####S.A#/---/\
        doors = [{ at = [2, 3] }, { at = [3, 3] }, { at = [4, 3] }, { at = [5, 3] }]";
    let answer =
        walk_straight(&start(&level.replace("S.A", "...")), Question::ANY_WIN, &mut |_| true);
    assert_eq!(answer.moves().map(<[_]>::len), Some(9));
    let answer = walk_straight(&start(level), Question::ANY_WIN, &mut |_| true);
    assert_eq!(answer.moves(), Some(&parse_moves("UURRRRRDD").unwrap()[..]));
}

#[test]
fn with_no_room_to_plan_for_keys_a_level_is_not_proven_to_need_cunning() {
    let floor = format!("/{}", "#".repeat(100)).repeat(99);
    let level = format!(
        "..P.G{}{floor}/---/doors = [{{ at = [3, 0], key = 1 }}]/keys = [{{ at = [0, 0], key = 1 }}]",
        "#".repeat(95)
    );
    let walk = |max_bytes| {
        walk_straight(&start(&level), Question { max_bytes, ..Question::ANY_WIN }, &mut |_| true)
    };
    assert_eq!((walk(1 << 20).status(), walk(1 << 17).status()), ("solved", "unknown"));
}
