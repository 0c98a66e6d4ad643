//! The levels that teach a trick cannot be won unseen without it.

use watchkeep::Cell;
use watchkeep_games::sentry::{Game, behavior_of};
use watchkeep_games::solver::{Question, Verdict, solve};
use watchkeep_levels::{Level, Prop, Tile};

use crate::support::builtin;

/// The solver tries every move, with no limit on the turns. The guards stay who they were.
fn needs(name: &str, take_away: impl Fn(&mut Level)) {
    let mut level = builtin(name).level();
    let behavior = behavior_of(&level);
    take_away(&mut level);
    // A gem that cannot be walked to would prove nothing.
    assert_eq!(level.problems(), []);
    let game = Game::new(level, &behavior).unwrap();
    assert_eq!(solve(&game, Question::GHOST, &mut |_| true).verdict, Verdict::Unsolvable);
}

fn replace_props(level: &mut Level, replace: fn(Prop) -> Option<Prop>) {
    for (cell, prop) in Vec::from_iter(level.props()) {
        level.set_prop(cell, replace(prop)).unwrap();
    }
}

#[test]
fn the_blackjack_is_needed() {
    needs("blackjack", |level| {
        let mut settings = level.settings();
        settings.has_blackjack = false;
        level.set_settings(settings).unwrap();
    });
}

#[test]
fn a_chest_is_needed() {
    needs("chest", |level| replace_props(level, |prop| (prop != Prop::Chest).then_some(prop)));
}

#[test]
fn a_lamp_must_be_put_out() {
    let fixed =
        |prop| Some(if let Prop::OilLamp(radius) = prop { Prop::Lamp(radius) } else { prop });
    needs("lamp", |level| replace_props(level, fixed));
}

#[test]
fn the_disguise_is_needed() {
    needs("livery", |level| replace_props(level, |prop| (prop != Prop::Disguise).then_some(prop)));
}

#[test]
fn the_dog_must_be_lured_by_a_scent() {
    needs("hound", |level| {
        for number in 0..level.floors().len() {
            let grid = level.floors()[number].grid().clone();
            let row = |y| (0..grid.width() as i32).map(move |x| Cell::new(x, y));
            for cell in (0..grid.height() as i32).flat_map(row).filter(|&it| !grid.is_wall(it)) {
                level.on_floor(number).unwrap().set_tile(cell, Tile::Costly(2)).unwrap();
            }
        }
    });
}

#[test]
fn the_second_floor_is_needed() {
    needs("hound", |level| level.remove_floor(1).map(drop).unwrap());
}
