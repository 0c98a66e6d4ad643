//! The game with guards, doors, keys and pebbles.

use std::collections::BTreeSet;

use watchkeep::{Cell, DoorState, Random};
use watchkeep_games::sentry::{Deed, Game, Mood, Outcome, parse_moves};

use crate::support::{after, start};

const GUARD: &str = "/---/behavior = 'guard'";

fn deeds(game: &mut Game, moves: &str) -> Vec<Option<Deed>> {
    parse_moves(moves).unwrap().into_iter().map(|action| game.play(action).unwrap().deed).collect()
}

#[test]
fn a_creak_carries_eight_steps_and_a_guard_with_no_route_keeps_to_his_post() {
    for (corridor, mood) in [("P~.......S", Mood::Suspicious), ("P~........S", Mood::Calm)] {
        let post = corridor.len() - 1;
        let level = format!(
            "G{}A/{corridor}{GUARD}/guards = [{{ at = [{post}, 1], facing = 'right' }}]",
            "#".repeat(post - 1)
        );
        assert_eq!(after(&level, "RL").mood(), mood);
        let game = after(&level, &".".repeat(50));
        assert_eq!(
            (game.sentries().next().unwrap().cell(), game.mood()),
            (Cell::new(post as i32, 1), Mood::Calm)
        );
    }
}

#[test]
fn a_door_takes_a_turn_to_open_and_a_locked_one_needs_its_key() {
    let mut game =
        start(".P..G/---/doors = [{ at = [2, 0], key = 3 }]/keys = [{ at = [0, 0], key = 3 }]");
    let (rattle, take, door) = (Some(Deed::RattleLock), Some(Deed::TakeKey), Some(Deed::UseDoor));
    assert_eq!(deeds(&mut game, "RLRRRRCC"), [rattle, take, None, door, None, None, door, None]);
    assert_eq!(
        (game.player(), game.world().door(Cell::new(2, 0)).unwrap().state()),
        (Cell::new(3, 0), DoorState::Locked)
    );
}

#[test]
fn a_pebble_flies_six_cells_or_to_a_wall_and_there_are_only_so_many() {
    let mut game = start("..P.........G/---/pebbles = 2");
    let lands = |x| Some(Deed::Throw(Cell::new(x, 0)));
    assert_eq!(deeds(&mut game, "TU TR tl TR"), [None, lands(8), lands(0), None]);
    assert_eq!(
        (start("P.G").thief().pebbles, start(&format!("P.G#SA{GUARD}")).thief().pebbles),
        (0, 3)
    );
    assert!(parse_moves("RT").is_err() && parse_moves("T.").is_err());
}

#[test]
fn a_guard_who_is_sure_rings_the_nearer_of_two_alarms() {
    let game = after(
        &format!(
            "GP..S.......A{GUARD}/alarms = [[6, 0]]/guards = [{{ at = [4, 0], facing = 'left' }}]"
        ),
        "..........",
    );
    assert_eq!(
        (game.outcome(), game.sentries().next().unwrap().cell()),
        (Outcome::Lost, Cell::new(6, 0))
    );
}

#[test]
fn a_guard_who_stands_on_the_bell_makes_way_for_one_who_runs_to_ring_it() {
    let orders = "guards = [{ at = [3, 0], facing = 'left' }, { at = [9, 0], facing = 'right' }]";
    let level = format!("GP.S.....S./#########.A{GUARD}/alarms = [[9, 0]]/{orders}");
    assert_eq!(after(&level, &".".repeat(20)).outcome(), Outcome::Lost);
}

#[test]
fn a_door_cannot_be_held_shut_against_a_guard() {
    let orders = "guards = [{ at = [6, 0], route = [{ at = [1, 0] }] }]";
    let level = format!("GP....SA{GUARD}/doors = [{{ at = [2, 0] }}]/{orders}");
    assert_eq!(after(&level, &"C".repeat(60)).outcome(), Outcome::Lost);
}

#[test]
fn whatever_the_player_does_guards_never_share_or_swap_cells() {
    let crowded = format!(
        "P.~..#.S.S/.~.~......./G....#.S.SA{GUARD}/light = 0/pebbles = 99/doors = [{{ at = [5, 1] }}]"
    );
    let (mut random, moves) = (Random::new(1, 0), parse_moves("URDLRRD.C TU TR TD TL").unwrap());
    for level in [&crowded, crate::support::builtin("keep").text].repeat(15) {
        let (mut game, cells) = (start(level), |game: &Game| {
            game.sentries().map(|guard| guard.cell()).collect::<Vec<_>>()
        });
        for _ in 0..200 {
            let before = cells(&game);
            game.play(moves[random.range(0..=moves.len() as i32 - 1) as usize]);
            let now = cells(&game);
            assert_eq!(now.iter().collect::<BTreeSet<_>>().len(), now.len());
            assert!(now.iter().zip(&before).all(|(now, was)| now == was || !before.contains(now)));
            assert!(now.iter().chain([&game.player()]).all(|&cell| {
                game.world().door(cell).is_none_or(|door| door.state() == DoorState::Open)
            }));
        }
    }
}

#[test]
fn a_squad_catches_the_player_and_needs_no_alarm() {
    let level = format!("GP...S{GUARD}/guards = [{{ at = [5, 0], facing = 'left', squad = 1 }}]");
    let game = after(&level, &".".repeat(20));
    assert_eq!((game.outcome(), game.is_caught()), (Outcome::Lost, true));
    assert_eq!(game.sentries().next().unwrap().cell(), Cell::new(2, 0));

    let alone = crate::support::level(&level.replace(", squad = 1", ""));
    assert!(alone.problems()[0].message.contains("no alarm"));
}
