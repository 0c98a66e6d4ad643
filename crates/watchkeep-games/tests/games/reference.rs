//! The classic rules written out as plain code, against the behaviour file on random games.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use watchkeep::{AStar, Behavior, Cell, Grid};
use watchkeep_games::sentry::{Game, Move, Outcome, parse_moves};
use watchkeep_levels::{Level, Tile};

use crate::support::{level, seeded, start};

const WANDERING: &str = r"(U{1,4}|R{1,4}|D{1,4}|L{1,4}|\.{1,6}){30}";

struct Sentry {
    post: Cell,
    at: Cell,
    state: &'static str,
    stack: Vec<Cell>,
    destination: Cell,
    path: Vec<Cell>,
}

impl Sentry {
    fn take_turn(&mut self, grid: &Grid, player: Cell, noise: bool, alarm: Cell) {
        let path_to = |from, to| AStar::new().find(grid, from, to).unwrap();
        let sees = grid.line_of_sight(self.at, player);
        let near = sees && (self.at.x - player.x).pow(2) + (self.at.y - player.y).pow(2) <= 9;
        let destination;
        if near || self.state == "alarm" {
            self.stack.clear();
            (self.state, destination) = ("alarm", alarm);
        } else {
            if noise || sees {
                self.stack.retain(|&cell| cell != player);
                self.stack.push(player);
            }
            while self
                .stack
                .pop_if(|top| *top == self.at || path_to(self.at, *top).is_none())
                .is_some()
            {}
            (self.state, destination) =
                self.stack.last().map_or(("guard", self.post), |&top| ("investigate", top));
        }
        if destination != self.destination {
            self.destination = destination;
            self.path = path_to(self.at, destination).unwrap().cells[1..].to_vec();
        }
        if !self.path.is_empty() {
            self.at = self.path.remove(0);
        }
    }
}

fn compare(level: &Level, mut game: Game, moves: &[Move]) {
    let (mut player, alarm) = (level.start().unwrap(), level.alarm().unwrap());
    let at_post = |post| Sentry {
        post,
        at: post,
        state: "guard",
        stack: vec![],
        destination: post,
        path: vec![],
    };
    let mut sentries: Vec<_> = level.sentries().map(at_post).collect();
    for &action in moves {
        let before = player;
        if let Move::Step(direction) = action
            && level.tile(player.step(direction)) != Tile::Wall
        {
            player = player.step(direction);
        }
        let mut outcome = Outcome::Won;
        if Some(player) != level.gem() {
            let noise = player != before && level.tile(player) == Tile::Creaky;
            sentries
                .iter_mut()
                .for_each(|sentry| sentry.take_turn(level.grid(), player, noise, alarm));
            let rung = sentries.iter().any(|sentry| sentry.state == "alarm" && sentry.at == alarm);
            outcome = if rung { Outcome::Lost } else { Outcome::Playing };
        }

        game.play(action);
        assert_eq!((game.player(), game.outcome()), (player, outcome));
        for (real, model) in game.sentries().zip(&sentries) {
            assert_eq!((real.cell(), real.state()), (model.at, model.state));
            assert!(real.leads().map(|lead| lead.cell).eq(model.stack.iter().rev().copied()));
            assert_eq!(real.path().collect::<Vec<_>>(), model.path);
        }
        if outcome != Outcome::Playing {
            break;
        }
    }
}

#[test]
#[ignore = "needs the outside mazes in WATCHKEEP_DATA"]
fn outside_mazes_play_by_the_classic_rules() {
    let data = std::env::var("WATCHKEEP_DATA").expect("WATCHKEEP_DATA names the data folder");
    let mazes = std::fs::read_to_string(format!("{data}/mazes.txt")).unwrap();
    let mazes: Vec<_> = mazes.split("\n\n").filter(|maze| !maze.trim().is_empty()).collect();
    assert_eq!(mazes.len(), 500);
    let mut runner = TestRunner::deterministic();
    for maze in mazes {
        let moves = WANDERING.new_tree(&mut runner).unwrap().current();
        compare(&level(maze), start(maze), &parse_moves(&moves).unwrap());
    }
}

fn playable_levels() -> impl Strategy<Value = (Level, Game)> {
    let symbols = format!("PGASSS3377{}{}{}", "#".repeat(60), "~".repeat(40), ".".repeat(130));
    Just(symbols.into_bytes()).prop_shuffle().prop_filter_map("a sentry is walled in", |symbols| {
        let level =
            level(&String::from_utf8(symbols.chunks(20).collect::<Vec<_>>().join(&b'/')).unwrap());
        Some((level.clone(), Game::new(level, &Behavior::sentry()).ok()?))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_behavior_file_plays_exactly_by_the_classic_rules(
        (level, game) in playable_levels(),
        moves in WANDERING,
    ) {
        compare(&level, game, &parse_moves(&moves).unwrap());
    }
}
