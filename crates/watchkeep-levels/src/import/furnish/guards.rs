//! Each guard's orders: his route, facing and squad.

use std::collections::BTreeSet;

use watchkeep::{Cell, Direction};

use super::routes::{Route, Routes};
use super::{Furnisher, Object, Purpose};
use crate::import::drawing::Thing;
use crate::import::error::{Outcome, refuse};
use crate::import::outline::Pixel;
use crate::import::properties::{Value, plain};
use crate::links::LevelLink;
use crate::location::Location;
use crate::props::{Orders, Stop};
use crate::reach::Reach;

const FACING: [&str; 3] = ["facing", "direction", "dir"];
const PAUSE: [&str; 2] = ["pause", "wait"];
const PAUSE_SECONDS: f64 = 0.8;
const LONGEST_PAUSE_SECONDS: f64 = 65.535;
const MAX_STOPS: usize = 1_000_000;

impl Furnisher<'_> {
    /// `guards` are those who were placed, with where they stand and what they are. This also accounts for the
    /// objects that have no purpose, since a guard's route may use one. `landings` are the indices
    /// of those that links lead to.
    pub(super) fn give_orders(
        &mut self,
        guards: &[(&Thing, Pixel, Purpose)],
        things: &[Object<'_>],
        landings: BTreeSet<usize>,
        notes: &mut Vec<String>,
    ) -> Outcome<()> {
        let (routes, mut walked, mut stops) =
            (Routes::new(things, self.frames), BTreeSet::new(), 0);
        let grids = Vec::from_iter(self.level.floors().iter().map(|floor| floor.grid().clone()));
        let mut reach =
            Reach::new(&grids, self.level.links().iter().flat_map(LevelLink::crossings));
        let taken = BTreeSet::from_iter(guards.iter().filter_map(|(guard, ..)| squad(guard)));
        let mut free_squads = (1..=u8::MAX).filter(|number| !taken.contains(number)).cycle();
        let (has_alarm, mut has_loners) = (self.level.alarm_locations().next().is_some(), false);
        for &(guard, point, purpose) in guards {
            let (route, post) = (routes.of(guard, point), self.frames.of(guard.map).locate(point));
            walked.extend(route.objects.iter().copied());
            stops += route.points.len();
            if stops > MAX_STOPS {
                return refuse("its guards' routes have more than 1,000,000 stops in all");
            }
            let is_set = |name| guard.properties.find(&[name]).is_some_and(Value::is_true);
            let mut orders = Orders {
                route: self.stops(guard, post, &route, &mut reach),
                facing: guard.properties.find(&FACING).and_then(|way| direction(way.text()?)),
                squad: squad(guard),
                has_radio: is_set("radio"),
                is_camera: is_set("camera") && purpose != Purpose::Dog,
                is_dog: purpose == Purpose::Dog,
            };
            let is_said = |names: &[&str]| guard.properties.find(names).is_some();
            for (is_lost, reason) in [
                (route.is_broken && route.points.is_empty(), "nothing could be made of his route"),
                (
                    route.is_broken && !route.points.is_empty(),
                    "a stop of his route refers to nothing in this level",
                ),
                (
                    orders.facing.is_none() && is_said(&FACING),
                    "nothing could be made of his facing",
                ),
                (
                    orders.squad.is_none() && is_said(&["squad"]),
                    "his squad must be a number from 0 to 255, so it was not used",
                ),
            ] {
                if is_lost {
                    self.leave_out(guard, reason, post);
                }
            }
            if orders.squad.is_none() && !orders.is_camera && !orders.is_dog && !has_alarm {
                (orders.squad, has_loners) = (free_squads.next(), true);
            }
            self.level.on_floor(post.floor)?.set_orders(post.cell, orders)?;
        }
        if has_loners {
            notes.push("There is no alarm, so each guard with no squad was given one of his own, and hunts you himself.".into());
        }
        for (index, &(purpose, thing)) in things.iter().enumerate() {
            let reason = match purpose {
                None | Some(Purpose::Route) if walked.contains(&index) => {
                    *self.placed.entry(Purpose::Route).or_default() += 1;
                    continue;
                }
                Some(Purpose::Route) => "no guard names it, or stands at one of its corners",
                None if landings.contains(&index) => continue,
                None => "no purpose is known for that name",
                Some(_) => continue,
            };
            self.leave_out(thing, reason, self.location_of(thing));
        }
        Ok(())
    }

    /// A drawn route begins at the corner nearest to his post. He walks an open line there and back.
    fn stops(
        &mut self,
        guard: &Thing,
        post: Location,
        route: &Route<'_>,
        reach: &mut Reach<'_>,
    ) -> Vec<Stop> {
        let range = 0.0..=LONGEST_PAUSE_SECONDS;
        let own_pause = self.number_in((guard, post), &PAUSE, range.clone());
        let mut stops = Vec::new();
        for points in
            route.points.chunk_by(|a, b| a.1.map(std::ptr::from_ref) == b.1.map(std::ptr::from_ref))
        {
            let of_the_object = points[0].1.and_then(|thing| {
                self.number_in((thing, self.location_of(thing)), &PAUSE, range.clone())
            });
            // A waypoint's pause is for that stop alone, so it comes before the guard's.
            let pauses = if route.is_drawn {
                [own_pause, of_the_object]
            } else {
                [of_the_object, own_pause]
            };
            let millis = (1000.0 * pauses[0].or(pauses[1]).unwrap_or(PAUSE_SECONDS)).round() as u16;
            let frame = self.frames.of(points[0].1.unwrap_or(guard).map);
            let floor = Some(frame.floor).filter(|&floor| floor != post.floor);
            let stop =
                |&(at, _): &(Pixel, _)| Stop { floor, ..Stop::new(frame.cell_at(at), millis) };
            stops.extend(points.iter().map(stop));
        }
        let place_of = |stop: &Stop| stop.location(post.floor);
        if route.is_open
            && let [first, between @ .., last] = &stops[..]
            && place_of(first) != place_of(last)
        {
            stops.extend(Vec::from_iter(between.iter().rev().copied()));
        }
        if route.is_drawn {
            let gap = |&index: &usize| {
                let Cell { x, y } = stops[index].cell;
                u64::from(x.abs_diff(post.cell.x)) + u64::from(y.abs_diff(post.cell.y))
            };
            let nearest = (0..stops.len()).min_by_key(gap).unwrap_or(0);
            stops.rotate_left(nearest);
        }
        let count = stops.len();
        stops.retain(|stop| reach.leads_both_ways(post, place_of(stop)));
        for _ in stops.len()..count {
            self.leave_out(guard, "a stop of his route is in a wall or out of his reach", post);
        }
        stops.dedup_by_key(|stop| place_of(stop));
        // The post is a stop already.
        stops.pop_if(|last| place_of(last) == post);
        stops.into_iter().skip_while(|stop| place_of(stop) == post).collect()
    }
}

fn squad(guard: &Thing) -> Option<u8> {
    let number = guard.properties.find(&["squad"])?.number()?;
    (0.0..=255.0).contains(&number).then_some(number as u8)
}

fn direction(word: &str) -> Option<Direction> {
    let names = [["up", "north"], ["right", "east"], ["down", "south"], ["left", "west"]];
    names.iter().position(|names| names.contains(&&*plain(word))).map(|way| Direction::ALL[way])
}
