//! Three hunters look for a thief who was seen, and then ran to one of twenty lockers.

use std::error::Error;
use std::path::Path;

use watchkeep::{
    Behavior, Cell, DistanceField, Event, Grid, Mover, Random, SpotDef, SpotId, Stat, TargetId,
    Vec2,
};

use crate::hunters::{Hunters, TICKS_A_SECOND};
use crate::maps::{cells_by_distance, random_floor, read_grid};

/// The search map was tuned on none of these.
const MAPS: [&str; 4] = ["den312d", "room-64-64-8", "ht_chantry", "lak203d"];
const LOCKERS: usize = 20;
/// The lockers lie within this distance of where he is seen.
const RANGE: f32 = 40.0;
const OPEN_SECONDS: f32 = 1.0;
const THIEF_SPEED: f32 = 5.0;
/// The hunters are as fast, but set off this much later.
const HEAD_START_SECONDS: u32 = 3;
const MOST_SECONDS: u32 = 120;

/// Only `Hunt` uses the search map. The host sends the others from locker to locker.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Hunt,
    /// Each goes to the locker that is nearest to himself.
    NearestToHunter,
    /// Or to where the thief was last seen. They start afresh whenever they see him.
    NearestToSighting,
    Random,
}

/// Every thief leaves out the lockers that a hunter could reach first.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Thief {
    /// He takes one of the three nearest.
    Hasty,
    /// He takes any.
    Cunning,
}

struct Episode {
    seen_at: Cell,
    hunters: Vec<Cell>,
    lockers: Vec<Cell>,
    chosen: usize,
}

fn field_to(grid: &Grid, goals: &[Cell]) -> Result<DistanceField, watchkeep::Error> {
    let mut field = DistanceField::new(Mover::EIGHT_WAY);
    field.toward(grid, goals, 3.0 * RANGE).map(|()| field)
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> Option<T> {
    items.get(random.range(0..=items.len().max(1) as i32 - 1) as usize).copied()
}

impl Episode {
    /// One hunter sees him from 6 to 8 cells away, and the others are 8 to 20 from him.
    fn new(
        grid: &Grid,
        thief: Thief,
        random: &mut Random,
    ) -> Result<Option<Self>, watchkeep::Error> {
        let seen_at = random_floor(grid, random);
        let around = cells_by_distance(grid, seen_at, RANGE)?;
        let between = |near: f64, far: f64| {
            around.iter().filter(move |it| (near..far).contains(&it.1)).map(|it| it.0)
        };
        let witnesses =
            Vec::from_iter(between(6.0, 8.0).filter(|&it| grid.line_of_sight(it, seen_at)));
        let others = Vec::from_iter(between(8.0, 20.0));
        let hunters = [&witnesses, &others, &others].map(|cells| pick(cells, random));
        let Some(hunters) = hunters.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };

        let is_by_a_wall =
            |cell: &Cell| watchkeep::Direction::ALL.iter().any(|&way| grid.is_wall(cell.step(way)));
        let (mut free, mut lockers) =
            (Vec::from_iter(between(3.0, f64::MAX).filter(is_by_a_wall)), Vec::new());
        while let Some(cell) = pick(&free, random).filter(|_| lockers.len() < LOCKERS) {
            free.retain(|other| (other.x - cell.x).abs().max((other.y - cell.y).abs()) > 2);
            lockers.push(cell);
        }
        let (own, theirs) = (field_to(grid, &[seen_at])?, field_to(grid, &hunters)?);
        let mut safe = Vec::from_iter(
            (0..lockers.len())
                .filter(|&it| own.distance(lockers[it]) < theirs.distance(lockers[it])),
        );
        safe.sort_by_key(|&it| own.distance(lockers[it]).map(|distance| (distance * 100.0) as u32));
        safe.truncate(if thief == Thief::Hasty { 3 } else { LOCKERS });
        let chosen = pick(&safe, random).filter(|_| lockers.len() == LOCKERS);
        Ok(chosen.map(|chosen| Self { seen_at, hunters, lockers, chosen }))
    }
}

/// The host's own search, for the orders that Watchkeep is compared with.
struct Rota {
    fields: Vec<DistanceField>,
    is_taken: Vec<bool>,
    /// Each hunter's locker, and for how many ticks he has been opening it.
    jobs: Vec<Option<(usize, u32)>>,
}

impl Rota {
    /// Returns whether the thief's locker has been opened with him in it.
    fn tick(
        &mut self,
        hunters: &mut Hunters,
        episode: &Episode,
        (order, last_seen, is_hidden): (Order, Cell, bool),
        random: &mut Random,
    ) -> Result<bool, watchkeep::Error> {
        if self.is_taken.iter().all(|&it| it) && self.jobs.iter().all(Option::is_none) {
            self.is_taken.fill(false);
        }
        for (job, &(id, body)) in self.jobs.iter_mut().zip(&hunters.bodies) {
            let world = &mut hunters.world;
            let Some((locker, ticks)) = job else {
                let from = if order == Order::NearestToHunter {
                    world.cell_at(body.position)
                } else {
                    last_seen
                };
                let free = Vec::from_iter((0..LOCKERS).filter(|&it| !self.is_taken[it]));
                let distance = |&it: &usize| {
                    self.fields[it].distance(from).map_or(u32::MAX, |it| (it * 100.0) as u32)
                };
                let next = if order == Order::Random {
                    pick(&free, random)
                } else {
                    free.into_iter().min_by_key(distance)
                };
                if let Some(next) = next {
                    (self.is_taken[next], *job) = (true, Some((next, 0)));
                    world.send_agent(id, world.cell_center(episode.lockers[next]))?;
                }
                continue;
            };
            *ticks += u32::from(
                *ticks > 0
                    || (world.cell_center(episode.lockers[*locker]) - body.position).length()
                        <= 1.0,
            );
            if *ticks as f32 >= OPEN_SECONDS * TICKS_A_SECOND as f32 {
                if *locker == episode.chosen && is_hidden {
                    return Ok(true);
                }
                *job = None;
            }
        }
        Ok(false)
    }
}

/// The seconds until he is found, and whether he was seen to go in.
fn search(
    grid: &Grid,
    episode: &Episode,
    order: Order,
    seed: u64,
) -> Result<(f32, bool), Box<dyn Error>> {
    // They neither chase nor give up, so that the orders differ only in where they look.
    let behavior = Behavior::from_toml(&format!(
        "version = 1\nextends = 'guard'\nspeed = 5\nsquad.persistence = {MOST_SECONDS}000
        shared.roused = [{{ if = {{ hunting = true }}, enter = 'hunt' }}]\nstates.patrol.rules = []
        states.hunt.rules = [{{ if = {{ has_news = true }}, do = [{{ report = 'target' }}] }}]"
    ))?;
    let toward_him = |cell: Cell| {
        Vec2::new((episode.seen_at.x - cell.x) as f32, (episode.seen_at.y - cell.y) as f32)
    };
    let mut hunters =
        Hunters::new(grid, &behavior, episode.hunters.iter().map(|&it| (it, toward_him(it))))?;
    let world = &mut hunters.world;
    let mut locker = |&cell| {
        world.add_spot(SpotDef::new("locker", world.cell_center(cell)).hiding_place(OPEN_SECONDS))
    };
    let spots: Vec<SpotId> = episode.lockers.iter().map(&mut locker).collect::<Result<_, _>>()?;
    let mut position = world.cell_center(episode.seen_at);
    let thief: TargetId = world.add_target(position)?;
    if order == Order::Hunt {
        world.tip_off(0, position)?;
    }
    let fields =
        episode.lockers.iter().map(|&cell| field_to(grid, &[cell])).collect::<Result<_, _>>()?;
    let mut rota =
        Rota { fields, is_taken: vec![false; LOCKERS], jobs: vec![None; episode.hunters.len()] };
    let (mut next, mut last_seen, mut was_seen_entering) =
        (Some(episode.seen_at), episode.seen_at, false);
    let mut random = Random::new(seed, 1);
    for tick in 0..MOST_SECONDS * TICKS_A_SECOND {
        let world = &mut hunters.world;
        let speed = if tick < HEAD_START_SECONDS * TICKS_A_SECOND { 0.0 } else { 1.0 };
        hunters
            .bodies
            .iter()
            .try_for_each(|&(id, _)| world.set_agent_scale(id, Stat::Speed, speed))?;
        if let Some(cell) = next {
            let (way, step) =
                (world.cell_center(cell) - position, THIEF_SPEED / TICKS_A_SECOND as f32);
            position += way * (step / way.length().max(step));
            world.set_target_position(thief, position)?;
            next = if way.length() <= step { rota.fields[episode.chosen].next(cell) } else { next };
            world.set_target_hiding(thief, next.is_none().then_some(spots[episode.chosen]))?;
        }
        hunters.tick(grid)?;
        let world = &hunters.world;
        for seen in
            world.agents().filter_map(|it| it.last_seen(thief)).filter(|it| it.tick == world.tick())
        {
            (last_seen, was_seen_entering) =
                (seen.cell, was_seen_entering || seen.hiding_place.is_some());
            if order == Order::NearestToSighting {
                rota.is_taken.fill(false);
                rota.jobs.fill(None);
            }
        }
        let is_found =
            |event: &Event| matches!(event, Event::HidingPlaceOpened { found: Some(_), .. });
        let is_over = match order {
            Order::Hunt => world.events().iter().any(is_found),
            _ => {
                rota.tick(&mut hunters, episode, (order, last_seen, next.is_none()), &mut random)?
            }
        };
        if is_over {
            return Ok((tick as f32 / TICKS_A_SECOND as f32, was_seen_entering));
        }
    }
    Ok((MOST_SECONDS as f32, was_seen_entering))
}

fn compare(grids: &[Grid], seeds: std::ops::Range<u64>) -> Result<(), Box<dyn Error>> {
    for thief in [Thief::Hasty, Thief::Cunning] {
        let mut episodes = Vec::new();
        for (grid, seed) in
            grids.iter().flat_map(|grid| seeds.clone().map(move |seed| (grid, seed)))
        {
            let mut random = Random::new(seed, 0);
            let mut tries =
                std::iter::repeat_with(|| Episode::new(grid, thief, &mut random)).take(1000);
            episodes.push((
                grid,
                seed,
                tries.find_map(Result::transpose).ok_or("the map has no room for lockers")??,
            ));
        }
        println!("\nSeconds to find a {thief:?} thief, over {} episodes", episodes.len());
        println!("  {:<18}  mean  median  never  if the hunt did not see him enter", "");
        let mut was_unseen = Vec::new();
        for order in [Order::Hunt, Order::NearestToHunter, Order::NearestToSighting, Order::Random]
        {
            let results =
                episodes.iter().map(|(grid, seed, episode)| search(grid, episode, order, *seed));
            let (mut seconds, seen): (Vec<f32>, Vec<bool>) = results.collect::<Result<_, _>>()?;
            was_unseen.extend(seen.iter().map(|it| !it).filter(|_| order == Order::Hunt));
            let unseen =
                Vec::from_iter(seconds.iter().zip(&was_unseen).filter(|it| *it.1).map(|it| *it.0));
            let mean = |list: &[f32]| list.iter().sum::<f32>() / list.len() as f32;
            seconds.sort_by(f32::total_cmp);
            let never = seconds.iter().filter(|&&it| it >= MOST_SECONDS as f32).count();
            println!(
                "  {:<18} {:>5.1} {:>7.1} {never:>6} {:>6.1} (of {})",
                format!("{order:?}"),
                mean(&seconds),
                seconds[seconds.len() / 2],
                mean(&unseen),
                unseen.len(),
            );
        }
    }
    Ok(())
}

pub fn run(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let grids: Vec<_> = MAPS
        .iter()
        .map(|name| read_grid(&folder.join(format!("{name}.map"))))
        .collect::<Result<_, _>>()?;
    compare(&grids, 1_000_000..1_000_000 + 20 * u64::from(rounds))
}
