//! Turns objects into what a level holds, and accounts for the rest.

mod guards;
mod keys;
mod links;
mod painted;
mod pairing;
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
use super::frames::Frames;
use super::left_out::LeftOutList;
use super::outline::{Form, Outline, Pixel};
use super::properties::Value;
use super::raster::{Coverage, Rasterizer};
use crate::floor::LevelFloor;
use crate::floor_mut::FloorMut;
use crate::level::{EditError, Level};
use crate::location::Location;
use crate::props::Prop;
use crate::tile::{Marker, Tile};
use crate::zone::Zone;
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
    frames: &'d Frames,
    rasterizer: Rasterizer,
    filled_cells: usize,
}

impl<'d> Furnisher<'d> {
    pub fn new(
        level: Level,
        drawing: &'d Drawing,
        frames: &'d Frames,
        rasterizer: Rasterizer,
        left_out: LeftOutList,
    ) -> Self {
        let (placed, lost_markers, filled_cells) = Default::default();
        Self { level, placed, left_out, lost_markers, drawing, frames, rasterizer, filled_cells }
    }

    pub fn furnish(&mut self, mut things: Vec<Object<'d>>, notes: &mut Vec<String>) -> Outcome<()> {
        // Where two want one cell, the more important gets it.
        things.sort_by_key(|&(purpose, thing)| {
            (purpose, thing.class.is_empty() && thing.name.is_empty())
        });
        let (keys, mut guards) = (Keys::of(&things), Vec::new());
        for &(purpose, thing) in &things {
            let is_placed =
                |it: &Purpose| !(matches!(it, Purpose::Route | Purpose::Nothing) || it.is_a_link());
            let Some(purpose) = purpose.filter(is_placed) else { continue };
            let point = self.standing_point(thing, purpose);
            let at = self.frames.of(thing.map).locate(point);
            if let Err(reason) = self.place(purpose, thing, at, &keys)? {
                self.lose(purpose, self.drawing.name_of(thing), &reason, at);
                continue;
            }
            *self.placed.entry(purpose).or_default() += 1;
            guards.extend(purpose.is_a_post().then_some((thing, point, purpose)));
            if let Some(reason) = keys.doubt_about(thing, purpose) {
                self.leave_out(thing, &reason, at);
            }
        }
        let landings = self.add_links(&things, &keys, notes)?;
        self.give_orders(&guards, &things, landings, notes)?;
        self.list_painted_objects();
        keys.note_locks_with_no_key(&self.level, notes);
        settings::apply(&mut self.level, self.drawing, notes)
    }

    /// A tall figure stands at its feet. So does anything else tall whose middle is in a wall.
    /// Isometric objects are already the ground that they stand on.
    pub fn standing_point(&self, thing: &Thing, purpose: Purpose) -> Pixel {
        use Purpose::{Alarm, Dog, Gem, Guard, Key, Start};
        let frame = self.frames.of(thing.map);
        let feet = thing.feet(frame.tile_size()[1]);
        let Some(feet) = feet.filter(|_| !frame.projection.is_isometric()) else {
            return thing.anchor;
        };
        let Outline { size: [width, height], degrees, .. } = thing.outline;
        let is_upright = height > width || (thing.tile.is_some() && degrees == 0.0);
        let is_floor = |point| self.require_floor(frame.locate(point)).is_ok();
        let prefers_feet = match purpose {
            Start | Guard if is_upright => is_floor(feet) || !is_floor(thing.anchor),
            Start | Guard | Dog | Gem | Alarm | Key => is_floor(feet) && !is_floor(thing.anchor),
            _ => false,
        };
        if prefers_feet { feet } else { thing.anchor }
    }

    /// That of its anchor.
    fn location_of(&self, thing: &Thing) -> Location {
        self.frames.of(thing.map).locate(thing.anchor)
    }

    fn leave_out(&mut self, thing: &Thing, reason: &str, at: Location) {
        self.left_out.add(self.drawing.name_of(thing), reason, at);
    }

    /// Lists something that is left out wholly. The first start or gem also explains their absence.
    fn lose(&mut self, purpose: Purpose, name: &str, reason: &str, at: Location) {
        self.left_out.add(name, reason, at);
        let marker = match purpose {
            Purpose::Start => Marker::Start,
            Purpose::Gem => Marker::Gem,
            _ => return,
        };
        if self.lost_markers.iter().all(|lost| lost.0 != marker) {
            let cause = format!("the {purpose} (\"{name}\") at {at} cannot be placed: {reason}");
            self.lost_markers.push((marker, cause));
        }
    }

    /// An object's number, brought into its range. One that was outside it is listed.
    fn number_in(
        &mut self,
        (thing, at): (&Thing, Location),
        names: &[&str],
        range: RangeInclusive<f64>,
    ) -> Option<f64> {
        let value = thing.properties.find(names).map(Value::number)?;
        let (name, least, most) = (names[0], *range.start(), *range.end());
        if !value.is_some_and(|value| range.contains(&value)) {
            let fate = if value.is_some() { "the nearest was taken" } else { "it was not used" };
            let reason = format!("its {name} must be a number from {least} to {most}, so {fate}");
            self.leave_out(thing, &reason, at);
        }
        value.map(|value| value.clamp(least, most))
    }

    /// The inner error is why it is left out.
    fn place(
        &mut self,
        purpose: Purpose,
        thing: &Thing,
        at: Location,
        keys: &Keys<'_>,
    ) -> Outcome<Result<(), String>> {
        let (level, floor) = (&self.level, self.floor(at));
        let has = |marker| level.locations_of(marker).next().is_some();
        Ok(match purpose {
            Purpose::Start if has(Marker::Start) => Err("a level has one start".into()),
            Purpose::Gem if has(Marker::Gem) => Err("a level has one gem".into()),
            Purpose::Start => self.put_marker(Marker::Start, at),
            Purpose::Gem => self.put_marker(Marker::Gem, at),
            Purpose::Guard | Purpose::Dog => self.put_marker(Marker::Sentry, at),
            Purpose::Alarm
                if floor.cells_of(Marker::Alarm).next().is_none()
                    && floor.marker_at(at.cell).is_none() =>
            {
                self.put_marker(Marker::Alarm, at)
            }
            Purpose::Alarm => self.put_prop(Prop::Alarm, at),
            Purpose::Key => keys.number_of(thing).and_then(|key| self.put_prop(Prop::Key(key), at)),
            Purpose::Lamp => self.put_lamp(Prop::Lamp, thing, at),
            Purpose::OilLamp => self.put_lamp(Prop::OilLamp, thing, at),
            Purpose::Chest => self.put_prop(Prop::Chest, at),
            Purpose::Disguise => self.put_prop(Prop::Disguise, at),
            Purpose::Zone => self.put_zone(thing, at)?,
            Purpose::Door | Purpose::LockedDoor => match keys.lock_of(thing, purpose) {
                Ok(key) => self.fill(thing, at, Some(key.map_or(Prop::Door, Prop::LockedDoor)))?,
                Err(reason) => Err(reason),
            },
            Purpose::Curtain => self.fill(thing, at, Some(Prop::Curtain))?,
            Purpose::Glass => self.fill(thing, at, Some(Prop::Glass))?,
            Purpose::Creaky => self.fill(thing, at, None)?,
            // These are not placed one by one.
            Purpose::Route
            | Purpose::Nothing
            | Purpose::Stairs
            | Purpose::Ladder
            | Purpose::Teleporter => Ok(()),
        })
    }

    /// Fills an object's shape with a prop, or with none makes it creak. It counts if any of it fits.
    fn fill(
        &mut self,
        thing: &Thing,
        at: Location,
        prop: Option<Prop>,
    ) -> Outcome<Result<(), String>> {
        // A point stands for its whole tile, or a door would not close a subdivided doorway.
        let frame = self.frames.of(thing.map);
        let (tile, size) = (frame.tile_at(thing.anchor), frame.tile_size());
        let corner = [0, 1].map(|axis| {
            frame.lattice.corner[axis] + f64::from([tile.x, tile.y][axis]) * size[axis]
        });
        let whole_tile = Outline::rectangle(corner, size);
        let outline = if thing.outline.is_point() { &whole_tile } else { &thing.outline };
        let mut cells = Vec::new();
        // Glass must take every cell that its shape has made a wall, or that would block the view.
        let is_subdivided_glass = prop == Some(Prop::Glass) && frame.subdivision.is_some();
        let coverage = if is_subdivided_glass { Coverage::Touched } else { Coverage::Nearest };
        self.rasterizer.fill(frame, outline, coverage, &mut |x, y| {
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
        cells.extend(cells.is_empty().then_some(at.cell));
        let put = |at| match prop {
            Some(prop) => self.put_prop(prop, at),
            None => (self.require_floor(at))
                .and_then(|()| self.edit(at, |floor| floor.set_tile(at.cell, Tile::Creaky))),
        };
        let results = cells.into_iter().map(|cell| frame.location(cell)).map(put);
        Ok(results.reduce(Result::or).unwrap_or(Ok(())))
    }

    fn floor(&self, at: Location) -> &LevelFloor {
        &self.level.floors()[at.floor]
    }

    fn edit(
        &mut self,
        at: Location,
        edit: impl FnOnce(&mut FloorMut<'_>) -> Result<(), EditError>,
    ) -> Result<(), String> {
        let edited = self.level.on_floor(at.floor).and_then(|mut floor| edit(&mut floor));
        edited.map_err(|error| error.to_string())
    }

    fn require_floor(&self, at: Location) -> Result<(), String> {
        match self.floor(at).grid() {
            grid if !grid.contains(at.cell) => Err("it is outside the level".into()),
            grid if grid.is_wall(at.cell) => Err("it is in a wall".into()),
            _ => Ok(()),
        }
    }

    fn put_marker(&mut self, marker: Marker, at: Location) -> Result<(), String> {
        self.require_floor(at)?;
        match self.floor(at).marker_at(at.cell) {
            Some(other) => Err(format!("its cell holds {other}")),
            None => self.edit(at, |floor| floor.place(marker, at.cell)),
        }
    }

    fn put_prop(&mut self, prop: Prop, at: Location) -> Result<(), String> {
        if !(prop.needs_wall() && self.floor(at).grid().contains(at.cell)) {
            self.require_floor(at)?;
        }
        match self.floor(at).prop_at(at.cell) {
            Some(other) => Err(format!("its cell holds {other}")),
            None => self.edit(at, |floor| floor.set_prop(at.cell, Some(prop))),
        }
    }

    /// The rectangle round the cells that its shape covers.
    fn put_zone(&mut self, thing: &Thing, at: Location) -> Outcome<Result<(), String>> {
        let (frame, mut zone, mut cells) = (self.frames.of(thing.map), None::<Zone>, 0);
        self.rasterizer.fill(frame, &thing.outline, Coverage::Nearest, &mut |x, y| {
            let Cell { x, y } = frame.location(Cell::new(x as i32, y as i32)).cell;
            let Zone { min, max } =
                zone.take().unwrap_or(Zone::new(Cell::new(x, y), Cell::new(x, y)));
            let min = Cell::new(min.x.min(x), min.y.min(y));
            zone = Some(Zone::new(min, Cell::new(max.x.max(x), max.y.max(y))));
            cells += 1;
        })?;
        let Some(zone) = zone.filter(|_| !thing.outline.is_point()) else {
            return Ok(Err("it covers no cell; draw a zone as a rectangle".into()));
        };
        if cells < (zone.max.x - zone.min.x + 1) * (zone.max.y - zone.min.y + 1) {
            self.leave_out(thing, "a zone is a rectangle, so the box round it was taken", at);
        }
        let zones = [self.floor(at).zones(), &[zone]].concat();
        Ok(self.edit(at, |floor| floor.set_zones(zones)))
    }

    /// One that hangs on a wall lights the floor beside it.
    fn put_lamp(
        &mut self,
        lamp: fn(u8) -> Prop,
        thing: &Thing,
        at: Location,
    ) -> Result<(), String> {
        let frame = self.frames.of(thing.map);
        let [least, most] = [Prop::LAMP_RADII.start(), Prop::LAMP_RADII.end()].map(|&it| it.into());
        let drawn = thing.outline.size[0] / 2.0 / frame.tile_size()[0];
        let drawn = (matches!(thing.outline.form, Form::Ellipse) && drawn > 1.0).then_some(drawn);
        let tiles =
            self.number_in((thing, at), &["radius"], least..=most).or(drawn).unwrap_or(LAMP_RADIUS);
        let lamp = lamp((tiles * frame.cells_a_tile()).round().clamp(least, most) as u8);
        let (floor, cell, reach) = (self.floor(at), at.cell, frame.cells_a_tile() as i32);
        let beside = (1..=reach)
            .flat_map(|far| [(0, far), (far, 0), (-far, 0), (0, -far)])
            .filter(|_| floor.grid().contains(cell) && floor.grid().is_wall(cell));
        let beside = beside
            .map(|(x, y)| Cell::new(cell.x + x, cell.y + y))
            .find(|&cell| !floor.grid().is_wall(cell) && floor.prop_at(cell).is_none());
        self.put_prop(lamp, frame.location(beside.unwrap_or(cell)))
    }
}
