//! Turns objects into what a level holds, and accounts for the rest.

mod guards;
mod keys;
mod purpose;
mod settings;

use std::collections::BTreeMap;

use watchkeep::Cell;

pub use purpose::Purpose;

use super::drawing::{Drawing, Thing};
use super::error::{Outcome, refuse};
use super::marks::Marker as CellMarker;
use super::outline::Form;
use crate::level::Level;
use crate::props::Prop;
use crate::tile::{Marker, Tile};
use keys::Keys;

const LAMP_RADIUS: f64 = 4.0;
/// That doors, curtains, glass and creaky floor may be drawn over, in all.
const MAX_FILLED_CELLS: usize = 200_000;

/// Objects of one name that are not in the level, or not wholly, for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their class, or else their name or their layer's.
    pub name: String,
    /// Why.
    pub reason: String,
    /// How many.
    pub count: usize,
    /// Where the first is.
    pub first: Cell,
}

/// How many objects served each purpose, and what was left out.
type Account = (BTreeMap<Purpose, usize>, Vec<LeftOut>);

struct Furnisher<'a, 'd> {
    level: &'a mut Level,
    drawing: &'d Drawing,
    marker: &'a mut CellMarker<'d>,
    placed: BTreeMap<Purpose, usize>,
    filled_cells: usize,
    /// By name and reason: how many, and where the first is.
    left_out: BTreeMap<(String, String), (usize, Cell)>,
}

pub(super) fn furnish<'d>(
    level: &mut Level,
    drawing: &'d Drawing,
    marker: &mut CellMarker<'d>,
    given: &[(String, Purpose)],
    notes: &mut Vec<String>,
) -> Outcome<Account> {
    let things = drawing.things.iter().filter(|thing| !marker.has_used(thing));
    let mut things: Vec<_> = things
        .map(|thing| (Purpose::of(thing, &drawing.layers[thing.layer].name, given), thing))
        .collect();
    // Where two want one cell, the more important gets it.
    things.sort_by_key(|&(purpose, thing)| {
        (purpose, thing.class.is_empty() && thing.name.is_empty())
    });
    for (name, _) in given {
        if !drawing.things.iter().any(|thing| {
            Purpose::names_of(thing, &drawing.layers[thing.layer].name).contains(&&**name)
        }) {
            notes.push(format!(
                "No object is called \"{name}\", so its purpose was not used. Case counts."
            ));
        }
    }
    let mut furnisher = Furnisher {
        level,
        drawing,
        marker,
        placed: BTreeMap::new(),
        filled_cells: 0,
        left_out: BTreeMap::new(),
    };
    let (keys, mut posts) = (Keys::of(&things), Vec::new());
    for &(purpose, thing) in &things {
        let Some(purpose) =
            purpose.filter(|purpose| !matches!(purpose, Purpose::Route | Purpose::Nothing))
        else {
            continue;
        };
        match furnisher.place(purpose, thing, &keys)? {
            Ok(()) => *furnisher.placed.entry(purpose).or_default() += 1,
            Err(reason) => {
                furnisher.leave_out(thing, &reason);
                continue;
            }
        }
        posts.extend((purpose == Purpose::Guard).then_some(thing));
    }
    furnisher.give_orders(&posts, &things, notes)?;
    keys.note_locks_with_no_key(furnisher.level, notes);
    settings::apply(furnisher.level, drawing, notes)?;

    let left_out = furnisher.left_out.into_iter().map(|((name, reason), (count, first))| LeftOut {
        name,
        reason,
        count,
        first,
    });
    Ok((furnisher.placed, left_out.collect()))
}

impl Furnisher<'_, '_> {
    fn cell_of(&self, thing: &Thing) -> Cell {
        self.marker.frame.cell_at(thing.anchor)
    }

    fn leave_out(&mut self, thing: &Thing, reason: &str) {
        let names = [&thing.class, &thing.name, &self.drawing.layers[thing.layer].name];
        let (name, cell) = (
            names.into_iter().find(|name| !name.is_empty()).cloned().unwrap_or_default(),
            self.cell_of(thing),
        );
        self.left_out.entry((name, reason.into())).or_insert((0, cell)).0 += 1;
    }

    /// The inner error is why it is left out.
    fn place(
        &mut self,
        purpose: Purpose,
        thing: &Thing,
        keys: &Keys,
    ) -> Outcome<Result<(), String>> {
        let cell = self.cell_of(thing);
        let prop = match purpose {
            Purpose::Start if self.level.start().is_some() => {
                return Ok(Err("a level has one start".into()));
            }
            Purpose::Gem if self.level.gem().is_some() => {
                return Ok(Err("a level has one gem".into()));
            }
            Purpose::Start => return Ok(self.put_marker(Marker::Start, cell)),
            Purpose::Gem => return Ok(self.put_marker(Marker::Gem, cell)),
            Purpose::Guard => return Ok(self.put_marker(Marker::Sentry, cell)),
            Purpose::Alarm
                if self.level.alarm().is_none() && self.level.marker_at(cell).is_none() =>
            {
                return Ok(self.put_marker(Marker::Alarm, cell));
            }
            Purpose::Alarm => return Ok(self.put_prop(Prop::Alarm, cell)),
            Purpose::Key => {
                return Ok(keys
                    .number_of(thing)
                    .and_then(|key| self.put_prop(Prop::Key(key), cell)));
            }
            Purpose::Lamp => return Ok(self.put_lamp(thing)),
            Purpose::Door | Purpose::LockedDoor => match keys.lock_of(thing, purpose) {
                Ok(key) => Some(key.map_or(Prop::Door, Prop::LockedDoor)),
                Err(reason) => return Ok(Err(reason)),
            },
            Purpose::Curtain => Some(Prop::Curtain),
            Purpose::Glass => Some(Prop::Glass),
            Purpose::Creaky | Purpose::Route | Purpose::Nothing => None,
        };
        let mut cells = Vec::new();
        self.marker.cover(&thing.outline, |x, y| {
            cells.extend((cells.len() <= MAX_FILLED_CELLS).then_some(Cell::new(x as i32, y as i32)))
        })?;
        self.filled_cells += cells.len();
        if self.filled_cells > MAX_FILLED_CELLS {
            return refuse(
                "its doors, curtains, glass and creaky objects cover more than 200,000 cells",
            );
        }
        cells.extend(cells.is_empty().then_some(cell));
        // It counts if any of it fits.
        let mut put = |cell| match prop {
            Some(prop) => self.put_prop(prop, cell),
            None => self.require_floor(cell).and_then(|()| {
                self.level.set_tile(cell, Tile::Creaky).map_err(|error| error.to_string())
            }),
        };
        Ok(cells.into_iter().map(&mut put).reduce(Result::or).unwrap_or(Ok(())))
    }

    fn require_floor(&self, cell: Cell) -> Result<(), String> {
        match self.level.grid() {
            grid if !grid.contains(cell) => Err("it is outside the level".into()),
            grid if grid.is_wall(cell) => Err("it is in a wall".into()),
            _ => Ok(()),
        }
    }

    fn put_marker(&mut self, marker: Marker, cell: Cell) -> Result<(), String> {
        self.require_floor(cell)?;
        match self.level.marker_at(cell) {
            Some(other) => Err(format!("its cell holds {other}")),
            None => self.level.place(marker, cell).map_err(|error| error.to_string()),
        }
    }

    fn put_prop(&mut self, prop: Prop, cell: Cell) -> Result<(), String> {
        if !(prop.needs_wall() && self.level.grid().contains(cell)) {
            self.require_floor(cell)?;
        }
        match self.level.prop_at(cell) {
            Some(other) => Err(format!("its cell holds {other}")),
            None => self.level.set_prop(cell, Some(prop)).map_err(|error| error.to_string()),
        }
    }

    /// One that hangs on a wall lights the floor beside it.
    fn put_lamp(&mut self, thing: &Thing) -> Result<(), String> {
        let drawn = thing.outline.size[0] / 2.0 / self.marker.frame.lattice.step[0];
        let drawn = (matches!(thing.outline.form, Form::Ellipse) && drawn > 1.0).then_some(drawn);
        let radius = thing
            .property(&["radius"])
            .and_then(|radius| radius.number())
            .or(drawn)
            .unwrap_or(LAMP_RADIUS);
        let lamp = Prop::Lamp(
            (radius.round() as u8).clamp(*Prop::LAMP_RADII.start(), *Prop::LAMP_RADII.end()),
        );
        let (cell, grid) = (self.cell_of(thing), self.level.grid());
        let beside = [(0, 1), (1, 0), (-1, 0), (0, -1)]
            .into_iter()
            .filter(|_| grid.contains(cell) && grid.is_wall(cell));
        let beside = beside
            .map(|(x, y)| Cell::new(cell.x + x, cell.y + y))
            .find(|&cell| !grid.is_wall(cell) && self.level.prop_at(cell).is_none());
        self.put_prop(lamp, beside.unwrap_or(cell))
    }
}
