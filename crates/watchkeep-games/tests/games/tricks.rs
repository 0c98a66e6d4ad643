//! The blackjack, chests, oil lamps, disguises and dogs.

use watchkeep::{Cell, Direction};
use watchkeep_games::builtin::{self, LEVELS};
use watchkeep_games::sentry::{
    Deed, Game, Mood, Move, Outcome, Refusal, SCENT, Stealth, Stir, behavior_of, parse_moves,
    watched_cells,
};
use watchkeep_levels::Location;

use crate::support::{after, builtin, level, start};

/// A guard with his back to the thief, and another who looks at him from afar.
const BACK_TURNED: &str = "#.#########A/#.#########./#P.S.......S/#G##########/---/behavior = 'guard'/blackjack = true/\
    guards = [{ at = [3, 2], facing = 'right' }, { at = [11, 2], facing = 'left' }]";
/// A guard who walks up to the chest and back.
const CHEST: &str = "P..........SAG/---/behavior = 'guard'/chests = [[1, 0]]/\
    guards = [{ at = [11, 0], facing = 'left', squad = 1, route = [{ at = [1, 0] }] }]";
const LAMP: &str = "P#######/.#######/.#######/.......S/G######A/---/behavior = 'guard'/light = 0/\
    oil_lamps = [{ at = [0, 3], radius = 6 }]/guards = [{ at = [7, 3], facing = 'left' }]";
const LIVERY: &str = "P..###/##.###/##..SA/##G###/---/behavior = 'guard'/disguises = [[1, 0]]/\
    zones = [{ from = [2, 0], to = [2, 2] }]/guards = [{ at = [4, 2], facing = 'left' }]";
const KENNEL: &str = "P....S.G/---/behavior = 'guard'/curtains = [[4, 0]]/\
    guards = [{ at = [5, 0], dog = true, facing = 'right' }]";

/// Each level with moves that set its guards to work.
pub fn scenarios() -> [(&'static str, &'static str); 4] {
    [
        (BACK_TURNED, "RRLUU................................"),
        (CHEST, "R..............I...................."),
        (LAMP, "DDIUU.............................."),
        (KENNEL, "RRLL...................."),
    ]
}

/// Waits until a sentry does that, and gives whether one did within a minute.
fn wait_for(game: &mut Game, stir: Stir) -> bool {
    (0..300).map_while(|_| game.play(Move::Wait)).any(|turn| turn.stir == Some(stir))
}

fn awake(game: &Game) -> Vec<bool> {
    game.sentries().map(|guard| guard.is_enabled()).collect()
}

#[test]
fn a_step_into_a_guards_back_knocks_him_out_and_a_mate_who_finds_him_wakes_him() {
    let mut game = after(BACK_TURNED, "R");
    let turn = game.play(Move::Step(Direction::Right)).unwrap();
    assert_eq!(
        (turn.deed, game.player()),
        (Some(Deed::KnockOut(Cell::new(3, 2))), Cell::new(2, 2))
    );
    assert_eq!(awake(&game), [false, true]);
    let mut game = after(BACK_TURNED, "RRLUU");
    assert!(wait_for(&mut game, Stir::Wake));
    assert_eq!(awake(&game), [true, true]);
}

#[test]
fn no_blow_lands_on_a_guard_who_has_turned_round_nor_on_a_dog_or_a_sentry_nor_with_bare_hands() {
    let changed = |from, to| BACK_TURNED.replace(from, to);
    for (level, moves) in [
        (BACK_TURNED.into(), "R.R"),
        (changed("blackjack = true", ""), "RR"),
        (changed("facing = 'right'", "facing = 'right', dog = true"), "RR"),
        (changed("facing = 'right'", "facing = 'right', camera = true"), "RR"),
        (changed("behavior = 'guard'", ""), "RR"),
    ] {
        assert_eq!(awake(&after(&level, moves)), [true, true], "{level}");
    }
}

#[test]
fn a_chest_hides_the_thief_unless_he_is_seen_to_get_in() {
    let mut game = after(CHEST, "RI");
    assert!(game.is_hidden() && !wait_for(&mut game, Stir::OpenChest));
    assert_eq!((game.outcome(), game.stealth()), (Outcome::Playing, Stealth::Unseen));

    let mut game = after(CHEST, "R..............I");
    assert!(game.is_hidden() && wait_for(&mut game, Stir::OpenChest) && !game.is_hidden());
    (0..10).for_each(|_| _ = game.play(Move::Wait));
    assert!(game.is_caught());
}

#[test]
fn a_hunter_opens_a_chest_that_he_did_not_see_him_enter() {
    let maze = "....P...S/.########/.########/.....####/####.####/####....G/---/behavior = 'guard'/\
        chests = [[4, 4]]/guards = [{ at = [8, 0], facing = 'left', squad = 1 }]";
    let mut game = after(maze, "....LLLLDDDRRRRDI");
    let guard = game.sentries().next().unwrap();
    assert!(game.is_hidden() && guard.clue().is_some_and(|clue| clue.cell.y == 0));
    assert!(wait_for(&mut game, Stir::OpenChest) && !game.is_hidden());
}

#[test]
fn whatever_he_does_but_wait_takes_him_out_of_the_chest() {
    for (moves, is_hidden) in [(".", true), ("U", true), ("I", false), ("L", false), ("TL", false)]
    {
        assert_eq!(after(CHEST, &format!("RI{moves}")).is_hidden(), is_hidden, "{moves}");
    }
    assert_eq!(start(CHEST).refusal(Move::Use), Some(Refusal::NothingToUse));
}

#[test]
fn a_lamp_that_is_put_out_gives_no_light_until_a_guard_relights_it() {
    let lamp = Location::from(Cell::new(0, 3));
    let light = |game: &Game| game.world().light_at(game.world().cell_center(lamp.cell)).unwrap();
    let game = after(LAMP, "DDI");
    assert_eq!((game.is_lit(lamp), light(&game)), (false, 0.0));
    assert_eq!(game.refusal(Move::Use), Some(Refusal::NothingToUse));
    let mut game = after(LAMP, "DDIUU");
    assert!(wait_for(&mut game, Stir::Relight));
    assert_eq!((game.is_lit(lamp), light(&game)), (true, 1.0));
    assert_eq!(
        after(&LAMP.replace("oil_lamps", "lamps"), "DD").usable(),
        Err(Refusal::NothingToUse)
    );
}

#[test]
fn a_disguise_passes_only_in_a_zone_and_the_shading_says_so() {
    let is_shaded = |game: &Game, x| {
        let cell = Cell::new(x, 2);
        watched_cells(game.world(), game.level(), 0, cell, cell).contains_key(&cell)
    };
    let game = after(LIVERY, "RRDD......");
    assert_eq!((game.mood(), is_shaded(&game, 2), is_shaded(&game, 3)), (Mood::Calm, false, true));
    assert!(is_shaded(&start(LIVERY), 2));
    assert_eq!(after(LIVERY, "RRDDR....").stealth(), Stealth::Seen);
    for unfooled in ["dog", "camera"] {
        let level = LIVERY.replace("facing", &format!("{unfooled} = true, facing"));
        assert!(is_shaded(&after(&level, "R"), 2));
        assert_eq!(after(&level, &format!("RRDD{}", ".".repeat(40))).outcome(), Outcome::Lost);
    }
}

#[test]
fn a_dog_follows_the_scent_and_bites_but_water_leaves_none() {
    let mut game = after(KENNEL, "RRLL");
    assert!(game.mood() == Mood::Suspicious && wait_for(&mut game, Stir::Bark));
    (0..10).for_each(|_| _ = game.play(Move::Wait));
    assert!(game.is_caught());

    let mut game = after(&KENNEL.replace("P....", "P222."), "RRRLL");
    assert!(!wait_for(&mut game, Stir::Sniff) && game.mood() == Mood::Calm);
    assert_eq!(after(CHEST, "RR").world().trail(SCENT).count(), 0);
}

#[test]
fn the_solvers_hash_tells_each_trick_from_a_wait() {
    for (level, trick, wait) in [
        (BACK_TURNED, "RR", "R."),
        (CHEST, "RI", "R."),
        (LAMP, "DDI", "DD."),
        (LIVERY, "RL", ".."),
        (KENNEL, "RL", ".."),
    ] {
        let [one, other] = [trick, wait].map(|moves| after(level, moves));
        assert_eq!(one.player(), other.player());
        assert_ne!(one.situation(), other.situation(), "{level}");
    }
}

#[test]
fn only_a_level_with_something_for_them_to_do_has_watchmen() {
    let has_watchmen = |text| behavior_of(&level(text)) == builtin::watchman();
    assert_eq!([BACK_TURNED, LAMP, LIVERY, CHEST].map(has_watchmen), [true, true, true, false]);
    assert!(LEVELS[..14].iter().all(|it| behavior_of(&it.level()) != builtin::watchman()));
    assert!([builtin::watchman(), builtin::hound()].iter().all(|it| it.warnings().is_empty()));
}

#[test]
fn no_built_in_behaviour_is_left_waiting_for_a_task_or_takes_a_lamp_for_the_thief() {
    for name in builtin::behavior_names() {
        let behavior = builtin::behavior_named(name).unwrap();
        for played in ["blackjack", "lamp", "shout"].map(builtin) {
            let mut game = Game::new(played.level(), &behavior).unwrap();
            for action in parse_moves(played.solution).unwrap() {
                game.play(action);
                let is_waiting = game.sentries().any(|it| it.task().is_some());
                assert!(!is_waiting || game.outcome() != Outcome::Playing, "{name}");
            }
        }
    }
    for name in ["guard", "soldier", "civilian", "dog", "companion"] {
        let mut game = Game::new(level(LAMP), &builtin::behavior_named(name).unwrap()).unwrap();
        (0..20).for_each(|_| _ = game.play(Move::Wait));
        assert!(game.sentries().all(|it| it.leads().len() == 0), "{name}");
    }
}

#[test]
fn a_soldier_shoots_a_thief_who_stands_in_his_sight() {
    let open =
        level("P....S.AG/---/behavior = 'guard'/guards = [{ at = [5, 0], facing = 'left' }]");
    let mut game = Game::new(open, &builtin::behavior_named("soldier").unwrap()).unwrap();
    (0..20).for_each(|_| _ = game.play(Move::Wait));
    assert!(game.is_caught() && game.stealth() == Stealth::Seen);
}
