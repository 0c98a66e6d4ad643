//! Noticing trails. An agent notices only a mark that is fresher than the last, which leads it along.

use super::{Attention, Heard, HintOrigin, Observer, Senses};
use crate::grid::Line;
use crate::math::{Cell, ONE, Point, scaled};
use crate::space::Space;
use crate::trail::Mark;

/// However faint a mark is, it is noticed from the next tile, so that a trail has no gaps.
const LEAST_RANGE: u32 = ONE as u32 * 3 / 2;

impl Senses {
    /// Adds the freshest mark in range, for each kind of trail that the observer attends to.
    pub fn look_for_trails(
        &self,
        eye: Observer,
        attention: &Attention<'_>,
        hints: &mut Vec<Heard>,
    ) {
        let (space, tick) = (attention.space, attention.last_tick);
        for (kind, sense) in
            attention.kinds.defs.iter().filter_map(|def| Some((def.id, def.trail?)))
        {
            let followed = attention.memory.map_or(0, |memory| memory.followed_until(kind));
            let is_noticed = |from: Point, mark: &Mark| {
                let range = scaled(sense.range, mark.strength(tick)).max(LEAST_RANGE);
                let offset =
                    Point::center_of(mark.tile) - Point::center_of(space.tile_corner(from.cell()));
                let is_wall = |cell| space.terrain().is_some_and(|grid| grid.is_wall(cell));
                offset.is_within(range * space.subdivision())
                    && match sense.is_by_sight {
                        true => {
                            self.sight.is_some_and(|it| it.would_see(space, eye, mark.point, false))
                        }
                        false => Line(from, mark.point).first_obstacle_within(1, is_wall).is_none(),
                    }
            };
            // A scent also comes through a link at which it stands.
            let edges = space.link_edges().filter(|_| !sense.is_by_sight).into_iter();
            let links = edges.flat_map(|edges| edges.forward.leaving(eye.position.cell()));
            let origins = links.map(|(_, link)| Point::center_of(link.to)).chain([eye.position]);
            let noticed = origins.flat_map(|from| {
                let is_new = move |mark: &&Mark| mark.kind == kind && mark.last_tick > followed;
                let marks = marks_near(space, from, sense.range).filter(is_new);
                marks.filter(move |mark| is_noticed(from, mark)).map(move |mark| (from, mark))
            });
            hints.extend(noticed.max_by_key(|(_, mark)| mark.last_tick).map(|(from, mark)| {
                Heard {
                    kind: Some(kind),
                    seems_at: mark.point,
                    comes_from: mark.point.cell(),
                    distance: (mark.point - from).length(),
                    origin: HintOrigin::Trail(mark.last_tick),
                }
            }));
        }
    }
}

/// The marks in a square that reaches `range` tiles from the point.
fn marks_near(space: &Space, point: Point, range: u32) -> impl Iterator<Item = &Mark> {
    let (tile, side) = (space.tile_corner(point.cell()), space.subdivision() as i32);
    let reach = range.div_ceil(ONE as u32) as i32 * side;
    let rows = (tile.y - reach..=tile.y + reach).step_by(side as usize);
    rows.flat_map(move |y| space.trails.in_row(Cell::new(tile.x - reach, y), tile.x + reach))
}
