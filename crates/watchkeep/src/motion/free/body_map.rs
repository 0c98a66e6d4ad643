//! The map as one body finds it.
//!
//! A body that is N cells wide covers N × N cells. Its paths list the top left one, its *anchor*.

use super::CELL;
use crate::door::Keys;
use crate::grid::{Grid, Line};
use crate::math::{Cell, Direction, ONE, Point};
use crate::motion::BodyDef;
use crate::space::Space;

/// A planned line keeps this much farther from walls than the body needs, which absorbs rounding.
pub(super) const MARGIN: u32 = 24;
/// A body that just fills a gap is taken to be this much narrower, so that it can enter.
const PLAY: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) struct BodyMap<'a> {
    pub space: &'a Space,
    pub grid: &'a Grid,
    pub keys: Keys,
    /// The body's width in cells.
    pub size: i32,
    pub radius: u32,
}

impl<'a> BodyMap<'a> {
    #[inline]
    pub fn new(space: &'a Space, body: &BodyDef, keys: Keys) -> Option<Self> {
        Some(Self { space, grid: space.terrain()?, keys, size: body.size(), radius: body.radius })
    }

    #[inline]
    /// A number of tiles, in cells.
    pub fn tiles(&self, tiles: usize) -> usize {
        tiles * self.space.subdivision() as usize
    }

    pub fn anchor(&self, position: Point) -> Cell {
        let shift = (self.size - 1) * ONE / 2;
        (position - Point { x: shift, y: shift }).cell()
    }

    #[inline]
    pub fn center(&self, anchor: Cell) -> Point {
        Point { x: anchor.x * ONE + self.size * ONE / 2, y: anchor.y * ONE + self.size * ONE / 2 }
    }

    /// The cells that the body covers there.
    pub fn footprint(&self, anchor: Cell) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size * size).map(move |index| anchor.offset(index % size, index / size))
    }

    #[inline]
    pub fn fits(&self, anchor: Cell) -> bool {
        self.space.admits_body(anchor, self.size, self.keys)
    }

    pub fn fits_all(&self, anchors: &[Cell]) -> bool {
        match self.size {
            1 => self.space.admits_all(anchors, self.keys),
            _ => anchors.iter().all(|&anchor| self.fits(anchor)),
        }
    }

    /// The anchors round a point at which the body fits, the nearest first.
    pub fn anchors_near(&self, point: Point) -> Vec<Cell> {
        let (anchor, span) = (self.anchor(point), -self.size..=self.size);
        let around = span.clone().flat_map(|y| span.clone().map(move |x| anchor.offset(x, y)));
        let mut anchors = Vec::from_iter(around.filter(|&anchor| self.fits(anchor)));
        anchors.sort_by_key(|&anchor| (self.center(anchor) - point).length_squared());
        anchors
    }

    /// The steps from an anchor to those beside it at which the body fits.
    pub fn exits(&self, anchor: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let map = *self;
        Direction::ALL.into_iter().map(move |way| anchor.step(way)).filter(move |&it| map.fits(it))
    }

    /// Four-way steps from one anchor toward another, as far as the body fits.
    pub fn steps_toward(&self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let next = move |&at: &Cell| {
            let mut steps =
                [at.offset((to.x - at.x).signum(), 0), at.offset(0, (to.y - at.y).signum())];
            steps.sort_by_key(|step| step.squared_distance(to));
            steps.into_iter().find(|&step| step != at && self.fits(step))
        };
        std::iter::successors(Some(from), next).skip(1)
    }

    /// Whether the anchor is a corner of some square of four at which the body fits.
    pub fn is_open(&self, anchor: Cell) -> bool {
        let is_square =
            |(x, y)| [(x, 0), (0, y), (x, y)].iter().all(|&(x, y)| self.fits(anchor.offset(x, y)));
        [(1, 1), (-1, -1), (1, -1), (-1, 1)].into_iter().any(is_square)
    }

    /// The distance that it must keep from walls, with that margin where there is room for it.
    #[inline]
    pub fn wall_distance(&self, margin: u32) -> u32 {
        (self.radius + margin).min(self.size as u32 * CELL / 2 - PLAY)
    }

    /// Calls `each` with the offset from the nearest point of each wall that is within `reach`.
    #[inline]
    pub fn for_each_wall(&self, point: Point, reach: u32, mut each: impl FnMut(Point)) {
        let span = Point { x: reach as i32, y: reach as i32 };
        let (min, max) = ((point - span).cell(), (point + span).cell());
        let part = |at: i32, cell: i32| at - at.clamp(cell * ONE, (cell + 1) * ONE);
        let is_wall = |cell| !self.space.admits(cell, self.keys);
        for cell in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Cell::new(x, y))) {
            let offset = Point { x: part(point.x, cell.x), y: part(point.y, cell.y) };
            // A corner that is part of a longer wall is hidden behind that wall's face.
            let is_hidden = || {
                offset.x != 0
                    && offset.y != 0
                    && (is_wall(cell.offset(offset.x.signum(), 0))
                        || is_wall(cell.offset(0, offset.y.signum())))
            };
            if offset.is_within(reach) && is_wall(cell) && !is_hidden() {
                each(offset);
            }
        }
    }

    /// The distance from a point to the nearest wall, but no more than a planned line keeps.
    pub fn clearance(&self, point: Point) -> u32 {
        let mut least = self.wall_distance(MARGIN * self.space.subdivision());
        self.for_each_wall(point, least, |offset| least = least.min(offset.length()));
        least
    }

    /// The nearest point to `point` at which the body is clear of walls. It fits at the anchor.
    pub fn fit(&self, point: Point, anchor: Cell) -> Point {
        let (needed, center) =
            (self.wall_distance(MARGIN * self.space.subdivision()), self.center(anchor));
        let half = |part: i32| part.clamp(-ONE / 2, ONE / 2 - 1);
        let mut fitted =
            center + Point { x: half(point.x - center.x), y: half(point.y - center.y) };
        for _ in 0..3 {
            let mut nearest = None::<Point>;
            self.for_each_wall(fitted, needed - 1, |offset| {
                nearest = nearest
                    .filter(|it| it.length_squared() <= offset.length_squared())
                    .or(Some(offset));
            });
            let Some(offset) = nearest else { return fitted };
            let away = if offset == Point::ZERO { center - fitted } else { offset };
            fitted = fitted + away.unit().with_length(needed - offset.length() + 1);
        }
        center
    }

    /// Whether the body can walk straight between two points, and stay `clearance` from walls.
    /// `path` is the part of its path that this would replace. The line may cross a shut door or
    /// costlier floor only where that does.
    pub fn is_clear(&self, line: [Point; 2], clearance: u32, path: &[Cell]) -> bool {
        let has_doors = !self.space.doors().is_empty();
        let is_on_path = |cell: Cell| {
            let covers = |anchor: &Cell| {
                (0..self.size).contains(&(cell.x - anchor.x))
                    && (0..self.size).contains(&(cell.y - anchor.y))
            };
            path.iter().any(covers) || cell == line[0].cell()
        };
        let is_obstacle = |cell| match self.grid.cost(cell) {
            None => true,
            Some(_) if has_doors && self.space.is_shut(cell) => {
                !self.space.admits(cell, self.keys) || !is_on_path(cell)
            }
            Some(1) => has_doors && !self.space.admits(cell, self.keys),
            cost => path.iter().any(|&it| self.grid.cost(it) < cost) && !is_on_path(cell),
        };
        Line(line[0], line[1]).first_obstacle_within(clearance.max(1) as i32, is_obstacle).is_none()
    }
}
