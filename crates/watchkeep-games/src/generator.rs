//! Makes mazes at random, and keeps one that the solver finds worth playing.

use std::ops::RangeInclusive;

use watchkeep::{Cell, Direction, DistanceField, Mover, Random};
use watchkeep_levels::{EditError, Level, Marker, Tile};

use crate::sentry::{Game, Move, behavior_of};
use crate::solver::{Question, Verdict, find_a_win, report, walk_straight};

pub const SIDES: RangeInclusive<u32> = 9..=99;

const MOST_TRIES: u64 = 5000;
const STATES_A_TRY: usize = 15_000;
/// In percent of the floor.
const CREAKY: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// One more for each so many cells, besides.
    const CELLS_A_SENTRY: u32 = 2000;

    fn sentries(self, cells: u32) -> u32 {
        (1 + self as u32).min(1 + cells / 70) + cells / Self::CELLS_A_SENTRY
    }

    /// How many turns longer than the walk to the gem a ghost's win may be, and how often a clumsy
    /// player may win with it.
    fn suits(self, extra_turns: usize, win_rate: f64) -> bool {
        match self {
            Self::Easy => (2..=10).contains(&extra_turns) && win_rate >= 0.6,
            Self::Medium => (6..=18).contains(&extra_turns) && win_rate >= 0.35,
            Self::Hard => extra_turns >= 14,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum NoLevel {
    #[error(
        "no level of that size and difficulty turned up in {MOST_TRIES} tries; try a larger or an easier one"
    )]
    NoneFound,
    #[error(transparent)]
    Size(#[from] EditError),
}

/// A level with a ghost's win, which is given too, that no straight walk wins. The same request
/// gives the same level. `on_try` is called for each maze.
pub fn generate(
    seed: u64,
    [width, height]: [u32; 2],
    difficulty: Difficulty,
    on_try: &mut dyn FnMut(),
) -> Result<(Level, Vec<Move>), NoLevel> {
    for number in 0..MOST_TRIES {
        on_try();
        let mut random = Random::new(seed, number);
        let mut level = maze(width, height, &mut random)?;
        let Some(walk) = populate(&mut level, difficulty.sentries(width * height), &mut random)
        else {
            continue;
        };
        level.set_title(format!("{difficulty:?} maze, seed {seed}"));
        let Ok(game) = Game::new(level.clone(), &behavior_of(&level)) else { continue };
        let budget = Question { max_states: STATES_A_TRY, ..Question::ANY_WIN };
        if walk_straight(&game, budget, &mut |_| true).verdict != Verdict::Unsolvable {
            continue;
        }
        let answer = find_a_win(&game, Question { ghost: true, ..budget }, &mut |_| true);
        // By the proven bound, so that a roundabout win does not pass for a hard level.
        let extra_turns = (answer.at_least as usize).saturating_sub(walk);
        if let Some(moves) =
            answer.moves().filter(|_| answer.is_shortest() || difficulty == Difficulty::Hard)
            && difficulty.suits(extra_turns, 1.0)
            && difficulty.suits(extra_turns, report::clumsy_win_rate(&game, moves, seed))
        {
            return Ok((level, moves.to_vec()));
        }
    }
    Err(NoLevel::NoneFound)
}

/// Passages on the odd rows and columns, with some loops and rooms.
pub fn maze(width: u32, height: u32, random: &mut Random) -> Result<Level, EditError> {
    let (mut level, right, bottom) =
        (Level::new(width, height)?, width as i32 - 2, height as i32 - 2);
    let is_inside = |cell: Cell| (1..=right).contains(&cell.x) && (1..=bottom).contains(&cell.y);
    level.grid().cells().try_for_each(|cell| level.set_tile(cell, Tile::Wall))?;
    let mut trail = vec![Cell::new(1, 1)];
    while let Some(&here) = trail.last() {
        level.set_tile(here, Tile::Floor)?;
        let is_new = |way: &Direction| {
            is_inside(here.step(*way).step(*way))
                && level.grid().is_wall(here.step(*way).step(*way))
        };
        match pick(&Vec::from_iter(Direction::ALL.into_iter().filter(is_new)), random) {
            Some(way) => {
                level.set_tile(here.step(way), Tile::Floor)?;
                trail.push(here.step(way).step(way));
            }
            None => _ = trail.pop(),
        }
    }
    let junction = |random: &mut Random| {
        Cell::new(
            random.range(0..=(right - 1) / 2) * 2 + 1,
            random.range(0..=(bottom - 1) / 2) * 2 + 1,
        )
    };
    for number in 0..width * height / 28 {
        let corner = junction(random);
        let [across, down] = if number % 5 == 0 {
            [2, 2]
        } else if random.range(0..=1) == 0 {
            [2, 0]
        } else {
            [0, 2]
        };
        let opened = (0..=down)
            .flat_map(|y| (0..=across).map(move |x| Cell::new(corner.x + x, corner.y + y)));
        opened
            .filter(|&cell| is_inside(cell))
            .try_for_each(|cell| level.set_tile(cell, Tile::Floor))?;
    }
    Ok(level)
}

/// Gives the steps from the start to the gem. Sentries stand near the last part of that way, with
/// the alarm close by, since elsewhere they seldom matter.
fn populate(level: &mut Level, sentries: u32, random: &mut Random) -> Option<usize> {
    let floor: Vec<_> = level.grid().cells().filter(|&cell| !level.grid().is_wall(cell)).collect();
    let steps_from = |level: &Level, cell: Cell| {
        let mut field = DistanceField::new(Mover::FOUR_WAY);
        field.toward(level.grid(), &[cell], f32::INFINITY).ok()?;
        Some(move |cell: Cell| field.distance(cell).map_or(usize::MAX / 2, |steps| steps as usize))
    };
    let any = |random: &mut Random, is_fit: &dyn Fn(Cell) -> bool| {
        pick(&Vec::from_iter(floor.iter().copied().filter(|&cell| is_fit(cell))), random)
    };

    let start = any(random, &|_| true)?;
    let from_start = steps_from(level, start)?;
    let farthest = floor.iter().map(|&cell| from_start(cell)).max()?;
    let gem = any(random, &|cell| 3 * from_start(cell) >= 2 * farthest)?;
    let (from_gem, walk) = (steps_from(level, gem)?, from_start(gem));
    let is_by_the_way = |cell: Cell| {
        from_start(cell) + from_gem(cell) <= walk + 6
            && from_start(cell) >= 7
            && from_gem(cell) >= 3
    };
    let posts: Vec<_> =
        (0..sentries).map(|_| any(random, &is_by_the_way)).collect::<Option<_>>()?;
    let from_post = steps_from(level, *posts.iter().max_by_key(|&&post| from_gem(post))?)?;
    let alarm = any(random, &|cell| (2..=5).contains(&from_post(cell)))?;

    let markers = [(Marker::Start, start), (Marker::Gem, gem), (Marker::Alarm, alarm)];
    markers
        .into_iter()
        .chain(posts.iter().map(|&post| (Marker::Sentry, post)))
        .try_for_each(|(marker, cell)| level.place(marker, cell))
        .ok()?;
    for &cell in &floor {
        if level.marker_at(cell).is_none() && random.range(1..=100) <= CREAKY {
            level.set_tile(cell, Tile::Creaky).ok()?;
        }
    }
    Some(walk)
}

pub fn pick<T: Copy>(choices: &[T], random: &mut Random) -> Option<T> {
    choices.get(random.range(0..=choices.len() as i32 - 1) as usize).copied()
}
