//! Turns objects into what a level holds, and accounts for the rest.

mod guards;
mod keys;
mod painted;
mod purpose;
mod routes;
mod settings;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use watchkeep::Cell;

pub use purpose::Purpose;
pub(super) use purpose::purposes;

use super::drawing::{Drawing, Thing};
use super::error::{Outcome, refuse};
use super::frame::Frame;
use super::left_out::LeftOutList;
use super::outline::{Form, Outline, Pixel};
use super::properties::Value;
use super::raster::{Coverage, Rasterizer};
use crate::level::Level;
use crate::props::Prop;
use crate::tile::{Marker, Tile};
use keys::Keys;

const LAMP_RADIUS: f64 = 4.0;
/// That doors, curtains, glass and creaky floor may be drawn over, in all.
const MAX_FILLED_CELLS: usize = 200_000;

/// An object that is not terrain, with what it is for.
type Object<'d> = (Option<Purpose>, &'d Thing);

pub(super) struct Furnisher<'d> {
    pub level: Level,
    /// How many objects served each purpose.
    pub placed: BTreeMap<Purpose, usize>,
    pub left_out: LeftOutList,
    /// For each start or gem that was left out, a message that says why.
    pub lost_markers: Vec<(Marker, String)>,
    drawing: &'d Drawing,
    frame: Frame,
    rasterizer: Rasterizer,
    filled_cells: usize,
}

impl<'d> Furnisher<'d> {
    pub fn new(
        level: Level,
        drawing: &'d Drawing,
        frame: Frame,
        rasterizer: Rasterizer,
        left_out: LeftOutList,
    ) -> Self {
        let (placed, lost_markers, filled_cells) = Default::default();
        Self { level, placed, left_out, lost_markers, drawing, frame, rasterizer, filled_cells }
    }

    pub fn furnish(&mut self, mut things: Vec<Object<'d>>, notes: &mut Vec<String>) -> Outcome<()> {
        // Where two want one cell, the more important gets it.
        things.sort_by_key(|&(purpose, thing)| {
            (purpose, thing.class.is_empty() && thing.name.is_empty())
        });
        let (keys, mut guards) = (Keys::of(&things), Vec::new());
        for &(purpose, thing) in &things {
            let Some(purpose) =
                purpose.filter(|purpose| !matches!(purpose, Purpose::Route | Purpose::Nothing))
            else {
                continue;
            };
            let point = self.standing_point(thing, purpose);
            let cell = self.frame.cell_at(point);
            if let Err(reason) = self.place(purpose, thing, cell, &keys)? {
                self.lose(purpose, self.drawing.name_of(thing), &reason, cell);
                continue;
            }
            *self.placed.entry(purpose).or_default() += 1;
            guards.extend((purpose == Purpose::Guard).then_some((thing, point)));
            if let Some(reason) = keys.doubt_about(thing, purpose) {
                self.leave_out(thing, &reason, cell);
            }
        }
        self.give_orders(&guards, &things, notes)?;
        self.list_painted_objects();
        keys.note_locks_with_no_key(&self.level, notes);
        settings::apply(&mut self.level, self.drawing, notes)
    }

    /// A tall figure stands at its feet. So does anything else tall whose middle is in a wall.
    /// Isometric objects are already the ground that they stand on.
    pub fn standing_point(&self, thing: &Thing, purpose: Purpose) -> Pixel {
        use Purpose::{Alarm, Gem, Guard, Key, Start};
        let feet = thing.feet(self.frame.tile_size()[1]);
        let Some(feet) = feet.filter(|_| !self.frame.projection.is_isometric()) else {
            return thing.anchor;
        };
        let Outline { size: [width, height], degrees, .. } = thing.outline;
        let is_upright = height > width || (thing.tile.is_some() && degrees == 0.0);
        let is_floor = |point| self.require_floor(self.frame.cell_at(point)).is_ok();
        let prefers_feet = match purpose {
            Start | Guard if is_upright => is_floor(feet) || !is_floor(thing.anchor),
            Start | Guard | Gem | Alarm | Key => is_floor(feet) && !is_floor(thing.anchor),
            _ => false,
        };
        if prefers_feet { feet } else { thing.anchor }
    }

    fn leave_out(&mut self, thing: &Thing, reason: &str, cell: Cell) {
        self.left_out.add(self.drawing.name_of(thing), reason, cell);
    }

    /// Lists something that is left out wholly. The first start or gem also explains their absence.
    fn lose(&mut self, purpose: Purpose, name: &str, reason: &str, cell: Cell) {
        self.left_out.add(name, reason, cell);
        let marker = match purpose {
            Purpose::Start => Marker::Start,
            Purpose::Gem => Marker::Gem,
            _ => return,
        };
        if self.lost_markers.iter().all(|lost| lost.0 != marker) {
            let cause = format!("the {purpose} (\"{name}\") at {cell} cannot be placed: {reason}");
            self.lost_markers.push((marker, cause));
        }
    }

    /// An object's number, brought into its range. One that was outside it is listed.
    fn number_in(
        &mut self,
        (thing, cell): (&Thing, Cell),
        names: &[&str],
        range: RangeInclusive<f64>,
    ) -> Option<f64> {
        let value = thing.properties.find(names).map(Value::number)?;
        let (name, least, most) = (names[0], *range.start(), *range.end());
        if !value.is_some_and(|value| range.contains(&value)) {
            let fate = if value.is_some() { "the nearest was taken" } else { "it was not used" };
            let reason = format!("its {name} must be a number from {least} to {most}, so {fate}");
            self.leave_out(thing, &reason, cell);
        }
        value.map(|value| value.clamp(least, most))
    }

    /// The inner error is why it is left out.
    fn place(
        &mut self,
        purpose: Purpose,
        thing: &Thing,
        cell: Cell,
        keys: &Keys<'_>,
    ) -> Outcome<Result<(), String>> {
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
            Purpose::Lamp => return Ok(self.put_lamp(thing, cell)),
            Purpose::Door | Purpose::LockedDoor => match keys.lock_of(thing, purpose) {
                Ok(key) => Some(key.map_or(Prop::Door, Prop::LockedDoor)),
                Err(reason) => return Ok(Err(reason)),
            },
            Purpose::Curtain => Some(Prop::Curtain),
            Purpose::Glass => Some(Prop::Glass),
            Purpose::Creaky | Purpose::Route | Purpose::Nothing => None,
        };
        // A point stands for its whole tile, or a door would not close a subdivided doorway.
        let (tile, size) = (self.frame.tile_at(thing.anchor), self.frame.tile_size());
        let corner = [0, 1].map(|axis| {
            self.frame.lattice.corner[axis] + f64::from([tile.x, tile.y][axis]) * size[axis]
        });
        let whole_tile = Outline::rectangle(corner, size);
        let outline = if thing.outline.is_point() { &whole_tile } else { &thing.outline };
        let mut cells = Vec::new();
        self.rasterizer.fill(self.frame, outline, Coverage::Nearest, &mut |x, y| {
            cells.extend((cells.len() <= MAX_FILLED_CELLS).then_some(Cell::new(x as i32, y as i32)))
        })?;
        self.filled_cells += cells.len();
        if self.filled_cells > MAX_FILLED_CELLS {
            return refuse(
                "its doors, curtains, glass and creaky objects cover more than 200,000 cells",
            );
        }
        cells.sort();
        cells.dedup();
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
    fn put_lamp(&mut self, thing: &Thing, cell: Cell) -> Result<(), String> {
        let [least, most] = [Prop::LAMP_RADII.start(), Prop::LAMP_RADII.end()].map(|&it| it.into());
        let drawn = thing.outline.size[0] / 2.0 / self.frame.tile_size()[0];
        let drawn = (matches!(thing.outline.form, Form::Ellipse) && drawn > 1.0).then_some(drawn);
        let tiles = self
            .number_in((thing, cell), &["radius"], least..=most)
            .or(drawn)
            .unwrap_or(LAMP_RADIUS);
        let lamp = Prop::Lamp((tiles * self.frame.cells_a_tile()).round().clamp(least, most) as u8);
        let (grid, reach) = (self.level.grid(), self.frame.cells_a_tile() as i32);
        let beside = (1..=reach)
            .flat_map(|far| [(0, far), (far, 0), (-far, 0), (0, -far)])
            .filter(|_| grid.contains(cell) && grid.is_wall(cell));
        let beside = beside
            .map(|(x, y)| Cell::new(cell.x + x, cell.y + y))
            .find(|&cell| !grid.is_wall(cell) && self.level.prop_at(cell).is_none());
        self.put_prop(lamp, beside.unwrap_or(cell))
    }
}
