//! The stealth game, the crows, and the algorithms that work without a world.

#[path = "../../watchkeep-games/tests/games/scenarios/table.rs"]
#[macro_use]
mod table;

use watchkeep::{Behavior, Cell, Grid, Mover, Pathfinder, Random};
use watchkeep_games::builtin::LEVELS;
use watchkeep_games::crows::{Control, Settings, Waves};
use watchkeep_games::sentry::{Game, behavior_of, parse_moves};
use watchkeep_games::training::Training;
use watchkeep_levels::{Level, LevelFile};

use crate::trace::list;
use crate::{Result, Scene, Trace};

macro_rules! levels_and_moves {
    ($($name:ident: $level:expr, $moves:expr, $trace:expr, $outcome:ident;)*) => {
        [$(($level, $moves)),*]
    };
}

/// Noisy play, which gets the thief seen.
pub const CARELESS_MOVES: &str = "RRDRTRDDRU.";

pub fn scenes() -> Vec<Scene> {
    let mut scenes = vec![Scene::new("sentry/classic-rules", classic_rules)];
    for level in &LEVELS {
        scenes.push(Scene::new(format!("sentry/{}", level.name), |trace| {
            sneak(&mut new_game(level.level())?, level.solution, trace)?;
            sneak(&mut new_game(level.level())?, &CARELESS_MOVES.repeat(12), trace)
        }));
    }
    let settings = Settings { crows: 24, bullets: 10, ..Settings::default() };
    scenes.push(Scene::new("crows/classic", move |trace| {
        fly(&mut Waves::endless(settings, &Behavior::crow())?, 800, trace)
    }));
    scenes.extend((2..=4).map(|wave| {
        Scene::new(format!("crows/wave-{wave}"), move |trace| {
            fly(&mut Waves::new(settings, None, wave)?, 600, trace)
        })
    }));
    scenes.extend([Scene::new("paths", find_paths), Scene::new("training", train)]);
    scenes
}

fn classic_rules(trace: &mut Trace) -> Result {
    use table::*;
    for (picture, moves) in with_scenarios!(levels_and_moves) {
        let level = LevelFile::parse(picture.replace('/', "\n").as_bytes())?.into_level();
        sneak(&mut new_game(level)?, moves, trace)?;
    }
    Ok(())
}

fn new_game(level: Level) -> Result<Game> {
    let behavior = behavior_of(&level);
    Ok(Game::new(level, &behavior)?)
}

pub fn sneak(game: &mut Game, moves: &str, trace: &mut Trace) -> Result {
    for action in parse_moves(moves)? {
        if game.play(action).is_some() {
            trace.tick(game.world());
            trace.line(format_args!("thief {} {}", game.player(), game.outcome().name()));
        }
    }
    Ok(())
}

/// The pilot fires all the time, and steers at random.
pub fn fly(waves: &mut Waves, ticks: u32, trace: &mut Trace) -> Result {
    let mut pilot = Random::new(1, 0);
    let keys = [Control::Left, Control::Right, Control::Up, Control::Down];
    for _ in 0..ticks {
        waves.tick([Control::Fire, keys[pilot.range(0..=3) as usize]]);
        trace.tick(waves.sky().world());
        trace.line(format_args!("score {}, {} crows", waves.score(), waves.sky().crows()));
    }
    Ok(())
}

fn find_paths(trace: &mut Trace) -> Result {
    let mut random = Random::new(2, 0);
    let grid = Grid::from_walls(96, 96, |cell| cell.x * cell.y > 0 && random.range(0..=4) == 0)?;
    let mut finder = Pathfinder::new(grid, Mover::EIGHT_WAY);
    for _ in 0..200 {
        let [from, x, y] = [(); 3].map(|()| random.range(0..=95));
        let path = finder.find(Cell::new(from, 0), Cell::new(x, y))?.into_path();
        trace.entry(list(path.iter().flat_map(|path| &path.cells)));
    }
    Ok(())
}

fn train(trace: &mut Trace) -> Result {
    let mut training = Training::new(0);
    training.advance();
    training.file().lines().for_each(|line| trace.entry(line));
    Ok(())
}
