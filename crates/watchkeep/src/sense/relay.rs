//! Where a sound comes out of links, and how far it has come if walls are ignored.

use crate::math::{ONE, Point};
use crate::space::Space;

/// A sound is followed through this many links, the nearest first.
pub(crate) const MAX_RELAYS: usize = 64;

/// A point from which a sound goes on in straight lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relay {
    pub position: Point,
    /// How far the sound has come, in fixed point.
    pub distance: u32,
}

impl Relay {
    /// How far the sound has come at a point, unless that is on another floor.
    pub fn distance_at(self, point: Point, space: &Space) -> Option<u32> {
        Some(self.distance.saturating_add(space.offset(self.position, point)?.length()))
    }
}

/// The exits of the links that a sound passes within its range, by Dijkstra's algorithm over them.
pub(crate) fn relays(space: &Space, source: Point, range: u32) -> Vec<Relay> {
    let links = space.link_edges().map_or(&[][..], |edges| &edges.audible);
    let passes = |cell| space.terrain().is_some_and(|grid| grid.audible().get(cell));
    let links = links.iter().filter(|link| passes(link.from) && passes(link.to));
    let mut open = Vec::from_iter(links.map(|link| (u32::MAX, link)));
    let (mut relays, mut last) = (Vec::new(), Relay { position: source, distance: 0 });
    while relays.len() < MAX_RELAYS {
        for (least, link) in &mut open {
            let distance = last.distance_at(Point::center_of(link.from), space).unwrap_or(u32::MAX);
            *least = distance.saturating_add(u32::from(link.cost) * ONE as u32).min(*least);
        }
        let nearest = (0..open.len()).min_by_key(|&index| open[index].0);
        let Some(index) = nearest.filter(|&index| open[index].0 <= range.min(u32::MAX - 1)) else {
            break;
        };
        let (distance, link) = open.swap_remove(index);
        last = Relay { position: Point::center_of(link.to), distance };
        relays.push(last);
    }
    relays
}
