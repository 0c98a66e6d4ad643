//! Random levels with guards: mazes, and buildings with doors, lamps and a key.

use std::collections::BTreeSet;
use std::fmt::Write;

use watchkeep::{Cell, DistanceField, Grid, Mover, Random, Terrain};
use watchkeep_games::generator::{maze, pick};

const SIZE: [i32; 2] = [31, 21];
/// The walls of a building's rooms are so many cells apart.
const ROOM: [i32; 2] = [6, 5];

/// The text of a level, which may turn out to be unplayable. Even seeds give mazes.
pub fn guard_level(seed: u64) -> Option<String> {
    let random = &mut Random::new(seed, 0);
    let (grid, doorways) = if seed.is_multiple_of(2) {
        (maze(SIZE[0] as u32, SIZE[1] as u32, random).ok()?.grid().clone(), Vec::new())
    } else {
        building(random)?
    };
    let steps_from = |cell: Cell| {
        let mut field = DistanceField::new(Mover::FOUR_WAY);
        field.toward(&grid, &[cell], f32::INFINITY).ok()?;
        Some(move |cell: Cell| field.distance(cell).map_or(1000, |steps| steps as i32))
    };
    let mut free = BTreeSet::from_iter(grid.cells().filter(|&it| !grid.is_wall(it)));
    free.retain(|cell| !doorways.contains(cell));
    let mut take = |random: &mut Random, is_fit: &dyn Fn(Cell) -> bool| {
        let fit = Vec::from_iter(free.iter().copied().filter(|&cell| is_fit(cell)));
        pick(&fit, random).inspect(|cell| _ = free.remove(cell))
    };
    let at = |cell: Cell| format!("[{}, {}]", cell.x, cell.y);

    let start = take(random, &|_| true)?;
    let from_start = steps_from(start)?;
    let gem = take(random, &|cell| (30..100).contains(&from_start(cell)))?;
    let (from_gem, walk) = (steps_from(gem)?, from_start(gem));
    let alarm = take(random, &|cell| from_start(cell) < 100)?;
    let mut marks = vec![(start, 'P'), (gem, 'G'), (alarm, 'A')];
    let mut section = String::from("behavior = \"guard\"\nguards = [\n");
    let squad = if random.range(0..=3) == 0 { ", squad = 1" } else { "" };
    for _ in 0..random.range(3..=6) {
        let is_by_the_way = |it| from_start(it) + from_gem(it) <= walk + 8 && from_start(it) >= 9;
        let post = take(random, &is_by_the_way)?;
        let from_post = steps_from(post)?;
        let mut route = String::new();
        for _ in 0..random.range(0..=2) {
            let stop =
                take(random, &|it| (4..=12).contains(&from_post(it)) && from_start(it) >= 6)?;
            write!(route, "{{ at = {}, pause = {} }}, ", at(stop), 800 * random.range(0..=3))
                .ok()?;
        }
        writeln!(section, "{{ at = {}, route = [{route}]{squad} }},", at(post)).ok()?;
        marks.push((post, 'S'));
    }
    section += "]\ndoors = [";
    let lock = doorways.iter().copied().min_by_key(|&it| from_gem(it));
    let lock = lock.filter(|_| random.range(0..=2) == 0);
    for &door in doorways.iter().filter(|&&it| Some(it) == lock || random.range(0..=2) == 0) {
        let key = if Some(door) == lock { ", key = 1" } else { "" };
        write!(section, "{{ at = {}{key} }}, ", at(door)).ok()?;
    }
    section += "]\n";
    if lock.is_some() {
        let key = take(random, &|cell| from_start(cell) < walk && from_gem(cell) > 10)?;
        writeln!(section, "keys = [{{ at = {}, key = 1 }}]", at(key)).ok()?;
    }
    if random.range(0..=3) == 0 {
        let lamps = (0..8).filter_map(|_| take(random, &|_| true));
        let lamps =
            String::from_iter(lamps.map(|it| format!("{{ at = {}, radius = 5 }}, ", at(it))));
        writeln!(section, "light = 30\nlamps = [{lamps}]").ok()?;
    }
    marks.extend((0..12).filter_map(|_| take(random, &|_| true)).map(|cell| (cell, '~')));

    let symbol = |cell: Cell| match marks.iter().find(|mark| mark.0 == cell) {
        Some(&(_, mark)) => mark,
        None if grid.is_wall(cell) => '#',
        None => '.',
    };
    let row = |y| String::from_iter((0..SIZE[0]).map(|x| symbol(Cell::new(x, y)))) + "\n";
    Some(String::from_iter((0..SIZE[1]).map(row)) + "---\n" + &section)
}

/// Rooms, of which some are joined into halls, and the doorways between them.
fn building(random: &mut Random) -> Option<(Grid, Vec<Cell>)> {
    let is_wall = |cell: Cell| cell.x % ROOM[0] == 0 || cell.y % ROOM[1] == 0;
    let mut grid = Grid::from_walls(SIZE[0] as u32, SIZE[1] as u32, is_wall).ok()?;
    let mut doorways = Vec::new();
    let corners = grid.cells().filter(|it| it.x % ROOM[0] == 0 && it.y % ROOM[1] == 0);
    for Cell { x, y } in corners.filter(|it| it.x < SIZE[0] - 1 && it.y < SIZE[1] - 1) {
        let top = Vec::from_iter((1..ROOM[0]).map(|dx| Cell::new(x + dx, y)).filter(|_| y > 0));
        let left = Vec::from_iter((1..ROOM[1]).map(|dy| Cell::new(x, y + dy)).filter(|_| x > 0));
        for wall in [top, left] {
            let opened = match random.range(0..=9) {
                0..=2 => Vec::new(),
                3..=4 => wall,
                _ => Vec::from_iter(pick(&wall, random).inspect(|&it| doorways.push(it))),
            };
            opened.into_iter().try_for_each(|cell| grid.set(cell, Terrain::FLOOR)).ok()?;
        }
    }
    Some((grid, doorways))
}
