//! Each guard's route, facing and squad.

use std::collections::{BTreeMap, BTreeSet};

use watchkeep::{Cell, Direction};

use super::{Furnisher, Purpose};
use crate::import::drawing::{Thing, Value, plain};
use crate::import::error::{Outcome, refuse};
use crate::import::outline::{Form, Pixel};
use crate::props::{Orders, Stop};

const ROUTE: [&str; 5] = ["route", "patrol", "path", "patrolpath", "patrolroute"];
const FACING: [&str; 3] = ["facing", "direction", "dir"];
const PAUSE_SECONDS: f64 = 0.8;
const MAX_STOPS: usize = 1_000_000;

/// The lines that guards may walk, by their places among the things.
#[derive(Default)]
struct Lines<'t> {
    by_id: BTreeMap<&'t str, usize>,
    by_name: BTreeMap<&'t str, usize>,
    /// For those meant as routes, the cells of their corners.
    by_cell: BTreeMap<Cell, usize>,
}

impl Furnisher<'_, '_> {
    /// Also accounts for what has no purpose, since a guard may have a use for a line.
    pub(super) fn give_orders(
        &mut self,
        guards: &[&Thing],
        things: &[(Option<Purpose>, &Thing)],
        notes: &mut Vec<String>,
    ) -> Outcome<()> {
        let (lines, mut walked, mut stops) = (self.lines(things), BTreeSet::new(), 0);
        let mut free_squads = self.free_squads(guards).into_iter().cycle();
        let (has_alarm, mut loners) = (self.level.alarms().next().is_some(), 0);
        for guard in guards {
            let line = lines.of(guard, self.cell_of(guard));
            walked.extend(line);
            let mut orders = Orders {
                route: self.route(guard, line.map(|line| things[line].1)),
                facing: guard.property(&FACING).and_then(|way| direction(way.text()?)),
                squad: squad(guard),
                has_radio: guard.property(&["radio"]).is_some_and(Value::is_true),
                is_camera: guard.property(&["camera"]).is_some_and(Value::is_true),
            };
            for (names, is_used) in [
                (&ROUTE[..], line.is_some() || !listed_points(guard).is_empty()),
                (&FACING, orders.facing.is_some()),
                (&["squad"], orders.squad.is_some()),
            ] {
                if !is_used && guard.property(names).is_some_and(|value| value.text() != Some("")) {
                    self.leave_out(guard, &format!("nothing could be made of his {}", names[0]));
                }
            }
            stops += orders.route.len();
            if stops > MAX_STOPS {
                return refuse("its guards' routes have more than 1,000,000 stops in all");
            }
            if orders.squad.is_none() && !orders.is_camera && !has_alarm {
                (orders.squad, loners) = (free_squads.next(), loners + 1);
            }
            self.level.set_orders(self.cell_of(guard), orders)?;
        }
        if loners > 0 {
            notes.push("There is no alarm, so each guard with no squad was given one of his own, and hunts you himself.".into());
        }
        for (place, &(purpose, thing)) in things.iter().enumerate() {
            match purpose {
                _ if walked.contains(&place) => {
                    *self.placed.entry(Purpose::Route).or_default() += 1
                }
                Some(Purpose::Route) => {
                    self.leave_out(thing, "no guard names it, or stands at one of its corners")
                }
                None => self.leave_out(thing, "no purpose is known for that name"),
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn free_squads(&self, guards: &[&Thing]) -> Vec<u8> {
        let taken = BTreeSet::from_iter(guards.iter().filter_map(|guard| squad(guard)));
        (1..=u8::MAX).filter(|number| !taken.contains(number)).collect()
    }

    fn lines<'t>(&self, things: &[(Option<Purpose>, &'t Thing)]) -> Lines<'t> {
        let mut lines = Lines::default();
        for (place, &(purpose, thing)) in things.iter().enumerate() {
            let is_route = purpose == Some(Purpose::Route);
            if is_route || (purpose.is_none() && thing.outline.is_line()) {
                lines.by_id.insert(&thing.id, place);
                lines.by_name.extend((!thing.name.is_empty()).then_some((&*thing.name, place)));
            }
            if is_route {
                lines.by_cell.extend(
                    corners(thing)
                        .into_iter()
                        .map(|point| (self.marker.frame.cell_at(point), place)),
                );
            }
        }
        lines
    }

    /// From the corner nearest to his post: round a closed line, or there and back along an open one.
    fn route(&mut self, guard: &Thing, line: Option<&Thing>) -> Vec<Stop> {
        let (post, drawn) = (self.cell_of(guard), line.unwrap_or(guard));
        let points = if line.is_some() || guard.outline.is_line() {
            corners(drawn)
        } else {
            listed_points(guard).to_vec()
        };
        let mut cells: Vec<_> =
            points.into_iter().map(|point| self.marker.frame.cell_at(point)).collect();
        if matches!(drawn.outline.form, Form::Polyline(_)) && cells.first() != cells.last() {
            cells.extend(cells[1..cells.len() - 1].iter().rev().copied().collect::<Vec<_>>());
        }
        if line.is_some() {
            let gap = |place: &usize| {
                u64::from(cells[*place].x.abs_diff(post.x))
                    + u64::from(cells[*place].y.abs_diff(post.y))
            };
            let nearest = (0..cells.len()).min_by_key(gap).unwrap_or(0);
            cells.rotate_left(nearest);
        }
        let count = cells.len();
        cells.retain(|&cell| self.level.grid().can_reach(post, cell));
        (cells.len()..count).for_each(|_| {
            self.leave_out(guard, "a stop of his route is in a wall or out of his reach")
        });
        cells.dedup();
        // The post is a stop already.
        cells.pop_if(|last| *last == post);
        let seconds = [guard, drawn]
            .iter()
            .find_map(|thing| thing.property(&["pause", "wait"])?.number())
            .unwrap_or(PAUSE_SECONDS);
        cells
            .into_iter()
            .skip_while(|&cell| cell == post)
            .map(|cell| Stop::new(cell, (seconds * 1000.0).round() as u16))
            .collect()
    }
}

impl Lines<'_> {
    /// The one that he links to or names, or else one with a corner on his post or beside it.
    fn of(&self, guard: &Thing, post: Cell) -> Option<usize> {
        let linked = guard.values().find_map(|(_, value)| match value {
            Value::Reference(id) => self.by_id.get(&**id),
            _ => None,
        });
        let named = || {
            let value = guard.property(&ROUTE)?;
            value
                .text()
                .and_then(|name| self.by_name.get(name))
                .or_else(|| self.by_id.get(&*value.number()?.to_string()))
        };
        let has_his_own = guard.property(&ROUTE).is_some_and(|value| value.text() != Some(""))
            || guard.outline.is_line()
            || !listed_points(guard).is_empty();
        let mut round = [0, -1, 1]
            .into_iter()
            .flat_map(|y| [0, -1, 1].map(|x| Cell::new(post.x + x, post.y + y)));
        linked
            .or_else(named)
            .or_else(|| round.find_map(|cell| self.by_cell.get(&cell)).filter(|_| !has_his_own))
            .copied()
    }
}

/// An LDtk entity has a field of points, which need not be called a route.
fn listed_points(thing: &Thing) -> &[Pixel] {
    let mut lists =
        thing.property(&ROUTE).into_iter().chain(thing.values().map(|(_, value)| value));
    lists
        .find_map(|value| if let Value::Points(points) = value { Some(&points[..]) } else { None })
        .unwrap_or_default()
}

fn corners(route: &Thing) -> Vec<Pixel> {
    match listed_points(route) {
        [] => route.outline.points(),
        points => [&[route.anchor], points].concat(),
    }
}

fn squad(guard: &Thing) -> Option<u8> {
    guard
        .property(&["squad"])?
        .number()
        .filter(|number| (0.0..=255.0).contains(number))
        .map(|number| number as u8)
}

fn direction(word: &str) -> Option<Direction> {
    let names = [["up", "north"], ["right", "east"], ["down", "south"], ["left", "west"]];
    names.iter().position(|names| names.contains(&&*plain(word))).map(|way| Direction::ALL[way])
}
