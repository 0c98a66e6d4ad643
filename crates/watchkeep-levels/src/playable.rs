//! What makes a level unplayable.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use watchkeep::{Cell, Grid, World, WorldDef};

use crate::diagnostic::Severity;
use crate::floor::LevelFloor;
use crate::level::Level;
use crate::links::LevelLink;
use crate::location::Location;
use crate::props::Prop;
use crate::reach::Reach;
use crate::tile::Marker;

/// Each is a thing that every guard must look out for.
const MAX_CHESTS_AND_OIL_LAMPS: usize = 1000;

/// Something that stops a level from being played, or is probably a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// An error makes the level unplayable.
    pub severity: Severity,
    /// The cell that it concerns, unless it is the whole level.
    pub cell: Option<Cell>,
    /// The floor of that cell.
    pub floor: usize,
    /// The cause, and what to do.
    pub message: String,
}

impl Problem {
    fn new(severity: Severity, at: Option<Location>, message: String) -> Self {
        let (cell, floor) = (at.map(|at| at.cell), at.map_or(0, |at| at.floor));
        Self { severity, cell, floor, message }
    }
}

impl Level {
    /// Everything that stands between this level and a game, errors first.
    ///
    /// A playable level has a start, a gem and, if there is a sentry, an alarm that every sentry
    /// can reach, as he can his stops. Guards in squads need no alarm, since they catch the player,
    /// and nor do cameras and dogs. A gem that cannot be reached is only a warning.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems_given(&[])
    }

    /// `causes` says why some markers are missing, where that is known.
    pub(crate) fn problems_given(&self, causes: &[(Marker, String)]) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut error = |at, message| problems.push(Problem::new(Severity::Error, at, message));
        for (marker, usual) in [
            (Marker::Start, "the player has no start; place one (P)"),
            (Marker::Gem, "there is no gem; place one (G)"),
        ] {
            if self.locations_of(marker).next().is_none() {
                let known = causes.iter().find(|(lost, _)| *lost == marker);
                error(None, known.map_or(usual, |(_, cause)| cause).into());
            }
        }
        if self.has_floors_or_links()
            && let Err(cause) = World::new(WorldDef::new(self.grid().clone()))
                .and_then(|mut world| self.put_floors_and_links(&mut world))
        {
            error(None, cause.to_string());
        }
        let grids = || self.floors.iter().map(LevelFloor::grid);
        let mut reach = Reach::new(grids(), self.links.iter().flat_map(LevelLink::crossings));
        let posts = || self.locations_of(Marker::Sentry);
        let has_dog = |post: Location| self.floors[post.floor].has_dog_at(post.cell);
        // A dog has no keys.
        let unlocked = posts().any(has_dog).then(|| {
            Vec::from_iter(self.floors.iter().map(|it| without_locked_doors(it, |_, _| false)))
        });
        let keyless = self.links.iter().filter(|link| link.key.is_none());
        let mut reach_of_dogs = unlocked.as_ref().map(|grids| {
            Reach::new(grids.iter().map(|grid| &**grid), keyless.flat_map(LevelLink::crossings))
        });
        for post in posts() {
            let Some(orders) = self.floors[post.floor].orders(post.cell) else { continue };
            for stop in orders.route.iter().map(|stop| stop.location(post.floor)) {
                if !reach.leads(post, stop) {
                    let cause = format!("the sentry at {post} cannot reach his stop at {stop}");
                    error(Some(stop), format!("{cause}; open a way or remove the stop"));
                } else if !reach.leads(stop, post) {
                    let cause =
                        format!("the sentry at {post} cannot return from his stop at {stop}");
                    error(Some(stop), format!("{cause}; open a way back or remove the stop"));
                } else if has_dog(post)
                    && reach_of_dogs.as_mut().is_some_and(|it| !it.leads_both_ways(post, stop))
                {
                    let cause =
                        format!("the dog at {post} has no key for the way to its stop at {stop}");
                    error(Some(stop), format!("{cause}; unlock the way or remove the stop"));
                }
            }
        }
        let alarms: Vec<_> = self.alarm_locations().collect();
        let mut runners = posts()
            .filter(|&post| !self.floors[post.floor].has_camera_at(post.cell) && !has_dog(post));
        if let Some(alarm) = alarms.first() {
            let which = if alarms.len() == 1 {
                format!("the alarm at {alarm}")
            } else {
                "any alarm".into()
            };
            let is_cut_off =
                |&post: &Location| !alarms.iter().any(|&alarm| reach.leads(post, alarm));
            for post in runners.filter(is_cut_off) {
                let cause = format!("the sentry at {post} cannot reach {which}");
                error(Some(post), format!("{cause}; open a way or move one of them"));
            }
        } else if let Some(post) = runners.find(|&post| self.squad_of(post).is_none()) {
            error(Some(post), "there is a sentry but no alarm; place one (A)".into());
        }
        let mut sizes = BTreeMap::new();
        for (post, squad) in posts().filter_map(|post| Some((post, self.squad_of(post)?))) {
            let size = sizes.entry(squad).or_insert(0);
            *size += 1;
            if *size == World::MAX_SQUAD + 1 {
                let cause = format!("squad {squad} has more than {} guards", World::MAX_SQUAD);
                error(Some(post), format!("{cause}; move some to another"));
            }
        }
        let is_used = |prop| matches!(prop, Prop::Chest | Prop::OilLamp(_));
        if let Some(at) = self.locations_with(is_used).nth(MAX_CHESTS_AND_OIL_LAMPS) {
            let cause =
                format!("there are more than {MAX_CHESTS_AND_OIL_LAMPS} chests and oil lamps");
            error(Some(at), format!("{cause}; remove some"));
        }
        let mut warn =
            |at, message| problems.push(Problem::new(Severity::Warning, Some(at), message));
        if self.floors.iter().all(|floor| floor.zones().is_empty()) {
            for at in self.locations_with(|prop| prop == Prop::Disguise).take(1) {
                warn(
                    at,
                    format!("the disguise at {at} fools nobody; add a zone in which it passes"),
                );
            }
        }
        let (mut taken, mut doubled) = (BTreeMap::new(), BTreeSet::new());
        for link in &self.links {
            for (entry, exit) in link.crossings() {
                let (first, _) = *taken.entry(entry).or_insert((exit, link.key));
                if first != exit && doubled.insert(entry) {
                    let cause = format!("several links begin at {entry}");
                    warn(entry, format!("{cause}; the player can take only the first, to {first}"));
                }
            }
        }
        let [start, gem] = [Marker::Start, Marker::Gem].map(|it| self.locations_of(it).next());
        if let (Some(start), Some(gem)) = (start, gem)
            && !self.can_walk_with_keys(start, gem, &taken)
        {
            let crossings = taken.iter().map(|(&entry, &(exit, _))| (entry, exit));
            let advice = match Reach::new(grids(), crossings).leads(start, gem) {
                true if self.links.iter().any(|link| link.key.is_some()) => {
                    "he cannot get the key to a door or a link on the way"
                }
                true => "he cannot get the key to a door on the way",
                false => "open a way to it",
            };
            warn(gem, format!("the player cannot reach the gem at {gem}; {advice}"));
        }
        problems
    }

    fn locations_with(&self, is_wanted: fn(Prop) -> bool) -> impl Iterator<Item = Location> {
        self.locations(move |floor| floor.props().filter(move |it| is_wanted(it.1)).map(|it| it.0))
    }

    /// Whether the player can get there, picking up keys as he finds them. `links` has the exit
    /// and the key for each entry. A key counts even if it lies past a link with no way back.
    fn can_walk_with_keys(
        &self,
        start: Location,
        goal: Location,
        links: &BTreeMap<Location, (Location, Option<u8>)>,
    ) -> bool {
        let mut keys = BTreeSet::new();
        loop {
            let open = self.floors.iter().enumerate().map(|(number, floor)| {
                without_locked_doors(floor, |cell, key| {
                    Location::new(number, cell) == start || keys.contains(&key)
                })
            });
            let open: Vec<_> = open.collect();
            let usable =
                links.iter().filter(|(_, (_, key))| key.is_none_or(|it| keys.contains(&it)));
            let crossings = usable.map(|(&entry, &(exit, _))| (entry, exit));
            let mut reach = Reach::new(open.iter().map(|grid| &**grid), crossings);
            if reach.leads(start, goal) {
                return true;
            }
            let known = keys.len();
            for (number, floor) in self.floors.iter().enumerate() {
                for (cell, prop) in floor.props() {
                    if let Prop::Key(key) = prop
                        && reach.leads(start, Location::new(number, cell))
                    {
                        keys.insert(key);
                    }
                }
            }
            if keys.len() == known {
                return false;
            }
        }
    }
}

/// The floor's grid, with a wall in place of each locked door that cannot be opened.
fn without_locked_doors(floor: &LevelFloor, can_open: impl Fn(Cell, u8) -> bool) -> Cow<'_, Grid> {
    let is_barred =
        |&(cell, prop): &_| matches!(prop, Prop::LockedDoor(key) if !can_open(cell, key));
    let barred = BTreeMap::from_iter(floor.props().filter(is_barred));
    let grid = floor.grid();
    if barred.is_empty() {
        return Cow::Borrowed(grid);
    }
    let is_wall = |cell| grid.is_wall(cell) || barred.contains_key(&cell);
    Cow::Owned(
        Grid::from_walls(grid.width(), grid.height(), is_wall).expect("a grid has this size"),
    )
}
