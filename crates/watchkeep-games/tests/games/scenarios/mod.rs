//! Scripted games for each classic rule.

#[macro_use]
mod table;

use watchkeep::{Behavior, Cell};
use watchkeep_games::sentry::{Game, Move, Outcome, parse_moves};

use crate::support::{after, level, start};
use table::TWO_BOARDS;

pub struct Scenario {
    pub level: &'static str,
    pub moves: &'static str,
    /// A word a turn: each sentry's x and y, with `?` if he investigates and `!` in alarm.
    trace: &'static str,
    outcome: Outcome,
}

impl Scenario {
    #[track_caller]
    fn check(&self) {
        let mut game = start(self.level);
        let mut trace = Vec::new();
        for action in parse_moves(self.moves).unwrap() {
            if game.play(action).is_some() {
                let words = game.sentries().map(|sentry| {
                    let mark = match sentry.state() {
                        "guard" => "",
                        "investigate" => "?",
                        "alarm" => "!",
                        other => panic!("a sentry in state {other}"),
                    };
                    format!("{},{}{mark}", sentry.cell().x, sentry.cell().y)
                });
                trace.push(words.collect::<Vec<_>>().join("+"));
            }
        }
        assert_eq!((trace.join(" ").as_str(), game.outcome()), (self.trace, self.outcome));
    }
}

macro_rules! scenarios {
    ($($name:ident: $level:expr, $moves:expr, $trace:expr, $outcome:ident;)*) => {
        pub const ALL: &[Scenario] = &[$(
            Scenario { level: $level, moves: $moves, trace: $trace, outcome: Outcome::$outcome },
        )*];
        $(#[test]
        fn $name() {
            Scenario { level: $level, moves: $moves, trace: $trace, outcome: Outcome::$outcome }.check();
        })*
    };
}

pub const CLASSIC_LEVEL: &str = "
    ###########
    #.P.#...A.#
    #...#..##S#
    #.#.#G..#.#
    #...#####.#
    #.....~...#
    ###########";
pub const CLASSIC_WIN: &str = "RDDDDRRRULLLUUULLDRRDDUUURDDDLRRDDDRRRRRRUUUULLLDDL";

with_scenarios!(scenarios);

#[test]
fn the_classic_level_is_won_without_an_alarm() {
    let game = after(CLASSIC_LEVEL, CLASSIC_WIN);
    assert_eq!((game.outcome(), game.turns()), (Outcome::Won, CLASSIC_WIN.len() as u64));
    assert!(game.sentries().all(|sentry| sentry.state() != "alarm"));
}

#[test]
fn only_a_step_onto_a_board_creaks() {
    let mut game = start("P~.G");
    let creaks = parse_moves("R.URL").unwrap().into_iter().map(|m| game.play(m).unwrap().creak());
    let board = Some(Cell::new(1, 0));
    assert_eq!(creaks.collect::<Vec<_>>(), [board, None, None, None, board]);
}

#[test]
fn a_place_heard_again_moves_to_the_top() {
    let game = after(&TWO_BOARDS.replace("~..~", "~~.."), "DRL");
    let leads: Vec<_> = game.sentries().next().unwrap().leads().map(|lead| lead.cell).collect();
    assert_eq!(leads, [Cell::new(2, 2), Cell::new(3, 2)]);
}

#[test]
fn an_alarmed_sentrys_stack_is_emptied_and_stays_empty() {
    let game = after("A.....S....P~.G", "...R");
    let sentry = game.sentries().next().unwrap();
    assert_eq!((sentry.state(), sentry.leads().len()), ("alarm", 0));
}

#[test]
fn another_behavior_changes_the_game() {
    let hoarder =
        "version = 1\nstart = 'a'\nplaces = ['gem']\nstates.a.on_entry = [{ go_to = 'gem' }]";
    let mut game = Game::new(level("ASG.P"), &Behavior::from_toml(hoarder).unwrap()).unwrap();
    game.play(Move::Wait);
    assert_eq!(game.sentries().next().unwrap().cell(), Cell::new(2, 0));

    let lost = Behavior::from_toml(&hoarder.replace("gem", "pub")).unwrap();
    assert!(Game::new(level("ASG.P"), &lost).unwrap_err().to_string().contains("\"pub\""));
}

#[test]
fn a_bad_move_is_named_with_its_place() {
    assert_eq!(parse_moves("r u\n.").unwrap().len(), 3);
    assert!(
        parse_moves("RR x").unwrap_err().to_string().starts_with("character 4, 'x', is no move")
    );
}
